//! Making a terrain, and what it is as a whole.

use std::ffi::CString;

use wormcast::{Style, Terrain};

use crate::basics::{WcRect, WcSide, read_sides, write_sides};
use crate::boundary::{choose, given, handle, length};
use crate::errors::{WcStatus, guard};
use crate::images::WcImage;
use crate::materials::WcDebris;

/// A map of pixels, each of one material.
pub struct WcTerrain {
    pub(crate) map: Terrain,
    pub(crate) warnings: CString,
    /// That of the last edit.
    pub(crate) debris: Vec<WcDebris>,
    /// What the last edit removed.
    pub(crate) removed: Vec<(wormcast::Material, u64)>,
}

impl From<Terrain> for WcTerrain {
    fn from(map: Terrain) -> Self {
        Self { map, warnings: CString::default(), debris: Vec::new(), removed: Vec::new() }
    }
}

/// A kind of generated map.
pub type WcStyle = i32;
/// Solid dirt with tunnels and boulders, walled in, as in Liero.
pub const WC_STYLE_CAVES: WcStyle = 0;
/// Grassy land under a transparent sky, with open sides, as in Worms.
pub const WC_STYLE_ISLANDS: WcStyle = 1;
/// Hills and lakes over pockets of sand and water.
pub const WC_STYLE_LAKES: WcStyle = 2;
/// Wide halls and winding passages, walled in.
pub const WC_STYLE_CAVERNS: WcStyle = 3;
/// Islands that overhang a sea, with bridges of wood.
pub const WC_STYLE_ARCHIPELAGO: WcStyle = 4;
/// A shaft and galleries, with veins of ore, and pools of oil and lava.
pub const WC_STYLE_MINE: WcStyle = 5;

/// A terrain of air, with open sides. Each side is from 1 to 65,536.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_new(
    width: i32,
    height: i32,
    out_terrain: Option<&mut *mut WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(out_terrain);
        *out_terrain =
            handle(Terrain::new(length(width, "width")?, length(height, "height")?)?.into());
        Ok(())
    })
}

/// A map that is the same for the same arguments on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_generate(
    width: i32,
    height: i32,
    style: WcStyle,
    seed: u64,
    out_terrain: Option<&mut *mut WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(out_terrain);
        let style = choose(
            style,
            &[
                Style::Caves,
                Style::Islands,
                Style::Lakes,
                Style::Caverns,
                Style::Archipelago,
                Style::Mine,
            ],
            "WcStyle",
        )?;
        let map =
            Terrain::generate(length(width, "width")?, length(height, "height")?, style, seed)?;
        *out_terrain = handle(map.into());
        Ok(())
    })
}

/// A snapshot, for undo and rollback. It copies a pointer for every 512x512 pixels.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_clone(
    terrain: Option<&WcTerrain>,
    out_clone: Option<&mut *mut WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_clone);
        *out_clone = handle(terrain.map.clone().into());
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_free(terrain: Option<Box<WcTerrain>>) {
    drop(terrain);
}

/// The whole map.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_bounds(
    terrain: Option<&WcTerrain>,
    out_bounds: Option<&mut WcRect>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_bounds);
        *out_bounds = terrain.map.bounds().into();
        Ok(())
    })
}

/// The sides that are walls.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_walls(
    terrain: Option<&WcTerrain>,
    out_walls: Option<&mut WcSide>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_walls);
        *out_walls = write_sides(terrain.map.walls());
        Ok(())
    })
}

/// Chooses the sides that are walls. Beyond a wall all is rock, and beyond an open side air.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_set_walls(terrain: Option<&mut WcTerrain>, walls: WcSide) -> WcStatus {
    guard(|| {
        given!(terrain);
        terrain.map.set_walls(read_sides(walls)?);
        Ok(())
    })
}

/// Sets the pictures, of the map's size, that show instead of the materials' looks: `front` on
/// all that is not air now, and `back` in air. Either may be null.
/// Usually `back` is `null`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_set_art(
    terrain: Option<&mut WcTerrain>,
    front: Option<&WcImage>,
    back: Option<&WcImage>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let [front, back] = [front, back].map(|art| art.map(|art| art.0.clone()));
        terrain.map.set_art(front, back)?;
        Ok(())
    })
}

/// A hash of the size, the materials and the water, to compare between players.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_checksum(
    terrain: Option<&WcTerrain>,
    out_checksum: Option<&mut u64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_checksum);
        *out_checksum = terrain.map.checksum();
        Ok(())
    })
}
