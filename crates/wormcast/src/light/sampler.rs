//! Interpolating the light between cells.

use multiversion::multiversion;

use super::cells::Cells;
use crate::geometry::Rect;
use crate::picture::image::Colour;

/// A colour times 256.
type Precise = [u16; 4];

/// The cells on either side of a pixel along an axis, and the second one's share of 256.
type Between = ([i32; 2], u16);

pub struct Sampler<'a> {
    pub cells: &'a Cells,
    pub colours: &'a [Colour],
}

impl Sampler<'_> {
    #[inline]
    fn between(&self, axis: usize, pixel: i32) -> Between {
        let last = [self.cells.bounds.right(), self.cells.bounds.bottom()][axis] - 1;
        // Places are in 256ths of a cell, from the first cell's centre.
        let place = (((i64::from(pixel) * 256 + 128) >> self.cells.side.ilog2()) - 128)
            .clamp(0, i64::from(last) * 256) as i32;
        ([place >> 8, ((place >> 8) + 1).min(last)], place as u16 & 255)
    }

    /// Returns the light between two columns in a row of cells.
    #[inline]
    fn along_row(&self, ([left, right], share): Between, row: i32) -> Precise {
        // The four channels are mixed at once, each in 16 bits of one word.
        let widened = |column| {
            let colour =
                u64::from(u32::from_le_bytes(self.colours[self.cells.index([column, row])]));
            let halves = (colour | colour << 16) & 0x0000_ffff_0000_ffff;
            (halves | halves << 8) & 0x00ff_00ff_00ff_00ff
        };
        let sum = widened(left) * u64::from(256 - share) + widened(right) * u64::from(share);
        [sum as u16, (sum >> 16) as u16, (sum >> 32) as u16, (sum >> 48) as u16]
    }

    #[inline]
    pub fn light_at(&self, [x, y]: [i32; 2]) -> Colour {
        let (rows, share) = self.between(1, y);
        let [above, below] = rows.map(|row| self.along_row(self.between(0, x), row));
        std::array::from_fn(|i| mix(above[i], below[i], share))
    }

    pub fn shade(&self, area: Rect, picture: &mut [Colour]) {
        let columns: Vec<_> =
            (area.x..area.right()).take(picture.len()).map(|x| self.between(0, x)).collect();
        let mut kept: [(Option<i32>, Vec<Precise>); 2] = Default::default();
        for (y, line) in (area.y..area.bottom()).zip(picture.chunks_mut(area.width as usize)) {
            let (rows, share) = self.between(1, y);
            if kept[0].0 != Some(rows[0]) {
                kept.swap(0, 1);
            }
            for ((own, light), row) in kept.iter_mut().zip(rows) {
                if own.replace(row) != Some(row) {
                    light.clear();
                    light.extend(columns.iter().map(|&x| self.along_row(x, row)));
                }
            }
            let [above, below] = kept.each_ref().map(|kept| kept.1.as_flattened());
            multiply(line.as_flattened_mut(), above, below, share);
        }
    }
}

#[inline(always)]
fn mix(above: u16, below: u16, share: u16) -> u8 {
    ((u32::from(above) * u32::from(256 - share) + u32::from(below) * u32::from(share)) >> 16) as u8
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn multiply(channels: &mut [u8], above: &[u16], below: &[u16], share: u16) {
    for (channel, (&above, &below)) in channels.iter_mut().zip(above.iter().zip(below)) {
        *channel = (u16::from(*channel) * u16::from(mix(above, below, share)) / 255) as u8;
    }
}
