use proptest::prelude::*;
use wormcast::{Cast, Layer, Mask, Rect, Side, Sides};

use crate::support::model::Model;
use crate::support::worlds::{actions, battered, points, worlds};
use crate::support::{dirt_where, hash, seeded};

fn layers() -> impl Strategy<Value = Layer> {
    prop::sample::select(vec![Layer::Bodies, Layer::Shots])
}

fn boxes() -> impl Strategy<Value = Vec<([i32; 2], [u32; 2], Layer)>> {
    let side = || prop_oneof![4 => 0..16u32, 1 => 0..140u32];
    prop::collection::vec((points(), [side(), side()], layers()), 40)
}

/// Keeps a box from the very end of `i32`, where the model's own sums would overflow.
fn rect(at: [i32; 2], [width, height]: [u32; 2]) -> Rect {
    let [x, y] = at.map(|v| v.clamp(i32::MIN + 999, i32::MAX - 999));
    Rect::new(x, y, width, height)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn overlaps_match_the_model(world in worlds(), actions in actions(4), boxes in boxes()) {
        let (terrain, model) = battered(&world, &actions);
        for (at, size, layer) in boxes {
            let (at, area) = (world.near(at), rect(world.near(at), size));
            assert_eq!(terrain.is_solid(at, layer), model.is_solid(at, layer));
            assert_eq!(terrain.material_at(at), model.material(at));
            assert_eq!(terrain.overlaps(area, layer), model.overlaps(area, layer), "{area:?}");
            let is_set = |x: i32, y: i32| hash(7, x, y).is_multiple_of(23);
            if let Ok(mask) = Mask::from_fn(area.width, area.height, is_set) {
                let expected = area.pixels().any(|[x, y]| is_set(x - area.x, y - area.y) && model.is_solid([x, y], layer));
                assert_eq!(terrain.overlaps_mask(&mask, [area.x, area.y], layer), expected);
            }
        }
    }

    #[test]
    fn rays_match_the_model(world in worlds(), actions in actions(4), rays in prop::collection::vec(([0..1000, 0..1000], points(), [-34..35, -34..35], layers()), 80)) {
        let (terrain, model) = battered(&world, &actions);
        let long_and_short = rays.into_iter().flat_map(|(from, to, by, layer)| {
            let (from, to) = (world.near(from), world.near(to));
            [(from, to, layer), (to, [0, 1].map(|axis| to[axis].saturating_add(by[axis])), layer)]
        });
        for (from, to, layer) in long_and_short {
            let cast = terrain.cast_ray(from, to, layer);
            // A long ray is followed only until it is well clear of the map.
            let line: Vec<_> = Model::line(from, to).take(2500).collect();
            match line.iter().position(|&pixel| model.is_solid(pixel, layer)) {
                Some(0) => assert_eq!(cast, Cast::Inside(model.material(from))),
                Some(i) => {
                    let hit = cast.hit().unwrap_or_else(|| panic!("{from:?} to {to:?} missed {:?}", line[i]));
                    assert_eq!((hit.pixel, hit.free, hit.material), (line[i], line[i - 1], model.material(line[i])));
                    assert_eq!(hit.face.outward(), [0, 1].map(|axis| hit.free[axis] - hit.pixel[axis]));
                }
                None => assert!(cast == Cast::Clear || (line.len() == 2500 && !line.contains(&cast.hit().unwrap().pixel))),
            }
        }
    }

    #[test]
    fn sweeps_match_the_model(world in worlds(), boxes in boxes(), by in [-90..90, -90..90]) {
        let (terrain, model) = world.build();
        for (at, size, layer) in boxes {
            let mut area = rect(world.near(at), size.map(|side| side % 20 + 1));
            let sweep = terrain.sweep(area, by, layer);
            assert_eq!(sweep.inside, model.overlaps(area, layer));
            for (axis, contact) in [sweep.x, sweep.y].into_iter().enumerate() {
                let mut step = [0, 0];
                step[axis] = i32::signum(by[axis]);
                let mut left = if sweep.inside { 0 } else { i32::abs(by[axis]) };
                while left > 0 && !model.overlaps(area.shifted(step), layer) {
                    (area, left) = (area.shifted(step), left - 1);
                }
                assert_eq!(contact.map(|contact| contact.side.outward()), (left > 0).then_some(step));
                assert!(contact.is_none_or(|c| area.shifted(step).pixels().any(|p| model.material(p) == c.material)));
            }
            assert_eq!(sweep.area, area);
        }
    }

    #[test]
    fn the_nearest_free_place_and_normals_match_the_model(world in worlds(), at in points(), radius in 0..40i32, layer in layers()) {
        let (terrain, model) = world.build();
        let area = rect(world.near(at), [3, 4]);
        let offsets = || Rect::new(0, 0, 1, 1).grown(radius as u32).pixels();
        let free = offsets().filter(|&[x, y]| x * x + y * y <= radius * radius && !model.overlaps(area.shifted([x, y]), layer));
        let nearest = free.min_by_key(|&[x, y]| x * x + y * y).map(|[x, y]| [area.x + x, area.y + y]);
        assert_eq!(terrain.nearest_free(area, radius as u32, layer), nearest);

        let solid = offsets().filter(|&[x, y]| x * x + y * y <= radius * radius + radius && model.is_solid([area.x + x, area.y + y], layer));
        let [x, y] = solid.fold([0.0f32; 2], |sum, [x, y]| [sum[0] - x as f32, sum[1] - y as f32]);
        let length = (x * x + y * y).sqrt();
        assert_eq!(terrain.normal([area.x, area.y], radius as u32, layer), (length > 0.0).then(|| [x / length, y / length]));
    }

    #[test]
    fn no_ray_crosses_a_diagonal_wall_one_pixel_thick(a in [0..300, 0..300], b in [0..300, 0..300]) {
        let land = dirt_where(300, 300, |x, y| x == y);
        let crosses = i32::signum(a[0] - a[1]) * i32::signum(b[0] - b[1]) <= 0;
        assert_eq!(land.cast_ray(a, b, Layer::Shots) != Cast::Clear, crosses);
    }
}

#[test]
fn rays_and_sweeps_span_all_of_i32() {
    let mut land = dirt_where(100, 100, |x, _| x == 50);
    let hit = land.cast_ray([i32::MIN, 7], [i32::MAX, 7], Layer::Shots).hit().unwrap();
    assert_eq!((hit.pixel, hit.face), ([50, 7], Side::Left));
    assert_eq!(
        land.cast_ray([i32::MAX; 2], [i32::MIN; 2], Layer::Shots).hit().unwrap().pixel,
        [50, 51]
    );
    assert_eq!(
        land.sweep(Rect::new(i32::MAX - 2, 5, 2, 2), [i32::MIN, 0], Layer::Bodies).area.x,
        51
    );
    land.set_walls(Sides { bottom: true, ..Sides::NONE });
    assert_eq!(land.sweep(Rect::new(-9999, 5, 2, 2), [0, i32::MAX], Layer::Bodies).area.y, 98);
}
