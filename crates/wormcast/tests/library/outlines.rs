use proptest::prelude::*;
use wormcast::{Layer, Rect, Terrain};

use crate::support::worlds::{actions, battered, worlds};
use crate::support::{dirt_where, drawn, hash, seeded};

type Point = [i32; 2];

pub fn edges(points: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..points.len()).map(|i| [points[i], points[(i + 1) % points.len()]])
}

pub fn turn([a, b]: [Point; 2], p: Point) -> i32 {
    (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
}

pub fn twice_area(points: &[Point]) -> i32 {
    edges(points).map(|edge| turn(edge, [0, 0])).sum()
}

fn distance([a, b]: [Point; 2], p: Point) -> f64 {
    let [dx, dy, px, py] = [b[0] - a[0], b[1] - a[1], p[0] - a[0], p[1] - a[1]].map(f64::from);
    let t = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    libm::hypot(px - t * dx, py - t * dy)
}

fn assert_fills_back(terrain: &Terrain, area: Rect) {
    let stride = terrain.width() as usize + 1;
    let mut changes = vec![0; stride * terrain.height() as usize];
    for [a, b] in terrain.outlines(area, 0.0, Layer::Bodies).iter().flat_map(|points| edges(points))
    {
        assert!((a[0] == b[0]) != (a[1] == b[1]));
        (a[1].min(b[1])..a[1].max(b[1]))
            .for_each(|y| changes[y as usize * stride + a[0] as usize] += (a[1] - b[1]).signum());
    }
    for (y, row) in (0..).zip(changes.chunks(stride)) {
        let mut winding = 0;
        for (x, change) in (0..).zip(&row[..stride - 1]) {
            winding += change;
            assert_eq!(
                winding,
                i32::from(area.contains([x, y]) && terrain.is_solid([x, y], Layer::Bodies))
            );
        }
    }
}

fn assert_simplifies_well(terrain: &Terrain, area: Rect, tolerance: f32) {
    let [exact, simple] =
        [0.0, tolerance].map(|tolerance| terrain.outlines(area, tolerance, Layer::Bodies));
    assert_eq!(exact.len(), simple.len());
    for (exact, simple) in exact.iter().zip(&simple) {
        assert_eq!(
            twice_area(exact).signum(),
            twice_area(simple).signum(),
            "{exact:?} became {simple:?}"
        );
        assert!(
            exact.iter().all(
                |&p| edges(simple).any(|edge| distance(edge, p) <= f64::from(tolerance) + 1e-9)
            )
        );
    }
    let all: Vec<_> = simple.iter().flat_map(|points| edges(points)).collect();
    for (i, &a) in all.iter().enumerate() {
        for &b in &all[..i] {
            let straddles =
                |a: [Point; 2], b: [Point; 2]| turn(a, b[0]).signum() * turn(a, b[1]).signum() < 0;
            let touches = |a: [Point; 2], b: [Point; 2]| {
                b.iter().any(|&p| !a.contains(&p) && turn(a, p) == 0 && distance(a, p) < 1e-9)
            };
            let same = a.contains(&b[0]) && a.contains(&b[1]);
            assert!(
                !(straddles(a, b) && straddles(b, a) || touches(a, b) || touches(b, a) || same),
                "{a:?} meets {b:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn filling_exact_outlines_gives_back_the_pixels(world in worlds(), actions in actions(4), at in [0..1000, 0..1000], size in [0..200u32, 0..200u32]) {
        let (terrain, _) = battered(&world, &actions);
        assert_fills_back(&terrain, terrain.bounds());
        assert_fills_back(&terrain, Rect::new(world.near(at)[0], world.near(at)[1], size[0], size[1]));
    }

    #[test]
    fn simplified_noise_stays_close_and_uncrossed(seed: u32, grain in 1..4, density in 2..9u32, tolerance in 0.3..12.0f32) {
        let noise = dirt_where(34, 30, |x, y| hash(seed, x / grain, y / grain) % 10 < density);
        assert_fills_back(&noise, noise.bounds());
        assert_simplifies_well(&noise, noise.bounds(), tolerance);
    }

    #[test]
    fn simplified_shapes_stay_close_and_uncrossed(world in worlds(), actions in actions(8), tolerance in 0.3..30.0f32) {
        assert_simplifies_well(&battered(&world, &actions).0, Rect::new(3, 2, 40, 36), tolerance);
    }

    #[test]
    fn neighbouring_areas_meet_exactly(seed in 0..50u64, seam in 20..180, tolerance in 0.0..5.0f32) {
        let land = Terrain::generate(200, 120, wormcast::Style::Caves, seed).unwrap();
        for (area, column) in [(Rect::new(0, 0, seam as u32, 120), seam - 1), (Rect::new(seam, 0, 200, 120), seam)] {
            let loops = land.outlines(area, tolerance, Layer::Bodies);
            let on_seam = loops.iter().flat_map(|points| edges(points)).filter(|[a, b]| a[0] == seam && b[0] == seam);
            let mut rows: Vec<i32> = on_seam.flat_map(|[a, b]| a[1].min(b[1])..a[1].max(b[1])).collect();
            rows.sort_unstable();
            assert!(rows.into_iter().eq((0..120).filter(|&y| land.is_solid([column, y], Layer::Bodies))));
        }
    }
}

#[test]
fn a_checkerboard_is_one_piece_full_of_holes() {
    let board = dirt_where(70, 9, |x, y| (x + y) % 2 == 0);
    assert_fills_back(&board, board.bounds());
    assert_simplifies_well(&board, board.bounds(), 3.0);
    let loops = board.outlines(board.bounds(), 0.0, Layer::Bodies);
    assert_eq!(
        (loops.iter().filter(|points| twice_area(points) > 0).count(), loops.len()),
        (1, 1 + 68 * 7 / 2)
    );
}

#[test]
fn a_hole_winds_the_other_way() {
    let ring = drawn(&["###", "#.#", "###"]);
    assert_eq!(
        ring.outlines(ring.bounds(), 0.0, Layer::Bodies)
            .iter()
            .map(|points| twice_area(points))
            .collect::<Vec<_>>(),
        [18, -2]
    );
}

#[test]
fn a_staircase_becomes_a_slope() {
    let slope = dirt_where(100, 100, |x, y| y >= 20 + x / 2);
    assert_eq!(
        slope.outlines(slope.bounds(), 1.0, Layer::Bodies),
        [[[0, 20], [100, 69], [100, 100], [0, 100]]]
    );
}
