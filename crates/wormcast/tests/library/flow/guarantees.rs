//! What holds in any play.

use std::collections::BTreeMap;

use wormcast::{Image, Watcher};

use super::model::{Cell, Model};
use super::*;
use crate::support::rgba;

#[test]
fn each_tick_is_what_the_model_makes() {
    let sizes = [[140, 140], [128, 128], [129, 191]].into_iter().cycle().take(14);
    for (seed, size) in (0..).zip(sizes.chain([
        [580, 140],
        [140, 580],
        [330, 200],
        [256, 256],
        [400, 190],
        [200, 260],
    ])) {
        let mut scene = Scene::new(seed, size);
        let mut model = Model::new(&scene.land);
        for tick in 0..if size[0] * size[1] > 50_000 { 40 } else { 130 } {
            if scene.pass_time() {
                model.follow_edits(&scene.land);
            }
            let (flow, at_rest) = (scene.land.flow_among(&scene.boxes), model.step(&scene.boxes));
            assert_eq!(model.first_difference(&scene.land), None, "seed {seed}, tick {tick}");
            assert_eq!(flow.at_rest(), at_rest, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_pool_that_is_too_large_for_most_ticks_levels_as_in_the_model() {
    let mut land = walled(dirt_where(400, 260, |x, y| x == 330 && y < 250));
    land.pour(Rect::new(0, 20, 330, 240));
    let mut model = Model::new(&land);
    for tick in 0..18 {
        assert_eq!(land.flow().at_rest(), model.step(&[]));
        assert_eq!(model.first_difference(&land), None, "tick {tick}");
    }
}

#[test]
fn whole_tiles_of_sand_that_fall_beside_whole_tiles_of_water_move_as_in_the_model() {
    let mut land = walled(dirt_where(448, 260, |x, y| x < 256 && y >= 256));
    land.pour(Rect::new(0, 0, 256, 256));
    land.add(Rect::new(256, 0, 192, 256), Material::SAND);
    let mut model = Model::new(&land);
    for tick in 0..8 {
        assert_eq!(land.flow().at_rest(), model.step(&[]));
        assert_eq!(model.first_difference(&land), None, "tick {tick}");
    }
}

#[test]
fn nothing_is_made_or_lost_but_by_a_reaction_an_open_side_or_the_sea() {
    let is_gas = |land: &Terrain, own| matches!(own, Substance::Fluid(fluid) if land.fluid_spec(fluid).is_gas);
    for seed in 0..14 {
        let mut scene = Scene::new(seed, [140, 140]);
        for tick in 0..150 {
            scene.pass_time();
            let before = scene.land.clone();
            let flow = scene.land.flow_among(&scene.boxes);
            let land = &scene.land;
            let kept = Substance::all().filter(|&own| own != Substance::AIR && !is_gas(land, own));
            let mut lost: BTreeMap<_, _> = kept
                .map(|own| (own, total(&before, own) as i64 - total(land, own) as i64))
                .collect();
            for event in land.reacted() {
                for (from, to) in event
                    .reaction
                    .other
                    .into_iter()
                    .chain([(event.reaction.from, event.reaction.to)])
                {
                    lost.entry(from).and_modify(|lost| *lost -= i64::from(event.count));
                    lost.entry(to).and_modify(|lost| *lost += i64::from(event.count));
                }
            }
            lost.entry(Fluid::WATER.into()).and_modify(|lost| *lost += flow.sea_water as i64);
            assert!(lost.values().all(|&lost| lost >= 0), "seed {seed}, tick {tick}");
            assert_eq!(
                lost.values().sum::<i64>() as u64,
                flow.drained_sand + flow.drained_water,
                "seed {seed}, tick {tick}"
            );
            let suspects = land.changed_since(&before).into_iter().flat_map(Rect::pixels);
            assert!(
                suspects
                    .filter(|&pixel| Cell::of(land, pixel) != Cell::of(&before, pixel))
                    .all(|pixel| flow.bounds.contains(pixel))
            );
        }
    }
}

#[test]
fn everything_comes_to_rest_and_then_changes_nothing() {
    for seed in 0..42 {
        let Scene { mut land, .. } = Scene::new(seed, [140, 140]);
        settle(&mut land);
        assert!(Model::new(&land).step(&[]), "seed {seed} fell asleep too soon");
        let rested = land.clone();
        assert_eq!(land.flow(), Default::default());
        assert!(land == rested && land.changed_since(&rested).is_empty());
    }
}

#[test]
fn nothing_passes_a_wall_one_pixel_thick() {
    let cells: [fn(i32, i32) -> i32; 3] = [
        |x, y| x.abs().max(y.abs()) - 40,
        |x, y| x.abs() + y.abs() - 40,
        |x, y| (x.abs() + y.abs() - 40).max(x.abs() - 30),
    ];
    for (cell, centre) in
        cells.into_iter().flat_map(|cell| [[63, 64], [104, 87]].map(|at| (cell, at)))
    {
        let side = |[x, y]: [i32; 2]| cell(x - centre[0], y - centre[1]);
        let material = |x, y| if side([x, y]) == 0 { Material::ROCK } else { Material::AIR };
        let mut land = walled(Terrain::from_fn(180, 140, material).unwrap());
        let fluids =
            [Fluid::WATER, Fluid::ACID, Fluid::OIL, Fluid::LAVA, Fluid::FIRE].map(Substance::from);
        for (place, substance) in (0..).zip(fluids.into_iter().chain([Material::SAND.into(); 3])) {
            land.add(
                Rect::new(centre[0] - 20 + place % 4 * 10, centre[1] - 18 + place / 4 * 18, 10, 18),
                substance,
            );
        }
        let outside: Vec<_> =
            land.bounds().pixels().filter(|&pixel| (1..10).contains(&side(pixel))).collect();
        while !land.flow().at_rest() {
            assert!(outside.iter().all(|&pixel| Cell::of(&land, pixel) == Cell::Air));
        }
        assert!(
            land.bounds()
                .pixels()
                .all(|pixel| side(pixel) <= 0 || Cell::of(&land, pixel) == Cell::Air)
        );
    }
}

#[test]
fn no_fill_changes_how_much_of_any_liquid_there_is() {
    for seed in 0..40 {
        let mut scene = Scene::new(seed, [140, 140]);
        let liquids = |land: &Terrain| {
            [Fluid::WATER, Fluid::OIL, Fluid::LAVA, SYRUP].map(|own| total(land, own))
        };
        let before = liquids(&scene.land);
        for _ in 0..10 {
            let shape = Shape::capsule(scene.place(), scene.place(), 6);
            scene.land.fill(shape, Material::ROCK, Replace::Destructible);
            assert_eq!(liquids(&scene.land), before);
            assert_eq!(Substance::all().map(|own| total(&scene.land, own)).sum::<u64>(), 140 * 140);
        }
        assert_eq!(scene.land.drain(scene.stage), before[0]);
    }
}

#[test]
fn a_watcher_keeps_a_picture_true_and_water_is_see_through() {
    for seed in 0..6 {
        let mut scene = Scene::new(seed, [140, 140]);
        let art = |blue| Image::from_fn(140, 140, |x, y| [x as u8, y as u8, blue, 255]).ok();
        scene.land.set_art(art(0).filter(|_| seed % 2 == 0), art(90)).unwrap();
        let mut watcher = Watcher::default();
        let mut picture = vec![[0; 4]; 140 * 140];
        for _ in 0..60 {
            scene.pass_time();
            scene.land.flow();
            let truth = rgba(&scene.land);
            for [x, y] in watcher.changes(&scene.land).iter().flat_map(|area| area.pixels()) {
                let index = (y * 140 + x) as usize;
                picture[index] = truth.as_chunks().0[index];
            }
            assert!(picture.as_flattened() == truth, "seed {seed}");
        }
    }
    let mut pond = Terrain::new(2, 1).unwrap();
    pond.set_art(None, Image::from_fn(2, 1, |x, _| [x as u8 * 255, 0, 0, 255]).ok()).unwrap();
    pond.pour(pond.bounds());
    let [dark, light] = rgba(&pond).as_chunks::<4>().0[..] else { panic!() };
    assert!(dark[0] < light[0] && dark[2] > 60 && dark[3] == 255);
}

#[cfg(feature = "save")]
#[test]
fn a_clone_a_save_and_a_patch_all_carry_on_alike() {
    for seed in 0..24 {
        let mut scene = Scene::new(seed, [[140, 140], [580, 140]][seed as usize / 2 % 2]);
        let mut patched = scene.land.clone();
        for _ in 0..seed * 3 {
            scene.pass_time();
            scene.land.flow();
        }
        let Scene { mut land, .. } = scene;
        patched.set_walls(land.walls());
        patched.apply_patch(&land.patch_since(&patched).unwrap()).unwrap();
        let mut copies =
            [land.clone(), Terrain::from_wcmap(&land.to_wcmap().unwrap()).unwrap(), patched];
        for _ in 0..150 {
            let flow = land.flow();
            for copy in &mut copies {
                assert_eq!((copy.flow(), copy.checksum()), (flow, land.checksum()), "seed {seed}");
                assert_eq!(copy.reacted(), land.reacted());
            }
        }
        assert!(copies.iter().all(|copy| *copy == land));
    }
}

#[cfg(feature = "save")]
#[test]
fn a_terrain_that_is_loaded_anew_in_every_tick_carries_on_alike() {
    for seed in 0..8 {
        let mut scene = Scene::new(seed, [400, 200]);
        let base = scene.land.clone();
        for tick in 0..250 {
            scene.pass_time();
            let mut fresh = base.clone();
            fresh.apply_patch(&scene.land.patch_since(&base).unwrap()).unwrap();
            assert_eq!(
                fresh.flow_among(&scene.boxes),
                scene.land.flow_among(&scene.boxes),
                "seed {seed}, tick {tick}"
            );
            assert_eq!(fresh, scene.land, "seed {seed}, tick {tick}");
        }
    }
}
