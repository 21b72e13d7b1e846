//! What choosing a menu's row does.

use wormcast_duel::Button;
use wormcast_relay::PeerId;

use super::dial::{Dial, turned};
use super::question::Topic;
use super::state::{Game, Page, Session};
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
    Turn(Dial),
    PickFile,
    Rename(usize),
    RandomWeapons(usize),
    KeysOf(usize),
    Rebind(usize, Button),
    ResetKeys,
    GoOnline,
    Reconnect,
    CopyLink,
    Chat,
    Remove(PeerId),
    EndMatch,
}

impl Action {
    /// Whether left and right change its value.
    pub fn cycles(self) -> bool {
        matches!(self, Self::Sound | Self::Turn(_) | Self::KeysOf(_))
    }
}

impl Game {
    /// `by` is -1 for the value before, and 1 for the next.
    pub(super) fn perform(&mut self, action: Action, by: isize) {
        let rules = self.rules();
        match (action, &mut self.session) {
            (Action::Prepare(people), _) => {
                self.choices.roster.seat_people(people > 1);
                self.open(Page::Setup);
            }
            (Action::ChangeMatch, _) => {
                self.leave_match();
                self.open(Page::Setup);
            }
            (Action::Open(page), _) => self.open(page),
            (Action::Back, _) => self.go_back(),
            (Action::Start, _) => self.start(),
            (Action::AcceptChallenge, _) => self.accept_challenge(),
            (Action::ToTitle, _) => self.leave_match(),
            (Action::Sandbox, _) => {
                self.pages.pop_if(|(page, _)| *page == Page::Challenge);
                self.wishes.push(Wish::Leave);
            }
            (Action::Quit, _) => self.ask_host(Request::Quit),
            (Action::Sound, _) => self.toggle_sound(),
            (Action::Turn(dial), _) => self.choices.turn(dial, by, &rules),
            (Action::PickFile, _) => self.ask_host(Request::PickFile),
            (Action::Rename(seat), _) => {
                self.ask(Topic::SeatName(seat), self.choices.roster.name(seat).to_owned())
            }
            (Action::RandomWeapons(seat), _) => self.choices.shuffle_weapons(seat, &rules),
            (Action::KeysOf(person), _) => {
                self.pages.pop();
                self.pages.push((Page::Keys(turned(person, by, MAX_PEOPLE)), 0));
            }
            (Action::Rebind(person, button), _) => self.rebinding = Some((person, button)),
            (Action::ResetKeys, _) => self.change_settings(Settings::reset_keys),
            (Action::GoOnline, _) => self.go_online(),
            (Action::Chat, _) => self.ask(Topic::Chat, String::new()),
            (Action::Reconnect, Session::Online(online, _)) => {
                let link = online.link().clone();
                self.connect(link);
            }
            (Action::CopyLink, Session::Online(online, _)) => {
                let link = online.link().to_string();
                self.ask_host(Request::Copy(link));
            }
            (Action::Remove(id), Session::Online(online, _)) => {
                online.remove(id);
                self.go_back();
            }
            (Action::EndMatch, Session::Online(online, _)) => online.end_match(),
            (Action::Reconnect | Action::CopyLink | Action::Remove(_) | Action::EndMatch, _) => {}
        }
        self.remember_set_up();
    }

    fn open(&mut self, page: Page) {
        self.pages.push((page, 0));
        self.turn_page();
    }

    /// Nobody leaves a room by going back once too often.
    fn go_back(&mut self) {
        match (&self.pages[..], self.online().is_some()) {
            ([(Page::Title | Page::Result, _)], false) => self.leave_match(),
            ([(Page::Result, _)], true) => {}
            ([(Page::Room, _)], true) if self.scene().is_none() || self.has_shown_result => {}
            _ => _ = self.pages.pop(),
        }
        self.turn_page();
    }
}
