//! Sand and water in motion.

use wormcast::{Material, Rect, Replace, Terrain};
use wormcast_scenes::hopper_map;

use crate::automaton::Automaton;
use crate::maps::Map;
use crate::race::{Figures, race, timed, unchecked};

/// Enough for the front to pass every obstacle and pile up on the floor.
const TICKS: usize = 600;

/// A box of up to 2048x1024 with staggered discs in it, and the area above them that is to pour:
/// 512,000 pixels at the full size.
fn hopper(map: &Map) -> (Terrain, Rect) {
    hopper_map([map.ours.width().min(2048), map.ours.height().min(1024)])
}

fn pouring(land: &Terrain) -> Figures {
    let automaton = Automaton::of(land);
    let mut ours = || {
        let mut land = land.clone();
        timed(&[(); TICKS], |()| land.flow().bounds.pixel_count())
    };
    let mut theirs = || {
        let mut automaton = automaton.clone();
        unchecked(timed(&[(); TICKS], |()| automaton.step()))
    };
    race(TICKS, &mut [("ours", &mut ours), ("automaton", &mut theirs)])
}

pub fn sand(map: &Map) -> Figures {
    let (mut land, load) = hopper(map);
    land.fill(load, Material::SAND, Replace::Air);
    pouring(&land)
}

pub fn water(map: &Map) -> Figures {
    let (mut land, load) = hopper(map);
    land.pour(load);
    pouring(&land)
}

/// A grain and a drop each tick, from about 60 pixels above a shelf.
pub fn trickle(map: &Map) -> Figures {
    let spouts = [100, 300].map(|x| Rect::new(x, 5, 1, 1));
    let mut start = map.with_shelf();
    start.flow();
    let mut ours = || {
        let mut land = start.clone();
        timed(&[spouts; TICKS], |[sand, water]| {
            land.fill(sand, Material::SAND, Replace::Air);
            land.pour(water);
            land.flow().sand
        })
    };
    race(TICKS, &mut [("ours", &mut ours)])
}
