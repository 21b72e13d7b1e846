//! Running Cargo in the workspace, and copying its files.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

pub fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// Copies the files of a folder of the workspace.
pub fn copy_files(folder: &str, out: &Path) -> Result<()> {
    for file in root().join(folder).read_dir()? {
        let file = file?;
        std::fs::copy(file.path(), out.join(file.file_name()))?;
    }
    Ok(())
}

pub fn copy_licences(out: &Path) -> Result<()> {
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        std::fs::copy(root().join(licence), out.join(licence))?;
    }
    Ok(())
}

/// Returns the syntax of each Rust file under a folder of the workspace, in order of path.
pub fn parse_sources(folder: &str) -> Result<Vec<syn::File>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(root().join(folder)).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let syntax = syn::parse_file(&std::fs::read_to_string(&path)?);
            files.push(syntax.with_context(|| format!("cannot parse {}", path.display()))?);
        }
    }
    Ok(files)
}
