//! Changes that wait until no tile that is still to be planned can see them.
//!
//! A pass then acts as if it had planned every tile before it changed any, but it returns to a tile
//! while that is still in the cache.

use std::collections::VecDeque;

use super::aligned::Aligned;
use super::sheet::Sheet;
use crate::store::plane::{Plane, TILE};

/// Tiles must be planned from the top down. A change may reach the rows of tiles beside its own, and above it.
pub struct Backlog<T> {
    /// Each change's tile, and the index of its plane.
    waiting: VecDeque<(usize, T, usize)>,
    planes: Vec<Aligned>,
    spare: Vec<usize>,
}

/// At most this many planes are kept for the next pass, so that one huge tick does not slow all later ones.
const MAX_KEPT: usize = 512;

impl<T> Backlog<T> {
    /// Borrows the sheet's spare planes, until `finish`.
    pub fn new(sheet: &mut Sheet) -> Self {
        let planes = std::mem::take(&mut sheet.buffers.backlog);
        Self {
            waiting: VecDeque::with_capacity(planes.len()),
            spare: (0..planes.len()).rev().collect(),
            planes,
        }
    }

    pub fn finish(mut self, sheet: &mut Sheet) {
        self.planes.truncate(MAX_KEPT);
        self.planes.shrink_to(MAX_KEPT);
        sheet.buffers.backlog = self.planes;
    }

    /// Adds a change to a tile, and returns the plane for its pixels, which the caller must overwrite.
    #[inline]
    pub fn add(&mut self, tile: usize, change: T) -> &mut Plane {
        let plane = self.spare.pop().unwrap_or_else(|| {
            self.planes.push(super::aligned::EMPTY);
            self.planes.len() - 1
        });
        self.waiting.push_back((tile, change, plane));
        &mut self.planes[plane]
    }

    /// Returns the oldest change, if the tile that is `next` cannot see it.
    #[inline]
    pub fn take_before(
        &mut self,
        sheet: &Sheet,
        next: Option<usize>,
    ) -> Option<(usize, T, &Plane)> {
        let top = |tile: usize| sheet.tile(tile).origin[1];
        let (tile, change, plane) = self
            .waiting
            .pop_front_if(|own| next.is_none_or(|next| top(own.0) < top(next) - TILE))?;
        self.spare.push(plane);
        Some((tile, change, &self.planes[plane]))
    }
}
