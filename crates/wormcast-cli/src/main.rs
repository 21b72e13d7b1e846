//! The `wormcast` program.

mod animation;
mod args;
mod films;
mod headless;
mod host;
mod input;
mod join;
mod maps;
mod output;
mod room_folder;
mod route;
mod serve;
mod settle;
mod socket;
mod tls;
mod trace;
mod values;
mod window;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use serde_json::json;
use wormcast_duel::rules::DEFAULT_TOML;
use wormcast_screen::{Options, Place, playground};
use wormcast_session::{Map, MatchSpec};

use args::{Cli, Command, Hole, OptionalMap};
use output::Report;

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match run(cli.command, &matches, cli.json).and_then(|report| report.print(cli.json)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Command>, matches: &ArgMatches, as_json: bool) -> Result<Report> {
    let Some(command) = command else { return game_or_demo() };
    match command {
        Command::Play { map, rules } => {
            let options =
                Options { rules: input::rules(rules.as_deref())?, ..scene(Place::Game, &map)? };
            if let Some(map) = &options.map {
                let trial = MatchSpec::of_bots(
                    Map::Own(map.loaded.terrain.clone()),
                    options.rules.clone(),
                    2,
                    0,
                );
                trial.start().with_context(|| map.name.clone())?;
            }
            window::Display::find()?.show(options, Hole::default(), None)
        }
        Command::Sandbox { map, stamp, hole } => {
            let scene = scene(Place::Sandbox, &map)?;
            let stamp = stamp.map(|path| hole.open(&path)).transpose()?;
            window::Display::find()?.show(Options { stamp, ..scene }, hole, None)
        }
        Command::Demo { map, output } => films::demo(map.open_or(|| playground(1))?, &output),
        Command::Info { map } => maps::info(&map),
        Command::Render(render) => maps::render(&render),
        Command::Convert { map, output } => {
            output::save(&map.open()?.terrain, &output.output, output.view)
        }
        Command::Generate { output, seed, size, style, theme } => {
            maps::generate(&output, seed, size, style, &theme)
        }
        Command::Themes => {
            let names: Vec<_> = wormcast::Theme::names().collect();
            Ok(Report::new(names.join("\n"), json!({ "themes": names })))
        }
        Command::Blast { map, output, edits, fall, hole } => {
            maps::blast(&map, &output, &edits.in_order(matches), fall, hole, as_json)
        }
        Command::Trace(trace) => trace::trace(&trace),
        Command::Route(route) => route::route(&route),
        Command::Settle(settle) => settle::settle(&settle),
        Command::Outline { map, tolerance, output } => {
            maps::outline(&map, tolerance, output.as_deref())
        }
        Command::Simulate(simulate) => films::simulate(&simulate),
        Command::Serve(serve) => serve::serve(serve, as_json),
        Command::Host(host) => host::host(&host, as_json),
        Command::Join(join) if join.bot => join::join_as_bot(join),
        Command::Join(join) => {
            window::Display::find()?.show(Options::default(), Hole::default(), Some(join.link))
        }
        Command::Rules => Ok(Report::new(DEFAULT_TOML.trim_end(), json!({ "toml": DEFAULT_TOML }))),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wormcast", &mut script);
            let script = String::from_utf8(script)?;
            Ok(Report::new(script.trim_end(), json!({ "script": script })))
        }
    }
}

fn scene(place: Place, map: &OptionalMap) -> Result<Options> {
    Ok(Options { place, map: map.for_window()?, ..Options::default() })
}

fn game_or_demo() -> Result<Report> {
    match window::Display::find() {
        Ok(display) => return display.show(Options::default(), Hole::default(), None),
        Err(why) => output::tell(&format!(
            "The game cannot open, as {why}. Here is a tour of the sandbox as an animation."
        )),
    }
    let (_, path) =
        tempfile::Builder::new().prefix("wormcast-demo-").suffix(".gif").tempfile()?.keep()?;
    let report = films::demo(playground(1), &path)?;
    Ok(Report { text: path.display().to_string(), ..report })
}
