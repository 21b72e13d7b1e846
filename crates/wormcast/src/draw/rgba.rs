//! Turning a terrain into RGBA.

use std::cell::RefCell;

use multiversion::multiversion;

use super::compose::{Aligned, Painter, ScratchBuffer, copy_out};
use super::shading::Shader;
use crate::geometry::Rect;
use crate::limits::MAX_IMAGE_PIXELS;
use crate::material::Material;
use crate::material::padded_look::PaddedLook;
use crate::picture::image::{CLEAR, Colour, over};
use crate::store::{Mark, Plane, TILE, windows};
use crate::terrain::Terrain;
use crate::theme::dressing::Dressing;

/// Areas of up to this many pixels are drawn pixel by pixel, which is faster than compositing in
/// passes.
const FEW_PIXELS: u64 = 4;

thread_local! {
    /// Reused between calls, because zeroing a new buffer takes longer than drawing a small area.
    static SCRATCH: RefCell<Aligned> = const { RefCell::new(Aligned([[[0; 8]; 8]; 64])) };
}

impl Terrain {
    /// Renders `area` into `rgba`, replacing its contents with four bytes per pixel, row by row.
    ///
    /// Returns the rectangle that was rendered: `area` clipped to the map, and cut off at the
    /// bottom if it has more than [`MAX_IMAGE_PIXELS`] pixels.
    #[inline]
    pub fn write_rgba(&self, area: Rect, rgba: &mut Vec<u8>) -> Rect {
        self.write_colours(area, rgba, self.has_effects())
    }

    /// Like [`write_rgba`](Self::write_rgba), into the start of memory that you hold, such as a mapped
    /// texture. If that is too short, the rectangle is cut off at the bottom.
    pub fn write_rgba_into(&self, area: Rect, rgba: &mut [u8]) -> Rect {
        let pixels = rgba.as_chunks_mut().0;
        let mut area = self.clip_to_image_limit(area);
        let rows = pixels.len().checked_div(area.width as usize).unwrap_or(0);
        area.height = rows.min(area.height as usize) as u32;
        self.draw(area, pixels, area.width as usize, self.has_effects());
        area
    }

    /// Like `write_rgba`, with the colours that ground takes along when it moves: those without effects.
    pub(crate) fn write_own_colours(&self, area: Rect, rgba: &mut Vec<u8>) {
        self.write_colours(area, rgba, false);
    }

    #[inline]
    fn write_colours(&self, area: Rect, rgba: &mut Vec<u8>, with_effects: bool) -> Rect {
        let area = self.clip_to_image_limit(area);
        rgba.resize(area.width as usize * area.height as usize * 4, 0);
        self.draw(area, rgba.as_chunks_mut().0, area.width as usize, with_effects);
        area
    }

    /// Clips `area` to the map, and then drops bottom rows until it has at most `MAX_IMAGE_PIXELS`
    /// pixels.
    #[inline]
    pub(crate) fn clip_to_image_limit(&self, area: Rect) -> Rect {
        let mut area = area.intersection(self.bounds());
        if area.pixel_count() > MAX_IMAGE_PIXELS {
            area.height = (MAX_IMAGE_PIXELS / u64::from(area.width)) as u32;
        }
        area
    }

    /// Redraws `area` in place in `rgba`, a buffer of the whole map with four bytes per pixel. If
    /// the buffer is too short, the missing rows are skipped.
    pub fn update_rgba(&self, area: Rect, rgba: &mut [u8]) {
        let pixels = rgba.as_chunks_mut().0;
        let stride = self.width() as usize;
        let rows = (pixels.len() / stride).min(self.height() as usize);
        let area = area.intersection(Rect::new(0, 0, self.width(), rows as u32));
        self.draw(
            area,
            &mut pixels[area.y as usize * stride + area.x as usize..],
            stride,
            self.has_effects(),
        );
    }

    /// Returns the rendered colour of one pixel, or transparent for a pixel outside the map.
    #[inline]
    pub fn colour_at(&self, pixel: [i32; 2]) -> Colour {
        if !self.has_effects() {
            return self.own_colour_at(pixel);
        }
        let mut colour = [CLEAR];
        self.draw(Rect::of_pixel(pixel).intersection(self.bounds()), &mut colour, 1, true);
        colour[0]
    }

