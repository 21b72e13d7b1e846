//! The paint of one tile, and the marks that record what lies under the paint.
//!
//! Carving changes neither, so air pixels can have stale paint and marks. They are not drawn there,
//! and a fill clears them.

use multiversion::multiversion;
use triomphe::Arc;

use super::plane::{BAND, Coverage, EMPTY, Plane};
use super::sparse::{Leaf, is_shared};
use crate::geometry::bits::{nonzero_bytes, ones};
use crate::picture::image::{CLEAR, Colour};
use crate::picture::lanes::{self, Lanes};

/// The side of a paint cell, in pixels. One row of a cell is one SIMD vector, and one row of cells
/// is one band.
pub const CELL: usize = 8;

/// The paint of 8×8 pixels. An unpainted pixel is zero in every channel.
pub type Cell = [Lanes; CELL];

const BLANK: Cell = [[0; CELL]; CELL];

/// The paint of 16×16 pixels, as 2×2 cells. This is the unit that is allocated, and that is copied when
/// paint lands on a terrain that has a snapshot.
type Page = [Cell; 4];

/// The cells of a tile's first page, among a bit for each cell in row-major order.
const FIRST_PAGE: u64 = 0b11 << CELL | 0b11;

/// Overrides what is drawn under a pixel's paint. An unmarked pixel shows the front art, or its
/// material's look if there is no art.
#[derive(Clone, Copy)]
pub enum Mark {
    /// The material's look is drawn, because a fill has replaced the art.
    Refilled,
    /// Nothing is drawn. The pixel came from a placed image, and keeps that image's transparency.
    Bare,
}

impl Mark {
    pub const ALL: [Self; 2] = [Self::Refilled, Self::Bare];
}

#[derive(Clone, Default)]
#[repr(C)] // What every read needs shares a cache line.
pub struct Looks {
    /// A bit for each cell that may have paint, in row-major order. The others are blank.
    painted: u64,
    marks: [Option<Arc<Plane>>; 2],
    pages: [Option<Arc<Page>>; 16],
}

/// Returns the index of the page that has the cell at this column and band, and the cell's index there.
#[inline(always)]
fn place(column: usize, band: usize) -> (usize, usize) {
    (band / 2 % 4 * 4 + column / 2 % 4, band % 2 * 2 + column % 2)
}

/// Iterates over the columns and bands of some cells.
#[inline(always)]
fn positions(cells: u64) -> impl Iterator<Item = (usize, usize)> {
    ones(cells).map(|cell| (cell % CELL, cell / CELL))
}

/// Returns a bit for each cell that contains a covered pixel.
#[inline(always)]
fn touched_cells(coverage: &Coverage) -> u64 {
    let mut touched = 0;
    for band in coverage.bands.clone() {
        let any = coverage.band(band).iter().fold(0, |any, row| any | row);
        touched |= u64::from(nonzero_bytes(any)) << (band % CELL * CELL);
    }
    touched
}

impl Leaf for Looks {
    fn is_empty(&self) -> bool {
        self.marks.iter().all(Option::is_none) && !self.has_paint()
    }

    #[inline]
    fn is_shared_with(&self, other: &Self) -> bool {
        self.marks.iter().zip(&other.marks).all(|(a, b)| is_shared(a, b))
            && self.pages.iter().zip(&other.pages).all(|(a, b)| is_shared(a, b))
    }
}

impl Looks {
    pub const NONE: &Self = &Self { painted: 0, marks: [None, None], pages: [const { None }; 16] };

    #[inline(always)]
    pub fn cell(&self, column: usize, band: usize) -> Option<&Cell> {
        let (page, cell) = place(column, band);
        let is_painted = self.painted >> ((band * CELL + column) % 64) & 1 != 0;
        if is_painted { Some(&self.pages[page].as_ref()?[cell]) } else { None }
    }

    #[inline(always)]
    fn cell_mut(&mut self, column: usize, band: usize) -> &mut Cell {
        #[inline(never)]
        fn blank_page() -> Arc<Page> {
            Arc::new([BLANK; 4])
        }
        let (page, cell) = place(column, band);
        self.painted |= 1 << ((band * CELL + column) % 64);
        &mut Arc::make_mut(self.pages[page].get_or_insert_with(blank_page))[cell]
    }

    #[inline]
    pub fn has_paint(&self) -> bool {
        self.painted != 0
    }

    /// Returns a bit for each cell that may have paint, in row-major order.
    #[cfg(feature = "flow")]
    pub fn painted_cells(&self) -> u64 {
        self.painted
    }

