//! Cover, and places to stand.

use wormcast::{Layer, Material, Rect, Replace, Walker};

use crate::support::*;

#[test]
fn ground_gives_cover() {
    let mut land = field();
    land.fill(Rect::new(100, 0, 10, 50), Material::DIRT, Replace::Air);
    assert_eq!(land.ground_between([50, 20], [150, 20], Layer::Shots).round(), 10.0);
    let seen = |x| land.exposure([50, 20], Rect::new(x, 20, 5, 9), Layer::Shots);
    assert_eq!([seen(80), seen(150)], [1.0, 0.0]);
}

#[test]
fn a_box_stands_where_it_has_headroom() {
    let mut land = field();
    land.fill(Rect::new(0, 0, 200, 36), Material::ROCK, Replace::Air);
    let places = |headroom| -> Vec<_> {
        Walker::default()
            .standing_places(&land, Rect::new(7, 0, 1, 100), [5, 9], headroom)
            .collect()
    };
    assert_eq!((places(5), places(6)), (vec![[7, 41]], vec![]));
}
