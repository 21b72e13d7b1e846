//! The clearance above, beside and below a body, read once as bit masks and then tested in a
//! register.

use std::hint::select_unpredictable;

use crate::geometry::Rect;
use crate::material::{Layer, Material};
use crate::store::{PROFILE_ROWS, Profile};
use crate::terrain::Terrain;

/// One bit per row, from the top, which is set if any pixel in the body's columns is solid.
///
/// ```text
/// bit 0  . . .   `above` rows, as high as it climbs
///        B B B   `height` rows
///        . # #   the rows below, as deep as it descends, and one more
/// ```
#[derive(Clone, Copy)]
pub struct Clearance {
    rows: u64,
    above: u32,
    height: u32,
}

/// The terrain data that a body needs in order to stand, and to move one pixel along x.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub here: Clearance,
    pub next: Clearance,
    /// The material of all the nearby ground, if there is only one.
    pub only: Option<Material>,
}

impl Surroundings {
    /// Reads the terrain around `area`. `toward` is -1 or 1. Returns `None` for a large body, or
    /// near the map's edge.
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
        let clearance = |rows: u64| Clearance { rows, above, height };
        Some(Self { here: clearance(here), next: clearance(next), only })
    }
}

impl Clearance {
    #[inline(always)]
    fn any(self, first: u32, count: u32) -> bool {
        self.rows >> first & ((1 << count) - 1) != 0
    }

    #[inline(always)]
    pub fn is_blocked(self) -> bool {
        self.any(self.above, self.height)
    }

    /// Returns whether the body can move up by `rise`, which must be at most `above`.
    #[inline(always)]
    pub fn has_headroom(self, rise: u32) -> bool {
        !self.any(self.above - rise, rise)
    }

    /// Returns the smallest rise that lifts the body above every solid pixel in its rows.
    #[inline(always)]
    pub fn rise_to_clear(self) -> u32 {
        self.height - (self.rows >> self.above).trailing_zeros().min(self.height)
    }

    /// Returns whether the body fits after moving up by `rise`, which must be at most `above`.
    #[inline(always)]
    pub fn fits_at(self, rise: u32) -> bool {
        !self.any(self.above - rise, self.height)
    }

    /// Returns the number of free rows under the body after moving up by `rise`. It is valid only
    /// within the rows that were read.
    #[inline(always)]
    pub fn drop_from(self, rise: u32) -> u32 {
        (self.rows >> (self.above - rise + self.height)).trailing_zeros()
    }
}
