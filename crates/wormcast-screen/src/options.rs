//! How the app starts.

use std::rc::Rc;
use std::sync::Arc;

use wormcast::Stamp;
use wormcast_duel::Rules;

use crate::opened::Opened;
use crate::settings::Settings;

/// One of the two scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The duel and its menus.
    Game,
    /// The sandbox.
    Sandbox,
}

/// What a device keeps for online play. It may forget a room after a day.
pub trait RoomStore {
    /// Returns the secret by which this device is known again, in any tab or window.
    fn device_secret(&self) -> [u8; 16];

    /// Returns what was last kept of the room with this code.
    fn recall(&self, code: &str) -> Option<Vec<u8>>;

    /// Keeps these bytes for a room, or with none forgets it.
    fn keep(&self, code: &str, bytes: Option<&[u8]>);
}

/// What a host knows that online play needs.
#[derive(Clone)]
pub struct Network {
    /// The address of the page, if this is one. A window asks the player for an address.
    pub page: Option<String>,
    /// Where the page's rooms are, if not beside it.
    pub server: Option<String>,
    /// What the device remembers.
    pub store: Rc<dyn RoomStore>,
    /// Gives bytes that nobody can guess, for a room's code.
    pub secret: fn() -> [u8; 16],
}

/// How an [`App`](crate::App) starts.
pub struct Options {
    /// The first scene.
    pub place: Place,
    /// The player's own map.
    pub map: Option<Opened>,
    /// The sandbox's explosion image.
    pub stamp: Option<Stamp>,
    /// Weapons and tuning.
    pub rules: Arc<Rules>,
    /// What was remembered.
    pub settings: Settings,
    /// Decides the game's maps and chances.
    pub seed: u64,
    /// Whether the host is a window. It can quit, and leaves prompts to the app.
    pub is_window: bool,
    /// Without this the menu does not offer online play.
    pub network: Option<Network>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            place: Place::Game,
            map: None,
            stamp: None,
            rules: Rules::standard(),
            settings: Settings::default(),
            seed: 1,
            is_window: false,
            network: None,
        }
    }
}
