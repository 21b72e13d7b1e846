//! Edits to a store. Each operation clips to the map and logs its dirty rectangle.

use multiversion::multiversion;

use super::Store;
use super::fluids::Fluids;
use super::log::Effect;
use super::looks::{CELL, Looks, Mark};
use super::plane::{self, Coverage, EMPTY, Plane, Word};
use super::sparse::Leaf;
use super::stencil::Stencil;
#[cfg(feature = "save")]
use super::tile::Tile;
use super::view::TileView;
use super::wear::Wear;
use super::window::windows;
use crate::geometry::Rect;
use crate::geometry::bits::ones;
use crate::limits::MAX_PAINTED;
use crate::material::{Material, MaterialSet, Tally};
use crate::picture::image::{Colour, Image, over};
use crate::picture::lanes;

/// Rectangles of up to `FEW_ROWS` rows are carved row by row, and those of up to `FEW_PIXELS`
/// pixels are painted pixel by pixel. That is faster than setting up whole bands.
const FEW_ROWS: u32 = 4;
const FEW_PIXELS: u64 = 8;

/// Where paint gets its colours.
#[derive(Clone, Copy)]
pub enum PaintSource<'a> {
    Flat(Colour),
    /// An image, and the position of its top left pixel. The image must cover the painted area.
    Picture(&'a Image, [i32; 2]),
}

pub struct FillOptions<'a> {
    pub material: Material,
    /// The materials that the fill leaves unchanged. The set may include air.
    pub spared: MaterialSet,
    /// Whether to mark filled pixels as refilled, which is needed if the terrain has front art.
    pub marks: bool,
    /// Colours that show instead of the material's look.
    pub source: Option<PaintSource<'a>>,
}

impl Store {
    /// Turns the pixels whose material is in `among` to air, and counts them in `removed`.
    #[inline]
    pub fn carve(
        &mut self,
        stencil: Stencil,
        reach: Rect,
        among: MaterialSet,
        removed: &mut Tally,
    ) {
        if matches!(stencil, Stencil::Full) && reach.height <= FEW_ROWS {
            carve_rows(self, reach, among, removed);
        } else {
            carve(self, stencil, reach, among, removed);
        }
        if !removed.is_empty() {
            self.clear_wear_of_air(reach);
            self.log.record(reach, Effect::Removal);
        }
    }

    /// Turns every pixel under the stencil to air and frees its paint, for ground that moves on.
    #[cfg(feature = "physics")]
    pub fn lift(&mut self, stencil: Stencil, reach: Rect) {
        let lift_tile = |store: &mut Self, origin, coverage: &mut Coverage| {
            store.carve_tile(origin, coverage, MaterialSet::NON_AIR, &mut Tally::default());
            if coverage.count() > 0
                && store.looks.get(origin).is_some_and(|looks| !looks.is_empty())
            {
                store.looks.entry(origin).wipe(coverage);
                store.looks.prune(origin);
            }
        };
        stencil.for_each_tile(reach, self, |_, _| true, lift_tile);
        if !reach.is_empty() {
            self.clear_wear_of_air(reach);
            self.log.record(reach, Effect::Materials);
        }
    }

    #[inline(always)]
    fn carve_tile(
        &mut self,
        origin: [i32; 2],
        coverage: &mut Coverage,
        among: MaterialSet,
        removed: &mut Tally,
    ) {
        let tile = self.grid.tile(origin);
        tile.exclude(coverage, tile.materials().without(among));
        // Avoid copying a shared tile when the carve removes nothing, or everything.
        match coverage.restrict(tile.filled()) {
            0 => {}
            count if count == tile.filled_count() => self.clear_tile(origin, removed),
            count => self.grid.edit(
                origin,
                #[inline(always)]
                |tile| tile.remove(coverage, count, among, removed),
            ),
        }
    }

    fn clear_tile(&mut self, origin: [i32; 2], removed: &mut Tally) {
        for (material, count) in self.grid.tile(origin).counts() {
            removed.add(material, count.into());
        }
        self.grid.make_uniform(origin, Material::AIR);
        self.looks.set(origin, Looks::default());
    }

    /// Returns the number of pixels filled, and counts the pixels that they replaced in `removed`.
    pub fn fill(
        &mut self,
        stencil: Stencil,
        reach: Rect,
        options: &FillOptions,
        removed: &mut Tally,
    ) -> u64 {
        if options.material == Material::AIR {
            self.carve(stencil, reach, MaterialSet::NON_AIR.without(options.spared), removed);
            return 0;
        }
        let mut added = 0;
        stencil.for_each_tile(
            reach,
            self,
            |_, _| true,
            |store, origin, coverage| {
                added += u64::from(store.fill_tile(origin, coverage, options, removed))
            },
        );
        if added > 0 {
            self.log.record(
                reach,
                if removed.is_empty() { Effect::Materials } else { Effect::Removal },
            );
        }
        added
    }

