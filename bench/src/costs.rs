//! What has no peer: Rapier's colliders, and the game.

use std::hint::black_box;

use wormcast::maths::Vector;
use wormcast::{Material, Rect, Replace, Shape, Terrain};
use wormcast_duel::{Event, Rules};
use wormcast_rapier::rapier2d::prelude::{ColliderSet, PhysicsWorld};
use wormcast_rapier::{Chunks, Settings, TerrainColliders};
use wormcast_screen::{Canvas, Presenter};
use wormcast_session::{Local, Map, MatchSpec};

use crate::maps::{FRESH, TENFOLD, anywhere, hills};
use crate::race::{Turn, race, timed};
use crate::report::{duration, size};

fn time(count: usize, mut turn: impl FnMut() -> Turn) -> String {
    duration(race(count, &mut [("ours", &mut turn)])[0].1)
}

fn once<T>(mut work: impl FnMut() -> T) -> String {
    time(1, || timed(&[()], |()| size_of_val(&black_box(work())) as u64))
}

fn by_map(map: Terrain) -> [(&'static str, String); 2] {
    let mut random = oorandom::Rand32::new(5);
    let on_dirt = std::iter::repeat_with(|| anywhere(map.bounds(), &mut random))
        .filter(|&pixel| map.material_at(pixel) == Material::DIRT);
    let centres: Vec<_> = on_dirt.take(200).collect();
    let crater = |land: &mut Terrain, centre| land.carve(Shape::circle(centre, 32)).bounds();
    let mut ground = TerrainColliders::new(Settings::default());
    let mut colliders = ColliderSet::new();
    [
        (
            "Carve a crater and update the Rapier colliders",
            time(centres.len(), || {
                let mut land = map.clone();
                ground.update(&land, &mut colliders);
                timed(&centres, |centre| {
                    crater(&mut land, centre);
                    ground.update(&land, &mut colliders) as u64
                })
            }),
        ),
        (
            "Build all the Rapier colliders",
            once(|| {
                TerrainColliders::new(Settings::default()).update(&map, &mut ColliderSet::new())
            }),
        ),
    ]
}

/// Four craters in a disc of dirt that has been cut from its stalk.
fn carve_chunk() -> String {
    let mut land = Terrain::new(200, 300).expect("the size is within the limits");
    land.fill(Shape::circle([100, 100], 57), Material::DIRT, Replace::Air);
    land.fill(Rect::new(99, 100, 2, 200), Material::DIRT, Replace::Air);
    let mut world = PhysicsWorld::new();
    let mut ground = TerrainColliders::new(Settings::default());
    let mut chunks = Chunks::default();
    chunks.update(&mut land, &mut ground, &mut world);
    land.carve(Rect::new(90, 158, 20, 5));
    chunks.update(&mut land, &mut ground, &mut world);
    assert_eq!(world.bodies.len(), 1);
    let craters = [[50.0, 100.0], [100.0, 50.0], [150.0, 100.0], [100.0, 100.0]];
    time(craters.len(), || {
        let mut chunks = chunks.clone();
        let mut world = wormcast_rapier::clone_world(&world);
        timed(&craters, |centre| {
            chunks.edit(&world, centre, |terrain, pixel| terrain.carve(Shape::circle(pixel, 10)));
            chunks.update(&mut land, &mut ground, &mut world);
            world.bodies.len() as u64
        })
    })
}

fn bots() -> Local {
    Local::new(&MatchSpec::of_bots(Map::Generated(wormcast::Style::Caves), Rules::standard(), 2, 1))
        .expect("caves have room")
}

/// The median frame of 480×270, topped up before each with shots and particles round the worm.
fn busy_frame() -> String {
    let mut session = bots();
    let mut presenter = Presenter::default();
    let mut canvas = Canvas::new([480, 270]);
    let mut random = oorandom::Rand32::new(6);
    let mut times = Vec::new();
    for _ in 0..600 {
        let duel = &mut session.duel;
        let from = duel.state.worms[0].centre();
        let near = Rect::new(from[0], from[1], 1, 1).grown(120).intersection(duel.terrain.bounds());
        while duel.state.shots.len() < 600 {
            let kind = random.rand_range(0..duel.rules.kinds.len() as u32) as usize;
            duel.launch(kind, 1, anywhere(near, &mut random), Vector::new(0.8, -0.6));
        }
        let debris =
            |_| Event::Debris { at: anywhere(near, &mut random), from, colour: [140, 90, 40, 255] };
        let mut more: Vec<_> =
            (presenter.particle_count() + duel.gore.specks.len()..2000).map(debris).collect();
        let frame = |()| {
            let mut played = session.tick(&[]);
            played.events.append(&mut more);
            presenter.take(session.scene(), &[played]);
            presenter.draw(&mut canvas, session.scene());
            0
        };
        times.push(timed(&[()], frame).0);
    }
    times.sort();
    duration(times[times.len() / 2].as_secs_f64() * 1e9)
}

pub fn print() {
    println!("\n| Work | Fresh | Tenfold |\n|---|--:|--:|");
    for ((work, fresh), (_, tenfold)) in
        by_map(hills(FRESH)).into_iter().zip(by_map(hills(TENFOLD)))
    {
        println!("| {work} | {fresh} | {tenfold} |");
    }
    let mut blank = Terrain::new(65_536, 65_536).expect("the size is within the limits");
    blank.fill(blank.bounds(), Material::DIRT, wormcast::Replace::Air);
    blank.carve(Shape::circle([30_000, 30_000], 32));
    let five_minutes = once(|| {
        let mut session = bots();
        for _ in 0..18_000 {
            session.tick(&[]);
        }
    });
    println!("\n| Other | Cost |\n|---|--:|");
    println!(
        "| 65,536×65,536 pixels of dirt with one crater | {} |",
        size(blank.storage().collision_bytes as f64)
    );
    println!("| Carve a chunk of 10,000 pixels and update its Rapier body | {} |", carve_chunk());
    println!("| 18,000 ticks of a duel between bots | {five_minutes} |");
    println!("| Step and draw a frame with 600 shots and 2,000 particles | {} |", busy_frame());
}
