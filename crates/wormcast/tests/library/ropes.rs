use proptest::prelude::*;
use wormcast::{Body, Layer, Material, Rect, Replace, Rope, Shape, Style, Terrain, Walker, maths};

use crate::support::{dirt_where, mirrored, seeded};

fn hang(land: &Terrain, body: &Body, toward: [i32; 2]) -> Option<Rope> {
    Rope::cast(land, body, toward, Layer::Bodies)
}

fn is_clear(land: &Terrain, rope: &Rope) -> bool {
    rope.points()
        .zip(rope.points().skip(1))
        .all(|(a, b)| land.cast_ray(a, b, Layer::Bodies).is_clear())
}

fn ceiling() -> Terrain {
    dirt_where(300, 300, |_, y| y < 10)
}

#[test]
fn it_swings_as_a_pendulum_that_keeps_its_energy_and_winds_in() {
    let land = ceiling();
    let mut body = Body::new([68, 66], [5, 9]);
    let mut rope = hang(&land, &body, [150, 9]).unwrap();
    let mut highest = [999; 2];
    for tick in 0..1100 {
        rope.step(&land, &Walker::default(), &mut body, 0.0);
        assert!((maths::distance([149, 10], body.area().centre()) - 100.0).abs() < 2.5);
        highest[tick / 550] = highest[tick / 550].min(body.pixel[1]);
    }
    assert!(highest.iter().all(|top| (65..=68).contains(top)), "{highest:?}");
    for _ in 0..400 {
        rope.wind(0.5);
        rope.step(&land, &Walker::default(), &mut body, 0.0);
    }
    assert!(rope.holds() && rope.length() < 9.0 && body.pixel[1] < 14);
}

#[test]
fn it_wraps_round_one_pixel_unwraps_and_slips_off_when_that_is_blown_away() {
    let mut land = ceiling();
    land.fill(Rect::new(150, 70, 1, 1), Material::DIRT, Replace::Air);
    let mut body = Body::new([68, 76], [5, 9]);
    let mut rope = hang(&land, &body, [150, 9]).unwrap();
    let mut swing_until = |land: &Terrain, is_wrapped: bool| {
        let ticks = (1..300).find(|_| {
            rope.step(land, &Walker::default(), &mut body, 0.0);
            assert!(rope.holds() && is_clear(land, &rope));
            (rope.points().count() > 2) == is_wrapped && (!is_wrapped || body.pixel[0] > 175)
        });
        (ticks.unwrap(), rope.points().nth(1).unwrap())
    };
    assert!(maths::distance(swing_until(&land, true).1, [150, 70]) < 2.0);
    swing_until(&land, false);
    swing_until(&land, true);
    land.carve(Shape::circle([150, 70], 3));
    assert_eq!(swing_until(&land, false).0, 1);
}

#[test]
fn it_lets_go_when_its_hook_goes_or_ground_is_laid_across_it() {
    for bar in [None, Some(Rect::new(100, 40, 100, 5))] {
        let mut land = ceiling();
        let mut body = Body::new([148, 80], [5, 9]);
        let mut rope = hang(&land, &body, [150, 0]).unwrap();
        rope.step(&land, &Walker::default(), &mut body, 0.0);
        match bar {
            Some(bar) => land.fill(bar, Material::DIRT, Replace::Air),
            None => land.carve(Shape::circle([150, 9], 2)),
        };
        (0..30).for_each(|_| _ = rope.step(&land, &Walker::default(), &mut body, 0.0));
        assert!(!rope.holds() && rope.points().count() == 0 && body.pixel[1] > 110);
    }
}

/// Returns whether winding in brings the body to its hook.
fn reels_in(land: &Terrain, mut body: Body, mut rope: Rope, speed: f32) -> bool {
    let hook = rope.points().next().unwrap();
    (0..1500).any(|_| {
        rope.wind(speed);
        rope.step(land, &Walker::default(), &mut body, 0.0);
        assert!(
            rope.holds() && is_clear(land, &rope) && !land.overlaps(body.area(), Layer::Bodies)
        );
        maths::distance(body.area().centre(), hook) < 13.0
    })
}

