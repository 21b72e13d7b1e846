//! The rows above, beside and below a body, read once and then tested in a register.

use crate::geometry::Rect;
use crate::material::Layer;
use crate::store::PROFILE_ROWS;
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

impl Shaft {
    /// Gives `None` for a large body, or near the map's edge.
    #[inline(always)]
    pub fn read(
        terrain: &Terrain,
        area: Rect,
        above: u32,
        below: u32,
        layer: Layer,
    ) -> Option<Self> {
        let height = area.height;
        let all = Rect { y: area.y - above as i32, height: above + height + below + 1, ..area };
        let last = terrain.store.last_pixel_if_small(all).filter(|_| all.height <= PROFILE_ROWS)?;
        Some(Self { rows: terrain.store.profile([all.x, all.y], last, layer), above, height })
    }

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
