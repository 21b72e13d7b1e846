//! The manual's code blocks that are new or different. One that asserts nothing has gained a last line.

#[test]
fn readme() -> Result<(), wormcast::Error> {
    use wormcast::{Body, Flight, Shell, Stamp, Style, Terrain, Walker, Watcher};

    let mut land = Terrain::generate(640, 360, Style::Caves, 7)?; // or Terrain::open("castle.png")?
    let crater = Stamp::crater(24);
    land.stamp(&crater, [300, 100]);

    let mut worm = Body::new([290, 95], [5, 9]);
    let mut grenade = Shell::new([300, 100], [3.0, -2.0]);
    let mut screen = Watcher::new();
    let mut rgba = Vec::new();

    for tick in 0..120 {
        Walker::default().step(&land, &mut worm, 0.5);
        Flight::default().step(&land, &mut grenade);
        if tick == 90 {
            let edit = land.stamp(&crater, grenade.pixel);
            println!("{} pixels of dirt fly", edit.total_removed());
        }
        for &area in screen.changes(&land) {
            land.write_rgba(area, &mut rgba); // Upload just this rectangle.
        }
    }
    assert!(!rgba.is_empty() && !land.is_solid([300, 100], wormcast::Layer::Bodies));
    Ok(())
}

#[test]
fn library_readme() {
    use wormcast::{Body, Bounce, Flight, Shell, Stamp, Style, Terrain, Walker, Watcher};

    let mut land = Terrain::generate(640, 360, Style::Islands, 7).unwrap();
    let mut screen = Watcher::new();
    let crater = Stamp::crater(24);
    let mut worm = Body::new([300, 0], [5, 9]);
    let mut rockets = vec![Shell::new([320, 0], [0.5, 0.0])];
    let flight = Flight::default().with_bounce(Bounce::Stop);
    let mut rgba = Vec::new();

    for _tick in 0..200 {
        Walker::default().step(&land, &mut worm, 0.5);
        rockets.retain_mut(|rocket| {
            let Some(impact) = flight.step(&land, rocket) else { return true };
            land.stamp(&crater, impact.pixel);
            false
        });
        for &area in screen.changes(&land) {
            land.write_rgba(area, &mut rgba); // Upload just this rectangle.
        }
    }
    assert!(rockets.is_empty());
}

#[test]
fn rapier_readme() {
    use wormcast::{Material, Shape, Terrain};
    use wormcast_rapier::rapier2d::prelude::*;
    use wormcast_rapier::{Settings, TerrainColliders};

    let mut land =
        Terrain::from_fn(640, 360, |_, y| if y < 200 { Material::AIR } else { Material::DIRT })
            .unwrap();
    let mut world = PhysicsWorld::new();
    let mut ground = TerrainColliders::new(Settings::default());

    let start = ground.to_world(&land, [320.0, 100.0]);
    let (ball, _) = world
        .insert(RigidBodyBuilder::dynamic().translation(start.into()), ColliderBuilder::ball(0.25));
    land.carve(Shape::circle([320, 200], 40));
    for _frame in 0..300 {
        ground.update(&land, &mut world.colliders);
        world.step();
    }
    let [_, y] = ground.to_pixels(&land, world.bodies[ball].translation());
    assert!((225.0..240.0).contains(&y)); // It lies in the crater.
}

#[test]
fn materials() {
    use wormcast::{Cut, Look, Material, MaterialSpec, Rect, Replace, Shape, Terrain};

    const STEEL: Material = Material::custom(0).unwrap();

    let mut land = Terrain::new(200, 100).unwrap();
    land.define(
        STEEL,
        MaterialSpec::new("steel", Look::Colour([120, 130, 150, 255])).with_hardness(80),
    );
    land.fill(Rect::new(0, 50, 200, 4), STEEL, Replace::Air);

    let spade = Cut::default().with_strength(20);
    assert_eq!(land.carve_with(Shape::circle([100, 50], 9), spade).total_removed(), 0);
}

#[test]
fn movers() {
    use wormcast::{Body, Bounce, Flight, Material, Shell, Stamp, Terrain, Walker};

    let mut land =
        Terrain::from_fn(400, 100, |_, y| if y < 80 { Material::AIR } else { Material::DIRT })
            .unwrap();
    let (mut worm, mut heading) = (Body::new([50, 71], [5, 9]), 1.0);
    let mut rocket = Some(Shell::new([20, 60], [2.0, -1.5]));

    let windy = Flight::default().with_acceleration([0.01, 0.1]).with_bounce(Bounce::Stop);

    for _tick in 0..300 {
        let step = Walker::default().step(&land, &mut worm, 0.5 * heading);
        if step.wall.is_some() {
            heading = -heading;
        }
        if let Some(impact) = rocket.as_mut().and_then(|shell| windy.step(&land, shell)) {
            land.stamp(&Stamp::crater(12), impact.pixel);
            worm.push([-1.0, -1.0]);
            rocket = None;
        }
    }
    assert!(rocket.is_none());
}

#[test]
fn path() {
    use wormcast::{Bounce, Flight, Rect, Shell, Terrain};

    let land = Terrain::new(400, 100).unwrap();
    let worms = [Rect::new(18, 56, 5, 9), Rect::new(78, 56, 5, 9)];
    let rocket = Shell::new([20, 60], [2.0, -1.5]); // It passes through the box that it starts in.

    let flight = Flight::default().with_bounce(Bounce::Stop);
    let (_, impact) = flight.path(&land, rocket, &worms).take(300).last().unwrap();
    assert_eq!(impact.unwrap().target, Some(1));
}

