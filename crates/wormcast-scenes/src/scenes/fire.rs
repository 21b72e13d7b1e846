//! Scenes of things that burn and react.

use oorandom::Rand32;
use wormcast::{Breaker, Fluid, Material, Rect, Replace, Shape, Sides, Walker};

use super::maps::{between, dirt_map};
use crate::scene::Scene;
use crate::world::World;

/// A row of trees is set alight, beside a pond with oil on it. On a wide map, 100,000 pixels burn at once.
pub const FOREST_FIRE: Scene =
    Scene { name: "forest-fire", ticks: 600, build: build_forest, script: light_forest };

/// Lava runs into a lake, acid eats into the ground, and a fuse burns toward a bridge that holds a stone.
pub const VOLCANO: Scene =
    Scene { name: "volcano", ticks: 1200, build: build_volcano, script: erupt };

/// In pixels.
const TREE_SPACING: i32 = 64;
const CROWN_RADIUS: u32 = 28;
const TRUNK: [i32; 2] = [8, 60];

const MOST_TREES: i32 = 42;

fn trees(width: i32) -> impl Iterator<Item = i32> {
    (0..(width * 2 / 3 / TREE_SPACING).min(MOST_TREES)).map(|tree| tree * TREE_SPACING + 40)
}

fn build_forest(size @ [width, height]: [i32; 2]) -> World {
    let floor = height * 3 / 4;
    let mut land = dirt_map(size, |_, y| y >= floor);
    land.set_walls(Sides { top: false, ..Sides::ALL });
    for x in trees(width) {
        land.add(
            between([x - TRUNK[0] / 2, floor - TRUNK[1]], [x + TRUNK[0] / 2, floor]),
            Material::WOOD,
        );
        land.add(Shape::circle([x, floor - TRUNK[1]], CROWN_RADIUS), Material::WOOD);
    }
    let pond = between([width * 3 / 4, floor], [width * 7 / 8, floor + 40]);
    land.carve(pond);
    land.add(Rect { y: floor + 4, height: 8, ..pond }, Fluid::OIL);
    land.pour(Rect { y: floor + 12, ..pond });
    let mut world = World::new(land);
    world.add_actors(8, floor - 9, Walker::default());
    world.breaker = Some(Breaker::new(&world.terrain));
    world
}

fn light_forest(world: &mut World, _: &mut Rand32) {
    let [width, height] = world.size();
    if let Some(x) = trees(width).nth(world.tick as usize) {
        world.terrain.ignite(Shape::circle([x, height * 3 / 4 - TRUNK[1]], CROWN_RADIUS));
    }
    if world.tick == 50 {
        world.terrain.ignite(Shape::circle([width * 13 / 16, height * 3 / 4], 8));
    }
}

fn build_volcano(size: [i32; 2]) -> World {
    let mut land = dirt_map(size, |x, y| {
        y >= 240 || y > 90 + x || (x > 220 && y > 150 && !(290..400).contains(&x))
    });
    land.pour(between([60, 190], [220, 240]));
    land.fill(between([280, 145], [410, 153]), Material::WOOD, Replace::Destructible);
    land.add(between([335, 130], [355, 145]), Material::STONE);
    land.add(between([230, 148], [280, 151]), Material::GUNPOWDER);
    let mut world = World::new(land);
    world.add_actors(4, 60, Walker::default());
    world.breaker = Some(Breaker::new(&world.terrain));
    world
}

fn erupt(world: &mut World, _: &mut Rand32) {
    if world.tick < 300 {
        world.terrain.add(Shape::circle([20, 70], 2), Fluid::LAVA);
        world.terrain.add(Shape::circle([445, 120], 1), Fluid::ACID);
    }
    if world.tick == 20 {
        world.terrain.ignite(Shape::circle([232, 149], 3));
    }
}
