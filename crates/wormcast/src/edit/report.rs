//! The result of an edit.

use crate::geometry::Rect;
use crate::material::{Material, Tally};
use crate::picture::image::Colour;

/// The result of an edit: its bounding box, and how many pixels it removed, added and painted.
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
    /// The pixel's position.
    pub pixel: [i32; 2],
    /// The pixel's material before it was removed.
    pub material: Material,
    /// The pixel's colour before it was removed, including paint.
    pub colour: Colour,
}

impl Debris {
    /// Creates a pixel to [throw](crate::Breaker::throw), such as dirt that a player has carried.
    pub fn new(pixel: [i32; 2], material: Material, colour: Colour) -> Self {
        Self { pixel, material, colour }
    }
}

impl Edit {
    /// Returns a rectangle inside the map that contains every changed pixel. It is empty if nothing
    /// changed.
    pub fn bounds(&self) -> Rect {
        if self.removed.is_empty() && self.added + self.painted == 0 {
            Rect::default()
        } else {
            self.reach
        }
    }

    /// Returns how many pixels of `material` were carved away or overwritten. Returns 0 for air.
    pub fn removed(&self, material: Material) -> u64 {
        self.removed.iter().filter(|entry| entry.0.firm() == material).map(|entry| entry.1).sum()
    }

    /// Returns the sum of [`removed`](Self::removed) over all materials.
    #[inline]
    pub fn total_removed(&self) -> u64 {
        self.removed.iter().map(|entry| entry.1).sum()
    }

    /// Iterates over the materials that were [`removed`](Self::removed), each once, with their counts.
    pub fn removed_by_material(&self) -> impl Iterator<Item = (Material, u64)> {
        let mut firm = Tally::default();
        self.removed.iter().for_each(|(material, count)| firm.add(material.firm(), count));
        (0..).map_while(move |index| firm.iter().nth(index))
    }

    /// Returns how many pixels were filled with a material other than air. A pixel that was not air
    /// before also counts as removed, even if it was filled with the same material.
    pub fn added(&self) -> u64 {
        self.added
    }

    /// Returns how many pixels were painted.
    pub fn painted(&self) -> u64 {
        self.painted
    }

    /// Returns the removed pixels. The list is empty unless [`Cut::debris`](crate::Cut::debris) was
    /// set.
    pub fn debris(&self) -> &[Debris] {
        &self.debris
    }

    /// Merges the result of another edit into this one.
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
