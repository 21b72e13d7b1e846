//! One tick of sand and water, 64 pixels at a time.
//!
//! Each phase decides every move from the pixels as they are, and then makes them all. Only tiles
//! near an entry of the log are looked at. Looking at more would change nothing, so a terrain that
//! was just opened, and looks everywhere, goes on exactly as the one that was saved.

mod grains;
mod level;
mod pools;
mod powder;
mod rain;
mod report;
mod spread;

use std::borrow::Cow;
use std::collections::VecDeque;

pub use report::Flow;

use super::Store;
use super::log::Effect;
use super::plane::{self, EMPTY, Plane, TILE, Word};
use crate::geometry::{Rect, Sides};
use crate::material::MaterialSet;

/// A grain's move depends on pixels up to this far to either side.
const INFLUENCE: u32 = 2;

/// On the widest map.
const TILES_ACROSS: i32 = crate::limits::MAX_SIDE as i32 / TILE;

/// What flow needs to know beyond the store.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub powders: MaterialSet,
    pub walls: Sides,
    /// What powders rest on.
    pub boxes: &'a [Rect],
    /// Whether there is front art, which a powder must not show where it lands.
    pub has_art: bool,
}

/// What the last tick of flow saw.
#[derive(Clone, Default)]
pub struct Watermark {
    /// The log's length then.
    position: u64,
    walls: Sides,
    boxes: Vec<Rect>,
}

impl Store {
    pub fn flow(&mut self, setting: Setting) -> Flow {
        let start = self.log.end();
        let mut flow = Flow::default();
        let mut stirred = self.stirred(setting);
        if stirred.is_empty() {
            return flow;
        }
        let tiles = self.tiles_near(&stirred, INFLUENCE, |origin| self.has_powder(origin, setting));
        let moved = powder::step(self, setting, &tiles, &mut flow);
        stirred.extend(self.note_moves(moved, Effect::Materials, &mut flow));
        if self.has_water() {
            let tiles = self.tiles_near(&stirred, 1, |origin| self.water(origin).is_some());
            let mut moved = Vec::new();
            let fallen = rain::step(self, setting.walls, &tiles, &mut moved, &mut flow);
            // A column that falls may reach far above what was stirred, and leave water beside it free to move.
            join(&mut moved);
            stirred.extend(&moved);
            let tiles =
                self.tiles_near(&stirred, pools::REACH, |origin| self.water(origin).is_some());
            level::step(self, setting.walls, &tiles, &fallen, &mut moved, &mut flow);
            self.note_moves(moved, Effect::Water, &mut flow);
        }
        self.watermark.position = start;
        flow
    }

    /// The areas in which something may have changed since the last tick began.
    fn stirred(&mut self, setting: Setting) -> Vec<Rect> {
        let last = &mut self.watermark;
        let edits =
            self.log.since(last.position, Effect::Water).filter(|_| last.walls == setting.walls);
        let mut areas = edits.unwrap_or_else(|| vec![self.grid.bounds()]);
        if last.boxes != setting.boxes {
            areas.append(&mut last.boxes);
            last.boxes.extend(setting.boxes);
        }
        last.position = self.log.end();
        last.walls = setting.walls;
        areas
    }

    /// The top left pixels of the tiles within `margin` of `areas`, each once and in reading order.
    fn tiles_near(
        &self,
        areas: &[Rect],
        margin: u32,
        is_wanted: impl Fn([i32; 2]) -> bool,
    ) -> Vec<[i32; 2]> {
        let mut spans = Vec::with_capacity(areas.len() * 3);
        for area in areas.iter().map(|area| area.grown(margin).intersection(self.bounds())) {
            let rows = (area.y / TILE..=(area.bottom() - 1) / TILE).filter(|_| !area.is_empty());
            spans.extend(rows.map(|row| {
                (row * TILES_ACROSS + area.x / TILE, row * TILES_ACROSS + (area.right() - 1) / TILE)
            }));
        }
        spans.sort_unstable_by_key(|span| span.0);
        let mut tiles = Vec::new();
        let mut next = 0;
        for (first, last) in spans {
            let origins = (first.max(next)..last + 1)
                .map(|tile| [tile % TILES_ACROSS * TILE, tile / TILES_ACROSS * TILE]);
            tiles.extend(origins.filter(|&origin| is_wanted(origin)));
            next = next.max(last + 1);
        }
        tiles
    }

    /// Logs the areas, joined. Gives those.
    fn note_moves(&mut self, mut areas: Vec<Rect>, effect: Effect, flow: &mut Flow) -> Vec<Rect> {
        join(&mut areas);
        for &area in &areas {
            self.log.note(area, effect);
            flow.bounds = flow.bounds.union(area);
        }
        areas
    }

