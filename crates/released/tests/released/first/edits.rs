//! Edits, their shapes and their reports.

use wormcast::{Cut, Edit, Mask, Material, Rect, Replace, Shape, Stamp};

use crate::support::*;

#[test]
fn every_shape_carves_and_clips_to_the_map() {
    let carved = |shape: Shape| field().carve(shape).total_removed();
    let mask = Mask::from_fn(3, 3, |x, y| x == y).unwrap();
    assert_eq!(carved(Rect::new(-5, 48, 8, 4).into()), 6);
    assert_eq!(carved(Shape::circle([20, 70], 2)), 13);
    assert_eq!(carved(Shape::capsule([20, 70], [29, 70], 1)), 32);
    assert_eq!(carved(Shape::polygon(&[[20, 60], [22, 60], [22, 63], [20, 63]])), 6);
    assert_eq!(carved(Shape::mask(&mask, [20, 49])), 2);
    assert_eq!(carved(Shape::circle([i32::MIN, i32::MAX], 9)), 0);
}

#[test]
fn an_edit_reports_its_bounds_what_went_and_the_debris() {
    let mut land = field();
    let area = Rect::new(9, 50, 2, 1);
    land.fill(Rect::new(10, 50, 1, 1), Material::ICE, Replace::Everything);
    land.paint(area, RED);
    let mut cut = Cut::default();
    cut.debris = true;
    let edit: Edit = land.carve_with(area, cut);
    assert_eq!(edit.bounds(), area);
    assert_eq!([edit.removed(Material::DIRT), edit.removed(Material::ICE)], [1, 1]);
    let mut debris: Vec<_> = edit.debris().iter().map(|bit| (bit.pixel, bit.colour)).collect();
    debris.sort_unstable();
    assert_eq!(debris, [([9, 50], RED), ([10, 50], RED)]);
}

#[test]
fn an_explosion_image_spares_digs_and_paints_but_not_air_or_rock() {
    let stamp = Stamp::new(&row(&[MAGENTA, CLEAR, WHITE, RED, RED])).unwrap();
    let mut land = field();
    land.paint(FIELD, BROWN);
    land.stamp(&stamp, [20, 60]);
    let shown = [18, 19, 20, 21].map(|x| colour(&land, [x, 60]));
    assert_eq!((shown[0], shown[1], shown[2][3], shown[3]), (BROWN, BROWN, 0, RED));

    let mut weak = Cut::default();
    weak.strength = 9;
    assert_eq!(land.stamp_with(&Stamp::crater(24), [90, 70], weak).total_removed(), 0);

    let mut rock = field_of(Material::ROCK);
    let before = rgba(&rock, FIELD);
    rock.stamp(&Stamp::crater(24), [90, 50]);
    assert!(rgba(&rock, FIELD) == before);
}

#[test]
fn fills_and_pictures_become_terrain_and_paint_colours_only_ground() {
    let mut land = field();
    land.fill(Rect::new(0, 49, 1, 2), Material::ROCK, Replace::Air);
    assert_eq!([49, 50].map(|y| land.material_at([0, y])), [Material::ROCK, Material::DIRT]);

    land.place_image(&row(&[RED, CLEAR]), [0, 0], Material::ICE, Replace::Air);
    assert_eq!((top_row(&land), colour(&land, [0, 0])), ([Material::ICE, Material::AIR], RED));

    land.paint(Shape::circle([50, 50], 3), RED);
    assert_eq!((colour(&land, [50, 50]), colour(&land, [50, 49])[3]), (RED, 0));
}
