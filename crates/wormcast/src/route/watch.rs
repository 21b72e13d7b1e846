//! Noticing the changes that could open a way which a search did not find.

use super::course::Course;
use crate::geometry::{Rect, Sides};
use crate::store::{TILE, windows};

/// So many tiles are looked at in each tick, in turn.
const TILES_PER_TICK: usize = 8;

/// A tile's liquids have changed once they differ by this many pixels.
const LIQUID_TOLERANCE: u32 = 24;

/// The tiles that a search has read, and what they held then.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Watch {
    /// In order of origin.
    tiles: Vec<([i32; 2], Contents)>,
    next: u32,
    /// What holds for the whole map: the specs' hash, the walls and the sea.
    rules: Option<(u64, Sides, Option<i32>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Contents {
    materials: u64,
    liquids: u32,
    /// Whether it has a gas or a liquid that has a cost.
    is_costly: bool,
}

impl Contents {
    fn read(course: &Course, origin: [i32; 2]) -> Self {
        let (store, chemistry) = (&course.terrain.store, &course.terrain.table.chemistry);
        if !store.contains(origin) {
            return Self { materials: 0, liquids: 0, is_costly: false };
        }
        let fluids = store.fluids(origin);
        let rows = fluids.among(chemistry.liquids()).flat_map(|(_, plane)| plane);
        Self {
            materials: store.tile(origin).hash(),
            liquids: rows.map(|row| row.count_ones()).sum(),
            is_costly: fluids
                .among(course.gases)
                .chain(fluids.among(course.liquids))
                .next()
                .is_some(),
        }
    }

    fn is_like(self, other: Self) -> bool {
        (self.materials, self.is_costly) == (other.materials, other.is_costly)
            && self.liquids.abs_diff(other.liquids) < LIQUID_TOLERANCE
    }
}

fn rules(Course { terrain, .. }: &Course) -> Option<(u64, Sides, Option<i32>)> {
    Some((terrain.table.behaviour_hash(), terrain.walls, terrain.sea_level))
}

impl Watch {
    pub fn new(course: &Course) -> Self {
        Self { rules: rules(course), ..Self::default() }
    }

    pub fn include(&mut self, course: &Course, area: Rect) {
        for window in windows(area.intersection(course.terrain.bounds())) {
            if let Err(place) = self.tiles.binary_search_by_key(&window.origin, |tile| tile.0) {
                self.tiles.insert(place, (window.origin, Contents::read(course, window.origin)));
            }
        }
    }

    /// Looks at the next few tiles, and returns the areas that have changed since it last did.
    pub fn changes(&mut self, course: &Course) -> Vec<Rect> {
        let mut areas = Vec::new();
        if std::mem::replace(&mut self.rules, rules(course)) != self.rules {
            areas.push(course.terrain.bounds());
        }
        for _ in 0..TILES_PER_TICK.min(self.tiles.len()) {
            self.next = self.next.wrapping_add(1) % self.tiles.len() as u32;
            let (origin, seen) = &mut self.tiles[self.next as usize];
            let now = Contents::read(course, *origin);
            if !now.is_like(*seen) {
                *seen = now;
                areas.push(Rect::new(origin[0], origin[1], TILE as u32, TILE as u32));
            }
        }
        areas
    }
}
