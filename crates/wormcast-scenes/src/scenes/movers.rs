//! Scenes of bodies that slide and swing.

use oorandom::Rand32;
use wormcast::{Layer, Material, Rect, Replace, Rope, Shape, Stamp, Style, Walker};

use super::maps::{dirt_map, generated, rolling};
use crate::scene::Scene;
use crate::world::World;

/// Bodies that cannot hold on to steep ground cross hills, craters, ice and one-way platforms.
/// Players run, jump and drop among them.
pub const SLOPES: Scene =
    Scene { name: "slopes", ticks: 1200, build: build_hills, script: roughen };

/// Bodies swing on ropes round boulders, which are blown away.
pub const ROPES: Scene = Scene { name: "ropes", ticks: 900, build: build_vault, script: swing };

fn build_hills(size: [i32; 2]) -> World {
    let mut world = World::new(generated(size, Style::Islands));
    world.terrain.set_walls(wormcast::Sides::ALL);
    let careful = Walker::default().with_max_slope(0.8).with_one_way(Material::LOOSE_DIRT);
    world.add_actors(8, 10, careful);
    world.add_actors(5, 10, careful.with_restitution(0.5).with_max_fall_speed(2.5));
    world.add_actors(4, 10, Walker::default().with_one_way(Material::ICE));
    world.actors.iter_mut().skip(13).for_each(|actor| actor.controls = Some(Default::default()));
    world
}

fn roughen(world: &mut World, random: &mut Rand32) {
    let place @ [x, y] = world.anywhere(random);
    let land = &mut world.terrain;
    match world.tick % 90 {
        0 => _ = land.stamp(&Stamp::crater(20), place),
        30 => _ = land.fill(Rect::new(x, y, 50, 3), Material::LOOSE_DIRT, Replace::Air),
        60 => _ = land.fill(Rect::new(x, y, 50, 3), Material::ICE, Replace::Air),
        _ => {}
    }
}

fn build_vault(size @ [width, height]: [i32; 2]) -> World {
    let roof = rolling(width, 20);
    let mut land = dirt_map(size, |x, y| y < roof[x as usize] || y > height - 20);
    for x in (25..width).step_by(70) {
        land.fill(Shape::circle([x, 65 + x % 30], 7), Material::DIRT, Replace::Air);
    }
    let mut world = World::new(land);
    world.add_actors(6, 150, Walker::default());
    world
}

fn swing(world: &mut World, random: &mut Rand32) {
    for actor in &mut world.actors {
        match &mut actor.rope {
            Some(rope) if rope.holds() => {
                rope.wind(if world.tick % 300 < 150 { 0.2 } else { -0.2 })
            }
            _ => {
                let aim = [actor.body.pixel[0] + random.rand_range(0..160) as i32 - 80, 0];
                actor.rope = Rope::cast(&world.terrain, &actor.body, aim, Layer::Bodies);
            }
        }
    }
    if world.tick % 80 == 79 {
        let [x, _] = world.anywhere(random);
        world.terrain.stamp(&Stamp::crater(14), [x, 20 + random.rand_range(0..70) as i32]);
    }
}
