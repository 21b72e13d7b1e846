//! Surface normals.

use crate::geometry::bits::{runs, span};
use crate::material::Layer;
use crate::terrain::Terrain;

const MAX_RADIUS: u32 = 256;

impl Terrain {
    /// Returns the surface normal at `pixel`: the unit vector that points away from the solid
    /// pixels within `radius`. Returns `None` if there are no such pixels or they cancel out.
    ///
    /// Query the free pixel next to the surface, such as [`RayHit::free`](crate::RayHit::free),
    /// because the two sides of a thin wall cancel out at the wall's own pixels. A radius of 5
    /// suits most uses. The radius is clamped to 256.
    pub fn normal(&self, pixel: [i32; 2], radius: u32, layer: Layer) -> Option<[f32; 2]> {
        let radius = radius.min(MAX_RADIUS) as i32;
        // Twice the sum of the solid pixels' offsets.
        let mut sum = [0; 2];
        let mut half = 0;
        for distance in (0..=radius).rev() {
            // Half a pixel more than the radius makes a rounder disc, with no single-pixel tips.
            while (half + 1) * (half + 1) + distance * distance <= radius * radius + radius {
                half += 1;
            }
            for &dy in &[distance, -distance][..if distance == 0 { 1 } else { 2 }] {
                for left in (-half..=half).step_by(64) {
                    let row = self.solid_row(
                        [pixel[0].saturating_add(left), pixel[1].saturating_add(dy)],
                        layer,
                    );
                    for run in runs(row & span(0, (half - left).min(63) as u32)) {
                        let count = run.len() as i32;
                        sum[0] += count * (2 * (left + run.start as i32) + count - 1);
                        sum[1] += count * 2 * dy;
                    }
                }
            }
        }
        let [x, y] = sum.map(|v| -v as f32);
        let length = (x * x + y * y).sqrt();
        (sum != [0; 2]).then(|| [x / length, y / length])
    }
}
