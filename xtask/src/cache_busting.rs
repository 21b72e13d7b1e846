//! Makes a reload fetch an upgraded site, whatever its host says about caching.
//!
//! A reload checks only the page itself. So every address of a script, style or module gets a
//! version, which changes when any of them does.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Adds `?v=VERSION` wherever one of these freshly built `files` names another in double quotes.
/// Links to pages are left alone.
pub fn apply(mut files: Vec<PathBuf>) -> io::Result<()> {
    files.sort();
    let assets: Vec<_> = files.iter().filter(|file| !has_extension(file, &["html"])).collect();
    let mut hasher = DefaultHasher::new();
    for asset in &assets {
        fs::read(asset)?.hash(&mut hasher);
    }
    let version = hasher.finish();
    for file in files.iter().filter(|file| has_extension(file, &["html", "js", "css"])) {
        let mut text = fs::read_to_string(file)?;
        for name in assets.iter().filter_map(|asset| asset.file_name()?.to_str()) {
            for folder in ["", "./", "../"] {
                let versioned = format!(r#""{folder}{name}?v={version:016x}""#);
                text = text.replace(&format!(r#""{folder}{name}""#), &versioned);
            }
        }
        fs::write(file, text)?;
    }
    // A server would send the last build's compressed copy in place of the new file.
    let compressed = files.iter().map(|file| file.with_added_extension("gz"));
    compressed.filter(|copy| copy.exists()).try_for_each(fs::remove_file)
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|&extension| file.extension() == Some(extension.as_ref()))
}

#[test]
fn a_change_to_the_wasm_alone_changes_every_address_and_removes_stale_copies() {
    let site = tempfile::tempdir().unwrap();
    let path = |name: &str| site.path().join(name);
    let build = |wasm: &str| {
        let files = [
            ("index.html", r#"<script src="main.js"></script><a href="index.html">"#),
            ("main.js", r#"import "./host.js"; new URL("host_bg.wasm"); "host.json""#),
            ("host.js", ""),
            ("host_bg.wasm", wasm),
        ];
        files.iter().for_each(|(name, text)| fs::write(path(name), text).unwrap());
        apply(files.map(|(name, _)| path(name)).into()).unwrap();
        ["index.html", "main.js"].map(|name| fs::read_to_string(path(name)).unwrap()).concat()
    };
    let old = build("old");
    let version = |text: &str| text.split(['?', '"']).nth(2).unwrap().to_owned();
    assert_eq!(
        old.replace(&version(&old), "V"),
        r#"<script src="main.js?V"></script><a href="index.html">import "./host.js?V"; new URL("host_bg.wasm?V"); "host.json""#
    );
    assert_eq!(build("old"), old);
    fs::write(path("host_bg.wasm.gz"), "old").unwrap();
    assert!(!build("new").contains(&version(&old)) && !path("host_bg.wasm.gz").exists());
}
