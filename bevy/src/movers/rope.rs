//! A walker that swings.

use bevy::prelude::*;
use wormcast::{Body, Rope, Step, Terrain, Walker};

use crate::reflection;
use crate::units::Units;

/// A ninja rope for its entity's [`Walker2d`](crate::Walker2d). While it holds, it alone moves that.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
pub struct Rope2d {
    /// How fast it is wound in, in world units a second. A negative speed pays it out.
    pub reel: f32,
    /// The acceleration to the right by which the walker swings, in world units a second squared.
    pub swing: f32,
    throw: Option<Vec2>,
    hooked: Option<Hooked>,
}

#[derive(Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Hooked {
    #[reflect(remote = reflection::Rope)]
    rope: Rope,
    points: Vec<Vec2>,
}

impl Rope2d {
    /// In the next tick, it hooks the first ground on the way to a point of the world, if there is any.
    pub fn throw(&mut self, to: Vec2) {
        self.throw = Some(to);
    }

    /// Lets go.
    pub fn release(&mut self) {
        (self.throw, self.hooked) = (None, None);
    }

    /// Whether it is hooked. It lets go by itself when its hook's ground goes.
    pub fn holds(&self) -> bool {
        self.hooked.is_some()
    }

    /// Its corners in the world, from the hook to the walker.
    pub fn points(&self) -> &[Vec2] {
        self.hooked.as_ref().map_or(&[], |hooked| &hooked.points)
    }

    pub(super) fn is_stowed(&self) -> bool {
        self.throw.is_none() && !self.holds()
    }

    /// Returns nothing if it does not hold, and so has not moved the body.
    pub(super) fn step(
        &mut self,
        terrain: &Terrain,
        walker: Walker,
        body: &mut Body,
        units: &Units,
    ) -> Option<Step> {
        let held = self.hooked.take().map(|hooked| hooked.rope);
        let mut rope = match self.throw.take() {
            Some(to) => Rope::cast(terrain, body, units.placement.pixel_at(to), walker.layer),
            None => held,
        }?;
        rope.wind(units.speed(self.reel));
        let step =
            rope.step(terrain, &walker, body, units.velocity(Vec2::X * self.swing).x / units.rate);
        let points = rope.points().map(|pixel| units.placement.middle_of(pixel)).collect();
        self.hooked = rope.holds().then_some(Hooked { rope, points });
        Some(step)
    }
}
