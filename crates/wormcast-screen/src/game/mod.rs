//! The game: its matches, and the menus round them.

mod actions;
mod choices;
mod controls;
mod flow;
mod input;
mod overlays;
mod pages;
mod prompt;
mod question;
mod room;
mod room_pages;
mod sheet;
mod state;
mod touch;

pub use state::Game;
