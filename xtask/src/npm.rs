//! The npm package.

use std::fs;
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::{copy_files, root, wasm};

pub fn build(out: &Path) -> Result<()> {
    wasm::build("wormcast-js", "core", out)?;
    copy_files("crates/wormcast-js/package", out)?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(root().join(licence), out.join(licence))?;
    }
    // Held in a script, the module loads alike in Node, in a page and through any bundler.
    let module = BASE64_STANDARD.encode(fs::read(out.join("core_bg.wasm"))?);
    fs::write(
        out.join("module.js"),
        format!("/** @type {{string}} */\nexport default \"{module}\";\n"),
    )?;
    for loose in ["core_bg.wasm", "core_bg.wasm.d.ts"] {
        fs::remove_file(out.join(loose))?;
    }
    let mut manifest: Value = serde_json::from_slice(&fs::read(out.join("package.json"))?)?;
    manifest["version"] = env!("CARGO_PKG_VERSION").into();
    Ok(fs::write(out.join("package.json"), format!("{manifest:#}\n"))?)
}
