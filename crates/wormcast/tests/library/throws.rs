//! Bodies in the air and on slopes, and the movers' further settings.

use proptest::prelude::*;
use wormcast::{
    Body, Bounce, Buttons, Controller, ControllerState, Flight, Fluid, Layer, Material, Rect,
    Replace, Shell, Side, Terrain, Walker,
};

use crate::support::worlds::worlds;
use crate::support::{dirt_where, drawn, mirrored, seeded};

fn standing(land: &Terrain, x: i32, size: [u32; 2]) -> Body {
    let area = land.sweep(Rect::new(x, -20, size[0], size[1]), [0, 9999], Layer::Bodies).area;
    let mut body = Body::new([area.x, area.y], size);
    Walker::default().step(land, &mut body, 0.0);
    body
}

fn slope(gradient: f32) -> Terrain {
    dirt_where(400, 400, |x, y| {
        y as f32 >= (300.0 - (x - 200) as f32 * gradient).clamp(40.0, 390.0)
    })
}

#[test]
fn a_throw_flies_as_far_from_any_start() {
    let step = dirt_where(400, 60, |x, y| y >= 50 - i32::from(x >= 40));
    for (land, push) in [(step, [5.0, -0.3]), (slope(0.1), [4.0, -1.5])] {
        let flown = |x: i32| {
            let mut body = standing(&land, x, [5, 9]);
            body.push(push);
            for _ in 0..100 {
                assert_eq!(Walker::default().step(&land, &mut body, 0.0).wall, None, "from {x}");
            }
            body.pixel[0] - x
        };
        let distances: Vec<_> = (20..45).map(flown).collect();
        let [least, most] =
            [distances.iter().min(), distances.iter().max()].map(|end| *end.unwrap());
        assert!(least > 90 && most - least <= 8, "{distances:?}");
    }
}

#[test]
fn a_throw_passes_the_corner_that_its_straight_way_misses_and_stops_at_a_real_wall() {
    let land = drawn(&[
        "          #",
        "          #",
        "          #",
        "          #",
        "          #",
        "    ##    #",
        "    ##    #",
        "    ##    #",
        "    ##    #",
    ]);
    let walker = Walker::default().with_acceleration([0.0; 2]);
    let mut body = Body::new([0, 7], [1, 1]);
    body.push([6.0, -6.0]);
    assert_eq!((walker.step(&land, &mut body, 0.0).wall, body.pixel), (None, [6, 1]));
    body.velocity = [6.0, 0.0];
    assert_eq!(walker.step(&land, &mut body, 0.0).wall, Some(Side::Right));
}

#[test]
fn a_shell_that_wind_holds_to_a_step_falls_when_its_floor_goes() {
    for wind in [0.01, 0.03, 0.09] {
        let mut land = dirt_where(100, 200, |x, y| y >= 50 || (x >= 60 && y >= 30));
        let flight = Flight::default().with_acceleration([wind, 0.1]);
        let thrown = Shell::new([55, 49], [0.6, 0.0]);
        let (mut shell, _) = flight.path(&land, thrown, &[]).take(2000).last().unwrap();
        assert!(shell.at_rest());
        land.carve(Rect::new(0, 50, 60, 100));
        (0..40).for_each(|_| _ = flight.step(&land, &mut shell));
        assert!(shell.pixel[1] > 80, "{wind}: {shell:?}");
    }
}

#[test]
fn no_shell_hangs_on_a_step_one_pixel_high_when_its_floor_goes() {
    let flight = Flight::default().with_acceleration([0.03, 0.1]);
    let mut rested = 0;
    for (step, speed) in
        (1..4).flat_map(|step| (0..200).map(move |speed| (step, speed as f32 / 200.0)))
    {
        let mut land = dirt_where(100, 200, |x, y| y >= 50 - step * i32::from(x >= 60));
        let thrown = Shell::new([57, 49], [speed, 0.0]);
        let (mut shell, _) = flight.path(&land, thrown, &[]).take(900).last().unwrap();
        if shell.at_rest() && shell.pixel == [59, 49] {
            rested += 1;
            land.carve(Rect::new(0, 50, 100, 100));
            (0..60).for_each(|_| _ = flight.step(&land, &mut shell));
            assert!(shell.pixel[1] > 80, "{step}, {speed}: {shell:?}");
        }
    }
    assert!(rested > 100, "{rested}");
}

