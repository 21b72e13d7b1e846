//! A small picture of a whole terrain.

use wormcast::Minimap;

use crate::basics::WcRect;
use crate::boundary::{first_bytes, given, handle, length};
use crate::errors::{WcStatus, guard};
use crate::lists::lend;
use crate::terrain::WcTerrain;

/// A terrain's picture at a half, a quarter or any whole fraction of its size.
pub struct WcMinimap {
    minimap: Minimap,
    redrawn: Vec<WcRect>,
}

/// An empty minimap, with a pixel for each `shrink` of the map's along each axis.
#[unsafe(no_mangle)]
pub extern "C" fn wc_minimap_new(
    shrink: i32,
    out_minimap: Option<&mut *mut WcMinimap>,
) -> WcStatus {
    guard(|| {
        given!(out_minimap);
        let minimap = Minimap::new(length(shrink, "shrink")?);
        *out_minimap = handle(WcMinimap { minimap, redrawn: Vec::new() });
        Ok(())
    })
}

/// Catches up with `terrain`. Returns the rectangles of its own picture that it drew again. They are
/// lent until the next update.
#[unsafe(no_mangle)]
pub extern "C" fn wc_minimap_update(
    minimap: Option<&mut WcMinimap>,
    terrain: Option<&WcTerrain>,
    out_areas: Option<&mut *const WcRect>,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(minimap, terrain, out_areas, out_count);
        let areas = minimap.minimap.update(&terrain.map).iter().copied();
        lend(areas, &mut minimap.redrawn, out_areas, out_count);
        Ok(())
    })
}

/// Its whole picture, as of the last update.
#[unsafe(no_mangle)]
pub extern "C" fn wc_minimap_bounds(
    minimap: Option<&WcMinimap>,
    out_bounds: Option<&mut WcRect>,
) -> WcStatus {
    guard(|| {
        given!(minimap, out_bounds);
        let [width, height] = minimap.minimap.size();
        *out_bounds = wormcast::Rect::new(0, 0, width, height).into();
        Ok(())
    })
}

/// Copies its picture to the start of `pixels`: four bytes each, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_minimap_rgba(
    minimap: Option<&WcMinimap>,
    pixels: *mut u8,
    size: usize,
) -> WcStatus {
    guard(|| {
        given!(minimap);
        let rgba = minimap.minimap.rgba();
        first_bytes(pixels, size, rgba.len() as u64)?.copy_from_slice(rgba);
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_minimap_free(minimap: Option<Box<WcMinimap>>) {
    drop(minimap);
}
