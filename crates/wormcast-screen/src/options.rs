//! How the app starts.

use std::sync::Arc;

use wormcast::{Stamp, Terrain, Warning};
use wormcast_duel::Rules;

use crate::settings::Settings;

/// One of the two scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The duel and its menus.
    Game,
    /// The sandbox.
    Sandbox,
}

impl Place {
    /// The frame is magnified as much as leaves it this many pixels on its shorter side.
    pub(crate) fn least_side(self) -> u32 {
        match self {
            Self::Game => 220,
            Self::Sandbox => 270,
        }
    }
}

/// How an [`App`](crate::App) starts.
pub struct Options {
    /// The first scene.
    pub place: Place,
    /// The player's own map, with its name.
    pub map: Option<(String, Terrain)>,
    /// The doubts about how that was read.
    pub warnings: Vec<Warning>,
    /// The sandbox's explosion image.
    pub stamp: Option<Stamp>,
    /// Weapons and tuning.
    pub rules: Arc<Rules>,
    /// What was remembered.
    pub settings: Settings,
    /// Decides the game's maps and chances.
    pub seed: u64,
    /// Whether the menu offers to quit.
    pub can_quit: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            place: Place::Game,
            map: None,
            warnings: Vec::new(),
            stamp: None,
            rules: Rules::standard(),
            settings: Settings::default(),
            seed: 1,
            can_quit: false,
        }
    }
}
