//! The static site, and a server to try it with.

use std::fs;
use std::net::TcpListener;
use std::path::Path;

use anyhow::{Result, ensure};
use wormcast_server::Options;

use crate::workspace::{copy_files, root};
use crate::{cache_busting, manual, wasm};

const SOURCES: &str = "crates/wormcast-web/site";

/// With a `server`, the site's rooms are there and not beside it.
pub fn build(out: &Path, server: Option<&str>) -> Result<()> {
    wasm::build("wormcast-web", "site", &[], "host", out)?;
    copy_files(SOURCES, out)?;
    if let Some(server) = server {
        let page = out.join("index.html");
        let named = |server| format!(r#"name="wormcast-server" content="{server}""#);
        fs::write(&page, fs::read_to_string(&page)?.replace(&named(""), &named(server)))?;
    }
    manual::build(&out.join("docs"))?;
    let mut files = vec![out.join("host.js"), out.join("host_bg.wasm")];
    for source in root().join(SOURCES).read_dir()? {
        files.push(out.join(source?.file_name()));
    }
    for page in out.join("docs").read_dir()? {
        files.extend(Some(page?.path()).filter(|page| page.extension() == Some("html".as_ref())));
    }
    Ok(cache_busting::apply(files)?)
}

/// It goes into the page and into links, so it may hold nothing that means something in either.
pub fn server_address(text: &str) -> Result<String> {
    let is_plain =
        text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._~:/[]".contains(letter));
    let is_web = text.starts_with("http://") || text.starts_with("https://");
    ensure!(is_plain && is_web, "give it as https://HOST, with a port or a folder if it has one");
    Ok(text.to_owned())
}

/// Serves `folder`, and rooms, until the process is stopped.
pub fn serve(folder: &Path, page: &str) -> Result<()> {
    // The same port each time keeps what the browser remembers. Any free one will do.
    let listener =
        TcpListener::bind("127.0.0.1:8040").or_else(|_| TcpListener::bind("127.0.0.1:0"))?;
    let address = listener.local_addr()?;
    let options = Options { site: Some(folder.to_owned()), ..Options::default() };
    Ok(wormcast_server::run(listener, options, &|| println!("Serving http://{address}/{page}"))?)
}
