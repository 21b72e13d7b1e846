//! The kept maps on disk. Each has a folder, named by its id.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use wormcast_screen::{Answer, Errand, Listed, Stored, Write, card_of_earlier_work, is_shared};

const CARD: &str = "card";
const BASE: &str = "base.wcmap";
/// Each patch is after its length, which is four bytes, little-endian.
const PATCHES: &str = "patches";
/// A window locks this for as long as it may write to the map.
const LOCK: &str = "lock";

/// The one map that earlier releases kept, beside the folder of maps.
const EARLIER_WORK: &str = "sandbox.wcmap";

pub struct MapFolder {
    /// The program's folder for data.
    data: PathBuf,
    locks: HashMap<String, File>,
}

impl MapFolder {
    pub fn new(data: PathBuf) -> Self {
        Self { data, locks: HashMap::new() }
    }

    fn maps(&self) -> PathBuf {
        self.data.join("maps")
    }

    /// Gives `tell` each problem that the answer has no place for.
    pub fn run(&mut self, errand: Errand, tell: impl Fn(anyhow::Error)) -> Option<Answer> {
        match errand {
            Errand::List => {
                self.move_earlier_work()
                    .context("Your earlier work does not open")
                    .unwrap_or_else(tell);
                Some(Answer::Listed(self.list()))
            }
            Errand::Read(id) => Some(Answer::Read(self.read(id))),
            Errand::Write(write) if write.staying > 0 && !self.has(&write.id) => {
                Some(Answer::Lost(write.id))
            }
            Errand::Write(write) => {
                let error = self.write(&write).err()?;
                // Patches that were already on their way must not follow the gap.
                self.locks.remove(&write.id);
                if write.staying == 0 {
                    _ = fs::remove_dir_all(self.maps().join(&write.id));
                }
                Some(Answer::Failed(write.id, format!("{error:#}")))
            }
            Errand::Delete(id) => {
                self.locks.remove(&id);
                let folder = self.maps().join(id);
                if let Err(error) = fs::remove_dir_all(&folder)
                    && folder.exists()
                {
                    tell(anyhow!("{} cannot be deleted: {error}", folder.display()));
                }
                None
            }
            Errand::Remember(_) => None,
        }
    }

    fn move_earlier_work(&self) -> Result<()> {
        let file = self.data.join(EARLIER_WORK);
        let Ok(changed) = file.metadata().and_then(|metadata| metadata.modified()) else {
            return Ok(());
        };
        let card = card_of_earlier_work(&fs::read(&file)?);
        let since = changed.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
        let folder = self.maps().join(format!("earlier-{}", since.as_nanos()));
        fs::create_dir_all(&folder)?;
        replace(&folder.join(CARD), &card)?;
        File::options().write(true).open(folder.join(CARD))?.set_modified(changed)?;
        Ok(fs::rename(file, folder.join(BASE))?)
    }

    fn list(&self) -> Vec<Listed> {
        let entries = fs::read_dir(self.maps()).into_iter().flatten().flatten();
        let maps = entries.filter(|entry| entry.path().is_dir()).filter_map(|entry| {
            let card = entry.path().join(CARD);
            let changed = card.metadata().and_then(|metadata| metadata.modified());
            Some(Listed {
                id: entry.file_name().into_string().ok()?,
                age: changed
                    .map_or(f64::INFINITY, |time| time.elapsed().unwrap_or_default().as_secs_f64()),
                card: fs::read(card).unwrap_or_default(),
            })
        });
        maps.collect()
    }

    fn has(&self, id: &str) -> bool {
        self.locks.contains_key(id) && self.maps().join(id).join(BASE).exists()
    }

    fn lock(&mut self, id: &str) -> io::Result<()> {
        if !self.locks.contains_key(id) {
            let file = File::create(self.maps().join(id).join(LOCK))?;
            file.try_lock()?;
            self.locks.insert(id.to_owned(), file);
        }
        Ok(())
    }

    fn read(&mut self, id: String) -> Stored {
        let is_ours = !is_shared(&id) && self.lock(&id).is_ok();
        let read = |name| fs::read(self.maps().join(&id).join(name));
        let mut parts = vec![read(BASE).unwrap_or_default()];
        match read(PATCHES) {
            Ok(bytes) => parts.extend(split_patches(&bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(_) => parts.push(Vec::new()),
        }
        Stored { card: read(CARD).unwrap_or_default(), id, parts, is_ours }
    }

    fn write(&mut self, Write { id, staying, parts, card }: &Write) -> Result<()> {
        let folder = self.maps().join(id);
        let parts: Result<Vec<_>, _> = parts.iter().map(|part| part.encode()).collect();
        let parts = parts.map_err(|why| anyhow!(why))?;
        let (base, patches) = parts.split_at(usize::from(*staying == 0));
        if let [base] = base {
            fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
            // Its id is new, so nobody else has it. Where nothing can be locked, others open copies.
            let lock = File::create(folder.join(LOCK))?;
            _ = lock.try_lock();
            self.locks.insert(id.clone(), lock);
            replace(&folder.join(BASE), base)?;
        }
        let framed =
            patches.iter().map(|patch| [&(patch.len() as u32).to_le_bytes(), &patch[..]].concat());
        let framed = framed.collect::<Vec<_>>().concat();
        match staying {
            0 | 1 => replace(&folder.join(PATCHES), &framed)?,
            _ => {
                let mut file = File::options().append(true).open(folder.join(PATCHES))?;
                file.write_all(&framed)?;
                file.sync_data()?;
            }
        }
        card.as_ref().map(|card| replace(&folder.join(CARD), card)).transpose()?;
        Ok(())
    }
}

/// The file appears whole or not at all.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    wormcast::write_file(path, |file| file.write_all(bytes))
}

/// One that was cut short comes as it is, and will be found to be damaged.
fn split_patches(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut patches = Vec::new();
    while !bytes.is_empty() {
        let whole = bytes
            .split_first_chunk()
            .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize));
        let (patch, rest) = whole.unwrap_or((bytes, &[]));
        patches.push(patch.to_vec());
        bytes = rest;
    }
    patches
}

#[cfg(test)]
mod tests;
