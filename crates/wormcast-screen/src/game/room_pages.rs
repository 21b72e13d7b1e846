//! The menus of a room. Each has the same number of rows whoever comes or goes.

use wormcast_relay::Refusal;
use wormcast_session::{Connection, Online, Trouble};

use super::actions::{Action, RoomAction};
use super::lobby::{no_room_sheet, trouble_sheet};
use super::page::Page;
use super::pages::back;
use super::room_board::{board, chat, people};
use super::sheet::{Row, Sheet, paragraph};
use super::visit::Visit;
use crate::graphics::palette::{GOLD, TEXT};

fn command(label: impl ToString, action: RoomAction) -> Row {
    Row::command(label, Action::Room(action))
}

fn setting(label: &str, value: impl ToString, action: RoomAction) -> Row {
    Row::setting(label, value, Action::Room(action))
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "Yes" } else { "No" }
}

pub fn chat_row() -> Row {
    command("Chat", RoomAction::Chat)
}

/// The row that starts a match, or says who will.
pub fn start_row(online: &Online, label: &str) -> Row {
    let host = online.record().map_or("", |record| &record.host_name);
    match (online.is_host(), online.may_start()) {
        (true, _) => Row::command(label, Action::Start),
        (false, true) => Row::command(format!("Fight without {host}"), Action::Start)
            .with_note("The host is away. The settings stay."),
        (false, false) => Row::command(format!("Waiting for {host}"), Action::Nothing)
            .with_note("The host starts the match."),
    }
}

/// `resume` is the label of the row that goes back to a match.
pub fn room_sheet(online: &Online, resume: &str, has_keys: bool) -> Sheet {
    let roster = match (online.connection(), online.roster()) {
        (Connection::Waiting, _) => return no_room_sheet(true),
        (Connection::Closed(Trouble::Refused(Refusal::NoRoom)), _) => return no_room_sheet(false),
        (Connection::Closed(trouble), _) => {
            return trouble_sheet(trouble, Action::Room(RoomAction::Reconnect));
        }
        (_, None) => {
            return Sheet::new("Connecting", vec![Row::command("Cancel", Action::ToTitle)]);
        }
        (_, Some(roster)) => roster,
    };
    let is_locked = online.record().is_some_and(|record| record.is_locked);
    let mut rows = vec![
        match online.scene() {
            Some(_) => {
                Row::command(resume, Action::Back).with_note("The match goes on under this menu.")
            }
            None => start_row(online, "Fight!"),
        },
        command("Copy the link", RoomAction::CopyLink).with_note(if is_locked {
            "The room is locked."
        } else {
            "Whoever opens it is in."
        }),
        chat_row().with_note(if has_keys { "In a match, press Enter." } else { "" }),
        Row::command("My worm", Action::Open(Page::OwnWorm))
            .with_note("Name, weapons, team and keys."),
        command("People", RoomAction::ShowPeople).with_note(match online.is_host() {
            true => "Mute or remove one, or hand over.",
            false => "See who is here, or mute one.",
        }),
    ];
    if online.is_host() {
        rows.extend([
            Row::command("Change the match", Action::Open(Page::Setup))
                .with_note("Mode, map, rules and bots."),
            Row::command("Who may join", Action::Open(Page::Door))
                .with_note("Make it public, lock it, or renew its link."),
        ]);
    }
    rows.push(Row::command("Leave the room", Action::ToTitle));
    Sheet::new("Room", rows).with_board(board(online, roster)).with_chat(chat(online))
}

/// The rows of a person's own page that are not about weapons.
pub fn own_rows(online: &Online) -> [Row; 3] {
    let choice = online.choice();
    let member = online.roster().and_then(|roster| roster.member(online.me()));
    let team = choice.team.map_or("Either".to_owned(), |team| format!("{team:?}"));
    [
        setting("Name", member.map_or("", |member| &member.name), RoomAction::Rename),
        setting("Team", team, RoomAction::Team).with_note("It counts from the next match."),
        setting("I want to", if choice.watches { "Watch" } else { "Play" }, RoomAction::Watch)
            .with_note("While you watch, a bot has your worm."),
    ]
}

pub fn people_sheet(visit: &Visit) -> Sheet {
    let online = &visit.online;
    let chosen = visit.chosen();
    let about = |label: &str, action, is_allowed: bool| match chosen {
        Some(member) if is_allowed => command(label.replace("NAME", &member.name), action),
        _ => Row::command(label.replace("NAME", "somebody"), Action::Nothing),
    };
    let is_muted = chosen.is_some_and(|member| online.is_muted(member.id));
    let rows = vec![
        setting("Person", chosen.map_or("Nobody", |member| &member.name), RoomAction::NextPerson),
        about(if is_muted { "Unmute NAME" } else { "Mute NAME" }, RoomAction::Mute, true)
            .with_note("Hides their chat, from you alone."),
        match online.may_take_over() {
            true => command("Become the host", RoomAction::TakeOver)
                .with_note("The host has been gone for ten minutes."),
            false => about("Make NAME the host", RoomAction::HandOver, online.is_host())
                .with_note("The host can. The settings stay."),
        },
        about("Remove NAME", RoomAction::Remove, online.is_host())
            .with_note("The host can. They stay out."),
        back(),
    ];
    let board = online.roster().map(|roster| people(online, roster)).unwrap_or_default();
    Sheet::new("People", rows).with_board(board).with_chat(Vec::new())
}

pub fn door_sheet(online: &Online) -> Sheet {
    let [is_public, is_locked] =
        online.record().map_or([false; 2], |record| [record.is_public, record.is_locked]);
    let rows = vec![
        setting("Public", yes_or_no(is_public), RoomAction::Public)
            .with_note("Play online lists public rooms."),
        setting("Locked", yes_or_no(is_locked), RoomAction::Locked)
            .with_note("Those who are in can still come back."),
        command("Renew the link", RoomAction::RenewLink)
            .with_note("The old one lets in nobody new."),
        command("Copy the link", RoomAction::CopyLink),
        back(),
    ];
    let who = match (is_locked, is_public) {
        (true, _) => "Nobody new can join.",
        (false, true) => "Anybody can join, from the list.",
        (false, false) => "Whoever has the link can join.",
    };
    let board = [paragraph(who, TEXT), paragraph(&online.link().to_string(), GOLD)].concat();
    Sheet::new("Who may join", rows).with_board(board).with_chat(Vec::new())
}
