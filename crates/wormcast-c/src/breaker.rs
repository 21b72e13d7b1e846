//! Ground that falls.

use wormcast::{Anchors, Breaker, Material};

use crate::basics::{WcSide, WcVec, read_sides, write_sides};
use crate::boundary::{check_reserved, count_of, given, handle, length, list_mut};
use crate::chunks::WcChunk;
use crate::errors::{Checked, WcStatus, guard, invalid};
use crate::fall_events::WcFallEvent;
use crate::lists::lend;
use crate::materials::WcDebris;
use crate::terrain::WcTerrain;
use crate::walking::WcBody;

/// Makes ground that is cut loose fall, and owns it until it lands. Scenery that always hung stays.
pub struct WcBreaker {
    pub(crate) breaker: Breaker,
    chunks: Vec<WcChunk>,
    events: Vec<WcFallEvent>,
    pub(crate) debris: Vec<WcDebris>,
}

impl From<Breaker> for WcBreaker {
    fn from(breaker: Breaker) -> Self {
        Self { breaker, chunks: Vec::new(), events: Vec::new(), debris: Vec::new() }
    }
}

/// What holds ground up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcAnchors {
    /// The bit `1ull << material` of each that holds what touches it, or 0 for the indestructible ones.
    pub materials: u64,
    /// The sides of the map that do. Default all.
    pub sides: WcSide,
    /// A piece of more pixels than this holds itself up. Default 4096 × 4096.
    pub max_pixels: i32,
    /// A piece of fewer crumbles into debris. Default 24.
    pub min_pixels: i32,
    /// Zero.
    pub reserved: [u32; 5],
}

/// How loose ground moves.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcFalling {
    /// The downward acceleration of chunks and debris, in pixels per tick squared. Default 0.1.
    pub gravity: f32,
    /// The share of the pixels that `wc_breaker_blast` removes which it throws. Default 0.25.
    pub debris_share: f32,
    /// Whether a chunk that comes to rest on fixed ground becomes part of it. Default true.
    pub settles: bool,
    /// Whether a physics engine moves the chunks, through `wc_breaker_set_pose`. Default false.
    pub has_engine: bool,
    /// Zero.
    pub reserved: [u32; 9],
}

/// The default way of falling.
#[unsafe(no_mangle)]
pub extern "C" fn wc_falling_default() -> WcFalling {
    let Breaker { gravity, debris_share, settles, has_engine, .. } = Breaker::default();
    WcFalling { gravity, debris_share, settles, has_engine, reserved: [0; 9] }
}

/// The default anchors. Null `anchors` mean these.
#[unsafe(no_mangle)]
pub extern "C" fn wc_anchors_default() -> WcAnchors {
    let usual = Breaker::default();
    WcAnchors {
        sides: write_sides(usual.anchors.sides),
        max_pixels: usual.anchors.max_pixels as i32,
        min_pixels: usual.min_pixels as i32,
        ..WcAnchors::default()
    }
}

/// One that has seen nothing. Its first step drops what the terrain's recent edits have cut loose.
/// Usually `anchors` is `null`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_new(
    anchors: Option<&WcAnchors>,
    out_breaker: Option<&mut *mut WcBreaker>,
) -> WcStatus {
    guard(|| {
        given!(out_breaker);
        let breaker = anchors.unwrap_or(&wc_anchors_default()).read()?;
        *out_breaker = handle(breaker.into());
        Ok(())
    })
}

/// A copy of it, to roll back with its terrain.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_clone(
    breaker: Option<&WcBreaker>,
    out_clone: Option<&mut *mut WcBreaker>,
) -> WcStatus {
    guard(|| {
        given!(breaker, out_clone);
        *out_clone = handle(breaker.breaker.clone().into());
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_free(breaker: Option<Box<WcBreaker>>) {
    drop(breaker);
}

/// Instead of `wc_breaker_step`: takes what has come loose out of the terrain, for you to move. The
/// list is lent until the next call, but the chunks' terrains are the caller's.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_update(
    breaker: Option<&mut WcBreaker>,
    terrain: Option<&mut WcTerrain>,
    out_chunks: Option<&mut *const WcChunk>,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(breaker, terrain, out_chunks, out_count);
        lend(breaker.breaker.update(&mut terrain.map), &mut breaker.chunks, out_chunks, out_count);
        Ok(())
    })
}

