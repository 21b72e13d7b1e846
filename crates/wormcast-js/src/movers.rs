//! Bodies that walk and shells that fly.

use js_sys::Object;
use wasm_bindgen::prelude::*;
use wormcast::Bounce;

use crate::convert::{Options, Thrown, choose, layer, length, object, pixel, read, side, write};
use crate::terrain::Terrain;

/// What bodies and shells have in common.
macro_rules! mover {
    ($name:ident) => {
        #[wasm_bindgen]
        impl $name {
            /// The column of its pixel: a body's leftmost, or a shell's middle.
            #[wasm_bindgen(getter)]
            pub fn x(&self) -> i32 {
                self.0.pixel[0]
            }

            /// The row of its pixel: a body's top, or a shell's middle.
            #[wasm_bindgen(getter)]
            pub fn y(&self) -> i32 {
                self.0.pixel[1]
            }

            /// Puts it somewhere else, whatever is in the way.
            #[wasm_bindgen(js_name = moveTo)]
            pub fn move_to(&mut self, x: f64, y: f64) -> Thrown<()> {
                self.0.pixel = pixel([x, y])?;
                Ok(())
            }

            /// In pixels per tick. A body's own walking is not part of it.
            #[wasm_bindgen(getter, unchecked_return_type = "Point")]
            pub fn velocity(&self) -> JsValue {
                write(self.0.velocity)
            }

            /// Adds to its velocity.
            pub fn push(&mut self, dx: f32, dy: f32) {
                self.0.push([dx, dy]);
            }

            /// The side by which it has wholly left the map, if it has.
            #[wasm_bindgen(js_name = leftMap, unchecked_return_type = "Side | undefined")]
            pub fn left_map(&self, terrain: &Terrain) -> JsValue {
                self.0.left_map(&terrain.0).map(side).unwrap_or_default()
            }

            /// All its state, exactly, for `JSON.stringify`.
            #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "object")]
            pub fn to_json(&self) -> JsValue {
                write(self.0)
            }

            /// Brings back what `toJSON` gave.
            #[wasm_bindgen(js_name = fromJSON)]
            pub fn from_json(
                #[wasm_bindgen(unchecked_param_type = "unknown")] json: JsValue,
            ) -> Thrown<$name> {
                read(json, stringify!($name)).map(Self)
            }
        }
    };
}

/// A box that walks, climbs and falls.
#[wasm_bindgen]
pub struct Body(wormcast::Body);
mover!(Body);

#[wasm_bindgen]
impl Body {
    /// One at rest, with its top left pixel on `x`, `y`.
    #[wasm_bindgen(constructor)]
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Thrown<Body> {
        Ok(Self(wormcast::Body::new(pixel([x, y])?, [length(width)?, length(height)?])))
    }

    /// The pixels that it covers.
    #[wasm_bindgen(getter, unchecked_return_type = "Rect")]
    pub fn area(&self) -> JsValue {
        write(self.0.area())
    }

    /// Whether it stood on something after its last step.
    #[wasm_bindgen(getter = onGround)]
    pub fn on_ground(&self) -> bool {
        self.0.on_ground()
    }

    /// Leaves the ground at this speed, if it is on the ground. Says whether it was.
    pub fn jump(&mut self, speed: f32) -> bool {
        self.0.jump(speed)
    }
}

/// A point or a ball that flies and bounces.
#[wasm_bindgen]
pub struct Shell(wormcast::Shell);
mover!(Shell);

#[wasm_bindgen]
impl Shell {
    /// One in the middle of pixel `x`, `y`. With no `radius` it is that one pixel.
    #[wasm_bindgen(constructor)]
    pub fn new(x: f64, y: f64, vx: f32, vy: f32, radius: Option<f64>) -> Thrown<Shell> {
        Ok(Self(
            wormcast::Shell::new(pixel([x, y])?, [vx, vy])
                .with_radius(length(radius.unwrap_or(0.0))?),
        ))
    }

    /// Whether it lies still. It wakes when it is pushed or its ground goes.
    #[wasm_bindgen(getter = atRest)]
    pub fn at_rest(&self) -> bool {
        self.0.at_rest()
    }
}

/// How bodies move. One serves any number of them.
#[wasm_bindgen]
pub struct Walker(wormcast::Walker);

#[wasm_bindgen]
impl Walker {
    /// What is left out has its default.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "WalkerOptions")] options: Option<Object>,
    ) -> Thrown<Walker> {
        let (options, mut walker) = (Options::new(options), wormcast::Walker::default());
        options.set("acceleration", &mut walker.acceleration)?;
        options.set("climb", &mut walker.climb)?;
        options.set("climbCost", &mut walker.climb_cost)?;
        options.set("descend", &mut walker.descend)?;
        options.set("airControl", &mut walker.air_control)?;
        options.set("braking", &mut walker.braking)?;
        options.set("restitution", &mut walker.restitution)?;
        options.set("minBounceSpeed", &mut walker.min_bounce_speed)?;
        walker.layer = layer(options.take("layer")?, walker.layer)?;
        options.finish().map(|()| Self(walker))
    }

    /// Moves `body` by one tick. It tries to walk `walk` pixels, to the right if that is positive.
    #[wasm_bindgen(unchecked_return_type = "Step")]
    pub fn step(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> JsValue {
        let step = self.0.step(&terrain.0, &mut body.0, walk);
        object([
            ("ground", step.ground.map(|ground| ground.id()).into()),
            ("wall", step.wall.map(side).unwrap_or_default()),
            ("ceiling", step.ceiling.into()),
            ("climbed", step.climbed.into()),
            ("impactSpeed", step.impact_speed.into()),
            ("inside", step.inside.into()),
        ])
    }
}

/// How shells move. One serves any number of them.
#[wasm_bindgen]
pub struct Flight(wormcast::Flight);

#[wasm_bindgen]
impl Flight {
    /// What is left out has its default.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "FlightOptions")] options: Option<Object>,
    ) -> Thrown<Flight> {
        let (options, mut flight) = (Options::new(options), wormcast::Flight::default());
        options.set("acceleration", &mut flight.acceleration)?;
        options.set("restitution", &mut flight.restitution)?;
        options.set("friction", &mut flight.friction)?;
        if let Some(name) = options.take::<String>("bounce")? {
            flight.bounce = choose(
                &name,
                &[("normal", Bounce::Normal), ("axis", Bounce::Axis), ("stop", Bounce::Stop)],
            )?;
        }
        flight.layer = layer(options.take("layer")?, flight.layer)?;
        options.finish().map(|()| Self(flight))
    }

    /// Moves `shell` by one tick, and says what it hit.
    #[wasm_bindgen(unchecked_return_type = "Impact | undefined")]
    pub fn step(&self, terrain: &Terrain, shell: &mut Shell) -> JsValue {
        let Some(impact) = self.0.step(&terrain.0, &mut shell.0) else { return JsValue::UNDEFINED };
        object([
            ("pixel", write(impact.pixel)),
            ("material", impact.material.id().into()),
            ("normal", write(impact.normal)),
            ("speed", impact.speed.into()),
            ("bounces", impact.bounces.into()),
            ("inside", impact.inside.into()),
        ])
    }
}
