//! The ground's surface, for a physics engine.

use wormcast::{Chain, Surface};

use crate::basics::{WcLayer, WcPixel, WcVec, read_layer};
use crate::boundary::{given, handle};
use crate::errors::{WcStatus, guard};
use crate::lists::{copy_out, lend};
use crate::materials::{WcMaterial, write_material};
use crate::terrain::WcTerrain;

/// The surface of what is solid, as chains in regions of 128x128 pixels that meet exactly.
pub struct WcSurface {
    surface: Surface,
    changed: Vec<WcPixel>,
}

/// A stretch of surface that is of one material.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WcChain {
    /// What is solid lies to their right, as seen on screen. A closed loop ends on its first point.
    /// They are lent until the surface's next update.
    pub points: *const WcVec,
    /// Their number: two or more.
    pub count: i32,
    /// What lies under it.
    pub material: WcMaterial,
    /// The ghost vertex before the first point, which tells an engine how the ground bends.
    pub before: WcVec,
    /// That after the last.
    pub after: WcVec,
    /// Zero.
    pub reserved: [u32; 4],
}

/// An empty one, whose chains stray from the pixels' edges by up to `tolerance`. Try 1.5.
/// Usually `tolerance` is `1.5` and `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_surface_new(
    tolerance: f32,
    layer: WcLayer,
    out_surface: Option<&mut *mut WcSurface>,
) -> WcStatus {
    guard(|| {
        given!(out_surface);
        let surface = Surface::new().with_tolerance(tolerance).with_layer(read_layer(layer)?);
        *out_surface = handle(WcSurface { surface, changed: Vec::new() });
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_surface_free(surface: Option<Box<WcSurface>>) {
    drop(surface);
}

/// Catches up with `terrain`, after a rollback too. Gives the column and row of each region whose
/// chains have changed. They are lent until the next update.
#[unsafe(no_mangle)]
pub extern "C" fn wc_surface_update(
    surface: Option<&mut WcSurface>,
    terrain: Option<&WcTerrain>,
    out_regions: Option<&mut *const WcPixel>,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(surface, terrain, out_regions, out_count);
        lend(surface.surface.update(&terrain.map), &mut surface.changed, out_regions, out_count);
        Ok(())
    })
}

/// The chains in a region, as of the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_surface_chains(
    surface: Option<&WcSurface>,
    region: WcPixel,
    buffer: *mut WcChain,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(surface);
        copy_out(surface.surface.chains(region.into()), buffer, capacity, out_count)
    })
}

impl From<&Chain> for WcChain {
    fn from(chain: &Chain) -> Self {
        Self {
            // A `WcVec` is laid out as two floats.
            points: chain.points.as_ptr().cast(),
            count: chain.points.len() as i32,
            material: write_material(chain.material),
            before: chain.before.into(),
            after: chain.after.into(),
            reserved: [0; 4],
        }
    }
}
