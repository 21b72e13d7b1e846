//! Watchers, minimaps, and pixels in bulk.

use wormcast::{Layer, Mask, Material, Minimap, Rect, Shape, Terrain, Watcher};

use crate::support::*;

#[test]
fn each_watcher_gives_the_whole_map_and_then_what_changed_even_by_a_rollback() {
    let fresh = field();
    let mut land = fresh.clone();
    let (mut screen, mut physics) = (Watcher::new(), Watcher::new().with_collision_only());
    assert_eq!([screen.changes(&land), physics.changes(&land)], [[FIELD]; 2]);
    land.paint(Rect::new(9, 60, 1, 1), RED);
    assert!(covers(screen.changes(&land), [9, 60]) && physics.changes(&land).is_empty());
    land.carve(Rect::new(150, 60, 1, 1));
    for terrain in [&land, &fresh] {
        for watcher in [&mut screen, &mut physics] {
            assert!(covers(watcher.changes(terrain), [150, 60]));
            assert!(watcher.changes(terrain).is_empty());
        }
    }
}

#[test]
fn a_grid_keeps_each_rectangle_in_one_texture() {
    let land = Terrain::new(600, 100).unwrap();
    let halves = [Rect::new(0, 0, 512, 100), Rect::new(512, 0, 88, 100)];
    assert_eq!(Watcher::new().with_grid(512).changes(&land), halves);
}

#[test]
fn a_minimap_follows_at_a_quarter() {
    let (mut land, mut minimap) = (field(), Minimap::new(4));
    minimap.update(&land);
    land.paint(FIELD, RED);
    minimap.update(&land);
    assert_eq!((minimap.size(), minimap.rgba().len()), ([50, 25], 5000));
    assert!(minimap.rgba().ends_with(&RED));
}

#[test]
fn materials_and_solid_bits_go_out_and_back_in_bulk() {
    let (mut land, area) = (field(), Rect::new(0, 49, 2, 2));
    let (mut materials, mut words) = (Vec::new(), Vec::new());
    land.write_materials(area, &mut materials);
    assert_eq!(materials, [Material::AIR, Material::AIR, Material::DIRT, Material::DIRT]);
    land.set_materials(Rect::new(0, 0, 4, 1), &materials);
    assert_eq!(top_row::<4>(&land)[..], materials);

    land.write_solid_rows(area, Layer::Bodies, &mut words);
    let mask = Mask::from_rows(2, 2, &words).unwrap();
    assert_eq!(land.carve(Shape::mask(&mask, [9, 60])).total_removed(), 2);
    assert_eq!([60, 61].map(|y| land.material_at([9, y])), [Material::DIRT, Material::AIR]);
}

/// The manual names these only in passing.
#[test]
fn a_terrain_counts_its_materials_storage_and_leaves() {
    let land = field();
    assert!(land.material_counts().contains(&(Material::DIRT, 10_000)));
    assert_ne!(land.storage(), Terrain::new(200, 100).unwrap().storage());
    assert_eq!(Terrain::new(64, 64).unwrap().leaves(FIELD, 1).count(), 1);
}
