//! Following changes, and reading pixels in bulk.

use wormcast::limits::MAX_IMAGE_PIXELS;
use wormcast::{Rect, Terrain, Watcher};

use crate::basics::{WcColour, WcPixel, WcRect};
use crate::boundary::{first_bytes, given, handle, length};
use crate::errors::{Checked, WcStatus, guard, invalid};
use crate::lists::{copy_out, lend};
use crate::terrain::WcTerrain;

/// Follows a terrain's changes for one reader, such as a texture. It stays right after a rollback.
pub struct WcWatcher {
    watcher: Watcher,
    areas: Vec<WcRect>,
}

/// One that has seen nothing, so its first changes cover the map. With `collision_only` it leaves out
/// paint and art. Unless `grid_side` is 0, each rectangle lies in one square of a grid of that side.
/// Usually `collision_only` is `false` and `grid_side` is `0`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_watcher_new(
    collision_only: bool,
    grid_side: i32,
    out_watcher: Option<&mut *mut WcWatcher>,
) -> WcStatus {
    guard(|| {
        given!(out_watcher);
        let mut watcher = Watcher::new();
        if collision_only {
            watcher = watcher.with_collision_only();
        }
        if grid_side != 0 {
            watcher = watcher.with_grid(length(grid_side, "grid_side")?);
        }
        *out_watcher = handle(WcWatcher { watcher, areas: Vec::new() });
        Ok(())
    })
}

/// Rectangles that hold every pixel which differs from that in the terrain of the last call. They
/// are lent until the next.
#[unsafe(no_mangle)]
pub extern "C" fn wc_watcher_changes(
    watcher: Option<&mut WcWatcher>,
    terrain: Option<&WcTerrain>,
    out_areas: Option<&mut *const WcRect>,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(watcher, terrain, out_areas, out_count);
        let areas = watcher.watcher.changes(&terrain.map).iter().copied();
        lend(areas, &mut watcher.areas, out_areas, out_count);
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_watcher_free(watcher: Option<Box<WcWatcher>>) {
    drop(watcher);
}

/// Rectangles that hold every pixel whose material or colour differs from that in `older`. To follow
/// one terrain from frame to frame, a watcher is quicker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_changed_since(
    terrain: Option<&WcTerrain>,
    older: Option<&WcTerrain>,
    buffer: *mut WcRect,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain, older);
        copy_out(terrain.map.changed_since(&older.map), buffer, capacity, out_count)
    })
}

/// The colour of a pixel, as it is drawn.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_colour_at(
    terrain: Option<&WcTerrain>,
    pixel: WcPixel,
    out_colour: Option<&mut WcColour>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_colour);
        *out_colour = terrain.map.colour_at(pixel.into()).into();
        Ok(())
    })
}

/// Draws `area`, which must lie in the map, at the start of `pixels`: four bytes each, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_write_rgba(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    pixels: *mut u8,
    size: usize,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let area = read_part(&terrain.map, area)?;
        terrain.map.write_rgba_into(area, first_bytes(pixels, size, area.pixel_count() * 4)?);
        Ok(())
    })
}

/// Redraws `area` in place in `pixels`, a picture of the whole map at four bytes a pixel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_update_rgba(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    pixels: *mut u8,
    size: usize,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let pixels = first_bytes(pixels, size, terrain.map.bounds().pixel_count() * 4)?;
        terrain.map.update_rgba(area.read()?, pixels);
        Ok(())
    })
}

/// Like `wc_terrain_write_rgba`, with each pixel's material as one byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_write_materials(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    pixels: *mut u8,
    size: usize,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let area = read_part(&terrain.map, area)?;
        let pixels = first_bytes(pixels, size, area.pixel_count())?;
        let mut materials = Vec::new();
        terrain.map.write_materials(area, &mut materials);
        for (pixel, material) in pixels.iter_mut().zip(materials) {
            *pixel = material.id();
        }
        Ok(())
    })
}

fn read_part(map: &Terrain, area: WcRect) -> Checked<Rect> {
    let area = area.read()?;
    if area.intersection(map.bounds()).pixel_count() != area.pixel_count() {
        return Err(invalid("`area` does not lie in the map"));
    }
    if area.pixel_count() > MAX_IMAGE_PIXELS {
        return Err(invalid("`area` is too large for one picture"));
    }
    Ok(area)
}
