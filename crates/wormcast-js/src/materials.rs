//! What pixels are made of.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use wormcast::Material;

use crate::basics::{Rect, material, rect};
use crate::convert::{pixel, write_as};
use crate::drawing::part;
use crate::edits::Edit;
use crate::error::Thrown;
use crate::settings::{Behaviour, MaterialSpec};
use crate::terrain::Terrain;

#[wasm_bindgen]
impl Terrain {
    /// Changes how a material, built-in or your own, behaves and looks.
    pub fn define(&mut self, material: f64, spec: Ts<MaterialSpec>) -> Thrown<()> {
        let material = self::material(material)?;
        let spec = MaterialSpec::change(self.0.spec(material).clone(), spec)?;
        self.0.define(material, spec);
        Ok(())
    }

    /// How a material behaves in this terrain.
    pub fn spec(&self, material: f64) -> Thrown<Ts<Behaviour>> {
        Ok(write_as(self.0.spec(self::material(material)?).clone()))
    }

    /// Outside the map it is rock beyond a wall, and air elsewhere.
    #[wasm_bindgen(js_name = materialAt)]
    pub fn material_at(&self, x: f64, y: f64) -> Thrown<u8> {
        Ok(self.0.material_at(pixel([x, y])?).id())
    }

    /// How many pixels there are of each material, which is the index.
    #[wasm_bindgen(js_name = materialCounts)]
    pub fn material_counts(&self) -> Vec<f64> {
        let mut counts =
            vec![0.0; Material::all().last().map_or(0, |last| usize::from(last.id()) + 1)];
        for (material, count) in self.0.material_counts() {
            counts[usize::from(material.id())] = count as f64;
        }
        counts
    }

    /// Like `rgba`, with a material for each pixel.
    #[wasm_bindgen(unchecked_return_type = "Bytes")]
    pub fn materials(&self, area: Ts<Rect>) -> Thrown<Vec<u8>> {
        let mut materials = Vec::new();
        self.0.write_materials(part(&self.0, area)?, &mut materials);
        Ok(materials.into_iter().map(Material::id).collect())
    }

    /// Gives the pixels of `area` these materials, row by row, as far as they go.
    #[wasm_bindgen(js_name = setMaterials)]
    pub fn set_materials(&mut self, area: Ts<Rect>, materials: &[u8]) -> Thrown<Ts<Edit>> {
        let materials =
            materials.iter().map(|&id| material(id.into())).collect::<Thrown<Vec<_>>>()?;
        Ok(write_as(self.0.set_materials(rect(area)?, &materials)))
    }
}
