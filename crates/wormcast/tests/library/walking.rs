use proptest::prelude::*;
use wormcast::{Body, Layer, Material, Rect, Side, Step, Terrain, Walker};

use crate::support::worlds::worlds;
use crate::support::{dirt_where, drawn, mirrored, seeded};

fn walk(land: &Terrain, body: &mut Body, speed: f32, ticks: u32) -> Vec<Step> {
    (0..ticks).map(|_| Walker::default().step(land, body, speed)).collect()
}

#[test]
fn it_climbs_a_low_wall_and_stops_at_a_high_one() {
    let land = drawn(&[
        "............#",
        "............#",
        "............#",
        "............#",
        "......#######",
        "......#######",
        "......#######",
        "#############",
    ]);
    let mut body = Body::new([0, 5], [2, 2]);
    let steps = walk(&land, &mut body, 1.0, 20);
    assert_eq!(body.pixel, [10, 2]);
    assert_eq!(steps.iter().map(|step| step.climbed).sum::<u32>(), 3);
    assert_eq!(steps[19].wall, Some(Side::Right));
}

#[test]
fn a_ceiling_forbids_a_climb() {
    let land = drawn(&[
        "####......", //
        "..........",
        "....######",
        "##########",
    ]);
    let mut body = Body::new([0, 1], [2, 2]);
    walk(&land, &mut body, 1.0, 10);
    assert_eq!(body.pixel, [2, 1]);
}

#[test]
fn it_passes_loose_dirt_but_not_a_barrier() {
    let land = drawn(&[
        "..::...|..", //
        "..::...|..",
        "..::...|..",
        "..::...|..",
        "##########",
    ]);
    let mut body = Body::new([0, 2], [1, 2]);
    walk(&land, &mut body, 1.0, 20);
    assert_eq!(body.pixel, [6, 2]);
}

#[test]
fn a_slope_is_slower_at_any_speed() {
    let land = dirt_where(600, 600, |x, y| x + y >= 599);
    for speed in [0.1, 0.5, 1.0, 7.0] {
        let mut body = Body::new([0, 593], [3, 4]);
        walk(&land, &mut body, speed, (280.0 / speed) as u32);
        assert!((139..=141).contains(&body.pixel[0]), "at {speed} it reached {:?}", body.pixel);
    }
}

#[test]
fn it_follows_the_ground_downhill_and_falls_off_a_cliff() {
    let land = dirt_where(200, 300, |x, y| x < 60 && y >= 10 + 2 * x);
    let mut body = Body::new([0, 6], [3, 4]);
    assert!(walk(&land, &mut body, 2.0, 29).iter().all(|step| step.ground == Some(Material::DIRT)));
    assert!(walk(&land, &mut body, 2.0, 70).iter().all(|step| step.ground.is_none()));
    assert_eq!(body.left_map(&land), Some(Side::Bottom));
}

#[test]
fn a_jump_follows_its_parabola_and_reports_the_landing() {
    let land = dirt_where(20, 100, |_, y| y >= 90);
    let mut body = Body::new([5, 81], [5, 9]);
    walk(&land, &mut body, 0.0, 1);
    assert!(body.jump(2.0) && !body.jump(2.0));
    walk(&land, &mut body, 0.0, 20);
    assert_eq!(body.pixel[1], 61);
    let landing =
        walk(&land, &mut body, 0.0, 20).iter().map(|step| step.impact_speed).fold(0.0, f32::max);
    assert!((landing - 2.0).abs() < 0.01 && body.on_ground());
}

#[test]
fn it_slides_on_ice_and_a_push_carries_it_further_there() {
    let distances = [Material::DIRT, Material::ICE].map(|ground| {
        let land =
            Terrain::from_fn(900, 20, |_, y| if y >= 10 { ground } else { Material::AIR }).unwrap();
        let mut body = Body::new([0, 1], [5, 9]);
        walk(&land, &mut body, 1.0, 200);
        let stopped_at = body.pixel[0];
        walk(&land, &mut body, 0.0, 400);
        let pushed_at = body.pixel[0];
        body.push([2.0, 0.0]);
        walk(&land, &mut body, 0.0, 500);
        [pushed_at - stopped_at, body.pixel[0] - pushed_at]
    });
    assert_eq!(distances, [[0, 12], [32, 443]]);
}

#[test]
fn numbers_that_are_not_finite_count_as_zero() {
    let land = dirt_where(20, 20, |_, y| y >= 10);
    let (mut walker, mut body) = (Walker::default(), Body::new([5, 1], [5, 9]));
    (walker.acceleration, walker.braking, body.velocity) =
        ([f32::NAN; 2], f32::NAN, [f32::INFINITY; 2]);
    walker.step(&land, &mut body, f32::NEG_INFINITY);
    assert_eq!((body.pixel, body.velocity), ([5, 1], [0.0; 2]));
}

