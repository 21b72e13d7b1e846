//! The paint of one tile, and the marks that record what lies under the paint.
//!
//! Carving changes neither, so air pixels can have stale paint and marks. They are not drawn there,
//! and a fill clears them.

use multiversion::multiversion;
use smallvec::SmallVec;
use triomphe::Arc;

use super::plane::{BAND, Coverage, EMPTY, Plane};
use super::sparse::{Leaf, is_shared};
use crate::geometry::bits::ones;
use crate::picture::image::{CLEAR, Colour};
use crate::picture::lanes::{self, Lanes};

/// The side of a paint cell, in pixels. One row of a cell is one SIMD vector, and one row of cells
/// is one band.
pub const CELL: usize = 8;

/// The paint of 8×8 pixels. An unpainted pixel is zero in every channel.
pub type Cell = [Lanes; CELL];

const BLANK: Cell = [[0; CELL]; CELL];

/// A quarter's capacity grows by this many cells, because reallocating is the main cost of
/// painting.
const GROWTH: usize = 8;

/// A quarter of a tile: 4×4 cells, of which only the painted ones are stored. This is the unit that
/// is copied when paint lands on a terrain that has a snapshot.
#[derive(Default)]
#[repr(C)] // The slots share a cache line with the reference count.
struct Quarter {
    /// For each cell, its index in `cells` plus one, or 0 if it is not stored.
    slots: [u8; 16],
    /// A bit for each slot that has a cell.
    present: u16,
    cells: SmallVec<[Cell; 1]>,
}

/// The derived one would clone the cells one at a time.
impl Clone for Quarter {
    fn clone(&self) -> Self {
        Self { cells: SmallVec::from_slice(&self.cells), ..*self }
    }
}

impl Quarter {
    #[inline(always)]
    fn cell(&self, slot: usize) -> Option<&Cell> {
        self.cells.get(usize::from(self.slots[slot]).wrapping_sub(1))
    }

    /// Returns the quarter in `place`, unshared and with a cell allocated for each bit of `wanted`.
    #[inline(always)]
    fn make_mut_with_cells(place: &mut Option<Arc<Self>>, wanted: u16) -> &mut Self {
        if !place
            .as_ref()
            .is_some_and(|quarter| quarter.is_unique() && wanted & !quarter.present == 0)
        {
            Self::add_cells(place, wanted);
        }
        Arc::make_mut(place.get_or_insert_default())
    }

    fn add_cells(place: &mut Option<Arc<Self>>, wanted: u16) {
        let shared = place.get_or_insert_default();
        let count = (wanted | shared.present).count_ones() as usize;
        if !shared.is_unique() {
            // Reserve room for the new cells now, so that the old cells are copied only once.
            let mut cells = SmallVec::with_capacity(count);
            cells.extend_from_slice(&shared.cells);
            *shared = Arc::new(Self { cells, ..**shared });
        }
        let quarter = Arc::make_mut(shared);
        if count > quarter.cells.capacity() {
            quarter.cells.grow(count.next_multiple_of(GROWTH));
        }
        for slot in ones((wanted & !quarter.present).into()) {
            quarter.push(slot, BLANK);
        }
    }

    #[inline(always)]
    fn push(&mut self, slot: usize, cell: Cell) {
        self.cells.push(cell);
        self.slots[slot] = self.cells.len() as u8;
        self.present |= 1 << slot;
    }

    /// The last cell takes its place.
    fn remove(&mut self, slot: usize) {
        let (place, last) = (self.slots[slot], self.cells.len() as u8);
        self.cells.swap_remove(usize::from(place) - 1);
        self.slots = self.slots.map(|own| if own == last { place } else { own });
        self.slots[slot] = 0;
        self.present &= !(1 << slot);
    }
}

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
pub struct Looks {
    quarters: [Option<Arc<Quarter>>; 4],
    marks: [Option<Arc<Plane>>; 2],
}

/// Returns the quarter index and the slot of the cell at this column and band of a tile.
#[inline(always)]
fn place(column: usize, band: usize) -> (usize, usize) {
    (band / 4 % 2 * 2 + column / 4 % 2, band % 4 * 4 + column % 4)
}

/// Returns the column and band of a slot in a quarter.
#[inline(always)]
fn position(quarter: usize, slot: usize) -> (usize, usize) {
    (quarter % 2 * 4 + slot % 4, quarter / 2 * 4 + slot / 4)
}

/// Returns, for each quarter, a mask of the slots whose cells contain a covered pixel.
#[inline(always)]
fn touched_cells(coverage: &Coverage) -> [u16; 4] {
    let mut touched = [0; 4];
    for band in coverage.bands.clone() {
        let any = coverage.band(band).iter().fold(0, |any, row| any | row);
        let columns = crate::geometry::bits::nonzero_bytes(any);
        for half in 0..2 {
            let (quarter, slot) = place(half * 4, band);
            touched[quarter] |= u16::from(columns >> (half * 4) & 15) << slot;
        }
    }
    touched
}

impl Leaf for Looks {
    fn is_empty(&self) -> bool {
        self.marks.iter().all(Option::is_none) && self.quarters.iter().all(Option::is_none)
    }

    #[inline]
    fn is_shared_with(&self, other: &Self) -> bool {
        self.marks.iter().zip(&other.marks).all(|(a, b)| is_shared(a, b))
            && self.quarters.iter().zip(&other.quarters).all(|(a, b)| is_shared(a, b))
    }
}

