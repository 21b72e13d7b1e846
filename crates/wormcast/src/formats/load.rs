//! Loading a map from start to end, and the shorthands for each kind of source.

use std::io::Write;
use std::path::Path;

use super::build::build;
use super::contents::Gathered;
use super::file::File;
use super::gather::Gatherer;
use super::loaded::{Format, Loaded};
use super::loader::Loader;
use super::pairing;
use super::plan::{Plan, Recipe};
use super::review::review;
use super::source::Source;
use crate::error::{Error, Result};
use crate::picture::image::Image;
use crate::terrain::Terrain;

impl Terrain {
    /// Opens a picture, a level of Liero, OpenLieroX, Gusanos or Hedgewars, a folder with a picture
    /// and its mask, or a saved terrain.
    ///
    /// If the map may have been misread, this prints a [`Warning`](crate::Warning) to standard
    /// error. A [`Loader`] returns its warnings instead, and has options.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let loaded = Loader::default().open(path)?;
        for warning in &loaded.warnings {
            // Unlike `eprintln!`, this does not panic if standard error is closed.
            let _ = writeln!(std::io::stderr(), "warning: {}: {warning}", path.display());
        }
        Ok(loaded.terrain)
    }
}

impl Loader {
    /// Reads a map from any kind of source.
    pub fn load(&self, source: Source) -> Result<Loaded> {
        let mut gatherer = Gatherer::new(self)?;
        let Gathered { contents, format, path, mut reasons, mut warnings } =
            (source.gather)(&mut gatherer)?;

        let name_file = |error: Error| match &path {
            Some(path) => error.in_file(path),
            None => error,
        };
        let plan = Plan::new(contents, self).map_err(name_file)?;
        let terrain = build(&plan.recipe, &gatherer.budget).map_err(name_file)?;
        warnings.extend(review(&plan, self, &terrain));

        let is_hedgewars = matches!(plan.recipe, Recipe::Hedgewars { .. });
        let format = if is_hedgewars { Format::Hedgewars } else { format };
        let rule = plan.rule();
        reasons.push(plan.reason);
        Ok(Loaded { terrain, format, rule, reasons, warnings })
    }

    /// Short for [`load`](Self::load) with [`Source::path`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded> {
        self.load(Source::path(path))
    }

    /// Short for [`load`](Self::load) with [`Source::paths`].
    pub fn open_files(&self, paths: &[impl AsRef<Path>]) -> Result<Loaded> {
        self.load(Source::paths(paths))
    }

    /// Short for [`load`](Self::load) with [`Source::bytes`].
    pub fn read(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Loaded> {
        self.load(Source::bytes(name, bytes))
    }

    /// Short for [`load`](Self::load) with [`Source::folder`].
    pub fn read_folder(&self, files: &[(&str, &[u8])]) -> Result<Loaded> {
        self.load(Source::folder(files))
    }

    /// Short for [`load`](Self::load) with [`Source::among`].
    pub fn read_among(&self, name: &str, bytes: &[u8], beside: &[(&str, &[u8])]) -> Result<Loaded> {
        self.load(Source::among(name, bytes, beside))
    }

    /// Short for [`load`](Self::load) with [`Source::image`].
    pub fn read_image(&self, image: Image) -> Result<Loaded> {
        self.load(Source::image(image))
    }

    /// Returns the names of the files that would be part of the map called `name` if they lay beside
    /// it. An asset system that cannot list a folder fetches those that exist for [`Source::among`].
    pub fn companions(name: &str) -> Vec<String> {
        pairing::companions(&File::in_memory(name, &[]))
    }
}
