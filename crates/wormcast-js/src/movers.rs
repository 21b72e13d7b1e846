//! What bodies and shells have in common.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::basics::{Point, Side};
use crate::bodies::Body;
use crate::convert::{read, write_as};
use crate::error::Thrown;
use crate::shells::Shell;
use crate::terrain::Terrain;

/// The methods that save and copy all of an object's state.
macro_rules! stored {
    ($name:ident) => {
        #[wasm_bindgen]
        impl $name {
            /// A copy of it, for rollback.
            #[wasm_bindgen(js_name = clone)]
            pub fn snapshot(&self) -> $name {
                Self(Clone::clone(&self.0))
            }

            /// Makes it a copy of `other`.
            #[wasm_bindgen(js_name = copyFrom)]
            pub fn copy_from(&mut self, other: &$name) {
                self.0 = Clone::clone(&other.0);
            }

            /// All its state, exactly, for `JSON.stringify`.
            #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "object")]
            pub fn to_json(&self) -> JsValue {
                $crate::convert::write_value(&self.0)
            }

            /// Brings back what `toJSON` gave.
            #[wasm_bindgen(js_name = fromJSON)]
            pub fn from_json(
                #[wasm_bindgen(unchecked_param_type = "unknown")] json: JsValue,
            ) -> Thrown<$name> {
                $crate::convert::read_value(json, stringify!($name)).map(Self)
            }
        }
    };
}
pub(crate) use stored;

macro_rules! mover {
    ($name:ident) => {
        stored!($name);

        #[wasm_bindgen]
        impl $name {
            /// The column of its pixel: a body's leftmost, or a shell's middle.
            #[wasm_bindgen(getter)]
            pub fn x(&self) -> i32 {
                self.0.pixel[0]
            }

            #[wasm_bindgen(setter)]
            pub fn set_x(&mut self, x: f64) -> Thrown<()> {
                self.move_to(x, self.y().into())
            }

            /// The row of its pixel: a body's top, or a shell's middle.
            #[wasm_bindgen(getter)]
            pub fn y(&self) -> i32 {
                self.0.pixel[1]
            }

            #[wasm_bindgen(setter)]
            pub fn set_y(&mut self, y: f64) -> Thrown<()> {
                self.move_to(self.x().into(), y)
            }

            /// A body's top left corner, or a shell's centre, to a fraction of a pixel.
            #[wasm_bindgen(getter)]
            pub fn position(&self) -> Ts<Point> {
                write_as(self.0.position())
            }

            #[wasm_bindgen(setter)]
            pub fn set_position(&mut self, position: Ts<Point>) -> Thrown<()> {
                self.0.set_position(read(position, "position")?);
                Ok(())
            }

            /// In pixels per tick. A body's own walking is not part of it.
            #[wasm_bindgen(getter)]
            pub fn velocity(&self) -> Ts<Point> {
                write_as(self.0.velocity)
            }

            #[wasm_bindgen(setter)]
            pub fn set_velocity(&mut self, velocity: Ts<Point>) -> Thrown<()> {
                let velocity = read(velocity, "velocity")?;
                // A push holds it to the speed limit, and to what JSON can store.
                self.0.velocity = [0.0; 2];
                self.0.push(velocity);
                Ok(())
            }

            /// Adds to its velocity.
            pub fn push(&mut self, dx: f32, dy: f32) {
                self.0.push([dx, dy]);
            }

            /// The side by which it has wholly left the map, if it has.
            #[wasm_bindgen(js_name = leftMap)]
            pub fn left_map(&self, terrain: &Terrain) -> Option<Ts<Side>> {
                self.0.left_map(&terrain.0).map(write_as)
            }
        }
    };
}

mover!(Body);
mover!(Shell);
