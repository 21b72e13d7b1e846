//! Asking a terrain what is where.

use wormcast::Cast;

use crate::basics::{WcLayer, WcPixel, WcRect, WcSide, WcVec, read_layer, write_side};
use crate::boundary::{given, length};
use crate::errors::{WcStatus, guard};
use crate::lists::copy_out;
use crate::materials::{WcMaterial, write_material};
use crate::terrain::WcTerrain;

/// What a ray met.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcCast {
    /// Whether it met anything solid.
    pub hit: bool,
    /// Whether that was its first pixel. `free` and `face` then mean nothing.
    pub inside: bool,
    /// The first solid pixel, or else the ray's end.
    pub pixel: WcPixel,
    /// The last free pixel.
    pub free: WcPixel,
    /// That of the solid pixel.
    pub material: WcMaterial,
    /// The side of the solid pixel that the ray came in through.
    pub face: WcSide,
    /// Zero.
    pub reserved: [u32; 4],
}

/// Where a swept box ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcSweep {
    /// The box after the move.
    pub area: WcRect,
    /// The sides of the box that something stopped.
    pub sides: WcSide,
    /// What stopped it along x.
    pub material_x: WcMaterial,
    /// What stopped it along y.
    pub material_y: WcMaterial,
    /// Whether it began overlapping something solid, and so did not move.
    pub inside: bool,
    /// Zero.
    pub reserved: [u32; 4],
}

/// How many pixels of a material the map has.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcMaterialCount {
    /// The number of pixels.
    pub pixels: i64,
    /// The material.
    pub material: WcMaterial,
}

/// A corner of an outline.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcCorner {
    /// The pixel whose top left corner it is.
    pub pixel: WcPixel,
    /// The number of its outline, from 0.
    pub outline: i32,
}

/// The material of a pixel.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_material_at(
    terrain: Option<&WcTerrain>,
    pixel: WcPixel,
    out_material: Option<&mut WcMaterial>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_material);
        *out_material = write_material(terrain.map.material_at(pixel.into()));
        Ok(())
    })
}

/// Whether a pixel is solid.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_is_solid(
    terrain: Option<&WcTerrain>,
    pixel: WcPixel,
    layer: WcLayer,
    out_is_solid: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_is_solid);
        *out_is_solid = terrain.map.is_solid(pixel.into(), read_layer(layer)?);
        Ok(())
    })
}

/// Whether any pixel of `area` is solid.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_overlaps(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    layer: WcLayer,
    out_overlaps: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_overlaps);
        *out_overlaps = terrain.map.overlaps(area.read()?, read_layer(layer)?);
        Ok(())
    })
}

/// The top left pixel of the nearest place, up to `max_distance` away, where `area` fits, if there
/// is one.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_nearest_free(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    max_distance: i32,
    layer: WcLayer,
    out_pixel: Option<&mut WcPixel>,
    out_found: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_pixel, out_found);
        let free = terrain.map.nearest_free(
            area.read()?,
            length(max_distance, "max_distance")?,
            read_layer(layer)?,
        );
        *out_pixel = free.unwrap_or([area.x, area.y]).into();
        *out_found = free.is_some();
        Ok(())
    })
}

/// The unit vector away from the solid pixels within `radius`, or zero if they balance. Ask at the
/// free pixel beside a surface. A radius of 5 suits most uses.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_normal(
    terrain: Option<&WcTerrain>,
    pixel: WcPixel,
    radius: i32,
    layer: WcLayer,
    out_normal: Option<&mut WcVec>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_normal);
        let normal =
            terrain.map.normal(pixel.into(), length(radius, "radius")?, read_layer(layer)?);
        *out_normal = normal.unwrap_or_default().into();
        Ok(())
    })
}

/// Finds the first solid pixel on a line, both ends included. No wall is too thin for it.
/// Usually `layer` is `WC_LAYER_SHOTS`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_cast_ray(
    terrain: Option<&WcTerrain>,
    from: WcPixel,
    to: WcPixel,
    layer: WcLayer,
    out_cast: Option<&mut WcCast>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_cast);
        let met = WcCast { hit: true, ..WcCast::default() };
        *out_cast = match terrain.map.cast_ray(from.into(), to.into(), read_layer(layer)?) {
            Cast::Clear => WcCast { pixel: to, free: to, ..WcCast::default() },
            Cast::Inside(material) => {
                WcCast { inside: true, pixel: from, material: write_material(material), ..met }
            }
            Cast::Hit(hit) => WcCast {
                pixel: hit.pixel.into(),
                free: hit.free.into(),
                material: write_material(hit.material),
                face: write_side(Some(hit.face)),
                ..met
            },
        };
        Ok(())
    })
}

/// Moves a box along x and then along y, as far as it can go.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_sweep(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    by: WcPixel,
    layer: WcLayer,
    out_sweep: Option<&mut WcSweep>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_sweep);
        let sweep = terrain.map.sweep(area.read()?, by.into(), read_layer(layer)?);
        *out_sweep = WcSweep {
            area: sweep.area.into(),
            sides: write_side(sweep.x.map(|x| x.side)) | write_side(sweep.y.map(|y| y.side)),
            material_x: write_material(sweep.x.map(|x| x.material)),
            material_y: write_material(sweep.y.map(|y| y.material)),
            inside: sweep.inside,
            reserved: [0; 4],
        };
        Ok(())
    })
}

/// How much of the way between two pixels lies in solid ground, in pixels of length.
/// Usually `layer` is `WC_LAYER_SHOTS`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_ground_between(
    terrain: Option<&WcTerrain>,
    from: WcPixel,
    to: WcPixel,
    layer: WcLayer,
    out_length: Option<&mut f32>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_length);
        *out_length = terrain.map.ground_between(from.into(), to.into(), read_layer(layer)?);
        Ok(())
    })
}

/// How much of `area` a blast at `from` can see, from 0 to 1.
/// Usually `layer` is `WC_LAYER_SHOTS`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_exposure(
    terrain: Option<&WcTerrain>,
    from: WcPixel,
    area: WcRect,
    layer: WcLayer,
    out_exposure: Option<&mut f32>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_exposure);
        *out_exposure = terrain.map.exposure(from.into(), area.read()?, read_layer(layer)?);
        Ok(())
    })
}

/// Each material in the map, air included, with its number of pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_material_counts(
    terrain: Option<&WcTerrain>,
    buffer: *mut WcMaterialCount,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let counts = terrain.map.material_counts().into_iter().map(|(material, pixels)| {
            WcMaterialCount { pixels: pixels as i64, material: write_material(material) }
        });
        copy_out(counts, buffer, capacity, out_count)
    })
}

/// The corners of closed loops round all that is solid in `area`, loop by loop. They stray from the
/// pixels' edges by up to `tolerance`. What is solid lies to the right, as seen on screen.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_outlines(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    tolerance: f32,
    layer: WcLayer,
    buffer: *mut WcCorner,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let loops = terrain.map.outlines(area.read()?, tolerance, read_layer(layer)?);
        let corners = (0..).zip(loops).flat_map(|(outline, corners)| {
            corners.into_iter().map(move |pixel| WcCorner { pixel: pixel.into(), outline })
        });
        copy_out(corners, buffer, capacity, out_count)
    })
}
