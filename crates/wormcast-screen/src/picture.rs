//! A whole terrain as a PNG file.

use std::cell::LazyCell;
use std::io::Write;

use wormcast::{Colour, Lamp, Layer, LightMap, Material, Rect, Terrain};

use crate::graphics::{Canvas, Lens, TerrainView, collision_colour, palette};

/// The most that can be opened again.
const MAX_PIXELS: u64 = wormcast::limits::MAX_IMAGE_PIXELS;

/// The picture is made so many rows at a time, so that it is never all in memory.
const BAND: u32 = 64;

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    /// What a player sees.
    Art,
    /// White air, grey destructible and black indestructible material.
    Collision,
    /// A flat colour for each material: white air, yellow sand and blue water.
    Materials,
    /// The art with the borders of the quadtree's leaves.
    Quadtree,
}

/// The way that something went, to draw on a picture.
#[derive(Clone, Copy)]
pub struct Trail<'a> {
    /// Its top left pixel at each tick.
    pub corners: &'a [[i32; 2]],
    /// Its width and height.
    pub size: [u32; 2],
}

impl Trail<'_> {
    /// A line through its middle, with a box at each end, where they meet `area`.
    fn draw(self, canvas: &mut Canvas, area: Rect) {
        let place = |&[x, y]: &[i32; 2]| Rect::new(x, y, self.size[0], self.size[1]);
        let middle = |[x, y]: [i32; 2]| {
            [
                x.saturating_add_unsigned(self.size[0] / 2),
                y.saturating_add_unsigned(self.size[1] / 2),
            ]
        };
        for leg in self
            .corners
            .windows(2)
            .filter(|leg| place(&leg[0]).union(place(&leg[1])).intersects(area))
        {
            canvas.line(middle(leg[0]), middle(leg[1]), palette::ROUTE);
        }
        for (end, colour) in
            [(self.corners.first(), palette::WORMS[0][1]), (self.corners.last(), palette::GOLD)]
        {
            if let Some(mark) =
                end.map(|end| place(end).grown(2)).filter(|mark| mark.intersects(area))
            {
                canvas.border(mark, colour);
            }
        }
    }
}

/// Why a picture was not written.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// The map has too many pixels.
    #[error(
        "the map is too large for a picture, which has at most {MAX_PIXELS} pixels; a .wcmap can hold it"
    )]
    TooLarge,
    /// The output failed.
    #[error(transparent)]
    Output(#[from] std::io::Error),
}

/// Writes a picture of the map's size.
pub fn write_png(
    terrain: &Terrain,
    kind: PictureKind,
    trail: Option<Trail>,
    output: &mut dyn Write,
) -> Result<(), PictureError> {
    write_bands(terrain, output, &|area| {
        let mut canvas = band(terrain, kind, area);
        if let Some(trail) = trail {
            canvas.within(canvas.bounds(), [0, area.y], |canvas| trail.draw(canvas, area));
        }
        canvas.rgba().to_vec()
    })
}

/// Like [`write_png`], darkened wherever neither the sky, a glow nor one of `lamps` lights it.
pub fn write_lit_png(
    terrain: &Terrain,
    kind: PictureKind,
    lamps: &[Lamp],
    output: &mut dyn Write,
) -> Result<(), PictureError> {
    let light = LazyCell::new(|| {
        let mut light = LightMap::new();
        light.update(terrain, lamps);
        light
    });
    write_bands(terrain, output, &|area| {
        let mut rgba = band(terrain, kind, area).rgba().to_vec();
        light.shade(area, &mut rgba);
        rgba
    })
}

/// Writes a picture that is white where `eye` can see, and else black.
pub fn write_sight_png(
    terrain: &Terrain,
    eye: [i32; 2],
    output: &mut dyn Write,
) -> Result<(), PictureError> {
    let sight = LazyCell::new(|| terrain.sight(eye, u32::MAX, Layer::Shots));
    let colour = |pixel| if sight.contains(pixel) { [255; 4] } else { [0, 0, 0, 255] };
    write_bands(terrain, output, &|area| area.pixels().flat_map(colour).collect())
}

fn write_bands(
    terrain: &Terrain,
    output: &mut dyn Write,
    draw: &dyn Fn(Rect) -> Vec<u8>,
) -> Result<(), PictureError> {
    if terrain.bounds().pixel_count() > MAX_PIXELS {
        return Err(PictureError::TooLarge);
    }
    let mut encoder = png::Encoder::new(output, terrain.width(), terrain.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(std::io::Error::from)?;
    let mut rows = writer.stream_writer().map_err(std::io::Error::from)?;
    for top in (0..terrain.height() as i32).step_by(BAND as usize) {
        let area = Rect::new(0, top, terrain.width(), BAND).intersection(terrain.bounds());
        rows.write_all(&draw(area))?;
    }
    rows.finish().map_err(std::io::Error::from)?;
    Ok(writer.finish().map_err(std::io::Error::from)?)
}

/// Draws a whole map on a canvas of its size, over a sky.
pub fn paint_map(canvas: &mut Canvas, terrain: &Terrain, kind: PictureKind) {
    let mut view = TerrainView::default();
    view.update(terrain, terrain.bounds(), Lens::PLAIN);
    canvas.copy(view.picture(), [0, 0]);
    if kind != PictureKind::Art {
        canvas.overlay(&band(terrain, kind, terrain.bounds()), [0, 0], 1);
    }
}

fn material_colour(terrain: &Terrain, pixel: [i32; 2]) -> Colour {
    match terrain.material_at(pixel) {
        Material::AIR => match terrain.fluid_at(pixel) {
            None => [255; 4],
            Some(wormcast::Fluid::WATER) => [0, 0, 255, 255],
            Some(other) => [other.id().wrapping_mul(107), other.id().wrapping_mul(59), 32, 255],
        },
        Material::SAND => [255, 255, 0, 255],
        Material::DIRT => [150, 100, 50, 255],
        Material::ROCK => [70, 70, 70, 255],
        Material::ICE => [150, 220, 240, 255],
        // Odd factors give each id its own colour, and far from its neighbours'.
        other => [other.id().wrapping_mul(83), other.id().wrapping_mul(151), 128, 255],
    }
}

fn band(terrain: &Terrain, kind: PictureKind, area: Rect) -> Canvas {
    let mut rgba = Vec::new();
    match kind {
        PictureKind::Collision => {
            rgba.extend(area.pixels().flat_map(|pixel| collision_colour(terrain, pixel)))
        }
        PictureKind::Materials => {
            rgba.extend(area.pixels().flat_map(|pixel| material_colour(terrain, pixel)))
        }
        _ => drop(terrain.write_rgba(area, &mut rgba)),
    }
    let mut canvas = Canvas::from_rgba([area.width, area.height], &rgba);
    if kind == PictureKind::Quadtree {
        for leaf in terrain.leaves(area, 1) {
            canvas.corner(leaf.area.shifted([0, -area.y]), palette::QUADTREE);
        }
    }
    canvas
}
