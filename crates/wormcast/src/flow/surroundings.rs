//! Finding the pixels that grains and water can move into, including at the map's edges.

use std::borrow::Cow;

use crate::geometry::{Rect, Sides};
use crate::material::MaterialSet;
use crate::store::Store;
use crate::store::plane::{self, EMPTY, Plane, TILE, Word};

/// The inputs to a flow tick, other than the store.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub powders: MaterialSet,
    pub walls: Sides,
    /// The caller's boxes, on which powders rest.
    pub boxes: &'a [Rect],
    /// Whether there is front art, which a powder must not show where it lands.
    pub has_art: bool,
}

/// Returns the pixels that sand and water cannot enter in the tile at `origin`, which may lie
/// outside the map.
#[inline(always)]
pub fn blocked<'a>(
    store: &'a Store,
    origin: [i32; 2],
    walls: Sides,
    boxes: &[Rect],
) -> Cow<'a, Plane> {
    let map = store.bounds();
    let area = plane::area_of(origin);
    let mut blocked =
        Cow::Borrowed(if store.contains(origin) { store.tile(origin).filled() } else { &EMPTY });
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

/// Returns the tile's part of the map's bottom row, if the bottom is open. A column that drains off
/// the map changes only at its top, so this row must be logged to keep the column falling.
#[inline(always)]
pub fn drain_row(store: &Store, origin: [i32; 2], walls: Sides) -> Option<Rect> {
    let last_row = Rect::new(0, store.bounds().bottom() - 1, store.bounds().width, 1);
    Some(last_row.intersection(plane::area_of(origin)))
        .filter(|part| !walls.bottom && !part.is_empty())
}

/// Returns the water of the tile at `origin`, or an empty plane if the tile is dry or outside the
/// map.
#[inline(always)]
pub fn water_or_none(store: &Store, origin: [i32; 2]) -> &Plane {
    store.contains(origin).then(|| store.water(origin)).flatten().unwrap_or(&EMPTY)
}

/// Returns the bits of `word` that lie inside the map.
#[inline(always)]
pub fn inside(store: &Store, word: Word) -> u64 {
    match store.contains(word.start) {
        true => {
            word.bits & crate::geometry::bits::first(store.bounds().right().abs_diff(word.start[0]))
        }
        false => 0,
    }
}

/// Clears the bits of a tile's plane that lie outside the map.
#[inline(always)]
pub fn clip(store: &Store, origin: [i32; 2], plane: &mut Plane) {
    if !store.bounds().encloses(plane::area_of(origin)) {
        for (y, bits) in (origin[1]..).zip(plane) {
            *bits = inside(store, Word { start: [origin[0], y], bits: *bits });
        }
    }
}

fn block(plane: &mut Plane, origin: [i32; 2], area: Rect) {
    let part = area.intersection(plane::area_of(origin));
    if !part.is_empty() {
        let columns = crate::geometry::bits::span(part.x as u32, (part.right() - 1) as u32);
        plane[(part.y - origin[1]) as usize..][..part.height as usize]
            .iter_mut()
            .for_each(|row| *row |= columns);
    }
}

#[inline(always)]
pub fn has_powder(store: &Store, origin: [i32; 2], context: Context) -> bool {
    !store.tile(origin).materials().and(context.powders).is_empty()
}
