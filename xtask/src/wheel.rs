//! The Python package, as a wheel with the C library inside.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::bindings::interface::Interface;
use crate::bindings::python;
use crate::c::packaged;
use crate::native::{self, Libraries};
use crate::workspace::root;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn build(out: &Path) -> Result<()> {
    let mut files = vec![
        ("wormcast/_api.py".to_owned(), python::module(&Interface::read()?)?.into_bytes()),
        ("wormcast/py.typed".to_owned(), Vec::new()),
        (
            format!("wormcast/{}", native::shared_name()),
            Libraries::compile()?.read(&native::shared_name())?,
        ),
    ];
    for name in [
        "__init__.py",
        "_kinds.py",
        "_library.py",
        "_lists.py",
        "_objects.py",
        "_picture.py",
        "_tuples.py",
    ] {
        files.push((format!("wormcast/{name}"), packaged(&format!("python/{name}"))?.into_bytes()));
    }

    let (info, tag) =
        (format!("wormcast-{VERSION}.dist-info"), format!("py3-none-{}", native::wheel_tag()));
    let metadata = packaged("python/METADATA")?.replace("@VERSION@", VERSION);
    let wheel =
        format!("Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\nTag: {tag}\n");
    files.push((format!("{info}/METADATA"), metadata.into_bytes()));
    files.push((format!("{info}/WHEEL"), wheel.into_bytes()));
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        files.push((format!("{info}/licenses/{licence}"), fs::read(root().join(licence))?));
    }
    let record: String = files.iter().map(|(name, bytes)| record_line(name, bytes)).collect();
    files.push((format!("{info}/RECORD"), format!("{record}{info}/RECORD,,\n").into_bytes()));

    let mut archive =
        ZipWriter::new(fs::File::create(out.join(format!("wormcast-{VERSION}-{tag}.whl")))?);
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(&bytes)?;
    }
    archive.finish()?;
    Ok(())
}

fn record_line(name: &str, bytes: &[u8]) -> String {
    let hash = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes));
    format!("{name},sha256={hash},{}\n", bytes.len())
}
