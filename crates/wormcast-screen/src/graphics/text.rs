//! Lettering.

use std::convert::Infallible;

use embedded_graphics::mono_font::{
    MonoFont, MonoTextStyle, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9,
    iso_8859_13,
};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Size};
use embedded_graphics::text::{Baseline, Text};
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

    /// A letter that none has is drawn as a question mark.
    fn glyphs_for(self, letter: char) -> &'static MonoFont<'static> {
        let has =
            |font: &&MonoFont| font.glyph_mapping.index(letter) != font.glyph_mapping.index('?');
        self.alphabets().iter().find(has).unwrap_or(self.glyphs())
    }

    pub fn size(self, text: &str) -> [u32; 2] {
        let Size { width, height } = self.glyphs().character_size;
        [text.chars().count() as u32 * width, height]
    }

    /// As much of `text` as fits `width` pixels.
    pub fn cut(self, text: &str, width: u32) -> String {
        text.chars().take((width / self.glyphs().character_size.width) as usize).collect()
    }

    /// Breaks `text` into lines that fit `width` pixels: at spaces, where its words allow.
    pub fn wrap(self, text: &str, width: u32) -> Vec<String> {
        let most = (width / self.glyphs().character_size.width).max(1) as usize;
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            for part in word.chars().collect::<Vec<_>>().chunks(most) {
                match lines.last_mut() {
                    Some(line) if line.chars().count() + part.len() < most => {
                        line.push(' ');
                        line.extend(part);
                    }
                    _ => lines.push(part.iter().collect()),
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
    pub(crate) fn text(&mut self, text: &str, at: [i32; 2], font: Font, colour: Colour) {
        let advance = font.glyphs().character_size.width as usize;
        for (x, letter) in (at[0]..).step_by(advance).zip(text.chars()) {
            // The fonts' full stop is a small cross, which makes 2.2 read as 2+2.
            if letter == '.' {
                self.fill(
                    Rect::new(x + 1, at[1] + font.glyphs().baseline as i32 - 1, 2, 2),
                    colour,
                );
            } else if letter != ' ' {
                let style = MonoTextStyle::new(font.glyphs_for(letter), BinaryColor::On);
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
