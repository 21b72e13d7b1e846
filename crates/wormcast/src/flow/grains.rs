//! Which way each grain of a powder goes.
//!
//! A grain falls a pixel if it has a gap below, under any number of grains that fall with it. Else it
//! slides a pixel down to one side, if both that pixel and the one beside the grain are open, so that
//! it cannot cross a diagonal wall. Water is open to it, and takes the place that it leaves.
//!
//! ```text
//!  a . b     Two grains may want one gap. In even rows `b` gives way, and in odd ones `a`.
//!  # . #     One that can go either way goes by its place on a chessboard.
//! ```

use super::columns::{over_gaps, with_row_below};
use super::surroundings::{Setting, blocked};
use crate::material::Material;
use crate::store::Store;
use crate::store::plane::{self, EMPTY, Plane, TILE};

/// The pixels of an even row that prefer to slide right. In an odd row it is the others.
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

/// The grains of one tile that move. Each plane starts a cache line.
#[repr(C, align(64))]
pub struct Moves {
    pub down: Plane,
    pub left: Plane,
    pub right: Plane,
    pub has_slides: bool,
}

/// What lies a pixel to the left and to the right, for each row of a tile and one more.
pub struct Beside {
    pub left: [u64; 65],
    pub right: [u64; 65],
}

impl Beside {
    /// `rows` gives a tile's rows and the one below, and gave `here` for this one.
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
    /// Works out those of a tile, and says whether there are any.
    #[inline(always)]
    pub fn choose(
        &mut self,
        store: &Store,
        setting: Setting,
        origin: [i32; 2],
        grains: &Plane,
        falls_below: u64,
    ) -> bool {
        let here = open_rows(store, origin, setting);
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
            |origin| open_rows(store, origin, setting),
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
                store.materials_row([origin[0] + dx, origin[1] + y as i32], setting.powders)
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

/// If a dry tile is all one powder and nothing in it can slide, that and the columns that fall.
#[inline(always)]
pub fn sinking_whole(
    store: &Store,
    [x, y]: [i32; 2],
    setting: Setting,
    falls_below: u64,
) -> Option<(Material, u64)> {
    let material = store.tile([x, y]).uniform()?;
    let below = [x, y + TILE];
    if !store.contains(below) || store.has_water() {
        return None;
    }
    let falls = falls_below | !blocked(store, below, setting.walls, setting.boxes)[0];
    let is_full = |x: i32| {
        store.contains([x, y])
            && store.tile([x, y]).uniform().is_some_and(|own| own != Material::AIR)
    };
    let is_held = |x: i32, edge: u64| falls & edge != 0 || is_full(x);
    (is_held(x - TILE, 1) && is_held(x + TILE, 1 << 63)).then_some((material, falls))
}

/// Where a grain may go, in a tile and the row below it.
#[inline(always)]
fn open_rows(store: &Store, [x, y]: [i32; 2], setting: Setting) -> [u64; 65] {
    let own = blocked(store, [x, y], setting.walls, setting.boxes);
    let below = blocked(store, [x, y + TILE], setting.walls, setting.boxes);
    with_row_below(
        &own,
        &below,
        #[inline(always)]
        |row| !row,
    )
}
