//! What pixels are made of.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use wormcast::{Look, Material};

use crate::basics::{Colour, Rect, material, rect};
use crate::convert::{pixel, write_as};
use crate::drawing::part;
use crate::edits::Edit;
use crate::error::Thrown;
use crate::options::options;
use crate::pictures::Contents;
use crate::terrain::Terrain;

options! {
    /// How a material behaves and looks. What is left out stays as it was.
    MaterialSpec {
        name: String,
        stops_bodies: bool,
        stops_shots: bool,
        /// From 0 to 255, which is indestructible.
        hardness: u8,
        /// From 0, for no grip at all, to 1.
        friction: f32,
        /// From 0 to 1. A mover bounces by this or by its own, whichever is more.
        restitution: f32,
        /// Whether it falls and slides into heaps when the terrain flows.
        is_powder: bool,
        colour: Colour,
        /// A picture to repeat, instead of a colour.
        texture: Contents,
    }
}

/// How a material behaves.
#[derive(serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Behaviour {
    name: String,
    stops_bodies: bool,
    stops_shots: bool,
    hardness: u8,
    friction: f32,
    restitution: f32,
    is_powder: bool,
}

impl From<wormcast::MaterialSpec> for Behaviour {
    fn from(spec: wormcast::MaterialSpec) -> Self {
        let wormcast::MaterialSpec {
            name,
            stops_bodies,
            stops_shots,
            hardness,
            friction,
            restitution,
            is_powder,
            ..
        } = spec;
        Self { name, stops_bodies, stops_shots, hardness, friction, restitution, is_powder }
    }
}

pub(crate) fn look(texture: Option<Contents>, colour: Option<Colour>) -> Thrown<Option<Look>> {
    let texture = texture.map(|texture| texture.as_image()).transpose()?;
    Ok(texture.map(Look::Texture).or(colour.map(|colour| Look::Colour(colour.0))))
}

#[wasm_bindgen]
impl Terrain {
    /// Changes how a material, built-in or your own, behaves and looks.
    pub fn define(&mut self, material: f64, spec: Ts<MaterialSpec>) -> Thrown<()> {
        let material = self::material(material)?;
        let given = MaterialSpec::read(Some(spec))?;
        let mut spec = self.0.spec(material).clone();
        spec.name = given.name.unwrap_or(spec.name);
        spec.stops_bodies = given.stops_bodies.unwrap_or(spec.stops_bodies);
        spec.stops_shots = given.stops_shots.unwrap_or(spec.stops_shots);
        spec.hardness = given.hardness.unwrap_or(spec.hardness);
        spec.friction = given.friction.unwrap_or(spec.friction);
        spec.restitution = given.restitution.unwrap_or(spec.restitution);
        spec.is_powder = given.is_powder.unwrap_or(spec.is_powder);
        spec.look = look(given.texture, given.colour)?.unwrap_or(spec.look);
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
