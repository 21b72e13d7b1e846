//! `join` with no window.

use anyhow::{Result, bail};
use wormcast_duel::{Bot, Chance, Duel, Rules, Strength, random_loadout};
use wormcast_session::{Choice, Connection, Entry, Kit, Online, Plan, Role, Trouble, Visitor};

use crate::args::Join;
use crate::films::report_of;
use crate::headless::Headless;
use crate::output::Report;
use crate::socket::secret;

/// In milliseconds: how long a bot plays on after its last tick, so that the others confirm it too,
/// and how long it waits for a server that has gone.
const LINGER: f64 = 1000.0;
const PATIENCE: f64 = 60_000.0;

pub fn join_as_bot(args: Join) -> Result<Report> {
    let seed = u128::from_le_bytes(secret()) as u64;
    let visitor = Visitor { secret: secret(), name: "Bot".to_owned(), role: Role::Bot };
    let entry = Entry::Make(Plan::default(), Kit::plain());
    let mut client = Headless::new(Online::new(args.link, visitor, entry));
    let loadout = random_loadout(&Rules::standard(), &mut Chance::new(seed, 0));
    client.online.choose(Choice { loadout, ..Choice::default() });
    let mut bot: Option<(usize, Bot)> = None;
    let mut report = None;
    loop {
        let now = client.now;
        let buttons = |duel: &Duel, seat| {
            bot.take_if(|bot| bot.0 != seat);
            bot.get_or_insert_with(|| (seat, Bot::new(seat, Strength::Hard, seed))).1.input(duel)
        };
        // One that was away at that very tick tells of the first that it has after it.
        client.advance(buttons, |duel| {
            if duel.state.tick == args.ticks || (duel.state.tick > args.ticks && report.is_none()) {
                report = Some((report_of(duel), now + LINGER));
            }
        })?;
        let online = &mut client.online;
        if let Some((mut report, _)) = report.take_if(|report| now >= report.1) {
            report.json["desyncs"] = online.mendings().into();
            return client.leave().map(|()| report);
        }
        let people = online.roster().map_or(0, |roster| roster.members.len());
        if online.is_host()
            && online.is_idle()
            && online.kit().is_some()
            && people >= args.players.into()
        {
            online.start(seed)?;
        }
        match (online.connection(), &report) {
            (Connection::Closed(trouble), None) => bail!(trouble),
            (Connection::Reopening(since), None) if now > since + PATIENCE => bail!(Trouble::Lost),
            _ => {}
        }
    }
}
