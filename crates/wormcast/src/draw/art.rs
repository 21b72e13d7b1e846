//! Art: map-sized foreground and background images that are drawn instead of the materials' looks.

use crate::material::padded_look::PaddedLook;
use crate::picture::image::{Colour, Image};
use crate::picture::mask::Mask;
use crate::theme::dressing::Dressing;

#[derive(PartialEq)]
pub(crate) struct Art {
    pub front: Option<Image>,
    pub back: Option<Back>,
    /// A theme stands in place of both pictures.
    pub dressing: Option<Dressing>,
}

/// The background, which is drawn where the terrain is air.
///
/// Most maps are a single image whose sky is the background and whose ground hides a plain
/// backdrop. Reusing that image costs 1 bit per pixel, where a second image would cost 32.
pub(crate) struct Back {
    pub picture: Image,
    /// The pixels that show a backdrop instead of `picture`, and that backdrop.
    pub hidden: Option<(Mask, PaddedLook)>,
}

impl Art {
    pub fn bytes(&self) -> usize {
        if let Some(dressing) = &self.dressing {
            return dressing.bytes();
        }
        let front = self.front.as_ref().map_or(&[][..], Image::rgba);
        let Some(Back { picture, hidden }) = &self.back else { return front.len() };
        let own = if std::ptr::eq(picture.rgba(), front) { 0 } else { picture.rgba().len() };
        front.len() + own + hidden.as_ref().map_or(0, |(mask, _)| mask.bytes())
    }
}

impl Back {
    #[inline]
    pub fn colour_at(&self, pixel: [i32; 2]) -> Colour {
        match &self.hidden {
            Some((mask, backdrop)) if mask.contains(pixel) => backdrop.look.colour_at(pixel),
            _ => self.picture.colour_at(pixel),
        }
    }

    /// Represents `back` as `front` plus a mask, if all the pixels that differ have the same
    /// colour.
    #[cfg(feature = "save")]
    pub fn beside(front: &Image, back: &Image) -> Option<Self> {
        let pairs = front.colours().iter().zip(back.colours());
        let mut others = pairs.filter(|(front, back)| front != back).map(|(_, back)| *back);
        let backdrop = others.next().unwrap_or_default();
        others.all(|colour| colour == backdrop).then(|| {
            let differs = |x, y| front.colour_at([x, y]) != back.colour_at([x, y]);
            let mask = Mask::from_fn_unchecked(front.width(), front.height(), differs);
            let backdrop = PaddedLook::new(crate::material::Look::Colour(backdrop));
            Self { picture: front.clone(), hidden: Some((mask, backdrop)) }
        })
    }
}

impl PartialEq for Back {
    fn eq(&self, other: &Self) -> bool {
        let area = self.picture.bounds();
        match (&self.hidden, &other.hidden) {
            (None, None) => self.picture == other.picture,
            _ => {
                area == other.picture.bounds()
                    && area.pixels().all(|at| self.colour_at(at) == other.colour_at(at))
            }
        }
    }
}