#[test]
fn rope() {
    use wormcast::{Body, Layer, Material, Rope, Terrain, Walker};

    let land =
        Terrain::from_fn(200, 150, |_, y| if y < 10 { Material::ROCK } else { Material::AIR })
            .unwrap();
    let mut worm = Body::new([40, 60], [5, 9]);
    let mut rope = Rope::cast(&land, &worm, [100, 0], Layer::Bodies).unwrap();

    rope.wind(0.5); // The player holds up,
    rope.step(&land, &Walker::default(), &mut worm, 0.03); // and right.
    assert!(rope.holds());
}

#[test]
fn routes() {
    use wormcast::{Body, Follower, Material, Progress, Router, Terrain};

    let mut land =
        Terrain::from_fn(200, 100, |_, y| if y < 50 { Material::AIR } else { Material::DIRT })
            .unwrap();
    let router = Router::default().with_dig_cost(0.02).with_reach(2);
    let mut mole = Body::new([20, 41], [5, 9]);
    let mut follower = Follower::new([150, 80]);

    while follower.progress() == Progress::Underway {
        let input = follower.input(&router, &land, &mole);
        router.apply(&mut land, &mut mole, input);
    }
    assert_eq!(follower.progress(), Progress::Arrived);
}

#[test]
fn sand_and_water() {
    use wormcast::{Material, Rect, Replace, Shape, Sides, Terrain};

    let mut land =
        Terrain::from_fn(200, 100, |_, y| if y < 70 { Material::AIR } else { Material::DIRT })
            .unwrap();
    land.set_walls(Sides::ALL); // What reaches an open side drains off.
    land.fill(Shape::circle([60, 10], 9), Material::SAND, Replace::Air);
    land.pour(Rect::new(100, 0, 50, 40));

    let player = Rect::new(150, 61, 5, 9);
    while !land.flow_among(&[player]).at_rest() {} // Sand rests on the player.
    assert_eq!(land.water_in(player), 45);
}

#[test]
fn breaker() {
    use wormcast::{Breaker, Material, Rect, Replace, Terrain};

    let mut land =
        Terrain::from_fn(100, 100, |_, y| if y < 80 { Material::AIR } else { Material::DIRT })
            .unwrap();
    land.fill(Rect::new(0, 10, 60, 8), Material::DIRT, Replace::Air);
    let mut breaker = Breaker::default();
    breaker.update(&mut land);

    land.carve(Rect::new(20, 0, 5, 30));
    for mut chunk in breaker.update(&mut land) {
        while land.settle(&chunk).is_none() && !chunk.is_lost_from(&land) {
            chunk.corner[1] += 1.0;
        }
    }
    assert_eq!(land.material_at([40, 75]), Material::DIRT); // The ledge lies on the ground.
}

#[test]
fn rapier() {
    use wormcast::{Shape, Style, Terrain};
    use wormcast_rapier::rapier2d::prelude::*;
    use wormcast_rapier::{Chunks, Settings, TerrainColliders};

    let mut land = Terrain::generate(640, 360, Style::Islands, 7).unwrap();
    let mut ground = TerrainColliders::new(Settings::default().with_pixels_per_metre(20.0));
    let mut chunks = Chunks::default();

    let mut world = PhysicsWorld::new();
    let start = ground.to_world(&land, [320.0, 10.0]);
    world.insert(RigidBodyBuilder::dynamic().translation(start.into()), ColliderBuilder::ball(0.4));

    for frame in 0..100 {
        land.carve(Shape::circle([320, 100 + frame], 20));
        chunks.update(&mut land, &mut ground, &mut world); // With no chunks: ground.update(&land, &mut world.colliders)
        world.step();
    }
    assert!(world.colliders.len() > 1);
}

#[test]
fn other_physics() {
    use wormcast::{Breaker, Layer, Material, Rect, Replace, Surface, Terrain};

    let mut land = Terrain::new(100, 100).unwrap();
    land.fill(Rect::new(40, 10, 10, 90), Material::DIRT, Replace::Air);
    let mut surface = Surface::new();
    let mut breaker = Breaker::default();
    breaker.update(&mut land);

    land.carve(Rect::new(0, 50, 100, 5));
    for chunk in breaker.update(&mut land) {
        let polygons = chunk.terrain.convex_parts(chunk.terrain.bounds(), 1.5, Layer::Bodies);
        assert_eq!((polygons.len(), chunk.mass(Layer::Bodies).pixels), (1, 400)); // Make a body at chunk.corner.
    }
    for region in surface.update(&land) {
        assert_eq!(surface.chains(region).len(), 1); // These replace that region's static shapes.
    }
}

#[test]
fn macroquad() {
    use wormcast::{Shape, Style, Terrain, Watcher};

    let mut land = Terrain::generate(640, 360, Style::Caves, 7).unwrap();
    let mut screen = Watcher::new();
    let mut rgba = Vec::new();

    for frame in 0..10 {
        land.carve(Shape::circle([60 * frame, 200], 20));
        for &area in screen.changes(&land) {
            land.write_rgba(area, &mut rgba); // For macroquad's Texture2D::update_part.
        }
    }
    assert!(!rgba.is_empty());
}
