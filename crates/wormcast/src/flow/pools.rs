//! Finding pools of water, their surface pixels, and the gaps that they can flow into.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::falling_water::Fallen;
use super::flood_fill::TileFloodFill;
use super::surroundings::{blocked, inside, water_or_none};
use crate::geometry::Sides;
use crate::geometry::bits::ones;
use crate::store::Store;
use crate::store::plane::{self, EMPTY, Plane, TILE, Word};

/// How far water flows along a row in one tick, in pixels. At 1, a flood would advance as a
/// vertical wall.
pub const REACH: u32 = 8;

/// Only gaps within this many rows of the lowest gap are filled. Otherwise a flood would pile up
/// behind its front.
pub const FRONT_HEIGHT: i32 = 12;

/// The pool search's working state for one tile.
struct PoolTile {
    origin: [i32; 2],
    /// The still water (water that did not fall in this tick) that is not yet assigned to a pool.
    unseen: Plane,
    /// The still water with no still water above it in this tile, and the last row of still water.
    /// The search changes neither.
    tops: Plane,
    last_row: u64,
    /// The pixels that water can enter, including those with falling water.
    gaps: Plane,
    is_full: bool,
    /// The first and last columns of the still water and of `gaps`, with one bit per row.
    still_ends: [u64; 2],
    gap_ends: [u64; 2],
    /// The indices of the tiles to the left, right, above and below, cached on first use.
    neighbours: [Option<u32>; 4],
}

const LEFT: usize = 0;
const RIGHT: usize = 1;
const ABOVE: usize = 2;
const BELOW: usize = 3;

/// One row of a `PoolTile`.
#[derive(Clone, Copy)]
struct Row {
    tile: u32,
    y: usize,
}

pub struct PoolFinder<'a> {
    store: &'a Store,
    walls: Sides,
    fallen: &'a Fallen,
    tiles: Vec<PoolTile>,
    indices: FxHashMap<[i32; 2], u32>,
    pending: Vec<(Row, u64)>,
    flood_fill: TileFloodFill,
    pool: Pool,
}

#[derive(Default)]
pub struct Pool {
    /// The number of pixels in the pool.
    pub size: u32,
    /// The row of the lowest gap found so far.
    lowest: i32,
    /// The surface pixels, and in `gaps` the pixels that water can flow into, each with its
    /// effective row.
    pub tops: Vec<(i32, Word)>,
    pub gaps: Vec<(i32, Word)>,
}

impl<'a> PoolFinder<'a> {
    /// Creates a finder. `tiles` is an estimate of how many tiles it will visit.
    pub fn new(store: &'a Store, walls: Sides, fallen: &'a Fallen, tile_count: usize) -> Self {
        Self {
            store,
            walls,
            fallen,
            tiles: Vec::with_capacity(tile_count * 2),
            indices: FxHashMap::with_capacity_and_hasher(tile_count * 2, Default::default()),
            pending: Vec::new(),
            flood_fill: TileFloodFill::new(),
            pool: Pool::default(),
        }
    }

    /// Calls `each` for every pool that reaches into a tile and has not been reported yet.
    #[inline(always)]
    pub fn for_each_pool(&mut self, origin: [i32; 2], mut each: impl FnMut(&mut Pool)) {
        let water = water_or_none(self.store, origin);
        if self
            .fallen
            .get(&origin)
            .is_some_and(|fallen| plane::is_empty(&plane::xor(fallen, water)))
        {
            return;
        }
        let tile = self.tile(origin);
        for height in ones(plane::rows_in_use(&self.tiles[tile as usize].unseen).reverse_bits()) {
            let y = 63 - height;
            while let unseen @ 1.. = self.tiles[tile as usize].unseen[y] {
                self.pool.size = self.flood(Row { tile, y }, unseen & unseen.wrapping_neg());
                each(&mut self.pool);
            }
        }
    }

    fn tile(&mut self, origin: [i32; 2]) -> u32 {
        *self.indices.entry(origin).or_insert_with(|| {
            let fallen = self.fallen.get(&origin).unwrap_or(&EMPTY);
            add_tile(&mut self.tiles, self.store, self.walls, origin, fallen);
            self.tiles.len() as u32 - 1
        })
    }

