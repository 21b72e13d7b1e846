//! Text: in built-in bitmap fonts, or as [`Lettering`](super::Lettering) where those lack a letter.

use std::convert::Infallible;

use embedded_graphics::mono_font::{
    MonoFont, MonoTextStyle, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9,
    iso_8859_13,
};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Size};
use embedded_graphics::text::{Baseline, Text};
use unicode_segmentation::UnicodeSegmentation;
use wormcast::{Colour, Rect};

use super::canvas::Canvas;
use super::palette::INK;

#[derive(Clone, Copy)]
pub enum Font {
    Small,
    Normal,
    Heading,
}

/// One size in Western, Central European, Cyrillic, Greek, Turkish and Baltic letters.
macro_rules! alphabets {
    ($size:ident) => {
        &[
            iso_8859_1::$size,
            iso_8859_2::$size,
            iso_8859_5::$size,
            iso_8859_7::$size,
            iso_8859_9::$size,
            iso_8859_13::$size,
        ]
    };
}

impl Font {
    fn alphabets(self) -> &'static [MonoFont<'static>] {
        match self {
            Self::Small => alphabets!(FONT_5X8),
            Self::Normal => alphabets!(FONT_6X10),
            Self::Heading => alphabets!(FONT_8X13_BOLD),
        }
    }

    fn glyphs(self) -> &'static MonoFont<'static> {
        &self.alphabets()[0]
    }

    fn glyphs_for(self, letter: char) -> Option<&'static MonoFont<'static>> {
        let has = |font: &&MonoFont| {
            letter.is_ascii() || font.glyph_mapping.index(letter) != font.glyph_mapping.index('?')
        };
        self.alphabets().iter().find(has)
    }

    /// Returns the width of one letter with its marks. Emoji and the scripts of Asia are square.
    fn advance(self, letter: &str) -> u32 {
        let Size { width, height } = self.glyphs().character_size;
        let is_narrow = |part| matches!(part, ..'\u{900}' | '\u{1e00}'..'\u{2190}');
        if letter.chars().all(is_narrow) { width } else { height + 1 }
    }

    pub fn size(self, text: &str) -> [u32; 2] {
        let width = text.graphemes(true).map(|letter| self.advance(letter)).sum();
        [width, self.glyphs().character_size.height]
    }

    /// Returns how many bytes of these `letters` fit `width` pixels.
    fn fitting<'a>(self, letters: impl Iterator<Item = &'a str>, mut width: u32) -> usize {
        let mut fits = |letter| width.checked_sub(self.advance(letter)).map(|rest| width = rest);
        letters.map_while(|letter| fits(letter).map(|()| letter.len())).sum()
    }

    /// Returns as much of the start of `text` as fits `width` pixels.
    pub fn cut(self, text: &str, width: u32) -> String {
        text[..self.fitting(text.graphemes(true), width)].to_owned()
    }

    /// Returns as much of its end as fits.
    pub fn tail(self, text: &str, width: u32) -> &str {
        &text[text.len() - self.fitting(text.graphemes(true).rev(), width)..]
    }

    /// Breaks `text` into lines that fit `width` pixels: at spaces, where its words allow.
    pub fn wrap(self, text: &str, width: u32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for mut word in text.split_whitespace() {
            while let Some(first) = word.graphemes(true).next() {
                let part;
                (part, word) =
                    word.split_at(self.fitting(word.graphemes(true), width).max(first.len()));
                match lines.last_mut() {
                    Some(line) if self.size(&format!("{line} {part}"))[0] <= width => {
                        line.extend([" ", part]);
                    }
                    _ => lines.push(part.to_owned()),
                }
            }
        }
        lines
    }
}

struct Pen<'a>(&'a mut Canvas, Colour);

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        self.0.size().into()
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, _) in pixels {
            self.0.plot(point.into(), self.1);
        }
        Ok(())
    }
}

impl Canvas {
    /// Writes with the top left corner on `at`.
    pub(crate) fn text(&mut self, text: &str, [mut x, y]: [i32; 2], font: Font, colour: Colour) {
        let is_built_in = |word: &str| word.chars().all(|letter| font.glyphs_for(letter).is_some());
        let words: Vec<_> = text.split_inclusive(' ').collect();
        // Neighbours stay together, since a script may join them or run from right to left.
        for run in words.chunk_by(|a, b| is_built_in(a) == is_built_in(b)).map(<[_]>::concat) {
            if is_built_in(&run) {
                self.bitmap_text(&run, [x, y], font, colour);
            } else {
                let [width, height] = font.size(run.trim_end());
                self.add_lettering(run.trim_end(), Rect::new(x, y, width, height), colour);
            }
            x += font.size(&run)[0] as i32;
        }
    }

