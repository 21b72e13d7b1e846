use std::collections::BTreeSet;

use proptest::prelude::*;
use wormcast::{IslandSearch, Material, Rect, Replace, Sides};

use crate::support::model::Model;
use crate::support::worlds::{actions, battered, worlds};
use crate::support::{drawn, rgba, seeded};

fn flood_whole_map(
    model: &Model,
    near: Rect,
    search: IslandSearch,
) -> BTreeSet<BTreeSet<[i32; 2]>> {
    let (map, mut seen, mut islands) =
        (model.bounds(), vec![false; model.pixels.len()], BTreeSet::new());
    for start in map.pixels() {
        let (mut pending, mut piece) = (vec![start], BTreeSet::new());
        while let Some([x, y]) = pending.pop() {
            if map.contains([x, y])
                && model.material([x, y]) != Material::AIR
                && !std::mem::replace(&mut seen[model.index([x, y])], true)
            {
                piece.insert([x, y]);
                pending.extend(Rect::new(x - 1, y - 1, 3, 3).pixels());
            }
        }
        let Sides { left, right, top, bottom } = search.anchors;
        let holds = |&[x, y]: &[i32; 2]| {
            model.settings.spec(model.material([x, y])).is_indestructible()
                || (left && x == 0)
                || (top && y == 0)
                || (right && x == map.right() - 1)
                || (bottom && y == map.bottom() - 1)
        };
        if piece.len() <= search.max_pixels as usize
            && !piece.iter().any(holds)
            && piece.iter().any(|&p| near.grown(1).contains(p))
        {
            islands.insert(piece);
        }
    }
    islands
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn islands_agree_with_a_flood_fill(world in worlds(), actions in actions(5), at in [0..1000, 0..1000], side in 1..150u32, max in 1..3000u32, anchored: bool) {
        let (mut terrain, model) = battered(&world, &actions);
        let near = Rect::new(world.near(at)[0], world.near(at)[1], 1, 1).grown(side);
        let mut search = IslandSearch::up_to(max);
        search.anchors = if anchored { Sides::ALL } else { terrain.walls() };
        let islands = terrain.islands(near, search);
        let pixels = |island: &wormcast::Island| {
            let area = island.area();
            area.pixels().filter(|&[x, y]| island.mask().contains([x - area.x, y - area.y])).collect::<BTreeSet<_>>()
        };
        let expected = flood_whole_map(&model, near, search);
        assert_eq!(islands.len(), expected.len());
        assert!(islands.iter().map(pixels).collect::<BTreeSet<_>>() == expected);
        assert_eq!(terrain.remove_islands(near, search).total_removed(), expected.iter().map(|piece| piece.len() as u64).sum::<u64>());
    }
}

#[test]
fn a_lifted_piece_goes_back_with_its_materials_and_colours() {
    let mut land = drawn(&[
        "........", //
        ".#~.....", "...B....", "........", "RRRRRRRR",
    ]);
    land.paint(Rect::new(1, 1, 1, 1), [200, 0, 0, 128]);
    let before = land.clone();
    let piece = land.lift(&land.islands(land.bounds(), IslandSearch::default())[0]);
    assert_eq!(land.material_counts(), [(Material::AIR, 32), (Material::ROCK, 8)]);

    let mut moved = land.clone();
    moved.place_piece(&piece, [4, 2], Replace::Air);
    assert_eq!(
        (moved.material_at([6, 3]), moved.colour_at([4, 2])),
        (Material::BOUNCY, before.colour_at([1, 1]))
    );
    assert_eq!(land.place_piece(&piece, [1, 1], Replace::Air).added(), 3);
    assert_eq!((land.checksum(), rgba(&land)), (before.checksum(), rgba(&before)));
}
