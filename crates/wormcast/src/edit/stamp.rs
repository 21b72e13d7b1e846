//! Explosion images.

use super::carve::Cut;
use super::explosion_image::{self, WHITE};
use super::report::Edit;
use super::shape::Shape;
use crate::error::Result;
use crate::limits::{MAX_STAMP_SIDE, check_sides};
use crate::material::{Layer, Material};
use crate::picture::Pose;
use crate::picture::image::{CLEAR, Colour, Image};
use crate::picture::mask::Mask;
use crate::store::Ink;
use crate::terrain::Terrain;

/// The scorch round a ready-made crater, from the hole outward.
const RIM: [Colour; 3] = [[24, 12, 8, 215], [34, 17, 10, 150], [40, 20, 10, 70]];

/// An explosion image, made ready to be applied many times.
///
/// | Its pixel | What happens to a destructible pixel under it |
/// |---|---|
/// | magenta (255, 0, 255), or alpha 0 | nothing |
/// | white (every channel 240 or more) | it becomes air |
/// | any other colour | it is painted that colour, blended by the alpha |
///
/// A soft edge that fades into magenta counts as fading into transparency. A lone shape of one
/// colour on a transparent ground is the hole, whatever its colour.
#[derive(Clone, Debug)]
pub struct Stamp {
    image: Image,
    /// `image` with only pure white for the hole, and only transparency for no change.
    plain: Image,
    hole: Mask,
    scorch: Mask,
}

impl Stamp {
    /// Reads a picture as the table above has it. Fails if a side is over [`MAX_STAMP_SIDE`].
    pub fn new(image: &Image) -> Result<Self> {
        check_sides(image.width(), image.height(), MAX_STAMP_SIDE)?;
        Ok(Self::of(image.clone()))
    }

    /// Reads another game's crater picture: the red, green and blue of `hole` become air, and all
    /// else does nothing. Fails if a side is over [`MAX_STAMP_SIDE`].
    pub fn keyed(image: &Image, hole: [u8; 3]) -> Result<Self> {
        check_sides(image.width(), image.height(), MAX_STAMP_SIDE)?;
        Ok(Self::of(
            image
                .recoloured(|[r, g, b, a]| if [r, g, b] == hole && a != 0 { WHITE } else { CLEAR }),
        ))
    }

    /// A round hole of `radius`, at most 2,044, in a scorched rim three pixels wide.
    ///
    /// For a hole with no rim, [carve](Terrain::carve) a [`Shape::circle`].
    pub fn crater(radius: u32) -> Self {
        let radius = radius.min((MAX_STAMP_SIDE - 1) / 2 - RIM.len() as u32) as i32;
        let outer = radius + RIM.len() as i32;
        let side = 2 * outer as u32 + 1;
        Self::of(Image::drawn(side, side, |x, y| {
            let distance_squared = (x - outer).pow(2) + (y - outer).pow(2);
            let mut rings = (radius..).zip([WHITE].into_iter().chain(RIM));
            rings
                .find(|(ring, _)| distance_squared <= ring * ring)
                .map_or(CLEAR, |(_, colour)| colour)
        }))
    }

    /// Where its top left pixel goes for its middle to be on `centre`.
    #[inline]
    fn corner(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [
            x.saturating_sub_unsigned(self.image.width() / 2),
            y.saturating_sub_unsigned(self.image.height() / 2),
        ]
    }

    fn of(image: Image) -> Self {
        let plain = explosion_image::plain(&image);
        let mask = |is_set: fn(Colour) -> bool| {
            Mask::drawn(plain.width(), plain.height(), |x, y| is_set(plain.colour_at([x, y])))
        };
        let hole = mask(|colour| matches!(colour, [255, 255, 255, 1..=255]));
        let scorch = mask(|colour| !matches!(colour, [_, _, _, 0] | [255, 255, 255, _]));
        Self { image, plain, hole, scorch }
    }

    /// Like [`Image::posed`].
    pub fn posed(&self, pose: Pose) -> Result<Self> {
        Self::new(&explosion_image::from_plain(self.plain.posed(pose)?))
    }

    /// The picture that it was made from. That of a [keyed](Self::keyed) one has a white hole.
    pub fn image(&self) -> &Image {
        &self.image
    }

    #[cfg(feature = "formats")]
    pub(crate) fn hole(&self) -> &Mask {
        &self.hole
    }
}

impl Terrain {
    /// Applies an explosion image, with its pixel (width / 2, height / 2) on `centre`.
    ///
    /// ```
    /// use wormcast::{Material, Stamp, Terrain};
    ///
    /// let mut land = Terrain::from_fn(100, 100, |_, _| Material::DIRT)?;
    /// let crater = Stamp::crater(12); // Make it once, and keep it.
    /// let edit = land.stamp(&crater, [50, 50]);
    /// assert_eq!((edit.total_removed(), edit.painted()), (441, 268));
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    #[inline]
    pub fn stamp(&mut self, stamp: &Stamp, centre: [i32; 2]) -> Edit {
        self.stamp_with(stamp, centre, Cut::default())
    }

    /// [`stamp`](Self::stamp), with a strength or for debris.
    pub fn stamp_with(&mut self, stamp: &Stamp, centre: [i32; 2], cut: Cut) -> Edit {
        if cut.shadowed {
            return self.stamp_shadowed(stamp, centre, cut);
        }
        self.stamp_masks(&stamp.plain, [&stamp.hole, &stamp.scorch], stamp.corner(centre), cut)
    }

    /// [`stamp_with`](Self::stamp_with), sparing what lies in the shadow of rock: of all that stops
    /// shots and is too hard for the cut, seen from `centre`. It casts a ray for each of its pixels.
    pub fn stamp_shadowed(&mut self, stamp: &Stamp, centre: [i32; 2], cut: Cut) -> Edit {
        let at = stamp.corner(centre);
        let area = stamp.image.bounds();
        let hard =
            self.catalogue.solid(Layer::Shots).without(self.catalogue.carved_by(cut.strength));
        if self.store.materials_in(area.shifted(at).intersection(self.bounds()), hard).is_empty() {
            return self.stamp_with(stamp, centre, cut.with_shadowed(false));
        }
        let shields = |x: i32, y: i32| {
            let pixel = [at[0] + x, at[1] + y];
            // The pixel that a shell hit is no shield.
            let is_hard = pixel != centre
                && self.store.contains(pixel)
                && hard.contains(self.material_at(pixel));
            if is_hard { Material::ROCK } else { Material::AIR }
        };
        let Ok(shields) = Self::from_fn(area.width, area.height, shields) else {
            return Edit::default();
        };
        let lit = |mask: &Mask| {
            let is_lit = |pixel| {
                mask.contains(pixel)
                    && shields.cast_ray(area.centre(), pixel, Layer::Shots).is_clear()
            };
            Mask::drawn(area.width, area.height, |x, y| is_lit([x, y]))
        };
        self.stamp_masks(&stamp.plain, [&lit(&stamp.hole), &lit(&stamp.scorch)], at, cut)
    }

    #[inline]
    fn stamp_masks(
        &mut self,
        image: &Image,
        [hole, scorch]: [&Mask; 2],
        at: [i32; 2],
        cut: Cut,
    ) -> Edit {
        let mut edit = self.carve_with(Shape::mask(hole, at), cut);
        let among = self.catalogue.carved_by(cut.strength);
        let rim = self.paint_with(Shape::mask(scorch, at), among, Ink::Picture(image, at));
        edit.reach = edit.reach.union(rim.reach);
        edit.painted = rim.painted;
        edit
    }
}
