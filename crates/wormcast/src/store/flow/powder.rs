//! Moving sand, and any other powder.

use std::array::from_fn;

use multiversion::multiversion;

use super::grains::{Beside, Moves};
use super::report::Flow;
use super::{Ascent, Setting, over_gaps, with_row_below};
use crate::geometry::Rect;
use crate::material::{Material, MaterialSet};
use crate::store::plane::{self, Cover, EMPTY, Plane, TILE, Word};
use crate::store::sparse::Leaf;
use crate::store::{Mark, Store};

/// One powder's pixels in a tile, before and after its own grains have moved.
struct Change {
    origin: [i32; 2],
    material: Material,
    flipped: Plane,
}

#[derive(Default)]
struct Plan {
    changes: Vec<Change>,
    /// The `order` of each, to search without touching them.
    places: Vec<u32>,
    /// Grains that move into another tile.
    spills: Vec<(Word, Material)>,
    /// Where water rises into the place of a grain.
    risen: Vec<Word>,
    brinks: Vec<Rect>,
}

/// Gives the areas that changed, each in one tile.
#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
pub fn step(store: &mut Store, setting: Setting, tiles: &[[i32; 2]], flow: &mut Flow) -> Vec<Rect> {
    let mut plan = Plan {
        changes: Vec::with_capacity(tiles.len() * 2),
        places: Vec::with_capacity(tiles.len() * 2),
        ..Plan::default()
    };
    let mut moves = Moves { down: EMPTY, left: EMPTY, right: EMPTY, has_slides: false };
    let mut ascent = Ascent::new(tiles);
    while let Some((origin, [falls_below, lifts_below])) = ascent.next() {
        if !store.has_powder(origin, setting) {
            continue;
        }
        if let Some((material, falls)) = store.sinking_whole(origin, setting, falls_below) {
            if falls != 0 {
                ascent.carry_up(origin, [falls, 0]);
                plan.add_columns(origin, material, falls, flow);
            }
            continue;
        }
        let grains = store.grid.tile(origin).plane_of(setting.powders);
        if !moves.choose(store, setting, origin, &grains, falls_below) {
            continue;
        }
        let lifts = match store.has_water() {
            true => plan.lift_water(store, setting.powders, origin, &moves, lifts_below),
            false => 0,
        };
        ascent.carry_up(origin, [moves.down[0], lifts]);
        plan.brinks.extend(store.brink(origin, setting.walls));
        plan.add(store, setting.powders, origin, &grains, &moves, flow);
    }
    plan.apply(store, setting)
}

/// Rises in reading order.
fn order([x, y]: [i32; 2]) -> u32 {
    (y as u32) << 16 | x as u32
}

impl Plan {
    /// The water that a falling column lands in comes out at its top. Gives the columns that carry
    /// some up into the tile above.
    fn lift_water(
        &mut self,
        store: &Store,
        powders: MaterialSet,
        origin: [i32; 2],
        moves: &Moves,
        lifts_below: u64,
    ) -> u64 {
        let water = |origin| store.water_or_none(origin);
        let rows =
            |[x, y]: [i32; 2]| with_row_below(water([x, y]), water([x, y + TILE]), |row| row);
        let here = rows(origin);
        let wet = Beside::read(origin, &here, rows);
        let lifts = over_gaps(&moves.down, &here, lifts_below);
        let mut above = store.materials_row([origin[0], origin[1] - 1], powders);
        for (y, lifted) in lifts.iter().enumerate() {
            let bits = lifted & !above
                | moves.left[y] & wet.left[y + 1]
                | moves.right[y] & wet.right[y + 1];
            self.risen.extend(
                (bits != 0).then_some(Word { start: [origin[0], origin[1] + y as i32], bits }),
            );
            above = moves.down[y];
        }
        lifts[0]
    }

