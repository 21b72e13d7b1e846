//! A walker that finds its own way.

use bevy::prelude::*;
use wormcast::{Follower, Progress, Router, Walker};

use crate::reflection;
use crate::units::Units;

/// Takes its entity's [`Walker2d`](crate::Walker2d) to a goal, which may move. Its search is spread over ticks.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
pub struct Follower2d {
    /// Where the walker's middle should go, in the world.
    pub goal: Vec2,
    /// How near to that it must come along each axis, in world units.
    pub reach: f32,
    /// How fast it walks or flies, in world units a second.
    pub speed: f32,
    /// How fast it leaves the ground in a jump, likewise, or 0 if it cannot.
    pub jump: f32,
    /// The cost of digging one pixel of hardness 1, in seconds of walking. With none, it never digs.
    pub dig_cost: Option<f32>,
    /// Whether it flies instead of walking.
    pub flies: bool,
    /// The library's state, which also has the costs of materials and fluids.
    #[reflect(remote = reflection::Follower)]
    pub follower: Follower,
}

impl Default for Follower2d {
    fn default() -> Self {
        let (goal, follower) = (Vec2::ZERO, Follower::new([0, 0]));
        Self { goal, reach: 3.0, speed: 30.0, jump: 120.0, dig_cost: None, flies: false, follower }
    }
}

impl Follower2d {
    /// Whether it is on its way, has arrived, or has no way.
    pub fn progress(&self) -> Progress {
        self.follower.progress()
    }

    pub(super) fn router(&self, walker: Walker, units: &Units) -> Router {
        let mut router = Router::default().with_walker(walker).with_flies(self.flies);
        (router.speed, router.jump) = (units.speed(self.speed), units.speed(self.jump));
        router.reach = (self.reach / units.placement.pixel_size()) as u32;
        router.dig_cost = self.dig_cost.map(|seconds| seconds * units.rate);
        router
    }
}
