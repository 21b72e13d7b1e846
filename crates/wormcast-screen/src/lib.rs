//! The wormcast game and sandbox as scenes: [`Event`]s in; a frame, its changed rectangles and
//! [`Request`]s out.
//!
//! It knows nothing of windows, browsers or speakers, so one [`App`] serves both hosts. This crate
//! is internal: its API may change in any release.

mod app;
mod clock;
mod game;
mod graphics;
mod host;
mod options;
mod picture;
mod sandbox;
mod settings;
mod sound;
mod tour;

pub use app::App;
pub use game::{Match, arena};
pub use graphics::Canvas;
pub use host::{Event, Pad, Phase, Pointer, Request};
pub use keyboard_types::Code;
pub use options::{Options, Place};
pub use picture::{PictureError, PictureKind, Trail, paint_map, write_png};
pub use sandbox::playground;
pub use settings::Settings;
pub use sound::{SAMPLE_RATE, Sound};
pub use tour::{TOUR_SIZE, tour};
