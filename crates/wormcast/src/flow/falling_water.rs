//! Falling water: water with a gap below it drops one pixel, together with all the water above it.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::columns::{BottomUpTiles, over_gaps, with_row_below};
use super::report::Flow;
use super::surroundings::{blocked, clip, drain_row, inside, water_or_none};
use crate::geometry::{Rect, Sides};
use crate::store::Store;
use crate::store::plane::{self, EMPTY, Plane, TILE, Word};

/// The new positions of the water that fell in this tick, keyed by tile origin.
pub type Fallen = FxHashMap<[i32; 2], Plane>;

/// Drops the water in `tiles` by one pixel. Appends the changed areas, each within one tile, to
/// `moved`.
#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
pub fn step(
    store: &mut Store,
    walls: Sides,
    tiles: &[[i32; 2]],
    moved: &mut Vec<Rect>,
    flow: &mut Flow,
) -> Fallen {
    let mut fallen = Fallen::with_capacity_and_hasher(tiles.len(), Default::default());
    let mut bottom_up = BottomUpTiles::new(tiles);
    // The tile below has already moved, so its top row is open if it was empty or its water fell.
    while let Some((origin @ [x, y], _)) = bottom_up.next() {
        let Some(water) = store.water(origin) else { continue };
        let below = [x, y + TILE];
        let mut gaps = with_row_below(
            &blocked(store, origin, walls, &[]),
            &blocked(store, below, walls, &[]),
            #[inline(always)]
            |row| !row,
        );
        for y in 0..64 {
            gaps[y] &= !water[y];
        }
        gaps[64] &= !water_or_none(store, below)[0];
        let falling = over_gaps(water, &gaps, 0);
        let count = plane::count(&falling);
        if count == 0 {
            continue;
        }
        bottom_up.carry_up(origin, [falling[0], 0]);
        moved.extend(drain_row(store, origin, walls));

        let mut landed = EMPTY;
        landed[1..].copy_from_slice(&falling[..63]);
        clip(store, origin, &mut landed);
        let spill = Word { start: below, bits: falling[63] };
        let spill = Word { bits: inside(store, spill), ..spill };
        flow.water += u64::from(count);
        flow.drained_water += u64::from(count - plane::count(&landed) - spill.bits.count_ones());

        let flipped = plane::xor(&falling, &landed);
        let water = plane::xor(water, &flipped);
        store.set_water(origin, &water);
        moved.extend(plane::extent(&flipped).map(|area| area.shifted(origin)));
        fallen.insert(origin, landed);
        if spill.bits != 0 {
            store.flip_water(spill);
            moved.push(spill.area());
            fallen.entry(below).or_insert(EMPTY)[0] = spill.bits;
        }
    }
    fallen
}
