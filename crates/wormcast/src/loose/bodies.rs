//! Carrying bodies on chunks, and keeping them out of the ground.

use std::collections::VecDeque;

use super::falling::Mapping;
use super::footprint::Footprint;
use crate::geometry::{Rect, Side};
use crate::material::Layer;
use crate::maths::Vector;
use crate::motion::Body;
use crate::picture::Mask;
use crate::terrain::Terrain;

/// A body is pushed by at most its longer side and this many pixels more. That outruns any chunk.
const PUSH_MARGIN: u32 = 12;

/// Bounds the work of a search for room, in pixels.
const MAX_PUSH: u32 = 48;

/// A rider follows a chunk's surface down by this many pixels, as rotation reshapes it.
const CLING: u32 = 3;

/// Returns the pixel of `footprint` that a body stands on, if any.
pub fn foothold(body: &Body, footprint: &Footprint) -> Option<[i32; 2]> {
    let feet = body.area().beside(Side::Bottom, 1).intersection(footprint.area());
    let touched = feet.pixels().filter(|&pixel| footprint.contains(pixel));
    touched.min_by_key(|&[x, _]| x.abs_diff(feet.centre()[0])).filter(|_| body.velocity[1] >= 0.0)
}

/// A chunk that has moved, and is about to be stamped into the terrain that it was lifted from.
pub struct Arrival<'a> {
    pub terrain: &'a Terrain,
    pub mask: &'a Mask,
    pub at: [i32; 2],
}

impl Arrival<'_> {
    pub fn covers(&self, area: Rect) -> bool {
        let area = area.intersection(self.mask.extent_at(self.at)).shifted(self.at.map(|v| -v));
        (area.y..area.bottom()).any(|y| {
            (area.x..area.right())
                .step_by(64)
                .any(|x| self.mask.row([x, y]) & area.row_mask([x, y]) != 0)
        })
    }

    /// Moves a body with the pixel that it stood on, as far as other ground lets it.
    pub fn carry(&self, body: &mut Body, foothold: [i32; 2], [from, to]: [Mapping; 2]) {
        let moved = to.to_map(from.to_chunk(foothold));
        let by = [0, 1].map(|axis| moved[axis].saturating_sub(foothold[axis]));
        let area = self.terrain.sweep(body.area(), by, Layer::Bodies).area;
        let room = self.terrain.free_distance(area, Side::Bottom, CLING, Layer::Bodies);
        let drop = (0..=room).find(|&drop| self.covers(area.advanced(Side::Bottom, drop + 1)));
        body.pixel = [area.x, area.y.saturating_add_unsigned(drop.unwrap_or(0))];
    }

    /// Moves a body out of the chunk's way, if there is room. `velocity` is that of the chunk there.
    pub fn push_aside(&self, body: &mut Body, velocity: Vector) {
        let is_open = |area| !self.terrain.overlaps(area, Layer::Bodies);
        if let Some(by) = way_out(body.area(), is_open, |area| !self.covers(area)) {
            body.pixel = [0, 1].map(|axis| body.pixel[axis] + by[axis]);
            let direction = Vector::corner_of(by).resized(1.0);
            let closing = (velocity - body.velocity.into()).dot(direction);
            // A lift from below only carries it, or a tilting chunk would throw its riders off.
            if by[1] >= 0 {
                body.push(direction * closing.max(0.0));
            }
        }
    }
}

/// Moves a body out of ground that has been added since `before`, if there is room.
pub fn unbury(body: &mut Body, before: &Terrain, terrain: &Terrain) {
    let is_free_in = |terrain: &Terrain, area| !terrain.overlaps(area, Layer::Bodies);
    if !is_free_in(terrain, body.area())
        && let Some(by) =
            way_out(body.area(), |area| is_free_in(before, area), |area| is_free_in(terrain, area))
    {
        body.pixel = [0, 1].map(|axis| body.pixel[axis] + by[axis]);
    }
}

/// Returns the shortest move to a place that `is_free`, by way of places that are each `is_open`. So a
/// body is never pushed through a wall.
fn way_out(
    area: Rect,
    is_open: impl Fn(Rect) -> bool,
    is_free: impl Fn(Rect) -> bool,
) -> Option<[i32; 2]> {
    let reach = (area.width.max(area.height) + PUSH_MARGIN).min(MAX_PUSH) as i32;
    let side = 2 * reach + 1;
    let mut is_seen = vec![false; (side * side) as usize];
    let mut pending = VecDeque::from([[0_i32, 0]]);
    while let Some(by @ [x, y]) = pending.pop_front() {
        let is_new = x.abs() + y.abs() <= reach
            && !std::mem::replace(&mut is_seen[((y + reach) * side + x + reach) as usize], true);
        if is_new && is_open(area.shifted(by)) {
            if is_free(area.shifted(by)) {
                return Some(by);
            }
            pending.extend([[x, y - 1], [x, y + 1], [x - 1, y], [x + 1, y]]);
        }
    }
    None
}
