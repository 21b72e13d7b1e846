//! Reading many pixels at once, for other engines and file formats.

use crate::geometry::Rect;
use crate::material::{Layer, Material};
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
                    for run in
                        crate::geometry::bits::runs(tile.row_of(material, y) & window.columns)
                    {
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
    /// Each row starts a new word, with its leftmost pixel in the lowest bit. [`Mask::from_rows`](crate::Mask::from_rows)
    /// takes bits in the same form, to carve or fill by.
    pub fn write_solid_rows(&self, area: Rect, layer: Layer, words: &mut Vec<u64>) -> Rect {
        let area = self.held(area);
        words.clear();
        for y in area.y..area.bottom() {
            for x in (area.x..area.right()).step_by(64) {
                let within = crate::geometry::bits::first(area.right().abs_diff(x));
                words.push(self.store.solid_row([x, y], layer) & within);
            }
        }
        area
    }
}
