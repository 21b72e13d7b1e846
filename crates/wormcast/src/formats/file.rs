//! A named file, on disk or in memory.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::loaded::Format;
use super::recognise::{SIGNATURE_BYTES, map_format};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_FILE_BYTES;
use crate::save::Budget;

/// A pipe has no length to check ahead, so it is read this much at a time.
const PIPE_STEP: u64 = 1 << 24;

pub struct File<'a> {
    pub path: PathBuf,
    contents: Option<&'a [u8]>,
}

impl<'a> File<'a> {
    pub fn on_disk(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().to_owned(), contents: None }
    }

    pub fn in_memory(name: impl AsRef<Path>, contents: &'a [u8]) -> Self {
        Self { path: name.as_ref().to_owned(), contents: Some(contents) }
    }

    /// The plain files of a folder, in order of name.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let entries = folder.read_dir().map_err(unreadable)?;
        let mut paths: Vec<PathBuf> =
            entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
        paths.sort();
        Ok(paths.into_iter().map(Self::on_disk).collect())
    }

    /// Its name in lower case, without the folder.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Like `name`, without the ending.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// The kind of map that its first bytes indicate.
    pub fn format(&self) -> Result<Format> {
        match self.contents {
            Some(bytes) => map_format(&self.path, bytes),
            None => map_format(&self.path, &self.start()?.1),
        }
    }

    /// Returns its bytes and its format. If `recognise` refuses the first bytes, no more are read.
    pub fn load(
        &self,
        budget: &Budget,
        recognise: impl Fn(&[u8]) -> Result<Format>,
    ) -> Result<(Cow<'a, [u8]>, Format)> {
        let load = || {
            let bytes = match self.contents {
                Some(bytes) => Cow::Borrowed(bytes),
                None => Cow::Owned(self.read(budget, &recognise)?),
            };
            let format = recognise(&bytes)?;
            Ok((bytes, format))
        };
        load().map_err(|error: Error| error.in_file(&self.path))
    }

    fn start(&self) -> Result<(std::fs::File, Vec<u8>)> {
        let mut file = std::fs::File::open(&self.path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        (&mut file).take(SIGNATURE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok((file, bytes))
    }

    fn read(
        &self,
        budget: &Budget,
        recognise: impl Fn(&[u8]) -> Result<Format>,
    ) -> Result<Vec<u8>> {
        let (mut file, mut bytes) = self.start()?;
        recognise(&bytes)?;
        let mut step = file.metadata().map_err(unreadable)?.len().max(SIGNATURE_BYTES);
        loop {
            if step.max(bytes.len() as u64) > MAX_FILE_BYTES {
                let cause = format!("too large: a file is at most {MAX_FILE_BYTES} bytes");
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
            budget.spend(step)?;
            bytes.reserve_exact(step as usize);
            let count = (&mut file).take(step).read_to_end(&mut bytes).map_err(unreadable)?;
            if (count as u64) < step {
                return Ok(bytes);
            }
            step = (step * 2).min(PIPE_STEP);
        }
    }
}

fn unreadable(error: std::io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot be read: {error}"))
}
