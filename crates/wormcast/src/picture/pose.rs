//! Rotating, flipping and scaling images and masks.

use crate::error::Result;
use crate::geometry::Rect;
use crate::limits::check_image_size;
use crate::picture::image::{CLEAR, Image};
use crate::picture::mask::Mask;
use crate::settings::settings;
use crate::store::Word;

/// A sine or cosine smaller than this is treated as zero, so that 90° rotations are exact.
const TRIG_EPSILON: f64 = 1e-6;

settings! {
    /// A transform that flips, scales and then rotates an image or a mask about its centre.
    ///
    /// Pixels are moved, never blended. Pixels that touched before the transform still touch after
    /// it, so a girder one pixel thick stays watertight (free of gaps) at any angle and scale.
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
    /// Creates a pose that rotates clockwise by `angle` radians and does not scale.
    pub const fn turned(angle: f32) -> Self {
        Self { angle, scale: [1.0; 2] }
    }
}

/// Maps each pixel of a transformed image to the source pixel that it shows.
pub(crate) struct SourceMap {
    pub area: Rect,
    pixels: Vec<Option<[u16; 2]>>,
}

/// A pose as a coordinate transform between the source and the result, with their centres aligned.
struct Mapping {
    sin: f64,
    cos: f64,
    scale: [f64; 2],
    from: Rect,
    to: Rect,
}

/// Returns the offset of a pixel's centre from the centre of `area`.
fn from_middle(area: Rect, [x, y]: [i32; 2]) -> [f64; 2] {
    [
        f64::from(2 * x + 1 - area.width as i32) / 2.0,
        f64::from(2 * y + 1 - area.height as i32) / 2.0,
    ]
}

#[inline]
fn pixel_at(area: Rect, [x, y]: [f64; 2]) -> [i32; 2] {
    // `f64::floor` is a slow call on the oldest x86-64, which Rust builds for.
    let floor = |v: f64| (v as i32).saturating_sub((v < f64::from(v as i32)).into());
    [floor(x + f64::from(area.width) / 2.0), floor(y + f64::from(area.height) / 2.0)]
}

impl Mapping {
    fn new(pose: Pose, from: Rect) -> Result<Self> {
        let snap = |v: f64| if v.abs() < TRIG_EPSILON { 0.0 } else { v };
        let (sin, cos) = libm::sincos(pose.angle.into());
        let [sin, cos] = [snap(sin), snap(cos)];
        let scale = pose.scale.map(f64::from);
        let width = f64::from(from.width) * scale[0].abs();
        let height = f64::from(from.height) * scale[1].abs();
        // NaN becomes a side length of zero, which the size check rejects.
        let side =
            |along: f64, across: f64| (along.abs() + across.abs() - TRIG_EPSILON).ceil() as u32;
        let to = Rect::new(0, 0, side(cos * width, sin * height), side(sin * width, cos * height));
        check_image_size(to.width, to.height)?;
        Ok(Self { sin, cos, scale, from, to })
    }

    fn forward(&self, pixel: [i32; 2]) -> [f64; 2] {
        let [x, y] = from_middle(self.from, pixel);
        let [x, y] = [x * self.scale[0], y * self.scale[1]];
        [x * self.cos - y * self.sin, x * self.sin + y * self.cos]
    }

    #[inline]
    fn back(&self, pixel: [i32; 2]) -> [i32; 2] {
        let [x, y] = from_middle(self.to, pixel);
        let unturned = [x * self.cos + y * self.sin, y * self.cos - x * self.sin];
        pixel_at(self.from, [unturned[0] / self.scale[0], unturned[1] / self.scale[1]])
    }

    /// Returns whether inverse mapping alone can skip source pixels or separate neighbouring ones.
    fn may_leave_gaps(&self) -> bool {
        self.sin * self.cos != 0.0 || self.scale.iter().any(|factor| factor.abs() < 1.0)
    }

    /// Returns the pixels of `source` that may leave gaps. Round the others all is set, and so is
    /// every pixel of the result that lies near them.
    fn near_edge(&self, source: &Mask) -> impl Iterator<Item = [i32; 2]> {
        const MAX_MARGIN: f64 = 8.0;
        let margin = 1.0 + (0.75 / self.scale[0].abs().min(self.scale[1].abs())).ceil();
        let around = Rect::of_pixel([0, 0]).grown(margin.min(MAX_MARGIN) as u32);
        source.words().flat_map(move |Word { start: start @ [x, y], bits }| {
            let all = if margin <= MAX_MARGIN { !0 } else { 0 };
            let deep =
                around.pixels().fold(all, |all, [dx, dy]| all & source.row([x + dx, y + dy]));
            Word { start, bits: bits & !deep }.pixels()
        })
    }
}

impl SourceMap {
    /// Creates the map for the set pixels of `source`.
    pub fn new(pose: Pose, source: &Mask) -> Result<Self> {
        let mapping = Mapping::new(pose, Rect::new(0, 0, source.width(), source.height()))?;
        let is_set = |pixel| source.contains(pixel);
        let mut pixels = Vec::with_capacity(mapping.to.pixel_count() as usize);
        for y in 0..mapping.to.bottom() {
            let row = (0..mapping.to.right()).map(|x| mapping.back([x, y]));
            pixels.extend(row.map(|from| is_set(from).then_some(from.map(|v| v as u16))));
        }
        let mut sources = Self { area: mapping.to, pixels };
        if mapping.may_leave_gaps() {
            for pixel in mapping.near_edge(source) {
                let around = Rect::of_pixel(pixel).grown(1).pixels();
                for neighbour in around.filter(|&near| near >= pixel && is_set(near)) {
                    sources.fill_gaps(mapping.forward(pixel), mapping.forward(neighbour), pixel);
                }
            }
        }
        Ok(sources)
    }

    /// Maps every unmapped pixel on the line between two points to `source`.
    fn fill_gaps(&mut self, from: [f64; 2], to: [f64; 2], source: [i32; 2]) {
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

    #[inline]
    fn at(&self, x: i32, y: i32) -> Option<[i32; 2]> {
        Some(self.pixels[self.index([x, y])]?.map(i32::from))
    }

    pub fn image(&self, original: &Image) -> Image {
        let colour = |x, y| self.at(x, y).map_or(CLEAR, |source| original.colour_at(source));
        Image::from_fn_unchecked(self.area.width, self.area.height, colour)
    }

    pub fn mask(&self, original: &Mask) -> Mask {
        let is_set = |x, y| self.at(x, y).is_some_and(|source| original.contains(source));
        Mask::from_fn_unchecked(self.area.width, self.area.height, is_set)
    }
}

impl Image {
    /// Returns a copy of the image transformed by `pose`. The result has the same centre, and is
    /// just large enough to contain the transformed image, with a transparent background.
    ///
    /// Fails if the result would be empty or exceed the [limits](crate::limits).
    pub fn posed(&self, pose: Pose) -> Result<Self> {
        let is_visible = |x, y| self.colour_at([x, y])[3] != 0;
        let visible = Mask::from_fn_unchecked(self.width(), self.height(), is_visible);
        Ok(SourceMap::new(pose, &visible)?.image(self))
    }
}

impl Mask {
    /// Returns a copy of the mask transformed by `pose`. See [`Image::posed`] for the size and the
    /// errors.
    pub fn posed(&self, pose: Pose) -> Result<Self> {
        Ok(SourceMap::new(pose, self)?.mask(self))
    }
}
