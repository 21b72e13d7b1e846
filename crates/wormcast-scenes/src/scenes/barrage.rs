//! A scene of every kind of edit.

use oorandom::Rand32;
use wormcast::{
    Bounce, Cut, Flight, Image, IslandSearch, Layer, Mask, Material, Pose, Rect, Replace, Shape,
    Shell, Stamp, Style, Walker,
};

use super::maps::generated;
use crate::scene::Scene;
use crate::world::World;

/// Caves are blasted, filled and painted, among walkers and bouncing shells.
pub const BARRAGE: Scene = Scene { name: "barrage", ticks: 2000, build, script };

fn build(size: [i32; 2]) -> World {
    let mut world = World::new(generated(size, Style::Caves));
    world.add_actors(16, size[1] / 2, Walker::default());
    let liero = Flight::default().with_bounce(Bounce::Axis).with_acceleration([0.013, 0.09]);
    let mut random = Rand32::new(7);
    for index in 0..32 {
        let mut shell = Shell::new(world.anywhere(&mut random), [1.7, -2.3]).with_radius(index % 4);
        shell.move_free(&world.terrain, 256, Layer::Shots);
        world.shells.push((shell, if index < 16 { Flight::default() } else { liero }));
    }
    world
}

fn script(world: &mut World, random: &mut Rand32) {
    for (shell, _) in world.shells.iter_mut().filter(|(shell, _)| shell.at_rest()) {
        shell.push([random.rand_float() * 12.0 - 6.0, -4.1]);
    }
    if !world.tick.is_multiple_of(10) {
        return;
    }
    let at @ [x, y] = world.anywhere(random);
    let land = &mut world.terrain;
    let edit = match world.tick / 10 % 10 {
        0 => land.stamp(&Stamp::crater(14), at),
        1 => land.carve(Shape::capsule(at, [x + 60, y - 25], 6)),
        2 => land.fill(
            Shape::polygon(&[at, [x + 30, y + 9], [x - 12, y + 22]]),
            Material::ICE,
            Replace::Air,
        ),
        3 => land.fill(Rect::new(x, y, 25, 4), Material::BOUNCY, Replace::Destructible),
        4 => land.paint(Shape::circle(at, 140), [200, 0, 0, 40]),
        5 => land.place_image(&girder(random.rand_float()), at, Material::BARRIER, Replace::Air),
        6 => land.fill(Shape::circle(at, 9), Material::LOOSE_DIRT, Replace::Air),
        7 => land.carve_with(Shape::circle(at, 50), Cut::default().with_strength(5)),
        8 => land.stamp_with(&Stamp::crater(20), at, Cut::default().with_shadowed(true)),
        _ => land.carve(Shape::mask(&stripes(), at)),
    };
    land.remove_islands(edit.bounds(), IslandSearch::up_to(30));
}

fn girder(angle: f32) -> Image {
    Image::from_fn(40, 5, |x, y| [x as u8 * 6, 90, 90, 255 - y as u8 * 9])
        .and_then(|image| image.posed(Pose::turned(angle)))
        .expect("a girder is within the limits")
}

fn stripes() -> Mask {
    Mask::from_fn(70, 9, |x, y| (x + y) % 5 < 3).expect("the mask is within the limits")
}