#[test]
fn it_slides_its_body_past_a_pixel_that_sticks_out_of_a_wall() {
    for (hook, speed) in
        [149, 148, 147].into_iter().flat_map(|hook| [0.2, 0.5, 2.0].map(|speed| (hook, speed)))
    {
        let land = dirt_where(300, 300, |x, y| y < 10 || x >= 150 || [x, y] == [149, 80]);
        let body = Body::new([145, 150], [5, 9]);
        let rope = hang(&land, &body, [hook, 9]).unwrap();
        assert!(
            rope.points().next().unwrap()[1] > 70 || reels_in(&land, body, rope, speed),
            "{hook}, {speed}"
        );
    }
}

#[test]
fn it_slides_its_body_round_a_disc_or_an_overhang_that_it_hangs_under() {
    let discs =
        [4, 9, 15, 24, 40].map(|radius| Shape::circle([150 + radius / 2, 80], radius as u32));
    let slabs = [2, 20].map(|height| Shape::from(Rect::new(130, 70, 170, height)));
    for (index, obstacle) in discs.into_iter().chain(slabs).enumerate() {
        let mut land = ceiling();
        land.fill(obstacle, Material::DIRT, Replace::Air);
        for (swing, speed) in
            (30..90).step_by(7).flat_map(|swing| [0.3, 1.0].map(|speed| (swing, speed)))
        {
            let mut body = Body::new([30, 100], [5, 9]);
            let mut rope = hang(&land, &body, [150, 9]).unwrap();
            (0..swing).for_each(|_| _ = rope.step(&land, &Walker::default(), &mut body, 0.03));
            assert!(reels_in(&land, body, rope, speed), "{index}, {swing}, {speed}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn in_caves_under_fire_it_holds_never_cuts_through_ground_and_mirrors(
        seed in 0..9u64, at in [20..280, 20..180], aim in [-300..300, -300..-1],
        moves in prop::collection::vec((-0.3..0.3f32, -1.5..1.0f32, [-30..30, -30..30]), 12),
    ) {
        let mut land = Terrain::generate(300, 200, Style::Caves, seed).unwrap();
        land.fill(Shape::circle(at, 12), Material::AIR, Replace::Everything);
        let mut mirror = mirrored(&land);
        let flip = |[x, y]: [i32; 2]| [299 - x, y];
        let mut body = Body::new([at[0] - 2, at[1] - 4], [5, 9]);
        let mut twin = Body::new([flip(at)[0] - 2, at[1] - 4], [5, 9]);
        let toward = [at[0] + aim[0] * 9, at[1] + aim[1] * 9];
        let Some(mut rope) = hang(&land, &body, toward) else { return Ok(()) };
        let mut twin_rope = hang(&mirror, &twin, flip(toward)).unwrap();
        let hook = rope.points().next().unwrap();
        for (swing, wind, [dx, dy]) in moves {
            let blast = [body.pixel[0] + dx, body.pixel[1] + dy];
            if maths::distance(blast, hook) > 16.0 {
                land.carve(Shape::circle(blast, 13));
                mirror.carve(Shape::circle(flip(blast), 13));
            }
            for _ in 0..30 {
                rope.wind(wind);
                twin_rope.wind(wind);
                rope.step(&land, &Walker::default(), &mut body, swing);
                twin_rope.step(&mirror, &Walker::default(), &mut twin, -swing);
                assert!(rope.holds() && is_clear(&land, &rope), "{rope:?}");
                assert!(rope.points().map(flip).eq(twin_rope.points()));
                assert_eq!(rope.points().last(), Some(body.area().centre()));
            }
        }
    }
}
