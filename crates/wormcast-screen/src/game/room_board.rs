//! What is told about a room: its state, its people and its chat.

use wormcast_duel::Mode;
use wormcast_relay::{Member, Roster};
use wormcast_session::{Connection, Driver, Online, Remark};

use super::sheet::{BOARD_WIDTH, paragraph};
use crate::graphics::palette::{DIM, GOLD, TEXT, WORMS};
use crate::show::{Line, minutes, scoreboard};

/// With more people than this in a match or between matches, they share lines.
const LISTED_IN_MATCH: usize = 6;
const LISTED_BETWEEN: usize = 10;

/// Returns what is wrong with the connection, if anything is.
pub fn trouble(online: &Online) -> Option<&'static str> {
    match online.connection() {
        Connection::Reopening(_) => Some("Connection lost. Trying again..."),
        Connection::Open if online.is_stalled() => Some("Waiting for the server..."),
        _ => None,
    }
}

/// Returns what the person is waiting for, if anything.
pub fn status(online: &Online) -> Option<String> {
    let share = |verb, share: f32| format!("{verb} the map: {:.0}%", share * 100.0);
    let loading = online.downloading().map(|part| share("Loading", part));
    let sending = online.uploading().map(|part| share("Sending", part));
    let starting = online.is_starting().then(|| "The match is starting...".to_owned());
    trouble(online).map(str::to_owned).or(loading).or(sending).or(starting)
}

pub fn remark_lines(remark: &Remark, width: u32) -> Vec<Line> {
    match (&remark.name, remark.is_pending) {
        (Some(name), false) => Line::wrapped(&format!("{name}: {}", remark.text), width, TEXT),
        (Some(name), true) => {
            Line::wrapped(&format!("{name}: {} (sending)", remark.text), width, DIM)
        }
        (None, _) => Line::wrapped(&remark.text, width, DIM),
    }
}

pub fn chat(online: &Online) -> Vec<Line> {
    online.remarks().flat_map(|remark| remark_lines(remark, BOARD_WIDTH)).collect()
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

fn summary(online: &Online) -> Option<String> {
    let (plan, record) = online.plan().zip(online.record())?;
    let terms = plan.terms;
    let mut parts = vec![terms.mode.name().to_owned()];
    parts.extend(terms.goal.map(|goal| match terms.mode {
        Mode::LastAlive => counted(goal as usize, "life", "lives"),
        _ => minutes(goal),
    }));
    parts.push(plan.map_name());
    parts.extend((plan.bots > 0).then(|| match plan.bots_give_way {
        true => format!("bots fill it to {}", plan.bots),
        false => counted(plan.bots, "bot", "bots"),
    }));
    let marks = [
        (terms.has_teams, "teams"),
        (!terms.ground_falls, "ground hangs"),
        (terms.is_dark, "dark"),
        (!terms.allows_mouse, "no mouse"),
        (!online.rules().text().is_empty(), "own rules"),
        (record.is_public, "public"),
        (record.is_locked, "locked"),
    ];
    parts.extend(marks.iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned()));
    Some(parts.join(", "))
}

fn member_line(online: &Online, member: &Member) -> Line {
    let choice = online.choice_of(member.id);
    let is_me = member.id == online.me();
    let has_teams = online.plan().is_some_and(|plan| plan.terms.has_teams);
    let team = choice.team.filter(|_| has_teams).map(|team| format!("{team:?}"));
    let marks = [
        is_me.then_some("you"),
        online.record().filter(|record| record.host == member.id).map(|_| "host"),
        team.as_deref(),
        (choice.watches && !member.is_keeper).then_some("watching"),
        online.is_muted(member.id).then_some("muted"),
    ];
    let marks: Vec<_> = marks.into_iter().flatten().collect();
    let marks = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
    let is_theirs = |driver| {
        driver == Driver::Remote(member.id) || (is_me && matches!(driver, Driver::Local(_)))
    };
    let seat =
        online.scene().and_then(|scene| scene.seats.iter().find(|seat| is_theirs(seat.driver)));
    let ping = if member.is_away { "away".to_owned() } else { format!("{} ms", member.ping) };
    let colour = seat.map_or(TEXT, |seat| WORMS[seat.colour][0]);
    Line::new(format!("{}{marks}", member.name), ping, colour)
}

/// Returns a line for each person, and one for a host who is not here.
pub fn people(online: &Online, roster: &Roster) -> Vec<Line> {
    let absent = online.record().filter(|record| roster.member(record.host).is_none());
    let host = absent.map(|record| Line::new(format!("{} (host)", record.host_name), "away", DIM));
    let members = roster.members.iter().map(|member| member_line(online, member));
    host.into_iter().chain(members).chain([Line::new("", "", DIM)]).collect()
}

/// Returns the scores or the next match, and then who is here.
pub fn board(online: &Online, roster: &Roster) -> Vec<Line> {
    let (mut lines, most_listed) = match online.scene() {
        Some(scene) => (scoreboard(scene), LISTED_IN_MATCH),
        None => {
            let link = paragraph(&online.link().to_string(), GOLD);
            ([link, paragraph(&summary(online).unwrap_or_default(), DIM)].concat(), LISTED_BETWEEN)
        }
    };
    lines.push(Line::new("", "", DIM));
    if roster.members.len() <= most_listed {
        lines.extend(people(online, roster));
    } else {
        let names: Vec<_> = roster.members.iter().map(|member| member.name.as_str()).collect();
        lines.extend(paragraph(&format!("{} here: {}", names.len(), names.join(", ")), TEXT));
        lines.push(Line::new("", "", DIM));
    }
    lines
}
