//! The wormcast game and sandbox as scenes: [`Event`]s in; a frame, its changed rectangles and
//! [`Request`]s out.
//!
//! It knows nothing of windows, browsers, sockets or speakers, so one [`App`] serves both hosts.
//! This crate is internal: its API may change in any release.

mod app;
mod game;
mod graphics;
mod host;
mod kept;
mod opened;
mod options;
mod picture;
mod sandbox;
mod set_up;
mod settings;
mod show;
mod sound;
mod tour;

pub use app::App;
pub use graphics::{Canvas, IndexedChanges, Lettering, blend};
pub use host::{Event, Pad, Phase, Pointer, Prompt, Request};
pub use kept::{
    Answer, Errand, Keeping, Listed, Part, Stored, Write, card_of_earlier_work, is_shared,
};
pub use keyboard_types::Code;
pub use opened::Opened;
pub use options::{Network, Options, Place, RoomStore};
pub use picture::{
    PictureError, PictureKind, Trail, paint_map, write_lit_png, write_png, write_sight_png,
};
pub use sandbox::playground;
pub use settings::{Change, Settings};
pub use show::Presenter;
pub use sound::{SAMPLE_RATE, Sound};
pub use tour::{TOUR_SIZE, tour};
