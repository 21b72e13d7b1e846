//! Shadows, restoring, poses and the `with_*` methods of edits.

use std::f32::consts::FRAC_PI_2;

use wormcast::{
    Cut, Image, Layer, Look, Mask, Material, MaterialSpec, Pose, Rect, Replace, Shape, Stamp,
    Terrain, maths,
};

use crate::support::*;

#[test]
fn each_field_of_a_spec_and_a_cut_has_a_with_method() {
    let spec = MaterialSpec::new("net", Look::Colour(RED))
        .with_stops_bodies(true)
        .with_stops_shots(false)
        .with_hardness(30)
        .with_friction(0.5)
        .with_restitution(0.25);
    assert_eq!((spec.friction, spec.restitution), (0.5, 0.25));
    let mut land = field();
    land.define(Material::DIRT, spec);
    assert!(land.is_solid([9, 60], Layer::Bodies) && !land.is_solid([9, 60], Layer::Shots));
    let cut = Cut::default().with_strength(30).with_debris(true);
    assert_eq!(land.carve_with(Shape::circle([9, 60], 1), cut).debris().len(), 5);
}

#[test]
fn a_shadowed_stamp_spares_what_lies_behind_rock() {
    let mut land = field();
    land.fill(Rect::new(105, 50, 2, 50), Material::ROCK, Replace::Everything);
    land.stamp_shadowed(&Stamp::crater(20), [100, 75], Cut::default());
    assert_eq!([90, 110].map(|x| land.material_at([x, 75])), [Material::AIR, Material::DIRT]);
}

#[test]
fn restore_brings_back_a_shape_with_its_art() {
    let earlier = Terrain::from_image_with(&row(&[RED, BROWN]), |_| Material::DIRT).unwrap();
    let mut land = earlier.clone();
    land.carve(land.bounds());
    land.restore(Rect::new(0, 0, 1, 1), &earlier);
    assert_eq!((top_row(&land), colour(&land, [0, 0])), ([Material::DIRT, Material::AIR], RED));
}

#[test]
fn a_pose_turns_clockwise_flips_and_scales() {
    let girder: Image = row(&[RED, BROWN]);
    let placed = |pose| {
        let mut land = field();
        land.place_image(&girder.posed(pose).unwrap(), [0, 0], Material::ROCK, Replace::Air);
        land
    };
    let turned = placed(Pose::turned(FRAC_PI_2));
    assert_eq!([colour(&turned, [0, 0]), colour(&turned, [0, 1])], [RED, BROWN]);
    let flipped = placed(Pose::default().with_scale([-2.0, 1.0]));
    assert_eq!(rgba(&flipped, Rect::new(0, 0, 4, 1)), [BROWN, BROWN, RED, RED].concat());

    let upright = Pose::turned(FRAC_PI_2);
    let mask = Mask::from_fn(9, 1, |_, _| true).unwrap().posed(upright).unwrap();
    assert_eq!(field().carve(Shape::mask(&mask, [9, 45])).total_removed(), 4);
    let stamp = Stamp::new(&row(&[WHITE; 9])).unwrap().posed(upright).unwrap();
    assert_eq!(field().stamp(&stamp, [9, 50]).total_removed(), 5);
}

#[test]
fn a_thin_girder_stays_watertight() {
    let mut land = Terrain::new(200, 100).unwrap();
    let girder = row(&[RED; 100]).posed(Pose::turned(0.5)).unwrap();
    land.place_image(&girder, [10, 10], Material::ROCK, Replace::Air);
    assert!((15..90).all(|x| land.overlaps(Rect::new(x, 0, 1, 100), Layer::Shots)));
}

#[test]
fn maths_aims() {
    let (sin, cos) = maths::sin_cos(0.5);
    assert!((sin - 0.479_425_5).abs() < 1e-6 && (maths::atan2(sin, cos) - 0.5).abs() < 1e-6);
}
