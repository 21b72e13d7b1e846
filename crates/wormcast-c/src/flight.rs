//! Shells, which fly and bounce.

use wormcast::motion::raw::RawShell;
use wormcast::{Bounce, Flight, Impact, Shell};

use crate::basics::{WC_LAYER_SHOTS, WcLayer, WcPixel, WcRect, WcVec, read_layer, read_rects};
use crate::boundary::{
    check_reserved, choose, count_of, given, length, limit, list, list_mut, report, reports,
};
use crate::errors::{Checked, WcStatus, guard};
use crate::materials::{WcMaterial, write_material};
use crate::terrain::WcTerrain;

/// What a mover does when it hits.
pub type WcBounce = i32;
/// It reflects about the surface fitted to the nearby pixels, and so rolls down slopes.
pub const WC_BOUNCE_NORMAL: WcBounce = 0;
/// It flips its speed on the axis that was blocked, as in Liero.
pub const WC_BOUNCE_AXIS: WcBounce = 1;
/// It stops dead in the last free pixel, as a rocket should.
pub const WC_BOUNCE_STOP: WcBounce = 2;

/// A bullet, a grenade or a spark. A copy is its snapshot.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcShell {
    /// The pixel that its centre is in.
    pub pixel: WcPixel,
    /// How far it is from that pixel's centre, from -0.5 to 0.5. For smooth drawing.
    pub offset: WcVec,
    /// Add to this to push it.
    pub velocity: WcVec,
    /// At most 128, or 0 for one pixel.
    pub radius: i32,
    /// Whether it lay still after its last step. Only to be read.
    pub at_rest: bool,
    /// Private.
    pub rest: [u32; 4],
    /// Zero.
    pub reserved: [u32; 4],
}

/// How shells move. It holds no state, so one serves any number of them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcFlight {
    /// Gravity and wind. Default 0, 0.1.
    pub acceleration: WcVec,
    /// Default `WC_BOUNCE_NORMAL`.
    pub bounce: WcBounce,
    /// From 0 to 1: how much of its speed into a surface comes back. Default 0.5.
    pub restitution: f32,
    /// From 0 to 1. It stays on slopes up to this gradient, times the material's friction. Default 0.2.
    pub friction: f32,
    /// What is solid to it. Default `WC_LAYER_SHOTS`.
    pub layer: WcLayer,
    /// From 0 to 1: how much of its velocity it loses in each tick. Default 0.
    pub drag: f32,
    /// The fastest that it falls. Default INFINITY.
    pub max_fall_speed: f32,
    /// How hard water lifts it when it is wholly under, in gravities: above 1 it floats. Default 0.
    pub buoyancy: f32,
    /// Its further drag when it is wholly under water. Default 0.
    pub water_drag: f32,
    /// Zero.
    pub reserved: [u32; 8],
}

/// A shell's first contact in a tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcImpact {
    /// Whether there was one. If not, the rest is zero, and `target` is -1.
    pub hit: bool,
    /// Whether it began inside something solid. It then stays put.
    pub inside: bool,
    /// The solid pixel that it met.
    pub pixel: WcPixel,
    /// That pixel's material, or air if it is a target's.
    pub material: WcMaterial,
    /// The index of the first target that it met in this tick, or -1.
    pub target: i32,
    /// The unit vector out of the surface.
    pub normal: WcVec,
    /// Its speed into the surface. It is small while the shell rolls.
    pub speed: f32,
    /// How often it bounced in this tick. Rolling and stopping do not count.
    pub bounces: i32,
    /// Zero.
    pub reserved: [u32; 3],
}

/// A shell in the middle of `pixel`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_shell_new(pixel: WcPixel, velocity: WcVec, radius: i32) -> WcShell {
    WcShell { radius, ..Shell::new(pixel.into(), velocity).into() }
}

/// Puts its centre there, whatever is in the way, and wakes it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_shell_set_position(shell: Option<&mut WcShell>, position: WcVec) -> WcStatus {
    guard(|| {
        given!(shell);
        let mut moved = shell.read()?;
        moved.set_position(position);
        *shell = moved.into();
        Ok(())
    })
}

