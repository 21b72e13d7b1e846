//! The menus of a room.

use wormcast_duel::Mode;
use wormcast_relay::{Member, Roster};
use wormcast_session::{Connection, Driver, Online, Plan, Remark, Trouble};

use super::actions::Action;
use super::dial::Dial;
use super::pages::{back, dial, keys, mode_name};
use super::sheet::{BOARD_WIDTH, Row, Sheet};
use super::state::{Game, Page};
use crate::graphics::Font;
use crate::graphics::palette::{DIM, GOLD, TEXT, WORMS};
use crate::show::{Line, minutes, scoreboard};

/// The lines that a room's board has, of which chat gets those that are left.
const BOARD_LINES: usize = 21;

pub const RECONNECTING: &str = "The connection was lost. Trying again...";

fn wrapped(text: &str, width: u32, colour: wormcast::Colour) -> Vec<Line> {
    Font::Small.wrap(text, width).into_iter().map(|line| Line::new(line, "", colour)).collect()
}

pub fn remark_lines(remark: &Remark, width: u32) -> Vec<Line> {
    match &remark.name {
        Some(name) => wrapped(&format!("{name}: {}", remark.text), width, TEXT),
        None => wrapped(&remark.text, width, DIM),
    }
}

fn summary(plan: &Plan) -> String {
    let goal = plan.terms.goal.unwrap_or_default();
    let goal =
        if plan.terms.mode == Mode::LastAlive { format!("{goal} lives") } else { minutes(goal) };
    let mut parts = vec![mode_name(plan.terms.mode).to_owned(), goal, plan.map.clone()];
    parts.extend(plan.terms.has_teams.then(|| "teams".to_owned()));
    parts.extend(plan.terms.ground_falls.then(|| "ground falls".to_owned()));
    parts.extend(
        (plan.bots > 0)
            .then(|| format!("{} bot{}", plan.bots, if plan.bots == 1 { "" } else { "s" })),
    );
    parts.extend((!plan.rules.is_empty()).then(|| "own rules".to_owned()));
    parts.join(", ")
}

fn member_line(online: &Online, roster: &Roster, member: &Member) -> Line {
    let choice = online.choice_of(member.id);
    let is_me = member.id == online.me();
    let has_teams = online.plan().is_some_and(|plan| plan.terms.has_teams);
    let mut marks = Vec::new();
    marks.extend(is_me.then(|| "you".to_owned()));
    marks.extend((member.id == roster.host).then(|| "host".to_owned()));
    marks.extend(choice.team.filter(|_| has_teams).map(|team| format!("{team:?}")));
    marks.extend(choice.watches.then(|| "watching".to_owned()));
    let marks = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
    let is_theirs = |driver| {
        driver == Driver::Remote(member.id) || (is_me && matches!(driver, Driver::Local(_)))
    };
    let seat =
        online.scene().and_then(|scene| scene.seats.iter().find(|seat| is_theirs(seat.driver)));
    let ping = if member.is_away { "away".to_owned() } else { format!("{} ms", member.ping) };
    Line::new(
        format!("{}{marks}", member.name),
        ping,
        seat.map_or(TEXT, |seat| WORMS[seat.colour][0]),
    )
}

fn trouble_sheet(trouble: Trouble) -> Sheet {
    let advice = match trouble {
        Trouble::NoServer => " Playing on this device still works.",
        _ => "",
    };
    let rows =
        vec![Row::command("Try again", Action::Reconnect), Row::command("Menu", Action::ToTitle)];
    Sheet::new("Not connected", rows).with_board(wrapped(
        &format!("{trouble}.{advice}"),
        BOARD_WIDTH,
        TEXT,
    ))
}

impl Game {
    /// The end of the chat, after a blank line.
    pub(super) fn last_remarks(&self, most: usize) -> Vec<Line> {
        let remarks = self.online().into_iter().flat_map(Online::remarks);
        let mut lines: Vec<_> =
            remarks.flat_map(|remark| remark_lines(remark, BOARD_WIDTH)).collect();
        lines.drain(..lines.len().saturating_sub(most));
        if !lines.is_empty() {
            lines.insert(0, Line::new("", "", DIM));
        }
        lines
    }

