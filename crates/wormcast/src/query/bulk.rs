//! Reading many pixels at once, for other engines and file formats.

use crate::geometry::Rect;
use crate::material::{Layer, Material};
use crate::store::windows;
use crate::terrain::Terrain;

impl Terrain {
    /// Like [`write_rgba`](Self::write_rgba), but writes one material per pixel.
    pub fn write_materials(&self, area: Rect, materials: &mut Vec<Material>) -> Rect {
        let area = self.clip_to_image_limit(area);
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
                            .fill(material.firm());
                    }
                }
            }
        }
        area
    }

    /// Like [`write_rgba`](Self::write_rgba), but writes a collision bitmap: one bit per pixel, set
    /// if the pixel is solid in `layer`.
    ///
    /// Each row starts a new word, with the leftmost pixel in the lowest bit.
    /// [`Mask::from_rows`](crate::Mask::from_rows) takes the same layout, so the bits can be used
    /// to carve or fill.
    pub fn write_solid_rows(&self, area: Rect, layer: Layer, words: &mut Vec<u64>) -> Rect {
        let area = self.clip_to_image_limit(area);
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
