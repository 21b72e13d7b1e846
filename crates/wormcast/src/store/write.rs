//! Changing a store. Each operation clips to the map, and notes itself in the log.

use multiversion::multiversion;

use super::Store;
use super::log::Effect;
use super::looks::{CELL, Looks, Mark};
use super::plane::{self, Cover, EMPTY, Plane, Word};
use super::sparse::Leaf;
use super::stencil::Stencil;
#[cfg(feature = "save")]
use super::tile::Tile;
use super::view::TileView;
use super::window::windows;
use crate::geometry::Rect;
use crate::geometry::bits::ones;
use crate::limits::MAX_PAINTED;
use crate::material::{Material, MaterialSet, Tally};
use crate::picture::image::{Colour, Image, over};
use crate::picture::lanes;

/// A rectangle of up to this many rows is carved a row at a time, and one of up to this many pixels
/// is painted a pixel at a time. That is quicker than setting up for whole bands.
const FEW_ROWS: u32 = 4;
const FEW_PIXELS: u64 = 8;

/// Where paint gets its colours.
#[derive(Clone, Copy)]
pub enum Ink<'a> {
    Flat(Colour),
    /// With its top left pixel on this one. It must cover what is painted.
    Picture(&'a Image, [i32; 2]),
}

pub struct Filling<'a> {
    pub material: Material,
    /// What it leaves as it is. That may be air.
    pub spared: MaterialSet,
    /// Whether there is front art for it to replace.
    pub marks: bool,
    /// Colours that show instead of the material's look.
    pub ink: Option<Ink<'a>>,
}

