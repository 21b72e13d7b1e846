//! Drawing edges over a window of one tile. Each effect is a few shifts of the bit planes round it.

use super::compose::ScratchBuffer;
use super::edges::{DEPTH_REACH, Edges, REACH};
use crate::geometry::Rect;
use crate::material::{FluidSet, Material, MaterialSet, hot_fluids, hot_materials};
use crate::picture::image::Colour;
use crate::picture::lanes;
use crate::store::{CELL, TILE, Window, windows};
use crate::terrain::Terrain;

/// How far ground drops its shadow, to the right and down.
const SHADOW: [i32; 2] = [3, 4];

/// The columns and rows that are kept before a tile's first.
const LEFT: i32 = 8;
const ABOVE: i32 = DEPTH_REACH as i32;

/// A bit for each pixel in and round one tile.
struct Around([u128; (ABOVE + TILE) as usize + REACH as usize]);

impl Around {
    /// Reads `area`, which lies in the map. `rows(origin)` returns a reader of that tile's rows.
    #[inline(always)]
    fn read<Row: Fn(usize) -> u64>(
        window: &Window,
        area: Rect,
        rows: impl Fn([i32; 2]) -> Row,
    ) -> Self {
        let mut around = Self([0; _]);
        for part in windows(area) {
            let row = rows(part.origin);
            let [dx, dy] = [0, 1].map(|axis| part.origin[axis] - window.origin[axis]);
            for y in part.rows {
                let bits = u128::from(row(y) & part.columns);
                around.0[(y as i32 + dy + ABOVE) as usize] |=
                    if dx < 0 { bits >> (TILE - LEFT) } else { bits << (dx + LEFT) };
            }
        }
        around
    }

    /// Returns a copy in which all of `area` that lies outside `map` is set, so that the map's border has no edge.
    #[cold]
    fn with_outside(&self, window: &Window, area: Rect, map: Rect) -> Self {
        let [left, top] = [window.origin[0] - LEFT, window.origin[1] - ABOVE];
        let before = |x: i32| !u128::MAX.unbounded_shl((x - left).max(0) as u32);
        let mut around = Self(self.0);
        for y in area.y..area.bottom() {
            let inside =
                if (0..map.bottom()).contains(&y) { before(map.right()) & !before(0) } else { 0 };
            around.0[(y - top) as usize] |= !inside;
        }
        around
    }

    /// Returns for each pixel of the tile's row `y` the bit that lies `[dx, dy]` from it.
    #[inline(always)]
    fn at(&self, y: usize, [dx, dy]: [i32; 2]) -> u64 {
        (self.0[(y as i32 + dy + ABOVE) as usize] >> (LEFT + dx)) as u64
    }

    #[inline(always)]
    fn all_beside(&self, y: usize) -> u64 {
        self.at(y, [-1, 0]) & self.at(y, [1, 0]) & self.at(y, [0, -1]) & self.at(y, [0, 1])
    }

    /// Returns the pixels that have a set bit within a disc, whose rows have these half widths from the middle out.
    #[inline(always)]
    fn any_within(&self, y: usize, halves: &[i32]) -> u64 {
        let mut any = 0;
        for (dy, &half) in (0..).zip(halves) {
            let row =
                self.0[(y as i32 - dy + ABOVE) as usize] | self.0[(y as i32 + dy + ABOVE) as usize];
            for dx in -half..=half {
                any |= (row >> (LEFT + dx)) as u64;
            }
        }
        any
    }
}

/// Returns `colour` with so many quarters of its alpha.
#[inline(always)]
fn faded([red, green, blue, alpha]: Colour, quarters: u32) -> Colour {
    [red, green, blue, (u32::from(alpha) * quarters / 4) as u8]
}

pub struct Shader<'a> {
    pub terrain: &'a Terrain,
    pub edges: &'a Edges,
    pub window: &'a Window,
    pub scratch: &'a mut ScratchBuffer,
}

