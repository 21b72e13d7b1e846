//! What an edit did.

use crate::geometry::Rect;
use crate::material::{Material, Tally};
use crate::picture::image::Colour;

/// What an edit did.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// The shape's bounds, clipped to the map.
    pub(super) reach: Rect,
    pub(super) removed: Tally,
    pub(super) added: u64,
    pub(super) painted: u64,
    pub(super) debris: Vec<Debris>,
}

/// A pixel that a carve removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Debris {
    /// Where it was.
    pub pixel: [i32; 2],
    /// What it was made of.
    pub material: Material,
    /// How it looked, paint included.
    pub colour: Colour,
}

impl Edit {
    /// A rectangle in the map that holds every changed pixel. It is empty if there is none.
    pub fn bounds(&self) -> Rect {
        if self.removed.is_empty() && self.added + self.painted == 0 {
            Rect::default()
        } else {
            self.reach
        }
    }

    /// How many pixels of `material` were carved away or filled over. For air it is 0.
    pub fn removed(&self, material: Material) -> u64 {
        self.removed.iter().find(|entry| entry.0 == material).map_or(0, |entry| entry.1)
    }

    /// [`removed`](Self::removed), over all materials.
    #[inline]
    pub fn total_removed(&self) -> u64 {
        self.removed.iter().map(|entry| entry.1).sum()
    }

    #[cfg(feature = "routes")]
    pub(crate) fn removed_by_material(&self) -> impl Iterator<Item = (Material, u64)> {
        self.removed.iter()
    }

    /// How many pixels were filled with anything but air. One that had a material before counts
    /// as removed too, even if it is the same again.
    pub fn added(&self) -> u64 {
        self.added
    }

    /// How many pixels were painted.
    pub fn painted(&self) -> u64 {
        self.painted
    }

    /// The removed pixels, if [`Cut::debris`](crate::Cut::debris) asked for them.
    pub fn debris(&self) -> &[Debris] {
        &self.debris
    }

    /// Adds what a further edit did.
    pub(crate) fn include(&mut self, other: Self) {
        self.reach = self.bounds().union(other.bounds());
        for (material, count) in other.removed.iter() {
            self.removed.add(material, count);
        }
        self.added += other.added;
        self.painted += other.painted;
        self.debris.extend(other.debris);
    }
}
