//! Setting a terrain's art, from a front and a back picture or from one picture of both.

use rustc_hash::FxHashMap;
use triomphe::Arc;

use crate::draw::art::{Art, Back};
use crate::error::Result;
use crate::geometry::Rect;
use crate::material::padded_look::PaddedLook;
use crate::material::textures;
use crate::material::{Layer, Look};
use crate::picture::image::{CLEAR, Colour, Image};
use crate::picture::mask::Mask;
use crate::store::{Effect, Word};
use crate::terrain::Terrain;

/// How many pixels a cut-out's soft edge may reach beyond its mask. Art that is opaque or reaches
/// further is scenery.
const SOFT_EDGE: u32 = 4;

impl Terrain {
    /// Sets the pictures that are drawn instead of the materials' looks. `front` shows on each pixel
    /// that is ground now, until that pixel is removed or replaced. `back` shows in air. They replace any theme.
    ///
    /// Fails unless both are the size of the map.
    pub fn set_art(&mut self, front: Option<Image>, back: Option<Image>) -> Result<()> {
        for art in front.iter().chain(&back) {
            art.check_fits(self.bounds(), "the art")?;
        }
        self.set_art_unchecked(front, back.map(|picture| Back { picture, hidden: None }));
        Ok(())
    }

    /// `set_art` without the check of sizes.
    pub(crate) fn set_art_unchecked(&mut self, front: Option<Image>, back: Option<Back>) {
        self.store.clear_refill_marks();
        self.store.log_whole_map(Effect::Looks);
        self.art = (front.is_some() || back.is_some())
            .then(|| Arc::new(Art { front, back, dressing: None }));
    }

    /// Stores the back art as a mask over the front art, if the two differ only by one colour.
    #[cfg(feature = "save")]
    pub(crate) fn compact_art(&mut self) {
        if let (Some(front), Some(back)) = (self.front(), self.back())
            && let Some(back) = Back::beside(front, &back.picture)
        {
            self.set_art_unchecked(Some(front.clone()), Some(back));
        }
    }

    #[inline(always)]
    pub(crate) fn front(&self) -> Option<&Image> {
        self.art.as_ref()?.front.as_ref()
    }

    /// Returns whether a picture or a theme shows on the original ground, so that new ground must be marked.
    #[inline(always)]
    pub(crate) fn has_ground_art(&self) -> bool {
        self.art.as_ref().is_some_and(|art| art.front.is_some() || art.dressing.is_some())
    }

    #[inline(always)]
    pub(crate) fn back(&self) -> Option<&Back> {
        self.art.as_ref()?.back.as_ref()
    }

    /// Sets the art from one picture of the map's size. Craters show the commonest colour of air.
    pub(crate) fn set_art_from_picture(&mut self, picture: &Image) {
        let mut counters = [ColourCounter::default(), ColourCounter::default()];
        for y in 0..picture.height() as i32 {
            for (left, mut colours) in (0..).step_by(64).zip(picture.row(y as usize).chunks(64)) {
                let mut filled = self.filled_from([left, y]);
                // Take each stretch of ground or of air in turn.
                while !colours.is_empty() {
                    let length = filled.trailing_ones().max(filled.trailing_zeros());
                    let (stretch, rest) = colours.split_at(colours.len().min(length as usize));
                    counters[filled as usize & 1].add_all(stretch);
                    (colours, filled) = (rest, filled.unbounded_shr(length));
                }
            }
        }
        // A crater must be visible, so it cannot have the ground's commonest colour.
        let [air, ground] = counters.map(ColourCounter::commonest);
        let earth = [textures::DARK_EARTH[2], textures::SAND[5]].map(textures::opaque);
        let backdrop =
            air.into_iter().chain(earth).find(|&colour| Some(colour) != ground).unwrap_or(CLEAR);
        self.set_art_with_backdrop(picture, &Look::Colour(backdrop));
    }

    /// Sets the art from one picture of the map's size. Craters show `backdrop`.
    pub(crate) fn set_art_with_backdrop(&mut self, picture: &Image, backdrop: &Look) {
        let is_cutout = *backdrop == Look::Colour(CLEAR);
        let mut is_blank = is_cutout;
        let hidden = Mask::of_words(picture.width(), picture.height(), |left, y| {
            let mut hidden = self.filled_from([left, y]);
            if is_cutout && hidden != u64::MAX {
                let colours = picture.row(y as usize)[left as usize..].iter();
                for (bit, _) in (0..64).zip(colours).filter(|(_, colour)| colour[3] != 0) {
                    let is_hidden =
                        hidden >> bit & 1 != 0 || self.is_soft_edge(picture, [left + bit, y]);
                    hidden |= u64::from(is_hidden) << bit;
                    is_blank &= is_hidden;
                }
            }
            hidden
        });
        let back = Back {
            picture: picture.clone(),
            hidden: Some((hidden, PaddedLook::new(backdrop.clone()))),
        };
        self.set_art_unchecked(Some(picture.clone()), (!is_blank).then_some(back));
    }

    /// Returns a bit for each of the 64 pixels from `start` rightward that is not air.
    fn filled_from(&self, start: [i32; 2]) -> u64 {
        self.store.filled_in(Word { start, bits: u64::MAX })
    }

    /// Whether a pixel of air shows the soft edge of destructible ground. Craters do not change air,
    /// so such a pixel would be left hanging when the ground is gone.
    #[inline]
    fn is_soft_edge(&self, picture: &Image, pixel: [i32; 2]) -> bool {
        if matches!(picture.colour_at(pixel)[3], 0 | 255) {
            return false;
        }
        let around = |pixel| Rect::of_pixel(pixel).grown(SOFT_EDGE).intersection(self.bounds());
        let is_near_ground = |pixel| self.overlaps(around(pixel), Layer::Shots);
        let destructible = self.table.destructible();
        let neighbours = || around(pixel).pixels();
        // An edge either fades into clear sky or fills a narrow gap. Translucent scenery does neither.
        is_near_ground(pixel)
            && neighbours().any(|near| destructible.contains(self.material_at(near)))
            && (neighbours().any(|near| picture.colour_at(near)[3] == 0)
                || neighbours().all(is_near_ground))
    }
}

/// Finds the commonest colour in bounded memory, by Misra and Gries' method. It is exact for up to
/// `SLOTS` colours. With more, it can only confuse colours that are almost equally common.
#[derive(Default)]
struct ColourCounter {
    counts: FxHashMap<u32, u64>,
    /// The latest colour, and how many times in a row it was added.
    run: (Colour, u64),
}

impl ColourCounter {
    const SLOTS: usize = 1024;

    #[inline]
    fn add_all(&mut self, colours: &[Colour]) {
        for run in colours.chunk_by(|a, b| a == b) {
            let colour = if run[0][3] == 0 { CLEAR } else { run[0] };
            if colour != self.run.0 {
                self.end_run();
                self.run.0 = colour;
            }
            self.run.1 += run.len() as u64;
        }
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
        let best = self.counts.into_iter().max_by_key(|&(colour, count)| (count, colour));
        best.map(|(colour, _)| colour.to_le_bytes())
    }
}
