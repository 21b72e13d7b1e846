//! Calls at the edge of the stated limits. Each would abort, or hang, if its work did not follow its job.

use wormcast::limits::{
    MAX_CHANGE_PIXELS, MAX_DEBRIS, MAX_IMAGE_PIXELS, MAX_PAINTED, MAX_SIDE, MAX_SPEED,
};
use wormcast::{
    Cut, Flight, IslandSearch, Layer, Material, Rect, Replace, Shape, Shell, Sides, Terrain,
};

use crate::support::dirt_where;

fn all_dirt(side: u32) -> Terrain {
    let mut land = Terrain::new(side, side).unwrap();
    land.fill(land.bounds(), Material::DIRT, Replace::Air);
    land
}

#[test]
fn a_change_to_all_of_the_largest_map_comes_in_bounded_pieces() {
    let drawn = Terrain::new(MAX_SIDE, MAX_SIDE).unwrap();
    let mut land = drawn.clone();
    land.define(Material::DIRT, land.spec(Material::ICE).clone());
    let sizes: Vec<u64> =
        land.changed_since(&drawn).iter().map(|area| area.pixel_count()).collect();
    assert!(sizes.iter().all(|&size| size <= MAX_CHANGE_PIXELS));
    assert_eq!(sizes.iter().sum::<u64>(), land.bounds().pixel_count());
}

#[test]
#[ignore = "takes over a gigabyte"]
fn drawing_paint_and_debris_stop_at_their_limits() {
    let mut land = all_dirt(MAX_SIDE);
    assert_eq!(land.write_rgba(land.bounds(), &mut Vec::new()).pixel_count(), MAX_IMAGE_PIXELS);
    assert_eq!(land.clone().paint(land.bounds(), [9; 4]).painted(), MAX_PAINTED);
    let mut cut = Cut::default();
    cut.debris = true;
    let edit = land.carve_with(land.bounds(), cut);
    assert_eq!((edit.debris().len(), edit.total_removed()), (MAX_DEBRIS, 1 << 32));
}

#[test]
fn long_thin_pieces_are_swept_away() {
    let is_line =
        |x: i32, y: i32| (1..4001).contains(&y) && (1..2997).contains(&(x - y)) && (x - y) % 3 == 1;
    let mut land = dirt_where(7000, 4002, is_line);
    let edit = land.remove_islands(land.bounds(), IslandSearch::default());
    assert_eq!(edit.total_removed(), 999 * 4000);
}

#[test]
fn a_long_saw_is_simplified_within_its_tolerance() {
    let land = dirt_where(64_000, 12, |x, y| y >= 2 + (x % 16 - 8).abs());
    let points = land.outlines(land.bounds(), 1.5, Layer::Bodies).concat();
    assert!((8000..9000).contains(&points.len()), "{}", points.len());
}

#[test]
fn the_largest_shell_at_top_speed_stays_in_a_tight_box() {
    let mut land = Terrain::new(259, 259).unwrap();
    land.set_walls(Sides::ALL);
    let mut flight = Flight::default();
    (flight.restitution, flight.friction) = (1.0, 0.0);
    let mut shell = Shell::new([129, 129], [MAX_SPEED; 2]).with_radius(128);
    assert!(flight.step(&land, &mut shell).unwrap().bounces > 1000);
    assert!(Rect::new(128, 128, 3, 3).contains(shell.pixel));
}

#[test]
fn a_large_box_finds_the_one_gap_among_specks() {
    let mut land = Terrain::new(4096, 4096).unwrap();
    let gap = Rect::new(2001, 2001, 1024, 1024);
    for [x, y] in Rect::new(0, 0, 5, 5).pixels().filter(|&speck| speck != [3, 3]) {
        land.fill(Rect::new(x * 1000, y * 1000, 1, 1), Material::DIRT, Replace::Air);
    }
    assert_eq!(
        land.nearest_free(gap.shifted([-500, -400]), 1024, Layer::Bodies),
        Some([gap.x, gap.y])
    );
}

#[test]
fn a_comb_of_a_hundred_thousand_corners_is_carved_exactly() {
    let tooth = |x: i32| [[2 * x, 0], [2 * x, 200], [2 * x + 1, 200], [2 * x + 1, 0]];
    let corners: Vec<[i32; 2]> = (0..25_000).flat_map(tooth).collect();
    let mut land = dirt_where(50_000, 200, |_, _| true);
    assert_eq!(land.carve(Shape::polygon(&corners)).total_removed(), 25_000 * 200);
}
