//! Scenes of ground that falls.

use oorandom::Rand32;
use wormcast::{Breaker, Material, Rect, Replace, Shape, Surface, Terrain, Walker};

use super::maps::{between, dirt_map, rolling};
use crate::scene::Scene;
use crate::world::World;

/// Slabs are cut from the roof of a cave, one after another, and sand follows them down.
pub const CAVE_IN: Scene =
    Scene { name: "cave-in", ticks: 400, build: build_cave, script: cut_roof };

/// Sand on one side, and water on the other, pour through staggered discs.
pub const HOPPER: Scene =
    Scene { name: "hopper", ticks: 600, build: build_hopper, script: |_, _| {} };

/// In pixels.
const SLAB: [i32; 2] = [90, 30];

fn roof_level(height: i32) -> i32 {
    height / 3
}

fn build_cave(size @ [width, height]: [i32; 2]) -> World {
    let (roof, floor) = (roof_level(height), rolling(width, height * 5 / 6));
    let mut land = dirt_map(size, |x, y| y < roof || y > floor[x as usize]);
    let pocket = between([width / 8, roof - SLAB[1] - 30], [width * 7 / 8, roof - SLAB[1] - 12]);
    land.fill(pocket, Material::SAND, Replace::Everything);
    let mut world = World::new(land);
    world.add_actors(8, height * 5 / 6 - 25, Walker::default());
    world.breaker = Some(Breaker::default());
    world.surface = Some(Surface::new());
    world
}

fn cut_roof(world: &mut World, _: &mut Rand32) {
    let [width, height] = world.size();
    let (slab, phase) = (world.tick as i32 / 60, world.tick % 60);
    let left = width / 16 + slab * width * 3 / 10;
    let [right, top] = [left + SLAB[0], roof_level(height) - SLAB[1]];
    let corners =
        [[left - 8, top + SLAB[1]], [left, top], [right, top], [right + 8, top + SLAB[1]]];
    match phase {
        10 => {
            for side in corners.windows(2) {
                world.terrain.carve(Shape::capsule(side[0], side[1], 6));
            }
        }
        40 => _ = world.terrain.carve(Shape::circle([left + SLAB[0] / 2, top - 10], 8)),
        _ => {}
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
