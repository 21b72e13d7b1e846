//! Bodies, which walk.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wormcast::Material;

use crate::basics::{Bounce, Layer, Limit, Point, Rect, Side, layer_or, material, rect};
use crate::convert::{length, pixel, write_all, write_as};
use crate::error::Thrown;
use crate::options::{Setting, options, settings};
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

    /// Leaves the ground at this speed, if it is on the ground. Says whether it was.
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

/// A material, or air for none.
#[derive(Serialize, Deserialize, Tsify)]
pub struct OptionalMaterial(f64);

impl Setting<Option<Material>> for OptionalMaterial {
    fn of(own: Option<Material>) -> Self {
        Self(own.unwrap_or(Material::AIR).id().into())
    }

    fn into_own(self) -> Thrown<Option<Material>> {
        Ok(Some(material(self.0)?).filter(|&material| material != Material::AIR))
    }
}

options! {
    /// Distances are in pixels and times in ticks.
    WalkerOptions for wormcast::Walker {
        /// Gravity and wind. Default `[0, 0.1]`.
        acceleration: Point,
        /// The highest wall that it climbs. Default 3.
        climb: u32,
        /// The distance that each pixel of a climb costs. Default 1.
        climb_cost: f32,
        /// The deepest drop that it follows. Default 3.
        descend: u32,
        /// From 0 to 1: how much of the way to the asked speed it gets in a tick in the air. Default 0.1.
        air_control: f32,
        /// The speed that ground of full friction takes from a sliding body each tick. Default 0.15.
        braking: f32,
        /// Default `axis`.
        bounce: Bounce,
        /// From 0 to 1: how much of its speed it keeps when it bounces. Default 0.
        restitution: f32,
        /// A slower impact does not bounce. Default 1.
        min_bounce_speed: f32,
        /// Default `bodies`.
        layer: Layer,
        /// The steepest ground that holds it, as rise over run.
        max_slope: Limit,
        /// A material that does not stop bodies, to be solid from above only.
        one_way: OptionalMaterial,
        /// From 0 to 1: how much of its velocity it loses in each tick. Default 0.
        drag: f32,
        /// The fastest that it falls.
        max_fall_speed: Limit,
        /// How hard water lifts it when it is wholly under, in gravities: above 1 it floats. Default 0.
        buoyancy: f32,
        /// Its further drag when it is wholly under water. Default 0.
        water_drag: f32,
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
    pub fn step(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Ts<Step> {
        write_as(self.0.step(&terrain.0, &mut body.0, walk))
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
