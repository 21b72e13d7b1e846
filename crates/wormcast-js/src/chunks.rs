//! Loose pieces that are terrains of their own, for a physics engine to tumble.

use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Layer, Point, layer_or};
use crate::convert::{clone_of, property, read, write, write_as};
use crate::edits::{Edit, Replace, read_replace};
use crate::error::Thrown;
use crate::islands::Island;
use crate::terrain::Terrain;

/// How a chunk resists being pushed and turned, if each solid pixel weighs 1.
#[derive(Serialize, Tsify)]
pub struct Mass {
    pixels: u64,
    /// As a point of the chunk's terrain.
    centre: Point,
    inertia: f32,
    /// What most of it is.
    material: u8,
}

/// A piece of a map, and where it now is. Copy its body's pose to `corner` and `angle`.
#[wasm_bindgen]
pub struct Chunk {
    /// One object, so that what the user does to `chunk.terrain` stays.
    terrain: JsValue,
    corner: [f32; 2],
    /// How far it has turned about its corner, in radians, clockwise on screen.
    pub angle: f32,
}

impl From<wormcast::Chunk> for Chunk {
    fn from(chunk: wormcast::Chunk) -> Self {
        Self {
            terrain: Terrain::from(chunk.terrain).into(),
            corner: chunk.corner,
            angle: chunk.angle,
        }
    }
}

impl Chunk {
    fn own(&self) -> Thrown<wormcast::Chunk> {
        Ok(wormcast::Chunk::new(
            clone_of::<Terrain>(&self.terrain, "Terrain")?.0,
            self.corner,
            self.angle,
        ))
    }
}

#[wasm_bindgen]
impl Chunk {
    /// A clone of any terrain as a chunk, such as a crate that can be shot apart.
    #[wasm_bindgen(constructor)]
    pub fn new(terrain: &Terrain, x: f32, y: f32, angle: Option<f32>) -> Chunk {
        wormcast::Chunk::new(terrain.0.clone(), [x, y], angle.unwrap_or(0.0)).into()
    }

    /// Its pixels, to edit, query and draw as any others.
    #[wasm_bindgen(getter, unchecked_return_type = "Terrain")]
    pub fn terrain(&self) -> JsValue {
        self.terrain.clone()
    }

    /// The point of the map where the top left corner of its terrain is.
    #[wasm_bindgen(getter)]
    pub fn corner(&self) -> Ts<Point> {
        write_as(self.corner)
    }

    #[wasm_bindgen(setter)]
    pub fn set_corner(&mut self, corner: Ts<Point>) -> Thrown<()> {
        self.corner = read(corner, "corner")?.into();
        Ok(())
    }

    /// The pixel of its terrain at a point of the map.
    #[wasm_bindgen(js_name = pixelAt)]
    pub fn pixel_at(&self, x: f32, y: f32) -> Thrown<Ts<Point>> {
        Ok(write_as(self.own()?.pixel_at([x, y])))
    }

    /// The point of the map at a point of its terrain.
    #[wasm_bindgen(js_name = toMap)]
    pub fn to_map(&self, x: f32, y: f32) -> Thrown<Ts<Point>> {
        Ok(write_as(self.own()?.to_map([x, y])))
    }

    /// The mass of what stops bodies, or the given layer.
    pub fn mass(&self, layer: Option<Ts<Layer>>) -> Thrown<Ts<Mass>> {
        let mass = self.own()?.mass(layer_or(layer, Layer::Bodies)?);
        Ok(write(Mass {
            pixels: mass.pixels,
            centre: mass.centre.into(),
            inertia: mass.inertia,
            material: mass.material.id(),
        }))
    }

    /// If it has been cut through, keeps its largest part and gives the others, lying where they did.
    pub fn split(&self) -> Thrown<Vec<Chunk>> {
        let mut largest = self.own()?;
        let others = largest.split();
        let copy_from: Function = property(&self.terrain, "copyFrom").unchecked_into();
        copy_from.call1(&self.terrain, &Terrain::from(largest.terrain).into())?;
        Ok(others.into_iter().map(Into::into).collect())
    }

    /// Whether it is so far from `map` that it will not come back.
    #[wasm_bindgen(js_name = isLostFrom)]
    pub fn is_lost_from(&self, map: &Terrain) -> Thrown<bool> {
        Ok(self.own()?.is_lost_from(&map.0))
    }
}

#[wasm_bindgen]
impl Terrain {
    /// Takes an island out as a chunk, leaving air.
    pub fn detach(&mut self, island: &Island) -> Chunk {
        self.0.detach(&island.0).into()
    }

    /// Lays a chunk down where it is, to the nearest pixel, with its materials and looks.
    #[wasm_bindgen(js_name = placeChunk)]
    pub fn place_chunk(&mut self, chunk: &Chunk, replace: Option<Ts<Replace>>) -> Thrown<Ts<Edit>> {
        Ok(write_as(self.0.place_chunk(&chunk.own()?, read_replace(replace)?)))
    }

    /// Makes a chunk ground again, with no pixel lost, if there is ground within three pixels under it.
    pub fn settle(&mut self, chunk: &Chunk) -> Thrown<Option<Ts<Edit>>> {
        Ok(self.0.settle(&chunk.own()?).map(write_as))
    }
}
