//! A map that the player has opened, and can have read in another way.

use std::rc::Rc;

use wormcast::{Error, Loaded, Loader};

type Read = dyn Fn(&Loader) -> Result<Loaded, Error>;

/// A map, and the way to its files.
#[derive(Clone)]
pub struct Opened {
    /// What the player calls it.
    pub name: String,
    /// As it was last read.
    pub loaded: Loaded,
    read: Rc<Read>,
}

impl Opened {
    /// `read` reads the same files again with another loader.
    pub fn new(
        name: &str,
        loaded: Loaded,
        read: impl Fn(&Loader) -> Result<Loaded, Error> + 'static,
    ) -> Self {
        Self { name: name.to_owned(), loaded, read: Rc::new(read) }
    }

    /// Reads a file's bytes, or those of several files that make one map.
    pub fn from_files(files: Vec<(String, Vec<u8>)>) -> Result<Self, Error> {
        let name =
            if let [(name, _)] = &files[..] { name.clone() } else { "your files".to_owned() };
        let read = move |loader: &Loader| {
            let files: Vec<_> =
                files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
            match files[..] {
                [(name, bytes)] => loader.read(name, bytes),
                _ => loader.read_folder(&files),
            }
        };
        Ok(Self::new(&name, read(&Loader::default())?, read))
    }

    pub(crate) fn read_with(&self, loader: &Loader) -> Result<Loaded, Error> {
        (self.read)(loader)
    }

    /// Says that it was opened, with any warnings.
    pub(crate) fn notice(&self) -> String {
        let warnings: Vec<_> = self.loaded.warnings.iter().map(ToString::to_string).collect();
        match warnings[..] {
            [] => format!("Opened {}", self.name),
            _ => format!("Opened {}, but {}", self.name, warnings.join(". Also, ")),
        }
    }
}
