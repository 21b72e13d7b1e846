//! The rows above, beside and below a body, read once and then tested in a register.

use std::hint::select_unpredictable;

use crate::geometry::Rect;
use crate::material::{Layer, Material};
use crate::store::{PROFILE_ROWS, Profile};
use crate::terrain::Terrain;

/// A bit for each row, from the top, that has anything solid in a body's columns.
///
/// ```text
/// bit 0  . . .   `above` rows, as high as it climbs
///        B B B   `height` rows
///        . # #   the rows below, as deep as it descends, and one more
/// ```
#[derive(Clone, Copy)]
pub struct Shaft {
    rows: u64,
    above: u32,
    height: u32,
}

/// All that a body needs to know to stand, and to move one pixel along x.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub here: Shaft,
    pub next: Shaft,
    /// What all the ground there is made of, if that is one material.
    pub only: Option<Material>,
}

impl Surroundings {
    /// `toward` is -1 or 1. Gives `None` for a large body, or near the map's edge.
    #[inline(always)]
    pub fn read(
        terrain: &Terrain,
        area: Rect,
        toward: i32,
        [above, below]: [u32; 2],
        layer: Layer,
    ) -> Option<Self> {
        let Rect { x, y, width, height } = area;
        let all =
            Rect::new(x + toward.min(0), y - above as i32, width + 1, above + height + below + 1);
        let last = terrain.store.last_pixel_if_small(all).filter(|_| all.height <= PROFILE_ROWS)?;
        let Profile { left, right, only } = terrain.store.profile([all.x, all.y], last, layer);
        let [here, next] = select_unpredictable(toward > 0, [left, right], [right, left]);
        let shaft = |rows: u64| Shaft { rows, above, height };
        Some(Self { here: shaft(here), next: shaft(next), only })
    }
}

impl Shaft {
    #[inline(always)]
    fn any(self, first: u32, count: u32) -> bool {
        self.rows >> first & ((1 << count) - 1) != 0
    }

    #[inline(always)]
    pub fn is_blocked(self) -> bool {
        self.any(self.above, self.height)
    }

    /// Whether the body can go up by `rise`, at most `above`.
    #[inline(always)]
    pub fn has_headroom(self, rise: u32) -> bool {
        !self.any(self.above - rise, rise)
    }

    /// The least rise that lifts the body above all that is solid in its rows.
    #[inline(always)]
    pub fn rise_to_clear(self) -> u32 {
        self.height - (self.rows >> self.above).trailing_zeros().min(self.height)
    }

    /// Whether the body fits once it is up by `rise`, at most `above`.
    #[inline(always)]
    pub fn fits_at(self, rise: u32) -> bool {
        !self.any(self.above - rise, self.height)
    }

    /// How many free rows lie under the body once it is up by `rise`, as far as they were read.
    #[inline(always)]
    pub fn drop_from(self, rise: u32) -> u32 {
        (self.rows >> (self.above - rise + self.height)).trailing_zeros()
    }
}
