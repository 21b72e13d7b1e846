//! `cargo xtask`: the jobs that Cargo does not do alone.

mod bindings;
mod c;
mod cache_busting;
mod dotnet;
mod manual;
mod native;
mod npm;
mod site;
mod wasm;
mod wheel;
mod workspace;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;

use workspace::{cargo, root, succeed};

/// Builds the site and the packages for other languages, and runs the benchmarks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the static site
    Web {
        /// Where to put it [default: target/web]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Then serve it, with rooms, on 127.0.0.1
        #[arg(long)]
        serve: bool,
        /// Where its rooms are, if `wormcast serve` will not serve the site itself
        #[arg(long, value_name = "URL", value_parser = site::server_address)]
        server: Option<String>,
    },
    /// Build the npm package
    Npm {
        /// Where to put it [default: target/npm]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Then serve its example page on 127.0.0.1
        #[arg(long)]
        serve: bool,
    },
    /// Build the C library, with its bindings for C# and Lua
    C {
        /// Where to put it [default: target/c]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Build the Python wheel
    Python {
        /// Where to put it [default: target/python]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Build the NuGet package, and a folder for Unity's package manager
    Dotnet {
        /// Where to put them [default: target/dotnet]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Write the settings' C and JavaScript forms, after a change to their declarations
    Bindings,
    /// Measure the library beside its peers
    Bench {
        /// Print the ratios as JSON, and nothing else
        #[arg(long)]
        json: bool,
        /// Also draw the fresh map's ratios into this SVG file
        #[arg(long, value_name = "FILE")]
        chart: Option<PathBuf>,
        /// Run only the cases whose names hold this
        filter: Option<String>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Web { out, serve, server } => publish(
            |out| site::build(out, server.as_deref()),
            &out.unwrap_or(root().join("target/web")),
            serve.then_some(""),
        ),
        Task::Npm { out, serve } => publish(
            npm::build,
            &out.unwrap_or(root().join("target/npm")),
            serve.then_some("example.html"),
        ),
        Task::C { out } => publish(c::build, &out.unwrap_or(root().join("target/c")), None),
        Task::Python { out } => {
            publish(wheel::build, &out.unwrap_or(root().join("target/python")), None)
        }
        Task::Dotnet { out } => {
            publish(dotnet::build, &out.unwrap_or(root().join("target/dotnet")), None)
        }
        Task::Bindings => bindings::settings::write(),
        Task::Bench { json, chart, filter } => {
            let chart = chart.map(std::path::absolute).transpose()?;
            let chart = chart.iter().flat_map(|file| [Path::new("--chart"), file]);
            let run = ["run", "--release", "--manifest-path", "bench/Cargo.toml", "--"];
            succeed(cargo().args(run).args(json.then_some("--json")).args(chart).args(filter))
        }
    }
}

/// Builds into `out`, and then serves it if there is a `page` to point to.
fn publish(build: impl FnOnce(&Path) -> Result<()>, out: &Path, page: Option<&str>) -> Result<()> {
    std::fs::create_dir_all(out)
        .map_err(anyhow::Error::from)
        .and_then(|()| build(out))
        .with_context(|| format!("cannot build {}", out.display()))?;
    println!("Built {}", out.display());
    page.map_or(Ok(()), |page| site::serve(out, page))
}
