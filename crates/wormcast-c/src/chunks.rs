//! Pieces that are cut loose.

use wormcast::Chunk;

use crate::basics::{WcLayer, WcPixel, WcRect, WcVec, read_layer};
use crate::boundary::{check_reserved, given, handle, report};
use crate::edits::{WcEdit, WcReplace, read_replace};
use crate::errors::{Checked, WcStatus, guard};
use crate::lists::{copy_out, room};
use crate::materials::{WcMaterial, write_material};
use crate::terrain::WcTerrain;

/// A piece of a map, and where it now is. Copy its body's pose to `corner` and `angle`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WcChunk {
    /// Its pixels, to edit, query and draw as any others. The caller frees this.
    pub terrain: *mut WcTerrain,
    /// The point of the map where its top left corner is.
    pub corner: WcVec,
    /// How far it has turned about that corner.
    pub angle: f32,
    /// Zero.
    pub reserved: [u32; 3],
}

/// How a chunk resists being pushed and turned, if each solid pixel weighs 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcMass {
    /// The number of solid pixels.
    pub pixels: i64,
    /// Their centre, as a point of the chunk's terrain.
    pub centre: WcVec,
    /// The moment of inertia about that centre.
    pub inertia: f32,
    /// What most of them are.
    pub material: WcMaterial,
    /// Zero.
    pub reserved: [u32; 4],
}

/// A convex polygon, clockwise on screen.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcConvex {
    /// The number of its corners, from 3 to 8.
    pub count: i32,
    /// The x and the y of each.
    pub corners: [i32; 16],
}

/// The mass of what is solid in it.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_chunk_mass(
    chunk: Option<&WcChunk>,
    layer: WcLayer,
    out_mass: Option<&mut WcMass>,
) -> WcStatus {
    guard(|| {
        given!(out_mass);
        let mass = read_chunk(chunk)?.mass(read_layer(layer)?);
        *out_mass = WcMass {
            pixels: mass.pixels as i64,
            centre: mass.centre.into(),
            inertia: mass.inertia,
            material: write_material(mass.material),
            reserved: [0; 4],
        };
        Ok(())
    })
}

/// The pixel of its terrain at a point of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_chunk_pixel_at(
    chunk: Option<&WcChunk>,
    point: WcVec,
    out_pixel: Option<&mut WcPixel>,
) -> WcStatus {
    guard(|| {
        given!(out_pixel);
        *out_pixel = read_chunk(chunk)?.pixel_at(point).into();
        Ok(())
    })
}

/// The point of the map at a point of its terrain, such as its centre of mass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_chunk_to_map(
    chunk: Option<&WcChunk>,
    point: WcVec,
    out_point: Option<&mut WcVec>,
) -> WcStatus {
    guard(|| {
        given!(out_point);
        *out_point = read_chunk(chunk)?.to_map(point).into();
        Ok(())
    })
}

/// Whether it is so far from `map` that it will not come back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_chunk_is_lost_from(
    chunk: Option<&WcChunk>,
    map: Option<&WcTerrain>,
    out_is_lost: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(map, out_is_lost);
        *out_is_lost = read_chunk(chunk)?.is_lost_from(&map.map);
        Ok(())
    })
}

/// If it has been cut through, keeps its largest part and gives the others, lying where they did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_chunk_split(
    chunk: Option<&WcChunk>,
    buffer: *mut WcChunk,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        let mut largest = read_chunk(chunk)?;
        given!(chunk);
        let others = largest.split();
        for (place, other) in
            room(others.len(), buffer, capacity, out_count)?.iter_mut().zip(others)
        {
            *place = other.into();
        }
        (*chunk.terrain).map = largest.terrain;
        Ok(())
    })
}

/// Convex polygons that together are what is solid in `area`, to within `tolerance` pixels.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_convex_parts(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    tolerance: f32,
    layer: WcLayer,
    buffer: *mut WcConvex,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let parts = terrain.map.convex_parts(area.read()?, tolerance, read_layer(layer)?);
        copy_out(parts, buffer, capacity, out_count)
    })
}

/// Like `wc_terrain_convex_parts`, with only polygons that Box2D accepts at `pixels_per_metre`.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_convex_parts_at_scale(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    tolerance: f32,
    pixels_per_metre: f32,
    layer: WcLayer,
    buffer: *mut WcConvex,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let (area, layer) = (area.read()?, read_layer(layer)?);
        let parts = terrain.map.convex_parts_at_scale(area, tolerance, layer, pixels_per_metre);
        copy_out(parts, buffer, capacity, out_count)
    })
}

/// Lays a chunk down where it is, to the nearest pixel, with its materials and looks.
/// Usually `replace` is `WC_REPLACE_AIR`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_place_chunk(
    terrain: *mut WcTerrain,
    chunk: Option<&WcChunk>,
    replace: WcReplace,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        let chunk = read_chunk(chunk)?;
        let terrain = terrain.as_mut();
        given!(terrain);
        let edit = terrain.map.place_chunk(&chunk, read_replace(replace)?);
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Makes a chunk ground again, with no pixel lost, if there is ground within three pixels under it.
/// Reports whether there was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_settle(
    terrain: *mut WcTerrain,
    chunk: Option<&WcChunk>,
    out_settled: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        let chunk = read_chunk(chunk)?;
        let terrain = terrain.as_mut();
        given!(terrain);
        report(out_settled, terrain.map.settle(&chunk).is_some());
        Ok(())
    })
}

/// It has a clone of the terrain, so that a caller may lay a terrain down on itself.
unsafe fn read_chunk(chunk: Option<&WcChunk>) -> Checked<Chunk> {
    given!(chunk);
    check_reserved(&chunk.reserved, "WcChunk")?;
    let terrain = chunk.terrain.as_ref();
    given!(terrain);
    Ok(Chunk::new(terrain.map.clone(), chunk.corner.into(), chunk.angle))
}

impl From<Chunk> for WcChunk {
    fn from(chunk: Chunk) -> Self {
        Self {
            corner: chunk.corner.into(),
            angle: chunk.angle,
            terrain: handle(chunk.terrain.into()),
            reserved: [0; 3],
        }
    }
}

impl From<Vec<[i32; 2]>> for WcConvex {
    fn from(part: Vec<[i32; 2]>) -> Self {
        let mut corners = [0; 16];
        corners[..part.len() * 2].copy_from_slice(part.as_flattened());
        Self { count: part.len() as i32, corners }
    }
}
