//! Setting many pixels at once, for other engines and file formats.

use super::{Edit, Replace, Shape};
use crate::geometry::Rect;
use crate::material::{Material, MaterialSet};
use crate::picture::Mask;
use crate::terrain::Terrain;

impl Terrain {
    /// Sets the materials of `area` from a row-major slice. If the slice is too short, the
    /// remaining pixels are left unchanged.
    ///
    /// Pixels whose material changes are [filled](Self::fill), even if they were indestructible.
    /// The other pixels keep their art and paint.
    pub fn set_materials(&mut self, area: Rect, materials: &[Material]) -> Edit {
        /// The area is processed in squares of this side, to keep the temporary masks small.
        const SIDE: u32 = 512;
        let given = |[x, y]: [i32; 2]| {
            let index = u64::from(y.abs_diff(area.y)) * u64::from(area.width)
                + u64::from(x.abs_diff(area.x));
            materials.get(usize::try_from(index).ok()?).copied()
        };
        let rows = (materials.len() as u64).div_ceil(area.width.max(1).into());
        let reach = Rect { height: rows.min(area.height.into()) as u32, ..area }
            .intersection(self.bounds());
        let mut edit = Edit::default();
        let mut old = Vec::new();
        for square in reach.split_by_grid(SIDE) {
            self.write_materials(square, &mut old);
            let new: Vec<_> = square
                .pixels()
                .zip(&old)
                .map(|(pixel, &old)| given(pixel).filter(|&new| new != old))
                .collect();
            for material in new.iter().flatten().copied().collect::<MaterialSet>().iter() {
                let is_new = |x, y| new[(y * square.width as i32 + x) as usize] == Some(material);
                let mask = Mask::from_fn_unchecked(square.width, square.height, is_new);
                edit.include(self.fill(
                    Shape::mask(&mask, [square.x, square.y]),
                    material,
                    Replace::Everything,
                ));
            }
        }
        edit
    }
}
