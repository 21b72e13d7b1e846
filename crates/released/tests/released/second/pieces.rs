//! Islands, pieces, chunks and surfaces.

use std::f32::consts::FRAC_PI_2;

use wormcast::{
    Anchors, Breaker, Chunk, Island, Layer, Material, Piece, Pose, Rect, Replace, Shape, Surface,
    Terrain,
};

use crate::support::*;

/// Takes the top 10×20 pixels off the tower, and cuts no cloud loose.
const CUT: Rect = Rect::new(30, 30, 35, 5);

/// A tower of ice, beside a cloud that the cut only grazes.
fn tower() -> Terrain {
    let mut land = field();
    land.fill(Rect::new(40, 10, 10, 40), Material::ICE, Replace::Air);
    land.fill(Rect::new(60, 25, 20, 8), Material::DIRT, Replace::Air);
    land
}

fn cut_tower() -> (Terrain, Island) {
    let before = tower();
    let mut land = before.clone();
    let edit = land.carve(CUT);
    let mut loose = land.cut_loose(&before, edit.bounds(), Anchors::default());
    assert_eq!(loose.len(), 1);
    (land, loose.remove(0))
}

#[test]
fn a_lifted_piece_is_posed_and_laid_down() {
    let (mut land, island) = cut_tower();
    let piece: Piece = land.lift(&island).posed(Pose::turned(FRAC_PI_2)).unwrap();
    land.place_piece(&piece, [100, 40], Replace::Air);
    assert_eq!(count(&land, Rect::new(100, 40, 20, 10), Material::ICE), 200);
}

#[test]
fn a_detached_chunk_has_a_position_and_an_angle() {
    let (mut land, island) = cut_tower();
    let mut chunk: Chunk = land.detach(&island);
    assert_eq!((chunk.corner, chunk.angle), ([40.0, 10.0], 0.0));
    assert_eq!(land.material_at([45, 15]), Material::AIR);
    (chunk.corner, chunk.angle) = ([120.0, 40.0], FRAC_PI_2);
    land.place_chunk(&chunk, Replace::Air);
    assert_eq!(count(&land, Rect::new(100, 40, 20, 10), Material::ICE), 200);
}

#[test]
fn a_breaker_drops_crumbs_and_a_carved_chunk_splits() {
    let broken = |min_pixels| {
        let (mut land, mut breaker) = (tower(), Breaker::default());
        breaker.min_pixels = min_pixels;
        assert!(breaker.update(&mut land).is_empty());
        land.carve(CUT);
        breaker.update(&mut land)
    };
    assert!(broken(201).is_empty());
    let mut chunk = broken(200).remove(0);
    chunk.terrain.carve(Rect::new(0, 5, 10, 1));
    let others = chunk.split();
    assert_eq!([&chunk, &others[0]].map(|part| part.mass(Layer::Bodies).pixels), [140, 50]);
}

#[test]
fn convex_parts_have_up_to_eight_corners() {
    let mut land = Terrain::new(100, 100).unwrap();
    land.fill(Shape::circle([50, 50], 45), Material::DIRT, Replace::Air);
    let parts = land.convex_parts(land.bounds(), 1.5, Layer::Bodies);
    assert!(parts.len() > 1 && parts.iter().all(|corners| (3..=8).contains(&corners.len())));
}

#[test]
fn chains_meet_at_the_seams_and_have_ghost_vertices() {
    let (land, mut surface) = (field(), Surface::new());
    let mut ends = Vec::new();
    for region in surface.update(&land) {
        for chain in surface.chains(region) {
            let [first, last] = [chain.points[0], *chain.points.last().unwrap()];
            assert!(chain.before != first && chain.after != last);
            ends.push([first, last]);
        }
    }
    assert!(ends.iter().all(|[_, last]| ends.iter().any(|[first, _]| first == last)));
    assert!(!ends.is_empty() && surface.update(&land).is_empty());
}
