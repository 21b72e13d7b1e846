//! What a tick of loose ground reports.

use crate::geometry::Rect;

/// Something that happened in [`Breaker::step`](crate::Breaker::step).
///
/// `chunk` is a chunk's ID, and `body` is a body's index among those that you passed in. With a physics
/// engine, `Spawn`, `Reshape` and `Remove` are requests to carry out in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FallEvent {
    /// A chunk has come loose.
    Spawn {
        /// The new chunk.
        chunk: u32,
        /// The chunk that it split from, if it did not come from fixed ground. It moves as that does.
        parent: Option<u32>,
        /// A rectangle that holds it.
        area: Rect,
    },
    /// A chunk has lost pixels to an edit. Its corner and its angle are unchanged.
    Reshape {
        /// The chunk.
        chunk: u32,
    },
    /// A chunk is gone. It has become ground again, crumbled, or left the map.
    Remove {
        /// The chunk.
        chunk: u32,
    },
    /// A chunk has hit the ground. This is not reported when a physics engine moves the chunks.
    Impact {
        /// The chunk.
        chunk: u32,
        /// Its size.
        pixels: u64,
        /// The speed that it lost, in pixels per tick.
        speed: f32,
    },
    /// A chunk has run into a body.
    Struck {
        /// The body.
        body: usize,
        /// The chunk.
        chunk: u32,
        /// The chunk's size.
        pixels: u64,
        /// The chunk's speed relative to the body, in pixels per tick.
        speed: f32,
    },
    /// A body is inside ground, because there was no room to push it to. This is reported in every tick
    /// until you remove the body, move it or dig it out.
    Crushed {
        /// The body.
        body: usize,
    },
}