/// Sets how its chunks and debris move.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_set_falling(
    breaker: Option<&mut WcBreaker>,
    falling: Option<&WcFalling>,
) -> WcStatus {
    guard(|| {
        given!(breaker, falling);
        check_reserved(&falling.reserved, "WcFalling")?;
        let own = &mut breaker.breaker;
        (own.gravity, own.debris_share) = (falling.gravity, falling.debris_share);
        (own.settles, own.has_engine) = (falling.settles, falling.has_engine);
        Ok(())
    })
}

/// Starts afresh on a terrain. What hangs in the air now is scenery, and stays there.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_restart(
    breaker: Option<&mut WcBreaker>,
    terrain: Option<&WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(breaker, terrain);
        breaker.breaker.restart(&terrain.map);
        Ok(())
    })
}

/// Advances all loose ground by one tick. Each of `count` bodies rides the chunk that it stands on, and
/// is pushed out of chunks and of new ground. The events are lent until the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_breaker_step(
    breaker: Option<&mut WcBreaker>,
    terrain: Option<&mut WcTerrain>,
    bodies: *mut WcBody,
    count: i32,
    out_events: Option<&mut *const WcFallEvent>,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(breaker, terrain, out_events, out_count);
        let bodies = list_mut(bodies, count_of(count)?, "bodies")?;
        let mut moved: Vec<_> = bodies.iter().map(WcBody::read).collect();
        lend(
            breaker.breaker.step(&mut terrain.map, &mut moved),
            &mut breaker.events,
            out_events,
            out_count,
        );
        bodies.iter_mut().zip(moved).for_each(|(body, moved)| body.set(moved));
        Ok(())
    })
}

/// Whether nothing was moving after the last step.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_at_rest(
    breaker: Option<&WcBreaker>,
    out_at_rest: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(breaker, out_at_rest);
        *out_at_rest = breaker.breaker.at_rest();
        Ok(())
    })
}

/// A hash of all that it has in the air, to compare between players.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_checksum(
    breaker: Option<&WcBreaker>,
    out_checksum: Option<&mut u64>,
) -> WcStatus {
    guard(|| {
        given!(breaker, out_checksum);
        *out_checksum = breaker.breaker.checksum();
        Ok(())
    })
}

/// A copy of a chunk, from which to make its rigid body. The copy's terrain is the caller's.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_chunk(
    breaker: Option<&WcBreaker>,
    id: i32,
    terrain: Option<&WcTerrain>,
    out_chunk: Option<&mut WcChunk>,
) -> WcStatus {
    guard(|| {
        given!(breaker, terrain, out_chunk);
        let chunk = breaker.breaker.chunk(id.cast_unsigned(), &terrain.map);
        *out_chunk = chunk.ok_or_else(|| invalid(format_args!("there is no chunk {id}")))?.into();
        Ok(())
    })
}

/// Tells the next step where a physics engine has moved a chunk's corner, and its angle. A chunk whose
/// body is asleep on fixed ground becomes ground.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_set_pose(
    breaker: Option<&mut WcBreaker>,
    id: i32,
    corner: WcVec,
    angle: f32,
    is_asleep: bool,
) -> WcStatus {
    guard(|| {
        given!(breaker);
        breaker.breaker.set_pose(id.cast_unsigned(), corner, angle, is_asleep);
        Ok(())
    })
}

/// Turns a chunk into debris, for example because it is too thin to have a collider.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_crumble(
    breaker: Option<&mut WcBreaker>,
    id: i32,
    terrain: Option<&mut WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(breaker, terrain);
        breaker.breaker.crumble(id.cast_unsigned(), &mut terrain.map);
        Ok(())
    })
}

/// A copy of a terrain without the chunks, for a physics engine's static colliders.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_fixed_ground(
    breaker: Option<&WcBreaker>,
    terrain: Option<&WcTerrain>,
    out_fixed: Option<&mut *mut WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(breaker, terrain, out_fixed);
        *out_fixed = handle(breaker.breaker.fixed_ground(&terrain.map).into());
        Ok(())
    })
}

impl WcAnchors {
    fn read(&self) -> Checked<Breaker> {
        check_reserved(&self.reserved, "WcAnchors")?;
        let mut anchors = Anchors::default()
            .with_sides(read_sides(self.sides)?)
            .with_max_pixels(length(self.max_pixels, "max_pixels")?);
        if self.materials != 0 {
            let is_chosen = |material: &Material| self.materials >> material.id() & 1 == 1;
            anchors = anchors.with_materials(Material::all().filter(is_chosen));
        }
        Ok(Breaker::default()
            .with_anchors(anchors)
            .with_min_pixels(length(self.min_pixels, "min_pixels")?))
    }
}