impl Store {
    /// Turns the pixels of `among` to air, and adds them to `removed`.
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
            self.log.note(reach, Effect::Materials);
        }
    }

    #[inline(always)]
    fn carve_tile(
        &mut self,
        origin: [i32; 2],
        cover: &mut Cover,
        among: MaterialSet,
        removed: &mut Tally,
    ) {
        let tile = self.grid.tile(origin);
        tile.exclude(cover, tile.materials().without(among));
        // A shared tile is not split off just to lose nothing, or everything.
        match cover.restrict(tile.filled()) {
            0 => {}
            count if count == tile.filled_count() => self.clear_tile(origin, removed),
            count => self.grid.edit(
                origin,
                #[inline(always)]
                |tile| tile.remove(cover, count, among, removed),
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

    /// Gives how many pixels it filled, and adds those that it replaced to `removed`.
    pub fn fill(
        &mut self,
        stencil: Stencil,
        reach: Rect,
        filling: &Filling,
        removed: &mut Tally,
    ) -> u64 {
        if filling.material == Material::AIR {
            self.carve(stencil, reach, MaterialSet::MATTER.without(filling.spared), removed);
            return 0;
        }
        let mut added = 0;
        stencil.for_each_tile(
            reach,
            self,
            |_, _| true,
            |store, origin, cover| {
                added += u64::from(store.fill_tile(origin, cover, filling, removed))
            },
        );
        if added > 0 {
            self.log.note(reach, Effect::Materials);
        }
        added
    }

    fn fill_tile(
        &mut self,
        origin: [i32; 2],
        cover: &mut Cover,
        filling: &Filling,
        removed: &mut Tally,
    ) -> u32 {
        let tile = self.grid.tile(origin);
        if filling.spared.contains(Material::AIR) {
            cover.restrict(tile.filled());
        }
        let spared = tile.plane_of(filling.spared);
        cover.update(&spared, |cover, spared| cover & !spared);
        let count = cover.count();
        if count == 0 {
            return 0;
        }
        self.grid.edit(origin, |tile| {
            let mut replaced = cover.clone();
            let replaced_count = replaced.restrict(tile.filled());
            tile.remove(&replaced, replaced_count, MaterialSet::MATTER, removed);
            tile.add(cover, filling.material);
        });
        if filling.marks
            || filling.ink.is_some()
            || self.looks.get(origin).is_some_and(|looks| !looks.is_empty())
        {
            let looks = self.looks.entry(origin);
            looks.wipe(cover);
            if filling.marks {
                looks.mark(Mark::Refilled, cover);
            }
            if let Some(ink) = filling.ink {
                paint_cover(looks, origin, cover, ink);
                for y in cover.rows() {
                    let opaque = ones(cover.bits[y]).filter(|&x| looks.paint_at(x, y)[3] == 255);
                    cover.bits[y] ^= opaque.fold(0, |bits, x| bits | 1 << x);
                }
                looks.mark(Mark::Bare, cover);
            }
            if looks.is_empty() {
                self.looks.prune(origin);
            }
        }
        count
    }

    /// Makes pixels what they are in `earlier`, of the same size. Gives how many of those that differed
    /// are then filled, and adds those that were to `removed`. `has_art` says whether refill marks count.
    pub fn restore(
        &mut self,
        stencil: Stencil,
        reach: Rect,
        earlier: &Self,
        has_art: bool,
        removed: &mut Tally,
    ) -> u64 {
        let mut added = 0;
        let restore_tile = |store: &mut Self, origin, cover: &mut Cover| {
            let old = TileView { water: &EMPTY, ..earlier.view(origin) };
            if cover.restrict(&TileView { water: &EMPTY, ..store.view(origin) }.difference(old))
                == 0
            {
                return;
            }
            store.carve_tile(origin, &mut cover.clone(), MaterialSet::MATTER, removed);
            let part = |plane: &Plane| {
                let mut part = cover.clone();
                part.restrict(plane);
                part
            };
            for material in old.tile.materials().iter() {
                let filling =
                    Filling { material, spared: MaterialSet::MATTER, marks: false, ink: None };
                let mut pixels = part(&old.tile.plane_of(MaterialSet::of(material)));
                added += u64::from(store.fill_tile(origin, &mut pixels, &filling, removed));
            }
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
            self.log.note(reach, Effect::Materials);
        }
        added
    }

    /// Paints the pixels of `among`, and gives their number.
    #[inline]
    pub fn paint(&mut self, stencil: Stencil, reach: Rect, among: MaterialSet, ink: Ink) -> u64 {
        let painted = match (stencil, ink) {
            (Stencil::Full, Ink::Flat(colour)) if reach.pixel_count() <= FEW_PIXELS => {
                self.paint_pixels(reach, among, colour)
            }
            _ => paint(self, stencil, reach, among, ink),
        };
        if painted > 0 {
            self.log.note(reach, Effect::Looks);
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
                    *paint = u32::from_le_bytes(over(colour, paint.to_le_bytes()));
                    painted += 1;
                }
            }
        }
        painted
    }

    /// Calls `visit` with the pixels of `among` that the stencil touches, for as long as it says so.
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
            |goes_on, origin, cover| {
                let tile = self.grid.tile(origin);
                let word = |y: usize| Word {
                    start: [origin[0], origin[1] + y as i32],
                    bits: cover.bits[y] & tile.row_among(among, y),
                };
                *goes_on = cover.rows().map(word).all(&mut visit);
            },
        );
    }

    /// Makes other materials solid.
    pub fn set_stops(&mut self, stops: [MaterialSet; 2]) {
        self.grid = self.grid.with_stops(stops);
    }

    /// Notes that every pixel may have changed, for a reason that lies outside the store.
    pub fn note_everything(&mut self, effect: Effect) {
        self.log.note(self.bounds(), effect);
    }

    pub fn clear_refill_marks(&mut self) {
        for origin in self.looks.origins() {
            self.looks.entry(origin).set_marked(Mark::Refilled, EMPTY);
            self.looks.prune(origin);
        }
    }

    /// Replaces a tile whole. Gives the heap bytes that it now takes.
    #[cfg(feature = "save")]
    pub fn replace_tile(
        &mut self,
        origin: [i32; 2],
        tile: Tile,
        looks: Looks,
        water: &Plane,
    ) -> usize {
        let effect = if tile.difference(self.grid.tile(origin)) == EMPTY {
            Effect::Water
        } else {
            Effect::Materials
        };
        let looks = if tile.filled_count() == 0 { Looks::default() } else { looks };
        let looks_bytes = if looks.is_empty() { 0 } else { looks.bytes() + 4 * size_of::<Looks>() };
        self.looks.set(origin, looks);
        self.set_water(origin, water);
        let water_bytes = self.water(origin).map_or(0, size_of_val);
        if effect == Effect::Materials {
            self.grid.edit(origin, |own| *own = tile);
        }
        self.log.note(plane::area_of(origin).intersection(self.bounds()), effect);
        let tile = self.grid.tile(origin);
        looks_bytes + water_bytes + if tile.uniform().is_some() { 0 } else { tile.bytes() }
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
        |store, origin, cover| store.carve_tile(origin, cover, among, removed),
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
fn paint(store: &mut Store, stencil: Stencil, reach: Rect, among: MaterialSet, ink: Ink) -> u64 {
    let mut painted = 0;
    // A tile with any paint may come to take as much memory as a full one.
    let mut tiles_left = MAX_PAINTED / plane::PIXELS as u64;
    stencil.for_each_tile(
        reach,
        store,
        #[inline(always)]
        |store, origin| !store.grid.tile(origin).materials().and(among).is_empty(),
        #[inline(always)]
        |store, origin, cover| {
            let tile = store.grid.tile(origin);
            tile.exclude(cover, tile.materials().without(among));
            let count = cover.restrict(tile.filled());
            if count > 0 && tiles_left > 0 {
                tiles_left -= 1;
                painted += u64::from(count);
                paint_cover(store.looks.entry(origin), origin, cover, ink);
            }
        },
    );
    painted
}

#[inline(always)]
fn paint_cover(looks: &mut Looks, origin: [i32; 2], cover: &Cover, ink: Ink) {
    match ink {
        Ink::Flat(colour) => looks.paint(
            cover,
            #[inline(always)]
            |_, _| [u32::from_le_bytes(colour); 8],
        ),
        Ink::Picture(image, at) => looks.paint(
            cover,
            #[inline(always)]
            |x, y| lanes::near(image, [origin[0] - at[0] + x as i32, origin[1] - at[1] + y as i32]),
        ),
    }
}
