//! Scenes of water.

use oorandom::Rand32;
use wormcast::{Image, Material, Rect, Replace, Shape, Sides, Stamp, Style, Walker};

use super::maps::{between, dirt_map, generated, rolling};
use crate::scene::Scene;
use crate::world::World;

/// A dam is blown open, and its reservoir floods a valley and the cave under it.
pub const DAM: Scene = Scene { name: "dam", ticks: 600, build: build_dam, script: breach_dam };

/// Rain and sand fall on lakes whose beds are blasted, and which drain from an open side.
pub const LAKES: Scene =
    Scene { name: "lakes", ticks: 900, build: build_lakes, script: stir_lakes };

/// Rain falls on a rising sea that is as wide as the map, and craters are blown in its bed.
pub const RAIN: Scene = Scene { name: "rain", ticks: 500, build: build_sea, script: storm };

/// The valley is laid out no larger than this. Its reservoir then holds 500,000 pixels.
const LARGEST_VALLEY: [i32; 2] = [2720, 1270];

/// Scales a place on the smallest map to a map of `size`.
fn scaled(size: [i32; 2], place: [i32; 2]) -> [i32; 2] {
    [0, 1]
        .map(|axis| place[axis] * size[axis].min(LARGEST_VALLEY[axis]) / Scene::SMALL[axis] as i32)
}

fn build_dam(size: [i32; 2]) -> World {
    let at = |x, y| scaled(size, [x, y]);
    let floor = rolling(size[0], at(0, 196)[1]);
    let is_under_floor = |x: i32, y: i32| y > floor[x as usize];
    let [wall, crest] = at(180, 82);
    let mut land = dirt_map(size, |x, y| {
        is_under_floor(x, y) || (y > crest && (wall..wall + 8 + (y - crest) / 7).contains(&x))
    });
    for way in [at(262, 190), at(280, 232), at(350, 240), at(440, 226)].windows(2) {
        land.carve(Shape::capsule(way[0], way[1], 8));
    }
    land.fill(Shape::circle(at(60, 205), 22), Material::ROCK, Replace::Everything);
    let backdrop = |x, y| if is_under_floor(x, y) { [52, 34, 26, 255] } else { [0; 4] };
    let backdrop = Image::from_fn(land.width(), land.height(), backdrop).ok();
    land.set_art(None, backdrop).expect("it has the map's size");
    land.pour(between(at(0, 92), at(180, 222)));
    let mut world = World::new(land);
    world.add_actors(4, crest - 20, Walker::default());
    world
}

fn breach_dam(world: &mut World, _: &mut Rand32) {
    if world.tick == 30 {
        let size = world.size();
        world
            .terrain
            .stamp(&Stamp::crater(scaled(size, [0, 27])[1] as u32), scaled(size, [190, 175]));
    }
}

fn build_lakes(size: [i32; 2]) -> World {
    let mut world = World::new(generated(size, Style::Lakes));
    world.terrain.set_walls(Sides { left: false, ..Sides::ALL });
    world.add_actors(4, 10, Walker::default());
    world
}

fn build_sea(size @ [width, height]: [i32; 2]) -> World {
    let bed = rolling(width, height * 9 / 10);
    let mut land = dirt_map(size, |x, y| y > bed[x as usize]);
    land.set_walls(Sides::NONE);
    land.set_sea_level(Some(height * 2 / 3));
    let mut world = World::new(land);
    world.add_actors(4, height * 2 / 3 - 20, Walker::default());
    world
}

fn storm(world: &mut World, random: &mut Rand32) {
    rain(world, random);
    let [x, _] = world.anywhere(random);
    match world.tick % 100 {
        30 => _ = world.terrain.carve(Shape::circle([x, world.size()[1] * 9 / 10], 18)),
        60 => world.terrain.set_sea_level(world.terrain.sea_level().map(|level| level - 1)),
        _ => {}
    }
}

fn rain(world: &mut World, random: &mut Rand32) {
    for _ in 0..20 {
        let [x, _] = world.anywhere(random);
        world.terrain.pour(Rect::new(x, 0, 1, 1));
    }
}

fn stir_lakes(world: &mut World, random: &mut Rand32) {
    rain(world, random);
    let disc = Shape::circle(world.anywhere(random), 18);
    match world.tick % 30 {
        0 => _ = world.terrain.fill(disc, Material::SAND, Replace::Air),
        10 => _ = world.terrain.carve(disc),
        20 => _ = world.terrain.loosen(disc),
        _ => {}
    }
}
