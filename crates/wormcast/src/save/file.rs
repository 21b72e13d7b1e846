//! Atomic file writes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// The number of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

/// Writes a file atomically. Follows symbolic links, writes directly to a pipe or a device, and
/// refuses to replace a read-only file.
///
/// Shared with the command line, and not part of the library's API.
pub fn write_file<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let fill = |file: &mut dyn Write| {
        let mut buffered = BufWriter::new(file);
        write(&mut buffered)?;
        Ok::<(), E>(buffered.flush()?)
    };
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder").into()),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only").into()),
        Ok(old) if !old.is_file() => fill(&mut File::options().write(true).open(path)?),
        _ => {
            let mut file = AtomicWriteFile::open(follow_links(path)?)?;
            fill(&mut file)?;
            Ok(file.commit()?)
        }
    }
}

/// Resolves symbolic links. Unlike `canonicalize`, this also follows a link to a file that does not
/// exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
