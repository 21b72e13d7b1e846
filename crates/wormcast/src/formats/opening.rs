//! The ways to hand a map over: by path, as bytes or as pixels.

use std::path::Path;

use super::file::File;
use super::loaded::Loaded;
use super::loader::Loader;
use super::reading::Reading;
use crate::error::Result;
use crate::picture::image::Image;
use crate::terrain::Terrain;

impl Terrain {
    /// Opens a picture, a level of Liero, OpenLieroX, Gusanos or Hedgewars, a folder with a picture
    /// and its mask, or a saved terrain. A [`Loader`] has options, reads bytes, and gives warnings.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Loader::default().open(path)?.terrain)
    }
}

impl Loader {
    /// Reads a file, or a folder that holds one map. Naming a picture of a Hedgewars or Gusanos
    /// folder means the folder.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded> {
        let path = path.as_ref();
        let read = || {
            let reading = Reading::new(self)?;
            if path.is_dir() {
                return reading.several(&File::all_in(path)?);
            }
            let parent = path.parent().filter(|parent| *parent != Path::new(""));
            // A file can be read without its folder.
            let beside = File::all_in(parent.unwrap_or(Path::new("."))).unwrap_or_default();
            reading.one_among(&File::on_disk(path), if path.is_file() { &beside } else { &[] })
        };
        read().map_err(|error| error.in_file(path))
    }

    /// Reads files that make one map together, such as a picture and its mask, in any order.
    pub fn open_files(&self, paths: &[impl AsRef<Path>]) -> Result<Loaded> {
        match paths {
            [path] => self.open(path),
            _ => Reading::new(self)?.several(&paths.iter().map(File::on_disk).collect::<Vec<_>>()),
        }
    }

    /// Reads a file's bytes. `name` is for error messages, and for telling a `.lev`.
    pub fn read(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Loaded> {
        Reading::new(self)?.one(&File::in_memory(name, bytes))
    }

    /// Like [`read`](Self::read), for a picture that your engine has decoded. A program that loads
    /// only in this way links no decoder.
    pub fn read_image(&self, image: Image) -> Result<Loaded> {
        Reading::new(self)?.pixels(image)
    }

    /// The names of the files that may be part of the map with this name, if they lie beside it. They are for an
    /// asset system that cannot list a folder: fetch those that exist, and call [`read_among`](Self::read_among).
    pub fn companions(name: &str) -> Vec<String> {
        super::pairing::companions(&File::in_memory(name, &[]))
    }

    /// Like [`open`](Self::open) for a file, from its bytes and the names and bytes of the files beside it.
    pub fn read_among(&self, name: &str, bytes: &[u8], beside: &[(&str, &[u8])]) -> Result<Loaded> {
        let all = beside.iter().copied().chain([(name, bytes)]);
        let files: Vec<_> = all.map(|(name, bytes)| File::in_memory(name, bytes)).collect();
        Reading::new(self)?.one_among(&File::in_memory(name, bytes), &files)
    }

    /// Like [`open_files`](Self::open_files), from the names and bytes of a folder's files.
    pub fn read_folder(&self, files: &[(&str, &[u8])]) -> Result<Loaded> {
        let files: Vec<_> =
            files.iter().map(|(name, bytes)| File::in_memory(name, bytes)).collect();
        Reading::new(self)?.several(&files)
    }
}
