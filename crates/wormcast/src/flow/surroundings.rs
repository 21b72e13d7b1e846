//! What a tile's grains and water can move into, at the map's edges too.

use std::borrow::Cow;

use crate::geometry::{Rect, Sides};
use crate::material::MaterialSet;
use crate::store::Store;
use crate::store::plane::{self, EMPTY, Plane, TILE, Word};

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

/// What nothing can enter in the tile at `origin`, which may lie outside the map.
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

/// The part of a tile that things fall off the map from. A column that does so changes only at its
/// top, so this must be kept awake for it.
#[inline(always)]
pub fn brink(store: &Store, origin: [i32; 2], walls: Sides) -> Option<Rect> {
    let last_row = Rect::new(0, store.bounds().bottom() - 1, store.bounds().width, 1);
    Some(last_row.intersection(plane::area_of(origin)))
        .filter(|part| !walls.bottom && !part.is_empty())
}

/// That of the tile at `origin`, which may be dry or lie outside the map.
#[inline(always)]
pub fn water_or_none(store: &Store, origin: [i32; 2]) -> &Plane {
    store.contains(origin).then(|| store.water(origin)).flatten().unwrap_or(&EMPTY)
}

/// Those of a word's pixels that lie in the map.
#[inline(always)]
pub fn inside(store: &Store, word: Word) -> u64 {
    match store.contains(word.start) {
        true => {
            word.bits & crate::geometry::bits::first(store.bounds().right().abs_diff(word.start[0]))
        }
        false => 0,
    }
}

/// Clears what lies past the map's edge from a tile's plane.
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
pub fn has_powder(store: &Store, origin: [i32; 2], setting: Setting) -> bool {
    !store.tile(origin).materials().and(setting.powders).is_empty()
}
