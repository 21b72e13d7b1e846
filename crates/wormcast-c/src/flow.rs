//! Sand and water.

use crate::basics::{WcPixel, WcRect, read_rects};
use crate::boundary::{count_of, given, list, report};
use crate::edits::WcEdit;
use crate::errors::{WcStatus, guard};
use crate::shapes::WcShape;
use crate::terrain::WcTerrain;

/// What moved in one tick, in pixels. Once nothing does, a tick costs next to nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcFlow {
    /// Of sand, or any other powder.
    pub sand: i64,
    /// Of water, or any other liquid.
    pub water: i64,
    /// That of the sand which left the map by an open side.
    pub drained_sand: i64,
    /// That of the water which did.
    pub drained_water: i64,
    /// A rectangle that holds every pixel that changed.
    pub bounds: WcRect,
    /// Whether nothing moved. Nothing then will until an edit.
    pub at_rest: bool,
    /// How many reactions took place. `wc_terrain_reacted` lists them.
    pub reactions: i32,
    /// How much water came in from the sea.
    pub sea_water: i32,
    /// Zero.
    pub reserved: [u32; 1],
}

/// Moves powders, liquids, gases and fire by one tick. Sand rests on `boxes` instead of burying them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_flow(
    terrain: Option<&mut WcTerrain>,
    boxes: *const WcRect,
    count: i32,
    out_flow: Option<&mut WcFlow>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let flow = terrain.map.flow_among(&read_rects(list(boxes, count_of(count)?, "boxes")?)?);
        let moved = WcFlow {
            sand: flow.sand as i64,
            water: flow.water as i64,
            drained_sand: flow.drained_sand as i64,
            drained_water: flow.drained_water as i64,
            bounds: flow.bounds.into(),
            at_rest: flow.at_rest(),
            reactions: flow.reactions.try_into().unwrap_or(i32::MAX),
            sea_water: flow.sea_water.try_into().unwrap_or(i32::MAX),
            reserved: [0; 1],
        };
        report(out_flow, moved);
        Ok(())
    })
}

/// Whether a pixel flows as a powder, by its material or because it was loosened.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_is_powder(
    terrain: Option<&WcTerrain>,
    pixel: WcPixel,
    out_is_powder: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_is_powder);
        *out_is_powder = terrain.map.is_powder(pixel.into());
        Ok(())
    })
}

/// Turns all that is destructible in `shape` to powder, so that it will collapse. Dirt becomes sand.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_loosen(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        let edit = terrain.map.loosen(shape.read()?);
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Fills the air in `shape` with water, and reports how many pixels that added.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_pour(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    out_pixels: Option<&mut i64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        report(out_pixels, terrain.map.pour(shape.read()?) as i64);
        Ok(())
    })
}

/// Takes the water out of `shape`, and reports how many pixels that was.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_drain(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    out_pixels: Option<&mut i64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        report(out_pixels, terrain.map.drain(shape.read()?) as i64);
        Ok(())
    })
}

/// How many pixels of `area` are water.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_water_in(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    out_pixels: Option<&mut i64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_pixels);
        *out_pixels = terrain.map.water_in(area.read()?) as i64;
        Ok(())
    })
}

/// Whether a pixel is water.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_is_water(
    terrain: Option<&WcTerrain>,
    pixel: WcPixel,
    out_is_water: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_is_water);
        *out_is_water = terrain.map.is_water(pixel.into());
        Ok(())
    })
}
