//! The rules of the wormcast game: a [`Duel`], stepped by [`Input`]s, giving [`Event`]s.
//!
//! It knows nothing of clocks, files or drawing, and is the same on every platform, so a clone is
//! all that rollback needs. This crate is internal: its API may change in any release.

mod arena;
mod bot;
mod crates;
mod duel;
mod event;
mod input;
mod maths;
mod rope;
pub mod rules;
mod shots;
mod state;
mod worms;

pub use arena::NoRoom;
pub use bot::{Bot, Strength};
pub use event::Event;
pub use input::{Button, Input};
pub use rules::{Rules, TICKS_PER_SECOND};
pub use state::{Crate, Duel, Gun, Loadout, Loot, Outcome, Rope, Setup, Shot, Speck, Worm};
