//! All that a search reads in one tick: the router, the terrain and the costs.

use super::costs::Costs;
use super::input::Input;
use super::router::Router;
use crate::geometry::{Rect, Side};
use crate::material::{Fluid, FluidSet, MaterialSet, Substance};
use crate::motion::Body;
use crate::terrain::Terrain;

/// Flames flicker, so a body keeps this many pixels from a costly gas.
const GAS_MARGIN: u32 = 4;

/// The cost of a tick in something deadly, for a body that is on its way out.
const ESCAPE_COST: f32 = 50.0;

/// A body that is given no input is followed for at most this many ticks.
const MAX_COAST_TICKS: u32 = 400;

/// A body that is slower than this, in pixels per tick, has stopped.
const STILL: f32 = 0.001;

/// A swimmer floats if it is within this many pixels of its level, and rises or sinks more slowly than this.
const BOBBING: i32 = 2;
const BOBBING_SPEED: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub router: &'a Router,
    pub terrain: &'a Terrain,
    costs: &'a Costs,
    /// The substances that have a cost.
    materials: MaterialSet,
    pub liquids: FluidSet,
    pub gases: FluidSet,
}

/// What a body touches in one place.
#[derive(Clone, Copy, Default)]
pub struct Exposure {
    /// The extra cost of a tick there.
    pub cost: f32,
    /// How much of it is deadly: pixels of fluids, and kinds of material.
    pub danger: u32,
}

impl Exposure {
    /// Returns whether a body may come here from a place with so much danger. It never goes deeper
    /// in, unless it is so deep that no way leads straight out.
    pub fn is_bearable(self, earlier_danger: u32, body: &Body) -> bool {
        self.danger <= earlier_danger || u64::from(earlier_danger) * 3 >= body.area().pixel_count()
    }
}

impl<'a> Course<'a> {
    pub fn new(router: &'a Router, terrain: &'a Terrain, costs: &'a Costs) -> Self {
        let costly = || costs.0.iter().map(|own| own.0);
        let materials = costly().filter_map(|substance| match substance {
            Substance::Material(material) => Some(material),
            Substance::Fluid(_) => None,
        });
        let fluids = |are_gases: bool| {
            costly().filter_map(move |substance| match substance {
                Substance::Fluid(fluid) if terrain.fluid_spec(fluid).is_gas == are_gases => {
                    Some(fluid)
                }
                _ => None,
            })
        };
        Self {
            router,
            terrain,
            costs,
            materials: materials.collect::<MaterialSet>().with_twins(),
            liquids: fluids(false).collect(),
            gases: fluids(true).collect(),
        }
    }

    /// Returns the same course on an edited copy of the terrain.
    pub fn on(&self, terrain: &'a Terrain) -> Self {
        Self { terrain, ..*self }
    }

    pub fn exposure(&self, area: Rect) -> Exposure {
        let mut exposure = Exposure::default();
        let mut note = |substance: Substance, amount: u64| match self.costs.of(substance) {
            _ if amount == 0 => {}
            Costs::DEADLY.. => {
                exposure.cost = exposure.cost.max(ESCAPE_COST);
                exposure.danger = exposure.danger.saturating_add(amount as u32);
            }
            cost => exposure.cost = exposure.cost.max(cost),
        };
        let store = &self.terrain.store;
        let within = |margin| area.grown(margin).intersection(store.bounds());
        for material in store.materials_in(within(1), self.materials).iter() {
            note(material.firm().into(), 1);
        }
        if store.has_fluids() {
            for (fluids, margin) in [(self.liquids, 1), (self.gases, GAS_MARGIN)] {
                store.count_fluids(within(margin), fluids, |fluid, pixels| {
                    note(fluid.into(), pixels)
                });
            }
        }
        if self.liquids.contains(Fluid::WATER) {
            note(Fluid::WATER.into(), self.terrain.sea_in(area));
        }
        exposure
    }

    pub fn is_lost(&self, body: &Body) -> bool {
        body.left_map(self.terrain).is_some_and(|side| side != Side::Top)
    }

    /// Returns whether `body` flies or has a footing, and so is not in a jump or a fall.
    pub fn can_steer(&self, body: &Body) -> bool {
        self.router.flies || body.has_footing()
    }

    /// Returns whether `body` keeps its height with no input: it flies, stands, or floats at the surface.
    pub fn can_stay(&self, body: &Body) -> bool {
        let rises = |rows| {
            self.router.walker.rises_in(self.terrain, body.area().shifted([0, rows])) == Some(true)
        };
        let floats =
            || body.velocity[1].abs() < BOBBING_SPEED && rises(BOBBING) && !rises(-BOBBING);
        self.router.flies || (body.on_ground() && !rises(0)) || (body.is_swimming() && floats())
    }

    /// Returns the friction of the ground under `body`.
    pub fn grip(&self, body: &Body) -> f32 {
        let ground = self.router.walker.ground_under(self.terrain, body.area());
        ground.map_or(1.0, |material| self.terrain.spec(material).friction)
    }

    /// Returns about how far a standing body slides along x once it stops walking.
    pub fn sliding_distance(&self, body: &Body) -> f32 {
        let grip = self.grip(body);
        body.stride() * (1.0 - grip) / grip.max(STILL)
    }

    /// Returns where `body` comes to stand or float if it is given no input, or `None` if it comes to
    /// harm. Adds the ticks to `work`.
    pub fn coast(&self, mut body: Body, work: &mut u32) -> Option<Body> {
        let danger = self.exposure(body.area()).danger;
        for _ in 0..MAX_COAST_TICKS {
            let is_still = (body.stride() + body.velocity[0]).abs() < STILL;
            if self.router.flies || body.is_swimming() || (body.on_ground() && is_still) {
                break;
            }
            let from = body.pixel;
            *work += 1;
            if self.router.step(self.terrain, &mut body, Input::default()).inside {
                break;
            }
            if body.pixel != from
                && (self.is_lost(&body) || self.exposure(body.area()).danger > danger)
            {
                return None;
            }
        }
        Some(body)
    }
}
