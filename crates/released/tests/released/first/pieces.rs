//! Outlines and loose pieces.

use wormcast::{IslandSearch, Layer, Material, Rect, Replace, Shape};

use crate::support::*;

#[test]
fn outlines_are_exact_or_within_a_tolerance() {
    let mut land = field();
    let mut loops = land.outlines(Rect::new(10, 40, 20, 20), 0.0, Layer::Bodies);
    loops[0].sort_unstable();
    assert_eq!(loops, [[[10, 50], [10, 60], [30, 50], [30, 60]]]);
    land.carve(Shape::circle([100, 50], 30));
    let corners = |tolerance| land.outlines(FIELD, tolerance, Layer::Bodies)[0].len();
    assert!(corners(1.5) < corners(0.0) / 2);
}

#[test]
fn what_an_edit_cut_loose_is_lifted_and_laid_down_or_swept_away() {
    let mut land = field();
    land.fill(Rect::new(40, 10, 10, 40), Material::ICE, Replace::Air);
    land.paint(Rect::new(40, 10, 1, 1), RED);
    let edit = land.carve(Rect::new(30, 20, 30, 5));
    let swept = land.clone().remove_islands(edit.bounds(), IslandSearch::default());
    assert_eq!(swept.total_removed(), 100);

    let islands = land.islands(edit.bounds(), IslandSearch::default());
    assert_eq!(islands.len(), 1);
    let piece = land.lift(&islands[0]);
    assert_eq!(land.material_at([45, 15]), Material::AIR);
    land.place_piece(&piece, [100, 40], Replace::Air);
    assert_eq!(count(&land, Rect::new(100, 40, 10, 10), Material::ICE), 100);
    assert_eq!(colour(&land, [100, 40]), RED);
}
