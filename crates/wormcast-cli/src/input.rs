//! Reading maps and text files.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use wormcast::{Image, Loaded, Loader, Stamp, Terrain, Theme, Warning};
use wormcast_duel::Rules;
use wormcast_duel::rules::MAX_BYTES;
use wormcast_screen::{Opened, playground};

use crate::args::{Hole, Map, OptionalMap, Reading, ThemeChoice};
use crate::output::{spinner, tell};

impl Map {
    pub fn open(&self) -> Result<Loaded> {
        open(&self.map, &self.reading)
    }
}

impl OptionalMap {
    pub fn open_or(&self, generated: impl FnOnce() -> Terrain) -> Result<Terrain> {
        match &self.map {
            Some(path) => Ok(open(path, &self.reading)?.terrain),
            None => self.reading.theme.put_on(generated()),
        }
    }

    /// With the way to read it again by another rule or colour of air.
    pub fn for_window(&self) -> Result<Option<Opened>> {
        let theme = self.reading.theme.open()?;
        let Some(path) = self.map.clone() else {
            let Some(name) = &self.reading.theme.theme else { return Ok(None) };
            let saved = self.open_or(|| playground(1))?.to_wcmap()?;
            let read = move |loader: &Loader| loader.read("map.wcmap", &saved);
            return Ok(Some(Opened::new(&short_name(name), read(&Loader::default())?, read)));
        };
        let loaded = open(&path, &self.reading)?;
        let first = self.reading.loader()?;
        let name = short_name(&path);
        let read = move |chosen: &Loader| {
            let mut loader = first.clone();
            loader.rule = chosen.rule;
            loader.air = chosen.air;
            loader.more_air.clone_from(&chosen.more_air);
            let mut loaded = loader.open(&path)?;
            theme.iter().try_for_each(|theme| loaded.terrain.set_theme(theme)).map(|()| loaded)
        };
        Ok(Some(Opened::new(&name, loaded, read)))
    }
}

impl Reading {
    fn loader(&self) -> Result<Loader> {
        let mut loader = Loader::default();
        loader.alpha_threshold = self.alpha_threshold.unwrap_or(loader.alpha_threshold);
        loader.rule = self.rule;
        loader.more_air.clone_from(&self.air);
        loader.memory_limit = self.memory_limit.map(|mebibytes| u64::from(mebibytes) << 20);
        loader.mask = self.mask.as_ref().map(Image::open).transpose()?;
        Ok(loader)
    }
}

fn open(path: &Path, reading: &Reading) -> Result<Loaded> {
    let progress = spinner(format!("Reading {}", path.display()));
    let mut loaded =
        reading.loader()?.open(path).map_err(|error| match error.is_over_memory_limit() {
            true => anyhow!("{error}; --memory-limit raises it"),
            false => error.into(),
        })?;
    drop(progress);
    for &warning in &loaded.warnings {
        warn(path, warning);
    }
    loaded.terrain = reading.theme.put_on(loaded.terrain)?;
    Ok(loaded)
}

impl ThemeChoice {
    /// A built-in theme's name comes before a folder of that name, which `./` then chooses.
    fn open(&self) -> Result<Option<Theme>> {
        let open = |path: &PathBuf| match Theme::built_in(&path.to_string_lossy()) {
            Err(_) if path.exists() => Theme::open(path),
            built_in => built_in,
        };
        Ok(self.theme.as_ref().map(open).transpose()?)
    }

    pub fn put_on(&self, mut terrain: Terrain) -> Result<Terrain> {
        self.open()?.map(|theme| terrain.set_theme(&theme)).transpose()?;
        Ok(terrain)
    }
}

fn warn(path: &Path, warning: Warning) {
    let flags = match warning {
        Warning::NoAir(_) | Warning::NothingDestructible(_) => {
            " (--air COLOUR; see also --rule and --mask)"
        }
        Warning::BlackSky => " (--air black)",
        Warning::MagentaGround => " (--air magenta)",
        Warning::TwoColourMask => " (--air white, or --air black)",
        Warning::SkyAsGround | Warning::InvisibleGround => " (--air COLOUR, once for each)",
        Warning::GroundAsSky => " (--rule colours, or --air COLOUR)",
        Warning::ColouredMask => " (--air COLOUR)",
        Warning::MaskUnused => " (--mask FILE, or name the folder)",
        Warning::NoHole | Warning::HoleRoundBorder => " (--hole COLOUR)",
        _ => "",
    };
    tell(&format!("warning: {}: {warning}{flags}", path.display()));
}

impl Hole {
    pub fn read(self, path: &Path) -> Result<Stamp, wormcast::Error> {
        let stamp = Stamp::open(path)?;
        self.hole.map_or(Ok(stamp.clone()), |hole| Stamp::keyed(stamp.image(), hole))
    }

    /// Like `read`, with any warning on standard error.
    pub fn open(self, path: &Path) -> Result<Stamp> {
        let stamp = self.read(path)?;
        match (stamp.warning(), self.hole) {
            (Some(Warning::NoHole), Some(_)) => {
                tell(&format!("warning: {}: no pixel has the colour of --hole", path.display()));
            }
            (Some(warning), None) => warn(path, warning),
            _ => {}
        }
        Ok(stamp)
    }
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
    let Some(path) = path else { return Ok(Rules::standard()) };
    let rules = parse_text(path, Rules::parse)?;
    rules
        .warnings
        .iter()
        .for_each(|warning| tell(&format!("warning: {}: {warning}", path.display())));
    Ok(rules.into())
}
