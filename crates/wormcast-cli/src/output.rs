//! Reports, progress, and files that appear whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};
use serde::Serialize;
use serde_json::{Value, json};
use wormcast::Terrain;
use wormcast_screen::{PictureKind, write_png};

use crate::args::View;
use crate::values::has_ending;

/// What a command found or did, for a person and for a script.
#[derive(Serialize)]
pub struct Report {
    #[serde(skip)]
    pub text: String,
    /// Apart from `json`, in which a point would take thirty times the memory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loops: Option<Vec<Vec<[i32; 2]>>>,
    #[serde(flatten)]
    pub json: Value,
}

impl Report {
    pub fn new(text: impl Into<String>, json: Value) -> Self {
        Self { text: text.into(), loops: None, json }
    }

    /// For a command that has said all that it has to.
    pub fn none() -> Self {
        Self::new("", Value::Null)
    }

    pub fn wrote(path: &Path) -> Self {
        Self::new(
            format!("Wrote {}", path.display()),
            json!({ "output": path.display().to_string() }),
        )
    }

    /// Adds the report of a file, if one was written.
    pub fn and(mut self, file: Option<Self>) -> Self {
        if let Some(file) = file {
            self.text += &format!("\n{}", file.text);
            self.json["output"] = file.json["output"].clone();
        }
        self
    }

    pub fn print(self, as_json: bool) -> Result<()> {
        let write = || {
            let mut out = BufWriter::new(io::stdout().lock());
            if as_json && !self.json.is_null() {
                serde_json::to_writer(&mut out, &self)?;
                writeln!(out)?;
            } else {
                self.text.lines().try_for_each(|line| writeln!(out, "{line}"))?;
            }
            out.flush()
        };
        match write() {
            // The reader, such as `head`, has had enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.context("standard output"),
        }
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{}", line.trim_end());
}

/// Shows on a terminal, until it is dropped, that work goes on.
pub fn spinner(message: String) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(message).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Report> {
    wormcast::write_file(path, write)
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(Report::wrote(path))
}

impl From<View> for PictureKind {
    fn from(view: View) -> Self {
        match view {
            View::Art => Self::Art,
            View::Collision => Self::Collision,
            View::Materials => Self::Materials,
            View::Quadtree => Self::Quadtree,
        }
    }
}

/// Writes a `.wcmap` or a picture, as the name's ending says.
pub fn save(terrain: &Terrain, path: &Path, view: View) -> Result<Report> {
    let _progress = spinner(format!("Writing {}", path.display()));

    write_file(path, |file| match has_ending(path, "wcmap") {
        true => Ok(file.write_all(&terrain.to_wcmap()?)?),
        false => Ok(write_png(terrain, view.into(), None, file)?),
    })
}

/// Where maps and rooms are kept. One who has no home folder gets one in the current folder.
pub fn data_folder() -> std::path::PathBuf {
    dirs::data_dir().unwrap_or_default().join("wormcast")
}
