//! What must hold in every scene.

use wormcast_scenes::{Counts, SCENES, Scene, World};

/// Plays `scene` twice side by side. Every `interval` ticks, the second is replaced by what `restore`
/// makes of it.
fn goes_on_alike(scene: Scene, interval: u32, restore: impl Fn(&World) -> World) {
    let mut plain = scene.start(Scene::SMALL);
    let mut restored = plain.clone();
    while plain.tick < scene.ticks {
        if plain.tick.is_multiple_of(interval) {
            restored = restore(&restored);
        }
        scene.step(&mut plain);
        scene.step(&mut restored);
        assert_eq!(plain.checksum(), restored.checksum(), "{} at tick {}", scene.name, plain.tick);
    }
    assert_eq!(plain.terrain, restored.terrain, "{}", scene.name);
    assert_eq!(plain.shapes_checksum(), restored.shapes_checksum(), "{}", scene.name);
}

#[test]
fn every_scene_goes_on_alike_from_a_binary_save() {
    for scene in SCENES {
        goes_on_alike(scene, 37, |world| {
            postcard::from_bytes(&postcard::to_allocvec(world).unwrap()).unwrap()
        });
    }
}

#[test]
fn every_scene_goes_on_alike_from_json() {
    for scene in SCENES {
        goes_on_alike(scene, 101, |world| {
            serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap()
        });
    }
}

#[test]
fn every_scene_goes_on_alike_from_a_patch() {
    for scene in SCENES {
        let base = scene.start(Scene::SMALL).terrain;
        goes_on_alike(scene, 53, |world| {
            let mut joined = world.clone();
            joined.terrain = base.clone();
            joined.terrain.apply_patch(&world.terrain.patch_since(&base).unwrap()).unwrap();
            joined
        });
    }
}

#[test]
fn every_scene_goes_on_alike_after_a_rollback() {
    for scene in SCENES {
        goes_on_alike(scene, 29, |world| {
            let mut mispredicted = world.clone();
            (0..8).for_each(|_| scene.step(&mut mispredicted));
            world.clone()
        });
    }
}

#[test]
fn every_scene_shows_what_it_is_for() {
    for scene in SCENES {
        let mut world = scene.start(Scene::SMALL);
        (0..scene.ticks).for_each(|_| scene.step(&mut world));
        let Counts {
            sand,
            water,
            reactions,
            bounces,
            passes,
            slides,
            swims,
            wraps,
            arrivals,
            landings,
            strikes,
            debris,
            seen,
        } = world.counts;
        let shows = match scene.name {
            "dam" => water > 10_000 && swims > 100,
            "rain" => water > 100_000 && swims > 100,
            "lakes" | "hopper" => water > 100_000 && sand > 10_000,
            "forest-fire" | "volcano" => reactions > 10_000 && landings > 0,
            "cave-in" => landings >= 3 && strikes > 0 && sand > 10_000,
            "quarry" => landings >= 1 && debris > 10_000 && water > 100,
            "shower" => debris > 500_000,
            "slopes" => slides > 100,
            "ropes" => wraps > 100,
            "chase" => arrivals > 100 && swims > 50 && sand > 100,
            "barrage" => bounces > 1000 && passes > 10,
            "torch" => seen > 10_000,
            other => panic!("nothing is expected of {other}"),
        };
        assert!(shows, "{}: {:?}", scene.name, world.counts);
    }
}
