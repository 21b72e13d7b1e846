//! Keeping a store's wear in step with its ground.

use super::Store;
use super::plane::{EMPTY, Plane};
use super::sparse::Leaf;
use super::wear::Wear;
use super::window::windows;
use crate::geometry::Rect;
use crate::material::MaterialSet;

impl Store {
    pub fn set_wear(&mut self, origin: [i32; 2], wear: Wear) {
        self.wear.set(origin, wear);
    }

    /// Makes some pixels of a tile as worn as they are in `source`.
    pub(super) fn copy_wear(&mut self, origin: [i32; 2], pixels: &Plane, source: &Wear) {
        let own = self.wear.get(origin).unwrap_or(Wear::NONE);
        if !(own.is_empty() && source.is_empty()) && *pixels != EMPTY {
            let mut wear = own.clone();
            wear.set(pixels, |x, y| source.at(x, y));
            self.set_wear(origin, wear);
        }
    }

    /// Clears the wear of all pixels of `materials`. A grain that moved would leave its wear behind.
    pub fn clear_wear_of(&mut self, materials: MaterialSet) {
        for origin in self.wear.origins() {
            self.copy_wear(origin, &self.tile(origin).plane_of(materials), Wear::NONE);
        }
    }

    /// Clears the wear of the air in `area`.
    #[inline(always)]
    pub(super) fn clear_wear_of_air(&mut self, area: Rect) {
        if !self.wear.is_empty() {
            for window in windows(area) {
                self.copy_wear(
                    window.origin,
                    &self.tile(window.origin).filled().map(|row| !row),
                    Wear::NONE,
                );
            }
        }
    }
}
