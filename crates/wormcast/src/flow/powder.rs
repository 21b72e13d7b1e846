//! Moving sand, and any other powder.

use std::array::from_fn;

use multiversion::multiversion;

use super::columns::{BottomUpTiles, over_gaps, with_row_below};
use super::grains::{Beside, Moves, falling_whole_tile};
use super::report::Flow;
use super::surroundings::{Context, clip, drain_row, has_powder, inside, water_or_none};
use crate::geometry::Rect;
use crate::material::{Material, MaterialSet};
use crate::picture::Colour;
use crate::store::Store;
use crate::store::plane::{self, EMPTY, Plane, TILE, Word};

/// The pixels of one tile that toggle between air and one powder in this tick.
struct Change {
    origin: [i32; 2],
    material: Material,
    flipped: Plane,
}

#[derive(Default)]
struct Plan {
    changes: Vec<Change>,
    /// The `order` key of each change, stored separately so that a search does not load the planes.
    places: Vec<u32>,
    /// Grains that move into another tile.
    spills: Vec<(Word, Material)>,
    /// The pixels where water rises to replace a grain.
    risen: Vec<Word>,
    drain_rows: Vec<Rect>,
    /// Where painted grains land, with their paint.
    paint: Vec<([i32; 2], Colour)>,
}

/// Moves the powders in `tiles` by one tick. Returns the changed areas, each within one tile.
#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
pub fn step(store: &mut Store, context: Context, tiles: &[[i32; 2]], flow: &mut Flow) -> Vec<Rect> {
    let mut plan = Plan {
        changes: Vec::with_capacity(tiles.len() * 2),
        places: Vec::with_capacity(tiles.len() * 2),
        ..Plan::default()
    };
    let mut moves = Moves { down: EMPTY, left: EMPTY, right: EMPTY, has_slides: false };
    let mut bottom_up = BottomUpTiles::new(tiles);
    while let Some((origin, [falls_below, lifts_below])) = bottom_up.next() {
        if !has_powder(store, origin, context) {
            continue;
        }
        if let Some((material, falls)) = falling_whole_tile(store, origin, context, falls_below) {
            if falls != 0 {
                bottom_up.carry_up(origin, [falls, 0]);
                plan.add_columns(origin, material, falls, flow);
            }
            continue;
        }
        let grains = store.tile(origin).plane_of(context.powders);
        if !moves.choose(store, context, origin, &grains, falls_below) {
            continue;
        }
        let lifts = match store.has_water() {
            true => plan.lift_water(store, context.powders, origin, &moves, lifts_below),
            false => 0,
        };
        bottom_up.carry_up(origin, [moves.down[0], lifts]);
        plan.drain_rows.extend(drain_row(store, origin, context.walls));
        plan.add(store, context.powders, origin, &grains, &moves, flow);
    }
    plan.apply(store, context)
}

/// Returns a sort key for row-major order.
fn order([x, y]: [i32; 2]) -> u32 {
    (y as u32) << 16 | x as u32
}

impl Plan {
    /// Moves the water that a falling column displaces to the top of that column. Returns the
    /// columns that carry water up into the tile above.
    fn lift_water(
        &mut self,
        store: &Store,
        powders: MaterialSet,
        origin: [i32; 2],
        moves: &Moves,
        lifts_below: u64,
    ) -> u64 {
        let water = |origin| water_or_none(store, origin);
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
        let tile = store.tile(origin);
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
            if material != material.firm() {
                self.carry_paint(store, origin, &leaving, moves);
            }
            let mut flipped = leaving;
            for y in 1..64 {
                flipped[y] ^= landing[y - 1];
            }
            flow.sand += u64::from(plane::count(&leaving));
            let mut spill = |dx: i32, y: usize, bits: u64| {
                let word = Word { start: [origin[0] + dx, origin[1] + y as i32 + 1], bits };
                let inside = inside(store, word);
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
                for y in crate::geometry::bits::ones(rows) {
                    for (dx, bits) in [(-TILE, crossing(y) << 63), (TILE, crossing(y) >> 63)] {
                        if bits != 0 {
                            spill(dx, y, bits);
                        }
                    }
                }
            }
            if !store.bounds().encloses(plane::area_of(origin)) {
                let all = plane::count(&flipped);
                clip(store, origin, &mut flipped);
                flow.drained_sand += u64::from(all - plane::count(&flipped));
            }
            self.push(Change { origin, material, flipped });
        }
    }

    /// Loosened ore and debris take their colours with them.
    fn carry_paint(&mut self, store: &Store, origin: [i32; 2], leaving: &Plane, moves: &Moves) {
        let looks = store.view(origin).looks;
        let is_painted = |origin| store.contains(origin) && store.view(origin).looks.has_paint();
        // An unpainted grain may take the place of a painted one in the tile below.
        let below = [-TILE, 0, TILE].into_iter().flat_map(|dx| [[dx, 0], [dx, TILE]]);
        if !below.into_iter().any(|[dx, dy]| is_painted([origin[0] + dx, origin[1] + dy])) {
            return;
        }
        for (y, &row) in leaving.iter().enumerate() {
            for x in crate::geometry::bits::ones(row) {
                let dx = (moves.right[y] >> x & 1) as i32 - (moves.left[y] >> x & 1) as i32;
                let to = [origin[0] + x as i32 + dx, origin[1] + y as i32 + 1];
                self.paint.extend(store.contains(to).then(|| (to, looks.paint_at(x, y))));
            }
        }
    }

    /// Records that these whole columns of a tile fall by one pixel.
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

    /// Records grains that enter another tile. They are merged into that tile's own change if it
    /// has one, so that a tile which sand only passes through is not rewritten.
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
    fn apply(self, store: &mut Store, context: Context) -> Vec<Rect> {
        let mut areas = Vec::with_capacity(self.changes.len() + self.spills.len());
        for changes in self.changes.chunk_by(|a, b| a.origin == b.origin) {
            let origin = changes[0].origin;
            if changes.iter().all(|change| plane::is_empty(&change.flipped)) {
                continue;
            }
            let flips = changes.iter().map(|change| (change.material, &change.flipped));
            store.flip_materials(origin, flips, context.has_art);
            for Change { flipped, .. } in changes {
                areas.extend(plane::extent(flipped).map(|area| area.shifted(origin)));
            }
        }
        for &(word, material) in &self.spills {
            store.add_word(word, material, context.has_art);
            areas.push(word.area());
        }
        for grains in self.paint.chunk_by(|a, b| Word::of(a.0).tile() == Word::of(b.0).tile()) {
            areas.push(store.repaint(grains));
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
        areas.extend(self.drain_rows);
        areas
    }
}