impl Looks {
    pub const NONE: &Self = &Self { quarters: [const { None }; 4], marks: [None, None] };

    #[inline(always)]
    pub fn cell(&self, column: usize, band: usize) -> Option<&Cell> {
        let (quarter, slot) = place(column, band);
        self.quarters[quarter].as_ref()?.cell(slot)
    }

    #[inline]
    pub fn has_paint(&self) -> bool {
        self.quarters.iter().any(Option::is_some)
    }

    /// Returns a bit for each stored cell, in row-major order.
    #[cfg(feature = "flow")]
    pub fn painted_cells(&self) -> u64 {
        let mut cells = 0;
        for (index, quarter) in self.quarters.iter().enumerate() {
            for slot in ones(quarter.as_ref().map_or(0, |own| own.present).into()) {
                let (column, band) = position(index, slot);
                cells |= 1 << (band * CELL + column);
            }
        }
        cells
    }

    #[inline(always)]
    pub fn paint_at(&self, x: usize, y: usize) -> Colour {
        self.cell(x / CELL, y / CELL).map_or(CLEAR, |cell| cell[y % CELL][x % CELL].to_le_bytes())
    }

    /// Returns a mutable reference to one pixel's paint.
    #[inline(always)]
    pub fn paint_mut(&mut self, x: usize, y: usize) -> &mut u32 {
        let (quarter, slot) = place(x / CELL, y / CELL);
        let quarter = Quarter::make_mut_with_cells(&mut self.quarters[quarter], 1 << slot);
        &mut quarter.cells[usize::from(quarter.slots[slot]) - 1][y % CELL][x % CELL]
    }

    /// Blends paint over the covered pixels. `source(x, y)` returns the eight colours from `x`, `y`
    /// to the right.
    #[inline(always)]
    pub fn paint(&mut self, coverage: &Coverage, source: impl Fn(usize, usize) -> Lanes) {
        for (index, touched) in touched_cells(coverage).into_iter().enumerate() {
            if touched == 0 {
                continue;
            }
            let quarter = Quarter::make_mut_with_cells(&mut self.quarters[index], touched);
            for slot in ones(touched.into()) {
                let (column, band) = position(index, slot);
                let cell = &mut quarter.cells[usize::from(quarter.slots[slot]) - 1];
                for (row, (paint, bits)) in cell.iter_mut().zip(coverage.band(band)).enumerate() {
                    let colours = source(column * CELL, band * BAND + row);
                    lanes::blend_over_paint(
                        paint,
                        lanes::masked((bits >> (column * CELL)) as u8, colours),
                    );
                }
            }
        }
    }

    /// Removes the pixels whose paint is opaque from `coverage`.
    #[inline(always)]
    pub fn exclude_opaque(&self, coverage: &mut Coverage) {
        for (index, touched) in touched_cells(coverage).into_iter().enumerate() {
            for slot in ones(touched.into()) {
                let (column, band) = position(index, slot);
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
            wipe_paint(&mut self.quarters, coverage);
        }
    }

    /// Sets the bits of `differing` for the pixels whose paint differs from that in `other`.
    #[inline(always)]
    pub fn mark_repainted(&self, other: &Self, differing: &mut Plane) {
        for (index, (ours, theirs)) in self.quarters.iter().zip(&other.quarters).enumerate() {
            if is_shared(ours, theirs) {
                continue;
            }
            let present =
                |quarter: &Option<Arc<Quarter>>| quarter.as_ref().map_or(0, |own| own.present);
            for slot in ones((present(ours) | present(theirs)).into()) {
                let (column, band) = position(index, slot);
                let a = self.cell(column, band).unwrap_or(&BLANK);
                let b = other.cell(column, band).unwrap_or(&BLANK);
                let pairs = a.as_flattened().iter().zip(b.as_flattened());
                if pairs.fold(0, |any, (a, b)| any | (a ^ b)) == 0 {
                    continue;
                }
                for row in 0..CELL {
                    let bits = u64::from(lanes::differing(a[row], b[row]));
                    differing[band * BAND + row] |= bits << (column * CELL);
                }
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
        let spilled = |cells: &SmallVec<[Cell; 1]>| usize::from(cells.spilled()) * cells.capacity();
        let bytes = |quarter: &Arc<Quarter>| {
            size_of::<Quarter>() + spilled(&quarter.cells) * size_of::<Cell>()
        };
        self.quarters.iter().flatten().map(bytes).sum::<usize>()
            + self.marks.iter().flatten().count() * size_of::<Plane>()
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn wipe_paint(quarters: &mut [Option<Arc<Quarter>>; 4], coverage: &Coverage) {
    for (index, touched) in touched_cells(coverage).into_iter().enumerate() {
        let Some(shared) = quarters[index].as_mut().filter(|own| touched & own.present != 0) else {
            continue;
        };
        let quarter = Arc::make_mut(shared);
        for slot in ones((touched & quarter.present).into()) {
            let (column, band) = position(index, slot);
            let cell = &mut quarter.cells[usize::from(quarter.slots[slot]) - 1];
            let mut left = [0; CELL];
            for (paint, bits) in cell.iter_mut().zip(coverage.band(band)) {
                *paint = lanes::masked(!(bits >> (column * CELL)) as u8, *paint);
                for x in 0..CELL {
                    left[x] |= paint[x];
                }
            }
            if left.iter().fold(0, |any, paint| any | paint) == 0 {
                quarter.remove(slot);
            }
        }
        quarters[index].take_if(|quarter| quarter.cells.is_empty());
    }
}
