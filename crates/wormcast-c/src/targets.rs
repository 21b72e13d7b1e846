//! Shells among discs, and targets that they pierce.

use wormcast::{Flight, Pass, Target};

use crate::basics::{WcPixel, WcRect, WcVec};
use crate::boundary::{count_of, given, length, list, report};
use crate::errors::{Checked, WcStatus, guard};
use crate::flight::{WcImpact, WcShell, write_path};
use crate::forms::read;
use crate::lists::copy_out;
use crate::settings::WcFlight;
use crate::terrain::WcTerrain;

/// A box or a disc of the game's own, such as a player.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcTarget {
    /// The box. Of a disc, only `x` and `y` count, as its centre.
    pub area: WcRect,
    /// The radius of a disc, or 0 for a box.
    pub radius: i32,
    /// Whether a shell passes through it.
    pub is_pierced: bool,
}

/// A shell's passage through a pierced target in one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcPass {
    /// The target's index.
    pub target: i32,
    /// Where the shell's centre was when it came nearest to the target's middle.
    pub pixel: WcPixel,
    /// Whether the shell was in the target already when the tick began.
    pub began_inside: bool,
}

/// Moves one shell by one tick among `targets`, and lists the pierced ones that it was in, in the order
/// in which it entered them. If the buffer is too short, the shell does not move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_flight_step_among_targets(
    flight: Option<&WcFlight>,
    terrain: Option<&WcTerrain>,
    shell: Option<&mut WcShell>,
    targets: *const WcTarget,
    target_count: i32,
    buffer: *mut WcPass,
    capacity: i32,
    out_count: Option<&mut i32>,
    out_impact: Option<&mut WcImpact>,
) -> WcStatus {
    guard(|| {
        given!(flight, terrain, shell);
        let targets = read_targets(list(targets, count_of(target_count)?, "targets")?)?;
        let mut moved = shell.read()?;
        let hits = read::<Flight>(flight)?.step_among_targets(&terrain.map, &mut moved, &targets);
        copy_out(hits.passes, buffer, capacity, out_count)?;
        *shell = moved.into();
        report(out_impact, hits.impact);
        Ok(())
    })
}

/// Like `wc_flight_path`, with targets that may be discs, and may be pierced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_flight_path_among_targets(
    flight: Option<&WcFlight>,
    terrain: Option<&WcTerrain>,
    shell: Option<&WcShell>,
    ticks: i32,
    targets: *const WcTarget,
    target_count: i32,
    buffer: *mut WcVec,
    capacity: i32,
    out_count: Option<&mut i32>,
    out_impact: Option<&mut WcImpact>,
) -> WcStatus {
    guard(|| {
        given!(flight, terrain, shell);
        let targets = read_targets(list(targets, count_of(target_count)?, "targets")?)?;
        let path =
            read::<Flight>(flight)?.path_among_targets(&terrain.map, shell.read()?, &targets);
        write_path(path, ticks, buffer, capacity, out_count, out_impact)
    })
}

fn read_targets(targets: &[WcTarget]) -> Checked<Vec<Target>> {
    targets.iter().map(WcTarget::read).collect()
}

impl WcTarget {
    fn read(&self) -> Checked<Target> {
        let target = match length(self.radius, "radius")? {
            0 => self.area.read()?.into(),
            radius => Target::disc([self.area.x, self.area.y], radius),
        };
        Ok(if self.is_pierced { target.pierced() } else { target })
    }
}

impl From<Pass> for WcPass {
    fn from(pass: Pass) -> Self {
        Self {
            target: pass.target as i32,
            pixel: pass.pixel.into(),
            began_inside: pass.began_inside,
        }
    }
}
