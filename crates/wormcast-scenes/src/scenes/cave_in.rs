//! Scenes of ground that falls.

use oorandom::Rand32;
use wormcast::{Breaker, Cut, Material, Rect, Replace, Shape, Stamp, Surface, Terrain, Walker};

use super::maps::{between, dirt_map, rolling};
use crate::actor::Actor;
use crate::scene::Scene;
use crate::world::World;

/// A slab is cut from the roof of a cave and falls on eight bodies. Sand and smaller slabs follow it down.
pub const CAVE_IN: Scene =
    Scene { name: "cave-in", ticks: 400, build: build_cave, script: cut_roof };

/// A tower is chipped at until it topples into a pool, and blasts throw debris about.
pub const QUARRY: Scene =
    Scene { name: "quarry", ticks: 700, build: build_quarry, script: work_quarry };

/// Ten thousand pixels are blown out of the ground at once, and rain down on eight bodies.
pub const SHOWER: Scene =
    Scene { name: "shower", ticks: 300, build: build_field, script: blow_up_field };

/// Sand on one side, and water on the other, pour through staggered discs.
pub const HOPPER: Scene =
    Scene { name: "hopper", ticks: 600, build: build_hopper, script: |_, _| {} };

/// The size of the later slabs, in pixels.
const SMALL_SLAB: [i32; 2] = [90, 30];

fn roof_level(height: i32) -> i32 {
    height / 3
}

/// On a map of 4096×2048 the first slab has over 140,000 pixels.
fn first_slab([width, height]: [i32; 2]) -> Rect {
    let roof = roof_level(height);
    between([width / 16, roof - height / 10], [width / 16 + width * 11 / 64, roof])
}

fn build_cave(size @ [width, height]: [i32; 2]) -> World {
    let (roof, floor) = (roof_level(height), rolling(width, height * 5 / 6));
    let mut land = dirt_map(size, |x, y| y < roof || y > floor[x as usize]);
    let slab = first_slab(size);
    let pocket = between([slab.x, slab.y - 30], [slab.right(), slab.y - 12]);
    land.fill(pocket, Material::SAND, Replace::Everything);
    let places = (0..8).map(|place| [slab.x + slab.width as i32 * place / 7, height * 5 / 6 - 25]);
    let actors = places.map(|pixel| Actor::new(&land, pixel, Walker::default())).collect();
    World {
        actors,
        breaker: Some(Breaker::new(&land)),
        surface: Some(Surface::new()),
        ..World::new(land)
    }
}

fn cut_roof(world: &mut World, _: &mut Rand32) {
    let size @ [width, height] = world.size();
    let (number, phase) = (world.tick as i32 / 60, world.tick % 60);
    let [left, bottom] = [width / 16 + number * width * 3 / 10, roof_level(height)];
    let slab = match number {
        0 => first_slab(size),
        _ => between([left, bottom - SMALL_SLAB[1]], [left + SMALL_SLAB[0], bottom]),
    };
    let [right, top] = [slab.right(), slab.y];
    match phase {
        10 => {
            for side in
                [[left - 8, bottom], [left, top], [right, top], [right + 8, bottom]].windows(2)
            {
                world.terrain.carve(Shape::capsule(side[0], side[1], 6));
            }
        }
        40 => _ = world.terrain.carve(Shape::circle([slab.centre()[0], top - 10], 8)),
        _ => {}
    }
}

fn build_field(size @ [_, height]: [i32; 2]) -> World {
    let mut world = World::new(dirt_map(size, |_, y| y >= height * 3 / 4));
    world.add_actors(8, height * 3 / 4 - 9, Walker::default());
    world.breaker = Some(Breaker::new(&world.terrain).with_debris_share(1.0));
    world
}

fn blow_up_field(world: &mut World, _: &mut Rand32) {
    let [width, height] = world.size();
    if let World { terrain, breaker: Some(breaker), tick: 10, .. } = world {
        breaker.blast(
            terrain,
            &Stamp::crater(66),
            [width / 2, height * 3 / 4 + 25],
            Cut::default(),
        );
    }
}

fn build_quarry(size @ [width, height]: [i32; 2]) -> World {
    let floor = height * 3 / 4;
    let mut land = dirt_map(size, |_, y| y >= floor);
    let tower = between([width / 3, height / 5], [width / 3 + 24, floor]);
    land.fill(tower, Material::ICE, Replace::Air);
    let pool = between([width / 2, floor], [width * 5 / 6, floor + height / 6]);
    land.carve(pool);
    land.pour(Rect { y: floor + 4, ..pool });
    let mut world = World::new(land);
    world.add_actors(4, floor - 9, Walker::default());
    world.breaker = Some(Breaker::new(&world.terrain));
    world
}

fn work_quarry(world: &mut World, random: &mut Rand32) {
    let [width, height] = world.size();
    let [x, y] = [width / 3, height * 3 / 4];
    let World { terrain, breaker: Some(breaker), tick, .. } = world else { return };
    let notch = [[x - 1, y - 2], [x + 25, y - 22], [x + 25, y], [x - 1, y]];
    if *tick < 120 && tick.is_multiple_of(10) {
        terrain
            .carve_with(Shape::polygon(&notch), Cut::default().with_strength(3).with_wears(true));
    }
    if *tick >= 300 && tick.is_multiple_of(50) {
        let at = [random.rand_range(20..x as u32) as i32, y + 4];
        breaker.blast(terrain, &Stamp::crater(18), at, Cut::default());
        terrain.pierce([width - 1, y + 10], at, 300);
        terrain.loosen(Shape::circle([x + 70, y - 12], 9));
    }
}

/// Returns a box with staggered discs of rock in it, and the empty area above them that is to pour.
pub fn hopper_map([width, height]: [u32; 2]) -> (Terrain, Rect) {
    let mut land = dirt_map([width as i32, height as i32], |_, _| false);
    let load = Rect::new(24, 0, width - 48, height / 4);
    for (row, y) in (load.bottom() + 40..height as i32 * 3 / 4).step_by(100).enumerate() {
        for x in (row as i32 % 2 * 75..width as i32).step_by(150) {
            land.fill(Shape::circle([x, y], 22), Material::ROCK, Replace::Air);
        }
    }
    (land, load)
}

fn build_hopper(size: [i32; 2]) -> World {
    let (mut land, load) = hopper_map(size.map(|side| side as u32));
    land.fill(Rect { width: load.width / 2, ..load }, Material::SAND, Replace::Air);
    land.pour(load);
    World::new(land)
}
