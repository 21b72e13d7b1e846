//! Shells, which fly and bounce.

use wormcast::motion::raw::RawShell;
use wormcast::{Flight, Impact, Shell};

use crate::basics::{WcLayer, WcPixel, WcRect, WcSide, WcVec, read_layer, read_rects, write_side};
use crate::boundary::{count_of, given, length, list, list_mut, report, reports};
use crate::errors::{Checked, WcStatus, guard};
use crate::forms::read;
use crate::lists::copy_out;
use crate::materials::{WcMaterial, write_material};
use crate::settings::WcFlight;
use crate::terrain::WcTerrain;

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
/// Usually `radius` is `0`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_shell_new(pixel: WcPixel, velocity: WcVec, radius: i32) -> WcShell {
    WcShell { radius, ..Shell::new(pixel.into(), velocity).into() }
}

/// Adds to its velocity, as a blast does.
#[unsafe(no_mangle)]
pub extern "C" fn wc_shell_push(shell: Option<&mut WcShell>, impulse: WcVec) -> WcStatus {
    guard(|| {
        given!(shell);
        let mut pushed = shell.read()?;
        pushed.push(impulse);
        *shell = pushed.into();
        Ok(())
    })
}

/// The side of the map that it is wholly beyond, if any. From above the top, it may yet fall back.
#[unsafe(no_mangle)]
pub extern "C" fn wc_shell_left_map(
    shell: Option<&WcShell>,
    terrain: Option<&WcTerrain>,
    out_side: Option<&mut WcSide>,
) -> WcStatus {
    guard(|| {
        given!(shell, terrain, out_side);
        *out_side = write_side(shell.read()?.left_map(&terrain.map));
        Ok(())
    })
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
/// Usually `layer` is `WC_LAYER_SHOTS`.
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

/// Moves `count` shells by one tick. `impacts` is null, or has room for as many. The `targets`, such
/// as players' boxes, are solid too, but for those that a shell overlaps at the start of the tick.
/// Usually `impacts` is `null`.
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
        let flight = read::<Flight>(flight)?;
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

/// Where the centre of `shell` would be after each of up to `ticks` ticks, for an aiming preview. The
/// path ends early if the shell stops, rests or leaves the map. `out_impact` is its last tick's contact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_flight_path(
    flight: Option<&WcFlight>,
    terrain: Option<&WcTerrain>,
    shell: Option<&WcShell>,
    ticks: i32,
    targets: *const WcRect,
    target_count: i32,
    buffer: *mut WcVec,
    capacity: i32,
    out_count: Option<&mut i32>,
    out_impact: Option<&mut WcImpact>,
) -> WcStatus {
    guard(|| {
        given!(flight, terrain, shell);
        let targets = read_rects(list(targets, count_of(target_count)?, "targets")?)?;
        let path = read::<Flight>(flight)?.path(&terrain.map, shell.read()?, &targets);
        write_path(path, ticks, buffer, capacity, out_count, out_impact)
    })
}

pub(crate) unsafe fn write_path(
    path: impl Iterator<Item = (Shell, Option<wormcast::Impact>)>,
    ticks: i32,
    buffer: *mut WcVec,
    capacity: i32,
    out_count: Option<&mut i32>,
    out_impact: Option<&mut WcImpact>,
) -> Checked<()> {
    let path: Vec<_> = path.take(length(ticks, "ticks")? as usize).collect();
    copy_out(path.iter().map(|(shell, _)| shell.position()), buffer, capacity, out_count)?;
    report(out_impact, path.last().and_then(|&(_, impact)| impact));
    Ok(())
}

impl WcShell {
    pub(crate) fn read(&self) -> Checked<Shell> {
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