    #[inline(always)]
    fn add(
        &mut self,
        store: &Store,
        powders: MaterialSet,
        origin: [i32; 2],
        grains: &Plane,
        moves: &Moves,
        flow: &mut Flow,
    ) {
        let tile = store.grid.tile(origin);
        let present = tile.materials().and(powders);
        for material in present.iter() {
            let own = match present.only() {
                Some(_) => grains,
                None => &tile.plane_of(MaterialSet::of(material)),
            };
            let leaving: Plane =
                from_fn(|y| own[y] & (moves.down[y] | moves.left[y] | moves.right[y]));
            let landing: Plane = from_fn(|y| {
                own[y] & moves.down[y]
                    | (own[y] & moves.left[y]) >> 1
                    | (own[y] & moves.right[y]) << 1
            });
            let mut flipped = leaving;
            for y in 1..64 {
                flipped[y] ^= landing[y - 1];
            }
            flow.sand += u64::from(plane::count(&leaving));
            let mut spill = |dx: i32, y: usize, bits: u64| {
                let word = Word { start: [origin[0] + dx, origin[1] + y as i32 + 1], bits };
                let inside = store.inside(word);
                flow.drained_sand += u64::from((bits ^ inside).count_ones());
                if inside != 0 {
                    self.land(Word { bits: inside, ..word }, material);
                }
            };
            if landing[63] != 0 {
                spill(0, 63, landing[63]);
            }
            if moves.has_slides {
                let crossing = |y: usize| own[y] & (moves.left[y] & 1 | moves.right[y] & 1 << 63);
                let rows = (0..64).fold(0, |rows, y| rows | u64::from(crossing(y) != 0) << y);
                for y in crate::bits::ones(rows) {
                    for (dx, bits) in [(-TILE, crossing(y) << 63), (TILE, crossing(y) >> 63)] {
                        if bits != 0 {
                            spill(dx, y, bits);
                        }
                    }
                }
            }
            if !store.bounds().encloses(plane::area_of(origin)) {
                let all = plane::count(&flipped);
                store.clip(origin, &mut flipped);
                flow.drained_sand += u64::from(all - plane::count(&flipped));
            }
            self.push(Change { origin, material, flipped });
        }
    }

    /// Notes that these whole columns of a tile fall a pixel.
    #[inline(always)]
    fn add_columns(&mut self, [x, y]: [i32; 2], material: Material, columns: u64, flow: &mut Flow) {
        flow.sand += u64::from(columns.count_ones() * 64);
        self.land(Word { start: [x, y + TILE], bits: columns }, material);
        let mut flipped = EMPTY;
        flipped[0] = columns;
        self.push(Change { origin: [x, y], material, flipped });
    }

    #[inline(always)]
    fn push(&mut self, change: Change) {
        self.places.push(order(change.origin));
        self.changes.push(change);
    }

    /// Notes grains that enter another tile: with its own moves if it has any, so that a tile which
    /// sand only passes through is left alone.
    #[inline(always)]
    fn land(&mut self, word: Word, material: Material) {
        let [x, y] = word.tile();
        let place = self.places.partition_point(|&place| place > order([x, y]));
        match self.changes.get_mut(place) {
            Some(change) if (change.origin, change.material) == ([x, y], material) => {
                change.flipped[word.row()] ^= word.bits
            }
            _ => self.spills.push((word, material)),
        }
    }

    #[inline(always)]
    fn apply(self, store: &mut Store, setting: Setting) -> Vec<Rect> {
        let mut areas = Vec::with_capacity(self.changes.len() + self.spills.len());
        for changes in self.changes.chunk_by(|a, b| a.origin == b.origin) {
            let origin = changes[0].origin;
            if changes.iter().all(|change| plane::is_empty(&change.flipped)) {
                continue;
            }
            store.grid.edit(
                origin,
                #[inline(always)]
                |tile| match changes {
                    [only] => tile.flip(only.material, &only.flipped),
                    _ => tile
                        .flip_all(changes.iter().map(|change| (change.material, &change.flipped))),
                },
            );
            for Change { flipped, .. } in changes {
                areas.extend(plane::extent(flipped).map(|area| area.shifted(origin)));
                if store.is_dressed(origin, setting) {
                    store.undress(origin, &Cover::whole(*flipped), setting);
                }
            }
        }
        for &(word, material) in &self.spills {
            store.grid.edit(
                word.start,
                #[inline(always)]
                |tile| tile.add_row(word.row(), word.bits, material),
            );
            areas.push(word.area());
            if store.is_dressed(word.start, setting) {
                store.undress(word.tile(), &Cover::of_word(word), setting);
            }
        }
        if store.has_water() {
            for &area in &areas {
                for word in store.buried_water(area) {
                    store.flip_water(word);
                }
            }
            for word in self.risen {
                store.flip_water(word);
            }
        }
        areas.extend(self.brinks);
        areas
    }
}

impl Store {
    #[inline(always)]
    pub(super) fn has_powder(&self, origin: [i32; 2], setting: Setting) -> bool {
        !self.grid.tile(origin).materials().and(setting.powders).is_empty()
    }

    #[inline(always)]
    fn is_dressed(&self, pixel: [i32; 2], setting: Setting) -> bool {
        setting.has_art || self.looks.get(pixel).is_some_and(|looks| !looks.is_empty())
    }

    /// Makes the pixels that a powder has entered or left show their material's own look.
    fn undress(&mut self, origin: [i32; 2], cover: &Cover, setting: Setting) {
        let looks = self.looks.entry(origin);
        looks.wipe(cover);
        if setting.has_art {
            looks.mark(Mark::Refilled, cover);
        } else if looks.is_empty() {
            self.looks.prune(origin);
        }
    }
}
