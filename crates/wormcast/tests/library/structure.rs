use proptest::prelude::*;
use wormcast::{Look, Material, MaterialSpec, Rect, Replace, Shape, Stamp, Terrain};

use crate::support::model::Model;
use crate::support::worlds::{STEEL, actions, battered, worlds};
use crate::support::{dirt_where, rgba, seeded};

fn model_leaves(
    model: &Model,
    square: Rect,
    min_side: u32,
    leaves: &mut Vec<(Rect, u32, Option<Material>)>,
) {
    let area = square.intersection(model.bounds());
    let Some(first) = area.pixels().next().map(|pixel| model.material(pixel)) else { return };
    let uniform = area.pixels().all(|pixel| model.material(pixel) == first);
    if uniform || square.width <= min_side {
        return leaves.push((area, square.width, uniform.then_some(first)));
    }
    let half = square.width / 2;
    for [x, y] in Rect::new(0, 0, 2, 2).pixels() {
        model_leaves(
            model,
            Rect::new(square.x + x * half as i32, square.y + y * half as i32, half, half),
            min_side,
            leaves,
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_quadtree_is_minimal(world in worlds(), actions in actions(6), min_side in prop::sample::select(vec![1, 1, 8])) {
        let (terrain, model) = battered(&world, &actions);
        let root = world.size[0].max(world.size[1]).next_power_of_two();
        let mut expected = Vec::new();
        model_leaves(&model, Rect::new(0, 0, root, root), min_side, &mut expected);
        assert!(terrain.leaves(terrain.bounds(), min_side).map(|leaf| (leaf.area, leaf.size, leaf.material)).eq(expected));
    }

    #[test]
    fn a_picture_kept_up_by_changes_equals_a_full_redraw(world in worlds(), actions in actions(10), back in 0..10usize) {
        let mut history = vec![world.build().0];
        for action in &actions {
            let mut next = history.last().unwrap().clone();
            action.apply(&world, &mut next);
            history.push(next);
        }
        history.push(history[back % history.len()].clone());
        let mut picture = rgba(&history[0]);
        for pair in history.windows(2) {
            for area in pair[1].changed_since(&pair[0]) {
                pair[1].update_rgba(area, &mut picture);
            }
            assert!(picture == rgba(&pair[1]));
        }
    }

    #[test]
    fn the_checksum_does_not_depend_on_history(world in worlds(), actions in actions(8)) {
        let (mut terrain, _) = world.build();
        for action in &actions {
            terrain.checksum();
            action.apply(&world, &mut terrain);
        }
        let mut rebuilt = Terrain::from_fn(world.size[0], world.size[1], |x, y| terrain.material_at([x, y])).unwrap();
        rebuilt.set_walls(terrain.walls());
        rebuilt.define(STEEL, terrain.spec(STEEL).clone());
        assert_eq!(rebuilt.checksum(), terrain.checksum());
        rebuilt.fill(Rect::new(0, 0, 1, 1), Material::custom(9).unwrap(), Replace::Everything);
        assert_ne!(rebuilt.checksum(), terrain.checksum());
    }
}

#[test]
fn nodes_split_on_an_edit_and_merge_when_uniform_again() {
    let mut land = dirt_where(1024, 1024, |_, _| true);
    let whole = land.storage();
    assert_eq!((whole.blocks, whole.tiles), (0, 0));
    land.carve(Shape::circle([512, 512], 20));
    assert_eq!((land.storage().blocks, land.storage().tiles), (4, 4));
    land.fill(Shape::circle([512, 512], 20), Material::DIRT, Replace::Air);
    assert_eq!((land.storage(), land.leaves(land.bounds(), 1).count()), (whole, 1));
}

#[test]
fn the_largest_terrain_with_a_crater_stays_small() {
    let mut land = Terrain::new(65_536, 65_536).unwrap();
    assert_eq!(land.fill(land.bounds(), Material::DIRT, Replace::Air).added(), 1 << 32);
    let before = land.clone();
    land.stamp(&Stamp::crater(32), [65_000, 65_500]);
    assert_eq!((land.storage().blocks, land.storage().tiles), (2, 3));
    let changed = land.changed_since(&before).into_iter().reduce(Rect::union);
    assert_eq!(changed, Some(Rect::new(64_965, 65_465, 71, 71)));
}

#[test]
fn a_new_look_or_solidity_changes_everything() {
    let before = dirt_where(100, 100, |_, _| true);
    let changed = |change: fn(&mut MaterialSpec)| {
        let (mut land, mut spec) = (before.clone(), before.spec(Material::DIRT).clone());
        change(&mut spec);
        land.define(Material::DIRT, spec);
        land.changed_since(&before)
    };
    assert_eq!(changed(|_| {}), []);
    assert_eq!(changed(|spec| spec.stops_bodies = false), [before.bounds()]);
    assert_eq!(changed(|spec| spec.look = Look::Colour([255, 0, 0, 255])), [before.bounds()]);
}

#[test]
fn rectangles_that_only_touch_do_not_intersect() {
    let area = Rect::new(-4, 2, 4, 5);
    assert_eq!([3, 4].map(|dx| area.intersects(area.shifted([dx, 0]))), [true, false]);
    assert_eq!(area.centre(), [-2, 4]);
}
