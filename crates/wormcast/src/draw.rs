//! Turning a terrain into RGBA, and finding what needs it again.

use crate::bits::{ones, runs};
use crate::geometry::Rect;
use crate::image::{CLEAR, Colour, Image, over};
use crate::limits::{MAX_CHANGE_PIXELS, MAX_IMAGE_PIXELS};
use crate::material::{Look, Material};
use crate::store::{Plane, Window, windows};
use crate::terrain::Terrain;

/// Where the colours of some pixels come from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Flat(Colour),
    /// Art is a texture as large as the map.
    Texture(&'a Image),
}

impl Source<'_> {
    /// Fills `out` with the colours from `x`, `y` rightward.
    #[inline]
    fn copy(self, x: u32, y: u32, mut out: &mut [Colour]) {
        match self {
            Self::Flat(colour) => out.fill(colour),
            Self::Texture(image) => {
                let row = image.row((y % image.height()) as usize);
                let mut from = &row[(x % image.width()) as usize..];
                while !out.is_empty() {
                    let (part, rest) = out.split_at_mut(from.len().min(out.len()));
                    part.copy_from_slice(&from[..part.len()]);
                    (from, out) = (row, rest);
                }
            }
        }
    }
}

impl Terrain {
    /// Rectangles that hold every pixel whose material or colour differs from that in `older`.
    ///
    /// Keep a clone of what you last drew, and pass it here. The cost follows what changed, and
    /// the answer stays right after a rollback. The rectangles do not overlap, and none has more
    /// than [`MAX_CHANGE_PIXELS`]. If the size, the art or any material's spec differs, they cover the map.
    ///
    /// ```
    /// use wormcast::{Material, Shape, Terrain};
    ///
    /// let mut land = Terrain::from_fn(640, 480, |_, _| Material::DIRT)?;
    /// let mut drawn = land.clone();
    /// let mut rgba = Vec::new();
    ///
    /// land.carve(Shape::circle([30, 30], 8));
    /// for area in land.changed_since(&drawn) {
    ///     land.write_rgba(area, &mut rgba);
    ///     assert_eq!(rgba.len(), 17 * 17 * 4); // Upload this to `area` of your texture.
    /// }
    /// drawn = land.clone();
    /// assert!(land.changed_since(&drawn).is_empty());
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        let comparable = self.bounds() == older.bounds()
            && (&self.front, &self.back) == (&older.front, &older.back)
            && self.catalogue.matches(&older.catalogue);
        if !comparable {
            return self.everything();
        }
        let mut areas: Vec<Rect> = Vec::new();
        for (origin, ours, theirs) in self.grid.unshared(&older.grid) {
            let Some(area) = extent(&ours.difference(theirs)) else { continue };
            let area = area.shifted(origin);
            match areas.last_mut() {
                Some(last)
                    if (last.right(), last.y, last.height) == (area.x, area.y, area.height) =>
                {
                    last.width += area.width;
                }
                _ => areas.push(area),
            }
        }
        areas
    }

    /// The whole map, in bands.
    fn everything(&self) -> Vec<Rect> {
        let rows = (MAX_CHANGE_PIXELS / u64::from(self.width())) as u32;
        let band = |top: i32| Rect::new(0, top, self.width(), rows).intersection(self.bounds());
        (0..self.height() as i32).step_by(rows as usize).map(band).collect()
    }

    /// Replaces what is in `rgba` with the part of `area` that lies in the map, four bytes a pixel
    /// and row by row, up to [`MAX_IMAGE_PIXELS`]. Gives that part.
    pub fn write_rgba(&self, area: Rect, rgba: &mut Vec<u8>) -> Rect {
        let mut area = area.intersection(self.bounds());
        if area.pixel_count() > MAX_IMAGE_PIXELS {
            area.height = (MAX_IMAGE_PIXELS / u64::from(area.width)) as u32;
        }
        rgba.resize(area.width as usize * area.height as usize * 4, 0);
        self.draw(area, rgba.as_chunks_mut().0, area.width as usize);
        area
    }

    /// Redraws `area` in place in `rgba`, a picture of the whole map at four bytes a pixel.
    /// If `rgba` is too short, the rows that it lacks are left out.
    pub fn update_rgba(&self, area: Rect, rgba: &mut [u8]) {
        let (pixels, stride) = (rgba.as_chunks_mut().0, self.width() as usize);
        let rows = (pixels.len() / stride).min(self.height() as usize);
        let area = area.intersection(Rect::new(0, 0, self.width(), rows as u32));
        self.draw(area, &mut pixels[area.y as usize * stride + area.x as usize..], stride);
    }

    /// The colour of one pixel. Outside the map it is transparent.
    pub fn colour_at(&self, pixel: [i32; 2]) -> Colour {
        if !self.grid.contains(pixel) {
            return CLEAR;
        }
        let (tile, [x, y]) = (self.grid.tile(pixel), pixel.map(|v| v as usize % 64));
        let material = tile.material_at(x, y);
        let mut colour = [CLEAR];
        let source = self.source(material, tile.refilled()[y] >> x & 1 != 0);
        source.copy(pixel[0] as u32, pixel[1] as u32, &mut colour);
        match tile.paint().colour_at(x, y) {
            Some(paint) if material != Material::AIR => over(paint, colour[0]),
            _ => colour[0],
        }
    }

    #[inline]
    fn source(&self, material: Material, refilled: bool) -> Source<'_> {
        let art = match material {
            Material::AIR => self.back.as_ref(),
            _ => self.front.as_ref().filter(|_| !refilled),
        };
        match (art, &self.spec(material).look) {
            (Some(image), _) | (None, Look::Texture(image)) => Source::Texture(image),
            (None, Look::Colour(colour)) => Source::Flat(*colour),
        }
    }

    /// `out` starts at the top left pixel of `area`, and has `stride` pixels to a row.
    fn draw(&self, area: Rect, out: &mut [Colour], stride: usize) {
        for Window { origin: [left, top], rows, columns } in windows(area) {
            let tile = self.grid.tile([left, top]);
            let first = columns.trailing_zeros() as usize;
            for (y, (painted, paint)) in rows.clone().zip(tile.paint().rows_from(rows.start)) {
                let map_y = top + y as i32;
                let start =
                    (map_y - area.y) as usize * stride + (left + first as i32 - area.x) as usize;
                let out = &mut out[start..];
                let mut copy = |pixels: u64, material: Material, refilled: bool| {
                    for run in runs(pixels & columns) {
                        let out = &mut out[run.start - first..run.end - first];
                        self.source(material, refilled).copy(
                            left as u32 + run.start as u32,
                            map_y as u32,
                            out,
                        );
                    }
                };
                let (filled, refilled) = (tile.filled()[y], tile.refilled()[y]);
                copy(!filled, Material::AIR, false);
                for material in tile.materials().iter() {
                    let pixels = tile.row_of(material, y);
                    copy(pixels & !refilled, material, false);
                    copy(pixels & refilled, material, true);
                }
                for (x, &colour) in ones(painted).zip(paint) {
                    if (filled & columns) >> x & 1 != 0 {
                        out[x - first] = over(colour, out[x - first]);
                    }
                }
            }
        }
    }
}

/// The smallest rectangle round the set bits.
fn extent(plane: &Plane) -> Option<Rect> {
    let top = plane.iter().position(|&row| row != 0)?;
    let bottom = plane.iter().rposition(|&row| row != 0)? + 1;
    let columns = plane.iter().fold(0, |all, row| all | row);
    let (left, right) = (columns.trailing_zeros(), 64 - columns.leading_zeros());
    Some(Rect::between([left as i32, top as i32], [right as i32, bottom as i32]))
}
