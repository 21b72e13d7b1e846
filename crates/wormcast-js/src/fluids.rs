//! Liquids, gases, the sea and reactions.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wormcast::{Fluid, Substance};

use crate::basics::{Rect, rect};
use crate::convert::{pixel, read, write_all, write_as};
use crate::error::{Thrown, invalid};
use crate::settings::{FluidBehaviour, FluidSpec};
use crate::shapes::{Shape, with_shape};
use crate::terrain::Terrain;

/// Two pixels that touch become others, or one changes by itself. Each is a `Material` or a `Fluid`.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Reaction {
    /// What the pixel is, or the two. Put the rarer one first.
    from: Vec<f64>,
    /// What they become, in the same order.
    to: Vec<f64>,
    /// The chance in each tick, above 0 and at most 1. For a pair, all chances from 0.25 up act alike.
    chance: f32,
    /// Whether the ground that it makes is loosened, so that it sinks and heaps up.
    #[serde(default)]
    crumbles: bool,
}

impl From<wormcast::Reaction> for Reaction {
    fn from(own: wormcast::Reaction) -> Self {
        let pixels = [(own.from, own.to)].into_iter().chain(own.other);
        let (from, to) =
            pixels.map(|(from, to)| (f64::from(from.id()), f64::from(to.id()))).unzip();
        Self { from, to, chance: own.chance, crumbles: own.crumbles }
    }
}

impl Reaction {
    fn read(self) -> Thrown<wormcast::Reaction> {
        let reaction = match (&self.from[..], &self.to[..]) {
            (&[from], &[to]) => {
                wormcast::Reaction::decay(substance(from)?, substance(to)?, self.chance)
            }
            (&[a, b], &[c, d]) => wormcast::Reaction::new(
                (substance(a)?, substance(b)?),
                (substance(c)?, substance(d)?),
                self.chance,
            ),
            _ => {
                return Err(invalid(
                    "a reaction's `from` and `to` must both have one item, or both two",
                ));
            }
        };
        Ok(reaction.with_crumbles(self.crumbles))
    }
}

/// Where one reaction took place in a tick, within a square of 64 by 64 pixels.
#[derive(Serialize, Tsify)]
pub struct Reacted {
    reaction: Reaction,
    count: u32,
    area: Rect,
}

impl From<wormcast::Reacted> for Reacted {
    fn from(own: wormcast::Reacted) -> Self {
        Self { reaction: own.reaction.into(), count: own.count, area: own.area.into() }
    }
}

pub fn substance(id: f64) -> Thrown<Substance> {
    let known = Substance::from_id(id as u8).filter(|own| f64::from(own.id()) == id);
    known.ok_or_else(|| invalid(&format!("{id} is neither a material nor a fluid")))
}

fn fluid(id: f64) -> Thrown<Fluid> {
    match substance(id) {
        Ok(Substance::Fluid(fluid)) => Ok(fluid),
        _ => Err(invalid(&format!("{id} is not a fluid"))),
    }
}

#[wasm_bindgen]
impl Terrain {
    /// Fills the air in a shape with a material or a fluid, and returns how many pixels that added.
    pub fn add(&mut self, shape: Ts<Shape>, substance: f64) -> Thrown<f64> {
        let substance = self::substance(substance)?;
        with_shape(shape, &mut |shape| self.0.add(shape, substance) as f64)
    }

    /// Like `add` for a liquid, but what is already under a liquid counts too, and raises its surface.
    pub fn spill(&mut self, shape: Ts<Shape>, fluid: f64) -> Thrown<f64> {
        let fluid = self::fluid(fluid)?;
        with_shape(shape, &mut |shape| self.0.spill(shape, fluid) as f64)
    }

    /// Takes one fluid out of a shape, and returns how many pixels that was.
    #[wasm_bindgen(js_name = drainFluid)]
    pub fn drain_fluid(&mut self, shape: Ts<Shape>, fluid: f64) -> Thrown<f64> {
        let fluid = self::fluid(fluid)?;
        with_shape(shape, &mut |shape| self.0.drain_fluid(shape, fluid) as f64)
    }

    /// Lights all in a shape that burns, and fills the air there with flames. Returns how many pixels it lit.
    pub fn ignite(&mut self, shape: Ts<Shape>) -> Thrown<f64> {
        with_shape(shape, &mut |shape| self.0.ignite(shape) as f64)
    }

    /// The fluid in a pixel, if any.
    #[wasm_bindgen(js_name = fluidAt)]
    pub fn fluid_at(&self, x: f64, y: f64) -> Thrown<Option<u8>> {
        Ok(self.0.fluid_at(pixel([x, y])?).map(|fluid| Substance::from(fluid).id()))
    }

    /// Whether a pixel holds any liquid.
    #[wasm_bindgen(js_name = isLiquid)]
    pub fn is_liquid(&self, x: f64, y: f64) -> Thrown<bool> {
        Ok(self.0.is_liquid(pixel([x, y])?))
    }

    /// How many pixels of `area` hold a material or a fluid.
    #[wasm_bindgen(js_name = amountIn)]
    pub fn amount_in(&self, area: Ts<Rect>, substance: f64) -> Thrown<f64> {
        Ok(self.0.amount_in(rect(area)?, self::substance(substance)?) as f64)
    }

    /// Changes how a fluid, built-in or your own, behaves and looks.
    #[wasm_bindgen(js_name = defineFluid)]
    pub fn define_fluid(&mut self, fluid: f64, spec: Ts<FluidSpec>) -> Thrown<()> {
        let fluid = self::fluid(fluid)?;
        let spec = FluidSpec::change(self.0.fluid_spec(fluid).clone(), spec)?;
        self.0.define_fluid(fluid, spec);
        Ok(())
    }

    /// How a fluid behaves in this terrain.
    #[wasm_bindgen(js_name = fluidSpec)]
    pub fn fluid_spec(&self, fluid: f64) -> Thrown<Ts<FluidBehaviour>> {
        Ok(write_as(self.0.fluid_spec(self::fluid(fluid)?).clone()))
    }

    /// The table of reactions.
    pub fn reactions(&self) -> Vec<Ts<Reaction>> {
        write_all(self.0.reactions().iter().copied())
    }

    /// Replaces the table of reactions. A bad table changes nothing, and the error says why.
    #[wasm_bindgen(js_name = setReactions)]
    pub fn set_reactions(&mut self, reactions: Vec<Ts<Reaction>>) -> Thrown<()> {
        let given = reactions.into_iter().map(|own| read(own, "reaction")?.read());
        Ok(self.0.set_reactions(&given.collect::<Thrown<Vec<_>>>()?)?)
    }

    /// Where things burnt or reacted in the last `flow`.
    pub fn reacted(&self) -> Vec<Ts<Reacted>> {
        write_all(self.0.reacted().iter().copied())
    }

    /// The highest row of a sea that goes on past the open sides, if there is one.
    #[wasm_bindgen(getter = seaLevel)]
    pub fn sea_level(&self) -> Option<i32> {
        self.0.sea_level()
    }

    /// The air that the sea reaches fills at once.
    #[wasm_bindgen(setter = seaLevel)]
    pub fn set_sea_level(&mut self, level: Option<i32>) {
        self.0.set_sea_level(level);
    }
}
