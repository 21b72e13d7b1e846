//! The rules of the wormcast game: a [`Duel`] of up to eight worms, stepped by [`Input`]s, giving
//! [`Event`]s.
//!
//! It knows nothing of clocks, files or drawing, and is the same on every platform, so a clone is
//! all that rollback needs. This crate is internal: its API may change in any release.

mod aim;
mod bot;
mod bursts;
mod chance;
mod crates;
mod duel;
mod event;
mod field;
mod flights;
mod gore;
mod hazards;
mod input;
mod modes;
mod outcome;
mod rockfalls;
mod rope;
pub mod rules;
mod saved;
mod setup;
mod shots;
mod state;
mod worms;

pub use bot::{Bot, Strength};
pub use bursts::blast_push;
pub use chance::Chance;
pub use duel::Duel;
pub use event::Event;
pub use field::{NoRoom, WORM_SIZE};
pub use gore::{Gore, Speck};
pub use input::{Button, Input};
pub use modes::{Standing, ZONE_RADIUS};
pub use outcome::{Outcome, Side};
pub use rules::{Rules, TICKS_PER_SECOND};
pub use saved::{SaveError, Saved};
pub use setup::{
    Entrant, Loadout, MAX_WORMS, Mode, Setup, TORCH_RADIUS, Team, Terms, random_loadout,
};
pub use state::{Cause, Crate, Gun, Kill, Loot, Rope, Shot, State, Worm};
pub use worms::worm_walker;

/// The checksum that the determinism scenario reaches, so it changes whenever a fight would.
pub const RULES_CHECKSUM: u64 = 0xf0d0_dd1a_14b3_c685;