    fn fill_tile(
        &mut self,
        origin: [i32; 2],
        coverage: &mut Coverage,
        options: &FillOptions,
        removed: &mut Tally,
    ) -> u32 {
        let tile = self.grid.tile(origin);
        if options.spared.contains(Material::AIR) {
            coverage.restrict(tile.filled());
        }
        let spared = tile.plane_of(options.spared);
        coverage.update(&spared, |coverage, spared| coverage & !spared);
        let count = coverage.count();
        if count == 0 {
            return 0;
        }
        self.grid.edit(origin, |tile| {
            let mut replaced = coverage.clone();
            let replaced_count = replaced.restrict(tile.filled());
            tile.remove(&replaced, replaced_count, MaterialSet::NON_AIR, removed);
            tile.add(coverage, options.material);
        });
        if !self.wear.is_empty() {
            self.copy_wear(origin, &coverage.plane(), Wear::NONE);
        }
        if options.marks
            || options.source.is_some()
            || self.looks.get(origin).is_some_and(|looks| !looks.is_empty())
        {
            let looks = self.looks.entry(origin);
            fill_looks(looks, origin, coverage, options);
            if looks.is_empty() {
                self.looks.prune(origin);
            }
        }
        count
    }

    /// Copies pixels from `earlier`, a store of the same size. Returns the number of changed pixels
    /// that end up non-air, and counts the non-air pixels that were overwritten in `removed`.
    /// Refill marks are copied only if `has_art` is set.
    pub fn restore(
        &mut self,
        stencil: Stencil,
        reach: Rect,
        earlier: &Self,
        has_art: bool,
        removed: &mut Tally,
    ) -> u64 {
        let mut added = 0;
        let restore_tile = |store: &mut Self, origin, coverage: &mut Coverage| {
            let old = TileView { fluids: Fluids::NONE, ..earlier.view(origin) };
            if coverage
                .restrict(&TileView { fluids: Fluids::NONE, ..store.view(origin) }.difference(old))
                == 0
            {
                return;
            }
            store.carve_tile(origin, &mut coverage.clone(), MaterialSet::NON_AIR, removed);
            let part = |plane: &Plane| {
                let mut part = coverage.clone();
                part.restrict(plane);
                part
            };
            for material in old.tile.materials().iter() {
                let options = FillOptions {
                    material,
                    spared: MaterialSet::NON_AIR,
                    marks: false,
                    source: None,
                };
                let mut pixels = part(&old.tile.plane_of(MaterialSet::of(material)));
                added += u64::from(store.fill_tile(origin, &mut pixels, &options, removed));
            }
            store.copy_wear(origin, &coverage.plane(), old.wear);
            let looks = store.looks.entry(origin);
            looks.paint(&part(&old.painted()), |x, y| {
                old.paint_cell(x / CELL, y / CELL).map_or([0; 8], |cell| cell[y % CELL])
            });
            looks.mark(Mark::Bare, &part(&old.marked(Mark::Bare)));
            if has_art {
                looks.mark(Mark::Refilled, &part(&old.marked(Mark::Refilled)));
            }
            store.looks.prune(origin);
        };
        stencil.for_each_tile(reach, self, |_, _| true, restore_tile);
        if added > 0 || !removed.is_empty() {
            self.log.record(reach, Effect::Materials);
        }
        added
    }

    /// Paints the pixels whose material is in `among`, and returns how many it painted.
    #[inline]
    pub fn paint(
        &mut self,
        stencil: Stencil,
        reach: Rect,
        among: MaterialSet,
        source: PaintSource,
    ) -> u64 {
        let painted = match (stencil, source) {
            (Stencil::Full, PaintSource::Flat(colour)) if reach.pixel_count() <= FEW_PIXELS => {
                self.paint_pixels(reach, among, colour)
            }
            _ => paint(self, stencil, reach, among, source),
        };
        if painted > 0 {
            self.log.record(reach, Effect::Looks);
        }
        painted
    }

    fn paint_pixels(&mut self, reach: Rect, among: MaterialSet, colour: Colour) -> u64 {
        let mut painted = 0;
        for window in windows(reach) {
            let tile = self.grid.tile(window.origin);
            let row = |y: usize| tile.row_among(among, y) & window.columns;
            if window.rows.clone().all(|y| row(y) == 0) {
                continue;
            }
            let looks = self.looks.entry(window.origin);
            for y in window.rows.clone() {
                for x in ones(row(y)) {
                    let paint = looks.paint_mut(x, y);
                    // Not reading the old paint spares a wait for memory.
                    let mixed =
                        if colour[3] == 255 { colour } else { over(colour, paint.to_le_bytes()) };
                    *paint = u32::from_le_bytes(mixed);
                    painted += 1;
                }
            }
        }
        painted
    }

    /// Calls `visit` with each row of pixels that is under the stencil and of a material in
    /// `among`, until `visit` returns false.
    pub fn for_each_word(
        &self,
        stencil: Stencil,
        reach: Rect,
        among: MaterialSet,
        mut visit: impl FnMut(Word) -> bool,
    ) {
        stencil.for_each_tile(
            reach,
            &mut true,
            |goes_on, _| *goes_on,
            |goes_on, origin, coverage| {
                let tile = self.grid.tile(origin);
                let word = |y: usize| Word {
                    start: [origin[0], origin[1] + y as i32],
                    bits: coverage.bits[y] & tile.row_among(among, y),
                };
                *goes_on = coverage.rows().map(word).all(&mut visit);
            },
        );
    }

