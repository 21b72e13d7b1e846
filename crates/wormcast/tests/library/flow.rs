//! Sand and water, held to a plain model and to what the guide promises.

use oorandom::Rand32;
use wormcast::{
    Body, Flight, Image, IslandSearch, Layer, Material, MaterialSpec, Rect, Replace, Shape, Shell,
    Sides, Style, Terrain, Walker, Watcher,
};

use crate::support::flowing::{Cell, Cells};
use crate::support::{dirt_where, rgba};

const SNOW: Material = Material::custom(20).unwrap();

/// Random things happening round the corner where four tiles meet, or four blocks.
struct Scene {
    land: Terrain,
    boxes: Vec<Rect>,
    stage: Rect,
    random: Rand32,
}

impl Scene {
    fn new(seed: u64, [width, height]: [u32; 2]) -> Self {
        let mut land = Terrain::new(width, height).unwrap();
        land.define(
            SNOW,
            MaterialSpec::new("snow", wormcast::Look::Colour([255; 4])).with_powder(true),
        );
        let stage = Rect::new(width as i32 - 140, height as i32 - 140, 140, 140);
        let mut scene = Self { land, boxes: Vec::new(), stage, random: Rand32::new(seed) };
        scene.change_walls();
        if seed % 5 == 4 {
            // Whole tiles of one thing take short cuts.
            scene.land.pour(Rect { height: 132, ..stage });
        } else if seed % 5 == 3 {
            scene.land.fill(Rect { height: 129, ..stage }, Material::SAND, Replace::Air);
        }
        (0..16).for_each(|_| scene.meddle());
        scene
    }

    fn place(&mut self) -> [i32; 2] {
        [self.stage.x, self.stage.y].map(|start| start + self.random.rand_range(0..140) as i32)
    }

    fn change_walls(&mut self) {
        let [left, right, top, bottom] = [(); 4].map(|()| self.random.rand_range(0..4) > 0);
        self.land.set_walls(Sides { left, right, top, bottom });
    }

    fn meddle(&mut self) {
        let [from, to] = [self.place(), self.place()];
        let size = self.random.rand_range(0..22);
        let disc = Shape::circle(from, size);
        match self.random.rand_range(0..12) {
            0 | 1 => _ = self.land.fill(disc, Material::SAND, Replace::Air),
            2 => _ = self.land.fill(disc, SNOW, Replace::Air),
            3..6 => _ = self.land.pour(disc),
            6 | 7 => {
                let wall = Shape::capsule(from, to, size / 8);
                self.land.fill(wall, Material::DIRT, Replace::Air);
            }
            8 => _ = self.land.carve(disc),
            9 => _ = self.land.loosen(disc),
            10 => self.boxes = vec![Rect::new(from[0], from[1], size, 9)],
            _ => self.change_walls(),
        }
    }

    /// Sometimes makes an edit.
    fn pass_time(&mut self) {
        if self.random.rand_range(0..12) == 0 {
            self.meddle();
        }
    }
}

fn is_powder(cell: Cell) -> bool {
    matches!(cell, Cell::Powder(_))
}

fn settle(land: &mut Terrain) {
    assert!((0..20_000).any(|_| land.flow().at_rest()), "it never rests");
}

fn walled(mut land: Terrain) -> Terrain {
    land.set_walls(Sides::ALL);
    land
}

fn sand_in(land: &Terrain, area: Rect) -> u64 {
    area.pixels().filter(|&pixel| land.material_at(pixel) == Material::SAND).count() as u64
}

/// The highest row of water in each of these columns.
fn levels(land: &Terrain, columns: impl Iterator<Item = i32>) -> Vec<i32> {
    columns.filter_map(|x| (0..land.height() as i32).find(|&y| land.is_water([x, y]))).collect()
}

fn spread(levels: &[i32]) -> i32 {
    levels.iter().max().unwrap() - levels.iter().min().unwrap()
}

#[test]
fn each_tick_is_what_the_model_makes_and_no_pixel_is_made_or_lost() {
    let sizes = [[140, 140], [128, 128], [129, 191]].into_iter().cycle().take(15);
    for (seed, size) in
        (0..).zip(sizes.chain([[580, 140], [140, 580], [580, 580], [200, 260], [256, 256]]))
    {
        let mut scene = Scene::new(seed, size);
        let all = scene.land.bounds();
        for tick in 0..if size[0] * size[1] > 50_000 { 25 } else { 90 } {
            scene.pass_time();
            let before = Cells::of(&scene.land);
            let mut model = before.clone();
            let moved = model.step(&scene.boxes);
            let flow = scene.land.flow_among(&scene.boxes);
            let after = Cells::of(&scene.land);
            assert_eq!(after.first_difference(&model), None, "seed {seed}, tick {tick}");
            assert_eq!([flow.sand, flow.water], moved, "seed {seed}, tick {tick}");

            let lost = |kind: fn(Cell) -> bool| before.count(all, kind) - after.count(all, kind);
            assert_eq!(lost(is_powder), flow.drained_sand);
            assert_eq!(lost(|cell| cell == Cell::Water), flow.drained_water);
            let mut changed = all.pixels().filter(|&pixel| before.at(pixel) != after.at(pixel));
            assert!(changed.all(|pixel| flow.bounds.contains(pixel)));
        }
    }
}

