//! The C library, with its header and its bindings for C# and Lua.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::bindings::interface::Interface;
use crate::bindings::{csharp, lua};
use crate::workspace::{cargo, copy_files, copy_licences, root};

const CRATE: &str = "crates/wormcast-c";
const NAME: &str = "wormcast_c";
const STATIC: &str = if cfg!(target_env = "msvc") { "wormcast_c.lib" } else { "libwormcast_c.a" };

pub fn build(out: &Path) -> Result<()> {
    for folder in ["include", "lib/cmake/wormcast", "lib/pkgconfig", "csharp", "lua"] {
        fs::create_dir_all(out.join(folder))?;
    }
    let shared = format!("{DLL_PREFIX}{NAME}{DLL_SUFFIX}");
    let system_libraries = compile(&shared)?;
    let import = cfg!(target_env = "msvc").then(|| format!("{shared}.lib"));
    for file in [STATIC, &shared].into_iter().chain(import.as_deref()) {
        fs::copy(root().join("target/cross/c-library").join(file), out.join("lib").join(file))?;
    }
    for (file, folder, separator) in [
        ("wormcast-config.cmake", "lib/cmake/wormcast", ";"),
        ("wormcast-config-version.cmake", "lib/cmake/wormcast", ";"),
        ("wormcast.pc", "lib/pkgconfig", " "),
    ] {
        let text = packaged(file)?
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@STATIC@", STATIC)
            .replace("@SHARED@", &shared)
            .replace("@SYSTEM_LIBRARIES@", &system_libraries.replace(' ', separator));
        fs::write(out.join(folder).join(file), text)?;
    }
    write_header(&out.join("include/wormcast.h"))?;
    let interface = Interface::read()?;
    write_csharp(&interface, &out.join("csharp"))?;
    write_lua(&interface, &out.join("lua"))?;
    copy_licences(out)
}

fn packaged(file: &str) -> Result<String> {
    Ok(fs::read_to_string(root().join(CRATE).join("package").join(file))?)
}

/// Builds both libraries, and gives those of the system that the static one needs.
fn compile(shared: &str) -> Result<String> {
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
    Ok(libraries.context("the compiler named no system libraries")?.1.to_owned())
}

fn declarations(change: impl FnOnce(&mut cbindgen::Config)) -> Result<String> {
    let mut config = cbindgen::Config {
        language: cbindgen::Language::C,
        style: cbindgen::Style::Both,
        documentation_style: cbindgen::DocumentationStyle::C99,
        usize_is_size_t: true,
        no_includes: true,
        ..Default::default()
    };
    change(&mut config);
    let source = root().join(CRATE).join("src/lib.rs");
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(source).generate()?.write(&mut text);
    Ok(String::from_utf8(text)?)
}

fn write_header(file: &Path) -> Result<()> {
    let rules = packaged("rules.h")?;
    let header = declarations(|config| {
        config.header = Some(rules);
        config.include_guard = Some("WORMCAST_H".into());
        config.sys_includes = ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into();
        config.cpp_compat = true;
    })?;
    Ok(fs::write(file, header)?)
}

fn write_csharp(interface: &Interface, out: &Path) -> Result<()> {
    fs::write(out.join("Classes.cs"), csharp::classes(interface)?)?;
    copy_files(&format!("{CRATE}/package/csharp"), out)?;
    let mut sources = root()
        .join(CRATE)
        .join("src")
        .read_dir()?
        .map(|file| Ok(file?.path()))
        .collect::<Result<Vec<_>>>()?;
    sources.sort();
    let builder = sources
        .iter()
        .fold(csbindgen::Builder::default(), |builder, file| builder.input_extern_file(file));
    builder
        .csharp_dll_name(NAME)
        .csharp_namespace("Wormcast")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_use_nint_types(false)
        .csharp_generate_const_filter(|name| name.starts_with("WC_"))
        .generate_csharp_file(out.join("Native.cs"))
        .map_err(|error| anyhow::anyhow!("{error}"))
}

/// LuaJIT reads C, but has no preprocessor.
fn write_lua(interface: &Interface, out: &Path) -> Result<()> {
    let bare = declarations(|config| {
        config.documentation = false;
        config.function.args = cbindgen::Layout::Horizontal;
    })?;
    let lines = bare.lines().filter(|line| !line.is_empty()).map(|line| {
        match line.strip_prefix("#define ").and_then(|rest| rest.split_once(' ')) {
            Some((name, value)) => format!("enum {{ {name} = {value} }};\n"),
            None => format!("{line}\n"),
        }
    });
    let module = packaged("wormcast.lua")?
        .replace("@DECLARATIONS@\n", &lines.collect::<String>())
        .replace("-- @USUAL_ARGUMENTS@\n", &lua::usual_arguments(interface));
    Ok(fs::write(out.join("wormcast.lua"), module)?)
}
