//! A flood fill that takes a tile at a time, and can give up on a region that is too large.

use rustc_hash::FxHashMap;

use crate::geometry::bits::{ones, runs_containing};
use crate::store::plane::{self, EMPTY, FULL, PIXELS, Plane, TILE, Word};

/// The pixels of a tile that a flood can enter.
#[expect(clippy::large_enum_variant, reason = "it is only passed along")]
pub enum Passable {
    None,
    All,
    Some(Plane),
}

/// The way to the tile on the left, on the right, above and below. `side ^ 1` is the opposite side.
const SIDES: [[i32; 2]; 4] = [[-TILE, 0], [TILE, 0], [0, -TILE], [0, TILE]];

#[derive(Clone, Copy)]
enum Unseen {
    None,
    All,
    /// The index of a plane.
    Some(usize),
}

struct FloodTile {
    unseen: Unseen,
    /// For each side, the pixels that an abandoned fill was about to enter.
    abandoned: [u64; 4],
}

pub struct Flood<F> {
    passable: F,
    tiles: FxHashMap<[i32; 2], FloodTile>,
    planes: Vec<Plane>,
    /// Each entry is a tile, the side by which to enter it, and the pixels along that side.
    pending: Vec<([i32; 2], usize, u64)>,
    /// The last region, in parts that each lie in one tile. A whole tile has no plane.
    parts: Vec<([i32; 2], Option<usize>)>,
    found: Vec<Plane>,
    /// Each entry is a row of a tile, the seeds in that row, and the vertical direction to continue in.
    rows: Vec<(usize, u64, isize)>,
}

impl<F: Fn([i32; 2]) -> Passable> Flood<F> {
    pub fn new(passable: F) -> Self {
        let (tiles, planes, pending, parts, found, rows) = Default::default();
        Self { passable, tiles, planes, pending, parts, found, rows }
    }

    #[inline(always)]
    fn tile(&mut self, origin: [i32; 2]) -> &mut FloodTile {
        self.tiles.entry(origin).or_insert_with(|| {
            let unseen = match (self.passable)(origin) {
                Passable::None => Unseen::None,
                Passable::All => Unseen::All,
                Passable::Some(plane) => {
                    self.planes.push(plane);
                    Unseen::Some(self.planes.len() - 1)
                }
            };
            FloodTile { unseen, abandoned: [0; 4] }
        })
    }

    /// Returns a passable pixel of a tile that is in `among`, and that no fill has reached.
    #[inline(always)]
    pub fn unseen(&mut self, origin @ [x, y]: [i32; 2], among: &Plane) -> Option<Word> {
        let unseen = match self.tile(origin).unseen {
            Unseen::None => return None,
            Unseen::All => &FULL,
            Unseen::Some(plane) => &self.planes[plane],
        };
        let row = plane::rows_in_use(&plane::and(unseen, among)).checked_ilog2()? as usize;
        let bits = unseen[row] & among[row];
        Some(Word { start: [x, y + row as i32], bits: bits & bits.wrapping_neg() })
    }

    /// Returns the region that the last fill found. A tile may have several parts.
    pub fn parts(&self) -> impl Iterator<Item = ([i32; 2], &Plane)> + Clone {
        self.parts
            .iter()
            .map(|&(origin, plane)| (origin, plane.map_or(&FULL, |plane| &self.found[plane])))
    }

    /// Finds the 4-connected region round a pixel. Returns its size, or `None` if that is over `limit`.
    /// All calls must have the same limit.
    #[inline(always)]
    pub fn fill(&mut self, seed: Word, limit: u64) -> Option<u64> {
        self.parts.clear();
        self.found.clear();
        self.rows.push((seed.row(), seed.bits, -1));
        let (mut size, mut is_too_large) = self.enter(seed.tile());
        while !(is_too_large || size > limit) {
            let Some((origin, side, bits)) = self.pending.pop() else { return Some(size) };
            match (self.tile(origin).unseen, side) {
                (Unseen::None, _) => continue,
                (Unseen::All, _) => {}
                (Unseen::Some(plane), 0 | 1) => {
                    let (unseen, edge) = (&self.planes[plane], 1 << (side * 63));
                    let rows = bits & edges(unseen)[side];
                    // One seed is enough for each vertical run along the edge.
                    self.rows.extend(ones(rows & !(rows << 1)).map(|y| (y, edge, -1)));
                }
                _ => self.rows.push((side % 2 * 63, bits, -1)),
            }
            let (count, meets_abandoned) = self.enter(origin);
            (size, is_too_large) = (size + count, meets_abandoned);
        }
        while let Some((origin, side, bits)) = self.pending.pop() {
            self.tile(origin).abandoned[side] |= bits;
        }
        None
    }

    /// Fills a tile from the seeds in `rows`. Returns the number of pixels, and whether they join an abandoned fill.
    #[inline(always)]
    fn enter(&mut self, origin @ [x, y]: [i32; 2]) -> (u64, bool) {
        let tile = self.tile(origin);
        let abandoned = tile.abandoned;
        let (count, edges) = match tile.unseen {
            Unseen::Some(plane) => {
                let found = self.fill_rows(plane);
                let count = plane::count(&found);
                if count == 0 {
                    return (0, false);
                }
                self.parts.push((origin, Some(self.found.len())));
                self.found.push(found);
                (count, edges(&found))
            }
            _ => {
                tile.unseen = Unseen::None;
                self.rows.clear();
                self.parts.push((origin, None));
                (PIXELS, [!0; 4])
            }
        };
        for (side, [dx, dy]) in SIDES.into_iter().enumerate().filter(|side| edges[side.0] != 0) {
            self.pending.push(([x + dx, y + dy], side ^ 1, edges[side]));
        }
        (count.into(), (0..4).any(|side| edges[side] & abandoned[side] != 0))
    }

    /// A scanline fill within one tile.
    #[inline(always)]
    fn fill_rows(&mut self, plane: usize) -> Plane {
        let (unseen, mut found) = (&mut self.planes[plane], EMPTY);
        while let Some((mut y, mut seeds, step)) = self.rows.pop() {
            while let Some(&row) = unseen.get(y).filter(|&&row| row & seeds != 0) {
                let is_whole = row & !seeds == 0 || row == !0;
                seeds = if is_whole { row } else { runs_containing(row, row & seeds) };
                unseen[y] ^= seeds;
                found[y] |= seeds;
                let behind = y.wrapping_add_signed(-step);
                if unseen.get(behind).is_some_and(|row| row & seeds != 0) {
                    self.rows.push((behind, seeds, -step));
                }
                y = y.wrapping_add_signed(step);
            }
        }
        found
    }
}

/// Returns a plane's pixels along each side. Those of the left and the right have a bit for each row.
#[inline(always)]
pub fn edges(plane: &Plane) -> [u64; 4] {
    [
        (0..64).fold(0, |rows, y| rows | (plane[y] & 1) << y),
        (0..64).fold(0, |rows, y| rows | (plane[y] >> 63) << y),
        plane[0],
        plane[63],
    ]
}
