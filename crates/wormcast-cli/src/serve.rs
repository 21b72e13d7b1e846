//! `serve`.

use std::io::Write;
use std::net::TcpListener;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::args::Serve;
use crate::output::{Report, tell};

pub fn serve(args: Serve, as_json: bool) -> Result<Report> {
    if let Some(site) = &args.site {
        ensure!(
            site.join("index.html").is_file(),
            "{}: not a site, as it has no index.html; `cargo xtask web` builds one",
            site.display()
        );
    }
    let listener = TcpListener::bind(args.listen)
        .with_context(|| format!("cannot listen on {}", args.listen))?;
    let address = format!("http://{}", listener.local_addr()?);
    let options = wormcast_server::Options {
        site: args.site,
        per_address: args.per_address,
        proxies: args.proxy,
        log: tell,
        ..Default::default()
    };
    let line = if as_json {
        json!({ "address": address }).to_string()
    } else {
        format!("Serving {address}")
    };
    // A script that reads this may stop the server at once, so it comes when that is safe.
    wormcast_server::run(listener, options, &|| drop(writeln!(std::io::stdout(), "{line}")))?;
    Ok(Report::none())
}
