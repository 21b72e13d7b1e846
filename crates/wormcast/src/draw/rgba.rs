//! Turning a terrain into RGBA.

use std::cell::RefCell;

use multiversion::multiversion;

use super::compose::{Easel, Painter};
use crate::geometry::Rect;
use crate::limits::MAX_IMAGE_PIXELS;
use crate::material::Material;
use crate::material::textures::WATER;
use crate::picture::image::{CLEAR, Colour, over};
use crate::store::{Mark, windows};
use crate::terrain::Terrain;

/// An area of up to this many pixels is drawn a pixel at a time, which is quicker than in coats.
const FEW_PIXELS: u64 = 4;

thread_local! {
    /// Kept, because clearing one for each call would take longer than a small area does.
    static EASEL: RefCell<Easel> = const { RefCell::new([[[0; 8]; 8]; 64]) };
}

impl Terrain {
    /// Replaces what is in `rgba` with the part of `area` that lies in the map, four bytes a pixel
    /// and row by row, up to [`MAX_IMAGE_PIXELS`]. Gives that part.
    #[inline]
    pub fn write_rgba(&self, area: Rect, rgba: &mut Vec<u8>) -> Rect {
        let area = self.held(area);
        rgba.resize(area.width as usize * area.height as usize * 4, 0);
        self.draw(area, rgba.as_chunks_mut().0, area.width as usize);
        area
    }

    /// The part of `area` that lies in the map, and of that as many rows as an image can have.
    #[inline]
    pub(crate) fn held(&self, area: Rect) -> Rect {
        let mut area = area.intersection(self.bounds());
        if area.pixel_count() > MAX_IMAGE_PIXELS {
            area.height = (MAX_IMAGE_PIXELS / u64::from(area.width)) as u32;
        }
        area
    }

    /// Redraws `area` in place in `rgba`, a picture of the whole map at four bytes a pixel.
    /// If `rgba` is too short, the rows that it lacks are left out.
    pub fn update_rgba(&self, area: Rect, rgba: &mut [u8]) {
        let pixels = rgba.as_chunks_mut().0;
        let stride = self.width() as usize;
        let rows = (pixels.len() / stride).min(self.height() as usize);
        let area = area.intersection(Rect::new(0, 0, self.width(), rows as u32));
        self.draw(area, &mut pixels[area.y as usize * stride + area.x as usize..], stride);
    }

    /// The colour of one pixel. Outside the map it is transparent.
    #[inline]
    pub fn colour_at(&self, pixel: [i32; 2]) -> Colour {
        if !self.store.contains(pixel) {
            return CLEAR;
        }
        let material = self.store.material_at(pixel);
        if material == Material::AIR {
            let behind = self.colour_behind(pixel);
            return if self.store.is_water(pixel) { over(WATER, behind) } else { behind };
        }
        let (paint, mark) = self.store.looks_at(pixel);
        if paint[3] == 255 || matches!(mark, Some(Mark::Bare)) {
            return paint;
        }
        let art = self.front().filter(|_| mark.is_none());
        over(
            paint,
            art.map_or_else(
                || self.spec(material).look.colour_at(pixel),
                |art| art.colour_at(pixel),
            ),
        )
    }

    /// What a pixel of the map shows when it is air.
    #[inline]
    pub(crate) fn colour_behind(&self, pixel: [i32; 2]) -> Colour {
        self.back().map_or_else(
            || self.spec(Material::AIR).look.colour_at(pixel),
            |back| back.colour_at(pixel),
        )
    }

    /// `out` starts at the top left pixel of `area`, and has `stride` pixels to a row.
    #[inline]
    fn draw(&self, area: Rect, out: &mut [Colour], stride: usize) {
        if area.pixel_count() <= FEW_PIXELS {
            self.draw_pixels(area, out, stride);
        } else {
            EASEL.with_borrow_mut(|easel| draw_in_coats(self, area, out, stride, easel));
        }
    }

    fn draw_pixels(&self, area: Rect, out: &mut [Colour], stride: usize) {
        for row in 0..area.height as usize {
            for column in 0..area.width as usize {
                out[row * stride + column] =
                    self.colour_at([area.x + column as i32, area.y + row as i32]);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn draw_in_coats(
    terrain: &Terrain,
    area: Rect,
    out: &mut [Colour],
    stride: usize,
    easel: &mut Easel,
) {
    for window in windows(area) {
        let part = window.area();
        let out = &mut out[(part.y - area.y) as usize * stride + (part.x - area.x) as usize..];
        let mut painter = Painter::new(terrain, &window, easel);
        if painter.would_overrun_art() {
            terrain.draw_pixels(part, out, stride);
        } else {
            painter.draw();
            painter.copy_to(out, stride);
        }
    }
}
