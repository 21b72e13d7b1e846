//! Shells, which fly and bounce.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Layer, Point, Rect, layer_or, rects};
use crate::convert::{length, pixel, write_all, write_as};
use crate::error::Thrown;
use crate::options::settings;
use crate::settings::FlightOptions;
use crate::terrain::Terrain;

/// Bounds the memory of a path, since a shell may fly for ever.
const MAX_PATH_TICKS: u32 = 100_000;

/// A point or a ball that flies and bounces.
#[wasm_bindgen]
pub struct Shell(pub(crate) wormcast::Shell);

#[wasm_bindgen]
impl Shell {
    /// One in the middle of pixel `x`, `y`. With no `radius` it is that one pixel.
    #[wasm_bindgen(constructor)]
    pub fn new(x: f64, y: f64, vx: f32, vy: f32, radius: Option<f64>) -> Thrown<Shell> {
        let radius = length(radius.unwrap_or(0.0))?;
        Ok(Self(wormcast::Shell::new(pixel([x, y])?, [vx, vy]).with_radius(radius)))
    }

    /// Puts it somewhere else, whatever is in the way.
    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, x: f64, y: f64) -> Thrown<()> {
        self.0.pixel = pixel([x, y])?;
        Ok(())
    }

    /// Moves it to the nearest pixel, up to `distance` away, at which it overlaps nothing, as when it
    /// is thrown from beside a wall. Says whether there is one.
    #[wasm_bindgen(js_name = moveFree)]
    pub fn move_free(
        &mut self,
        terrain: &Terrain,
        distance: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<bool> {
        Ok(self.0.move_free(&terrain.0, length(distance)?, layer_or(layer, Layer::Shots)?))
    }

    /// It is 0 for one pixel.
    #[wasm_bindgen(getter)]
    pub fn radius(&self) -> u32 {
        self.0.radius()
    }

    /// Whether it lies still. It wakes when it is pushed or its ground goes.
    #[wasm_bindgen(getter, js_name = atRest)]
    pub fn at_rest(&self) -> bool {
        self.0.at_rest()
    }
}

/// A shell's first contact in a tick.
#[derive(Serialize, Tsify)]
pub struct Impact {
    pixel: Point,
    material: u8,
    normal: Point,
    speed: f32,
    /// Rolling and stopping do not count.
    bounces: u32,
    inside: bool,
    /// The index of the first target that it met.
    #[tsify(optional)]
    target: Option<usize>,
}

impl From<wormcast::Impact> for Impact {
    fn from(impact: wormcast::Impact) -> Self {
        let wormcast::Impact { pixel, material, normal, speed, bounces, inside, target, .. } =
            impact;
        Self {
            pixel: pixel.into(),
            material: material.id(),
            normal: normal.into(),
            speed,
            bounces,
            inside,
            target,
        }
    }
}

/// How shells move. One serves any number of them.
#[wasm_bindgen]
pub struct Flight(pub(crate) wormcast::Flight);
settings!(Flight, FlightOptions);

#[wasm_bindgen(typescript_custom_section)]
const PROPERTIES: &str = "export interface Flight extends Required<FlightOptions> {}";

#[wasm_bindgen]
impl Flight {
    /// What is left out has its default.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<Ts<FlightOptions>>) -> Thrown<Flight> {
        FlightOptions::change(wormcast::Flight::default(), options).map(Self)
    }

    /// Moves `shell` by one tick, and says what it hit. The `targets`, such as players' boxes, are
    /// solid too, but for those that it overlaps at the start of the tick.
    pub fn step(
        &self,
        terrain: &Terrain,
        shell: &mut Shell,
        targets: Option<Vec<Ts<Rect>>>,
    ) -> Thrown<Option<Ts<Impact>>> {
        Ok(self.0.step_among(&terrain.0, &mut shell.0, &rects(targets)?).map(write_as))
    }

    /// Where `shell` would be after each of the next `ticks`, at most 100,000, for an aiming preview.
    /// It ends sooner if the shell stops or leaves the map.
    pub fn path(
        &self,
        terrain: &Terrain,
        shell: &Shell,
        ticks: f64,
        targets: Option<Vec<Ts<Rect>>>,
    ) -> Thrown<Vec<Ts<Point>>> {
        let targets = rects(targets)?;
        write_path(self.0.path(&terrain.0, shell.0, &targets), ticks)
    }
}

pub(crate) fn write_path(
    path: impl Iterator<Item = (wormcast::Shell, Option<wormcast::Impact>)>,
    ticks: f64,
) -> Thrown<Vec<Ts<Point>>> {
    let path = path.take(length(ticks)?.min(MAX_PATH_TICKS) as usize);
    Ok(write_all(path.map(|(shell, _)| shell.position())))
}
