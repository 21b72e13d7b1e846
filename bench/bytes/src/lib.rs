//! A flat array with a material byte and a colour for each pixel.
//!
//! Its movers are plain ones of its own, which ask about a box or a pixel at a time. They follow the
//! library's default rules, so the two must agree exactly. The small modules here are what they use.

mod edits;
#[allow(dead_code, unused_imports)]
#[path = "../../../crates/wormcast/src/geometry/mod.rs"]
mod geometry;
#[allow(clippy::unnecessary_min_or_max, reason = "the greatest radius is 0 here")]
pub mod motion;
mod queries;
mod terrain;

pub use edits::Brush;
pub use geometry::Rect;
pub use terrain::Terrain as Bytes;
use wormcast::limits;

mod material {
    pub use wormcast::{Layer, Material};
}

mod catalogue {
    pub fn fraction(value: f32) -> f32 {
        if value > 0.0 { value.min(1.0) } else { 0.0 }
    }
}

/// The measured shells are points, so the only mask is a disc of radius 0.
mod mask {
    pub const MAX_KEPT_RADIUS: u32 = 0;
    pub struct Mask;

    impl Mask {
        pub fn disc(_radius: u32) -> &'static Self {
            &Self
        }
    }
}
