use proptest::prelude::*;
use wormcast::{Layer, Look, Mask, Material, Rect, Replace, Shape, Stamp, Terrain, Watcher};

use crate::support::worlds::{MATERIALS, actions, battered, points, worlds};
use crate::support::{dirt_where, hash, rgba, seeded};

fn materials(terrain: &Terrain) -> Vec<Material> {
    terrain.bounds().pixels().map(|pixel| terrain.material_at(pixel)).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn watchers_that_look_at_any_time_stay_right_through_rollbacks(
        world in worlds(),
        actions in actions(14),
        choices in any::<[(u8, prop::sample::Index); 14]>(),
        side in 8..100u32,
    ) {
        let mut land = world.build().0;
        let mut snapshots = vec![land.clone()];
        let mut screen = Watcher::new().with_grid(side);
        let mut physics = Watcher::new().with_collision_only();
        let mut picture = vec![0; rgba(&land).len()];
        let mut known = vec![Material::ICE; materials(&land).len()];
        for (action, (choice, back)) in actions.iter().zip(choices) {
            match choice % 5 {
                0 => land = back.get(&snapshots).clone(),
                1 => land = snapshots.swap_remove(back.index(snapshots.len())),
                _ => {}
            }
            snapshots.push(land.clone());
            action.apply(&world, &mut land);
            if choice & 0x10 == 0 {
                for &area in screen.changes(&land) {
                    let square = |[x, y]: [i32; 2]| [x / side as i32, y / side as i32];
                    assert_eq!(square([area.x, area.y]), square([area.right() - 1, area.bottom() - 1]));
                    land.update_rgba(area, &mut picture);
                }
                assert!(picture == rgba(&land));
            }
            if choice & 0x20 == 0 {
                for [x, y] in physics.changes(&land).iter().flat_map(|area| area.pixels()) {
                    known[(y * land.width() as i32 + x) as usize] = land.material_at([x, y]);
                }
                assert!(known == materials(&land));
            }
        }
    }

    #[test]
    fn any_area_reads_in_bulk_as_the_model_has_it(
        world in worlds(), actions in actions(6), corner in points(), size in [0..150u32, 0..70u32],
    ) {
        let (land, model) = battered(&world, &actions);
        let [x, y] = world.near(corner);
        for asked in [Rect::new(x, y, size[0], size[1]), Rect::new(x, y, size[0] % 9, size[1] % 3)] {
            let area = asked.intersection(land.bounds());
            let (mut colours, mut materials, mut words) = (vec![1; 9], Vec::new(), Vec::new());
            assert_eq!(land.write_rgba(asked, &mut colours), area);
            assert!(colours.into_iter().eq(area.pixels().flat_map(|pixel| model.colour(pixel))));
            assert_eq!(land.write_materials(asked, &mut materials), area);
            assert!(materials.into_iter().eq(area.pixels().map(|pixel| model.material(pixel))));
            assert_eq!(land.write_solid_rows(asked, Layer::Shots, &mut words), area);
            let is_solid = |x, y| model.is_solid([area.x + x, area.y + y], Layer::Shots);
            assert_eq!(Mask::from_rows(area.width, area.height, &words).ok(), Mask::from_fn(area.width, area.height, is_solid).ok());
        }
    }

    #[test]
    fn materials_set_in_bulk_are_fills_of_the_pixels_that_differ(
        world in worlds(), actions in actions(4), corner in points(), size in [1..90u32, 1..30u32], given in 0..3000usize,
    ) {
        let (mut land, _) = battered(&world, &actions);
        let [x, y] = world.near(corner);
        let area = Rect::new(x, y, size[0], size[1]);
        let new: Vec<_> = (0..given as i32).map(|i| MATERIALS[hash(1, i / 5, 0) as usize % 8]).collect();
        let mut expected = land.clone();
        for (i, &material) in (0..area.pixel_count() as u32).zip(&new) {
            let pixel = Rect::new(x, y, 1, 1).shifted([i % size[0], i / size[0]].map(|v| v as i32));
            if expected.material_at([pixel.x, pixel.y]) != material {
                expected.fill(pixel, material, Replace::Everything);
            }
        }
        land.set_materials(area, &new);
        assert_eq!(land, expected);
    }
}

