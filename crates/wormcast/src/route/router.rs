//! Pathfinding settings, and applying an input to a body.

use super::costs::Costs;
use super::input::Input;
use crate::motion::{Body, Step, Walker};
use crate::settings::settings;
use crate::terrain::Terrain;

settings! {
    /// The pathfinding settings, which describe how a body can move. A `Router` holds no state, so
    /// one can serve any number of bodies.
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
    #[derive(Copy, PartialEq)]
    pub struct Router: Stored {
        /// The walker that moves the body.
        pub walker: Walker = Walker::default(),
        /// How fast the body walks or flies, in pixels per tick, clamped between 0.01 and 16.
        pub speed: f32 = 0.5,
        /// The speed at which the body jumps, or 0 if it cannot.
        pub jump: f32 = 2.0,
        /// The cost of digging one pixel of hardness 1, in ticks of walking. At 0.02, dirt takes a
        /// small body twice as long as air. With no cost given, the body never digs.
        pub dig_cost: Option<f32> = None,
        /// How near to the goal the body must come along each axis, in pixels.
        pub reach: u32 = 0,
        /// The most work that one search does, in simulated ticks. A million take about a tenth of a
        /// second. Memory grows with it.
        pub budget: u32 = 1_000_000,
        /// Whether the body flies freely instead of walking. It then neither jumps nor digs.
        pub flies: bool = false,
        /// The work that a follower's search does in one tick, in simulated ticks. 200 take about
        /// 20 microseconds.
        pub work_per_tick: u32 = 200,
    }
}

impl Router {
    /// Applies `input` to `body` for one tick: digs, jumps, and then moves. A game that digs in its
    /// own way can instead act on the input's fields itself.
    pub fn apply(&self, terrain: &mut Terrain, body: &mut Body, input: Input) -> Step {
        if let Some(dig_area) = input.dig {
            terrain.carve(dig_area);
        }
        self.step(terrain, body, input)
    }

    /// Like `apply`, but without the digging.
    #[inline]
    pub(super) fn step(&self, terrain: &Terrain, body: &mut Body, input: Input) -> Step {
        if self.flies {
            return body.glide(terrain, input.fly, self.walker.layer);
        }
        if input.jump {
            body.jump(self.jump);
        }
        self.walker.step_toward(terrain, body, [input.walk, input.fly[1]])
    }

    pub(super) fn clamped_dig_cost(&self) -> Option<f32> {
        self.dig_cost.map(|cost| if cost > 0.0 { cost.min(Costs::DEADLY) } else { 0.0 })
    }

    pub(super) fn clamped_speed(&self) -> f32 {
        if self.speed > 0.01 { self.speed.min(16.0) } else { 0.01 }
    }
}
