//! The page that lists a site's public rooms.

use wormcast_duel::MAX_WORMS;
use wormcast_session::{Link, RoomList, Site, Trouble};

use super::actions::{Action, LobbyAction};
use super::pages::back;
use super::sheet::{Row, Sheet, paragraph};
use crate::graphics::palette::TEXT;

/// The page always has this many rows for rooms, so that none moves as the list changes.
const SLOTS: usize = 4;

pub struct Lobby {
    pub list: RoomList,
    /// The place in the list of the first room that shows.
    first: usize,
    /// Whether Play now was chosen before the list had come.
    pub is_eager: bool,
}

impl Lobby {
    pub fn new(site: Site) -> Self {
        Self { list: RoomList::new(site), first: 0, is_eager: false }
    }

    fn first(&self) -> usize {
        if self.first < self.list.rooms().map_or(0, <[_]>::len) { self.first } else { 0 }
    }

    pub fn show_more(&mut self) {
        self.first = self.first() + SLOTS;
    }

    pub fn link_in(&self, slot: usize) -> Option<Link> {
        self.list.link(self.list.rooms()?.get(self.first() + slot)?)
    }

    pub fn sheet(&self) -> Sheet {
        if self.list.has_failed() {
            return trouble_sheet(Trouble::NoServer, Action::GoOnline);
        }
        let rooms = self.list.rooms().unwrap_or_default();
        let about = match self.list.best() {
            Some(_) => "Joins the busiest public room.",
            None => "Starts a public room, with bots.",
        };
        let mut rows = vec![
            Row::command("Play now", Action::Lobby(LobbyAction::PlayNow)).with_note(about),
            Row::command("Make a room", Action::Lobby(LobbyAction::MakeRoom))
                .with_note("It is private: send friends its link."),
        ];
        rows.extend((0..SLOTS).map(|slot| match (rooms.get(self.first() + slot), slot) {
            (Some(room), _) => {
                let label = format!("{}, {}", room.mode, room.map);
                let state = if room.is_playing { "playing" } else { "waiting" };
                Row::command(label, Action::Lobby(LobbyAction::Join(slot)))
                    .with_aside(format!("{}/{MAX_WORMS}", room.players))
                    .with_note(format!("{} {state}: {}", room.players, room.map))
            }
            (None, 0) if self.list.rooms().is_none() => Row::command("Looking...", Action::Nothing),
            (None, 0) => Row::command("No room is public just now", Action::Nothing),
            (None, _) => Row::command("", Action::Nothing),
        }));
        rows.push(match rooms.len() > SLOTS {
            true => Row::command("More rooms", Action::Lobby(LobbyAction::More)).with_aside(
                format!("{}/{}", self.first() / SLOTS + 1, rooms.len().div_ceil(SLOTS)),
            ),
            false => Row::command("", Action::Nothing),
        });
        rows.push(back());
        Sheet::new("Play online", rows)
    }
}

pub fn trouble_sheet(trouble: Trouble, retry: Action) -> Sheet {
    let advice = match trouble {
        Trouble::NoServer => " Playing on this device still works.",
        _ => "",
    };
    let rows = vec![Row::command("Try again", retry), Row::command("Menu", Action::ToTitle)];
    Sheet::new("Not connected", rows).with_board(paragraph(&format!("{trouble}.{advice}"), TEXT))
}

/// For a link that leads nowhere. It `is_waiting` if the room may yet appear.
pub fn no_room_sheet(is_waiting: bool) -> Sheet {
    let advice = match is_waiting {
        true => {
            "Check that you have the whole link. If so, ask its sender to open the room again: \
            this page goes in as soon as they do."
        }
        false => "The link is cut short or mistyped. Ask for it again.",
    };
    let rows = vec![
        Row::command("Find or make another room", Action::GoOnline),
        Row::command("Menu", Action::ToTitle),
    ];
    Sheet::new("Nobody is in this room", rows).with_board(paragraph(advice, TEXT))
}
