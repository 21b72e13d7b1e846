//! Reading and writing many pixels at once, for other engines and file formats.

use crate::edit::{Edit, Replace, Shape};
use crate::geometry::Rect;
use crate::mask::Mask;
use crate::material::{Layer, Material, MaterialSet};
use crate::store::windows;
use crate::terrain::Terrain;

impl Terrain {
    /// Like [`write_rgba`](Self::write_rgba), with a material for each pixel.
    pub fn write_materials(&self, area: Rect, materials: &mut Vec<Material>) -> Rect {
        let area = self.held(area);
        materials.clear();
        materials.resize(area.pixel_count() as usize, Material::AIR);
        for window in windows(area) {
            let tile = self.store.view(window.origin).tile;
            for material in tile.materials().iter() {
                for y in window.rows.clone() {
                    let [left, top] = window.pixel(0, y);
                    let row = &mut materials[(top - area.y) as usize * area.width as usize..];
                    for run in crate::bits::runs(tile.row_of(material, y) & window.columns) {
                        row[(left + run.start as i32 - area.x) as usize..][..run.len()]
                            .fill(material);
                    }
                }
            }
        }
        area
    }

    /// Like [`write_rgba`](Self::write_rgba), with a bit for each pixel that says whether it is solid.
    ///
    /// Each row starts a new word, with its leftmost pixel in the lowest bit. [`Mask::from_rows`]
    /// takes bits in the same form, to carve or fill by.
    pub fn write_solid_rows(&self, area: Rect, layer: Layer, words: &mut Vec<u64>) -> Rect {
        let area = self.held(area);
        words.clear();
        for y in area.y..area.bottom() {
            for x in (area.x..area.right()).step_by(64) {
                let within = crate::bits::first(area.right().abs_diff(x));
                words.push(self.store.solid_row([x, y], layer) & within);
            }
        }
        area
    }

    /// Gives the pixels of `area` these materials, row by row, as far as they go.
    ///
    /// Those that change are [filled](Self::fill), whatever they were. The others keep their looks.
    pub fn set_materials(&mut self, area: Rect, materials: &[Material]) -> Edit {
        /// Masks are made for squares of this side, so that they take little memory.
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
        for square in reach.cut(SIDE) {
            self.write_materials(square, &mut old);
            let new: Vec<_> = square
                .pixels()
                .zip(&old)
                .map(|(pixel, &old)| given(pixel).filter(|&new| new != old))
                .collect();
            for material in new.iter().flatten().copied().collect::<MaterialSet>().iter() {
                let is_new = |x, y| new[(y * square.width as i32 + x) as usize] == Some(material);
                let mask = Mask::drawn(square.width, square.height, is_new);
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
