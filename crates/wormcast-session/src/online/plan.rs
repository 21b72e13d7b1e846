//! What the host and each player choose.

use serde::{Deserialize, Serialize};
use wormcast_duel::{Loadout, Strength, Team, Terms};
use wormcast_relay::{Record, decode, encode, limits, plain_text};

use super::kit::KitId;
use crate::spec::MapKind;

/// The version of a plan's form in a record, which can outlive an upgrade of the game.
const FORM: u8 = 1;

/// What the host has chosen for the next match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Where it is fought. The host's own map is in the [`Kit`](crate::Kit).
    pub map: MapKind,
    /// The name of the host's own map. It is kept in the record's label.
    #[serde(skip)]
    pub own_map_name: String,
    /// How it is won.
    pub terms: Terms,
    /// How many bots join in, where there are seats.
    pub bots: usize,
    /// Whether each person takes the place of one of those.
    pub bots_give_way: bool,
    /// How well they play.
    pub strength: Strength,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            map: MapKind::STYLES[0],
            own_map_name: String::new(),
            terms: Terms::ENDLESS,
            bots: 0,
            bots_give_way: false,
            strength: Strength::Hard,
        }
    }
}

impl Plan {
    /// Returns what the map is called.
    pub fn map_name(&self) -> String {
        match self.map {
            MapKind::Own => self.own_map_name.clone(),
            style => format!("{style:?}"),
        }
    }

    pub(super) fn write_to(&self, record: &mut Record, kit: KitId) {
        self.terms.mode.name().clone_into(&mut record.mode);
        record.map = plain_text(&self.map_name(), limits::LABEL);
        record.settings = encode(&(FORM, self, kit));
    }

    pub(super) fn read_from(record: &Record) -> Option<(Self, KitId)> {
        let (FORM, mut plan, kit): (u8, Self, KitId) = decode(&record.settings)? else {
            return None;
        };
        if plan.map == MapKind::Own {
            plan.own_map_name.clone_from(&record.map);
        }
        Some((plan, kit))
    }
}

/// What one person has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// With `None`, they join the smaller team.
    pub team: Option<Team>,
    /// Their weapons.
    pub loadout: Loadout,
    /// Whether they would rather not play.
    pub watches: bool,
}

impl Default for Choice {
    fn default() -> Self {
        Self { team: None, loadout: [0, 1, 2, 3, 4], watches: false }
    }
}
