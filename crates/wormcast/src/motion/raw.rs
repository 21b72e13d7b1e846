//! Bodies and shells with all their fields public, so that C programs can store them in plain
//! structs.
//!
//! Shared with the C interface, and not part of the library's API.

// The fields are documented on `Body` and `Shell`.
#![allow(missing_docs)]

use super::footing::Footing;
use super::shell::Rest;
use super::{Body, Shell};
use crate::geometry::Side;

pub struct RawBody {
    pub pixel: [i32; 2],
    pub velocity: [f32; 2],
    pub size: [u32; 2],
    pub offset: [f32; 2],
    pub stride: f32,
    pub climb_debt: f32,
    pub on_ground: bool,
    pub is_swimming: bool,
}

impl From<Body> for RawBody {
    #[inline]
    fn from(body: Body) -> Self {
        let Body { pixel, velocity, size, offset, stride, climb_debt, footing: _ } = body;
        let (on_ground, is_swimming) = (body.on_ground(), body.is_swimming());
        Self { pixel, velocity, size, offset, stride, climb_debt, on_ground, is_swimming }
    }
}

impl From<RawBody> for Body {
    #[inline]
    fn from(raw: RawBody) -> Self {
        let RawBody { pixel, velocity, size, offset, stride, climb_debt, on_ground, is_swimming } =
            raw;
        let footing = match (on_ground, is_swimming) {
            (true, _) => Footing::Ground,
            (_, true) => Footing::Liquid,
            _ => Footing::Air,
        };
        Self { pixel, velocity, size, offset, stride, climb_debt, footing }
    }
}

pub struct RawShell {
    pub pixel: [i32; 2],
    pub velocity: [f32; 2],
    pub radius: u32,
    pub offset: [f32; 2],
    /// The `Rest` state: its variant, its tick count or side, and the bits of its vector. All zeros
    /// means moving.
    pub rest: [u32; 4],
}

const SLOWING: u32 = 1;
const ASLEEP: u32 = 2;
/// The sides, in the order in which `Side` declares them.
const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

impl From<Shell> for RawShell {
    #[inline]
    fn from(shell: Shell) -> Self {
        let Shell { pixel, velocity, radius, offset, rest } = shell;
        let (kind, detail, [x, y]) = match rest {
            Rest::Moving => (0, 0, [0.0; 2]),
            Rest::Slowing { ticks, drift } => (SLOWING, ticks.into(), drift),
            Rest::Asleep { support, acceleration } => (ASLEEP, support as u32, acceleration),
        };
        Self { pixel, velocity, radius, offset, rest: [kind, detail, x.to_bits(), y.to_bits()] }
    }
}

impl From<RawShell> for Shell {
    #[inline]
    fn from(raw: RawShell) -> Self {
        let RawShell { pixel, velocity, radius, offset, rest: [kind, detail, x, y] } = raw;
        let vector = [x, y].map(f32::from_bits);
        let rest = match kind {
            SLOWING => Rest::Slowing { ticks: detail as u8, drift: vector },
            ASLEEP => Rest::Asleep { support: SIDES[detail as usize % 4], acceleration: vector },
            _ => Rest::Moving,
        };
        Self { pixel, velocity, radius, offset, rest }
    }
}
