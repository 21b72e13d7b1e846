//! The static site, and a server to try it with.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::{copy_files, manual, wasm};

pub fn build(out: &Path) -> Result<()> {
    wasm::build("wormcast-web", "web", &[], "host", out)?;
    copy_files("crates/wormcast-web/site", out)?;
    manual::build(&out.join("docs"))
}

/// Serves `folder` until the process is stopped.
pub fn serve(folder: &Path, page: &str) -> Result<()> {
    // The same port each time keeps the browser's remembered keys. Any free one will do.
    let server = Server::http("127.0.0.1:8040")
        .or_else(|_| Server::http("127.0.0.1:0"))
        .map_err(|error| anyhow!(error))?;
    println!("Serving http://{}/{page}", server.server_addr());
    let folder = folder.canonicalize()?;
    for request in server.incoming_requests() {
        let wanted = folder
            .join(request.url().split('?').next().unwrap_or_default().trim_start_matches('/'));
        let wanted = if wanted.is_dir() { wanted.join("index.html") } else { wanted };
        let path = wanted.canonicalize().ok().filter(|path| path.starts_with(&folder));
        let kind = mime_guess::from_path(&wanted).first_or_octet_stream();
        let header = Header::from_bytes("Content-Type", kind.essence_str())
            .map_err(|()| anyhow!("{kind} is not ASCII"))?;
        // A browser that hangs up is no reason to stop.
        let _ = match path.and_then(|path| File::open(path).ok()) {
            Some(file) => request.respond(Response::from_file(file).with_header(header)),
            None => request.respond(Response::from_string("Not found").with_status_code(404)),
        };
    }
    Ok(())
}
