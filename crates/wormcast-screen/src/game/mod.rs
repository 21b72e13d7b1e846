//! The game: its matches, and the menus round them.

mod actions;
mod backdrop;
mod choices;
mod controls;
mod dial;
mod entering;
mod flow;
mod input;
mod lobby;
mod menus;
mod overlays;
mod page;
mod pages;
mod prompt;
mod question;
mod remembering;
mod room;
mod room_board;
mod room_pages;
mod roster;
mod sheet;
mod state;
mod touch;
mod visit;

pub use state::Game;
