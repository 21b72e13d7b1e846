//! Bodies, which walk.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Layer, Point, Rect, Side, layer_or, rect};
use crate::convert::{length, pixel, write_all, write_as};
use crate::error::Thrown;
use crate::options::settings;
use crate::settings::WalkerOptions;
use crate::terrain::Terrain;

/// A box that walks, climbs and falls.
#[wasm_bindgen]
pub struct Body(pub(crate) wormcast::Body);

#[wasm_bindgen]
impl Body {
    /// One at rest, with its top left pixel on `x`, `y`.
    #[wasm_bindgen(constructor)]
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Thrown<Body> {
        Ok(Self(wormcast::Body::new(pixel([x, y])?, [length(width)?, length(height)?])))
    }

    /// Puts it somewhere else, whatever is in the way. It then stands on nothing until it is stepped.
    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, x: f64, y: f64) -> Thrown<()> {
        // A position cannot hold every pixel exactly, so it only takes the body off the ground.
        let pixel = pixel([x, y])?;
        self.0.set_position(self.0.offset());
        self.0.pixel = pixel;
        Ok(())
    }

    /// The pixels that it covers.
    #[wasm_bindgen(getter)]
    pub fn area(&self) -> Ts<Rect> {
        write_as(self.0.area())
    }

    /// The speed that its own walking gives it. On ice it lags what is asked.
    #[wasm_bindgen(getter)]
    pub fn stride(&self) -> f32 {
        self.0.stride()
    }

    /// Whether it stood on something after its last step.
    #[wasm_bindgen(getter, js_name = onGround)]
    pub fn on_ground(&self) -> bool {
        self.0.on_ground()
    }

    /// Whether it was swimming or floating after its last step.
    #[wasm_bindgen(getter, js_name = isSwimming)]
    pub fn is_swimming(&self) -> bool {
        self.0.is_swimming()
    }

    /// Jumps at this speed, if it is on the ground or swimming. Says whether it did.
    pub fn jump(&mut self, speed: f32) -> bool {
        self.0.jump(speed)
    }

    /// Gives it another size, as to crouch, if there is room. Says whether there was.
    pub fn resize(
        &mut self,
        terrain: &Terrain,
        width: f64,
        height: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<bool> {
        Ok(self.0.resize(
            &terrain.0,
            [length(width)?, length(height)?],
            layer_or(layer, Layer::Bodies)?,
        ))
    }
}

/// What happened to a body in one tick.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// The material that it stands on.
    #[tsify(optional)]
    ground: Option<u8>,
    #[tsify(optional)]
    wall: Option<Side>,
    ceiling: bool,
    climbed: u32,
    /// The speed of its hardest knock.
    impact_speed: f32,
    /// Whether it began inside something solid, and so stayed put.
    inside: bool,
    /// True if its ground is too steep to hold it.
    #[tsify(optional)]
    sliding: Option<bool>,
}

impl From<wormcast::Step> for Step {
    fn from(step: wormcast::Step) -> Self {
        Self {
            ground: step.ground.map(Into::into),
            wall: step.wall.map(Into::into),
            ceiling: step.ceiling,
            climbed: step.climbed,
            impact_speed: step.impact_speed,
            inside: step.inside,
            sliding: step.sliding.then_some(true),
        }
    }
}

/// How bodies move. One serves any number of them.
#[wasm_bindgen]
pub struct Walker(pub(crate) wormcast::Walker);
settings!(Walker, WalkerOptions);

#[wasm_bindgen(typescript_custom_section)]
const PROPERTIES: &str = "export interface Walker extends Required<WalkerOptions> {}";

#[wasm_bindgen]
impl Walker {
    /// What is left out has its default.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<Ts<WalkerOptions>>) -> Thrown<Walker> {
        WalkerOptions::change(wormcast::Walker::default(), options).map(Self)
    }

    /// Moves `body` by one tick. It tries to walk `walk` pixels, to the right if that is positive.
    /// A positive `dive` dives, or drops through one-way ground, and a negative one swims upward.
    pub fn step(
        &self,
        terrain: &Terrain,
        body: &mut Body,
        walk: f32,
        dive: Option<f32>,
    ) -> Ts<Step> {
        write_as(self.0.step_toward(&terrain.0, &mut body.0, [walk, dive.unwrap_or(0.0)]))
    }

    /// Each top left pixel in `area` at which a body of this size stands, in caves too, with
    /// `headroom` free rows above it.
    #[wasm_bindgen(js_name = standingPlaces)]
    pub fn standing_places(
        &self,
        terrain: &Terrain,
        area: Ts<Rect>,
        width: f64,
        height: f64,
        headroom: Option<f64>,
    ) -> Thrown<Vec<Ts<Point>>> {
        let size = [length(width)?, length(height)?];
        let headroom = length(headroom.unwrap_or(0.0))?;
        Ok(write_all(self.0.standing_places(&terrain.0, rect(area)?, size, headroom)))
    }
}