#[test]
fn ground_past_the_steepest_slides_a_body_off_and_cannot_be_climbed() {
    let walker = Walker::default().with_max_slope(0.7);
    for (gradient, holds) in
        [(0.0, true), (0.3, true), (0.55, true), (1.0, false), (2.0, false), (11.4, false)]
    {
        for land in [slope(gradient), mirrored(&slope(gradient))] {
            let start = standing(&land, 197, [5, 9]);
            let mut body = start;
            let has_slid =
                (0..200).filter(|_| walker.step(&land, &mut body, 0.0).sliding).count() > 0;
            assert_eq!((body.pixel == start.pixel, has_slid), (holds, !holds), "{gradient}");
            assert!(holds || body.pixel[1] > 370, "{gradient}: {body:?}");
        }
        let land = slope(gradient);
        let mut climber = standing(&land, 0, [5, 9]);
        (0..900).for_each(|_| _ = walker.step(&land, &mut climber, 0.5));
        assert_eq!(climber.pixel[0] > 220, holds, "{gradient}");
    }
    let cliff = dirt_where(60, 60, |x, y| x < 30 && y >= 20);
    let mut on_the_edge = standing(&cliff, 29, [5, 9]);
    assert!(!walker.step(&cliff, &mut on_the_edge, 0.0).sliding);
}

#[test]
fn an_elastic_body_bounces_off_a_slope_about_its_normal() {
    let after_the_bounce = |bounce: Bounce| {
        let walker = Walker::default().with_restitution(0.9).with_bounce(bounce);
        let mut body = Body::new([197, 200], [5, 9]);
        let land = slope(0.5);
        while walker.step(&land, &mut body, 0.0).impact_speed == 0.0 {}
        body.velocity
    };
    assert_eq!(
        (after_the_bounce(Bounce::Axis)[0], after_the_bounce(Bounce::Stop)),
        (0.0, [0.0; 2])
    );
    let [across, up] = after_the_bounce(Bounce::Normal).map(|v| -v);
    assert!((1.0..2.0).contains(&(across / up)) && up > 1.0, "{across}, {up}");
}

#[test]
fn drag_slows_and_a_fall_has_its_top_speed() {
    let sky = Terrain::new(9, 9).unwrap();
    let walker = Walker::default().with_drag(0.01).with_max_fall_speed(2.0);
    let flight = Flight::default().with_drag(0.01).with_max_fall_speed(2.0);
    let mut body = Body::new([0, 0], [1, 1]);
    let mut shell = Shell::new([0, 0], [4.0, 0.0]);
    body.push([4.0, 0.0]);
    for _ in 0..69 {
        walker.step(&sky, &mut body, 0.0);
        flight.step(&sky, &mut shell);
    }
    for velocity in [body.velocity, shell.velocity] {
        assert!(velocity.iter().all(|speed| (speed - 2.0).abs() < 0.001), "{velocity:?}");
    }
}

#[test]
fn one_way_ground_is_solid_only_from_above() {
    let land = drawn(&[
        "            ",
        "            ",
        "        ::::",
        "      ::::::",
        "::::::::    ",
        "::::::      ",
        "            ",
        "            ",
        "            ",
        "############",
    ]);
    let walker = Walker::default().with_one_way(Material::LOOSE_DIRT).with_climb(1);
    let play = |walker: Walker, body: &mut Body, walk: f32| {
        (0..20).for_each(|_| _ = walker.step(&land, body, walk));
        body.pixel
    };
    let mut body = Body::new([1, 7], [2, 2]);
    play(walker, &mut body, 0.0);
    body.jump(0.9);
    assert_eq!(play(walker, &mut body, 0.0), [1, 7], "a jump that ends inside falls back");
    body.jump(1.1);
    assert_eq!(play(walker, &mut body, 0.0), [1, 2]);
    assert_eq!(play(walker, &mut body, 0.5), [9, 0]);
    play(walker, &mut body, 0.0);
    assert_eq!(play(Walker::default(), &mut body, 0.0), [9, 7]);
    let mut dropped = Body::new([1, -900], [2, 2]);
    dropped.push([0.0, 2000.0]);
    assert_eq!(play(walker, &mut dropped, 0.0), [1, 2]);
}

