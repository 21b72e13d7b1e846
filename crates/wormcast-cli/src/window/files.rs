//! The files that the window reads and writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wormcast::Loader;
use wormcast_duel::Rules;
use wormcast_screen::{App, Change, Opened, Settings};

use crate::args::Hole;
use crate::input::{parse_text, short_name};
use crate::output::{tell, write_file};
use crate::values::has_ending;

/// Where settings are kept, if they can be.
pub struct SettingsFile(Option<PathBuf>);

impl SettingsFile {
    /// A file with a mistake in it is left alone, for its owner to mend.
    pub fn open() -> (Self, Settings) {
        let path = dirs::config_dir().map(|folder| folder.join("wormcast").join("settings.toml"));
        match path.as_deref().map(read_settings).transpose() {
            Ok(settings) => (Self(path), settings.unwrap_or_default()),
            Err(error) => {
                tell(&format!("warning: using the default keys: {error:#}"));
                (Self(None), Settings::default())
            }
        }
    }

    /// Gives the settings as they are now, with any changes that other windows have made.
    pub fn store(&self, change: &Change) -> Result<Settings> {
        let path = self.0.as_ref().context("Not remembered: the settings file cannot be used")?;
        let settings = change.made_to(read_settings(path)?);
        write_in_new_folder(path, settings.to_text().as_bytes())?;
        Ok(settings)
    }
}

fn read_settings(path: &Path) -> Result<Settings> {
    if path.exists() { parse_text(path, Settings::parse) } else { Ok(Settings::default()) }
}

fn write_in_new_folder(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent()
        .map(std::fs::create_dir_all)
        .transpose()
        .with_context(|| format!("cannot write {}", path.display()))?;
    write_file(path, |file| Ok(file.write_all(bytes)?)).map(drop)
}

/// Saves under a new name in the current folder, and says how that went.
pub fn save(ending: &str, bytes: &[u8]) -> String {
    let mut names = (1_u64..).map(|number| PathBuf::from(format!("wormcast-{number}.{ending}")));
    let name = names.find(|name| !name.exists()).unwrap_or_default();
    let path = std::path::absolute(&name).unwrap_or(name);
    write_file(&path, |file| Ok(file.write_all(bytes)?))
        .map_or_else(|error| format!("{error:#}"), |report| report.text)
}

/// Opens a map's files and any rules among them.
pub fn open_dropped(app: &mut App, paths: Vec<PathBuf>, hole: Hole) -> Result<()> {
    let (rules, paths): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| has_ending(path, "toml"));
    ensure!(rules.len() <= 1, "a match has only one file of rules");
    if let Some(first) = paths.first().cloned() {
        let is_alone = paths.len() == 1;
        let read = move |loader: &Loader| loader.open_files(&paths);
        let map =
            read(&Loader::default()).map(|loaded| Opened::new(&short_name(&first), loaded, read));
        app.open_dropped(map, || hole.read(&first).ok().filter(|_| is_alone))?;
    }
    for path in rules {
        app.use_rules(&short_name(&path), parse_text(&path, Rules::parse)?);
    }
    Ok(())
}
