//! Points, rectangles and the other small values that all calls share.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wormcast::{Material, maths};

use crate::convert::{length, named, pixel, read, read_or, write_as};
use crate::error::{Thrown, invalid};
use crate::options::Setting;

/// `[x, y]` from the top left, with y pointing down. A pixel's numbers are rounded down.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Point(pub [f64; 2]);

/// Red, green, blue and alpha, from 0 to 255.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Colour(pub [u8; 4]);

/// Red, green and blue, from 0 to 255.
#[derive(Deserialize, Tsify)]
pub struct Rgb(pub [u8; 3]);

/// A number, or `Infinity` for no limit.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Limit(f32);

/// A rectangle of pixels.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Rect {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// A choice of the map's four sides.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Sides {
    left: bool,
    right: bool,
    top: bool,
    bottom: bool,
}

named! {
    /// What is solid: all that stops bodies, or all that stops shots.
    Layer { Bodies, Shots }
}

named! {
    /// A side of a pixel, a body or the map.
    Side { Left, Right, Top, Bottom }
}

named! {
    /// What a mover does when it hits: reflect about the surface, flip one axis as in Liero, or stop.
    Bounce { Normal, Axis, Stop }
}

/// Goes up with each release in which the same calls can give other results. Peers must agree on it.
#[wasm_bindgen(js_name = simulationVersion)]
pub fn simulation_version() -> u32 {
    wormcast::SIMULATION_VERSION
}

/// The sine and the cosine. Unlike `Math`'s, they are the same on every platform, and in Rust.
#[wasm_bindgen(js_name = sinCos)]
pub fn sin_cos(angle: f32) -> Ts<Point> {
    write_as(<[f32; 2]>::from(maths::sin_cos(angle)))
}

/// The angle of the way to `x`, `y`, the same on every platform.
#[wasm_bindgen(js_name = atan2)]
pub fn angle_to(y: f32, x: f32) -> f32 {
    maths::atan2(y, x)
}

impl From<[i32; 2]> for Point {
    fn from(pixel: [i32; 2]) -> Self {
        Self(pixel.map(f64::from))
    }
}

impl From<[f32; 2]> for Point {
    fn from(point: [f32; 2]) -> Self {
        Self(point.map(f64::from))
    }
}

impl From<Point> for [f32; 2] {
    fn from(point: Point) -> Self {
        point.0.map(|v| v as f32)
    }
}

impl From<Option<f32>> for Limit {
    fn from(limit: Option<f32>) -> Self {
        Self(limit.unwrap_or(f32::INFINITY))
    }
}

impl From<Limit> for Option<f32> {
    fn from(limit: Limit) -> Self {
        Some(limit.0).filter(|&limit| limit != f32::INFINITY)
    }
}

impl From<wormcast::Sides> for Sides {
    fn from(wormcast::Sides { left, right, top, bottom }: wormcast::Sides) -> Self {
        Self { left, right, top, bottom }
    }
}

impl From<Sides> for wormcast::Sides {
    fn from(Sides { left, right, top, bottom }: Sides) -> Self {
        Self { left, right, top, bottom }
    }
}

impl From<wormcast::Rect> for Rect {
    fn from(wormcast::Rect { x, y, width, height }: wormcast::Rect) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }
}

impl Rect {
    pub fn pixels(&self) -> Thrown<wormcast::Rect> {
        let [x, y] = pixel([self.x, self.y])?;
        Ok(wormcast::Rect::new(x, y, length(self.width)?, length(self.height)?))
    }
}

pub fn rect(value: Ts<Rect>) -> Thrown<wormcast::Rect> {
    read(value, "rectangle")?.pixels()
}

pub fn rects(values: Option<Vec<Ts<Rect>>>) -> Thrown<Vec<wormcast::Rect>> {
    values.into_iter().flatten().map(rect).collect()
}

pub fn layer_or(layer: Option<Ts<Layer>>, usual: Layer) -> Thrown<wormcast::Layer> {
    Ok(read_or(layer, usual, "layer")?.into())
}

pub fn material(id: f64) -> Thrown<Material> {
    let known = Material::from_id(id as u8).filter(|material| f64::from(material.id()) == id);
    known.ok_or_else(|| invalid(&format!("{id} is not a material")))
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
