//! What a terrain remembers between ticks, so that the next one need not examine every tile.

use super::report::Reacted;
use super::selection::Selection;
use super::sheet::{REACH, Sheet, kind};
use super::waking::LIQUID_REACH;
use crate::geometry::{Rect, Sides};
use crate::material::Substance;
use crate::store::{Effect, TILE, plane, windows};
use crate::terrain::Terrain;

#[derive(Clone, Default)]
pub struct Activity {
    /// The log's length after the last tick's own entries.
    pub(super) position: u64,
    walls: Sides,
    sea_level: Option<i32>,
    boxes: Vec<Rect>,
    has_seen_liquid: bool,
    /// The tiles that the next tick must examine.
    pub(super) due: Vec<[i32; 2]>,
    /// The tiles whose pools may not be level. A tile may be listed several times.
    pub(super) unlevel: Vec<[i32; 2]>,
    pub(super) reacted: Vec<Reacted>,
}

impl Activity {
    /// Returns the areas that have been edited since the last tick.
    pub(super) fn edits(&mut self, terrain: &Terrain) -> Vec<Rect> {
        let log = terrain.store.log(Effect::Fluids);
        let edits =
            log.since(self.position, Effect::Fluids).filter(|_| self.walls == terrain.walls);
        let mut edits = edits.unwrap_or_else(|| vec![terrain.bounds()]);
        if std::mem::replace(&mut self.sea_level, terrain.sea_level) != terrain.sea_level {
            let map = terrain.bounds();
            let [right, bottom] = [map.right() - 1, map.bottom() - 1];
            edits.extend([
                Rect { width: 1, ..map },
                Rect { x: right, width: 1, ..map },
                Rect { y: bottom, height: 1, ..map },
            ]);
        }
        (self.position, self.walls) = (log.end(), terrain.walls);
        edits
    }

    /// Returns the tiles near each box of the last tick that had powder near it, if the boxes have moved.
    pub(super) fn released_by(&mut self, terrain: &Terrain, boxes: &[Rect]) -> Vec<[i32; 2]> {
        if self.boxes == boxes {
            return Vec::new();
        }
        let has_powder = |origin| {
            !terrain.store.tile(origin).materials().and(terrain.table.powders()).is_empty()
        };
        let near = |area: &Rect| {
            windows(area.grown(REACH as u32).intersection(terrain.bounds()))
                .map(|window| window.origin)
        };
        let tiles =
            self.boxes.iter().filter(|area| near(area).any(has_powder)).flat_map(near).collect();
        boxes.clone_into(&mut self.boxes);
        tiles
    }

    /// Examines the tiles that are due, and those that `edits` may have set moving.
    pub(super) fn begin(&mut self, sheet: &mut Sheet, mut edits: Vec<Rect>) {
        sheet.has_seen_liquid = self.has_seen_liquid;
        sheet.examine_all(&mut self.due);
        let map = sheet.terrain.bounds();
        if edits.iter().map(|area| area.pixel_count()).sum::<u64>() > map.pixel_count() {
            edits = vec![map];
        }
        for area in edits.into_iter().map(|area| area.grown(REACH as u32)) {
            for origin in windows(area.intersection(map)).map(|window| window.origin) {
                if is_buried(sheet.terrain, origin) {
                    continue;
                }
                let tile = sheet.examine(origin);
                self.unlevel
                    .extend(tile.filter(|&tile| sheet.has(tile, kind::LIQUID)).map(|_| origin));
            }
            if sheet.terrain.store.has_fluids() {
                let wide =
                    Rect { y: area.y, height: area.height, ..area.grown(LIQUID_REACH as u32 * 64) };
                for origin in windows(wide.intersection(map)).map(|window| window.origin) {
                    if sheet.terrain.has_liquid_in_tile(origin) && !is_buried(sheet.terrain, origin)
                    {
                        sheet.examine(origin);
                    }
                }
            }
        }
    }

    pub(super) fn end(&mut self, sheet: &Sheet) {
        self.has_seen_liquid |= sheet.liquids != 0;
        let due = sheet.examined.iter().copied().filter(|&tile| sheet.is_due(tile)).collect();
        // In this order, the next tick walks through memory in a straight line and has little to sort.
        for tile in sheet.in_order(due, 1) {
            let origin = sheet.tile(tile).origin;
            self.due.push(origin);
            let resting = Selection::of(kind::LIQUID).resting();
            if sheet.has(tile, kind::LIQUID) && !plane::is_empty(&sheet.select(tile, resting)) {
                self.unlevel.push(origin);
            }
        }
    }
}

/// Returns whether a tile and all round it are full of one resting substance that starts no reaction.
/// Nothing can start there, so the depths of a sea or a desert need not be copied.
fn is_buried(terrain: &Terrain, [x, y]: [i32; 2]) -> bool {
    let (store, chemistry) = (&terrain.store, &terrain.table.chemistry);
    let filling = |origin| {
        let (material, fluids) = (store.tile(origin).uniform()?, store.fluids(origin));
        match fluids.uniform() {
            Some(fluid) => (chemistry.liquids().contains(fluid)
                && !chemistry.rules.fluids.contains(fluid))
            .then_some(Substance::from(fluid)),
            None => (fluids.planes().is_empty() && !chemistry.rules.materials.contains(material))
                .then_some(material.into()),
        }
    };
    let around = Rect::new(x - TILE, y - TILE, 3 * TILE as u32, 3 * TILE as u32);
    filling([x, y]).is_some_and(|own| {
        terrain.bounds().encloses(around)
            && windows(around).all(|window| filling(window.origin) == Some(own))
    })
}
