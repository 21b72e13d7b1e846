//! A read-only view of one tile's materials, paint and fluids.

use super::fluids::Fluids;
use super::looks::{Cell, Looks, Mark};
use super::plane::{self, EMPTY, Plane};
use super::sparse::Leaf;
use super::tile::Tile;
use super::wear::Wear;
#[cfg(feature = "save")]
use crate::geometry::bits::ones;
#[cfg(feature = "save")]
use crate::picture::image::Colour;

#[derive(Clone, Copy)]
pub struct TileView<'a> {
    pub tile: &'a Tile,
    pub looks: &'a Looks,
    pub fluids: &'a Fluids,
    pub wear: &'a Wear,
}

impl<'a> TileView<'a> {
    /// Returns the 8×8 paint cell at this column and band. Paint is visible only on non-air pixels.
    #[inline(always)]
    pub fn paint_cell(self, column: usize, band: usize) -> Option<&'a Cell> {
        self.looks.cell(column, band)
    }

    /// Returns the non-air pixels that have `mark`.
    pub fn marked(self, mark: Mark) -> Plane {
        plane::and(self.looks.marked(mark).unwrap_or(&EMPTY), self.tile.filled())
    }

    /// Returns the non-air pixels that have paint.
    pub fn painted(self) -> Plane {
        let mut painted = EMPTY;
        self.looks.mark_repainted(Looks::NONE, &mut painted);
        plane::and(&painted, self.tile.filled())
    }

    /// Iterates over `pixels` with their paint, in row-major order.
    #[cfg(feature = "save")]
    pub fn paint_of(self, pixels: Plane) -> impl Iterator<Item = ([usize; 2], Colour)> {
        (0..64).flat_map(move |y| ones(pixels[y]).map(move |x| ([x, y], self.looks.paint_at(x, y))))
    }

    /// Returns the pixels whose material, paint, marks, fluid, speed or wear differ.
    pub fn difference(self, other: Self) -> Plane {
        let mut differing = EMPTY;
        if !self.looks.is_shared_with(other.looks) {
            for mark in Mark::ALL {
                if self.looks.marked(mark).or(other.looks.marked(mark)).is_some() {
                    differing =
                        plane::or(&differing, &plane::xor(&self.marked(mark), &other.marked(mark)));
                }
            }
            self.looks.mark_repainted(other.looks, &mut differing);
            differing = plane::and(&differing, self.tile.filled());
        }
        if !self.fluids.is_shared_with(other.fluids) {
            differing = plane::or(&differing, &self.fluids.difference(other.fluids));
        }
        if !self.wear.is_shared_with(other.wear) {
            differing = plane::or(&differing, &self.wear.difference(other.wear));
        }
        if !std::ptr::eq(self.tile, other.tile) {
            differing = plane::or(&differing, &self.tile.difference(other.tile));
        }
        differing
    }

    /// Returns the hashes of the tile's paint and of its refill marks, as specified in
    /// `docs/formats.md`.
    #[cfg(feature = "save")]
    pub(super) fn looks_hashes(self) -> [u64; 2] {
        let pixels = self.paint_of(self.painted());
        let bytes: Vec<_> =
            pixels.map(|([x, y], [r, g, b, a])| [x as u8, y as u8, r, g, b, a]).collect();
        let paint = xxhash_rust::xxh3::xxh3_64(bytes.as_flattened());
        let bare = self.marked(Mark::Bare);
        [
            if bare == EMPTY { paint } else { plane::hash(&bare, paint) },
            plane::hash(&self.marked(Mark::Refilled), 0),
        ]
    }
}
