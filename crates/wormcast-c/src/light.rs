//! Sight, and the light map.

use wormcast::{Lamp, LightMap};

use crate::basics::{WcColour, WcLayer, WcPixel, WcRect, WcVec, read_layer};
use crate::boundary::{count_of, first_bytes, given, handle, length, list};
use crate::errors::{Checked, WcStatus, guard};
use crate::fluids::read_substance;
use crate::lists::{copy_out, lend};
use crate::terrain::WcTerrain;

/// Writes a byte for each pixel of `area`, row by row: 255 if it is in the map, within `radius` of `eye`
/// and seen from there, and else 0. The faces of walls are seen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_sight(
    terrain: Option<&WcTerrain>,
    eye: WcPixel,
    radius: i32,
    layer: WcLayer,
    area: WcRect,
    pixels: *mut u8,
    size: usize,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let area = area.read()?;
        let bytes = first_bytes(pixels, size, area.pixel_count())?;
        let sight = terrain.map.sight(eye.into(), length(radius, "radius")?, read_layer(layer)?);
        area.pixels()
            .zip(bytes)
            .for_each(|(pixel, byte)| *byte = 255 * u8::from(sight.contains(pixel)));
        Ok(())
    })
}

/// What can be seen from `eye`, as a polygon to draw as a fan of triangles round it.
/// Usually `layer` is `WC_LAYER_SHOTS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_sight_polygon(
    terrain: Option<&WcTerrain>,
    eye: WcPixel,
    radius: i32,
    layer: WcLayer,
    buffer: *mut WcVec,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let corners =
            terrain.map.sight_polygon(eye.into(), length(radius, "radius")?, read_layer(layer)?);
        copy_out(corners, buffer, capacity, out_count)
    })
}

/// A point of light, such as a torch.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcLamp {
    /// Where it is.
    pub pixel: WcPixel,
    /// The distance at which its light has faded out, at most 2,048.
    pub radius: i32,
    /// Its colour at its brightest. All zeros is a warm white.
    pub colour: WcColour,
}

impl WcLamp {
    fn read(&self) -> Checked<Lamp> {
        let lamp = Lamp::new(self.pixel.into(), length(self.radius, "radius")?);
        Ok(if self.colour == WcColour::default() {
            lamp
        } else {
            lamp.with_colour(self.colour.into())
        })
    }
}

/// The light on a terrain, as a small picture to stretch over the map and multiply in.
pub struct WcLightMap {
    light: LightMap,
    redrawn: Vec<WcRect>,
}

/// An empty light map, with white daylight, in which fire, lava and acid glow.
#[unsafe(no_mangle)]
pub extern "C" fn wc_light_map_new(out_light_map: Option<&mut *mut WcLightMap>) -> WcStatus {
    guard(|| {
        given!(out_light_map);
        *out_light_map = handle(WcLightMap { light: LightMap::new(), redrawn: Vec::new() });
        Ok(())
    })
}

/// Sets the colour of the daylight, and that of places which no light reaches.
#[unsafe(no_mangle)]
pub extern "C" fn wc_light_map_set_colours(
    light_map: Option<&mut WcLightMap>,
    daylight: WcColour,
    darkness: WcColour,
) -> WcStatus {
    guard(|| {
        given!(light_map);
        light_map.light = std::mem::take(&mut light_map.light)
            .with_daylight(daylight.into())
            .with_darkness(darkness.into());
        Ok(())
    })
}

/// Makes a material or a fluid glow in this colour. Black turns its glow off.
#[unsafe(no_mangle)]
pub extern "C" fn wc_light_map_set_glow(
    light_map: Option<&mut WcLightMap>,
    substance: i32,
    colour: WcColour,
) -> WcStatus {
    guard(|| {
        given!(light_map);
        let substance = read_substance(substance)?;
        light_map.light = std::mem::take(&mut light_map.light).with_glow(substance, colour.into());
        Ok(())
    })
}

/// Catches up with `terrain` and `lamps`. Returns the rectangles of its own picture that it drew again.
/// They are lent until the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_light_map_update(
    light_map: Option<&mut WcLightMap>,
    terrain: Option<&WcTerrain>,
    lamps: *const WcLamp,
    lamp_count: i32,
    out_areas: Option<&mut *const WcRect>,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(light_map, terrain, out_areas, out_count);
        let lamps = list(lamps, count_of(lamp_count)?, "lamps")?.iter().map(WcLamp::read);
        let areas = light_map.light.update(&terrain.map, &lamps.collect::<Checked<Vec<_>>>()?);
        lend(areas.iter().copied(), &mut light_map.redrawn, out_areas, out_count);
        Ok(())
    })
}

/// Its whole picture, as of the last update.
#[unsafe(no_mangle)]
pub extern "C" fn wc_light_map_bounds(
    light_map: Option<&WcLightMap>,
    out_bounds: Option<&mut WcRect>,
) -> WcStatus {
    guard(|| {
        given!(light_map, out_bounds);
        let [width, height] = light_map.light.size();
        *out_bounds = wormcast::Rect::new(0, 0, width, height).into();
        Ok(())
    })
}

/// How many of the map's pixels one pixel of its picture is wide and high.
#[unsafe(no_mangle)]
pub extern "C" fn wc_light_map_cell_size(
    light_map: Option<&WcLightMap>,
    out_cell_size: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(light_map, out_cell_size);
        *out_cell_size = light_map.light.cell_size().cast_signed();
        Ok(())
    })
}

/// The light at a pixel of the map.
#[unsafe(no_mangle)]
pub extern "C" fn wc_light_map_light_at(
    light_map: Option<&WcLightMap>,
    pixel: WcPixel,
    out_colour: Option<&mut WcColour>,
) -> WcStatus {
    guard(|| {
        given!(light_map, out_colour);
        *out_colour = light_map.light.light_at(pixel.into()).into();
        Ok(())
    })
}

/// Copies its picture to the start of `pixels`: four bytes each, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_light_map_rgba(
    light_map: Option<&WcLightMap>,
    pixels: *mut u8,
    size: usize,
) -> WcStatus {
    guard(|| {
        given!(light_map);
        let rgba = light_map.light.rgba();
        first_bytes(pixels, size, rgba.len() as u64)?.copy_from_slice(rgba);
        Ok(())
    })
}

/// Multiplies the light into `pixels`, a picture of `area` of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_light_map_shade(
    light_map: Option<&WcLightMap>,
    area: WcRect,
    pixels: *mut u8,
    size: usize,
) -> WcStatus {
    guard(|| {
        given!(light_map);
        let area = area.read()?;
        light_map
            .light
            .shade(area, first_bytes(pixels, size, area.pixel_count().saturating_mul(4))?);
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_light_map_free(light_map: Option<Box<WcLightMap>>) {
    drop(light_map);
}
