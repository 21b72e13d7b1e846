//! A scene of light.

use oorandom::Rand32;
use wormcast::maths::Vector;
use wormcast::{LightMap, Shape, Stamp, Style, Theme, Walker};

use super::maps::generated;
use crate::scene::Scene;
use crate::world::World;

/// A torch is carried through a themed mine by one who digs, past oil, lava and timber.
pub const TORCH: Scene = Scene { name: "torch", ticks: 600, build: build_mine, script: dig };

fn build_mine(size @ [_, height]: [i32; 2]) -> World {
    let mut land = generated(size, Style::Mine);
    Theme::built_in("volcano").and_then(|theme| land.set_theme(&theme)).expect("it is built in");
    let mut world = World::new(land);
    world.add_actors(1, height * 2 / 5, Walker::default());
    world.light = Some(LightMap::new());
    world
}

fn dig(world: &mut World, random: &mut Rand32) {
    let Some(miner) = world.actors.first() else { return };
    let here = miner.body.area().centre();
    if world.tick.is_multiple_of(4) {
        world.terrain.carve(Shape::circle(Vector::new(miner.heading * 6.0, -1.0).beyond(here), 8));
    }
    if world.tick % 60 == 30 {
        let way = Vector::new(70.0, 0.0).turned(random.rand_float() * std::f32::consts::TAU);
        world.terrain.stamp(&Stamp::crater(22), way.beyond(here));
    }
}
