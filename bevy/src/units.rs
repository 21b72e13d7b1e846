//! Between the world's units and seconds, and a terrain's pixels and ticks.

use std::time::Duration;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use wormcast::{Flight, Walker};

use crate::placement::Placement;
use crate::terrain::Terrain2d;

/// The library's settings count this many ticks to a second, however many the app has.
pub const LIBRARY_RATE: u32 = 60;

/// Gives gravity and wind to the walkers, shells and falling ground of its entity's terrain, in place of
/// their own `acceleration`. Both are in world units a second squared.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
pub struct Forces2d {
    /// The default is the library's, for a terrain that is not scaled.
    pub gravity: Vec2,
    /// It pushes each shell by that one's [`windage`](crate::Shell2d::windage).
    pub wind: Vec2,
}

impl Default for Forces2d {
    fn default() -> Self {
        Self { gravity: Vec2::NEG_Y * 360.0, wind: Vec2::ZERO }
    }
}

/// The ticks in a second. It is a whole number, because a tick's length can vary by a nanosecond.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct TickRate(pub u32);

impl Default for TickRate {
    fn default() -> Self {
        Self(LIBRARY_RATE)
    }
}

impl TickRate {
    pub fn of(tick: Duration) -> Self {
        Self((tick.as_secs_f64().recip().round() as u32).clamp(1, 10_000))
    }
}

pub fn measure_rate(time: Res<Time>, mut rate: ResMut<TickRate>) {
    if !time.delta().is_zero() {
        rate.set_if_neq(TickRate::of(time.delta()));
    }
}

/// Where a terrain is, and what pulls in it.
#[derive(QueryData)]
pub struct Setting {
    transform: &'static GlobalTransform,
    forces: Option<&'static Forces2d>,
}

impl SettingItem<'_, '_> {
    pub fn units(&self, terrain: &Terrain2d, rate: TickRate) -> Units {
        Units {
            placement: self.placement(terrain),
            rate: rate.0 as f32,
            forces: self.forces.copied(),
        }
    }

    pub fn placement(&self, terrain: &Terrain2d) -> Placement {
        terrain.placement(self.transform)
    }
}

#[derive(Clone, Copy)]
pub struct Units {
    pub placement: Placement,
    pub rate: f32,
    forces: Option<Forces2d>,
}

impl Units {
    /// Converts world units a second to pixels a tick.
    pub fn velocity(&self, velocity: Vec2) -> Vec2 {
        self.placement.to_world.inverse().transform_vector2(velocity) / self.rate
    }

    /// Like `velocity`, with no direction.
    pub fn speed(&self, speed: f32) -> f32 {
        speed / self.placement.pixel_size() / self.rate
    }

    pub fn ticks(&self, seconds: f32) -> u32 {
        (seconds * self.rate).round() as u32
    }

    /// Returns the terrain's gravity with this share of its wind, in pixels a tick squared, if it has forces.
    pub fn acceleration(&self, windage: f32) -> Option<[f32; 2]> {
        let Forces2d { gravity, wind } = self.forces?;
        Some((self.velocity(gravity + wind * windage) / self.rate).into())
    }

    /// How many of the library's ticks one of the app's is.
    fn stretch(&self) -> f32 {
        LIBRARY_RATE as f32 / self.rate
    }

    /// Converts a share that is lost in each tick. `powf` would be exact, but differs between platforms.
    fn share(&self, share: f32) -> f32 {
        share * self.stretch() / (1.0 + share * (self.stretch() - 1.0))
    }

    fn pull(&self, own: [f32; 2], windage: f32) -> [f32; 2] {
        self.acceleration(windage).unwrap_or(own.map(|v| v * self.stretch() * self.stretch()))
    }

    pub fn walker(&self, mut walker: Walker) -> Walker {
        let stretch = self.stretch();
        walker.acceleration = self.pull(walker.acceleration, 0.0);
        walker.braking *= stretch * stretch;
        walker.min_bounce_speed *= stretch;
        walker.max_fall_speed = walker.max_fall_speed.map(|speed| speed * stretch);
        for share in [&mut walker.air_control, &mut walker.drag, &mut walker.water_drag] {
            *share = self.share(*share);
        }
        walker
    }

    pub fn flight(&self, mut flight: Flight, windage: f32) -> Flight {
        flight.acceleration = self.pull(flight.acceleration, windage);
        flight.max_fall_speed = flight.max_fall_speed.map(|speed| speed * self.stretch());
        [flight.drag, flight.water_drag] = [flight.drag, flight.water_drag].map(|v| self.share(v));
        flight
    }
}