#[test]
fn a_watcher_is_told_of_just_the_edits_that_it_cares_for() {
    let mut land = dirt_where(600, 400, |_, _| true);
    let mut watchers = [Watcher::new(), Watcher::new().with_collision_only()];
    let mut changes =
        |land: &Terrain| watchers.each_mut().map(|watcher| watcher.changes(land).to_vec());
    assert_eq!(changes(&land), [[land.bounds()], [land.bounds()]]);

    let before = land.clone();
    land.stamp(&Stamp::crater(5), [64, 64]);
    land.paint(Rect::new(200, 9, 1, 2), [255; 4]);
    land.carve(Shape::circle([64, 64], 2));
    let expected =
        [vec![Rect::new(56, 56, 17, 17), Rect::new(200, 9, 1, 2)], vec![Rect::new(59, 59, 11, 11)]];
    assert_eq!(changes(&land), expected);
    assert_eq!(changes(&before), expected, "a rollback undoes the same");

    let mut land = before;
    let mut spec = land.spec(Material::DIRT).clone();
    spec.look = Look::Colour([9; 4]);
    land.define(Material::DIRT, spec.clone());
    assert_eq!(changes(&land), [vec![land.bounds()], vec![]]);
    spec.friction = 0.5;
    land.define(Material::DIRT, spec);
    assert_eq!(changes(&land), [[land.bounds()], [land.bounds()]]);
    let other = Terrain::new(9, 9).unwrap();
    assert_eq!(changes(&other), [[other.bounds()], [other.bounds()]]);
}

#[test]
fn a_watcher_follows_thousands_of_edits_either_way_and_past_that_is_told_of_all() {
    for count in [127, 128, 300, 8192, 9000] {
        let before = dirt_where(600, 400, |_, _| true);
        let mut land = before.clone();
        let mut watcher = Watcher::new();
        watcher.changes(&land);
        let dots: Vec<_> = (0..count - 1).map(|i| Rect::new(i % 600, i / 600, 1, 1)).collect();
        for &dot in &dots {
            land.carve(dot);
        }
        let expected = if count <= 8192 { dots } else { vec![land.bounds()] };
        assert_eq!(watcher.changes(&land), expected);
        assert_eq!(watcher.changes(&before), expected);
    }
}

#[test]
fn paint_takes_nothing_from_collision_and_is_freed_with_its_ground() {
    let mut land = dirt_where(600, 400, |_, _| true);
    let bare = land.storage();
    land.paint(Shape::circle([300, 200], 90), [9; 4]);
    assert_eq!(land.storage().collision_bytes, bare.collision_bytes);
    let painted = land.storage().paint_bytes;
    let mut refilled = land.clone();
    refilled.fill(land.bounds(), Material::ICE, Replace::Everything);
    land.carve(land.bounds());
    assert!(
        painted > 100_000 && land.storage().paint_bytes < 99 && refilled.storage().paint_bytes < 99
    );
}

#[test]
fn a_texture_of_any_size_repeats_from_the_corner() {
    for [width, height] in [[1, 1], [7, 3], [64, 5], [100, 100], [200, 1]] {
        let texture =
            wormcast::Image::from_fn(width, height, |x, y| [x as u8, y as u8, 9, 255]).unwrap();
        let mut land = dirt_where(333, 140, |_, _| true);
        land.define(Material::DIRT, wormcast::MaterialSpec::new("dirt", Look::Texture(texture)));
        let expected =
            |[x, y]: [i32; 2]| [(x % width as i32) as u8, (y % height as i32) as u8, 9, 255];
        assert!(rgba(&land).into_iter().eq(land.bounds().pixels().flat_map(expected)));
    }
}

#[test]
fn no_amount_of_paint_makes_a_reader_of_collisions_start_again() {
    let mut land = dirt_where(400, 300, |_, _| true);
    let mut physics = Watcher::new().with_collision_only();
    physics.changes(&land);
    land.carve(Rect::new(5, 5, 9, 9));
    for [x, y] in Rect::new(100, 100, 200, 100).pixels() {
        land.paint(Rect::new(x, y, 1, 1), [150, 20, 20, 255]);
    }
    assert_eq!(physics.changes(&land), [Rect::new(5, 5, 9, 9)]);
}