#[test]
fn a_body_crouches_under_a_roof_and_cannot_stand_up_there() {
    let land = dirt_where(60, 30, |x, y| y >= 20 || (x >= 30 && y < 15));
    let mut body = standing(&land, 20, [5, 9]);
    assert!(body.resize(&land, [7, 4], Layer::Bodies));
    assert_eq!(body.area(), Rect::new(19, 16, 7, 4));
    (0..20).for_each(|_| _ = Walker::default().step(&land, &mut body, 1.0));
    assert!(!body.resize(&land, [5, 9], Layer::Bodies));
    assert_eq!(body.area(), Rect::new(39, 16, 7, 4));
}

#[test]
fn a_shell_meets_a_target_after_a_bounce_in_the_same_tick_and_leaves_its_thrower() {
    let land = dirt_where(200, 60, |_, y| y >= 50);
    let targets = [Rect::new(8, 8, 5, 9), Rect::new(80, 0, 1, 25), Rect::new(40, 0, 5, 9)];
    let flight =
        Flight::default().with_acceleration([0.0; 2]).with_restitution(1.0).with_friction(0.0);
    let mut shell = Shell::new([10, 10], [100.0, 100.0]).with_radius(1);
    let impact = flight.step_among(&land, &mut shell, &targets).unwrap();
    assert_eq!(
        (impact.target, impact.material, shell.velocity[0]),
        (Some(1), Material::DIRT, -100.0)
    );

    let rocket = Shell::new([10, 4], [900.0, 0.0]);
    let path: Vec<_> = flight.with_bounce(Bounce::Stop).path(&land, rocket, &targets).collect();
    let [(stopped, Some(impact))] = path[..] else { panic!("{path:?}") };
    assert_eq!((stopped.pixel, impact.pixel, impact.target), ([39, 4], [40, 4], Some(2)));
}

#[test]
fn a_disc_that_starts_in_a_wall_is_freed() {
    let land = dirt_where(60, 60, |x, _| x >= 30);
    let mut shell = Shell::new([28, 20], [-2.0, 0.0]).with_radius(4);
    assert!(!shell.move_free(&land, 2, Layer::Shots) && shell.pixel == [28, 20]);
    assert!(shell.move_free(&land, 9, Layer::Shots) && shell.pixel == [25, 20]);
    assert_eq!(Flight::default().step(&land, &mut shell), None);
}

#[test]
fn positions_are_set_and_read_to_a_fraction() {
    let mut body = Body::new([0, 0], [5, 9]);
    let mut shell = Shell::new([0, 0], [0.0; 2]);
    body.set_position([10.25, -3.75]);
    shell.set_position([10.25, -3.75]);
    assert_eq!([body.pixel, shell.pixel], [[10, -4]; 2]);
    assert_eq!([body.position(), shell.position()], [[10.25, -3.75]; 2]);
}

