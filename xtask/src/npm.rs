//! The npm package.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::wasm;
use crate::workspace::{copy_files, copy_licences};

pub fn build(out: &Path) -> Result<()> {
    build_entry("slim", "slim", &["--no-default-features"], &out.join("slim"))?;
    build_entry("package", "web", &[], out)?;
    copy_licences(out)?;
    // Held in a script, the module loads alike in Node, in a page and through any bundler.
    let module = BASE64_STANDARD.encode(fs::read(out.join("core_bg.wasm"))?);
    fs::write(
        out.join("module.js"),
        format!("/** @type {{string}} */\nexport default \"{module}\";\n"),
    )?;
    fs::remove_file(out.join("core_bg.wasm"))?;
    let mut manifest: Value = serde_json::from_slice(&fs::read(out.join("package.json"))?)?;
    manifest["version"] = env!("CARGO_PKG_VERSION").into();
    Ok(fs::write(out.join("package.json"), format!("{manifest:#}\n"))?)
}

fn build_entry(folder: &str, profile: &str, flags: &[&str], out: &Path) -> Result<()> {
    wasm::build("wormcast-js", profile, flags, "core", out)?;
    copy_files("crates/wormcast-js/shared", out)?;
    copy_files(&format!("crates/wormcast-js/{folder}"), out)?;
    fs::remove_file(out.join("core_bg.wasm.d.ts"))?;

    // Users get the classes without the glue's own set-up, whose types need the DOM.
    let types = fs::read_to_string(out.join("core.d.ts"))?;
    let start = types.find("export type InitInput").context("the glue's types have no set-up")?;
    let (classes, set_up) = types.split_at(start);
    fs::write(out.join("classes.d.ts"), classes)?;
    Ok(fs::write(out.join("core.d.ts"), format!("export * from \"./classes.js\";\n\n{set_up}"))?)
}
