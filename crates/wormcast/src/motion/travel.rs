//! Moving a shell through the pixel grid.

use super::clamps::{clamped_offset, clamped_pixel, crossings};
use super::obstacles::Obstacles;
use super::shell::Shell;
use crate::geometry::Side;
use crate::material::Layer;
use crate::maths::add_scaled;
use crate::terrain::Terrain;

/// The maximum search distance of `Shell::move_free`, in pixels. It bounds the cost.
const MAX_FREEING: u32 = 256;

/// A shell's move that was cut short by an obstacle.
pub(super) struct Blocked {
    /// 0 for x, 1 for y.
    pub axis: usize,
    /// The fraction of the move that was completed, from 0 to 1.
    pub done: f32,
}

impl Shell {
    /// Moves the shell to the nearest pixel at which it overlaps nothing solid, for example when it
    /// is thrown from beside a wall.
    ///
    /// Returns false, without moving the shell, if there is no such pixel within `max_distance`,
    /// which is clamped to 256 pixels.
    pub fn move_free(&mut self, terrain: &Terrain, max_distance: u32, layer: Layer) -> bool {
        let obstacles = Obstacles::ground(terrain, layer);
        let limit = max_distance.min(MAX_FREEING) as i32;
        self.pixel = clamped_pixel(self.pixel);
        // Ties prefer upward, and then the direction of the throw.
        let ahead = if self.velocity[0] < 0.0 { -1 } else { 1 };
        let mut best = (limit * limit + 1, 0, 0);
        for ring in 0..=limit {
            for along in -ring..=ring {
                for [dx, dy] in [[along, -ring], [-ring, along], [ring, along], [along, ring]] {
                    let rank = (dx * dx + dy * dy, dy, -dx * ahead);
                    if rank.0 <= limit * limit && rank < best && !obstacles.blocks(self, [dx, dy]) {
                        best = rank;
                    }
                }
            }
            if (ring + 1).pow(2) > best.0 {
                break;
            }
        }
        self.pixel = [self.pixel[0] - best.2 * ahead, self.pixel[1] + best.1];
        best.0 <= limit * limit
    }

    /// Moves the shell along the vector `by`, one pixel edge at a time, until it arrives or is
    /// blocked.
    #[inline]
    pub(super) fn advance(&mut self, obstacles: &Obstacles, by: [f32; 2]) -> Option<Blocked> {
        let start = self.offset;
        let from = self.pixel;
        let end = add_scaled(start, by, 1.0);
        let steps = end.map(crossings);
        let mut taken = [0, 0];
        let to = [from[0] + steps[0], from[1] + steps[1]];
        if self.radius == 0 && obstacles.is_open_air(from, to) {
            (taken, self.pixel) = (steps, to);
        }
        let mut blocked = None;
        while taken != steps {
            // The distance to the next pixel edge on an axis. Dividing by `by[axis]` gives a
            // fraction of the move.
            let edge = |axis: usize| taken[axis] as f32 + 0.5f32.copysign(by[axis]) - start[axis];
            let y_is_first = (edge(1) * by[0]).abs() < (edge(0) * by[1]).abs();
            let axis = usize::from(taken[0] == steps[0] || (taken[1] != steps[1] && y_is_first));
            let step = Side::leading(axis, steps[axis] > 0).outward();
            if obstacles.blocks(self, step) {
                blocked = Some(Blocked { axis, done: (edge(axis) / by[axis]).clamp(0.0, 1.0) });
                break;
            }
            taken = [taken[0] + step[0], taken[1] + step[1]];
            self.pixel = [from[0] + taken[0], from[1] + taken[1]];
            obstacles.visit(self);
        }
        let reached = blocked.as_ref().map_or(end, |blocked| add_scaled(start, by, blocked.done));
        self.offset = [0, 1].map(|axis| clamped_offset(reached[axis] - taken[axis] as f32));
        blocked
    }
}
