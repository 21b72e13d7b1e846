//! Storing the match's set-up and its own map, and taking that map up again.

use super::choices::OwnMap;
use super::state::Game;
use crate::host::Request;
use crate::kept::{Card, Errand, MATCH_MAP, Rebuilt, Stored, Write};

impl Game {
    /// Stores only what was changed here, so that an idle tab does not undo another's changes.
    pub fn remember_set_up(&mut self) {
        let set_up = self.choices.set_up();
        if set_up != self.remembered {
            self.remembered = set_up.clone();
            self.change_settings(|settings| settings.set_up = Some(set_up));
        }
        if self.choices.wants_own_map()
            && let Some(own) = &mut self.choices.own_map
            && !std::mem::replace(&mut own.is_stored, true)
        {
            let card = Card { name: own.name.clone(), ..Card::default() };
            let write = Write {
                id: MATCH_MAP.to_owned(),
                staying: 0,
                parts: own.snapshot.parts(),
                card: Some(card.to_bytes()),
            };
            self.ask_host(Request::Maps(Errand::Write(write)));
        }
    }

    pub fn start_keeping(&mut self) {
        self.keeps_maps = true;
        self.awaits_own_map = self.choices.wants_own_map() && self.choices.own_map.is_none();
        if self.awaits_own_map {
            self.ask_host(Request::Maps(Errand::Read(MATCH_MAP.to_owned())));
        }
    }

    pub fn take_own_map(&mut self, stored: Stored) {
        self.awaits_own_map = false;
        match Rebuilt::from_parts(stored.parts) {
            _ if self.choices.own_map.is_some() => {}
            Ok(Rebuilt { snapshot, is_whole: true }) => {
                let own = OwnMap::new(&Card::from_bytes(&stored.card).name, snapshot);
                self.choices.own_map = Some(OwnMap { is_stored: true, ..own });
            }
            _ => {
                self.choices.give_up_own_map();
                self.remember_set_up();
                self.say("The map of your last match was not kept. Open it again to fight on it");
            }
        }
    }
}
