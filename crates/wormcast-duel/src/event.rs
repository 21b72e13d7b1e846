//! What happened in a tick, for the eyes and ears.

use wormcast::Colour;

use crate::rules::Noise;

/// Something to show or to play. Ignoring it changes nothing in the duel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// A `worm` fired a weapon that makes this `noise`.
    Fired { worm: usize, noise: Noise },
    /// A shot of a `kind` flew `from` one pixel `to` another. Sent only for those that leave a trail.
    Flew { kind: usize, from: [i32; 2], to: [i32; 2] },
    /// A shot bounced.
    Bounced,
    /// Something blew up `at` a pixel, with a blast of this `radius`.
    Blast { at: [i32; 2], radius: f32 },
    /// A pixel of ground of this `colour` was torn out `at` a place, by something at `from`.
    Debris { at: [i32; 2], from: [i32; 2], colour: Colour },
    /// A shot added ground.
    Built,
    /// A worm dug.
    Dug,
    /// A worm jumped.
    Jumped,
    /// A worm threw its rope.
    RopeThrown,
    /// A rope's hook took hold.
    Hooked,
    /// A `worm` was hurt.
    Hurt { worm: usize },
    /// A `worm` died, `by` the other's hand or its own.
    Died { worm: usize, by: usize },
    /// A `worm` came into play.
    Spawned { worm: usize },
    /// A `worm` picked up a crate.
    PickedUp { worm: usize },
}
