//! Planes that start on a cache line, so that no vector of theirs straddles two.

use std::ops::{Deref, DerefMut};

use crate::store::plane::Plane;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T = Plane>(pub T);

pub const EMPTY: Aligned = Aligned([0; 64]);

impl<T> Deref for Aligned<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// Like `array::from_fn`, but always inlined, so that it is vectorised with its caller.
#[inline(always)]
pub fn build(row: impl Fn(usize) -> u64) -> Aligned {
    let mut plane = EMPTY;
    fill(&mut plane, row);
    plane
}

/// Like `build`, into scratch space, which saves clearing a new plane first.
#[inline(always)]
pub fn fill(plane: &mut Plane, row: impl Fn(usize) -> u64) {
    for (y, own) in plane.iter_mut().enumerate() {
        *own = row(y);
    }
}

/// The number of empty rows on each side of a padded plane. Nothing moves further up or down at once.
pub const PADDING: usize = 8;

/// A tile's rows, with empty ones above and below, so that they can be read at an offset.
pub type Padded = Aligned<[u64; 64 + 2 * PADDING]>;

impl Padded {
    pub const EMPTY: Self = Self([0; _]);

    /// Returns the columns that then have a pixel.
    #[inline(always)]
    pub fn set(&mut self, row: impl Fn(usize) -> u64) -> u64 {
        let mut columns = 0;
        for y in 0..64 {
            let row = row(y);
            self.0[y + PADDING] = row;
            columns |= row;
        }
        columns
    }

    /// Returns the rows as they lie after moving down by `dy`, which is at most `PADDING`.
    #[inline(always)]
    pub fn lowered<const N: usize>(&self, dy: usize) -> &[u64; N] {
        &self.0[PADDING - dy..].as_chunks().0[0]
    }

    #[inline(always)]
    pub fn plane(&self) -> &Plane {
        self.lowered(0)
    }

    #[inline(always)]
    pub fn plane_mut(&mut self) -> &mut Plane {
        &mut self.0[PADDING..].as_chunks_mut().0[0]
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[y + PADDING]
    }
}
