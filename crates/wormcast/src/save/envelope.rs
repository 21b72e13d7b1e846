//! The container format of saved terrains and patches: a signature, a version, a deflate stream and
//! a checksum.

use std::io::{self, BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::input::damaged;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_FILE_BYTES;

pub struct Envelope {
    pub signature: &'static [u8],
    name: &'static str,
    newest_version: u8,
}

pub const WCMAP: Envelope =
    Envelope { signature: b"\x89WCMAP\r\n", name: "saved terrain", newest_version: 3 };
pub const PATCH: Envelope = Envelope { signature: b"WCP", name: "patch", newest_version: 3 };

pub type Output = BufWriter<DeflateEncoder<Vec<u8>>>;
pub type Input<'a> = BufReader<DeflateDecoder<&'a [u8]>>;

impl Envelope {
    /// A body that `has_picture` is packed five times as fast, into about a third more bytes.
    pub fn seal(
        &self,
        has_picture: bool,
        write: impl FnOnce(&mut Output) -> io::Result<()>,
    ) -> Result<Vec<u8>> {
        let header = [self.signature, &[self.newest_version]].concat();
        let level = Compression::new(if has_picture { 1 } else { 4 });
        let mut output = BufWriter::new(DeflateEncoder::new(header, level));
        let written = write(&mut output).and_then(|()| output.into_inner()?.finish());
        let mut bytes = written.map_err(|error| Error::new(ErrorKind::TooLarge, error))?;
        if bytes.len() as u64 + 4 > MAX_FILE_BYTES {
            let cause = format!("too large: a {} is at most {MAX_FILE_BYTES} bytes", self.name);
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        bytes.extend(crc32(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Checks the container, and calls `read` with the decompressed body and the format version.
    pub fn open<T>(
        &self,
        bytes: &[u8],
        read: impl FnOnce(&mut Input, u8) -> Result<T>,
    ) -> Result<T> {
        if !bytes.starts_with(self.signature) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("not a wormcast {}", self.name),
            ));
        }
        let Some((covered, checksum)) = bytes.split_last_chunk() else {
            return Err(damaged("it has no checksum"));
        };
        if crc32(covered) != u32::from_le_bytes(*checksum) {
            return Err(damaged("its checksum does not match"));
        }
        let (version, body) = match covered.get(self.signature.len()..) {
            Some(&[version, ref body @ ..]) if (1..=self.newest_version).contains(&version) => {
                (version, body)
            }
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
        let value = read(&mut input, version)?;
        let has_more_body = input.read(&mut [0]).map_err(damaged)? != 0;
        if has_more_body || !input.into_inner().into_inner().is_empty() {
            return Err(damaged("there is data past its end"));
        }
        Ok(value)
    }
}

pub fn write_number(output: &mut impl Write, number: impl TryInto<u64>) -> io::Result<()> {
    let number = number.try_into().map_err(|_| io::Error::other("a number is out of range"))?;
    leb128::write::unsigned(output, number).map(drop)
}

#[cfg(not(target_family = "wasm"))]
fn crc32(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

/// The tables of the faster `crc32fast` would add 16 kB to a wasm download.
#[cfg(target_family = "wasm")]
fn crc32(bytes: &[u8]) -> u32 {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}
