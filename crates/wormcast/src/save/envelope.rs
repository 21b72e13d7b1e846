//! What saved terrains and patches share: a signature, a version, deflate and a checksum.

use std::io::{self, BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::input::damaged;
use crate::error::{Error, ErrorKind, Result};

/// The longest file that is read, and so also the longest that is written.
pub const MAX_FILE_BYTES: u64 = (1 << 31) - 1;

const VERSION: u8 = 1;

pub struct Envelope {
    pub signature: &'static [u8],
    name: &'static str,
}

pub const WCMAP: Envelope = Envelope { signature: b"\x89WCMAP\r\n", name: "saved terrain" };
pub const PATCH: Envelope = Envelope { signature: b"WCP", name: "patch" };

pub type Output = BufWriter<DeflateEncoder<Vec<u8>>>;
pub type Input<'a> = BufReader<DeflateDecoder<&'a [u8]>>;

impl Envelope {
    pub fn seal(&self, write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<Vec<u8>> {
        let header = [self.signature, &[VERSION]].concat();
        let mut output = BufWriter::new(DeflateEncoder::new(header, Compression::new(4)));
        let written = write(&mut output).and_then(|()| output.into_inner()?.finish());
        let mut bytes = written.map_err(|error| Error::new(ErrorKind::TooLarge, error))?;
        if bytes.len() as u64 + 4 > MAX_FILE_BYTES {
            let cause = format!("too large: a {} is at most {MAX_FILE_BYTES} bytes", self.name);
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    pub fn open<T>(&self, bytes: &[u8], read: impl FnOnce(&mut Input) -> Result<T>) -> Result<T> {
        if !bytes.starts_with(self.signature) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("not a wormcast {}", self.name),
            ));
        }
        let Some((covered, checksum)) = bytes.split_last_chunk() else {
            return Err(damaged("it has no checksum"));
        };
        if crc32fast::hash(covered) != u32::from_le_bytes(*checksum) {
            return Err(damaged("its checksum does not match"));
        }
        let body = match covered.get(self.signature.len()..) {
            Some([VERSION, body @ ..]) => body,
            Some([version, ..]) => {
                let cause = format!(
                    "this {} is of version {version}, which needs a newer wormcast",
                    self.name
                );
                return Err(Error::new(ErrorKind::Unsupported, cause));
            }
            _ => return Err(damaged("it has no version")),
        };
        let mut input = BufReader::new(DeflateDecoder::new(body));
        let value = read(&mut input)?;
        if input.read(&mut [0]).map_err(damaged)? != 0 {
            return Err(damaged("there is data past its end"));
        }
        Ok(value)
    }
}

pub fn write_number(output: &mut impl Write, number: impl TryInto<u64>) -> io::Result<()> {
    let number = number.try_into().map_err(|_| io::Error::other("a number is out of range"))?;
    leb128::write::unsigned(output, number).map(drop)
}
