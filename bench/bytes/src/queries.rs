//! Points, boxes and rays, and what the movers ask.

use wormcast::{Layer, Material};

use crate::geometry::{Rect, Side};
use crate::mask::Mask;
use crate::terrain::{AIR, DIRT, ROCK, Terrain};

impl Terrain {
    #[inline]
    fn byte_at(&self, [x, y]: [i32; 2]) -> u8 {
        if (x as u32) < self.width && (y as u32) < self.height {
            self.materials[self.index([x, y])]
        } else {
            ROCK
        }
    }

    #[inline]
    pub fn material_at(&self, pixel: [i32; 2]) -> Material {
        [Material::AIR, Material::DIRT, Material::ROCK][usize::from(self.byte_at(pixel))]
    }

    #[inline]
    pub fn is_solid(&self, pixel: [i32; 2], _: Layer) -> bool {
        self.byte_at(pixel) != AIR
    }

    #[inline]
    fn holds(&self, area: Rect) -> bool {
        area.x >= 0
            && area.y >= 0
            && area.right() <= self.width as i32
            && area.bottom() <= self.height as i32
    }

    /// The rows of an area in the map, at most eight pixels wide, as a word each.
    #[inline(always)]
    fn words(&self, area: Rect) -> impl Iterator<Item = u64> {
        let (start, columns) = (self.index([area.x, area.y]), !0 >> (64 - 8 * area.width));
        let word = move |row: usize| {
            self.materials[start + row * self.stride..]
                .first_chunk()
                .map_or(0, |&bytes| u64::from_le_bytes(bytes))
        };
        (0..area.height as usize).map(move |row| word(row) & columns)
    }

    #[inline]
    pub fn overlaps(&self, area: Rect, _: Layer) -> bool {
        !area.is_empty() && (!self.holds(area) || self.words(area).any(|word| word != 0))
    }

    #[inline]
    pub fn overlaps_mask(&self, _: &Mask, at: [i32; 2], layer: Layer) -> bool {
        self.is_solid(at, layer)
    }

    /// A flat array knows nothing of a pixel without reading it.
    #[inline]
    pub(crate) fn is_open_air(&self, _: [i32; 2], _: [i32; 2], _: Layer) -> bool {
        false
    }

    /// Dirt and rock grip alike, so dirt wins as the lower number.
    #[inline]
    pub(crate) fn surface(&self, area: Rect, _: Layer) -> Option<Material> {
        if !self.holds(area) {
            return Some(Material::ROCK);
        }
        match self.words(area).fold(0, |all, word| all | word) {
            0 => None,
            all if all & u64::from_le_bytes([DIRT; 8]) != 0 => Some(Material::DIRT),
            _ => Some(Material::ROCK),
        }
    }

    #[inline]
    pub(crate) fn room(&self, area: Rect, side: Side, wanted: u32, layer: Layer) -> u32 {
        (0..wanted)
            .find(|&free| self.overlaps(area.advanced(side, free).beside(side, 1), layer))
            .unwrap_or(wanted)
    }

    pub(crate) fn normal(&self, [x, y]: [i32; 2], radius: u32, _: Layer) -> Option<[f32; 2]> {
        let (r, mut sum) = (radius as i32, [0; 2]);
        let is_inside = self.holds(Rect::new(x, y, 1, 1).grown(radius));
        for dy in -r..=r {
            let half = (r * r + r - dy * dy).isqrt();
            let mut add = |(dx, byte): (i32, u8)| {
                sum = [
                    sum[0] + i32::from(byte != AIR) * dx * 2,
                    sum[1] + i32::from(byte != AIR) * dy * 2,
                ]
            };
            if is_inside {
                (-half..half + 1)
                    .zip(self.materials[self.index([x - half, y + dy])..].iter().copied())
                    .for_each(&mut add);
            } else {
                (-half..half + 1).map(|dx| (dx, self.byte_at([x + dx, y + dy]))).for_each(&mut add);
            }
        }
        let [x, y] = sum.map(|v| -v as f32);
        let length = (x * x + y * y).sqrt();
        (sum != [0; 2]).then(|| [x / length, y / length])
    }

    /// The first solid pixel on the library's watertight line.
    #[inline]
    pub fn cast_ray(&self, from: [i32; 2], to: [i32; 2]) -> Option<[i32; 2]> {
        assert!(self.bounds().contains(from) && self.bounds().contains(to));
        let [dx, dy] = [0, 1].map(|axis| i64::from(to[axis] - from[axis]));
        let (across, down) = (dx.signum() as isize, dy.signum() as isize * self.stride as isize);
        let (mut place, mut error) = (self.index(from), dy.abs() - dx.abs());
        for _ in 0..dx.abs() + dy.abs() + 1 {
            // SAFETY: both ends are in the map, and the walk stays in the rectangle between them.
            if unsafe { *self.materials.get_unchecked(place) } != AIR {
                return Some([place % self.stride, place / self.stride].map(|v| v as i32));
            }
            let (step, change) = std::hint::select_unpredictable(
                error <= 0,
                (across, 2 * dy.abs()),
                (down, -2 * dx.abs()),
            );
            (place, error) = (place.wrapping_add_signed(step), error + change);
        }
        None
    }
}