    #[inline(always)]
    fn neighbour(&mut self, tile: u32, side: usize) -> u32 {
        let own = &self.tiles[tile as usize];
        if let Some(known) = own.neighbours[side] {
            return known;
        }
        let [dx, dy] = [[-TILE, 0], [TILE, 0], [0, -TILE], [0, TILE]][side];
        let found = self.tile([own.origin[0] + dx, own.origin[1] + dy]);
        self.tiles[tile as usize].neighbours[side] = Some(found);
        found
    }

    #[inline(always)]
    fn beside(&mut self, Row { tile, y }: Row, side: usize) -> Row {
        match (side, y) {
            (ABOVE, 1..) => Row { tile, y: y - 1 },
            (BELOW, ..63) => Row { tile, y: y + 1 },
            (ABOVE | BELOW, _) => Row { tile: self.neighbour(tile, side), y: 63 - y },
            _ => Row { tile: self.neighbour(tile, side), y },
        }
    }

    #[inline(always)]
    fn word(&self, row: Row, bits: u64) -> Word {
        let [x, y] = self.tiles[row.tile as usize].origin;
        Word { start: [x, y + row.y as i32], bits }
    }

    /// Flood-fills the pool that contains `seed`, and collects its surface pixels and gaps. Returns
    /// its pixel count.
    #[inline(always)]
    fn flood(&mut self, start: Row, seed: u64) -> u32 {
        self.pool.tops.clear();
        self.pool.gaps.clear();
        self.pool.lowest = 0;
        let mut size = 0u32;
        self.pending.push((start, seed));
        while let Some((row, seeds)) = self.pending.pop() {
            let tile = &mut self.tiles[row.tile as usize];
            if tile.unseen[row.y] & seeds == 0 {
                continue;
            }
            let count = if tile.is_full {
                self.flood_full_tile(row.tile)
            } else {
                let rows = self.flood_fill.fill(&mut tile.unseen, row.y, seeds);
                self.record_borders(row.tile, rows)
            };
            size = size.saturating_add(count);
        }
        size
    }

    /// Examines the borders of the water just found in these `rows` of a tile. Returns its pixel
    /// count.
    #[inline(always)]
    fn record_borders(&mut self, tile: u32, rows: u64) -> u32 {
        let own = &self.tiles[tile as usize];
        let found = &self.flood_fill.found;
        let count = plane::count(found);
        let [at_left, at_right] = ends(found);
        let shores = (0..64).fold(0, |shores, y| {
            shores | u64::from((found[y] << 1 | found[y] >> 1) & own.gaps[y] != 0) << y
        });
        let tops = plane::rows_in_use(&plane::and(found, &own.tops));
        let exposed = rows & (1 | 1 << 63) | tops | shores & self.low_rows(tile);
        for y in ones(exposed.reverse_bits()).map(|height| 63 - height) {
            self.record_row(Row { tile, y }, self.flood_fill.found[y]);
        }
        self.flood_fill.found = EMPTY;
        self.cross(tile, LEFT, at_left);
        self.cross(tile, RIGHT, at_right);
        count
    }

    /// Records the surface pixels and gaps for `bits` of a row, and queues the tiles above and
    /// below.
    #[inline(always)]
    fn record_row(&mut self, row: Row, bits: u64) {
        let gaps = self.tiles[row.tile as usize].gaps[row.y];
        for (side, beside) in [(LEFT, bits >> 1 & gaps), (RIGHT, bits << 1 & gaps)] {
            if beside != 0 && self.low_rows(row.tile) >> row.y & 1 != 0 {
                self.record_gaps_along(row, side, beside, REACH);
            }
        }
        let above = self.beside(row, ABOVE);
        self.record_top(row, above, bits);
        if matches!(row.y, 0 | 63) {
            let next = self.beside(row, if row.y == 0 { ABOVE } else { BELOW });
            self.visit(next, bits);
        }
    }

    /// Adds a tile that is entirely still water to the pool. Returns its pixel count.
    fn flood_full_tile(&mut self, tile: u32) -> u32 {
        self.tiles[tile as usize].unseen = EMPTY;
        self.cross(tile, LEFT, !0);
        self.cross(tile, RIGHT, !0);
        self.record_row(Row { tile, y: 0 }, !0);
        self.record_row(Row { tile, y: 63 }, !0);
        64 * 64
    }