    /// Like `colour_at`, without edges and without the scenery that stands or hangs.
    #[inline]
    pub(crate) fn own_colour_at(&self, pixel: [i32; 2]) -> Colour {
        if !self.store.contains(pixel) {
            return CLEAR;
        }
        let material = self.store.material_at(pixel);
        if material == Material::AIR {
            let behind = self.colour_behind(pixel);
            let wet = |fluid| over(self.fluid_spec(fluid).look.colour_at(pixel), behind);
            return self.store.fluid_at(pixel).map_or(behind, wet);
        }
        let (paint, mark) = self.store.looks_at(pixel);
        if let Some(dressing) = self.dressing() {
            return self.themed_colour(dressing, pixel, material, paint, mark);
        }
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

    /// Returns a pixel's paint if that plainly hides all under it. A tiny area to draw is most often such a drop.
    #[inline(always)]
    pub(super) fn opaque_paint_at(&self, pixel: [i32; 2]) -> Option<Colour> {
        let paint = self.store.visible_paint_at(pixel);
        let is_old = |dressing: &Dressing| dressing.original.looks_at(pixel).0 == paint;
        (paint[3] == 255 && !self.dressing().is_some_and(is_old)).then_some(paint)
    }

    fn themed_colour(
        &self,
        dressing: &Dressing,
        pixel: [i32; 2],
        material: Material,
        paint: Colour,
        mark: Option<Mark>,
    ) -> Colour {
        let (old_paint, old_mark) = dressing.original.looks_at(pixel);
        let is_refilled = self
            .store
            .view(pixel)
            .looks
            .marked(Mark::Refilled)
            .is_some_and(|marked| has(marked, pixel));
        let is_bare = |mark| matches!(mark, Some(Mark::Bare));
        let paint = if paint == old_paint && !is_refilled { CLEAR } else { paint };
        if paint[3] == 255 || is_bare(mark) && (is_refilled || !is_bare(old_mark)) {
            return paint;
        }
        let look = self.look_of(material).look.colour_at(pixel);
        let decor = dressing.decor(pixel).ground.as_ref().filter(|_| !is_refilled);
        over(
            paint,
            decor.map_or(look, |baked| {
                over(baked[(pixel[1] % TILE * TILE + pixel[0] % TILE) as usize], look)
            }),
        )
    }

    /// Returns a material's look: the theme's, or else its own.
    #[inline(always)]
    pub(super) fn look_of(&self, material: Material) -> &PaddedLook {
        self.dressing()
            .and_then(|dressing| dressing.look(material))
            .unwrap_or(self.table.padded_look(material))
    }

    /// Returns the background colour at a map pixel, which is drawn when that pixel is air.
    #[inline]
    pub(crate) fn colour_behind(&self, pixel: [i32; 2]) -> Colour {
        let walled = self.dressing().filter(|dressing| has(&dressing.decor(pixel).wall, pixel));
        let look = walled
            .and_then(|dressing| dressing.wall.as_ref())
            .unwrap_or(self.look_of(Material::AIR));
        self.back().map_or_else(|| look.look.colour_at(pixel), |back| back.colour_at(pixel))
    }

    /// Renders `area` into `out`, which starts at the area's top left pixel and has `stride` pixels
    /// per row.
    #[inline]
    fn draw(&self, area: Rect, out: &mut [Colour], stride: usize, with_effects: bool) {
        if area.pixel_count() <= FEW_PIXELS && (!with_effects || self.is_far_from_edges(area)) {
            self.draw_pixels(area, out, stride);
        } else {
            SCRATCH.with_borrow_mut(|scratch| {
                let (corner, size) = ([area.x, area.y], [area.width, area.height]);
                draw_in_passes(self, corner, size, out, stride, with_effects, &mut scratch.0)
            });
        }
    }

    #[inline]
    fn draw_pixels(&self, area: Rect, out: &mut [Colour], stride: usize) {
        for row in 0..area.height as usize {
            for column in 0..area.width as usize {
                let pixel = [area.x + column as i32, area.y + row as i32];
                out[row * stride + column] =
                    self.opaque_paint_at(pixel).unwrap_or_else(|| self.own_colour_at(pixel));
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn draw_in_passes(
    terrain: &Terrain,
    corner: [i32; 2],
    size: [u32; 2],
    out: &mut [Colour],
    stride: usize,
    with_effects: bool,
    scratch: &mut ScratchBuffer,
) {
    // The area comes in two halves, which fit registers. Reading it from the stack would stall.
    let area = Rect::new(corner[0], corner[1], size[0], size[1]);
    for window in windows(area) {
        let part = window.area();
        let out = &mut out[(part.y - area.y) as usize * stride + (part.x - area.x) as usize..];
        let mut painter = Painter::new(terrain, &window, scratch);
        if area.pixel_count() > FEW_PIXELS || !painter.draw_drop() {
            painter.draw(with_effects);
        }
        if let Some(edges) = terrain.edges.as_ref().filter(|_| with_effects) {
            Shader { terrain, edges, window: &window, scratch }.draw();
        }
        copy_out(scratch, &window, out, stride);
    }
}

#[inline(always)]
fn has(plane: &Plane, [x, y]: [i32; 2]) -> bool {
    plane[(y % TILE) as usize] >> (x % TILE) & 1 != 0
}
