//! Giving a terrain its art: two pictures, or one that shows ground and air alike.

use std::collections::BTreeMap;

use triomphe::Arc;

use crate::draw::art::{Art, Back};
use crate::error::Result;
use crate::geometry::Rect;
use crate::material::swatch::Swatch;
use crate::material::textures;
use crate::material::{Layer, Look};
use crate::picture::image::{CLEAR, Colour, Image};
use crate::picture::mask::Mask;
use crate::store::Effect;
use crate::terrain::Terrain;

/// How many pixels wide a cut-out's soft edge may be, beyond its mask. What is thicker, or opaque,
/// is scenery.
const FRINGE: u32 = 4;

impl Terrain {
    /// Sets the pictures that show instead of the materials' looks: `front` on all that is not
    /// air now, for as long as it stands, and `back` in air. Fails unless they are the map's size.
    pub fn set_art(&mut self, front: Option<Image>, back: Option<Image>) -> Result<()> {
        for art in front.iter().chain(&back) {
            art.check_fits(self.bounds(), "the art")?;
        }
        self.hang(front, back.map(|picture| Back { picture, hidden: None }));
        Ok(())
    }

    /// `set_art`, for pictures that are known to fit.
    pub(crate) fn hang(&mut self, front: Option<Image>, back: Option<Back>) {
        self.store.clear_refill_marks();
        self.store.note_everything(Effect::Looks);
        self.art = (front.is_some() || back.is_some()).then(|| Arc::new(Art { front, back }));
    }

    /// Keeps the back art in less memory, if it was made from the front art.
    #[cfg(feature = "save")]
    pub(crate) fn compact_art(&mut self) {
        if let (Some(front), Some(back)) = (self.front(), self.back())
            && let Some(back) = Back::beside(front, &back.picture)
        {
            self.hang(Some(front.clone()), Some(back));
        }
    }

    #[inline(always)]
    pub(crate) fn front(&self) -> Option<&Image> {
        self.art.as_ref()?.front.as_ref()
    }

    #[inline(always)]
    pub(crate) fn back(&self) -> Option<&Back> {
        self.art.as_ref()?.back.as_ref()
    }

    /// Takes the art from a picture of the map's size. Craters show the commonest colour of air.
    pub(crate) fn dress(&mut self, picture: &Image) {
        let mut polls = [Poll::default(), Poll::default()];
        for y in 0..picture.height() as i32 {
            for (x, &colour) in (0..).zip(picture.row(y as usize)) {
                let shown = if colour[3] == 0 { CLEAR } else { colour };
                polls[usize::from(self.store.is_filled([x, y]))].add(shown);
            }
        }
        // A crater must show, so its colour cannot be that of the ground.
        let [air, ground] = polls.map(Poll::commonest);
        let earth = [textures::DARK_EARTH[2], textures::SAND[5]].map(textures::opaque);
        let backdrop =
            air.into_iter().chain(earth).find(|&colour| Some(colour) != ground).unwrap_or(CLEAR);
        self.dress_over(picture, &Look::Colour(backdrop));
    }

    /// Like `dress`, with craters showing `backdrop`.
    pub(crate) fn dress_over(&mut self, picture: &Image, backdrop: &Look) {
        let is_cutout = *backdrop == Look::Colour(CLEAR);
        let mut is_blank = is_cutout;
        let hidden = Mask::drawn(picture.width(), picture.height(), |x, y| {
            let is_hidden =
                self.store.is_filled([x, y]) || (is_cutout && self.is_fringe(picture, [x, y]));
            is_blank &= is_hidden || picture.colour_at([x, y])[3] == 0;
            is_hidden
        });
        let back = Back {
            picture: picture.clone(),
            hidden: Some((hidden, Swatch::new(backdrop.clone()))),
        };
        self.hang(Some(picture.clone()), (!is_blank).then_some(back));
    }

    /// Whether a pixel of air shows the soft edge of destructible ground, which no crater would take.
    #[inline]
    fn is_fringe(&self, picture: &Image, pixel: [i32; 2]) -> bool {
        if matches!(picture.colour_at(pixel)[3], 0 | 255) {
            return false;
        }
        let around = Rect::of_pixel(pixel).grown(FRINGE).intersection(self.bounds());
        let destructible = self.catalogue.destructible();
        self.overlaps(around, Layer::Shots)
            && around.pixels().any(|near| destructible.contains(self.material_at(near)))
            && around.pixels().any(|near| picture.colour_at(near)[3] == 0)
    }
}

/// Finds the commonest colour in bounded memory, by Misra and Gries' method. It is exact for up to
/// `SLOTS` colours, and past that can only mistake colours that are all but equally common.
#[derive(Default)]
struct Poll {
    counts: BTreeMap<u32, u64>,
    run: (Colour, u64),
}

impl Poll {
    const SLOTS: usize = 1024;

    #[inline]
    fn add(&mut self, colour: Colour) {
        if colour != self.run.0 {
            self.end_run();
            self.run.0 = colour;
        }
        self.run.1 += 1;
    }

    fn end_run(&mut self) {
        if self.run.1 > 0 {
            *self.counts.entry(u32::from_le_bytes(self.run.0)).or_default() +=
                std::mem::take(&mut self.run.1);
        }
        if self.counts.len() > 2 * Self::SLOTS {
            let mut counts: Vec<u64> = self.counts.values().copied().collect();
            let median = *counts.select_nth_unstable(Self::SLOTS).1;
            for count in self.counts.values_mut() {
                *count = count.saturating_sub(median);
            }
            self.counts.retain(|_, count| *count > 0);
        }
    }

    fn commonest(mut self) -> Option<Colour> {
        self.end_run();
        let best = self.counts.into_iter().max_by_key(|&(_, count)| count);
        best.map(|(colour, _)| colour.to_le_bytes())
    }
}
