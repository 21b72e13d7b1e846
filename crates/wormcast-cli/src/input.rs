//! Reading maps and text files.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use wormcast::{Image, Loaded, Loader, Terrain};
use wormcast_duel::Rules;
use wormcast_duel::rules::MAX_BYTES;

use crate::args::{Map, OptionalMap, Reading};
use crate::output::{spinner, tell};

impl Map {
    pub fn open(&self) -> Result<Loaded> {
        open(&self.map, &self.reading)
    }
}

impl OptionalMap {
    pub fn open(&self) -> Result<Option<Terrain>> {
        self.map.as_ref().map(|path| Ok(open(path, &self.reading)?.terrain)).transpose()
    }
}

fn open(path: &Path, reading: &Reading) -> Result<Loaded> {
    let progress = spinner(format!("Reading {}", path.display()));
    let mut loader = Loader::default();
    (loader.rule, loader.alpha_threshold) = (reading.rule, reading.alpha_threshold);
    loader.mask = reading.mask.as_ref().map(Image::open).transpose()?;
    let loaded = loader.open(path)?;
    drop(progress);
    for warning in &loaded.warnings {
        tell(&format!("warning: {}: {warning}; see --rule and --mask", path.display()));
    }
    Ok(loaded)
}

pub fn short_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

/// Parses a small text file. An error names it.
pub fn parse_text<T, E: Into<anyhow::Error>>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_BYTES, "too large: the limit is {MAX_BYTES} bytes");
        // This also reads the UTF-16 that `>` writes in Windows PowerShell.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_malformed && !text.contains('\0'), "not UTF-8 text: save it as UTF-8");
        parse(&text).map_err(Into::into)
    };
    read().with_context(|| path.display().to_string())
}

pub fn rules(path: Option<&Path>) -> Result<Arc<Rules>> {
    path.map_or(Ok(Rules::standard()), |path| parse_text(path, Rules::parse).map(Arc::new))
}
