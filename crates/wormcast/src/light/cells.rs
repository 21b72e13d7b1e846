//! The light map's cells: what fills each, what glows there, and the daylight and glow that reach it.

use super::spread::{brightest, spread};
use crate::geometry::Rect;
use crate::material::{FluidSet, Layer, MaterialSet, Substance};
use crate::picture::image::{CLEAR, Colour};
use crate::terrain::Terrain;

/// Cells are this many pixels a side, or a power of two more if that would make too many.
const SIDE: u32 = 4;
const MAX_CELLS: u64 = 1 << 23;

/// Light is worked out again in blocks of this many cells a side. It dies within one block's width.
const BLOCK: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Air,
    Liquid,
    Ground,
}

impl Fill {
    fn dimming(self) -> u8 {
        match self {
            Self::Air => 16,
            Self::Liquid => 18,
            Self::Ground => 30,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub map: Rect,
    pub side: u32,
    /// All cells, as a rectangle.
    pub bounds: Rect,
    pub fills: Vec<Fill>,
    glows: Vec<Colour>,
    /// For each column, how many cells from the top are open to the sky.
    sky: Vec<i32>,
    pub light: Vec<Colour>,
    /// For each block, whether its light is out of date.
    stale: Vec<bool>,
}

impl Cells {
    pub fn new(map: Rect) -> Self {
        let fits = |side: &u32| map.pixel_count() / u64::from(*side).pow(2) <= MAX_CELLS;
        let side = (0..8).map(|doublings| SIDE << doublings).find(fits).unwrap_or(SIDE << 8);
        let bounds = Rect::new(0, 0, map.width.div_ceil(side), map.height.div_ceil(side));
        let count = bounds.pixel_count() as usize;
        Self {
            map,
            side,
            bounds,
            fills: vec![Fill::Air; count],
            glows: vec![CLEAR; count],
            sky: vec![bounds.bottom(); bounds.width as usize],
            light: vec![CLEAR; count],
            stale: vec![true; shrunk(bounds, BLOCK as u32).pixel_count() as usize],
        }
    }

    #[inline(always)]
    pub fn index(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * self.bounds.width as usize + x as usize
    }

    /// Returns the cells that hold any pixel of `area`.
    pub fn covering(&self, area: Rect) -> Rect {
        shrunk(area.intersection(self.map), self.side)
    }

    /// Reads `area` of the terrain again.
    pub fn read(&mut self, terrain: &Terrain, area: Rect, glows: &[(Substance, Colour)]) {
        let glow_of =
            |own: Substance| glows.iter().rfind(|glow| glow.0 == own).map_or(CLEAR, |glow| glow.1);
        let glowing = glows.iter().filter_map(|glow| match glow.0 {
            Substance::Material(material) => Some(material),
            Substance::Fluid(_) => None,
        });
        let glowing = glowing.collect::<MaterialSet>().with_twins();
        let (cells, liquids) = (self.covering(area), terrain.table.chemistry.liquids());
        let mut changed = Rect::default();
        for cell @ [x, y] in cells.pixels() {
            let pixels =
                Rect::new(x * self.side as i32, y * self.side as i32, self.side, self.side)
                    .intersection(self.map);
            let mut fill =
                if terrain.overlaps(pixels, Layer::Shots) { Fill::Ground } else { Fill::Air };
            let materials = terrain.store.materials_in(pixels, glowing).iter();
            let mut glow =
                materials.map(|material| glow_of(material.firm().into())).fold(CLEAR, brightest);
            terrain.store.count_fluids(pixels, FluidSet::ALL, |fluid, count| {
                glow = if count > 0 { brightest(glow, glow_of(fluid.into())) } else { glow };
                // A few drops of rain do not shut out the sky.
                if fill == Fill::Air && liquids.contains(fluid) && count * 2 > pixels.pixel_count()
                {
                    fill = Fill::Liquid;
                }
            });
            let index = self.index(cell);
            if (self.fills[index], self.glows[index]) != (fill, glow) {
                (self.fills[index], self.glows[index]) = (fill, glow);
                changed = changed.union(Rect::of_pixel(cell));
            }
        }
        self.mark(changed);
        (changed.x..changed.right()).for_each(|x| self.find_sky(x, changed.y));
    }

    /// Finds how far down the sky reaches in a column that has changed from row `top` down.
    fn find_sky(&mut self, x: i32, top: i32) {
        let old = self.sky[x as usize];
        let mut rows = top.min(old)..self.bounds.bottom();
        let new = rows
            .find(|&y| self.fills[self.index([x, y])] != Fill::Air)
            .unwrap_or(self.bounds.bottom());
        self.sky[x as usize] = new;
        self.mark(Rect::between([x, old.min(new)], [x + 1, old.max(new)]));
    }

    fn mark(&mut self, cells: Rect) {
        let blocks = shrunk(self.bounds, BLOCK as u32);
        let reached = if cells.is_empty() {
            cells
        } else {
            cells.grown(BLOCK as u32).intersection(self.bounds)
        };
        for [x, y] in shrunk(reached, BLOCK as u32).pixels() {
            self.stale[y as usize * blocks.width as usize + x as usize] = true;
        }
    }

    /// Works out the light wherever it is out of date, and returns those cells.
    pub fn relight(&mut self, daylight: Colour) -> Vec<Rect> {
        let mut areas: Vec<Rect> = Vec::new();
        for (row, y) in
            self.stale.chunks(self.bounds.width.div_ceil(BLOCK as u32) as usize).zip(0..)
        {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let area =
                    Rect::new(x * BLOCK, y * BLOCK, run.len() as u32 * BLOCK as u32, BLOCK as u32)
                        .intersection(self.bounds);
                x += run.len() as i32;
                let is_above = |above: &&mut Rect| {
                    (above.x, above.width, above.bottom()) == (area.x, area.width, area.y)
                };
                match areas.iter_mut().rev().take(row.len()).find(is_above) {
                    _ if !run[0] => {}
                    Some(above) => above.height += area.height,
                    None => areas.push(area),
                }
            }
        }
        self.stale.fill(false);
        areas.iter().for_each(|&area| self.relight_area(area, daylight));
        areas
    }

    fn relight_area(&mut self, area: Rect, daylight: Colour) {
        let around = area.grown(BLOCK as u32).intersection(self.bounds);
        let columns = around.width as usize;
        let (mut light, mut dimming) = (Vec::new(), Vec::new());
        for y in around.y..around.bottom() {
            let start = self.index([around.x, y]);
            let sources = self.glows[start..][..columns].iter().zip(&self.sky[around.x as usize..]);
            light.extend(
                sources.map(|(&glow, &sky)| if y < sky { brightest(glow, daylight) } else { glow }),
            );
            dimming.extend(self.fills[start..][..columns].iter().map(|fill| fill.dimming()));
        }
        spread(&mut light, &mut dimming, columns);
        for y in area.y..area.bottom() {
            let (start, from) = (
                self.index([area.x, y]),
                (y - around.y) as usize * columns + (area.x - around.x) as usize,
            );
            self.light[start..][..area.width as usize]
                .copy_from_slice(&light[from..][..area.width as usize]);
        }
    }
}

/// Returns the squares of this `side` that hold any of `area`, which has no negative coordinate.
fn shrunk(area: Rect, side: u32) -> Rect {
    let end = [area.right(), area.bottom()].map(|v| (v as u32).div_ceil(side) as i32);
    if area.is_empty() {
        Rect::default()
    } else {
        Rect::between([area.x, area.y].map(|v| v / side as i32), end)
    }
}