/// Moves it to the nearest pixel, up to `max_distance` away, at which it overlaps nothing, as when
/// it is thrown from beside a wall. Reports whether there is one.
#[unsafe(no_mangle)]
pub extern "C" fn wc_shell_move_free(
    shell: Option<&mut WcShell>,
    terrain: Option<&WcTerrain>,
    max_distance: i32,
    layer: WcLayer,
    out_is_free: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(shell, terrain);
        let mut moved = shell.read()?;
        let is_free = moved.move_free(
            &terrain.map,
            length(max_distance, "max_distance")?,
            read_layer(layer)?,
        );
        *shell = moved.into();
        report(out_is_free, is_free);
        Ok(())
    })
}

/// The default flight.
#[unsafe(no_mangle)]
pub extern "C" fn wc_flight_default() -> WcFlight {
    let usual = Flight::default();
    WcFlight {
        acceleration: usual.acceleration.into(),
        bounce: WC_BOUNCE_NORMAL,
        restitution: usual.restitution,
        friction: usual.friction,
        layer: WC_LAYER_SHOTS,
        max_fall_speed: f32::INFINITY,
        ..WcFlight::default()
    }
}

/// Moves `count` shells by one tick. `impacts` is null, or has room for as many. The `targets`, such
/// as players' boxes, are solid too, but for those that a shell overlaps at the start of the tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_flight_step(
    flight: Option<&WcFlight>,
    terrain: Option<&WcTerrain>,
    shells: *mut WcShell,
    impacts: *mut WcImpact,
    count: i32,
    targets: *const WcRect,
    target_count: i32,
) -> WcStatus {
    guard(|| {
        given!(flight, terrain);
        let flight = flight.read()?;
        let shells = list_mut(shells, count_of(count)?, "shells")?;
        let targets = read_rects(list(targets, count_of(target_count)?, "targets")?)?;
        let mut impacts = reports(impacts, shells.len(), "impacts")?.iter_mut();
        // All are checked before any moves.
        shells.iter().try_for_each(|shell| shell.read().map(drop))?;
        for shell in shells {
            let mut moved = shell.read()?;
            let impact = flight.step_among(&terrain.map, &mut moved, &targets);
            *shell = moved.into();
            report(impacts.next(), impact);
        }
        Ok(())
    })
}

pub(crate) fn read_bounce(bounce: WcBounce) -> Checked<Bounce> {
    choose(bounce, &[Bounce::Normal, Bounce::Axis, Bounce::Stop], "WcBounce")
}

impl WcShell {
    fn read(&self) -> Checked<Shell> {
        let radius = length(self.radius, "radius")?;
        let Self { pixel, offset, velocity, rest, .. } = *self;
        Ok(RawShell {
            pixel: pixel.into(),
            offset: offset.into(),
            velocity: velocity.into(),
            radius,
            rest,
        }
        .into())
    }
}

impl From<Shell> for WcShell {
    fn from(shell: Shell) -> Self {
        let RawShell { pixel, offset, velocity, radius, rest } = shell.into();
        Self {
            pixel: pixel.into(),
            offset: offset.into(),
            velocity: velocity.into(),
            radius: radius as i32,
            at_rest: shell.at_rest(),
            rest,
            reserved: [0; 4],
        }
    }
}

impl WcFlight {
    fn read(&self) -> Checked<Flight> {
        check_reserved(&self.reserved, "WcFlight")?;
        let mut flight = Flight::default();
        flight.acceleration = self.acceleration.into();
        flight.bounce = read_bounce(self.bounce)?;
        flight.restitution = self.restitution;
        flight.friction = self.friction;
        flight.layer = read_layer(self.layer)?;
        flight.drag = self.drag;
        flight.max_fall_speed = limit(self.max_fall_speed);
        flight.buoyancy = self.buoyancy;
        flight.water_drag = self.water_drag;
        Ok(flight)
    }
}

impl From<Option<Impact>> for WcImpact {
    fn from(impact: Option<Impact>) -> Self {
        let Some(impact) = impact else { return Self { target: -1, ..Self::default() } };
        Self {
            hit: true,
            inside: impact.inside,
            pixel: impact.pixel.into(),
            material: write_material(impact.material),
            target: impact.target.map_or(-1, |index| index as i32),
            normal: impact.normal.into(),
            speed: impact.speed,
            bounces: impact.bounces as i32,
            reserved: [0; 3],
        }
    }
}
