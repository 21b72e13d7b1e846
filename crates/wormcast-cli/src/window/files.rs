//! The files that the window reads and writes.

use std::path::PathBuf;

use anyhow::{Context, Result};
use wormcast::Loader;
use wormcast_screen::{App, Settings};

use crate::args::Hole;
use crate::input::{parse_text, short_name};
use crate::output::{tell, write_file};

/// Where settings are kept, if they can be.
pub struct SettingsFile(Option<PathBuf>);

impl SettingsFile {
    /// A file with a mistake in it is left alone, for its owner to mend.
    pub fn open() -> (Self, Settings) {
        let path = dirs::config_dir().map(|folder| folder.join("wormcast").join("settings.toml"));
        match path
            .as_ref()
            .filter(|path| path.exists())
            .map(|path| parse_text(path, Settings::parse))
            .transpose()
        {
            Ok(settings) => (Self(path), settings.unwrap_or_default()),
            Err(error) => {
                tell(&format!("warning: using the default keys: {error:#}"));
                (Self(None), Settings::default())
            }
        }
    }

    pub fn store(&self, text: &str) -> Result<()> {
        let path = self.0.as_ref().context("Not remembered: the settings file cannot be used")?;
        path.parent()
            .map(std::fs::create_dir_all)
            .transpose()
            .with_context(|| format!("cannot write {}", path.display()))?;
        write_file(path, |file| Ok(file.write_all(text.as_bytes())?)).map(drop)
    }
}

/// Saves under a new name in the current folder, and says how that went.
pub fn save(ending: &str, bytes: &[u8]) -> String {
    let mut names = (1_u64..).map(|number| PathBuf::from(format!("wormcast-{number}.{ending}")));
    let name = names.find(|name| !name.exists()).unwrap_or_default();
    let path = std::path::absolute(&name).unwrap_or(name);
    write_file(&path, |file| Ok(file.write_all(bytes)?))
        .map_or_else(|error| format!("{error:#}"), |report| report.text)
}

pub fn open_dropped(app: &mut App, paths: &[PathBuf], hole: Hole) {
    let Some(path) = paths.first() else { return };
    if let Some(Ok(stamp)) = (app.wants_stamp() && paths.len() == 1).then(|| hole.read(path)) {
        return app.use_stamp(stamp);
    }
    match Loader::default().open_files(paths) {
        Ok(loaded) => app.open_map(&short_name(path), loaded),
        Err(error) => app.notify(&error.to_string()),
    }
}
