//! Sight, and the light map.

use js_sys::Uint8ClampedArray;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Colour, Layer, Point, Rect, layer_or};
use crate::convert::{length, pixel, read, write, write_all};
use crate::error::Thrown;
use crate::fluids::substance;
use crate::options::options;
use crate::pictures::Mask;
use crate::terrain::Terrain;

/// The pixels that can be seen from one pixel. The faces of walls are seen.
#[wasm_bindgen]
pub struct Sight(wormcast::Sight);

#[wasm_bindgen]
impl Sight {
    /// Whether a pixel of the map is seen.
    pub fn contains(&self, x: f64, y: f64) -> Thrown<bool> {
        Ok(self.0.contains(pixel([x, y])?))
    }

    /// The part of the map that its mask covers.
    #[wasm_bindgen(getter)]
    pub fn area(&self) -> Ts<Rect> {
        write(self.0.area().into())
    }

    /// The seen pixels of its area.
    pub fn mask(&self) -> Mask {
        Mask(self.0.mask().clone().into())
    }
}

#[wasm_bindgen]
impl Terrain {
    /// What can be seen from `x`, `y` within `radius`, exactly as `castRay` has it.
    pub fn sight(&self, x: f64, y: f64, radius: f64, layer: Option<Ts<Layer>>) -> Thrown<Sight> {
        Ok(Sight(self.0.sight(pixel([x, y])?, length(radius)?, layer_or(layer, Layer::Shots)?)))
    }

    /// The same as a polygon, to draw as a fan of triangles round `x`, `y`.
    #[wasm_bindgen(js_name = sightPolygon)]
    pub fn sight_polygon(
        &self,
        x: f64,
        y: f64,
        radius: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<Vec<Ts<Point>>> {
        Ok(write_all(self.0.sight_polygon(
            pixel([x, y])?,
            length(radius)?,
            layer_or(layer, Layer::Shots)?,
        )))
    }
}

/// A point of light, such as a torch.
#[derive(Deserialize, Tsify)]
pub struct Lamp {
    x: f64,
    y: f64,
    radius: f64,
    /// By default a warm white.
    #[tsify(optional)]
    colour: Option<Colour>,
}

options! {
    /// The colours of a light map.
    LightOptions {
        /// It falls straight down from the map's top. Black is night. Default: white.
        daylight: Colour,
        /// Where no light reaches. Default: a dark grey.
        darkness: Colour,
    }
}

/// The light on a terrain, as a small picture to stretch over the map and multiply in.
#[wasm_bindgen]
pub struct LightMap(wormcast::LightMap);

#[wasm_bindgen]
impl LightMap {
    /// One in which fire, lava and acid glow. It is empty until its first update.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<Ts<LightOptions>>) -> Thrown<LightMap> {
        let LightOptions { daylight, darkness } = LightOptions::read(options)?;
        let light = daylight
            .into_iter()
            .fold(wormcast::LightMap::new(), |light, colour| light.with_daylight(colour.0));
        Ok(Self(darkness.into_iter().fold(light, |light, colour| light.with_darkness(colour.0))))
    }

    /// Makes a material or a fluid glow in this colour. Black turns its glow off.
    #[wasm_bindgen(js_name = setGlow)]
    pub fn set_glow(&mut self, material_or_fluid: f64, colour: Ts<Colour>) -> Thrown<()> {
        let (substance, colour) = (substance(material_or_fluid)?, read(colour, "colour")?);
        self.0 = std::mem::take(&mut self.0).with_glow(substance, colour.0);
        Ok(())
    }

    /// Brings it up to date. Returns the rectangles of its own picture that it drew again.
    pub fn update(
        &mut self,
        terrain: &Terrain,
        lamps: Option<Vec<Ts<Lamp>>>,
    ) -> Thrown<Vec<Ts<Rect>>> {
        let own = |given: Ts<Lamp>| {
            let Lamp { x, y, radius, colour } = read(given, "lamp")?;
            let lamp = wormcast::Lamp::new(pixel([x, y])?, length(radius)?);
            Ok(colour.map_or(lamp, |colour| lamp.with_colour(colour.0)))
        };
        let lamps = lamps.into_iter().flatten().map(own).collect::<Thrown<Vec<_>>>()?;
        Ok(write_all(self.0.update(&terrain.0, &lamps).iter().copied()))
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.0.size()[0]
    }

    /// The number of rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.0.size()[1]
    }

    /// How many of the map's pixels one of its own is wide and high.
    #[wasm_bindgen(getter, js_name = cellSize)]
    pub fn cell_size(&self) -> u32 {
        self.0.cell_size()
    }

    /// Its colours.
    #[wasm_bindgen(unchecked_return_type = "ClampedBytes")]
    pub fn rgba(&self) -> Uint8ClampedArray {
        self.0.rgba().into()
    }

    /// The light at a pixel of the map.
    #[wasm_bindgen(js_name = lightAt)]
    pub fn light_at(&self, x: f64, y: f64) -> Thrown<Ts<Colour>> {
        Ok(write(Colour(self.0.light_at(pixel([x, y])?))))
    }
}