    /// Continues the search from the ends of `rows` into the neighbouring tile on `side`.
    #[inline(always)]
    fn cross(&mut self, tile: u32, side: usize, rows: u64) {
        if rows == 0 {
            return;
        }
        let tile = self.neighbour(tile, side);
        let next = &self.tiles[tile as usize];
        let [wet, open] = [next.still_ends, next.gap_ends].map(|ends| ends[1 - side] & rows);
        let edge = if side == LEFT { 1 << 63 } else { 1 };
        // One seed is enough for each vertical run along the tile's edge.
        for y in ones(wet & !(wet << 1)) {
            self.visit(Row { tile, y }, edge);
        }
        for y in ones(open & self.low_rows(tile)) {
            self.record_gaps_along(Row { tile, y }, side, edge, REACH);
        }
    }

    #[inline(always)]
    fn visit(&mut self, row: Row, seeds: u64) {
        if self.tiles[row.tile as usize].unseen[row.y] & seeds != 0 {
            self.pending.push((row, seeds));
        }
    }

    #[inline(always)]
    fn record_top(&mut self, row: Row, above: Row, bits: u64) {
        let tile = &self.tiles[above.tile as usize];
        let uncovered = if row.y == 0 { !tile.last_row } else { tile.tops[row.y] };
        let top = self.word(row, bits & uncovered);
        if top.bits != 0 {
            let gap = self.word(above, top.bits & tile.gaps[above.y]);
            self.pool.tops.push((top.start[1], top));
            self.pool.gaps.extend((gap.bits != 0).then_some((gap.start[1], gap)));
        }
    }

    /// Returns a mask of a tile's rows whose gaps may still be low enough to be filled.
    #[inline(always)]
    fn low_rows(&self, tile: u32) -> u64 {
        let too_high = self.pool.lowest - FRONT_HEIGHT - self.tiles[tile as usize].origin[1];
        u64::MAX.unbounded_shl(too_high.max(0) as u32)
    }

    /// Records the gaps that extend from each bit of `front` toward `side`, for up to `reach`
    /// pixels.
    fn record_gaps_along(&mut self, row: Row, side: usize, front: u64, reach: u32) {
        let below = self.beside(row, BELOW);
        let gaps = self.word(row, self.tiles[row.tile as usize].gaps[row.y]);
        let drops = self.tiles[below.tile as usize].gaps[below.y] | !inside(self.store, gaps);
        let onward = |bits: u64| if side == LEFT { bits >> 1 } else { bits << 1 };
        let found =
            (1..reach).fold(front & gaps.bits, |found, _| found | onward(found) & gaps.bits);
        let (edge, distance) = match side {
            LEFT => (found << 63, front.trailing_zeros() + 1),
            _ => (found >> 63, front.leading_zeros() + 1),
        };
        if edge != 0 && distance < reach {
            let next = self.beside(row, side);
            self.record_gaps_along(next, side, edge, reach - distance);
        }
        for (depth, bits) in [(gaps.start[1] + 1, found & drops), (gaps.start[1], found & !drops)] {
            if bits != 0 {
                self.pool.lowest = self.pool.lowest.max(depth);
                self.pool.gaps.push((depth, Word { bits, ..gaps }));
            }
        }
    }
}

#[inline(always)]
fn ends(plane: &Plane) -> [u64; 2] {
    [
        (0..64).fold(0, |rows, y| rows | (plane[y] & 1) << y),
        (0..64).fold(0, |rows, y| rows | (plane[y] >> 63) << y),
    ]
}

#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn add_tile(
    tiles: &mut Vec<PoolTile>,
    store: &Store,
    walls: Sides,
    origin: [i32; 2],
    fallen: &Plane,
) {
    let water = water_or_none(store, origin);
    let still = plane::xor(water, fallen);
    let blocked = blocked(store, origin, walls, &[]);
    let gaps = plane::combine(
        &blocked,
        &still,
        #[inline(always)]
        |blocked, still| !(blocked | still),
    );
    let mut tops = still;
    for y in 1..64 {
        tops[y] &= !still[y - 1];
    }
    let is_full = still.iter().fold(!0, |all, row| all & row) == !0;
    tiles.push(PoolTile {
        origin,
        tops,
        last_row: still[63],
        unseen: still,
        gaps,
        is_full,
        still_ends: ends(&still),
        gap_ends: ends(&gaps),
        neighbours: [None; 4],
    });
}
