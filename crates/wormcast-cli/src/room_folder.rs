//! Who the player is, and the rooms that they have been in, on disk.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use wormcast_screen::RoomStore;

use crate::socket::secret;

/// It is shorter than any room's code, after which the other files are named.
const SECRET: &str = "secret";

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Where the folder cannot be written, a player is known only for as long as the program runs.
pub struct RoomFolder {
    folder: PathBuf,
    /// The secret to use if none is stored.
    fresh: [u8; 16],
}

impl RoomFolder {
    /// `data` is the program's folder for data. Old rooms are forgotten.
    pub fn open(data: PathBuf) -> Self {
        let folder = data.join("rooms");
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let changed = entry.metadata().and_then(|metadata| metadata.modified());
            let is_old = changed.is_ok_and(|time| time.elapsed().unwrap_or_default() > DAY);
            if is_old && entry.file_name() != SECRET {
                _ = fs::remove_file(entry.path());
            }
        }
        Self { folder, fresh: secret() }
    }

    /// A temporary file can be read only by its owner, as a secret should be.
    fn write(&self, name: &str, bytes: &[u8]) -> std::io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(bytes)?;
        Ok(file.persist(self.folder.join(name)).map(drop)?)
    }
}

impl RoomStore for RoomFolder {
    fn device_secret(&self) -> [u8; 16] {
        self.recall(SECRET).and_then(|bytes| bytes.try_into().ok()).unwrap_or_else(|| {
            self.keep(SECRET, Some(&self.fresh));
            self.fresh
        })
    }

    fn recall(&self, code: &str) -> Option<Vec<u8>> {
        fs::read(self.folder.join(code)).ok()
    }

    fn keep(&self, code: &str, bytes: Option<&[u8]>) {
        _ = bytes.map_or_else(
            || fs::remove_file(self.folder.join(code)),
            |bytes| self.write(code, bytes),
        );
    }
}

#[test]
fn the_next_run_has_the_same_secret_and_the_rooms_of_the_last_day() {
    let data = tempfile::tempdir().unwrap();
    let open = || RoomFolder::open(data.path().to_owned());
    let first = open();
    let secret = first.device_secret();
    for code in ["new-room", "old-room"] {
        first.keep(code, Some(b"kept"));
    }
    for name in ["old-room", SECRET] {
        let file = fs::File::options().write(true).open(first.folder.join(name)).unwrap();
        file.set_modified(std::time::SystemTime::now() - DAY * 2).unwrap();
    }
    let next = open();
    assert_eq!(next.device_secret(), secret);
    assert_eq!([next.recall("new-room"), next.recall("old-room")], [Some(b"kept".to_vec()), None]);
}
