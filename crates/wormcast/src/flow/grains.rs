//! Choosing the direction in which each grain of powder moves.
//!
//! A grain falls one pixel if there is a gap below it, or below the stack of grains that it rests
//! on. Otherwise it slides one pixel diagonally down, if both that pixel and the one beside the
//! grain are open, so that it cannot cross a diagonal wall. Water counts as open, and swaps places
//! with the grain.
//!
//! ```text
//!  a . b     Two grains may want one gap. In even rows `b` gives way, and in odd ones `a`.
//!  # . #     A grain that can slide either way chooses by a chessboard pattern.
//! ```

use super::columns::{over_gaps, with_row_below};
use super::surroundings::{Context, blocked};
use crate::material::Material;
use crate::store::Store;
use crate::store::plane::{self, EMPTY, Plane, TILE};

/// The pixels of an even row that prefer to slide right. Odd rows use the complement.
const CHESSBOARD: u64 = 0x5555_5555_5555_5555;

const ODD_ROWS: Plane = {
    let mut rows = EMPTY;
    let mut y = 1;
    while y < 64 {
        rows[y] = !0;
        y += 2;
    }
    rows
};

/// The moving grains of one tile, by direction. Each plane is aligned to a cache line.
#[repr(C, align(64))]
pub struct Moves {
    pub down: Plane,
    pub left: Plane,
    pub right: Plane,
    pub has_slides: bool,
}

/// Each pixel's left and right neighbour, for the 64 rows of a tile and the row below.
pub struct Beside {
    pub left: [u64; 65],
    pub right: [u64; 65],
}

impl Beside {
    /// Reads the neighbours of the tile at `[x, y]`. `rows(origin)` returns any tile's 65 rows, and
    /// `here` is its result for this tile.
    #[inline(always)]
    pub fn read([x, y]: [i32; 2], here: &[u64; 65], rows: impl Fn([i32; 2]) -> [u64; 65]) -> Self {
        let mut beside = Self { left: rows([x - TILE, y]), right: rows([x + TILE, y]) };
        for (y, row) in here.iter().enumerate() {
            beside.left[y] = row << 1 | beside.left[y] >> 63;
            beside.right[y] = row >> 1 | beside.right[y] << 63;
        }
        beside
    }
}

impl Moves {
    /// Computes the moves for one tile, and returns whether any grain moves.
    #[inline(always)]
    pub fn choose(
        &mut self,
        store: &Store,
        context: Context,
        origin: [i32; 2],
        grains: &Plane,
        falls_below: u64,
    ) -> bool {
        let here = open_rows(store, origin, context);
        self.down = over_gaps(grains, &here, falls_below);
        if plane::is_empty(&plane::xor(grains, &self.down)) {
            if std::mem::take(&mut self.has_slides) {
                (self.left, self.right) = (EMPTY, EMPTY);
            }
            return true;
        }
        let open = Beside::read(
            origin,
            &here,
            #[inline(always)]
            |origin| open_rows(store, origin, context),
        );
        let Self { down, left, right, .. } = self;
        let mut at_edges = 0;
        for y in 0..64 {
            let resting = grains[y] & !down[y];
            let is_odd = ODD_ROWS[y];
            left[y] = resting & open.left[y] & open.left[y + 1] & !(grains[y] << 2 & !is_odd);
            right[y] = resting & open.right[y] & open.right[y + 1] & !(grains[y] >> 2 & is_odd);
            at_edges |= u64::from(left[y] << 62 & !is_odd | right[y] >> 62 & is_odd != 0) << y;
        }
        for y in crate::geometry::bits::ones(at_edges) {
            let grains_from = |dx: i32| {
                store.materials_row([origin[0] + dx, origin[1] + y as i32], context.powders)
            };
            match y % 2 {
                0 => left[y] &= !grains_from(-2),
                _ => right[y] &= !grains_from(2),
            }
        }
        let mut any = 0;
        for y in 0..64 {
            right[y] &= !left[y] | CHESSBOARD ^ ODD_ROWS[y];
            left[y] &= !right[y];
            any |= left[y] | right[y];
        }
        self.has_slides = any != 0;
        self.has_slides || !plane::is_empty(&self.down)
    }
}

/// The fast path for a tile that is all one powder and in which nothing can slide, on a map with no
/// water. Returns the powder and the columns that fall, or `None` if the fast path does not apply.
#[inline(always)]
pub fn falling_whole_tile(
    store: &Store,
    [x, y]: [i32; 2],
    context: Context,
    falls_below: u64,
) -> Option<(Material, u64)> {
    let material = store.tile([x, y]).uniform().filter(|own| *own == own.firm())?;
    let below = [x, y + TILE];
    if !store.contains(below) || store.has_water() {
        return None;
    }
    let falls = falls_below | !blocked(store, below, context.walls, context.boxes)[0];
    let is_full = |x: i32| {
        store.contains([x, y])
            && store.tile([x, y]).uniform().is_some_and(|own| own != Material::AIR)
    };
    let is_held = |x: i32, edge: u64| falls & edge != 0 || is_full(x);
    (is_held(x - TILE, 1) && is_held(x + TILE, 1 << 63)).then_some((material, falls))
}

/// Returns the pixels that a grain may enter, for a tile and the row below it.
#[inline(always)]
fn open_rows(store: &Store, [x, y]: [i32; 2], context: Context) -> [u64; 65] {
    let own = blocked(store, [x, y], context.walls, context.boxes);
    let below = blocked(store, [x, y + TILE], context.walls, context.boxes);
    with_row_below(
        &own,
        &below,
        #[inline(always)]
        |row| !row,
    )
}
