//! The C library for this machine, which every native package holds.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::workspace::{cargo, root};

pub const STATIC: &str =
    if cfg!(target_env = "msvc") { "wormcast_c.lib" } else { "libwormcast_c.a" };

pub fn shared_name() -> String {
    format!("{DLL_PREFIX}wormcast_c{DLL_SUFFIX}")
}

/// What a Windows program links in order to use the shared library.
pub fn import_name() -> Option<String> {
    let name = if cfg!(target_env = "msvc") { "wormcast_c.dll.lib" } else { "libwormcast_c.dll.a" };
    cfg!(windows).then(|| name.to_owned())
}

/// This platform as .NET names it, such as `linux-x64`.
pub fn runtime_id() -> String {
    let system = OS.replace("windows", "win").replace("macos", "osx");
    format!("{system}-{}", ARCH.replace("x86_64", "x64").replace("aarch64", "arm64"))
}

/// This platform as a wheel names it.
pub fn wheel_tag() -> String {
    match OS {
        "windows" => format!("win_{}", ARCH.replace("x86_64", "amd64").replace("aarch64", "arm64")),
        "macos" => format!("macosx_11_0_{}", ARCH.replace("aarch64", "arm64")),
        _ => format!("{OS}_{ARCH}"),
    }
}

pub struct Libraries {
    folder: PathBuf,
    /// The linker's flags for those of the system that the static library needs.
    pub system: Vec<String>,
}

impl Libraries {
    /// Builds the static library and the shared one.
    pub fn compile() -> Result<Self> {
        let shared = shared_name();
        let mut command = cargo();
        command.args(["rustc", "--locked", "--profile", "c-library", "--package", "wormcast-c"]);
        command.args(["--target-dir", "target/cross", "--crate-type", "staticlib,cdylib"]);
        command.args(["--message-format", "json", "--", "--print", "native-static-libs"]);
        // With no name of its own, a program would look for the library where it was linked.
        if cfg!(target_vendor = "apple") {
            command.arg(format!("-Clink-arg=-Wl,-install_name,@rpath/{shared}"));
        } else if cfg!(unix) {
            command.arg(format!("-Clink-arg=-Wl,-soname,{shared}"));
        }
        let output = command.stderr(Stdio::inherit()).output()?;
        let mut notes = String::new();
        for line in
            serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>()
        {
            notes += line?["message"]["rendered"].as_str().unwrap_or_default();
        }
        ensure!(output.status.success(), "{notes}{command:?} failed");
        let libraries = notes.lines().find_map(|line| line.split_once("native-static-libs: "));
        let libraries = libraries.context("the compiler named no system libraries")?.1;
        Ok(Self { folder: root().join("target/cross/c-library"), system: linker_flags(libraries) })
    }

    /// Copies one of the built files into `folder`, which it makes if need be.
    pub fn copy(&self, file: &str, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder)?;
        std::fs::copy(self.folder.join(file), folder.join(file))?;
        Ok(())
    }

    pub fn read(&self, file: &str) -> Result<Vec<u8>> {
        Ok(std::fs::read(self.folder.join(file))?)
    }
}

/// CMake takes MSVC's `/defaultlib:msvcrt` for a path, and splits Apple's `-framework Name`.
fn linker_flags(printed: &str) -> Vec<String> {
    let joined = printed.replace("-framework ", "-Wl,-framework,");
    let flag =
        |word: &str| word.strip_prefix('/').map_or(word.to_owned(), |rest| format!("-{rest}"));
    joined.split_whitespace().map(flag).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_linker_flag_looks_like_a_path_or_takes_two_words() {
        let flags = super::linker_flags("ntdll.lib /defaultlib:msvcrt -framework Security -lm");
        assert_eq!(flags, ["ntdll.lib", "-defaultlib:msvcrt", "-Wl,-framework,Security", "-lm"]);
    }
}
