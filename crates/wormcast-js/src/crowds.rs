//! Many movers that stay in the module's memory, so that one call steps them all.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wormcast::Side;

use crate::basics::{Rect, rects};
use crate::bodies::{Body, Step, Walker};
use crate::convert::{write, write_as};
use crate::error::{Thrown, invalid};
use crate::shells::{Flight, Impact, Shell};
use crate::terrain::Terrain;

fn place(index: f64, count: usize) -> Thrown<usize> {
    match index.fract() == 0.0 && (0.0..count as f64).contains(&index) {
        true => Ok(index as usize),
        false => Err(invalid(&format!("{index} is no index in a list of {count}"))),
    }
}

/// A list of movers, each with what its last step told.
macro_rules! crowd {
    ($doc:literal, $name:ident of $mover:ident, $told:ty) => {
        #[doc = $doc]
        #[wasm_bindgen]
        #[derive(Clone, Default)]
        pub struct $name(pub(crate) Vec<(wormcast::$mover, $told)>);

        #[wasm_bindgen]
        impl $name {
            /// An empty list.
            #[wasm_bindgen(constructor)]
            pub fn new() -> $name {
                Self::default()
            }

            /// How many there are.
            #[wasm_bindgen(getter)]
            pub fn length(&self) -> usize {
                self.0.len()
            }

            /// Adds a copy of `mover`, and gives its index.
            pub fn add(&mut self, mover: &$mover) -> usize {
                self.0.push((mover.0, Default::default()));
                self.0.len() - 1
            }

            /// Removes one. The last takes its index.
            pub fn remove(&mut self, index: f64) -> Thrown<()> {
                self.0.swap_remove(place(index, self.0.len())?);
                Ok(())
            }

            /// A copy of one. To change it, `set` it back.
            pub fn get(&self, index: f64) -> Thrown<$mover> {
                Ok($mover(self.0[place(index, self.0.len())?].0))
            }

            /// Replaces one with a copy of `mover`.
            pub fn set(&mut self, index: f64, mover: &$mover) -> Thrown<()> {
                let index = place(index, self.0.len())?;
                self.0[index].0 = mover.0;
                Ok(())
            }

            /// The x and the y of each one's `position`.
            pub fn positions(&self) -> Vec<f32> {
                self.0.iter().flat_map(|(mover, _)| mover.position()).collect()
            }

            /// A copy of them all, for rollback.
            #[wasm_bindgen(js_name = clone)]
            pub fn snapshot(&self) -> $name {
                self.clone()
            }
        }
    };
}

crowd!("Many bodies, for `Walker.stepAll`.", Bodies of Body, wormcast::Step);
crowd!("Many shells, for `Flight.stepAll`.", Shells of Shell, ());

#[wasm_bindgen]
impl Bodies {
    /// What happened to one in its last step.
    #[wasm_bindgen(js_name = lastStep)]
    pub fn last_step(&self, index: f64) -> Thrown<Ts<Step>> {
        Ok(write_as(self.0[place(index, self.0.len())?].1))
    }

    /// For each: -1 if a wall on its left stopped it in its last step, 1 if one on its right, and else 0.
    pub fn walls(&self) -> Vec<i8> {
        let way = |wall: Option<Side>| wall.map_or(0, |side| side.outward()[0] as i8);
        self.0.iter().map(|(_, step)| way(step.wall)).collect()
    }
}

#[wasm_bindgen]
impl Walker {
    /// Moves all of `bodies` by one tick. Each tries to walk its number of pixels in `walks`.
    #[wasm_bindgen(js_name = stepAll)]
    pub fn step_all(
        &self,
        terrain: &Terrain,
        bodies: &mut Bodies,
        #[wasm_bindgen(unchecked_param_type = "Float32Array | number[]")] walks: &[f32],
    ) -> Thrown<()> {
        if walks.len() != bodies.0.len() {
            return Err(invalid(&format!("{} walks for {} bodies", walks.len(), bodies.0.len())));
        }
        for ((body, step), &walk) in bodies.0.iter_mut().zip(walks) {
            *step = self.0.step(&terrain.0, body, walk);
        }
        Ok(())
    }
}

/// What one of many shells hit.
#[derive(Serialize, Tsify)]
pub struct ShellImpact {
    index: usize,
    impact: Impact,
}

#[wasm_bindgen]
impl Flight {
    /// Moves all of `shells` by one tick, and says what they hit. The last index comes first, so that
    /// you can `remove` as you go.
    #[wasm_bindgen(js_name = stepAll)]
    pub fn step_all(
        &self,
        terrain: &Terrain,
        shells: &mut Shells,
        targets: Option<Vec<Ts<Rect>>>,
    ) -> Thrown<Vec<Ts<ShellImpact>>> {
        let targets = rects(targets)?;
        let mut impacts = Vec::new();
        for (index, (shell, ())) in shells.0.iter_mut().enumerate().rev() {
            if let Some(impact) = self.0.step_among(&terrain.0, shell, &targets) {
                impacts.push(write(ShellImpact { index, impact: impact.into() }));
            }
        }
        Ok(impacts)
    }
}