    /// What nothing can enter in the tile at `origin`, which may lie outside the map.
    #[inline(always)]
    fn blocked(&self, origin: [i32; 2], walls: Sides, boxes: &[Rect]) -> Cow<'_, Plane> {
        let map = self.bounds();
        let area = plane::area_of(origin);
        let mut blocked = Cow::Borrowed(if self.contains(origin) {
            self.grid.tile(origin).filled()
        } else {
            &EMPTY
        });
        if walls.crossed_by(area, map) {
            let far = 2 * TILE as u32;
            let beyond = [
                (walls.left, Rect::new(-TILE, origin[1], TILE as u32, far)),
                (walls.right, Rect::new(map.right(), origin[1], far, far)),
                (walls.bottom, Rect::new(origin[0], map.bottom(), far, far)),
            ];
            for (_, wall) in beyond.into_iter().filter(|side| side.0) {
                block(blocked.to_mut(), origin, wall);
            }
        }
        for &own in boxes.iter().filter(|own| own.intersects(area)) {
            block(blocked.to_mut(), origin, own);
        }
        blocked
    }

    /// The part of a tile that things fall off the map from. A column that does so changes only at its
    /// top, so this must be kept awake for it.
    #[inline(always)]
    fn brink(&self, origin: [i32; 2], walls: Sides) -> Option<Rect> {
        let last_row = Rect::new(0, self.bounds().bottom() - 1, self.bounds().width, 1);
        Some(last_row.intersection(plane::area_of(origin)))
            .filter(|part| !walls.bottom && !part.is_empty())
    }

    /// That of the tile at `origin`, which may be dry or lie outside the map.
    #[inline(always)]
    fn water_or_none(&self, origin: [i32; 2]) -> &Plane {
        self.contains(origin).then(|| self.water(origin)).flatten().unwrap_or(&EMPTY)
    }

    /// Those of a word's pixels that lie in the map.
    #[inline(always)]
    fn inside(&self, word: Word) -> u64 {
        match self.contains(word.start) {
            true => word.bits & crate::bits::first(self.bounds().right().abs_diff(word.start[0])),
            false => 0,
        }
    }

    /// Clears what lies past the map's edge from a tile's plane.
    #[inline(always)]
    fn clip(&self, origin: [i32; 2], plane: &mut Plane) {
        if !self.bounds().encloses(plane::area_of(origin)) {
            for (y, bits) in (origin[1]..).zip(plane) {
                *bits = self.inside(Word { start: [origin[0], y], bits: *bits });
            }
        }
    }
}

fn block(plane: &mut Plane, origin: [i32; 2], area: Rect) {
    let part = area.intersection(plane::area_of(origin));
    if !part.is_empty() {
        let columns = crate::bits::span(part.x as u32, (part.right() - 1) as u32);
        plane[(part.y - origin[1]) as usize..][..part.height as usize]
            .iter_mut()
            .for_each(|row| *row |= columns);
    }
}

/// Joins areas that each lie in one row of tiles with their neighbours in it.
fn join(areas: &mut Vec<Rect>) {
    areas.sort_by_key(|area| (area.y / TILE) << 16 | area.x);
    areas.dedup_by(|next, last| {
        let joins = next.y / TILE == last.y / TILE && next.x <= last.right() + TILE / 2;
        *last = if joins { last.union(*next) } else { *last };
        joins
    });
}

/// Tiles against reading order. A column that falls through a tile's top row brings in the tile above.
struct Ascent<'a> {
    tiles: &'a [[i32; 2]],
    carried: VecDeque<([i32; 2], [u64; 2])>,
}

impl<'a> Ascent<'a> {
    fn new(tiles: &'a [[i32; 2]]) -> Self {
        Self { tiles, carried: VecDeque::new() }
    }

    /// A tile's top left pixel, and what the tile below carried up to it.
    #[inline(always)]
    fn next(&mut self) -> Option<([i32; 2], [u64; 2])> {
        let listed = self.tiles.last().map(|&[x, y]| (y, x));
        let brought = self.carried.front().map(|&([x, y], _)| (y, x));
        let own = if listed >= brought { self.tiles.split_off_last() } else { None };
        if brought >= listed { self.carried.pop_front() } else { Some((*own?, [0, 0])) }
    }

    #[inline(always)]
    fn carry_up(&mut self, [x, y]: [i32; 2], carried: [u64; 2]) {
        if carried[0] != 0 && y > 0 {
            self.carried.push_back(([x, y - TILE], carried));
        }
    }
}

/// Those of `grains` that have a gap under them, with nothing but grains between. `gaps` has a row
/// more than a tile, and `from_below` is the answer for that row.
#[inline(always)]
fn over_gaps(grains: &Plane, gaps: &[u64; 65], from_below: u64) -> Plane {
    let mut found: Plane = std::array::from_fn(
        #[inline(always)]
        |y| grains[y] & gaps[y + 1],
    );
    found[63] |= grains[63] & from_below;
    // Going up row by row is slow, and needed only from the lowest stack of two.
    let stacks = (1..64).fold(0, |rows, y| rows | u64::from(found[y] & grains[y - 1] != 0) << y);
    if let Some(lowest) = stacks.checked_ilog2() {
        let mut below = found[lowest as usize];
        for y in (0..lowest as usize).rev() {
            below = found[y] | grains[y] & below;
            found[y] = below;
        }
    }
    found
}

/// A tile's rows and the first of the tile below, each as `row` makes it.
#[inline(always)]
fn with_row_below(own: &Plane, below: &Plane, row: impl Fn(u64) -> u64) -> [u64; 65] {
    let mut rows = [row(below[0]); 65];
    for y in 0..64 {
        rows[y] = row(own[y]);
    }
    rows
}
