use proptest::prelude::*;
use wormcast::{Image, Layer, Material, Rect, Replace, Shape, Stamp, Terrain};

use crate::support::worlds::{Effect, MATERIALS, actions, worlds};
use crate::support::{dirt_where, rgba, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_edit_and_its_report_match_the_model(world in worlds(), actions in actions(9)) {
        let (mut terrain, mut model) = world.build();
        for action in &actions {
            let before = model.clone();
            let edit = action.apply(&world, &mut terrain);
            let (mut removed, mut added, mut painted, mut debris) = (Vec::new(), 0, 0, Vec::new());
            for (at, pixel) in terrain.bounds().pixels().zip(&mut model.pixels) {
                let was = pixel.material;
                let effect = action.apply_to_pixel(&world, &model.settings, at, pixel);
                assert_eq!(terrain.material_at(at), pixel.material, "at {at:?}");
                if effect == Effect::None || (was, pixel.material) == (Material::AIR, Material::AIR) {
                    continue;
                }
                assert!(edit.bounds().contains(at));
                removed.extend((effect != Effect::Painted && was != Material::AIR).then_some(was));
                added += u64::from(effect == Effect::Filled && pixel.material != Material::AIR);
                painted += u64::from(effect == Effect::Painted);
                debris.extend((effect == Effect::Carved).then(|| (at, was, before.colour(at))));
            }
            for material in MATERIALS {
                assert_eq!(edit.removed(material), removed.iter().filter(|&&m| m == material).count() as u64);
            }
            assert_eq!((edit.total_removed(), edit.added(), edit.painted()), (removed.len() as u64, added, painted));
            assert_eq!(edit.bounds().is_empty(), removed.len() as u64 + added + painted == 0);
            let mut reported: Vec<_> = edit.debris().iter().map(|d| (d.pixel, d.material, d.colour)).collect();
            reported.sort_by_key(|d| [d.0[1], d.0[0]]);
            assert!(reported == debris);
        }
        assert!(rgba(&terrain) == model.rgba());
        for at in terrain.bounds().pixels() {
            assert_eq!(terrain.colour_at(at), model.colour(at));
            for layer in [Layer::Bodies, Layer::Shots] {
                assert_eq!(terrain.is_solid(at, layer), model.is_solid(at, layer));
            }
        }
        for (material, count) in terrain.material_counts() {
            assert_eq!(count, model.pixels.iter().filter(|pixel| pixel.material == material).count() as u64);
        }
    }
}

#[test]
fn a_radius_of_two_billion_clips_to_the_map() {
    for shape in [
        Shape::circle([5, 5], 2_000_000_000),
        Shape::capsule([i32::MIN; 2], [i32::MAX; 2], u32::MAX),
    ] {
        assert_eq!(dirt_where(300, 200, |_, _| true).carve(shape).total_removed(), 60_000);
    }
    assert_eq!(Stamp::crater(u32::MAX).image().width(), 4095);
}

#[test]
fn refilled_ground_shows_its_own_look_not_the_art() {
    let mut land = dirt_where(10, 10, |_, _| true);
    let look = land.colour_at([5, 5]);
    land.set_art(Some(Image::from_fn(10, 10, |_, _| [1, 2, 3, 255]).unwrap()), None).unwrap();
    land.carve(Rect::new(5, 5, 1, 1));
    land.fill(land.bounds(), Material::DIRT, Replace::Air);
    assert_eq!([land.colour_at([4, 5]), land.colour_at([5, 5])], [[1, 2, 3, 255], look]);
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert!(Terrain::new(0, 5).is_err() && Terrain::new(65_537, 1).is_err());
    assert!(Image::new(2, 2, vec![0; 15]).is_err());
    assert!(Stamp::new(&Image::from_fn(4097, 1, |_, _| [0; 4]).unwrap()).is_err());
}
