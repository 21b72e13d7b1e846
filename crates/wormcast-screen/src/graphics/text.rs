//! Lettering.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii, iso_8859_1};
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

impl Font {
    fn glyphs(self) -> &'static MonoFont<'static> {
        match self {
            Self::Small => &iso_8859_1::FONT_5X8,
            Self::Normal => &iso_8859_1::FONT_6X10,
            Self::Heading => &ascii::FONT_8X13_BOLD,
        }
    }

    pub fn size(self, text: &str) -> [u32; 2] {
        let Size { width, height } = self.glyphs().character_size;
        [text.chars().count() as u32 * width, height]
    }

    /// As much of `text` as fits `width` pixels.
    pub fn cut(self, text: &str, width: u32) -> String {
        text.chars().take((width / self.glyphs().character_size.width) as usize).collect()
    }

    /// Breaks `text` at spaces into lines that fit `width` pixels, where its words allow.
    pub fn wrap(self, text: &str, width: u32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.size(line)[0] + self.size(word)[0] < width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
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
        pixels.into_iter().for_each(|Pixel(point, _)| self.0.plot(point.into(), self.1));
        Ok(())
    }
}

impl Canvas {
    /// Writes with the top left corner on `at`.
    pub(crate) fn text(&mut self, text: &str, at: [i32; 2], font: Font, colour: Colour) {
        let style = MonoTextStyle::new(font.glyphs(), BinaryColor::On);
        // The fonts' full stop is a small cross, which makes 2.2 read as 2+2.
        let Ok(_) = Text::with_baseline(&text.replace('.', " "), at.into(), style, Baseline::Top)
            .draw(&mut Pen(self, colour));
        let (advance, baseline) = (font.size(".")[0] as i32, font.glyphs().baseline as i32);
        for (place, _) in (0..).zip(text.chars()).filter(|&(_, letter)| letter == '.') {
            self.fill(Rect::new(at[0] + place * advance + 1, at[1] + baseline - 1, 2, 2), colour);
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