#[test]
fn endless_bounces_gain_at_most_half_a_pixel_whichever_way_gravity_points() {
    let room = dirt_where(60, 200, |x, y| !(10..190).contains(&y) || !(5..55).contains(&x));
    for gravity in [0.1, -0.1, 0.37] {
        let walker = Walker::default()
            .with_acceleration([0.0, gravity])
            .with_restitution(1.0)
            .with_min_bounce_speed(0.0);
        let flight = Flight::default().with_acceleration([0.0, gravity]).with_restitution(1.0);
        let mut body = Body::new([20, 100], [5, 9]);
        let mut shell = Shell::new([20, 100], [0.0; 2]);
        for _ in 0..5000 {
            walker.step(&room, &mut body, 0.0);
            flight.step(&room, &mut shell);
            let gains = [100.0 - body.position()[1], 100.5 - shell.position()[1]];
            assert!(
                gains.iter().all(|gain| gain * gravity.signum() <= 0.5),
                "{gravity}: {gains:?}"
            );
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn further_settings_round_trip_and_their_stored_forms_open() {
    let walker =
        with_everything(0.0).with_layer(Layer::Shots).with_buoyancy(1.5).with_water_drag(0.0);
    let flight = Flight::default()
        .with_drag(0.25)
        .with_max_fall_speed(3.0)
        .with_buoyancy(0.0)
        .with_water_drag(0.5);
    let settings = (walker, flight, 7u8);
    let json = serde_json::to_string(&settings).unwrap();
    let bytes = postcard::to_allocvec(&settings).unwrap();
    assert_eq!(serde_json::from_str(&json).ok(), Some(settings));
    assert_eq!(postcard::from_bytes(&bytes).ok(), Some(settings));
    assert_eq!(
        serde_json::from_str(include_str!("../samples/settings-2.json")).ok(),
        Some(settings)
    );
    assert_eq!(
        postcard::from_bytes(include_bytes!("../samples/settings-2.postcard")).ok(),
        Some(settings)
    );
}

pub fn with_everything(wind: f32) -> Walker {
    Walker::default()
        .with_acceleration([wind, 0.1])
        .with_restitution(0.8)
        .with_max_slope(0.8)
        .with_bounce(Bounce::Normal)
        .with_drag(0.002)
        .with_max_fall_speed(40.0)
        .with_one_way(Material::LOOSE_DIRT)
}

/// Throws a body and a shell with every setting on, and holds them to the four guarantees.
pub fn check_guarantees([land, mirror]: [&Terrain; 2], start: [i32; 2], push: [f32; 2], wind: f32) {
    let last = land.width() as i32 - 1;
    let Some([x, y]) = land.nearest_free(Rect::new(start[0], start[1], 5, 9), 40, Layer::Bodies)
    else {
        return;
    };
    let mut body = Body::new([x, y], [5, 9]);
    let mut twin = Body::new([last - x - 4, y], [5, 9]);
    body.push(push);
    twin.push([-push[0], push[1]]);
    let targets = [Rect::new(x + 9, y - 3, 5, 9), Rect::new(x - 20, y, 1, 30)];
    let mirrored_targets = targets.map(|area| Rect { x: last - area.right() + 1, ..area });
    let mut shell = Shell::new([x + 2, y + 4], push).with_radius(2);
    let mut twin_shell = Shell::new([last - x - 2, y + 4], [-push[0], push[1]]).with_radius(2);
    let flight = |wind| {
        Flight::default()
            .with_acceleration([wind, 0.1])
            .with_drag(0.002)
            .with_max_fall_speed(40.0)
            .with_layer(Layer::Bodies)
    };
    let energy = |[vx, vy]: [f32; 2], depth: f32| (vx * vx + vy * vy) / 2.0 - 0.1 * depth;
    for _ in 0..90 {
        let before = (body, shell);
        let step = with_everything(wind).step(land, &mut body, 0.0);
        with_everything(-wind).step(mirror, &mut twin, 0.0);
        let impact = flight(wind).step_among(land, &mut shell, &targets);
        flight(-wind).step_among(mirror, &mut twin_shell, &mirrored_targets);
        assert!(
            !land.overlaps(body.area(), Layer::Bodies)
                && impact.is_none_or(|impact| !impact.inside)
        );
        assert_eq!(
            [twin.pixel, twin_shell.pixel],
            [[last - body.pixel[0] - 4, body.pixel[1]], [last - shell.pixel[0], shell.pixel[1]]]
        );
        if wind == 0.0 {
            let gain = |before: f32, after: f32| after - before - 0.051 - before.abs() * 1e-4;
            let of_shell =
                [before.1, shell].map(|shell| energy(shell.velocity, shell.position()[1]));
            let of_body = [before.0, body].map(|body| energy(body.velocity, body.position()[1]));
            assert!(gain(of_shell[0], of_shell[1]) <= 0.0, "{:?} to {shell:?}", before.1);
            // Climbing, sliding and following the ground are no bounces.
            let is_grounded = step.climbed > 0
                || step.ground.is_some()
                || [Layer::Bodies, Layer::Shots]
                    .iter()
                    .any(|&layer| land.overlaps(before.0.area().shifted([0, 1]), layer))
                || before.0.velocity[1] == 0.0;
            assert!(
                is_grounded || gain(of_body[0], of_body[1]) <= 0.0,
                "{:?} to {body:?}",
                before.0
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_guarantees_hold_with_every_setting_on(
        world in worlds(), at in [0..1000, 0..1000], push in [-9.0..9.0f32, -9.0..9.0f32], wind in prop_oneof![Just(0.0), -0.05..0.05f32],
    ) {
        let (land, _) = world.build();
        check_guarantees([&land, &mirrored(&land)], world.near(at), push, wind);
    }

    #[test]
    fn a_player_among_liquids_and_solid_platforms_stays_in_a_diamond_and_out_of_its_walls_and_mirrors(
        moves in prop::collection::vec((any::<[bool; 5]>(), [-9.0..9.0f32, -9.0..9.0f32], 0..3), 12), level in 20..80, size in [1..6u32, 1..10u32],
    ) {
        let mut land = dirt_where(101, 101, |x, y| (x - 50).abs() + (y - 50).abs() == 40);
        land.fill(Rect::new(0, 60, 101, 3), Material::WOOD, Replace::Air);
        land.add(Rect::new(0, level, 101, 101), Fluid::WATER);
        let controller = Controller::default().with_walker(with_everything(0.0).with_one_way(Material::WOOD));
        let mut pair = [[48, 40], [53 - size[0] as i32, 40]].map(|pixel| (Body::new(pixel, size), ControllerState::default()));
        for ([left, right, up, down, jump], push, force) in moves {
            let push = push.map(|v| v * [0.0, 0.2, 30.0][force as usize]);
            let buttons = Buttons { left, right, up, down, jump };
            pair[0].0.push(push);
            pair[1].0.push([-push[0], push[1]]);
            for _ in 0..20 {
                for ((body, state), buttons) in pair.iter_mut().zip([buttons, Buttons { left: right, right: left, ..buttons }]) {
                    assert!(!controller.step(&land, body, state, buttons).inside);
                }
                let [x, y] = pair[0].0.pixel;
                assert!(pair[0].0.area().pixels().all(|[x, y]| (x - 50).abs() + (y - 50).abs() < 40));
                assert_eq!(pair[1].0.pixel, [101 - x - size[0] as i32, y]);
            }
        }
    }

    #[test]
    fn with_every_setting_on_nothing_leaves_a_diamond_one_pixel_thick(pushes in prop::collection::vec([-300.0..300.0f32, -300.0..300.0f32], 20)) {
        let land = dirt_where(101, 101, |x, y| (x - 50).abs() + (y - 50).abs() == 40);
        let mut body = Body::new([50, 50], [1, 1]);
        for push in pushes {
            body.push(push);
            (0..5).for_each(|_| _ = with_everything(0.01).step(&land, &mut body, 0.5));
            assert!((body.pixel[0] - 50).abs() + (body.pixel[1] - 50).abs() < 40);
        }
    }

    #[test]
    fn targets_stop_a_shell_just_as_ground_would(
        boxes in prop::collection::vec([0..90i32, 0..90i32, 1..9i32, 1..9i32], 9), velocity in [-40.0..40.0f32, -40.0..40.0f32], radius in 0..4u32,
    ) {
        let targets: Vec<_> = boxes.iter().map(|&[x, y, w, h]| Rect::new(x, y, w as u32, h as u32)).collect();
        let sky = Terrain::new(100, 100).unwrap();
        let mut built = sky.clone();
        targets.iter().for_each(|&area| _ = built.fill(area, Material::DIRT, Replace::Air));
        let flight = Flight::default().with_bounce(Bounce::Axis);
        let mut shell = Shell::new([50, 50], velocity).with_radius(radius);
        prop_assume!(shell.move_free(&built, 30, Layer::Shots));
        let mut twin = shell;
        for _ in 0..30 {
            let met = flight.step_among(&sky, &mut shell, &targets);
            assert_eq!(met.is_some(), flight.step(&built, &mut twin).is_some());
            assert_eq!(shell, twin);
            assert!(met.is_none_or(|impact| targets[impact.target.unwrap()].contains(impact.pixel)));
        }
    }
}
