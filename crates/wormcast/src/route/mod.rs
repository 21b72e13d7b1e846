//! Finding a way for a body, and following it.
//!
//! A search tries inputs on the real mover, so what it finds can always be played back. It keeps no
//! graph: an edit costs it nothing, and a rollback cannot leave it stale.

mod flying;
mod follower;
mod search;
mod walking;

pub use follower::{Follower, Progress};

use crate::builders::builders;
use crate::geometry::Rect;
use crate::motion::{Body, Step, Walker};
use crate::terrain::Terrain;

/// How a body gets about. It holds no state, so one serves any number of them.
///
/// ```
/// use wormcast::{Body, Follower, Material, Progress, Router, Terrain};
///
/// // Flat ground, with a wall in the way that must be jumped.
/// let mut land = Terrain::from_fn(200, 60, |x, y| {
///     if y >= 50 || (x / 10 == 9 && y >= 38) { Material::DIRT } else { Material::AIR }
/// })?;
/// let router = Router::default();
/// let mut worm = Body::new([20, 41], [5, 9]);
/// let mut follower = Follower::new([170, 41]);
/// while follower.progress() == Progress::Underway {
///     let input = follower.input(&router, &land, &worm);
///     router.apply(&mut land, &mut worm, input);
/// }
/// assert_eq!(worm.pixel, [170, 41]);
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Router {
    /// What moves the body.
    pub walker: Walker,
    /// How fast it walks or flies, in pixels per tick, held from 0.01 to 16. Default 0.5.
    pub speed: f32,
    /// The speed at which it jumps, or 0 if it cannot. Default 2.
    pub jump: f32,
    /// If it may dig: the ticks of walking that it would rather spend than dig a pixel of hardness
    /// 1. A fiftieth makes dirt half as quick as air for a small body. Default none.
    pub dig_cost: Option<f32>,
    /// Whether it flies freely, instead of walking. It then neither jumps nor digs. Default false.
    pub flies: bool,
    /// How near to the goal it must come along each axis, in pixels. Default 0.
    pub reach: u32,
    /// The most work that one search does, in ticks of the mover that it tries. Default a million,
    /// which is about a tenth of a second. Memory follows it.
    pub budget: u32,
}

builders!(Router {
    with_walker => walker: Walker,
    with_speed => speed: f32,
    with_jump => jump: f32,
    with_dig_cost => dig_cost: f32 as Some,
    with_flies => flies: bool,
    with_reach => reach: u32,
    with_budget => budget: u32,
});

impl Default for Router {
    fn default() -> Self {
        Self {
            walker: Walker::default(),
            speed: 0.5,
            jump: 2.0,
            dig_cost: None,
            flies: false,
            reach: 0,
            budget: 1_000_000,
        }
    }
}

/// What a body does in one tick. [`Router::apply`] does it, in the order of these fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Input {
    /// What to carve.
    pub dig: Option<Rect>,
    /// Whether to jump.
    pub jump: bool,
    /// What to pass to [`Walker::step`].
    pub walk: f32,
    /// A flyer's velocity.
    pub fly: [f32; 2],
}

impl Input {
    /// What is left of it after the first tick of a leg.
    fn held(self) -> Self {
        Self { dig: None, jump: false, ..self }
    }
}

/// One input, held for some ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Leg {
    input: Input,
    ticks: u32,
    /// The body's pixel after them.
    end: [i32; 2],
}

impl Leg {
    fn input_at(&self, tick: u32) -> Input {
        if tick == 0 { self.input } else { self.input.held() }
    }
}

/// A way toward a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    legs: Vec<Leg>,
    arrives: bool,
}

impl Route {
    /// Whether it gets there. If not, the budget ran out, and it leads to the nearest place found.
    pub fn arrives(&self) -> bool {
        self.arrives
    }

    /// Pixels that the body's top left passes, in order, to draw.
    pub fn points(&self) -> impl Iterator<Item = [i32; 2]> {
        self.legs.iter().map(|leg| leg.end)
    }

    /// The input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.legs.iter().flat_map(|leg| (0..leg.ticks).map(|tick| leg.input_at(tick)))
    }
}

impl Router {
    /// A good way, though not always the shortest, from `body` as it is to where its top left pixel
    /// is on `goal`. For a walker, a goal in the air also means the ground beneath it.
    ///
    /// Gives `None` if there is no way, or the budget ran out before it got any nearer.
    pub fn find(&self, terrain: &Terrain, body: &Body, goal: [i32; 2]) -> Option<Route> {
        let goal = Goal::new(self, terrain, body, goal);
        if self.flies {
            flying::find(self, terrain, body, goal)
        } else {
            walking::find(self, terrain, body, goal)
        }
    }

    /// Moves `body` by one tick. A game that digs in its own way can do the same with the input's fields.
    pub fn apply(&self, terrain: &mut Terrain, body: &mut Body, input: Input) -> Step {
        if let Some(bite) = input.dig {
            terrain.carve(bite);
        }
        self.step(terrain, body, input)
    }

    /// `apply`, once any digging is done.
    #[inline]
    fn step(&self, terrain: &Terrain, body: &mut Body, input: Input) -> Step {
        if self.flies {
            return body.glide(terrain, input.fly, self.walker.layer);
        }
        if input.jump {
            body.jump(self.jump);
        }
        self.walker.step(terrain, body, input.walk)
    }

    fn held_speed(&self) -> f32 {
        if self.speed > 0.01 { self.speed.min(16.0) } else { 0.01 }
    }
}

#[derive(Clone, Copy)]
struct Goal {
    asked: [i32; 2],
    /// Where a walker would land from there.
    landed: [i32; 2],
    reach: u32,
}

impl Goal {
    fn new(router: &Router, terrain: &Terrain, body: &Body, asked: [i32; 2]) -> Self {
        let area = Rect { x: asked[0], y: asked[1], ..body.area() };
        let landed = if router.flies { None } else { router.walker.landing(terrain, area) };
        Self { asked, landed: landed.unwrap_or(asked), reach: router.reach }
    }

    fn is_met(&self, pixel: [i32; 2]) -> bool {
        let is_near = |goal: [i32; 2]| {
            goal[0].abs_diff(pixel[0]).max(goal[1].abs_diff(pixel[1])) <= self.reach
        };
        is_near(self.asked) || is_near(self.landed)
    }

    /// The way along x to try first from `pixel`, so that a mirrored search breaks its ties alike.
    fn heading(&self, pixel: [i32; 2]) -> i32 {
        if self.asked[0] < pixel[0] { -1 } else { 1 }
    }
}
