//! A rope, as in Worms.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::basics::{Layer, Point, layer_or};
use crate::bodies::{Body, Step, Walker};
use crate::convert::{pixel, write_all, write_as};
use crate::error::Thrown;
use crate::movers::stored;
use crate::terrain::Terrain;

/// A rope from a hook in the ground to the middle pixel of a body. It wraps round corners.
#[wasm_bindgen]
pub struct Rope(wormcast::Rope);
stored!(Rope);

#[wasm_bindgen]
impl Rope {
    /// A taut rope to the first solid pixel between the middle of `body` and `x`, `y`, if there is one.
    pub fn cast(
        terrain: &Terrain,
        body: &Body,
        x: f64,
        y: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<Option<Rope>> {
        let layer = layer_or(layer, Layer::Bodies)?;
        Ok(wormcast::Rope::cast(&terrain.0, &body.0, pixel([x, y])?, layer).map(Self))
    }

    /// Whether it still holds. It lets go when the hook's pixel goes, or ground is added across it.
    #[wasm_bindgen(getter)]
    pub fn holds(&self) -> bool {
        self.0.holds()
    }

    /// How much of it is paid out, in pixels.
    #[wasm_bindgen(getter)]
    pub fn length(&self) -> f32 {
        self.0.length()
    }

    /// The pixels that it runs between, from the hook to the body.
    pub fn points(&self) -> Vec<Ts<Point>> {
        write_all(self.0.points())
    }

    /// Shortens it by so many pixels, or with a negative number pays it out.
    pub fn wind(&mut self, pixels: f32) {
        self.0.wind(pixels);
    }

    /// Moves `body` by one tick, in place of the walker's own step. `swing` is added to its speed along x.
    pub fn step(
        &mut self,
        terrain: &Terrain,
        walker: &Walker,
        body: &mut Body,
        swing: f32,
    ) -> Ts<Step> {
        write_as(self.0.step(&terrain.0, &walker.0, &mut body.0, swing))
    }
}
