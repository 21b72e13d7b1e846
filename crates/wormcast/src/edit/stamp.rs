//! Explosion images.

use super::carve::Cut;
use super::explosion_image::{self, WHITE};
use super::report::Edit;
use super::shape::Shape;
use crate::error::Result;
use crate::limits::{MAX_STAMP_SIDE, check_sides};
use crate::material::Layer;
use crate::picture::Pose;
use crate::picture::image::{CLEAR, Colour, Image};
use crate::picture::mask::Mask;
use crate::query::Sight;
use crate::store::PaintSource;
use crate::terrain::Terrain;

/// The scorch colours around a built-in crater, from the hole outward.
const RIM: [Colour; 3] = [[24, 12, 8, 215], [34, 17, 10, 150], [40, 20, 10, 70]];

/// An explosion image that carves a hole and scorches its rim. Create it once and apply it many
/// times with [`Terrain::stamp`].
///
/// | Stamp pixel | Effect on a destructible terrain pixel under it |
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
    /// Creates a stamp from an image, whose colours mean what the table on [`Stamp`] says.
    ///
    /// Fails if the width or the height exceeds [`MAX_STAMP_SIDE`].
    pub fn new(image: &Image) -> Result<Self> {
        check_sides(image.width(), image.height(), MAX_STAMP_SIDE)?;
        Ok(Self::of(image.clone()))
    }

    /// Creates a stamp from a colour-keyed image, such as another game's crater sprite. Pixels
    /// whose RGB equals `hole` carve the terrain, unless they are fully transparent. All other
    /// pixels have no effect.
    ///
    /// Fails if the width or the height exceeds [`MAX_STAMP_SIDE`].
    pub fn keyed(image: &Image, hole: [u8; 3]) -> Result<Self> {
        check_sides(image.width(), image.height(), MAX_STAMP_SIDE)?;
        Ok(Self::of(
            image
                .recoloured(|[r, g, b, a]| if [r, g, b] == hole && a != 0 { WHITE } else { CLEAR }),
        ))
    }

    /// Creates a round crater with a scorched rim three pixels wide. `radius` is the hole's radius,
    /// and is clamped to 2,044.
    ///
    /// For a hole with no rim, [carve](Terrain::carve) a [`Shape::circle`].
    pub fn crater(radius: u32) -> Self {
        let radius = radius.min((MAX_STAMP_SIDE - 1) / 2 - RIM.len() as u32) as i32;
        let outer = radius + RIM.len() as i32;
        let side = 2 * outer as u32 + 1;
        Self::of(Image::from_fn_unchecked(side, side, |x, y| {
            let distance_squared = (x - outer).pow(2) + (y - outer).pow(2);
            let mut rings = (radius..).zip([WHITE].into_iter().chain(RIM));
            rings
                .find(|(ring, _)| distance_squared <= ring * ring)
                .map_or(CLEAR, |(_, colour)| colour)
        }))
    }

    /// Returns the position of the stamp's top left pixel when the stamp is centred on `[x, y]`.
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
            Mask::from_fn_unchecked(plain.width(), plain.height(), |x, y| {
                is_set(plain.colour_at([x, y]))
            })
        };
        let hole = mask(|colour| matches!(colour, [255, 255, 255, 1..=255]));
        let scorch = mask(|colour| !matches!(colour, [_, _, _, 0] | [255, 255, 255, _]));
        Self { image, plain, hole, scorch }
    }

    /// Returns a copy of the stamp transformed by `pose`. See [`Image::posed`].
    pub fn posed(&self, pose: Pose) -> Result<Self> {
        Self::new(&explosion_image::from_plain(self.plain.posed(pose)?))
    }

    /// Returns the image that the stamp was created from. For a [keyed](Self::keyed) stamp, this is
    /// a white hole on a transparent background.
    pub fn image(&self) -> &Image {
        &self.image
    }

    #[cfg(feature = "formats")]
    pub(crate) fn hole(&self) -> &Mask {
        &self.hole
    }
}

impl Terrain {
    /// Applies an explosion stamp, with the stamp's pixel (width / 2, height / 2) placed at
    /// `centre`.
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

    /// Like [`stamp`](Self::stamp), with a [`Cut`] that can limit the strength, collect debris or
    /// cast shadows.
    pub fn stamp_with(&mut self, stamp: &Stamp, centre: [i32; 2], cut: Cut) -> Edit {
        if cut.shadowed {
            return self.stamp_shadowed(stamp, centre, cut);
        }
        self.stamp_masks(&stamp.plain, [&stamp.hole, &stamp.scorch], stamp.corner(centre), cut)
    }

    /// Like [`stamp_with`](Self::stamp_with), but hard ground shields the pixels behind it, as seen
    /// from `centre`. Hard ground is any material that stops shots and is too hard for `cut`.
    pub fn stamp_shadowed(&mut self, stamp: &Stamp, centre: [i32; 2], cut: Cut) -> Edit {
        let at = stamp.corner(centre);
        let area = stamp.image.bounds();
        let hard = self.table.solid(Layer::Shots).without(self.table.carved_by(cut.strength));
        if self.store.materials_in(area.shifted(at).intersection(self.bounds()), hard).is_empty() {
            return self.stamp_with(stamp, centre, cut.with_shadowed(false));
        }
        let eye = area.centre();
        let shields = |[x, y]: [i32; 2]| {
            // The centre pixel, which is the one that a shell hit, shields nothing.
            let spared = u64::from(y == eye[1]).unbounded_shl((eye[0] - x) as u32);
            self.store.materials_row([at[0] + x, at[1] + y], hard) & !spared
        };
        let sight = Sight::within(area, eye, area.width.max(area.height), &shields);
        let lit = |mask: &Mask| {
            let row = |start| mask.row(start) & sight.mask().row(start) & !shields(start);
            Mask::of_words(area.width, area.height, |x, y| row([x, y]))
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
        let among = self.table.carved_by(cut.strength);
        let rim = self.paint_with(Shape::mask(scorch, at), among, PaintSource::Picture(image, at));
        edit.reach = edit.reach.union(rim.reach);
        edit.painted += rim.painted;
        edit
    }
}
