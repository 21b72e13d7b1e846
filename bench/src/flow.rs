//! Sand, water and fire in motion.

use wormcast::{Material, Rect, Replace, Sides, Terrain, Watcher};
use wormcast_scenes::hopper_map;

use crate::automaton::Automaton;
use crate::maps::Map;
use crate::race::{Figures, race, timed, unchecked};

/// Enough for the front to pass every obstacle and pile up on the floor, or for a fire to burn out.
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

/// Posts of wood, alight from the start: 250,000 pixels at the full size.
pub fn fire(map: &Map) -> Figures {
    let [width, height] = [map.ours.width().min(2048), map.ours.height().min(1024)];
    let material = |x: i32, y: i32| match y as u32 >= height * 3 / 4 && x % 64 < 32 {
        true if x % 64 < 31 => Material::EMBER,
        true => Material::WOOD,
        false => Material::AIR,
    };
    let mut land =
        Terrain::from_fn(width, height, material).expect("the size is within the limits");
    land.set_walls(Sides::ALL);
    pouring(&land)
}

/// A walled map of this size, with a sea that begins 128 pixels from the top.
fn sea(map: &Map) -> Terrain {
    let mut land = Terrain::new(map.ours.width(), map.ours.height()).expect("it is a map's size");
    land.set_walls(Sides::ALL);
    land.pour(Rect { y: 128, ..land.bounds() });
    land.flow();
    land
}

fn rain_on(land: &mut Terrain, width: u32, random: &mut oorandom::Rand32) {
    for _ in 0..20 {
        land.pour(Rect::new(random.rand_range(0..width) as i32, 0, 1, 1));
    }
}

/// Twenty drops a tick on the first 500 pixels of a sea.
pub fn rain(map: &Map) -> Figures {
    let start = sea(map);
    let mut ours = || {
        let (mut land, mut random) = (start.clone(), oorandom::Rand32::new(1));
        timed(&[(); TICKS], |()| {
            rain_on(&mut land, 500, &mut random);
            land.flow().water
        })
    };
    race(TICKS, &mut [("ours", &mut ours)])
}

/// Single pixels of dirt on the bed of a sea.
pub fn fill_under_water(map: &Map) -> Figures {
    let start = sea(map);
    let places: Vec<_> =
        (0..100).map(|x| Rect::new(x * 5, start.bounds().bottom() - 1, 1, 1)).collect();
    let mut ours = || {
        let mut land = start.clone();
        timed(&places, |pixel| land.fill(pixel, Material::DIRT, Replace::Air).added())
    };
    race(places.len(), &mut [("ours", &mut ours)])
}

/// The pixels that a watcher reports in a tick of rain on the whole map, and those that changed.
pub fn rain_upload(map: &Map) -> Figures {
    let (mut land, mut random) = (map.ours.clone(), oorandom::Rand32::new(1));
    let mut screen = Watcher::new();
    let [mut reported, mut changed] = [0; 2];
    for tick in 0..TICKS {
        let before = land.clone();
        rain_on(&mut land, map.ours.width(), &mut random);
        land.flow();
        let areas = screen.changes(&land);
        if tick >= TICKS / 2 && tick % 10 == 0 {
            reported += areas.iter().map(|area| area.pixel_count()).sum::<u64>();
            let suspects = land.changed_since(&before).into_iter().flat_map(Rect::pixels);
            changed += suspects
                .filter(|&pixel| land.is_water(pixel) != before.is_water(pixel))
                .count() as u64;
        }
    }
    let samples = (TICKS / 20) as f64;
    vec![("ours", reported as f64 / samples), ("exact", changed as f64 / samples)]
}
