//! The manual's code blocks. One that asserts nothing has gained a last line.

#[test]
fn readme() -> Result<(), wormcast::Error> {
    use wormcast::{Body, Flight, Shell, Stamp, Style, Terrain, Walker};

    let mut land = Terrain::generate(640, 360, Style::Caves, 7)?; // or Terrain::open("castle.png")?
    let crater = Stamp::crater(24);
    land.stamp(&crater, [300, 100]);

    let mut worm = Body::new([290, 95], [5, 9]);
    let mut grenade = Shell::new([300, 100], [3.0, -2.0]);
    let (mut drawn, mut rgba) = (land.clone(), Vec::new());

    for tick in 0..120 {
        Walker::default().step(&land, &mut worm, 0.5);
        Flight::default().step(&land, &mut grenade);
        if tick == 90 {
            let edit = land.stamp(&crater, grenade.pixel);
            println!("{} pixels of dirt fly", edit.total_removed());
        }
        for area in land.changed_since(&drawn) {
            land.write_rgba(area, &mut rgba); // Upload just this rectangle.
        }
        drawn = land.clone();
    }
    assert!(!rgba.is_empty() && !land.is_solid([300, 100], wormcast::Layer::Bodies));
    Ok(())
}

#[test]
fn materials() {
    use wormcast::{Cut, Look, Material, MaterialSpec, Rect, Replace, Shape, Terrain};

    const STEEL: Material = Material::custom(0).unwrap();

    let mut land = Terrain::new(200, 100).unwrap();
    let mut steel = MaterialSpec::new("steel", Look::Colour([120, 130, 150, 255]));
    steel.hardness = 80;
    land.define(STEEL, steel);
    land.fill(Rect::new(0, 50, 200, 4), STEEL, Replace::Air);

    let mut spade = Cut::default();
    spade.strength = 20;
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

    let mut windy = Flight::default();
    windy.acceleration = [0.01, 0.1];
    windy.bounce = Bounce::Stop;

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
fn late_joiner() {
    use wormcast::{Shape, Style, Terrain};

    let fresh = Terrain::generate(640, 360, Style::Caves, 7).unwrap();
    let mut host = fresh.clone();
    host.carve(Shape::circle([300, 200], 32));

    let mut guest = fresh.clone();
    guest.apply_patch(&host.patch_since(&fresh).unwrap()).unwrap();
    assert_eq!(guest.checksum(), host.checksum());
}

#[test]
fn rapier() {
    use wormcast::{Shape, Style, Terrain};
    use wormcast_rapier::rapier2d::prelude::*;
    use wormcast_rapier::{Settings, TerrainColliders};

    let mut land = Terrain::generate(640, 360, Style::Islands, 7).unwrap();
    let mut settings = Settings::default();
    settings.pixels_per_metre = 20.0;
    let mut ground = TerrainColliders::new(settings);

    let mut world = PhysicsWorld::new();
    let start = ground.to_world(&land, [320.0, 10.0]);
    world.insert(RigidBodyBuilder::dynamic().translation(start.into()), ColliderBuilder::ball(0.4));

    for frame in 0..100 {
        land.carve(Shape::circle([320, 100 + frame], 20));
        ground.update(&land, &mut world.colliders);
        world.step();
    }
    assert!(world.colliders.len() > 1);
}
