//! Finding connected ground with a scanline flood fill.

use std::collections::BTreeMap;

use super::{Anchors, Island};
use crate::geometry::Rect;
use crate::geometry::bits::{runs, runs_containing};
use crate::material::MaterialSet;
use crate::store::plane::EMPTY;
use crate::store::{Plane, Word, windows};
use crate::terrain::Terrain;

/// A piece's image covers its bounding box, so that box has the same size limit as a stamp.
const MAX_ISLAND_SIDE: u32 = 4096;

/// The flood fill's state for one tile.
struct Marks {
    /// Anchor pixels, and the pixels of pieces that have already been flooded.
    resolved: Plane,
    /// Pixels of the piece being flooded.
    current: Plane,
}

pub struct Flood<'a> {
    terrain: &'a Terrain,
    anchors: Anchors,
    /// The materials that are not anchors.
    loose: MaterialSet,
    marks: BTreeMap<[i32; 2], Box<Marks>>,
}

impl<'a> Flood<'a> {
    pub fn new(terrain: &'a Terrain, anchors: Anchors) -> Self {
        Self { terrain, anchors, loose: anchors.loose_in(terrain), marks: BTreeMap::new() }
    }

    /// Returns the loose islands in or touching `area`.
    pub fn islands(&mut self, area: Rect) -> Vec<Island> {
        let terrain = self.terrain;
        let mut islands = Vec::new();
        let seeds = if area.is_empty() { area } else { area.grown(1) };
        for window in windows(seeds.intersection(terrain.bounds())) {
            let filled = terrain.store.view(window.origin).tile.filled();
            for y in window.rows.clone() {
                for run in runs(filled[y] & window.columns) {
                    islands.extend(self.island_at(window.word(y, 1 << run.start)));
                }
            }
        }
        islands
    }

    /// Returns the island that contains `part`, an island of another terrain. Returns `None` if
    /// that ground is anchored or was already found.
    pub fn island_containing(&mut self, part: &Island) -> Option<Island> {
        let filled = |&word: &Word| Word { bits: self.terrain.store.filled_in(word), ..word };
        let seeds = part.words.iter().map(filled).find(|word| word.bits != 0)?;
        self.island_at(Word { bits: 1 << seeds.bits.trailing_zeros(), ..seeds })
    }

    fn marks(&mut self, word: Word) -> &mut Marks {
        let terrain = self.terrain;
        let fixed = MaterialSet::NON_AIR.without(self.loose);
        self.marks.entry(word.tile()).or_insert_with(|| {
            Box::new(Marks {
                resolved: terrain.store.view(word.start).tile.plane_of(fixed),
                current: EMPTY,
            })
        })
    }

    /// Flood-fills from `seed`, and stops as soon as the piece turns out to be anchored.
    fn island_at(&mut self, seed: Word) -> Option<Island> {
        let terrain = self.terrain;
        let Anchors { max_pixels, sides, .. } = self.anchors;
        let mut pending = vec![seed];
        let mut words = Vec::new();
        let mut area = Rect::default();
        let mut pixel_count = 0u64;
        let mut is_anchored = false;
        while let Some(seeds) = pending.pop().filter(|_| !is_anchored) {
            if !terrain.store.contains(seeds.start) {
                continue;
            }
            let row = seeds.row();
            let filled = terrain.store.view(seeds.start).tile.filled()[row];
            if filled & seeds.bits == 0 {
                continue;
            }
            let marks = self.marks(seeds);
            let new =
                Word { bits: runs_containing(filled, seeds.bits) & !marks.current[row], ..seeds };
            if new.bits == 0 {
                continue;
            }
            // An earlier loose piece touches no other ground, so reaching a resolved pixel means
            // being anchored.
            is_anchored = new.bits & marks.resolved[row] != 0;
            marks.current[row] |= new.bits;
            words.push(new);
            pixel_count += u64::from(new.bits.count_ones());
            area = area.union(new.area());
            is_anchored |= pixel_count > max_pixels.into()
                || area.width.max(area.height) > MAX_ISLAND_SIDE
                || sides.crossed_by(area.grown(1), terrain.bounds());
            pending.extend(new.grown().filter(|word| word.bits != 0));
        }
        for &word in &words {
            let marks = self.marks(word);
            marks.current[word.row()] = 0;
            marks.resolved[word.row()] |= word.bits;
        }
        (!is_anchored).then(|| Island::of_words(words, area, self.loose))
    }
}