    fn bitmap_text(&mut self, text: &str, at: [i32; 2], font: Font, colour: Colour) {
        let advance = font.glyphs().character_size.width as usize;
        for (x, letter) in (at[0]..).step_by(advance).zip(text.chars()) {
            // The fonts' full stop is a small cross, which makes 2.2 read as 2+2.
            if letter == '.' {
                self.fill(
                    Rect::new(x + 1, at[1] + font.glyphs().baseline as i32 - 1, 2, 2),
                    colour,
                );
            } else if let Some(glyphs) = font.glyphs_for(letter).filter(|_| letter != ' ') {
                let style = MonoTextStyle::new(glyphs, BinaryColor::On);
                let bytes = &mut [0; 4];
                let glyph = Text::with_baseline(
                    letter.encode_utf8(bytes),
                    [x, at[1]].into(),
                    style,
                    Baseline::Top,
                );
                let Ok(_) = glyph.draw(&mut Pen(self, colour));
            }
        }
    }

    /// Writes small words side by side on a dark strip, whose top left corner is `at`.
    pub(crate) fn tag(&mut self, words: &[(&str, Colour)], [mut x, y]: [i32; 2]) {
        let width = words.iter().map(|word| Font::Small.size(word.0)[0]).sum::<u32>();
        self.fill(Rect::new(x, y, width + 3, 9), super::palette::faded(INK, 170));
        for &(word, colour) in words {
            self.text(word, [x + 2, y + 1], Font::Small, colour);
            x += Font::Small.size(word)[0] as i32;
        }
    }

    /// Writes in the middle of `area`.
    pub(crate) fn label(&mut self, text: &str, area: Rect, font: Font, colour: Colour) {
        let [width, height] = font.size(text).map(|side| side as i32);
        let at = [
            area.x + (area.width as i32 - width + 1) / 2,
            area.y + (area.height as i32 - height + 1) / 2,
        ];
        self.text(text, at, font, colour);
    }

    /// Writes lines on a dark strip, from the top of `area` down, so that they show on any ground.
    pub(crate) fn caption(&mut self, text: &str, area: Rect, colour: Colour) {
        for (row, line) in (0..).zip(Font::Normal.wrap(text, area.width.saturating_sub(8))) {
            let width = Font::Normal.size(&line)[0] + 8;
            let strip = Rect::new(
                area.x + (area.width as i32 - width as i32) / 2,
                area.y + row * 13,
                width,
                13,
            );
            self.fill(strip, super::palette::faded(INK, 215));
            self.label(&line, strip, Font::Normal, colour);
        }
    }
}

#[test]
fn names_in_other_alphabets_are_not_question_marks() {
    let drawn = |letter: char| {
        let mut canvas = Canvas::new([6, 10]);
        canvas.text(&letter.to_string(), [0, 0], Font::Normal, INK);
        canvas.rgba().to_vec()
    };
    assert!("ЗамокłőğΩé".chars().all(|letter| drawn(letter) != drawn('?')));
}

#[test]
fn words_that_the_fonts_lack_go_to_the_host_whole_until_a_panel_hides_them() {
    let mut canvas = Canvas::new([200, 10]);
    canvas.text("虫🐛: hi مرحبا بكم ok Nguyễn…", [0, 0], Font::Small, INK);
    let placed = |canvas: &Canvas| -> Vec<_> {
        canvas.letterings().iter().map(|words| format!("{} {}", words.area.x, words.text)).collect()
    };
    assert_eq!(placed(&canvas), ["0 虫🐛:", "43 مرحبا بكم", "108 Nguyễn…"]);
    canvas.fill(Rect::new(40, 0, 160, 10), INK);
    assert_eq!(placed(&canvas), ["0 虫🐛:"]);
    assert_eq!(Font::Small.wrap("虫虫虫👩‍🚀 a", 28), ["虫虫虫", "👩‍🚀 a"]);
}
