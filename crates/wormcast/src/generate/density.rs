//! A smooth function over a map, sampled coarsely.

use crate::geometry::Rect;
use crate::islands::IslandSearch;
use crate::terrain::Terrain;

/// The function is sampled this many pixels apart, and interpolated bilinearly.
const CELL: u32 = 4;

pub struct Density {
    columns: usize,
    samples: Vec<f32>,
}

impl Density {
    pub fn sample(width: u32, height: u32, function: impl Fn(f32, f32) -> f32) -> Self {
        let cells = Rect::new(0, 0, width / CELL + 2, height / CELL + 2);
        let at = |cell: [i32; 2]| {
            function((cell[0] as u32 * CELL) as f32, (cell[1] as u32 * CELL) as f32)
        };
        Self { columns: cells.width as usize, samples: cells.pixels().map(at).collect() }
    }

    #[inline]
    pub fn at(&self, x: i32, y: i32) -> f32 {
        let [fx, fy] = [x, y].map(|v| (v as u32 % CELL) as f32 / CELL as f32);
        let first = (y as u32 / CELL) as usize * self.columns + (x as u32 / CELL) as usize;
        let row = |i: usize| self.samples[i] * (1.0 - fx) + self.samples[i + 1] * fx;
        row(first) * (1.0 - fy) + row(first + self.columns) * fy
    }
}

/// Removes the specks that noise leaves hanging in the air.
pub fn sweep_specks(terrain: &mut Terrain) {
    for square in terrain.bounds().split_by_grid(256) {
        terrain.remove_islands(square, IslandSearch::up_to(300));
    }
}