#[test]
fn whole_tiles_of_sand_and_of_water_move_as_in_the_model() {
    for (is_sand, hole) in [true, false].into_iter().flat_map(|kind| [60, 127].map(|x| (kind, x))) {
        let mut land =
            walled(dirt_where(256, 220, |x, y| y == 192 && !(hole..hole + 70).contains(&x)));
        let load = Rect::new(0, 0, 192, 192);
        match is_sand {
            true => _ = land.fill(load, Material::SAND, Replace::Air),
            false => _ = land.pour(load),
        }
        let mut model = Cells::of(&land);
        for tick in 0..12 {
            let flow = land.flow();
            assert_eq!([flow.sand, flow.water], model.step(&[]));
            assert_eq!(Cells::of(&land).first_difference(&model), None, "tick {tick}");
        }
    }
}

#[test]
fn everything_comes_to_rest_and_then_changes_nothing() {
    for seed in 0..60 {
        let Scene { mut land, .. } = Scene::new(seed, [140, 140]);
        settle(&mut land);
        assert_eq!(Cells::of(&land).step(&[]), [0, 0], "seed {seed} fell asleep too soon");
        let rested = land.clone();
        assert_eq!(land.flow(), Default::default());
        assert_eq!(land.changed_since(&rested), []);
    }
}

#[test]
fn nothing_passes_a_wall_one_pixel_thick() {
    let cups: [fn(i32, i32) -> i32; 3] = [
        |x, y| x.abs().max(y) - 40,
        |x, y| x.abs() + y - 40,
        |x, y| (x.abs() + y - 40).max(x.abs() - 30),
    ];
    for (cup, centre) in cups.into_iter().flat_map(|cup| [[63, 24], [104, 23]].map(|at| (cup, at)))
    {
        let side = |[x, y]: [i32; 2]| cup(x - centre[0], y - centre[1]);
        let mut land = walled(dirt_where(180, 130, |x, y| side([x, y]) == 0));
        land.pour(Rect::new(centre[0] - 25, 0, 50, 20));
        land.fill(Rect::new(centre[0] - 10, 22, 20, 20), Material::SAND, Replace::Air);
        settle(&mut land);
        let cells = Cells::of(&land);
        let mut outside = land.bounds().pixels().filter(|&pixel| side(pixel) > 0);
        assert!(outside.all(|pixel| cells.at(pixel) == Cell::Air));
        assert_eq!([sand_in(&land, land.bounds()), land.water_in(land.bounds())], [400, 1000]);
    }
}

#[test]
fn heaps_lean_neither_way() {
    for (left, width) in [(120, 1), (127, 2), (100, 9), (113, 30)] {
        let mut land = walled(Terrain::new(260, 130).unwrap());
        for _ in 0..3000 / width {
            land.fill(Rect::new(left, 0, width, 1), Material::SAND, Replace::Air);
            land.flow();
        }
        settle(&mut land);
        let sides = [left - 200, left + width as i32].map(|x| Rect::new(x, 0, 200, 130));
        let [west, east] = sides.map(|side| sand_in(&land, side));
        // One layer of a slope is about 55 grains.
        assert!(west > 600 && west.abs_diff(east) < 70, "{width} wide: {west} and {east}");
    }
}

#[test]
fn water_rises_through_a_bend_until_it_is_level_to_a_pixel() {
    for divide in [20, 63, 64, 127, 511] {
        let mut land = walled(dirt_where(600, 140, |x, y| x == divide && y < 138));
        let poured = land.pour(Rect::new(0, 0, divide as u32, 120));
        settle(&mut land);
        let levels = levels(&land, (0..600).filter(|&x| x != divide));
        assert!(levels.len() == 599 && spread(&levels) <= 1, "{levels:?}");
        assert_eq!(land.water_in(land.bounds()), poured);
    }
}

#[test]
fn water_drains_off_an_open_side_and_a_carve_wakes_what_lay_on_it() {
    let mut land = dirt_where(200, 140, |x, y| y >= 128 || x == 0 || x == 128);
    let poured = land.pour(Rect::new(1, 100, 127, 28));
    land.fill(Rect::new(150, 63, 9, 1), Material::DIRT, Replace::Air);
    land.fill(Rect::new(154, 62, 1, 1), Material::SAND, Replace::Air);
    assert!(land.flow().at_rest());
    land.carve(Rect::new(154, 63, 1, 1));
    assert_eq!(land.flow().sand, 1);
    land.carve(Rect::new(0, 0, 1, 128));
    let drained: u64 = (0..2000).map(|_| land.flow().drained_water).sum();
    assert_eq!([drained, land.water_in(land.bounds())], [poured, 0]);
}

#[test]
fn a_tall_column_falls_right_off_an_open_floor() {
    let mut land = Terrain::new(200, 300).unwrap();
    land.fill(Rect::new(0, 0, 70, 300), Material::SAND, Replace::Air);
    land.pour(Rect::new(130, 0, 70, 300));
    assert!((0..300).all(|_| land.flow().drained_water == 70));
    assert_eq!(land, Terrain::new(200, 300).unwrap());
}

