//! What choosing a menu's row does.

use wormcast_duel::Button;

use super::dial::{Dial, turned};
use super::page::Page;
use super::question::Topic;
use super::state::Game;
use crate::host::{Request, Wish};
use crate::settings::{MAX_PEOPLE, Settings};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// Set up a match for so many people.
    Prepare(usize),
    ChangeMatch,
    Open(Page),
    Back,
    Start,
    /// End the match, and start one on the sandbox's map.
    AcceptChallenge,
    ToTitle,
    Sandbox,
    Quit,
    Sound,
    AimWith,
    Turn(Dial),
    PickFile,
    Rename(usize),
    RandomWeapons(usize),
    KeysOf(usize),
    Rebind(usize, Button),
    ResetKeys,
    GoOnline,
    Lobby(LobbyAction),
    Room(RoomAction),
    /// The row only tells.
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LobbyAction {
    PlayNow,
    MakeRoom,
    /// Join the room in this row of the list.
    Join(usize),
    More,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RoomAction {
    Reconnect,
    CopyLink,
    Chat,
    Rename,
    Team,
    Watch,
    ShowPeople,
    NextPerson,
    /// These three are done to the person whom the People page is about.
    Mute,
    HandOver,
    Remove,
    TakeOver,
    Public,
    Locked,
    RenewLink,
    EndMatch,
}

impl Action {
    /// Whether left and right change its value.
    pub fn cycles(self) -> bool {
        use RoomAction::{Locked, NextPerson, Public, Team, Watch};
        matches!(self, Self::Sound | Self::AimWith | Self::Turn(_) | Self::KeysOf(_))
            || matches!(self, Self::Room(Team | Watch | NextPerson | Public | Locked))
    }
}

impl Game {
    /// `by` is -1 for the value before, and 1 for the next.
    pub(super) fn perform(&mut self, action: Action, by: isize) {
        let rules = self.rules();
        match action {
            Action::Prepare(people) => {
                self.choices.roster.seat_people(people > 1);
                self.menus.open(Page::Setup);
            }
            Action::ChangeMatch => {
                self.leave_match();
                self.menus.open(Page::Setup);
            }
            Action::Open(page) => self.menus.open(page),
            Action::Back => self.go_back(),
            Action::Start => self.start(),
            Action::AcceptChallenge => self.accept_challenge(),
            Action::ToTitle => self.leave_match(),
            Action::Sandbox => {
                self.menus.close_where(|page| page == Page::Challenge);
                self.wishes.push(Wish::Leave);
            }
            Action::Quit => self.ask_host(Request::Quit),
            Action::AimWith => self.change_settings(|settings| settings.aims_by_mouse ^= true),
            Action::Sound => self.toggle_sound(),
            Action::Turn(dial)
                if self.online().is_some() && !matches!(dial, Dial::Weapon { .. }) =>
            {
                self.turn_in_room(dial, by);
            }
            Action::Turn(dial) => self.choices.turn(dial, by, &rules),
            Action::PickFile => self.ask_host(Request::PickFile),
            Action::Rename(seat) => {
                self.ask(Topic::SeatName(seat), self.choices.roster.name(seat).to_owned())
            }
            Action::RandomWeapons(seat) => self.choices.shuffle_weapons(seat, &rules),
            Action::KeysOf(person) => {
                self.menus.close_top();
                self.menus.open(Page::Keys(turned(person, by, MAX_PEOPLE)));
            }
            Action::Rebind(person, button) => self.rebinding = Some((person, button)),
            Action::ResetKeys => self.change_settings(Settings::reset_keys),
            Action::GoOnline => self.go_online(),
            Action::Lobby(action) => self.work_lobby(action),
            Action::Room(action) => self.work_room(action, by),
            Action::Nothing => {}
        }
        self.remember_set_up();
    }

    /// Nobody leaves a room by going back once too often.
    fn go_back(&mut self) {
        match (self.menus.only(), self.online().is_some()) {
            (Some(Page::Title | Page::Result | Page::Lobby | Page::BrokenLink), false) => {
                self.leave_match()
            }
            (Some(Page::Result), true) => {}
            (Some(Page::Room), true) if self.scene().is_none() || self.has_shown_result => {}
            _ => self.menus.close_top(),
        }
    }
}
