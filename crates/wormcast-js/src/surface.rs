//! The ground's outline, for a physics engine.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Layer, Point, Rect, layer_or, rect};
use crate::convert::{pixel, read, write_all, write_value};
use crate::error::Thrown;
use crate::terrain::Terrain;

/// A stretch of surface that is of one material.
#[derive(Serialize, Tsify)]
pub struct Chain {
    material: u8,
    /// What is solid lies to their right, as seen on screen. A closed loop ends on its first point.
    points: Vec<Point>,
    /// The ghost vertices, which tell an engine how the ground bends.
    before: Point,
    after: Point,
}

impl From<&wormcast::Chain> for Chain {
    fn from(chain: &wormcast::Chain) -> Self {
        Self {
            material: chain.material.id(),
            points: chain.points.iter().map(|&point| point.into()).collect(),
            before: chain.before.into(),
            after: chain.after.into(),
        }
    }
}

/// The surface of what is solid, as chains in regions of 128×128 pixels that meet exactly.
#[wasm_bindgen]
pub struct Surface(wormcast::Surface);

#[wasm_bindgen]
impl Surface {
    /// An empty one, whose chains stray from the pixels' edges by up to `tolerance`: by default 1.5.
    #[wasm_bindgen(constructor)]
    pub fn new(tolerance: Option<f32>, layer: Option<Ts<Layer>>) -> Thrown<Surface> {
        let mut surface = wormcast::Surface::new().with_layer(layer_or(layer, Layer::Bodies)?);
        if let Some(tolerance) = tolerance {
            surface = surface.with_tolerance(tolerance);
        }
        Ok(Self(surface))
    }

    /// Catches up with `terrain`, and gives the column and row of each region whose chains have changed.
    pub fn update(&mut self, terrain: &Terrain) -> Vec<Ts<Point>> {
        write_all(self.0.update(&terrain.0))
    }

    /// The chains in a region, as of the last update.
    pub fn chains(&self, region: Ts<Point>) -> Thrown<Vec<Ts<Chain>>> {
        Ok(write_all(self.0.chains(pixel(read(region, "region")?.0)?)))
    }

    /// The regions that have any chains.
    pub fn regions(&self) -> Vec<Ts<Point>> {
        write_all(self.0.regions())
    }
}

#[wasm_bindgen]
impl Terrain {
    /// Closed loops round what is solid in `area`: outer ones clockwise on screen, and holes the
    /// other way. They stray from the pixels' edges by at most `tolerance`.
    #[wasm_bindgen(unchecked_return_type = "Point[][]")]
    pub fn outlines(
        &self,
        area: Ts<Rect>,
        tolerance: Option<f32>,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<JsValue> {
        Ok(write_value(self.0.outlines(
            rect(area)?,
            tolerance.unwrap_or(0.0),
            layer_or(layer, Layer::Bodies)?,
        )))
    }

    /// Convex polygons of three to eight corners that together are what the `outlines` enclose.
    /// With `pixelsPerMetre`, each is a hull that Box2D accepts at that scale.
    #[wasm_bindgen(unchecked_return_type = "Point[][]", js_name = convexParts)]
    pub fn convex_parts(
        &self,
        area: Ts<Rect>,
        tolerance: Option<f32>,
        layer: Option<Ts<Layer>>,
        #[wasm_bindgen(js_name = pixelsPerMetre)] pixels_per_metre: Option<f32>,
    ) -> Thrown<JsValue> {
        Ok(write_value(self.0.convex_parts_at_scale(
            rect(area)?,
            tolerance.unwrap_or(0.0),
            layer_or(layer, Layer::Bodies)?,
            pixels_per_metre.unwrap_or(0.0),
        )))
    }
}