fn speeds() -> impl Strategy<Value = f32> {
    prop_oneof![(-8..8i8).prop_map(|v| f32::from(v) / 4.0), -20.0..20.0f32, -5000.0..5000.0f32]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn it_stays_free_and_mirrors(world in worlds(), at in [0..1000, 0..1000], size in [1..9u32, 1..12u32], moves in prop::collection::vec((speeds(), [speeds(), speeds()]), 6), wind in -0.2..0.2f32) {
        let (land, _) = world.build();
        let mirror = mirrored(&land);
        let Some(start) = land.nearest_free(Body::new(world.near(at), size).area(), 30, Layer::Bodies) else { return Err(TestCaseError::reject("no room")) };
        let flip = |[x, y]: [i32; 2]| [(world.size[0] - 1) as i32 - x - (size[0] - 1) as i32, y];
        let (mut body, mut twin) = (Body::new(start, size), Body::new(flip(start), size));
        let (mut walker, mut mirrored_walker) = (Walker::default(), Walker::default());
        (walker.acceleration[0], mirrored_walker.acceleration[0]) = (wind, -wind);
        for (speed, [vx, vy]) in moves {
            body.push([vx, vy]);
            twin.push([-vx, vy]);
            for _ in 0..15 {
                walker.step(&land, &mut body, speed);
                mirrored_walker.step(&mirror, &mut twin, -speed);
                assert!(!land.overlaps(body.area(), Layer::Bodies));
                assert_eq!(twin.pixel, flip(body.pixel));
            }
        }
    }

    #[test]
    fn it_never_leaves_a_diamond_one_pixel_thick(pushes in prop::collection::vec([speeds(), speeds()], 20), size in [1..4u32, 1..4u32]) {
        let land = dirt_where(101, 101, |x, y| (x - 50).abs() + (y - 50).abs() == 40);
        let mut body = Body::new([50, 50], size);
        for push in pushes {
            body.push(push);
            walk(&land, &mut body, push[0], 3);
            assert!((body.pixel[0] - 50).abs() + (body.pixel[1] - 50).abs() < 40);
        }
    }

    #[test]
    fn its_bounces_add_no_energy(height in 5..200i32, restitution in 0.0..=1.0f32) {
        let land = dirt_where(10, 300, |_, y| y >= 250);
        let (mut walker, mut body) = (Walker::default(), Body::new([2, 245 - height], [5, 5]));
        (walker.restitution, walker.min_bounce_speed) = (restitution, 0.0);
        for _ in 0..600 {
            walker.step(&land, &mut body, 0.0);
            assert!(body.pixel[1] >= 245 - height);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn one_pace_climbs_and_descends_as_the_model_does(
        world in worlds(), size in [1..30u32, 1..50u32], climb in 0..9u32, descend in 0..9u32, sign in prop::sample::select(vec![-1, 1]),
    ) {
        let (land, model) = world.build();
        let mut walker = Walker::default();
        (walker.climb, walker.descend, walker.climb_cost) = (climb, descend, 0.0);
        let is_free = |area: Rect| !model.overlaps(area, Layer::Bodies);
        let stands = |area: Rect| is_free(area) && !is_free(area.shifted([0, 1]));
        let size = if climb % 2 == 0 { size } else { size.map(|side| side / 8 + 1) };
        let starts = land.bounds().pixels().map(|[x, y]| Rect::new(x, y, size[0], size[1]));
        for area in starts.step_by(7).filter(|&area| land.overlaps(area.shifted([0, 1]), Layer::Bodies) && !land.overlaps(area, Layer::Bodies)).take(200) {
            let mut rises = (0..=climb as i32).take_while(|&rise| is_free(area.shifted([0, -rise])));
            let ahead = rises.find_map(|rise| Some(area.shifted([sign, -rise])).filter(|&ahead| is_free(ahead)));
            let landed = |ahead: Rect| (0..=descend as i32).map(|drop| ahead.shifted([0, drop])).find(|&low| stands(low));
            let expected = ahead.map_or(area, |ahead| landed(ahead).unwrap_or(ahead));

            let mut body = Body::new([area.x, area.y], size);
            let grip = land.spec(walker.step(&land, &mut body, 0.0).ground.unwrap()).friction;
            let step = walker.step(&land, &mut body, sign as f32 / grip);
            assert_eq!((body.area(), step.wall.is_some()), (expected, ahead.is_none()));
        }
    }
}
