//! Finding the active tiles, in which sand or water may move.

use crate::geometry::{Rect, Sides};
use crate::store::{Effect, Store, TILE};

/// The number of tile columns in the widest possible map.
const TILES_ACROSS: i32 = crate::limits::MAX_SIDE as i32 / TILE;

/// The state at the start of the previous flow tick, from which later changes are found.
#[derive(Clone, Default)]
pub struct PreviousTick {
    /// The log's length when that tick began.
    position: u64,
    walls: Sides,
    boxes: Vec<Rect>,
}

impl PreviousTick {
    /// Begins a tick. Returns the areas that may have changed since the last one began.
    pub fn advance(&mut self, store: &Store, walls: Sides, boxes: &[Rect]) -> Vec<Rect> {
        let edits = store.log().since(self.position, Effect::Water).filter(|_| self.walls == walls);
        let mut areas = edits.unwrap_or_else(|| vec![store.bounds()]);
        if self.boxes != boxes {
            areas.append(&mut self.boxes);
            self.boxes.extend(boxes);
        }
        self.position = store.log().end();
        self.walls = walls;
        areas
    }
}

/// Returns the origins of the wanted tiles within `margin` of `areas`, in row-major order and
/// without duplicates.
pub fn tiles_near(
    store: &Store,
    areas: &[Rect],
    margin: u32,
    is_wanted: impl Fn([i32; 2]) -> bool,
) -> Vec<[i32; 2]> {
    let mut spans = Vec::with_capacity(areas.len() * 3);
    for area in areas.iter().map(|area| area.grown(margin).intersection(store.bounds())) {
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

/// Merges nearby areas in the same row of tiles. Each area must lie within one row of tiles.
pub fn join(areas: &mut Vec<Rect>) {
    areas.sort_by_key(|area| (area.y / TILE) << 16 | area.x);
    areas.dedup_by(|next, last| {
        let joins = next.y / TILE == last.y / TILE && next.x <= last.right() + TILE / 2;
        *last = if joins { last.union(*next) } else { *last };
        joins
    });
}
