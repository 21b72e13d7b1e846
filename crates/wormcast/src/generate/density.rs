//! A smooth function over a map, sampled coarsely.

use crate::error::Result;
use crate::material::Material;
use crate::terrain::Terrain;

/// The function is sampled this many pixels apart, and interpolated bilinearly.
const CELL: u32 = 4;

pub struct Density {
    columns: usize,
    samples: Vec<f32>,
}

impl Density {
    pub fn sample(width: u32, height: u32, function: impl Fn(f32, f32) -> f32) -> Self {
        let [columns, rows] = [width, height].map(|side| side / CELL + 2);
        let mut samples = Vec::with_capacity(columns as usize * rows as usize);
        for y in (0..rows).map(|row| (row * CELL) as f32) {
            samples.extend((0..columns).map(|column| function((column * CELL) as f32, y)));
        }
        Self { columns: columns as usize, samples }
    }

    /// Returns a function of `x` alone, which is worked out once for each column of samples.
    pub fn of_columns(width: u32, function: impl Fn(f32) -> f32) -> impl Fn(f32) -> f32 {
        let samples = Self::sample(width, 0, |x, _| function(x)).samples;
        move |x| samples[x as usize / CELL as usize]
    }

    fn write_row(&self, y: i32, values: &mut Vec<[f32; CELL as usize]>) {
        let share = |v: usize| (v % CELL as usize) as f32 / CELL as f32;
        let (above, below) = self.samples[(y as u32 / CELL) as usize * self.columns..]
            [..2 * self.columns]
            .split_at(self.columns);
        let down = share(y as usize);
        values.resize(self.columns - 1, [0.0; CELL as usize]);
        for (cell, (above, below)) in values.iter_mut().zip(above.windows(2).zip(below.windows(2)))
        {
            for (x, value) in cell.iter_mut().enumerate() {
                let along = |ends: &[f32]| ends[0] * (1.0 - share(x)) + ends[1] * share(x);
                *value = along(above) * (1.0 - down) + along(below) * down;
            }
        }
    }
}

/// Returns a terrain in which each pixel's material follows from the densities there.
pub fn terrain_of<const N: usize>(
    [width, height]: [u32; 2],
    densities: [Density; N],
    material: impl Fn([f32; N]) -> Material,
) -> Result<Terrain> {
    let mut values = [const { Vec::new() }; N];
    Terrain::from_rows(width, height, |y, row| {
        densities.iter().zip(&mut values).for_each(|(own, values)| own.write_row(y, values));
        let values = values.each_ref().map(|values| &values.as_flattened()[..row.len()]);
        for (x, pixel) in row.iter_mut().enumerate() {
            // `map` on an array is not inlined here, and would take most of the time.
            let mut own = [0.0; N];
            own.iter_mut().zip(values).for_each(|(own, values)| *own = values[x]);
            *pixel = material(own);
        }
    })
}