    /// Changes which materials are solid in each layer.
    pub fn set_solid_sets(&mut self, solid_sets: [MaterialSet; 2]) {
        self.grid = self.grid.with_solid_sets(solid_sets);
    }

    /// Logs the whole map as dirty, after a change outside the store, such as new art.
    pub fn log_whole_map(&mut self, effect: Effect) {
        self.log.record(self.bounds(), effect);
    }

    pub fn clear_refill_marks(&mut self) {
        for origin in self.looks.origins() {
            self.looks.entry(origin).set_marked(Mark::Refilled, EMPTY);
            self.looks.prune(origin);
        }
    }

    /// Replaces a whole tile. Returns the heap bytes that the tile now uses.
    #[cfg(feature = "save")]
    pub fn replace_tile(
        &mut self,
        origin: [i32; 2],
        tile: Tile,
        looks: Looks,
        fluids: Fluids,
        wear: Wear,
    ) -> usize {
        let effect = if tile.difference(self.grid.tile(origin)) == EMPTY {
            Effect::Fluids
        } else {
            Effect::Materials
        };
        let looks = if tile.filled_count() == 0 { Looks::default() } else { looks };
        let looks_bytes = if looks.is_empty() { 0 } else { looks.bytes() + 4 * size_of::<Looks>() };
        self.looks.set(origin, looks);
        let layer_bytes = fluids.bytes() + wear.bytes();
        self.fluids.set(origin, fluids);
        self.set_wear(origin, wear);
        if effect == Effect::Materials {
            self.grid.edit(origin, |own| *own = tile);
        }
        self.log.record(plane::area_of(origin).intersection(self.bounds()), effect);
        let tile = self.grid.tile(origin);
        looks_bytes + layer_bytes + if tile.uniform().is_some() { 0 } else { tile.bytes() }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn carve(
    store: &mut Store,
    stencil: Stencil,
    reach: Rect,
    among: MaterialSet,
    removed: &mut Tally,
) {
    stencil.for_each_tile(
        reach,
        store,
        #[inline(always)]
        |store, origin| !store.grid.tile(origin).materials().and(among).is_empty(),
        #[inline(always)]
        |store, origin, coverage| store.carve_tile(origin, coverage, among, removed),
    );
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn carve_rows(store: &mut Store, reach: Rect, among: MaterialSet, removed: &mut Tally) {
    for window in windows(reach) {
        let tile = store.grid.tile(window.origin);
        if window.rows.clone().all(|y| tile.row_among(among, y) & window.columns == 0) {
            continue;
        }
        store.grid.edit(
            window.origin,
            #[inline(always)]
            |tile| {
                for y in window.rows.clone() {
                    tile.remove_row(y, tile.row_among(among, y) & window.columns, removed);
                }
            },
        );
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn paint(
    store: &mut Store,
    stencil: Stencil,
    reach: Rect,
    among: MaterialSet,
    source: PaintSource,
) -> u64 {
    let mut painted = 0;
    // The limit counts whole tiles, because a tile with any paint can use as much memory as a fully
    // painted one.
    let mut tiles_left = MAX_PAINTED / plane::PIXELS as u64;
    stencil.for_each_tile(
        reach,
        store,
        #[inline(always)]
        |store, origin| !store.grid.tile(origin).materials().and(among).is_empty(),
        #[inline(always)]
        |store, origin, coverage| {
            let tile = store.grid.tile(origin);
            tile.exclude(coverage, tile.materials().without(among));
            let count = coverage.restrict(tile.filled());
            if count > 0 && tiles_left > 0 {
                tiles_left -= 1;
                painted += u64::from(count);
                paint_cover(store.looks.entry(origin), origin, coverage, source);
            }
        },
    );
    painted
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn fill_looks(looks: &mut Looks, origin: [i32; 2], coverage: &mut Coverage, options: &FillOptions) {
    looks.wipe(coverage);
    if options.marks {
        looks.mark(Mark::Refilled, coverage);
    }
    if let Some(source) = options.source {
        paint_cover(looks, origin, coverage, source);
        looks.exclude_opaque(coverage);
        looks.mark(Mark::Bare, coverage);
    }
}

#[inline(always)]
fn paint_cover(looks: &mut Looks, origin: [i32; 2], coverage: &Coverage, source: PaintSource) {
    match source {
        PaintSource::Flat(colour) => looks.paint(
            coverage,
            #[inline(always)]
            |_, _| [u32::from_le_bytes(colour); 8],
        ),
        PaintSource::Picture(image, at) => looks.paint(
            coverage,
            #[inline(always)]
            |x, y| {
                lanes::load_at(image, [origin[0] - at[0] + x as i32, origin[1] - at[1] + y as i32])
            },
        ),
    }
}
