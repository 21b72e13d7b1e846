//! Lamps, which cast shadows.

use super::cells::{Cells, Fill};
use super::spread::spread;
use crate::geometry::Rect;
use crate::limits::MAX_LAMP_RADIUS;
use crate::material::Layer;
use crate::picture::image::Colour;
use crate::terrain::Terrain;

/// How much a lamp's light dims for each cell that it goes past the edge of sight: into the ground, so
/// that walls are lit, and into the air, so that shadows are soft.
const INTO_GROUND: u8 = 36;
const INTO_AIR: u8 = 110;

/// A point of light for a [`LightMap`](crate::LightMap), such as a torch. All that stops shots casts its shadows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Lamp {
    /// Where it is. Inside the ground it gives no light.
    pub pixel: [i32; 2],
    /// The distance in pixels at which its light has faded out, at most 2,048.
    pub radius: u32,
    /// Its colour at its brightest. The alpha is ignored.
    pub colour: Colour,
}

impl Lamp {
    /// Creates a lamp of warm white.
    pub fn new(pixel: [i32; 2], radius: u32) -> Self {
        Self { pixel, radius, colour: [255, 232, 190, 255] }
    }

    /// Returns this lamp in another colour.
    #[must_use]
    pub fn with_colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(super) fn reach(&self) -> Rect {
        Rect::of_pixel(self.pixel).grown(self.radius.min(MAX_LAMP_RADIUS))
    }
}

/// A lamp's light in each cell that it reaches.
#[derive(Clone, Debug)]
pub struct Beam {
    pub lamp: Lamp,
    pub cells: Rect,
    pub light: Vec<Colour>,
}

impl Beam {
    pub fn cast(terrain: &Terrain, grid: &Cells, lamp: Lamp) -> Self {
        let (cells, radius, side) =
            (grid.covering(lamp.reach()), lamp.radius.min(MAX_LAMP_RADIUS), grid.side as i32);
        let sight = terrain.sight(lamp.pixel, radius, Layer::Shots);
        let samples = [[1, 1], [3, 1], [1, 3], [3, 3]]
            .map(|sample| sample.map(|quarters| quarters * side / 4));
        let (mut light, mut dimming) = (Vec::new(), Vec::new());
        for cell @ [x, y] in cells.pixels() {
            let seen = samples
                .iter()
                .filter(|[dx, dy]| sight.contains([x * side + dx, y * side + dy]))
                .count();
            light.push([(seen * 255 / samples.len()) as u8; 4]);
            dimming.push(if grid.fills[grid.index(cell)] == Fill::Ground {
                INTO_GROUND
            } else {
                INTO_AIR
            });
        }
        spread(&mut light, &mut dimming, cells.width.max(1) as usize);
        for (cell, light) in cells.pixels().zip(&mut light).filter(|(_, light)| light[0] > 0) {
            let [dx, dy] = [0, 1].map(|axis| {
                (cell[axis] * side + side / 2 - lamp.pixel[axis]) as f32 / radius.max(1) as f32
            });
            let nearness = (1.0 - dx * dx - dy * dy).max(0.0);
            let share = nearness * nearness * f32::from(light[0]) / 255.0;
            *light = lamp.colour.map(|channel| (f32::from(channel) * share) as u8);
        }
        Self { lamp, cells, light }
    }
}
