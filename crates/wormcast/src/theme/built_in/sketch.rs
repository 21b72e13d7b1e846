//! A small canvas, for drawing scenery out of lit strokes and blobs.

use oorandom::Rand32;

use super::textures::luck;
use crate::geometry::Rect;
use crate::material::textures::{Ramp, shade};
use crate::maths::Vector;
use crate::picture::image::{CLEAR, Colour, Image};

pub struct Sketch {
    area: Rect,
    pixels: Vec<Colour>,
    random: Rand32,
}

impl Sketch {
    pub fn new(width: u32, height: u32, seed: u64) -> Self {
        let area = Rect::new(0, 0, width, height);
        Self { area, pixels: vec![CLEAR; area.pixel_count() as usize], random: Rand32::new(seed) }
    }

    /// Returns a random number between two.
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + self.random.rand_float() * (most - least)
    }

    /// Sets each pixel for whose centre `colour` returns one.
    pub fn fill(&mut self, colour: impl Fn(Vector) -> Option<Colour>) {
        for ([x, y], pixel) in self.area.pixels().zip(&mut self.pixels) {
            *pixel = colour(Vector::new(x as f32 + 0.5, y as f32 + 0.5)).unwrap_or(*pixel);
        }
    }

    /// Draws an ellipse that is lit from the top left. `roughness` frays its edge and speckles it.
    pub fn blob(&mut self, centre: [f32; 2], radii: [f32; 2], ramp: &Ramp, roughness: f32) {
        self.fill(|at| {
            let offset = Vector::new((at.x - centre[0]) / radii[0], (at.y - centre[1]) / radii[1]);
            let grain = (luck(ramp[0], at.x as i32 / 2, at.y as i32) - 0.5) * roughness;
            (offset.length() + grain * 0.3 < 1.0)
                .then(|| shade(ramp, 2.8 - offset.x * 0.9 - offset.y * 1.5 + grain * 1.6))
        });
    }

    /// Draws a line that tapers from one radius to another, and is lit from the left.
    pub fn stroke(&mut self, from: [f32; 2], to: [f32; 2], radii: [f32; 2], ramp: &Ramp) {
        let (from, way) = (Vector::from(from), Vector::from(to) - Vector::from(from));
        self.fill(|at| {
            let share = ((at - from).dot(way) / way.dot(way).max(0.01)).clamp(0.0, 1.0);
            let (aside, radius) =
                (at - from - way * share, radii[0] + (radii[1] - radii[0]) * share);
            (aside.length() < radius)
                .then(|| shade(ramp, 2.7 - (aside.x + aside.y * 0.5) / radius.max(1.0) * 1.9))
        });
    }

    /// Returns the picture, turned upside down if it is to hang.
    pub fn finish(self, hangs: bool) -> Image {
        let Rect { width, height, .. } = self.area;
        let row = |y: i32| if hangs { height as i32 - 1 - y } else { y };
        Image::from_fn_unchecked(width, height, |x, y| {
            self.pixels[(row(y) * width as i32 + x) as usize]
        })
    }

    /// Returns the picture with a dark line round it.
    pub fn outlined(self, [red, green, blue, _]: Colour) -> Image {
        let image = self.finish(false);
        Image::from_fn_unchecked(image.width(), image.height(), |x, y| {
            let is_drawn = |[dx, dy]: [i32; 2]| image.colour_at([x + dx, y + dy])[3] != 0;
            let is_rim =
                !is_drawn([0, 0]) && [[-1, 0], [1, 0], [0, -1], [0, 1]].into_iter().any(is_drawn);
            if is_rim { [red, green, blue, 230] } else { image.colour_at([x, y]) }
        })
    }
}
