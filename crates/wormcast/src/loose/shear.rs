//! Rotating pixels by three shears. Each shear only slides whole rows or whole columns, so no pixel
//! is made or lost at any angle.

use std::f32::consts::FRAC_PI_2;

use crate::geometry::Rect;
use crate::geometry::bits::runs;
use crate::islands::Sprite;
use crate::maths::sin_cos;
use crate::picture::{Image, Mask};

/// The shears' slopes have this many bits after the point.
const FRACTION_BITS: u32 = 20;

/// A rotation about the pixel `[0, 0]` that maps pixels to pixels one to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shear {
    /// The cosine and the sine of the whole quarter turns. Shears distort too much past 45°.
    quarters: [i32; 2],
    along_x: i64,
    along_y: i64,
}

fn slide(slope: i64, distance: i32) -> i32 {
    ((slope * i64::from(distance) + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS) as i32
}

impl Shear {
    const NONE: Self = Self { quarters: [1, 0], along_x: 0, along_y: 0 };

    /// Creates the rotation by about `angle` for a shape of this `radius`. Angles that differ by
    /// less than a pixel at its rim give the same rotation, so that a slow turn is seldom redrawn.
    pub fn new(angle: f32, radius: f32) -> Self {
        let angle = if angle.is_finite() { angle % (4.0 * FRAC_PI_2) } else { 0.0 };
        let turns = (angle / FRAC_PI_2).round();
        let steps = radius.max(4.0).ceil();
        let (sin, cos) = sin_cos(((angle - turns * FRAC_PI_2) * steps).round() / steps);
        let fixed = |slope: f32| (slope * (1 << FRACTION_BITS) as f32) as i64;
        let quarters = [[1, 0], [0, 1], [-1, 0], [0, -1]][(turns as i32).rem_euclid(4) as usize];
        Self { quarters, along_x: fixed(-sin / (1.0 + cos)), along_y: fixed(sin) }
    }

    #[inline(always)]
    pub fn apply(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let [cos, sin] = self.quarters;
        let [x, y] = [x * cos - y * sin, x * sin + y * cos];
        let x = x + slide(self.along_x, y);
        let y = y + slide(self.along_y, x);
        [x + slide(self.along_x, y), y]
    }

    pub fn undo(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let [cos, sin] = self.quarters;
        let x = x - slide(self.along_x, y);
        let y = y - slide(self.along_y, x);
        let x = x - slide(self.along_x, y);
        [x * cos + y * sin, y * cos - x * sin]
    }

    /// Rotates `sprite` about its pixel `pivot`. Returns the result, unless it is the same, and where
    /// its top left pixel lies from the pivot.
    pub fn turn(self, sprite: &Sprite, pivot: [i32; 2]) -> (Option<Sprite>, [i32; 2]) {
        let from_pivot = pivot.map(|v| -v);
        if self == Self::NONE {
            return (None, from_pivot);
        }
        let old = sprite.mask.extent_at(from_pivot);
        let corners = [
            [old.x, old.y],
            [old.right(), old.y],
            [old.x, old.bottom()],
            [old.right(), old.bottom()],
        ];
        // Rounding moves a pixel, and a corner, by under two pixels each.
        let area = corners
            .map(|corner| Rect::of_pixel(self.apply(corner)))
            .into_iter()
            .fold(Rect::default(), Rect::union)
            .grown(3);

        let (width, per_row) = (area.width as usize, area.width.div_ceil(64) as usize);
        let mut rgba = vec![0; area.pixel_count() as usize * 4];
        let colours = rgba.as_chunks_mut().0;
        let mut turn_part = |part: &Mask| {
            let mut rows = vec![0_u64; per_row * area.height as usize];
            for word in part.words() {
                let [left, top] = word.start;
                let source = &sprite.image.row(top as usize)[left as usize..];
                for run in runs(word.bits) {
                    for (x, colour) in (left + run.start as i32..).zip(&source[run]) {
                        let [x, y] = self.apply([x - pivot[0], top - pivot[1]]);
                        let [x, y] = [(x - area.x) as usize, (y - area.y) as usize];
                        colours[y * width + x] = *colour;
                        rows[y * per_row + x / 64] |= 1 << (x % 64);
                    }
                }
            }
            Mask::of_words(area.width, area.height, |x, y| {
                rows[y as usize * per_row + x as usize / 64]
            })
        };
        let parts =
            sprite.parts.iter().map(|(material, part)| (*material, turn_part(part))).collect();
        (Some(Sprite::new(parts, Image::of_bytes(area.width, area.height, rgba))), [area.x, area.y])
    }
}
