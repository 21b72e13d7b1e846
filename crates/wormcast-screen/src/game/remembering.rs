//! Storing the match's set-up and its own map, and taking that map up again.

use super::choices::{Choices, OwnMap};
use crate::kept::{Card, Errand, MATCH_MAP, Rebuilt, Stored, Write};
use crate::set_up::SetUp;

pub struct Remembering {
    /// The set-up as this run found it, or last stored it.
    set_up: SetUp,
    /// Whether the host stores maps.
    pub keeps_maps: bool,
    pub awaits_own_map: bool,
}

impl Remembering {
    pub fn new(choices: &Choices) -> Self {
        Self { set_up: choices.set_up(), keeps_maps: false, awaits_own_map: false }
    }

    /// Returns the set-up only if it was changed here, so that an idle tab does not undo another's changes.
    pub fn changed_set_up(&mut self, choices: &Choices) -> Option<SetUp> {
        let set_up = choices.set_up();
        (std::mem::replace(&mut self.set_up, set_up.clone()) != set_up).then_some(set_up)
    }

    /// Returns what stores the own map, if that is in use and not yet stored.
    pub fn unstored_map(choices: &mut Choices) -> Option<Errand> {
        let is_wanted = choices.wants_own_map();
        let own = choices.own_map.as_mut().filter(|own| is_wanted && !own.is_stored)?;
        own.is_stored = true;
        let card = Some(Card { name: own.name.clone(), ..Card::default() }.to_bytes());
        let parts = own.snapshot.parts();
        Some(Errand::Write(Write { id: MATCH_MAP.to_owned(), staying: 0, parts, card }))
    }

    /// Returns what reads the own map of the last run, if that is wanted.
    pub fn start_keeping(&mut self, choices: &Choices) -> Option<Errand> {
        self.keeps_maps = true;
        self.awaits_own_map = choices.wants_own_map() && choices.own_map.is_none();
        self.awaits_own_map.then(|| Errand::Read(MATCH_MAP.to_owned()))
    }

    /// Returns false if the map was lost.
    pub fn take_own_map(&mut self, stored: Stored, choices: &mut Choices) -> bool {
        self.awaits_own_map = false;
        match Rebuilt::from_parts(stored.parts) {
            _ if choices.own_map.is_some() => {}
            Ok(Rebuilt { snapshot, is_whole: true }) => {
                let own = OwnMap::new(&Card::from_bytes(&stored.card).name, snapshot);
                choices.own_map = Some(OwnMap { is_stored: true, ..own });
            }
            _ => choices.give_up_own_map(),
        }
        choices.own_map.is_some()
    }
}
