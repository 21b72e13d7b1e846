//! Sight and the light map.

use oorandom::Rand32;
use proptest::prelude::*;
use wormcast::{
    Cast, Fluid, Lamp, Layer, LightMap, Material, Rect, Replace, Shape, Style, Terrain,
};

use crate::support::worlds::worlds;
use crate::support::{dirt_where, hash, seeded};

fn check_sight(land: &Terrain, eye: [i32; 2], radius: u32, layer: Layer) {
    let sight = land.sight(eye, radius, layer);
    for pixel @ [x, y] in land.bounds().grown(2).pixels() {
        let is_near = (x - eye[0]).pow(2) + (y - eye[1]).pow(2) <= radius.pow(2) as i32;
        let is_seen = match land.cast_ray(eye, pixel, layer) {
            Cast::Clear => true,
            Cast::Hit(hit) => hit.pixel == pixel,
            Cast::Inside(_) => false,
        };
        assert_eq!(
            sight.contains(pixel),
            is_seen && is_near && land.bounds().contains(pixel),
            "{eye:?} to {pixel:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn sight_agrees_with_cast_ray(world in worlds(), at in [0..1000, 0..1000], radius in 0..200u32, shots: bool) {
        check_sight(&world.build().0, world.near(at), radius, if shots { Layer::Shots } else { Layer::Bodies });
    }

    #[test]
    fn sight_agrees_with_cast_ray_among_specks(seed: u32, sparseness in 8..300u32, eye in [-20..170, -20..110]) {
        check_sight(&dirt_where(150, 90, |x, y| hash(seed, x, y).is_multiple_of(sparseness)), eye, 140, Layer::Shots);
    }
}

#[test]
fn a_polygon_of_sight_has_about_the_area_of_its_mask_and_any_eye_is_safe() {
    let land = Terrain::generate(500, 300, Style::Caverns, 2).unwrap();
    let eyes = land.bounds().pixels().step_by(997);
    for eye in eyes.filter(|&[x, y]| !land.overlaps(Rect::new(x, y, 1, 1).grown(9), Layer::Shots)) {
        let (corners, sight) =
            (land.sight_polygon(eye, 150, Layer::Shots), land.sight(eye, 150, Layer::Shots));
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let area = sides.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f32>() / 2.0;
        let seen = sight.area().pixels().filter(|&pixel| sight.contains(pixel)).count() as f32;
        assert!((area / seen - 1.0).abs() < 0.1, "{eye:?}: {area} and {seen}");
    }
    let sky = Terrain::new(9, 9).unwrap();
    for eye in [[i32::MIN; 2], [i32::MAX; 2], [i32::MAX, 4]] {
        assert!(!sky.sight(eye, u32::MAX, Layer::Shots).contains([4, 4]));
        assert!(!sky.sight_polygon(eye, u32::MAX, Layer::Shots).is_empty());
        LightMap::new().update(&sky, &[Lamp::new(eye, u32::MAX)]);
    }
}

#[test]
fn daylight_fades_underground_lamps_cast_shadows_and_lava_glows() {
    let mut land = dirt_where(600, 400, |_, y| y >= 50);
    land.carve(Rect::new(100, 200, 400, 60));
    land.fill(Rect::new(200, 200, 30, 60), Material::ROCK, Replace::Air);
    land.add(Rect::new(470, 250, 30, 10), Fluid::LAVA);
    let mut light = LightMap::new().with_darkness([10, 10, 10, 255]);
    light.update(&land, &[Lamp::new([170, 230], 140)]);
    let red = |light: &LightMap, pixel| light.light_at(pixel)[0];
    let down = [20, 55, 70, 110].map(|y| red(&light, [300, y]));
    assert!(matches!(down, [255, 170..230, 60..140, 10]), "{down:?}");
    let along = [170, 110, 250, 380, 455, 485].map(|x| red(&light, [x, 240]));
    assert!(matches!(along, [240..=255, 120..220, 10, 10, 100..220, 190..=255]), "{along:?}");

    land.carve(Rect::new(360, 0, 30, 200));
    light.update(&land, &[]);
    assert_eq!([170, 380].map(|x| red(&light, [x, 240])), [10, 255]);
}

#[test]
fn a_light_map_that_is_kept_up_equals_a_fresh_one_after_edits_and_rollbacks() {
    let mut random = Rand32::new(3);
    let mut land = Terrain::generate(403, 301, Style::Mine, 3).unwrap();
    let (mut earlier, mut kept, mut lamps) = (land.clone(), LightMap::new(), Vec::new());
    let mut uploaded = Vec::new();
    for _ in 0..150 {
        let at = [403, 301].map(|side| random.rand_range(0..side) as i32);
        let shape = Shape::circle(at, random.rand_range(0..25));
        match random.rand_range(0..9) {
            0 | 1 => _ = land.carve(Shape::capsule(at, [at[0], at[1] - 90], 6)),
            2 => _ = land.fill(shape, Material::DIRT, Replace::Air),
            3 => _ = land.add(shape, [Fluid::LAVA, Fluid::WATER][at[0] as usize % 2]),
            4 => lamps.push(Lamp::new(at, 90)),
            5 => _ = lamps.pop(),
            6 => lamps.reverse(),
            7 => earlier = land.clone(),
            _ => land = earlier.clone(),
        }
        let areas = kept.update(&land, &lamps).to_vec();
        uploaded.resize(kept.rgba().len(), 0);
        for [x, y] in areas.into_iter().flat_map(Rect::pixels) {
            let index = (y * kept.size()[0] as i32 + x) as usize * 4;
            uploaded[index..][..4].copy_from_slice(&kept.rgba()[index..][..4]);
        }
        let mut fresh = LightMap::new();
        fresh.update(&land, &lamps);
        assert!(uploaded == fresh.rgba());
        assert_eq!(kept.update(&land, &lamps), []);
    }
}
