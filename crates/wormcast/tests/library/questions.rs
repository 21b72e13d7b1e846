//! Standing places, cover, minimaps, poses, restoring, and what an edit cut loose.

use proptest::prelude::*;
use wormcast::{
    Anchors, Cut, Image, IslandSearch, Layer, Mask, Material, Minimap, Pose, Rect, Replace, Shape,
    Sides, Stamp, Terrain, Walker, maths,
};

use crate::support::model::Model;
use crate::support::worlds::{actions, battered, points, worlds};
use crate::support::{dirt_where, drawn, hash, rgba, seeded};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn standing_places_are_the_model_s(world in worlds(), size in [prop_oneof![9 => 1..9u32, 1 => 60..70u32], prop_oneof![1 => 1..2u32, 1 => 1..6u32]], headroom in 0..4u32) {
        let (land, model) = world.build();
        let stands = |&[x, y]: &[i32; 2]| {
            let area = Rect::new(x, y, size[0], size[1]);
            let tall = Rect::new(x, y - headroom as i32, size[0], size[1] + headroom);
            area.intersection(land.bounds()) == area
                && model.overlaps(Rect::new(x, area.bottom(), size[0], 1), Layer::Bodies)
                && !model.overlaps(tall, Layer::Bodies)
        };
        let mut found: Vec<_> = Walker::default().standing_places(&land, land.bounds().grown(9), size, headroom).collect();
        found.sort_by_key(|&[x, y]| [y, x]);
        assert!(found.into_iter().eq(land.bounds().pixels().filter(stands)));
    }

    #[test]
    fn ground_between_counts_the_model_s_line(world in worlds(), ends in prop::collection::vec([[0..1000, 0..1000], [0..1000, 0..1000]], 20), far in points()) {
        let (land, model) = world.build();
        for [from, to] in ends.into_iter().map(|ends| ends.map(|end| world.near(end))) {
            let solid = Model::line(from, to).filter(|&pixel| land.bounds().contains(pixel) && model.is_solid(pixel, Layer::Shots));
            let expected = solid.count() as f32 * (maths::distance(from, to) + 1.0) / Model::line(from, to).count() as f32;
            assert_eq!(land.ground_between(from, to, Layer::Shots), expected);
            assert!(land.ground_between(from, far, Layer::Shots) < 1000.0);
        }
    }

    #[test]
    fn a_minimap_that_is_kept_up_shows_each_square_s_middle(world in worlds(), actions in actions(6), shrink in 1..9u32) {
        let (mut land, _) = world.build();
        let mut minimap = Minimap::new(shrink);
        for action in &actions {
            minimap.update(&land);
            action.apply(&world, &mut land);
        }
        minimap.update(&land);
        let model = battered(&world, &actions).1;
        let square = |[x, y]: [i32; 2]| Rect::new(x * shrink as i32, y * shrink as i32, shrink, shrink).intersection(land.bounds());
        let pixels = Rect::new(0, 0, minimap.size()[0], minimap.size()[1]).pixels();
        assert!(minimap.rgba().iter().copied().eq(pixels.flat_map(|pixel| model.colour(square(pixel).centre()))));
    }

    #[test]
    fn a_restored_shape_is_the_earlier_model_s(world in worlds(), first in actions(5), then in actions(6), centre in points(), radius in 0..200u32) {
        let (earlier, old) = battered(&world, &first);
        let (mut land, mut model) = battered(&world, &[first, then].concat());
        let centre = world.near(centre);
        land.restore(Shape::circle(centre, radius), &earlier);
        for (index, [x, y]) in land.bounds().pixels().enumerate() {
            if u128::from(x.abs_diff(centre[0])).pow(2) + u128::from(y.abs_diff(centre[1])).pow(2) <= u128::from(radius).pow(2) {
                model.pixels[index] = old.pixels[index];
            }
            assert_eq!(land.material_at([x, y]), model.pixels[index].material);
        }
        assert!(rgba(&land) == model.rgba());
        land.restore(land.bounds(), &earlier);
        assert_eq!(land, earlier);
    }

    #[test]
    fn pieces_that_are_lifted_and_put_back_look_the_same(world in worlds(), actions in actions(4)) {
        let (mut land, model) = battered(&world, &actions);
        for island in land.islands(land.bounds(), IslandSearch::default().with_anchors(Sides::NONE)).iter().take(20) {
            let piece = land.lift(island);
            land.place_piece(&piece, [island.area().x, island.area().y], Replace::Air);
        }
        let shown = |rgba: Vec<u8>| rgba.chunks(4).map(|colour| colour.to_vec()).filter(|colour| colour[3] != 0).collect::<Vec<_>>();
        assert!(shown(rgba(&land)) == shown(model.rgba()));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_thin_ring_stays_watertight_in_any_pose(angle in -7.0..7.0f32, scale in [0.4..2.5f32, -2.5..-0.4f32], is_diamond: bool) {
        let distance = |x: i32, y: i32| if is_diamond { x.abs() + y.abs() } else { x.abs().max(y.abs()) };
        let ring = Mask::from_fn(41, 41, |x, y| distance(x - 20, y - 20) == 20).unwrap();
        let posed = ring.posed(Pose::turned(angle).with_scale(scale)).unwrap();
        let area = Rect::new(0, 0, posed.width(), posed.height());
        let mut flooded = std::collections::BTreeSet::new();
        let mut pending = vec![area.centre()];
        while let Some([x, y]) = pending.pop() {
            assert!(area.contains([x, y]), "it leaks");
            if !posed.contains([x, y]) && flooded.insert([x, y]) {
                pending.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
            }
        }
        let inside = if is_diamond { 800.0 } else { 1600.0 } * scale[0] * -scale[1];
        assert!((0.7..1.05).contains(&(flooded.len() as f32 / inside)));
    }
}

