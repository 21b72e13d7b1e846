//! Sand and water.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Rect, rect, rects};
use crate::convert::{pixel, write, write_as};
use crate::edits::Edit;
use crate::error::Thrown;
use crate::shapes::{Shape, with_shape};
use crate::terrain::Terrain;

/// What moved in one tick, in pixels.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Flow {
    sand: u64,
    water: u64,
    reactions: u64,
    /// What came in from the sea.
    sea_water: u64,
    /// What left the map by an open side.
    drained_sand: u64,
    drained_water: u64,
    bounds: Rect,
    /// Whether nothing moved. Nothing then will until an edit.
    at_rest: bool,
}

#[wasm_bindgen]
impl Terrain {
    /// Moves powders, liquids, gases and fire by one tick. Sand rests on `boxes` instead of burying them.
    pub fn flow(&mut self, boxes: Option<Vec<Ts<Rect>>>) -> Thrown<Ts<Flow>> {
        let flow = self.0.flow_among(&rects(boxes)?);
        let wormcast::Flow { sand, water, drained_sand, drained_water, bounds, .. } = flow;
        Ok(write(Flow {
            sand,
            water,
            reactions: flow.reactions,
            sea_water: flow.sea_water,
            drained_sand,
            drained_water,
            bounds: bounds.into(),
            at_rest: flow.at_rest(),
        }))
    }

    /// Whether a pixel flows as a powder, by its material or because it was loosened.
    #[wasm_bindgen(js_name = isPowder)]
    pub fn is_powder(&self, x: f64, y: f64) -> Thrown<bool> {
        Ok(self.0.is_powder(pixel([x, y])?))
    }

    /// Turns what is destructible in a shape to powder, so that it will collapse. Dirt becomes sand.
    pub fn loosen(&mut self, shape: Ts<Shape>) -> Thrown<Ts<Edit>> {
        with_shape(shape, &mut |shape| self.0.loosen(shape)).map(write_as)
    }

    /// Fills the air in a shape with water, and gives how many pixels that added.
    pub fn pour(&mut self, shape: Ts<Shape>) -> Thrown<f64> {
        with_shape(shape, &mut |shape| self.0.pour(shape) as f64)
    }

    /// Takes the water out of a shape, and gives how many pixels that was.
    pub fn drain(&mut self, shape: Ts<Shape>) -> Thrown<f64> {
        with_shape(shape, &mut |shape| self.0.drain(shape) as f64)
    }

    /// Whether a pixel is water.
    #[wasm_bindgen(js_name = isWater)]
    pub fn is_water(&self, x: f64, y: f64) -> Thrown<bool> {
        Ok(self.0.is_water(pixel([x, y])?))
    }

    /// How many pixels of `area` are water.
    #[wasm_bindgen(js_name = waterIn)]
    pub fn water_in(&self, area: Ts<Rect>) -> Thrown<f64> {
        Ok(self.0.water_in(rect(area)?) as f64)
    }
}
