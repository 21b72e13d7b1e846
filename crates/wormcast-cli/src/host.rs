//! `host`: a room that stays open, with bots that give way to people and maps that take turns.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;
use wormcast::Loader;
use wormcast_duel::{Chance, Input, Mode, Rules, Strength, Terms};
use wormcast_relay::Refusal;
use wormcast_screen::RoomStore;
use wormcast_session::{
    Connection, Entry, Kit, Map, MapKind, MatchSpec, Online, Plan, Role, Trouble, Visitor,
};

use crate::args::Host;
use crate::headless::Headless;
use crate::input::{rules, short_name};
use crate::output::{Report, data_folder, tell};
use crate::room_folder::RoomFolder;
use crate::socket::secret;

/// The milliseconds from the end of a match to the next, in which its replay and its result show.
const INTERVAL: f64 = 18_000.0;

/// The pause before a server that has gone, or is full, is tried again.
const RETRY: Duration = Duration::from_secs(5);

/// The matches that take turns.
struct Programme {
    turns: Vec<(Plan, Turn)>,
    rules: Arc<Rules>,
    next: usize,
}

/// A file's map is kept packed, so that a large folder takes little memory.
enum Turn {
    Generated,
    Packed(Arc<[u8]>),
}

impl Programme {
    fn new(args: &Host) -> Result<Self> {
        let rules = rules(args.rules.as_deref())?;
        let mode = Mode::from(args.mode);
        let plan = Plan {
            terms: Terms {
                mode,
                goal: Some(args.goal.unwrap_or(mode.usual_goal(&rules))),
                ground_falls: true,
                ..Terms::ENDLESS
            },
            bots: args.worms.into(),
            bots_give_way: true,
            strength: Strength::Normal,
            ..Plan::default()
        };
        let Some(folder) = &args.maps else {
            let turns = MapKind::STYLES.map(|map| (Plan { map, ..plan.clone() }, Turn::Generated));
            return Ok(Self { turns: turns.into(), rules, next: 0 });
        };
        let mut turns = Vec::new();
        for path in entries(folder).with_context(|| folder.display().to_string())? {
            match pack(&path, &rules) {
                Ok(kit) => {
                    let own_map_name = short_name(&path.with_extension(""));
                    let plan = Plan { map: MapKind::Own, own_map_name, ..plan.clone() };
                    turns.push((plan, Turn::Packed(kit.bytes().clone())));
                }
                Err(error) => tell(&format!("warning: left out: {error:#}")),
            }
        }
        ensure!(!turns.is_empty(), "{}: no map in this folder can be played", folder.display());
        Ok(Self { turns, rules, next: 0 })
    }

    fn upcoming(&self) -> Result<(Plan, Kit)> {
        let (plan, turn) = &self.turns[self.next % self.turns.len()];
        let kit = match turn {
            Turn::Generated => Kit::new(&self.rules, None).ok(),
            Turn::Packed(bytes) => Kit::from_bytes(bytes.to_vec()),
        };
        Ok((plan.clone(), kit.context("a map could not be unpacked")?))
    }
}

/// Returns a folder's files and folders by name, without the hidden ones.
fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| !short_name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

fn pack(path: &Path, rules: &Arc<Rules>) -> Result<Kit> {
    let terrain = Loader::default().open(path)?.terrain;
    let trial = MatchSpec::of_bots(Map::Own(terrain.clone()), rules.clone(), 2, 0);
    let packed = trial.start().map_err(|no_room| no_room.to_string());
    let packed = packed.and_then(|_| Kit::new(rules, Some(&terrain)));
    packed.map_err(|why| anyhow!("{}: {why}", path.display()))
}

/// Runs until it is stopped, or the room turns out to be somebody else's.
pub fn host(args: &Host, as_json: bool) -> Result<Report> {
    let mut programme = Programme::new(args)?;
    // The operator's own window is another person.
    let secret = RoomFolder::open(data_folder().join("host")).device_secret();
    let visitor = Visitor { secret, name: args.name.clone(), role: Role::Keeper };
    let mut has_opened = false;
    loop {
        let (plan, kit) = programme.upcoming()?;
        let client =
            Headless::new(Online::new(args.link.clone(), visitor.clone(), Entry::Make(plan, kit)));
        let announce = || {
            let link = args.link.to_string();
            let line = if as_json {
                json!({ "link": link }).to_string()
            } else {
                format!("Hosting {link}")
            };
            if !std::mem::replace(&mut has_opened, true) {
                _ = writeln!(std::io::stdout(), "{line}");
            }
        };
        match keep(client, &mut programme, args.public, announce)? {
            Trouble::Lost | Trouble::NoServer | Trouble::Refused(Refusal::ServerFull)
                if has_opened =>
            {
                std::thread::sleep(RETRY);
            }
            trouble => bail!(trouble),
        }
    }
}

/// Keeps the room until the connection is given up, and returns why.
fn keep(
    mut client: Headless,
    programme: &mut Programme,
    is_public: bool,
    mut announce: impl FnMut(),
) -> Result<Trouble> {
    let mut chance = Chance::new(u128::from_le_bytes(secret()) as u64, 0);
    let mut is_proposed = false;
    let mut ended_at = None;
    loop {
        client.advance(|_, _| Input::default(), |_| {})?;
        let (now, online) = (client.now, &mut client.online);
        let people = match (online.connection(), online.roster()) {
            (Connection::Closed(trouble), _) => return Ok(trouble),
            (Connection::Open, Some(roster)) => roster.members.len() - 1,
            _ => continue,
        };
        ensure!(online.is_host(), "this room has another host: choose another code");
        online.set_public(is_public);
        announce();
        let is_decided =
            online.scene().is_some_and(|scene| scene.confirmed.state.outcome.is_some());
        ended_at = ended_at.or(Some(now)).filter(|_| is_decided && !online.is_starting());
        // The next map is sent while the result shows.
        if (online.is_idle() || ended_at.is_some()) && !std::mem::replace(&mut is_proposed, true) {
            let (plan, kit) = programme.upcoming()?;
            online.propose(&plan, Some(kit));
        }
        let is_over = ended_at.is_some_and(|at| now > at + INTERVAL);
        if people > 0 && (is_over || online.is_idle()) {
            online.start(chance.seed())?;
            (programme.next, is_proposed, ended_at) = (programme.next + 1, false, None);
        } else if is_over {
            online.end_match();
            ended_at = None;
        }
    }
}
