//! A crate as a wasm module with its JavaScript glue.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::workspace::{cargo, root, succeed};

const TARGET: &str = "wasm32-unknown-unknown";

/// Writes `name.js`, `name.d.ts` and `name_bg.wasm`.
pub fn build(package: &str, profile: &str, flags: &[&str], name: &str, out: &Path) -> Result<()> {
    add_target()?;
    let build = ["build", "--locked", "--profile", profile, "--target-dir", "target/cross"];
    succeed(cargo().args(build).args(["--target", TARGET, "--package", package]).args(flags))?;
    let module =
        root().join(format!("target/cross/{TARGET}/{profile}/{}.wasm", package.replace('-', "_")));
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(out)
}

fn add_target() -> Result<()> {
    let folder = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?
        .stdout;
    if Path::new(String::from_utf8(folder)?.trim()).is_dir() {
        return Ok(());
    }
    succeed(Command::new("rustup").args(["target", "add", TARGET]))
        .with_context(|| format!("Rust's standard library for {TARGET} is missing. Run `rustup target add {TARGET}`, or install it as you did Rust"))
}
