//! `serve`, and `join` with no window.

use std::io::Write;
use std::net::TcpListener;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;
use wormcast_duel::{Bot, Chance, Duel, Rules, Strength, Terms, random_loadout};
use wormcast_session::{Choice, Connection, Map, Online, Plan};

use crate::args::{Join, Serve};
use crate::films::report_of;
use crate::output::{Report, tell};
use crate::socket::{Socket, secret};

/// A bot plays on for so many milliseconds after its last tick, so that the others confirm it too.
const LINGER: f64 = 1000.0;

const NAP: Duration = Duration::from_millis(4);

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

/// As the host, starts an endless match once so many are in. Says whether it did.
fn start_if_ready(online: &mut Online, players: usize, seed: u64) -> Result<bool> {
    let is_ready =
        online.is_host() && online.roster().is_some_and(|roster| roster.members.len() >= players);
    let plan = Plan {
        map: "Caves".to_owned(),
        terms: Terms::ENDLESS,
        bots: 0,
        strength: Strength::Hard,
        rules: String::new(),
    };
    online.propose(plan);
    if is_ready {
        online.start(Map::Caves, seed).map_err(|why| anyhow!(why))?;
    }
    Ok(is_ready)
}

pub fn join_as_bot(args: Join) -> Result<Report> {
    let seed = u128::from_le_bytes(secret()) as u64;
    let mut online = Online::new(args.link, secret(), "Bot");
    online.choose(Choice {
        loadout: random_loadout(&Rules::standard(), &mut Chance::new(seed, 0)),
        ..Choice::default()
    });
    let mut socket = Socket::default();
    let mut bot: Option<(usize, Bot)> = None;
    let mut report = None;
    let mut leaves_at = f64::MAX;
    let mut started_at = f64::MIN;
    let began = Instant::now();
    loop {
        let now = began.elapsed().as_secs_f64() * 1000.0;
        for heard in socket.heard() {
            online.hear(heard, now);
        }
        // What was sent just as a connection was lost is sent again.
        if online.is_idle()
            && now > started_at + LINGER
            && start_if_ready(&mut online, args.players.into(), seed)?
        {
            started_at = now;
        }
        let buttons = |duel: &Duel, seat| {
            bot.take_if(|bot| bot.0 != seat);
            bot.get_or_insert_with(|| (seat, Bot::new(seat, Strength::Hard, seed))).1.input(duel)
        };
        // One that was away at that very tick tells of the first that it has after it.
        online.advance(now, buttons, |duel| {
            if duel.state.tick == args.ticks || (duel.state.tick > args.ticks && report.is_none()) {
                report = Some(report_of(duel));
                leaves_at = now + LINGER;
            }
        });
        for wire in online.take_wires() {
            socket.obey(wire)?;
        }
        if let Some(mut report) = report.take_if(|_| now >= leaves_at) {
            report.json["desyncs"] = online.mendings().into();
            return Ok(report);
        }
        if let (Connection::Closed(trouble), None) = (online.connection(), &report) {
            bail!("{trouble}");
        }
        std::thread::sleep(NAP);
    }
}