impl Shader<'_> {
    #[inline(always)]
    pub fn draw(&mut self) {
        let (store, window) = (&self.terrain.store, self.window);
        let near = window.area().grown(REACH);
        let liquids = self.terrain.table.chemistry.liquids();
        let has_liquid = store.fluids(window.origin).among(liquids).next().is_some();
        let tall =
            if has_liquid { near.union(near.shifted([0, REACH as i32 - ABOVE])) } else { near };
        let tall = tall.intersection(store.bounds());
        let ground = Around::read(
            window,
            tall,
            #[inline(always)]
            |origin| {
                let filled = store.tile(origin).filled();
                move |y| filled[y]
            },
        );
        let bordered = (!store.bounds().encloses(near))
            .then(|| ground.with_outside(window, near, store.bounds()));
        self.draw_ground(&ground, bordered.as_ref().unwrap_or(&ground));
        if self.terrain.front().is_none() {
            self.draw_seams(&ground);
        }
        if has_liquid {
            self.draw_liquids(&ground, tall, liquids);
        }
        self.draw_glow(near.intersection(store.bounds()));
    }

    /// Blends each colour over its pixels in row `y`. Where they overlap, the first counts.
    #[inline(always)]
    fn blend<const N: usize>(&mut self, y: usize, layers: [(u64, Colour); N], keeps_alpha: bool) {
        let mut left = layers.iter().fold(0, |any, layer| any | layer.0) & self.window.columns;
        while left != 0 {
            let x = (left.trailing_zeros() as usize).min(64 - CELL);
            let own = (left >> x) as u8;
            left &= !(0xff << x);
            let mut top = [0; CELL];
            for &(bits, colour) in layers.iter().rev() {
                top =
                    lanes::select((bits >> x) as u8 & own, [u32::from_le_bytes(colour); CELL], top);
            }
            let Some(group) = self.scratch[y].as_flattened_mut()[x..].first_chunk_mut() else {
                return;
            };
            match keeps_alpha {
                true => lanes::tint(group, top),
                false => lanes::blend_over_ground(group, lanes::masked(!0, top)),
            }
        }
    }

    #[inline(always)]
    fn draw_ground(&mut self, ground: &Around, bordered: &Around) {
        let Edges { outline, highlight, shade, shadow, .. } = *self.edges;
        for y in self.window.rows.clone() {
            let own = ground.at(y, [0, 0]);
            let layers = [
                (own & !bordered.all_beside(y), outline),
                (own & !bordered.at(y, [-1, -2]), highlight),
                (own & !bordered.at(y, [1, 2]), shade),
                (own & !bordered.at(y, [-2, -3]), faded(highlight, 2)),
                (own & !bordered.at(y, [2, 4]), faded(shade, 2)),
                (!own & ground.at(y, SHADOW.map(|v| -v)), shadow),
            ];
            self.blend(y, layers, true);
        }
    }

    /// Outlines each material but dirt where it meets other ground.
    #[inline(always)]
    fn draw_seams(&mut self, ground: &Around) {
        let (store, window) = (&self.terrain.store, self.window);
        let near = window.area().grown(1).intersection(store.bounds());
        let seamless = self.terrain.table.powders().or(MaterialSet::of(Material::DIRT));
        let in_tile = store.tile(window.origin).materials().without(seamless);
        if in_tile.is_empty() {
            return;
        }
        for material in store.materials_in(window.area(), in_tile).iter() {
            let own = Around::read(window, near, |origin| {
                let tile = store.tile(origin);
                move |y| tile.row_among(MaterialSet::of(material), y)
            });
            for y in window.rows.clone() {
                let seam = own.at(y, [0, 0]) & !own.all_beside(y) & ground.all_beside(y);
                self.blend(y, [(seam, faded(self.edges.outline, 2))], true);
            }
        }
    }

    #[inline(always)]
    fn draw_liquids(&mut self, ground: &Around, tall: Rect, liquids: FluidSet) {
        let (store, window) = (&self.terrain.store, self.window);
        let mut covered = Around::read(window, tall, |origin| {
            let fluids = store.fluids(origin);
            move |y| fluids.row_of(liquids, y)
        });
        covered.0.iter_mut().zip(&ground.0).for_each(|(row, ground)| *row |= ground);
        let Edges { surface, depth, .. } = *self.edges;
        let fluids = store.fluids(window.origin);
        for y in window.rows.clone() {
            let liquid = fluids.row_of(liquids, y);
            let cool = liquid & !fluids.row_of(hot_fluids(), y);
            let under =
                |from: i32| (from + 1..=from + 4).fold(!0, |all, up| all & covered.at(y, [0, -up]));
            let mut deep = cool;
            let [first, second, third, fourth] = [0, 4, 8, 12].map(|from| {
                deep &= under(from);
                deep
            });
            let layers = [
                (liquid & !covered.at(y, [0, -1]), surface),
                (liquid & !covered.at(y, [0, -2]), faded(surface, 1)),
                (fourth, depth),
                (third, faded(depth, 3)),
                (second, faded(depth, 2)),
                (first, faded(depth, 1)),
            ];
            self.blend(y, layers, false);
        }
    }

    #[inline(always)]
    fn draw_glow(&mut self, near: Rect) {
        let (store, window) = (&self.terrain.store, self.window);
        let is_hot = |part: Window| {
            !store.tile(part.origin).materials().and(hot_materials()).is_empty()
                || store.fluids(part.origin).among(hot_fluids()).next().is_some()
        };
        if !windows(near).any(is_hot) {
            return;
        }
        let hot = Around::read(window, near, |origin| {
            let (tile, fluids) = (store.tile(origin), store.fluids(origin));
            move |y| tile.row_among(hot_materials(), y) | fluids.row_of(hot_fluids(), y)
        });
        let glow = self.edges.glow;
        for y in window.rows.clone() {
            let cool = !hot.at(y, [0, 0]);
            let layers = [
                (cool & hot.any_within(y, &[1, 1]), glow),
                (cool & hot.any_within(y, &[2, 2, 1]), faded(glow, 2)),
                (cool & hot.any_within(y, &[4, 4, 3, 3, 1]), faded(glow, 1)),
            ];
            self.blend(y, layers, false);
        }
    }
}
