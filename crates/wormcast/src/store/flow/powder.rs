//! Sand, and any other powder.
//!
//! A grain falls a pixel if it has a gap below, under any number of grains that fall with it. Else it
//! slides a pixel down to one side, if both that pixel and the one beside the grain are open, so that
//! it cannot cross a diagonal wall. Water is open to it, and takes the place that it leaves.
//!
//! ```text
//!  a . b     Two grains may want one gap. In even rows `b` gives way, and in odd ones `a`.
//!  # . #     One that can go either way goes by its place on a chessboard.
//! ```

use std::array::from_fn;

use multiversion::multiversion;

use super::{Ascent, Setting, over_gaps, with_row_below};
use crate::flow::Flow;
use crate::geometry::Rect;
use crate::material::{Material, MaterialSet};
use crate::store::plane::{self, Cover, EMPTY, Plane, TILE, Word};
use crate::store::sparse::Leaf;
use crate::store::{Mark, Store};

/// The pixels of an even row that prefer to slide right. In an odd row it is the others.
const CHESSBOARD: u64 = 0x5555_5555_5555_5555;

/// The grains of one tile that move.
struct Moves {
    down: Plane,
    left: Plane,
    right: Plane,
    has_slides: bool,
}

/// One powder's pixels in a tile, before and after its own grains have moved.
struct Change {
    origin: [i32; 2],
    material: Material,
    flipped: Plane,
}

#[derive(Default)]
struct Plan {
    changes: Vec<Change>,
    /// Grains that move into another tile.
    spills: Vec<(Word, Material)>,
    /// Where water rises into the place of a grain.
    risen: Vec<Word>,
    brinks: Vec<Rect>,
}

/// What lies round a tile, for each of its rows and one more: in it, a pixel to the left, and to the right.
struct Around {
    here: [u64; 65],
    left: [u64; 65],
    right: [u64; 65],
}

impl Around {
    /// `rows` gives a tile's rows and the one below, and gave `here` for this one.
    #[inline(always)]
    fn read([x, y]: [i32; 2], here: [u64; 65], rows: impl Fn([i32; 2]) -> [u64; 65]) -> Self {
        let mut left = rows([x - TILE, y]);
        let mut right = rows([x + TILE, y]);
        for y in 0..65 {
            left[y] = here[y] << 1 | left[y] >> 63;
            right[y] = here[y] >> 1 | right[y] << 63;
        }
        Self { here, left, right }
    }
}

/// Gives the areas that changed, each in one tile.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn step(store: &mut Store, setting: Setting, tiles: &[[i32; 2]], flow: &mut Flow) -> Vec<Rect> {
    let mut plan = Plan { changes: Vec::with_capacity(tiles.len()), ..Plan::default() };
    let mut ascent = Ascent::new(tiles);
    while let Some((origin, [falls_below, lifts_below])) = ascent.next() {
        let grains = store.grid.tile(origin).plane_of(setting.powders);
        let Some(moves) = choose(store, setting, origin, &grains, falls_below) else { continue };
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

/// Gives `None` if nothing moves.
#[inline(always)]
fn choose(
    store: &Store,
    setting: Setting,
    origin: [i32; 2],
    grains: &Plane,
    falls_below: u64,
) -> Option<Moves> {
    let here = store.open_rows(origin, setting);
    let down = over_gaps(grains, &here, falls_below);
    let mut moves = Moves { down, left: EMPTY, right: EMPTY, has_slides: false };
    if plane::is_empty(&plane::xor(grains, &down)) {
        return Some(moves);
    }
    let open = Around::read(
        origin,
        here,
        #[inline(always)]
        |origin| store.open_rows(origin, setting),
    );
    let mut any = 0;
    let mut at_edges = 0;
    for y in 0..64 {
        let resting = grains[y] & !down[y];
        let is_odd = 0u64.wrapping_sub(y as u64 & 1);
        moves.left[y] = resting & open.left[y] & open.left[y + 1] & !(grains[y] << 2 & !is_odd);
        moves.right[y] = resting & open.right[y] & open.right[y + 1] & !(grains[y] >> 2 & is_odd);
        any |= moves.left[y] | moves.right[y];
        at_edges |=
            u64::from(moves.left[y] << 62 & !is_odd | moves.right[y] >> 62 & is_odd != 0) << y;
    }
    if any == 0 {
        return (!plane::is_empty(&down)).then_some(moves);
    }
    moves.has_slides = true;
    for y in crate::bits::ones(at_edges) {
        let grains_from =
            |dx: i32| store.materials_row([origin[0] + dx, origin[1] + y as i32], setting.powders);
        match y % 2 {
            0 => moves.left[y] &= !grains_from(-2),
            _ => moves.right[y] &= !grains_from(2),
        }
    }
    for y in 0..64 {
        moves.right[y] &= !moves.left[y] | CHESSBOARD << (y & 1);
        moves.left[y] &= !moves.right[y];
    }
    Some(moves)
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
        let water = |origin| {
            store.contains(origin).then(|| store.water(origin)).flatten().unwrap_or(&EMPTY)
        };
        let rows =
            |[x, y]: [i32; 2]| with_row_below(water([x, y]), water([x, y + TILE]), |row| row);
        let wet = Around::read(origin, rows(origin), rows);
        let lifts = over_gaps(&moves.down, &wet.here, lifts_below);
        let mut above = store.materials_row([origin[0], origin[1] - 1], powders);
        for y in 0..64 {
            let bits = lifts[y] & !above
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
            let own = if present.only().is_some() {
                *grains
            } else {
                tile.plane_of(MaterialSet::of(material))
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
            spill(0, 63, landing[63]);
            if moves.has_slides {
                let crossing = |y: usize| own[y] & (moves.left[y] & 1 | moves.right[y] & 1 << 63);
                let rows = (0..64).fold(0, |rows, y| rows | u64::from(crossing(y) != 0) << y);
                for y in crate::bits::ones(rows) {
                    spill(-TILE, y, crossing(y) << 63);
                    spill(TILE, y, crossing(y) >> 63);
                }
            }
            if !store.bounds().encloses(plane::area_of(origin)) {
                let all = plane::count(&flipped);
                store.clip(origin, &mut flipped);
                flow.drained_sand += u64::from(all - plane::count(&flipped));
            }
            self.changes.push(Change { origin, material, flipped });
        }
    }

    /// Notes grains that enter another tile: with its own moves if it has any, so that a tile which
    /// sand only passes through is left alone.
    #[inline(always)]
    fn land(&mut self, word: Word, material: Material) {
        let [x, y] = word.tile();
        let place =
            self.changes.partition_point(|change| (change.origin[1], change.origin[0]) > (y, x));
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
                store.buried_water(area).into_iter().for_each(|word| store.flip_water(word));
            }
            self.risen.into_iter().for_each(|word| store.flip_water(word));
        }
        areas.extend(self.brinks);
        areas
    }
}

impl Store {
    /// Where a grain may go, in a tile and the row below it.
    #[inline(always)]
    fn open_rows(&self, [x, y]: [i32; 2], setting: Setting) -> [u64; 65] {
        let own = self.blocked([x, y], setting.walls, setting.boxes);
        let below = self.blocked([x, y + TILE], setting.walls, setting.boxes);
        with_row_below(
            &own,
            &below,
            #[inline(always)]
            |row| !row,
        )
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
