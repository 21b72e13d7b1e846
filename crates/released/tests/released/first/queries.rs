//! The table of queries.

use wormcast::{Cast, Layer, Mask, Material, Rect};

use crate::support::*;

#[test]
fn boxes_and_sprites_touch_fit_and_drop() {
    let land = field();
    assert_eq!(land.material_at([i32::MAX, i32::MIN]), Material::AIR);
    assert_eq!(
        [41, 42].map(|y| land.overlaps(Rect::new(9, y, 5, 9), Layer::Bodies)),
        [false, true]
    );
    let sprite = Mask::from_fn(4, 4, |_, y| y < 2).unwrap();
    assert_eq!([48, 49].map(|y| land.overlaps_mask(&sprite, [9, y], Layer::Bodies)), [false, true]);
    assert_eq!(land.nearest_free(Rect::new(9, 45, 5, 9), 20, Layer::Bodies), Some([9, 41]));
    let dropped = land.sweep(Rect::new(9, 0, 5, 9), [7, 99], Layer::Bodies);
    assert_eq!(dropped.area, Rect::new(16, 41, 5, 9));
    assert_eq!(land.normal([20, 50], 4, Layer::Shots), Some([0.0, -1.0]));
}

#[test]
fn a_ray_is_clear_inside_or_a_hit() {
    let land = field();
    let first = |from, to| match land.cast_ray(from, to, Layer::Shots) {
        Cast::Clear => None,
        Cast::Inside(material) => Some((from, material)),
        Cast::Hit(hit) => Some((hit.pixel, hit.material)),
    };
    assert_eq!(first([9, 0], [90, 49]), None);
    assert_eq!(first([9, 60], [9, 0]), Some(([9, 60], Material::DIRT)));
    assert_eq!(first([9, 0], [9, 99]), Some(([9, 50], Material::DIRT)));
}
