//! Telling what an edit cut loose from what hung in the air before it.

use rustc_hash::FxHashMap;

use super::anchors::Anchors;
use super::flood::{Flood, Ground, Part, surroundings};
use super::island::Island;
use crate::geometry::Rect;
use crate::material::MaterialSet;
use crate::store::plane::{self, EMPTY};
use crate::store::{Plane, windows};
use crate::terrain::Terrain;

impl Terrain {
    /// Returns the islands that edits in `area` have cut loose since `before`, an earlier clone.
    ///
    /// Unlike [`islands`](Self::islands), this leaves floating scenery alone. If scenery has been
    /// cut in pieces, the largest stays and the rest are loose. Powders, and materials that stop
    /// nothing, hold nothing up and join nothing.
    ///
    /// ```
    /// use wormcast::{Anchors, Material, Rect, Replace, Terrain};
    ///
    /// // A cloud, with its tip cut off.
    /// let mut land = Terrain::new(100, 50)?;
    /// land.fill(Rect::new(20, 10, 60, 9), Material::DIRT, Replace::Air);
    /// let before = land.clone();
    /// let edit = land.carve(Rect::new(30, 0, 5, 50));
    ///
    /// let loose = land.cut_loose(&before, edit.bounds(), Anchors::default());
    /// assert_eq!((loose.len(), loose[0].area()), (1, Rect::new(20, 10, 10, 9)));
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn cut_loose(&self, before: &Self, area: Rect, anchors: Anchors) -> Vec<Island> {
        if before.bounds() != self.bounds() {
            return Vec::new();
        }
        let edited =
            windows(area.intersection(self.bounds())).map(|window| (window.origin, window.plane()));
        self.cut_loose_within(before, edited, anchors, |_| EMPTY)
    }

    /// Like `cut_loose`, for edits within some pixels of each tile. `ignored` returns the pixels of a
    /// tile that count as air in both terrains.
    pub(crate) fn cut_loose_within(
        &self,
        before: &Self,
        edited: impl Iterator<Item = Part>,
        anchors: Anchors,
        ignored: impl Fn([i32; 2]) -> Plane,
    ) -> Vec<Island> {
        let firm = |terrain: &Self, origin, among: MaterialSet| {
            let (tile, among) = (terrain.store.tile(origin), terrain.table.firm().and(among));
            if tile.materials().and(among).is_empty() {
                return EMPTY;
            }
            plane::combine(&tile.plane_of(among), &ignored(origin), |pixels, ignored| {
                pixels & !ignored
            })
        };
        let lost = edited.filter_map(|(origin, within)| {
            let all = |terrain: &Self| terrain.store.tile(origin).plane_of(terrain.table.firm());
            let (lost, new) = (all(before), all(self));
            let lost = plane::combine(&lost, &new, |old, new| old & !new);
            if plane::is_empty(&lost) {
                return None;
            }
            let ignored = ignored(origin);
            let lost = plane::combine(&lost, &ignored, |lost, ignored| lost & !ignored);
            if plane::is_empty(&lost) {
                return None;
            }
            let new = plane::combine(&new, &ignored, |new, ignored| new & !ignored);
            let mut harmless = harmless(&lost, &new);
            if anchors.sides.crossed_by(plane::area_of(origin), self.bounds()) {
                harmless = EMPTY;
            }
            let anchors =
                firm(before, origin, MaterialSet::NON_AIR.without(anchors.loose_in(before)));
            let lost = std::array::from_fn(|y| lost[y] & within[y] & (anchors[y] | !harmless[y]));
            (!plane::is_empty(&lost)).then_some((origin, lost))
        });
        let holes = connected_sets(self.bounds(), lost.collect());

        let loose = anchors.loose_in(self);
        let fixed = |terrain: &Self| MaterialSet::NON_AIR.without(anchors.loose_in(terrain));
        let ground = |origin| Ground {
            passable: firm(self, origin, MaterialSet::NON_AIR),
            anchors: self.store.tile(origin).plane_of(fixed(self)),
        };
        let mut flood =
            Flood::new(self.bounds(), ground).anchored_by(anchors.sides, anchors.max_pixels);
        for (area, hole) in holes {
            let held_anchor = |(origin, lost): &Part| {
                !plane::is_empty(&plane::and(lost, &firm(before, *origin, fixed(before))))
            };
            let group = flood.add_group(
                anchors.sides.crossed_by(area.grown(1), self.bounds())
                    || hole.iter().any(held_anchor),
            );
            for (origin, rim) in
                hole.iter().flat_map(surroundings).filter(|rim| self.store.contains(rim.0))
            {
                flood.add_seeds(
                    group,
                    &(origin, plane::and(&rim, &firm(before, origin, MaterialSet::NON_AIR))),
                );
            }
        }
        flood
            .loose_pieces()
            .into_iter()
            .map(|(area, parts)| Island::of_parts(&parts, area, loose))
            .collect()
    }
}

/// Returns the `lost` pixels whose loss cannot have split anything, as is so for most that a fire takes:
/// no other beside them was lost, and the `ground` round them is still one piece. The tile's rim is left out.
fn harmless(lost: &Plane, ground: &Plane) -> Plane {
    let mut harmless = EMPTY;
    for y in 1..63 {
        let crowded =
            ring([lost[y - 1], lost[y], lost[y + 1]]).into_iter().fold(0, |any, row| any | row);
        let joints = joints([ground[y - 1], ground[y], ground[y + 1]]);
        harmless[y] = lost[y] & !(crowded | joints | 1 | 1 << 63);
    }
    harmless
}

/// Returns the eight neighbours of each pixel of the middle row, clockwise from the one above.
#[inline]
fn ring([above, own, below]: [u64; 3]) -> [u64; 8] {
    [above, above >> 1, own >> 1, below >> 1, below, below << 1, own << 1, above << 1]
}

/// Returns the pixels of the middle row round which the ground is in several pieces.
#[inline]
pub(crate) fn joints(rows: [u64; 3]) -> u64 {
    // Going round the ring, a new piece begins after each side that is open.
    let ground = ring(rows);
    let (mut one, mut two) = (0, 0);
    for side in [0, 2, 4, 6] {
        let begins = !ground[side] & (ground[side + 1] | ground[(side + 2) % 8]);
        (one, two) = (one | begins, two | one & begins);
    }
    two
}

/// Splits some pixels into the sets that touch each other.
pub(crate) fn connected_sets(map: Rect, parts: Vec<Part>) -> Vec<(Rect, Vec<Part>)> {
    let by_tile: FxHashMap<_, _> = parts.iter().map(|(origin, pixels)| (*origin, pixels)).collect();
    let ground =
        |origin| Ground { passable: **by_tile.get(&origin).unwrap_or(&&EMPTY), anchors: EMPTY };
    let mut flood = Flood::new(map, ground);
    let group = flood.add_group(true);
    parts.iter().for_each(|part| flood.add_seeds(group, part));
    flood.loose_pieces()
}
