//! Finding the ends of the rows of liquid, from which it spreads.

use multiversion::multiversion;

use super::aligned::{Aligned, build};
use super::reading::extend;
use super::selection::{Selection, Substances};
use super::sheet::{Sheet, kind};
use crate::material::{MaterialSet, Substance};
use crate::store::plane;

/// What a spreading liquid takes for part of itself, and what for a barrier.
#[derive(Clone, Copy)]
pub struct Spread {
    /// The one liquid that spreads under lighter ones, or `None` for all that spread into air.
    pub under: Option<Substance>,
    pub own: Selection,
    pub barrier: Selection,
}

impl Spread {
    pub fn into_air() -> Self {
        let barrier = Selection::of(kind::GROUND | kind::LOOSE).without(kind::SPEED);
        Self { under: None, own: Selection::of(kind::LIQUID).resting(), barrier }
    }

    pub fn under(sheet: &Sheet, liquid: Substance, density: f32) -> Self {
        let liquids = sheet.terrain.table.chemistry.liquids().iter();
        let lighter = liquids.filter(|&own| sheet.terrain.fluid_spec(own).density < density);
        let substances = Substances::new(MaterialSet::default(), lighter.collect());
        let barrier =
            Selection { substances, ..Selection::default() }.without(kind::SPEED).inverted();
        Self { under: Some(liquid), own: Selection::holding(liquid).resting(), barrier }
    }

    /// Returns a reader of where what spreads rests in a tile.
    #[inline(always)]
    pub fn own<'a>(&self, sheet: &'a Sheet, tile: usize) -> impl Fn(usize) -> u64 + Copy + use<'a> {
        let plane = match self.under {
            None => sheet.of_kind(tile, kind::LIQUID),
            Some(liquid) => sheet.of_substance(tile, liquid),
        };
        let (low, high) =
            (sheet.of_kind(tile, kind::SPEED_LOW), sheet.of_kind(tile, kind::SPEED_HIGH));
        let outside = sheet.of_kind(tile, kind::OUTSIDE);
        #[inline(always)]
        move |y| plane[y % 64] & !(low[y % 64] | high[y % 64] | outside[y % 64])
    }

    /// Returns the barriers in one row of a tile, and what is falling there.
    #[inline(always)]
    pub fn obstacles(&self, sheet: &Sheet, tile: usize, y: usize) -> [u64; 2] {
        let falling = sheet.rows(tile, kind::SPEED)(y);
        match self.under {
            None => [sheet.rows(tile, kind::GROUND | kind::LOOSE)(y) & !falling, falling],
            Some(_) => [sheet.select_row(tile, &self.barrier, y), falling],
        }
    }
}

/// The pixels of a tile that lie on a barrier and have none beside them.
pub struct Ends {
    /// Those that face left, and those that face right.
    pub by_side: [Aligned; 2],
    /// The pixels that have more of what spreads on top of them.
    pub covered: Aligned,
}

/// Returns whether there are any ends. One that sees only falling pixels up to a barrier in its tile is left out.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn find(sheet: &mut Sheet, tile: usize, spread: &Spread, ends: &mut Ends) -> bool {
    let mut lying = sheet.select(tile, spread.own);
    if plane::is_empty(&lying) {
        return false;
    }
    let below = sheet.beside(tile, [0, 1], spread.barrier);
    for y in 0..64 {
        lying[y] &= below[y];
    }
    let mut columns = 0;
    for (dx, ends) in [-1, 1].into_iter().zip(&mut ends.by_side) {
        let barred = sheet.beside(tile, [dx, 0], spread.barrier);
        for y in 0..64 {
            ends[y] = lying[y] & !barred[y];
        }
        if sheet.has(tile, kind::SPEED) && !plane::is_empty(ends) {
            let falling = sheet.rows(tile, kind::SPEED);
            let [left, right] = [u32::from(dx < 0), u32::from(dx > 0)];
            // The pixels that have an open one ahead, or the tile's edge, and then those that lead to them.
            let mut roomy = build(|y| !(falling(y) << left >> right));
            extend(&mut roomy, &build(|y| !barred[y]), -dx);
            for y in 0..64 {
                ends[y] &= roomy[y];
            }
        }
        columns |= plane::columns(|y| ends[y]);
    }
    if columns != 0 {
        ends.covered = sheet.beside(tile, [0, -1], spread.own);
    }
    columns != 0
}