    #[inline(always)]
    pub fn paint_at(&self, x: usize, y: usize) -> Colour {
        self.cell(x / CELL, y / CELL).map_or(CLEAR, |cell| cell[y % CELL][x % CELL].to_le_bytes())
    }

    /// Returns a mutable reference to one pixel's paint.
    #[inline(always)]
    pub fn paint_mut(&mut self, x: usize, y: usize) -> &mut u32 {
        &mut self.cell_mut(x / CELL, y / CELL)[y % CELL][x % CELL]
    }

    /// Blends paint over the covered pixels. `source(x, y)` returns the eight colours from `x`, `y`
    /// to the right.
    #[inline(always)]
    pub fn paint(&mut self, coverage: &Coverage, source: impl Fn(usize, usize) -> Lanes) {
        for (column, band) in positions(touched_cells(coverage)) {
            let rows = self.cell_mut(column, band).iter_mut().zip(coverage.band(band));
            for (row, (paint, bits)) in rows.enumerate() {
                let colours = source(column * CELL, band * BAND + row);
                lanes::blend_over_paint(
                    paint,
                    lanes::masked((bits >> (column * CELL)) as u8, colours),
                );
            }
        }
    }

    /// Removes the pixels whose paint is opaque from `coverage`.
    #[inline(always)]
    pub fn exclude_opaque(&self, coverage: &mut Coverage) {
        for (column, band) in positions(touched_cells(coverage)) {
            let Some(cell) = self.cell(column, band) else { continue };
            for (bits, paint) in coverage.bits[band * BAND..][..BAND].iter_mut().zip(cell) {
                let mut opaque = 0;
                for (x, paint) in paint.iter().enumerate() {
                    opaque |= u32::from(paint >> 24 == 255) << x;
                }
                *bits &= !(u64::from(opaque) << (column * CELL));
            }
        }
    }

    /// Clears the paint and the marks of the covered pixels.
    pub fn wipe(&mut self, coverage: &Coverage) {
        for mark in Mark::ALL {
            if let Some(mut marked) = self.marked(mark).copied()
                && coverage.clear(&mut marked) > 0
            {
                self.set_marked(mark, marked);
            }
        }
        if self.has_paint() {
            wipe_paint(self, coverage);
        }
    }

    /// Sets the bits of `differing` for the pixels whose paint differs from that in `other`.
    #[inline(always)]
    pub fn mark_repainted(&self, other: &Self, differing: &mut Plane) {
        for (column, band) in positions(self.painted | other.painted) {
            let [a, b] = [self, other].map(|looks| looks.cell(column, band).unwrap_or(&BLANK));
            let pairs = a.as_flattened().iter().zip(b.as_flattened());
            if std::ptr::eq(a, b) || pairs.fold(0, |any, (a, b)| any | (a ^ b)) == 0 {
                continue;
            }
            for row in 0..CELL {
                let bits = u64::from(lanes::differing(a[row], b[row]));
                differing[band * BAND + row] |= bits << (column * CELL);
            }
        }
    }

    #[inline(always)]
    pub fn marked(&self, mark: Mark) -> Option<&Plane> {
        self.marks[mark as usize].as_deref()
    }

    pub fn mark(&mut self, mark: Mark, coverage: &Coverage) {
        if coverage.count() > 0 {
            coverage.set(Arc::make_mut(
                self.marks[mark as usize].get_or_insert_with(|| Arc::new(EMPTY)),
            ));
        }
    }

    pub fn set_marked(&mut self, mark: Mark, marked: Plane) {
        self.marks[mark as usize] = (marked != EMPTY).then(|| Arc::new(marked));
    }

    /// Returns the heap memory used, in bytes.
    pub fn bytes(&self) -> usize {
        self.pages.iter().flatten().count() * size_of::<Page>()
            + self.marks.iter().flatten().count() * size_of::<Plane>()
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn wipe_paint(looks: &mut Looks, coverage: &Coverage) {
    for (column, band) in positions(touched_cells(coverage) & looks.painted) {
        let mut left = [0; CELL];
        for (paint, bits) in looks.cell_mut(column, band).iter_mut().zip(coverage.band(band)) {
            *paint = lanes::masked(!(bits >> (column * CELL)) as u8, *paint);
            for x in 0..CELL {
                left[x] |= paint[x];
            }
        }
        if left.iter().fold(0, |any, paint| any | paint) == 0 {
            looks.painted &= !(1 << (band * CELL + column));
            if looks.painted & FIRST_PAGE << ((band & !1) * CELL + (column & !1)) == 0 {
                looks.pages[place(column, band).0] = None;
            }
        }
    }
}
