//! Chunks that the caller takes out, moves and settles.

use wormcast::{Breaker, Chunk, Material, Rect, Replace, Terrain};

use super::{count, extent, room};

fn ledge_in_hand(others: &[(Rect, Material)]) -> (Terrain, Chunk) {
    let mut land = room(&[&[(Rect::new(0, 40, 82, 10), Material::ICE)], others].concat());
    let mut breaker = Breaker::new(&land);
    land.carve(Rect::new(0, 40, 2, 10));
    let chunk = breaker.update(&mut land).remove(0);
    (land, chunk)
}

#[test]
fn a_chunk_that_is_lowered_at_any_speed_settles_whole_on_any_floor() {
    for floor in [Material::DIRT, Material::LOOSE_DIRT] {
        for speed in [1.0, 6.0, 8.0] {
            let shelf = (Rect::new(84, 90, 216, 5), Material::DIRT);
            let (mut land, mut chunk) =
                ledge_in_hand(&[(Rect::new(0, 161, 300, 19), floor), shelf]);
            while land.settle(&chunk).is_none() {
                chunk.corner[1] += speed;
            }
            assert_eq!(extent(&land, Material::ICE), Rect::new(2, 151, 80, 10), "{speed}");
            assert_eq!(count(&land, Material::ICE), 800);
        }
    }
}

#[test]
fn a_plank_that_is_turned_and_laid_down_twenty_times_has_the_same_pixels() {
    let mut land = Terrain::new(200, 200).unwrap();
    land.fill(Rect::new(70, 98, 60, 4), Material::ICE, Replace::Air);
    for turn in 1..=20 {
        let area = extent(&land, Material::ICE);
        let plank = Terrain::from_fn(area.width, area.height, |x, y| {
            land.material_at([area.x + x, area.y + y])
        });
        land.carve(area);
        land.place_chunk(&Chunk::new(plank.unwrap(), [100.0; 2], turn as f32 * 0.37), Replace::Air);
        assert_eq!(count(&land, Material::ICE), 240);
    }
}

#[test]
fn an_engine_moves_a_chunk_and_the_chunk_becomes_ground_when_it_sleeps_there() {
    let mut land = room(&[(Rect::new(0, 40, 82, 10), Material::ICE)]);
    let mut breaker = Breaker::new(&land).with_engine(true);
    land.carve(Rect::new(0, 40, 2, 10));
    breaker.step(&mut land, []);
    for (y, chunks) in [(100, 1), (170, 0)] {
        breaker.set_pose(1, [30.0, y as f32], 0.0, true);
        breaker.step(&mut land, []);
        assert_eq!(extent(&land, Material::ICE), Rect::new(30, y, 80, 10));
        assert_eq!(breaker.chunk_ids().len(), chunks);
        assert_eq!(count(&breaker.fixed_ground(&land), Material::ICE) == 0, chunks == 1);
    }
}
