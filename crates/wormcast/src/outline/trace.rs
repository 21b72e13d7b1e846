//! Tracing exact, pixel-aligned outlines.
//!
//! Corners are found 64 pixels at a time. Consecutive corners in a row are the ends of a horizontal
//! edge, and consecutive corners in a column are the ends of a vertical edge, so no edge has to be
//! followed pixel by pixel.

use crate::geometry::Rect;
use crate::geometry::bits::ones;
use crate::store::plane::{EMPTY, row_at};
use crate::store::{Plane, strips, windows};

pub struct Corners {
    /// The corners in row-major order. Corners `2n` and `2n + 1` are the ends of a horizontal edge.
    /// A point where two solid pixels touch diagonally appears twice.
    points: Vec<[i32; 2]>,
    /// The other end of each corner's vertical edge.
    partners: Vec<usize>,
    /// For each corner, whether the pixel to its lower right is solid.
    above_solid: Vec<bool>,
    /// For each column from `left`, the corner whose vertical edge is still open.
    open: Vec<usize>,
    left: i32,
}

impl Corners {
    /// `solid` returns the pixels of the tile that has this top left pixel.
    pub fn find<'a>(area: Rect, solid: &dyn Fn([i32; 2]) -> &'a Plane) -> Self {
        let left = windows(area).next().map_or(area.x, |window| window.origin[0]);
        // One more word than the pixels need, for corners on the right edge.
        let words = (area.right() - left) as usize / 64 + 1;
        let open = vec![0; words * 64];
        let mut corners =
            Self { points: Vec::new(), partners: Vec::new(), above_solid: Vec::new(), open, left };
        let mut above = vec![0; words];
        let mut tiles: Vec<(&Plane, u64)> = Vec::with_capacity(words);
        for strip in strips(area) {
            tiles.clear();
            tiles.extend(windows(strip).map(|window| (solid(window.origin), window.columns)));
            tiles.resize(words, (&EMPTY, 0));
            for y in strip.y..strip.bottom() {
                let row = tiles.iter().map(|(plane, columns)| row_at(plane, y) & columns);
                corners.add_row(y, &mut above, row);
            }
        }
        corners.add_row(area.bottom(), &mut above, std::iter::repeat(0));
        corners
    }

    /// Adds the corners between the rows `above` and `below`, and then overwrites `above` with
    /// `below`.
    #[inline(always)]
    fn add_row(&mut self, y: i32, above: &mut [u64], below: impl Iterator<Item = u64>) {
        let mut carried = [0, 0];
        for (word, (above, lower)) in above.iter_mut().zip(below).enumerate() {
            let upper = std::mem::replace(above, lower);
            // There is a vertical edge wherever a pixel differs from its left neighbour.
            let up = upper ^ (upper << 1 | carried[0]);
            let down = lower ^ (lower << 1 | carried[1]);
            carried = [upper >> 63, lower >> 63];
            let diagonal = up & down & (upper ^ lower);
            for bit in ones(up ^ down | diagonal) {
                let column = word * 64 + bit;
                let is_solid = lower >> bit & 1 != 0;
                if diagonal >> bit & 1 == 0 {
                    self.add(column, y, up >> bit & 1 != 0, is_solid);
                } else {
                    // Each of the two air pixels gets a corner, which keeps the solid ones joined.
                    let waiting = self.open[column];
                    self.add(column, y, !is_solid, is_solid);
                    let opened = std::mem::replace(&mut self.open[column], waiting);
                    self.add(column, y, is_solid, is_solid);
                    if is_solid {
                        self.open[column] = opened;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, column: usize, y: i32, closes_edge: bool, above_solid: bool) {
        let index = self.points.len();
        let partner = self.open[column];
        self.points.push([self.left + column as i32, y]);
        self.above_solid.push(above_solid);
        self.partners.push(partner);
        self.partners[if closes_edge { partner } else { index }] = index;
        self.open[column] = index;
    }

    /// Returns the corners in row-major order.
    pub fn into_points(self) -> Vec<[i32; 2]> {
        self.points
    }

    pub fn loops(&self) -> Vec<Vec<[i32; 2]>> {
        let mut visited = vec![false; self.points.len() / 2];
        let mut loops = Vec::new();
        let mut points = Vec::new();
        for edge in 0..visited.len() {
            if visited[edge] {
                continue;
            }
            // An edge runs to the right if what is below it is solid.
            let mut corner = 2 * edge + usize::from(!self.above_solid[2 * edge]);
            while !std::mem::replace(&mut visited[corner / 2], true) {
                points.extend([self.points[corner], self.points[corner ^ 1]]);
                corner = self.partners[corner ^ 1];
            }
            loops.push(points.clone());
            points.clear();
        }
        loops
    }
}