#[test]
fn quarter_turns_flips_and_whole_scales_are_exact() {
    let colour = |x: i32, y: i32| [hash(1, x, y) as u8, 9, 9, 255];
    let image = Image::from_fn(7, 4, colour).unwrap();
    let posed = |pose| image.posed(pose).ok();
    assert_eq!(posed(Pose::default()), Some(image.clone()));
    assert_eq!(
        posed(Pose::turned(std::f32::consts::FRAC_PI_2)),
        Image::from_fn(4, 7, |x, y| colour(y, 3 - x)).ok()
    );
    assert_eq!(
        posed(Pose::default().with_scale([-2.0, 1.0])),
        Image::from_fn(14, 4, |x, y| colour(6 - x / 2, y)).ok()
    );
    for bad in [
        Pose::turned(f32::NAN),
        Pose::default().with_scale([0.0, 1.0]),
        Pose::default().with_scale([1e9; 2]),
    ] {
        assert_eq!(posed(bad), None);
    }
    let wide = Stamp::crater(9).posed(Pose::default().with_scale([2.0, 1.0])).unwrap();
    assert_eq!(dirt_where(99, 99, |_, _| true).stamp(&wide, [50, 50]).total_removed(), 2 * 253);
}

#[test]
fn a_turned_piece_keeps_its_materials() {
    let mut land = drawn(&["     ", " ##~ ", "     "]);
    let island = land.islands(land.bounds(), IslandSearch::default()).remove(0);
    let piece = land.lift(&island).posed(Pose::turned(std::f32::consts::FRAC_PI_2)).unwrap();
    assert_eq!((piece.island().area(), piece.island().pixel_count()), (Rect::new(2, 0, 1, 3), 3));
    land.place_piece(&piece, [2, 0], Replace::Air);
    assert_eq!(land.checksum(), drawn(&["  #  ", "  #  ", "  ~  "]).checksum());
}

#[test]
fn a_soft_edged_girder_keeps_its_looks() {
    let mut land = Terrain::new(9, 9).unwrap();
    land.place_image(
        &Image::from_fn(2, 1, |_, _| [0, 0, 255, 40]).unwrap(),
        [3, 3],
        Material::DIRT,
        Replace::Air,
    );
    assert_eq!(
        (land.colour_at([3, 3]), land.material_at([3, 3])),
        ([0, 0, 255, 40], Material::DIRT)
    );
}

#[test]
fn rock_shields_from_a_blast_and_shadows_its_crater() {
    let mut land = dirt_where(60, 60, |_, y| y >= 30);
    land.fill(Rect::new(34, 20, 1, 40), Material::ROCK, Replace::Everything);
    let exposure = |x: i32, y: i32| land.exposure([30, 20], Rect::new(x, y, 4, 8), Layer::Shots);
    assert_eq!(
        [exposure(20, 20), exposure(40, 20), exposure(40, 16), exposure(20, 26)],
        [1.0, 0.0, 0.375, 0.5]
    );

    let mut plain = land.clone();
    let before = land.clone();
    plain.stamp(&Stamp::crater(12), [30, 35]);
    land.stamp_shadowed(&Stamp::crater(12), [30, 35], Cut::default());
    for pixel in land.bounds().pixels() {
        let expected = if pixel[0] < 34 { &plain } else { &before };
        assert_eq!(land.colour_at(pixel), expected.colour_at(pixel));
    }
}

#[test]
fn only_what_an_edit_cut_loose_is_loose_and_anchors_can_be_chosen() {
    let before = drawn(&[
        "                  ",
        " #####    ##R##   ",
        "          #####   ",
        "            #     ",
        "            #     ",
        "##################",
    ]);
    let loose = |cut: Rect, anchors: Anchors| {
        let mut land = before.clone();
        let bounds = land.carve(cut).bounds();
        let islands = land.cut_loose(&before, bounds, anchors);
        let areas: Vec<_> = islands.iter().map(|island| island.area()).collect();
        islands.iter().for_each(|island| _ = land.lift(island));
        assert!(areas.iter().all(|&area| !land.overlaps(area, Layer::Bodies)));
        areas
    };
    let usual = Anchors::default();
    assert_eq!(loose(Rect::new(1, 1, 1, 1), usual), [], "scenery that is nibbled stays");
    assert_eq!(loose(Rect::new(1, 1, 1, 1), usual.with_max_pixels(4)), []);
    assert_eq!(loose(Rect::new(2, 1, 1, 1), usual), [Rect::new(1, 1, 1, 1)]);
    assert_eq!(loose(Rect::new(12, 3, 1, 2), usual), [], "rock holds");
    assert_eq!(loose(Rect::new(12, 3, 1, 2), usual.with_materials([])), [Rect::new(10, 1, 5, 2)]);
    let left = usual.with_sides(Sides { left: true, ..Sides::NONE }).with_materials([]);
    assert_eq!(loose(Rect::new(14, 5, 1, 1), left), [Rect::new(15, 5, 3, 1)]);
}
