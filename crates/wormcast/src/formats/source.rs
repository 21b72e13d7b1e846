//! Where a map comes from: paths, bytes or pixels.

use std::fmt;
use std::path::Path;

use super::contents::Gathered;
use super::file::File;
use super::gather::Gatherer;
use crate::error::Result;
use crate::picture::image::Image;

/// Where [`Loader::load`](crate::Loader::load) finds a map.
pub struct Source<'a> {
    // A closure rather than an enum, so that a program links only the decoders that it can reach.
    pub(super) gather: Box<Gather<'a>>,
}

type Gather<'a> = dyn FnOnce(&mut Gatherer) -> Result<Gathered> + Send + 'a;

impl<'a> Source<'a> {
    fn new(gather: impl FnOnce(&mut Gatherer) -> Result<Gathered> + Send + 'a) -> Self {
        Self { gather: Box::new(gather) }
    }

    /// A file, or a folder that holds one map. The path of a picture in a Hedgewars or Gusanos
    /// folder stands for the whole folder.
    pub fn path(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref().to_owned();
        Self::new(move |gatherer| gatherer.path(&path))
    }

    /// Files that make one map together, such as a picture and its mask, in any order.
    pub fn paths(paths: &[impl AsRef<Path>]) -> Self {
        if let [path] = paths {
            return Self::path(path);
        }
        let files: Vec<_> = paths.iter().map(File::on_disk).collect();
        Self::new(move |gatherer| gatherer.several(&files))
    }

    /// The bytes of one file. `name` is for error messages, and for recognising a `.lev`.
    pub fn bytes(name: impl AsRef<Path>, bytes: &'a [u8]) -> Self {
        let file = File::in_memory(name, bytes);
        Self::new(move |gatherer| gatherer.one(&file))
    }

    /// Like [`paths`](Self::paths), from the name and bytes of each file.
    pub fn folder(files: &[(&str, &'a [u8])]) -> Self {
        let files = in_memory(files);
        Self::new(move |gatherer| gatherer.several(&files))
    }

    /// Like [`path`](Self::path) for a file, from its bytes and the names and bytes of the files
    /// beside it. [`Loader::companions`](crate::Loader::companions) lists the names that matter.
    pub fn among(name: &str, bytes: &'a [u8], beside: &[(&str, &'a [u8])]) -> Self {
        let file = File::in_memory(name, bytes);
        let folder = in_memory(&[beside, &[(name, bytes)]].concat());
        Self::new(move |gatherer| gatherer.one_among(&file, &folder))
    }

    /// A picture that is already decoded. A program that loads only these links no decoder.
    pub fn image(image: Image) -> Self {
        Self::new(move |gatherer| gatherer.pixels(image))
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}

fn in_memory<'a>(files: &[(&str, &'a [u8])]) -> Vec<File<'a>> {
    files.iter().map(|(name, bytes)| File::in_memory(name, bytes)).collect()
}