#[test]
fn sand_sinks_in_water_is_solid_and_rests_on_the_callers_boxes() {
    let mut land = walled(Terrain::new(100, 100).unwrap());
    let player = Rect::new(47, 91, 5, 9);
    land.pour(Rect::new(0, 70, 100, 30));
    land.fill(Rect::new(35, 0, 30, 30), Material::SAND, Replace::Air);
    assert!((0..2000).any(|_| land.flow_among(&[player]).at_rest()));
    assert_eq!([sand_in(&land, Rect::new(0, 68, 100, 32)), sand_in(&land, player)], [900, 0]);
    assert!(!land.cast_ray([49, 0], [49, 90], Layer::Shots).is_clear());
    settle(&mut land);
    assert!(land.overlaps(player, Layer::Bodies));
}

#[test]
fn water_survives_blasts_holds_nothing_up_and_makes_way_for_a_fill() {
    let mut land = dirt_where(130, 100, |x, y| y >= 90 || !(5..125).contains(&x));
    let poured = land.pour(Rect::new(0, 50, 130, 50));
    land.carve(Shape::circle([60, 70], 15));
    let girder = Rect::new(40, 60, 50, 8);
    assert_eq!(land.fill(girder, Material::DIRT, Replace::Air).added(), 400);
    assert_eq!([land.water_in(girder), land.water_in(land.bounds())], [0, poured]);
    assert_eq!(land.islands(girder, IslandSearch::default()).len(), 1);

    let mut sealed = walled(Terrain::new(20, 20).unwrap());
    sealed.pour(Rect::new(0, 1, 20, 19));
    assert_eq!(sealed.fill(Rect::new(5, 5, 10, 10), Material::DIRT, Replace::Air).added(), 20);
    assert_eq!(sealed.water_in(sealed.bounds()), 380);
}

#[test]
fn no_edit_but_pouring_and_draining_changes_how_much_water_there_is() {
    for seed in 0..40 {
        let mut scene = Scene::new(seed, [140, 140]);
        let water = scene.land.water_in(scene.stage);
        for _ in 0..10 {
            let shape = Shape::capsule(scene.place(), scene.place(), 6);
            scene.land.fill(shape, Material::ROCK, Replace::Destructible);
            let cells = Cells::of(&scene.land);
            assert_eq!(cells.count(scene.stage, |cell| cell == Cell::Water), water);
        }
        assert_eq!(scene.land.drain(scene.stage), water);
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
        let mut scene = Scene::new(seed, [[140, 140], [580, 140]][seed as usize % 2]);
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
            }
        }
        assert!(copies.iter().all(|copy| *copy == land));
    }
}

#[test]
fn checksums_cover_water_and_forget_it_once_it_has_gone() {
    let mut land = dirt_where(600, 100, |_, y| y > 50);
    let mut checksums = vec![land.checksum()];
    for x in [3, 67, 515] {
        land.pour(Rect::new(x, 3, 1, 1));
        checksums.push(land.checksum());
        land.flow();
        checksums.push(land.checksum());
    }
    assert_eq!(checksums.iter().collect::<std::collections::BTreeSet<_>>().len(), 7);
    land.drain(land.bounds());
    assert_eq!(land.checksum(), checksums[0]);
}

#[test]
fn movers_float_sink_and_are_slowed_only_when_asked() {
    let mut lake = walled(Terrain::new(60, 200).unwrap());
    let dry = lake.clone();
    lake.pour(Rect::new(0, 100, 60, 100));
    let depth = |land: &Terrain, walker: Walker, ticks| {
        let mut body = Body::new([20, 80], [5, 10]);
        (0..ticks).for_each(|_| _ = walker.step(land, &mut body, 0.0));
        body.position()[1]
    };
    let plain = Walker::default();
    let slowed = plain.with_water_drag(0.1);
    assert_eq!(depth(&lake, plain, 40), depth(&dry, plain, 40));
    assert!(depth(&lake, slowed, 40) < depth(&dry, slowed, 40) - 10.0);
    assert!(depth(&lake, slowed.with_buoyancy(0.5), 900) >= 190.0);
    assert!((depth(&lake, slowed.with_buoyancy(2.0), 900) - 95.0).abs() < 1.5);

    let cork = Flight::default().with_buoyancy(2.0).with_water_drag(0.1);
    let mut shell = Shell::new([20, 150], [0.0; 2]);
    (0..900).for_each(|_| _ = cork.step(&lake, &mut shell));
    assert!((shell.position()[1] - 100.0).abs() < 2.0);
}

#[test]
fn a_map_of_lakes_has_sand_and_water_and_is_at_rest() {
    for seed in 0..20 {
        let mut land = Terrain::generate(800, 450, Style::Lakes, seed).unwrap();
        assert!(land.water_in(land.bounds()) > 2000 && sand_in(&land, land.bounds()) > 500);
        assert!(land.flow().at_rest(), "seed {seed}");
    }
}
