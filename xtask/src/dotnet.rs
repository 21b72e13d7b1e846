//! The NuGet package, and the same files for Unity's package manager.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::bindings::interface::Interface;
use crate::c::{packaged, write_csharp};
use crate::native::{self, Libraries};
use crate::workspace::{copy_licences, succeed};

/// The libraries that other machines have put in `out/runtimes` are packed along with this one's.
pub fn build(out: &Path) -> Result<()> {
    let out = std::path::absolute(out)?;
    let own = out.join("runtimes").join(native::runtime_id()).join("native");
    Libraries::compile()?.copy(&native::shared_name(), &own)?;
    lay_out_for_unity(&out)?;
    pack(&out)
}

fn lay_out_for_unity(out: &Path) -> Result<()> {
    let package = out.join("unity");
    fs::create_dir_all(package.join("Runtime"))?;
    write_csharp(&Interface::read()?, &package.join("Runtime"))?;
    fs::write(package.join("Runtime/Wormcast.asmdef"), packaged("unity/Wormcast.asmdef")?)?;
    let manifest = packaged("unity/package.json")?.replace("@VERSION@", env!("CARGO_PKG_VERSION"));
    fs::write(package.join("package.json"), manifest)?;
    for runtime in out.join("runtimes").read_dir()? {
        let runtime = runtime?;
        let plugins = package.join("Plugins").join(runtime.file_name());
        fs::create_dir_all(&plugins)?;
        for library in runtime.path().join("native").read_dir()? {
            let library = library?;
            fs::copy(library.path(), plugins.join(library.file_name()))?;
        }
    }
    copy_licences(&package)
}

fn pack(out: &Path) -> Result<()> {
    let project = tempfile::tempdir()?;
    write_csharp(&Interface::read()?, project.path())?;
    // Without its mark, the analysers check it.
    for file in ["Support.cs", "Wormcast.csproj", "README.md"] {
        fs::write(project.path().join(file), packaged(&format!("csharp/{file}"))?)?;
    }
    let mut command = Command::new("dotnet");
    command.current_dir(project.path()).env("WormcastRuntimes", out.join("runtimes"));
    // It depends on no package, so its only source is an empty folder.
    command.args(["pack", "--nologo", "--source", ".", "--output"]).arg(out);
    succeed(command.arg(concat!("-p:Version=", env!("CARGO_PKG_VERSION"))))
        .context("packing needs the .NET SDK, version 8 or later")
}
