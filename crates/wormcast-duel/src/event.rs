//! What happened in a tick, for the eyes and ears.

use wormcast::Colour;

use crate::rules::Liquid;

/// Something to show or to play. Ignoring it changes nothing in the duel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// A `worm` fired a `weapon`.
    Fired { worm: usize, weapon: usize },
    /// A shot of a `kind` flew `from` one pixel `to` another. Sent only for those that leave a trail.
    Flew { kind: usize, from: [i32; 2], to: [i32; 2] },
    /// A shot bounced `at` a pixel.
    Bounced { at: [i32; 2] },
    /// Something blew up `at` a pixel, with a blast of this `radius`.
    Blast { at: [i32; 2], radius: f32 },
    /// A pixel of ground of this `colour` was torn out `at` a place, by something at `from`.
    Debris { at: [i32; 2], from: [i32; 2], colour: Colour },
    /// A shot added ground `at` a pixel.
    Built { at: [i32; 2] },
    /// A shot spilled a `liquid` within a `radius` of a pixel.
    Splashed { at: [i32; 2], radius: u32, liquid: Liquid },
    /// The ground within a `radius` of a pixel was shaken to sand.
    Quaked { at: [i32; 2], radius: f32 },
    /// Falling ground landed.
    Thudded,
    /// A `worm` dug.
    Dug { worm: usize },
    /// A `worm` jumped.
    Jumped { worm: usize },
    /// A `worm` threw its rope.
    RopeThrown { worm: usize },
    /// A `worm`'s hook took hold.
    Hooked { worm: usize },
    /// The zone is somewhere else.
    ZoneMoved,
    /// A `worm` was hurt.
    Hurt { worm: usize },
    /// A `worm` died, `by` another's hand or its own.
    Died { worm: usize, by: usize },
    /// A `worm` came into play, or was carried elsewhere.
    Spawned { worm: usize },
    /// A `worm` picked up a crate.
    PickedUp { worm: usize },
}

impl Event {
    /// The worm that it is about, if it is about one.
    pub fn worm(self) -> Option<usize> {
        match self {
            Self::Fired { worm, .. }
            | Self::Dug { worm }
            | Self::Jumped { worm }
            | Self::RopeThrown { worm }
            | Self::Hooked { worm }
            | Self::Hurt { worm }
            | Self::Died { worm, .. }
            | Self::Spawned { worm }
            | Self::PickedUp { worm } => Some(worm),
            _ => None,
        }
    }
}
