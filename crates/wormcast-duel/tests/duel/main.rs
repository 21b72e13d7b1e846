//! The rules of the game, through a player's buttons.

mod bots;
mod faults;
mod fire;
mod modes;
mod released;
mod rollback;
mod rules;
mod stage;
mod weapons;
