//! A match for the eyes and ears.

mod darkness;
mod hud;
mod presenter;
mod replay;
mod scores;
mod sieve;
mod spectacle;
mod viewport;

pub use presenter::Presenter;
pub use scores::{Line, STRIP_HEIGHT, minutes, scoreboard, side_name};
