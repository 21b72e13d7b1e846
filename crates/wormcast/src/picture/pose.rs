//! Turning, flipping and scaling pictures and masks.

use crate::error::Result;
use crate::geometry::Rect;
use crate::limits::check_image_size;
use crate::picture::image::{CLEAR, Image};
use crate::picture::mask::Mask;
use crate::settings::settings;

/// A sine or a cosine this small counts as zero, so that quarter turns are exact.
const SQUARE: f64 = 1e-6;

settings! {
    /// How to flip, scale and then turn something about its middle.
    ///
    /// Pixels are moved and never blended. Pixels that touched still do, so a girder one pixel thick
    /// stays watertight at any angle and scale.
    ///
    /// ```
    /// use wormcast::{Image, Material, Pose, Replace, Terrain};
    ///
    /// let girder = Image::from_fn(40, 3, |_, _| [160, 60, 40, 255])?.posed(Pose::turned(0.5))?;
    /// let mut land = Terrain::new(200, 100)?;
    /// let corner = [100 - girder.width() as i32 / 2, 50 - girder.height() as i32 / 2];
    /// land.place_image(&girder, corner, Material::DIRT, Replace::Air);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    #[derive(Copy, PartialEq)]
    pub struct Pose: Stored {
        /// The rotation in radians, clockwise on screen.
        pub angle: f32 = 0.0,
        /// The factors for the width and the height. A negative factor flips.
        pub scale: [f32; 2] = [1.0, 1.0],
    }
}

impl Pose {
    /// The pose that only turns, by this many radians.
    pub const fn turned(angle: f32) -> Self {
        Self { angle, scale: [1.0; 2] }
    }
}

/// For each pixel of a posed picture, the pixel of the original that it shows.
pub(crate) struct Sources {
    pub area: Rect,
    pixels: Vec<Option<[u16; 2]>>,
}

/// A pose, between the middles of an original and its result.
struct Mapping {
    sin: f64,
    cos: f64,
    scale: [f64; 2],
    from: Rect,
    to: Rect,
}

/// How far a pixel's centre lies from the middle of `area`.
fn from_middle(area: Rect, [x, y]: [i32; 2]) -> [f64; 2] {
    [
        f64::from(2 * x + 1 - area.width as i32) / 2.0,
        f64::from(2 * y + 1 - area.height as i32) / 2.0,
    ]
}

fn pixel_at(area: Rect, [x, y]: [f64; 2]) -> [i32; 2] {
    [
        (x + f64::from(area.width) / 2.0).floor() as i32,
        (y + f64::from(area.height) / 2.0).floor() as i32,
    ]
}

impl Mapping {
    fn new(pose: Pose, from: Rect) -> Result<Self> {
        let snap = |v: f64| if v.abs() < SQUARE { 0.0 } else { v };
        let (sin, cos) = libm::sincos(pose.angle.into());
        let [sin, cos] = [snap(sin), snap(cos)];
        let scale = pose.scale.map(f64::from);
        let width = f64::from(from.width) * scale[0].abs();
        let height = f64::from(from.height) * scale[1].abs();
        // Whatever is not a number becomes a side of zero, which is refused.
        let side = |along: f64, across: f64| (along.abs() + across.abs() - SQUARE).ceil() as u32;
        let to = Rect::new(0, 0, side(cos * width, sin * height), side(sin * width, cos * height));
        check_image_size(to.width, to.height)?;
        Ok(Self { sin, cos, scale, from, to })
    }

    fn forward(&self, pixel: [i32; 2]) -> [f64; 2] {
        let [x, y] = from_middle(self.from, pixel);
        let [x, y] = [x * self.scale[0], y * self.scale[1]];
        [x * self.cos - y * self.sin, x * self.sin + y * self.cos]
    }

    fn back(&self, pixel: [i32; 2]) -> [i32; 2] {
        let [x, y] = from_middle(self.to, pixel);
        let unturned = [x * self.cos + y * self.sin, y * self.cos - x * self.sin];
        pixel_at(self.from, [unturned[0] / self.scale[0], unturned[1] / self.scale[1]])
    }

    /// Whether looking back from each pixel can miss or part some of the original's.
    fn may_tear(&self) -> bool {
        self.sin * self.cos != 0.0 || self.scale.iter().any(|factor| factor.abs() < 1.0)
    }
}

impl Sources {
    /// `is_set` says which pixels of an original of this `area` count. Outside it, none does.
    pub fn new(pose: Pose, area: Rect, is_set: impl Fn([i32; 2]) -> bool) -> Result<Self> {
        let mapping = Mapping::new(pose, area)?;
        let source = |pixel| Some(mapping.back(pixel)).filter(|&source| is_set(source));
        let pixels =
            mapping.to.pixels().map(|pixel| Some(source(pixel)?.map(|v| v as u16))).collect();
        let mut sources = Self { area: mapping.to, pixels };
        if mapping.may_tear() {
            for pixel in area.pixels().filter(|&pixel| is_set(pixel)) {
                let around = Rect::of_pixel(pixel).grown(1).pixels();
                for neighbour in around.filter(|&near| near >= pixel && is_set(near)) {
                    sources.stitch(mapping.forward(pixel), mapping.forward(neighbour), pixel);
                }
            }
        }
        Ok(sources)
    }

    /// Fills any gap on the line between two points with `source`.
    fn stitch(&mut self, from: [f64; 2], to: [f64; 2], source: [i32; 2]) {
        let span = [to[0] - from[0], to[1] - from[1]];
        let steps = span[0].abs().max(span[1].abs()).ceil().max(1.0);
        for step in 0..=steps as u32 {
            let part = f64::from(step) / steps;
            let pixel = pixel_at(self.area, [from[0] + span[0] * part, from[1] + span[1] * part]);
            if self.area.contains(pixel) {
                let index = self.index(pixel);
                self.pixels[index].get_or_insert(source.map(|v| v as u16));
            }
        }
    }

    fn index(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * self.area.width as usize + x as usize
    }

    fn at(&self, x: i32, y: i32) -> Option<[i32; 2]> {
        Some(self.pixels[self.index([x, y])]?.map(i32::from))
    }

    pub fn image(&self, original: &Image) -> Image {
        let colour = |x, y| self.at(x, y).map_or(CLEAR, |source| original.colour_at(source));
        Image::drawn(self.area.width, self.area.height, colour)
    }

    pub fn mask(&self, original: &Mask) -> Mask {
        let is_set = |x, y| self.at(x, y).is_some_and(|source| original.contains(source));
        Mask::drawn(self.area.width, self.area.height, is_set)
    }
}

impl Image {
    /// This in another pose, with the same middle, on a transparent ground that just holds it.
    ///
    /// Fails if that has no pixels, or is past the [limits](crate::limits).
    pub fn posed(&self, pose: Pose) -> Result<Self> {
        Ok(Sources::new(pose, self.bounds(), |pixel| self.colour_at(pixel)[3] != 0)?.image(self))
    }
}

impl Mask {
    /// Like [`Image::posed`].
    pub fn posed(&self, pose: Pose) -> Result<Self> {
        let area = Rect::new(0, 0, self.width(), self.height());
        Ok(Sources::new(pose, area, |pixel| self.contains(pixel))?.mask(self))
    }
}