    pub(super) fn room_sheet(&self) -> Sheet {
        let connecting = || Sheet::new("Connecting", vec![Row::command("Cancel", Action::ToTitle)]);
        let Some(online) = self.online() else { return connecting() };
        match (online.connection(), online.roster()) {
            (Connection::Closed(trouble), _) => trouble_sheet(trouble),
            (_, Some(roster)) => Sheet::new("Room", self.room_rows(online))
                .with_board(self.room_board(online, roster)),
            (_, None) => connecting(),
        }
    }

    fn room_rows(&self, online: &Online) -> Vec<Row> {
        let is_on = online.scene().is_some();
        let mut rows = Vec::new();
        if is_on {
            rows.push(
                Row::command(if self.has_shown_result { "Back" } else { "Resume" }, Action::Back)
                    .with_note("The match goes on under this menu."),
            );
        } else if online.is_host() {
            rows.push(
                Row::command("Fight!", Action::Start)
                    .with_note("Friends can also join in mid-match."),
            );
        }
        rows.push(
            Row::command("Copy the link", Action::CopyLink).with_note("Whoever opens it is in."),
        );
        rows.push(Row::command("Chat", Action::Chat).with_note(if self.thumb.is_none() {
            "In a match, press Enter."
        } else {
            ""
        }));
        rows.push(
            Row::command("My worm", Action::Open(Page::OwnWorm))
                .with_note("Weapons, team, keys and sound."),
        );
        if online.is_host() {
            rows.push(
                Row::command("Change the match", Action::Open(Page::Setup))
                    .with_note("Mode, map, rules and bots."),
            );
            rows.push(Row::command("Remove a player", Action::Open(Page::People)));
            rows.extend(is_on.then(|| Row::command("End the match", Action::EndMatch)));
        }
        rows.push(Row::command("Leave the room", Action::ToTitle));
        rows
    }

    fn room_board(&self, online: &Online, roster: &Roster) -> Vec<Line> {
        let status = match (online.connection(), online.loading()) {
            (Connection::Reopening(_), _) => Some(RECONNECTING.to_owned()),
            (_, Some(share)) => Some(format!("Loading the match: {:.0}%", share * 100.0)),
            _ if online.scene().is_none() && !online.is_host() => {
                Some("The host starts the match.".to_owned())
            }
            _ => None,
        };
        let mut lines =
            status.map(|status| wrapped(&status, BOARD_WIDTH, GOLD)).unwrap_or_default();
        match online.scene() {
            Some(scene) => lines.extend(scoreboard(scene)),
            None => {
                lines.extend(wrapped(&online.link().to_string(), BOARD_WIDTH, GOLD));
                lines.extend(
                    online
                        .plan()
                        .map(|plan| wrapped(&summary(plan), BOARD_WIDTH, DIM))
                        .unwrap_or_default(),
                );
            }
        }
        lines.push(Line::new("", "", DIM));
        lines.extend(roster.members.iter().map(|member| member_line(online, roster, member)));
        lines.extend(self.last_remarks(BOARD_LINES.saturating_sub(lines.len() + 1).min(6)));
        lines
    }

    pub(super) fn own_worm_sheet(&self) -> Sheet {
        let choices = &self.choices;
        let team = choices.own_team.map_or("Either".to_owned(), |team| format!("{team:?}"));
        let mut rows = self.weapon_rows(0);
        rows.extend([
            dial("Team", team, Dial::OwnTeam).with_note("It counts from the next match."),
            dial("I want to", if choices.watches { "Watch" } else { "Play" }, Dial::Watches),
            keys(),
            self.sound(),
            back().with_note("Weapons count from the next match."),
        ]);
        Sheet::new("My worm", rows)
    }

    pub(super) fn people_sheet(&self) -> Sheet {
        let mut rows = vec![back()];
        if let Some((online, roster)) =
            self.online().and_then(|online| Some((online, online.roster()?)))
        {
            let others = roster.members.iter().filter(|member| member.id != online.me());
            rows.extend(others.map(|member| {
                Row::command(format!("Remove {}", member.name), Action::Remove(member.id))
            }));
        }
        Sheet::new("Remove a player", rows)
    }
}
