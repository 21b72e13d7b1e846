//! Cover and blast exposure: how much ground lies between two places.

use super::line::{Line, LongLine};
use crate::geometry::Rect;
use crate::material::Layer;
use crate::maths::distance;
use crate::terrain::Terrain;

/// `exposure` samples up to this many columns, and as many rows.
const SAMPLES: u32 = 8;

impl Terrain {
    /// Returns the thickness of solid ground along the line between two pixels, as a length in
    /// pixels.
    ///
    /// The line visits the same pixels as [`cast_ray`](Self::cast_ray). Walls do not count.
    pub fn ground_between(&self, from: [i32; 2], to: [i32; 2], layer: Layer) -> f32 {
        let passed = u64::from(from[0].abs_diff(to[0])) + u64::from(from[1].abs_diff(to[1])) + 1;
        self.solid_pixels_between(from, to, layer) as f32 * (distance(from, to) + 1.0)
            / passed as f32
    }

    fn solid_pixels_between(&self, from: [i32; 2], to: [i32; 2], layer: Layer) -> u32 {
        let lengths = [from[0].abs_diff(to[0]), from[1].abs_diff(to[1])].map(u64::from);
        let line = LongLine(lengths);
        let sign = if to[0] < from[0] { -1 } else { 1 };
        let column =
            |steps: i64| (i64::from(from[0]) + sign * steps).clamp(-1, self.width().into()) as i32;
        let mut count = 0;
        for y in from[1].min(to[1]).max(0)..=from[1].max(to[1]).min(self.height() as i32 - 1) {
            let row = i64::from(y.abs_diff(from[1]));
            let enters = column(if row == 0 { 0 } else { line.column_leaving(row - 1) });
            let leaves =
                column(if y == to[1] { lengths[0] as i64 } else { line.column_leaving(row) });
            let right = enters.max(leaves) + 1;
            for x in (enters.min(leaves)..right).step_by(64) {
                count += (self.store.solid_row([x, y], layer)
                    & crate::geometry::bits::first(right.abs_diff(x)))
                .count_ones();
            }
        }
        count
    }

    /// Returns the fraction of `area`, from 0 to 1, that has line of sight to a blast at `from`.
    /// Multiply the blast's damage by the result.
    ///
    /// It samples up to 64 evenly spaced pixels. The pixel `from` itself never blocks the view, so
    /// it can be the solid pixel that a shell hit.
    pub fn exposure(&self, from: [i32; 2], area: Rect, layer: Layer) -> f32 {
        let own = u32::from(self.store.contains(from) && self.is_solid(from, layer));
        let mut looked = 0;
        let mut seen = 0;
        for y in spread(area.y, area.height) {
            for x in spread(area.x, area.width) {
                looked += 1;
                seen += u32::from(self.solid_pixels_between(from, [x, y], layer) == own);
            }
        }
        seen as f32 / looked.max(1) as f32
    }
}

/// Returns up to `SAMPLES` evenly spaced coordinates in `start..start + length`. They are measured
/// from both ends, so a mirrored area gets mirrored samples.
fn spread(start: i32, length: u32) -> impl Iterator<Item = i32> {
    let count = length.min(SAMPLES);
    let inset = move |index: u32| {
        (u64::from(2 * index + 1) * u64::from(length) / u64::from(2 * count)) as u32
    };
    let place = move |index| {
        if index < count / 2 { inset(index) } else { length - 1 - inset(count - 1 - index) }
    };
    (0..count).map(move |index| start.saturating_add_unsigned(place(index)))
}
