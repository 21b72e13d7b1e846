//! The plain model: a material and a colour for each pixel, and the obvious loops.

use wormcast::{Colour, Layer, Look, Material, Rect, Terrain};

#[derive(Clone, Copy)]
pub struct Pixel {
    pub material: Material,
    pub art: Option<Colour>,
    pub back: Option<Colour>,
    pub paint: Colour,
}

#[derive(Clone)]
pub struct Model {
    /// Asked only for its size, walls and specs.
    pub settings: Terrain,
    pub pixels: Vec<Pixel>,
}

pub fn over(top: Colour, bottom: Colour) -> Colour {
    if top[3] == 0 {
        return bottom;
    }
    let (a, b) = (f64::from(top[3]) * 255.0, f64::from(bottom[3]) * f64::from(255 - top[3]));
    let mix =
        |i: usize| ((f64::from(top[i]) * a + f64::from(bottom[i]) * b) / (a + b)).round() as u8;
    [mix(0), mix(1), mix(2), ((a + b) / 255.0).round() as u8]
}

impl Model {
    pub fn bounds(&self) -> Rect {
        self.settings.bounds()
    }

    pub fn index(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * self.bounds().width as usize + x as usize
    }

    pub fn material(&self, [x, y]: [i32; 2]) -> Material {
        let (map, walls) = (self.bounds(), self.settings.walls());
        if map.contains([x, y]) {
            return self.pixels[self.index([x, y])].material;
        }
        let walled = (walls.left && x < 0)
            || (walls.top && y < 0)
            || (walls.right && x >= map.right())
            || (walls.bottom && y >= map.bottom());
        if walled { Material::ROCK } else { Material::AIR }
    }

    pub fn is_solid(&self, pixel: [i32; 2], layer: Layer) -> bool {
        let spec = self.settings.spec(self.material(pixel));
        if layer == Layer::Bodies { spec.stops_bodies } else { spec.stops_shots }
    }

    pub fn overlaps(&self, area: Rect, layer: Layer) -> bool {
        area.pixels().any(|pixel| self.is_solid(pixel, layer))
    }

    pub fn colour(&self, [x, y]: [i32; 2]) -> Colour {
        let pixel = self.pixels[self.index([x, y])];
        let look = match &self.settings.spec(pixel.material).look {
            Look::Colour(colour) => *colour,
            Look::Texture(image) => {
                image.colour_at([x % image.width() as i32, y % image.height() as i32])
            }
            _ => unreachable!(),
        };
        match pixel.material {
            Material::AIR => pixel.back.unwrap_or(look),
            _ => over(pixel.paint, pixel.art.unwrap_or(look)),
        }
    }

    pub fn rgba(&self) -> Vec<u8> {
        self.bounds().pixels().flat_map(|pixel| self.colour(pixel)).collect()
    }

    /// Each pixel of the line in turn, with x first at a corner.
    pub fn line(from: [i32; 2], to: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
        let [dx, dy] = [0, 1].map(|axis| i128::from(from[axis].abs_diff(to[axis])));
        std::iter::successors(Some(from), move |&[x, y]| {
            let (i, j) = (i128::from(x.abs_diff(from[0])), i128::from(y.abs_diff(from[1])));
            if [x, y] == to {
                None
            } else if j == dy || (i < dx && (2 * i + 1) * dy <= (2 * j + 1) * dx) {
                Some([if to[0] > x { x + 1 } else { x - 1 }, y])
            } else {
                Some([x, if to[1] > y { y + 1 } else { y - 1 }])
            }
        })
    }
}
