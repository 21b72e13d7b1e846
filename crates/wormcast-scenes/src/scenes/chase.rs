//! A scene of followers.

use oorandom::Rand32;
use wormcast::maths::sin_cos;
use wormcast::{Fluid, Follower, Material, Rect, Replace, Shape, Walker};

use super::maps::{dirt_map, rolling};
use crate::scene::Scene;
use crate::world::World;

/// Walkers, diggers and flyers chase moving goals across ponds and round fires, over ground that is
/// being dug, as sand runs. One in five has no way. There are fifty on a map 4,000 pixels wide.
pub const CHASE: Scene = Scene { name: "chase", ticks: 900, build: build_course, script: chase };

/// The course repeats after this many pixels. The rest are columns within it.
const PERIOD: i32 = 480;
const POND: std::ops::Range<i32> = 70..150;
const HURDLE: std::ops::Range<i32> = 225..235;
const FIRE: i32 = 330;

const MAX_FOLLOWERS: i32 = 50;

fn build_course(size @ [width, height]: [i32; 2]) -> World {
    let level = height / 2;
    let waves = rolling(width, 0);
    let floor = |x: i32| match x % PERIOD {
        column if POND.contains(&column) => level + 30,
        column if HURDLE.contains(&column) => level - 12,
        _ => level + waves[x as usize] / 4,
    };
    let mut land = dirt_map(size, |x, y| y > floor(x));
    for start in (0..width).step_by(PERIOD as usize) {
        land.pour(Rect::new(start + POND.start, level + 5, POND.len() as u32, 30));
        land.fill(Rect::new(start + FIRE - 35, level - 16, 70, 2), Material::ROCK, Replace::Air);
    }
    land.fill(Rect::new(0, level + 60, width as u32, 20), Material::ROCK, Replace::Everything);
    let mut world = World::new(land);
    world.add_actors((width / 80).min(MAX_FOLLOWERS), level - 35, Walker::default());
    for (index, actor) in world.actors.iter_mut().enumerate() {
        let router = actor.router.with_reach(3);
        actor.router = [router, router.with_dig_cost(0.02), router.with_flies(true)][index % 3];
        actor.follower = Some(Follower::new(actor.body.pixel));
    }
    world
}

fn chase(world: &mut World, random: &mut Rand32) {
    let [width, height] = world.size();
    let (level, count) = (height / 2, world.actors.len() as i32);
    for (index, actor) in (0..).zip(&mut world.actors) {
        let swing = sin_cos(world.tick as f32 / 400.0 + index as f32).0 * 110.0;
        let x = (width * (index + 1) / (count + 1) + 60 + swing as i32).clamp(10, width - 10);
        let has_no_way = index % 5 == 4;
        let depth = match actor.router.dig_cost {
            _ if has_no_way => 65,
            Some(_) => 40,
            None => -35,
        };
        actor.follower.iter_mut().for_each(|follower| follower.set_goal([x, level + depth]));
    }
    for start in (0..width).step_by(PERIOD as usize).filter(|_| world.tick.is_multiple_of(6)) {
        world.terrain.add(Rect::new(start + FIRE - 3, level - 3, 6, 6), Fluid::FIRE);
    }
    let [x, _] = world.anywhere(random);
    match world.tick % 50 {
        10 => _ = world.terrain.carve(Shape::circle([x, level], 8)),
        35 => _ = world.terrain.add(Shape::circle([x, level - 60], 5), Material::SAND),
        _ => {}
    }
}
