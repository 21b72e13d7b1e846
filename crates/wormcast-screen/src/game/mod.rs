//! The game: its matches, and the menus round them.

mod actions;
mod choices;
mod controls;
mod dial;
mod flow;
mod input;
mod overlays;
mod pages;
mod prompt;
mod question;
mod remembering;
mod room;
mod room_pages;
mod roster;
mod sheet;
mod state;
mod touch;

pub use state::Game;
