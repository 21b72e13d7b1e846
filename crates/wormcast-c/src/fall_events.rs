//! What a tick of loose ground reports.

use wormcast::FallEvent;

use crate::basics::WcRect;

/// What happened. With a physics engine, the first three are requests to carry out in it.
pub type WcFall = i32;
/// `chunk` has come loose in `area`. If it split from another, that is `parent`.
pub const WC_FALL_SPAWN: WcFall = 0;
/// `chunk` has lost pixels to an edit.
pub const WC_FALL_RESHAPE: WcFall = 1;
/// `chunk` has become ground again, crumbled, or left the map.
pub const WC_FALL_REMOVE: WcFall = 2;
/// `chunk`, of so many `pixels`, has hit the ground and lost `speed`.
pub const WC_FALL_IMPACT: WcFall = 3;
/// `chunk`, of so many `pixels`, has run into `body` at `speed`.
pub const WC_FALL_STRUCK: WcFall = 4;
/// `body` is inside ground, because there was no room to push it to.
pub const WC_FALL_CRUSHED: WcFall = 5;

/// Something that happened in `wc_breaker_step`. Fields that its kind does not name are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcFallEvent {
    /// A number of pixels.
    pub pixels: i64,
    /// What happened.
    pub kind: WcFall,
    /// A chunk's ID, which is never 0.
    pub chunk: i32,
    /// Another chunk's ID.
    pub parent: i32,
    /// A body's index among those that were passed in.
    pub body: i32,
    /// A rectangle that holds the chunk.
    pub area: WcRect,
    /// In pixels per tick.
    pub speed: f32,
    /// Zero.
    pub reserved: [u32; 5],
}

impl From<FallEvent> for WcFallEvent {
    fn from(event: FallEvent) -> Self {
        let of = |kind, chunk: u32| Self { kind, chunk: chunk.cast_signed(), ..Self::default() };
        match event {
            FallEvent::Spawn { chunk, parent, area } => Self {
                parent: parent.unwrap_or(0).cast_signed(),
                area: area.into(),
                ..of(WC_FALL_SPAWN, chunk)
            },
            FallEvent::Reshape { chunk } => of(WC_FALL_RESHAPE, chunk),
            FallEvent::Remove { chunk } => of(WC_FALL_REMOVE, chunk),
            FallEvent::Impact { chunk, pixels, speed } => {
                Self { pixels: pixels as i64, speed, ..of(WC_FALL_IMPACT, chunk) }
            }
            FallEvent::Struck { body, chunk, pixels, speed } => Self {
                body: body as i32,
                pixels: pixels as i64,
                speed,
                ..of(WC_FALL_STRUCK, chunk)
            },
            FallEvent::Crushed { body } => Self { body: body as i32, ..of(WC_FALL_CRUSHED, 0) },
            _ => unreachable!("every event has a kind"),
        }
    }
}
