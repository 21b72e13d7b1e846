use proptest::prelude::*;
use wormcast::{Bounce, Flight, Layer, Mask, Material, Rect, Shape, Shell, Side, Terrain};

use crate::support::worlds::worlds;
use crate::support::{dirt_where, drawn, mirrored, seeded};

fn flight(bounce: Bounce, restitution: f32, friction: f32, gravity: f32) -> Flight {
    let mut flight = Flight::default();
    (flight.bounce, flight.restitution, flight.friction, flight.acceleration) =
        (bounce, restitution, friction, [0.0, gravity]);
    flight
}

fn fly(flight: &Flight, land: &Terrain, shell: &mut Shell, ticks: u32) {
    for _ in 0..ticks {
        flight.step(land, shell);
    }
}

#[test]
fn it_follows_its_parabola() {
    let mut shell = Shell::new([0, 100], [1.25, -3.0]);
    fly(&Flight::default(), &Terrain::new(10, 10).unwrap(), &mut shell, 40);
    assert_eq!(shell.pixel, [50, 60]);
}

#[test]
fn it_follows_its_true_line_past_a_corner_that_an_axis_sweep_would_hit() {
    let land = drawn(&[
        "....##", //
        "....##", "......", "......", "......", "......",
    ]);
    let mut shell = Shell::new([0, 0], [5.0, 5.0]);
    assert_eq!(flight(Bounce::Stop, 0.0, 0.0, 0.0).step(&land, &mut shell), None);
    assert_eq!(shell.pixel, [5, 5]);
}

#[test]
fn a_slope_turns_a_normal_bounce_aside_and_an_axis_bounce_straight_back() {
    let land = dirt_where(100, 100, |x, y| y >= x);
    for (bounce, expected) in
        [(Bounce::Normal, [3.0, 0.0]), (Bounce::Axis, [0.0, -3.0]), (Bounce::Stop, [0.0, 0.0])]
    {
        let mut shell = Shell::new([50, 20], [0.0, 3.0]);
        fly(&flight(bounce, 1.0, 0.0, 0.0), &land, &mut shell, 14);
        assert!(
            (0..2).all(|i| (shell.velocity[i] - expected[i]).abs() < 1e-3),
            "{bounce:?}: {shell:?}"
        );
    }
}

#[test]
fn a_level_shot_glances_off_a_gentle_slope() {
    let land = dirt_where(400, 100, |x, y| y >= 90 - x / 8);
    let mut shell = Shell::new([0, 70], [4.0, 0.0]);
    fly(&flight(Bounce::Normal, 1.0, 0.0, 0.0), &land, &mut shell, 70);
    assert!(
        shell.velocity[0] > 3.0 && shell.velocity[1] < 0.0 && shell.pixel[0] > 250,
        "{shell:?}"
    );
}

#[test]
fn the_material_adds_its_own_bounce_and_takes_away_friction() {
    let after = |ground: Material| {
        let land =
            Terrain::from_fn(99, 20, |_, y| if y >= 10 { ground } else { Material::AIR }).unwrap();
        let mut shell = Shell::new([30, 8], [2.0, 2.0]);
        let impact = flight(Bounce::Normal, 0.5, 0.5, 0.0).step(&land, &mut shell).unwrap();
        assert_eq!((impact.material, impact.speed, impact.bounces), (ground, 2.0, 1));
        shell.velocity.map(|v| (v * 1000.0).round() / 1000.0)
    };
    assert_eq!(
        [Material::DIRT, Material::BOUNCY, Material::ICE].map(after),
        [[0.5, -1.0], [0.1, -1.8], [1.955, -1.0]]
    );
}

#[test]
fn it_rolls_to_the_bottom_of_a_valley_sleeps_and_wakes_when_its_ground_goes() {
    for radius in [0, 1, 2, 5] {
        let mut land = dirt_where(201, 200, |x, y| y >= 100 - (x - 100).abs() / 2);
        let mut shell = Shell::new([30, 50], [0.0, 0.0]).with_radius(radius);
        fly(&Flight::default(), &land, &mut shell, 900);
        assert!(shell.at_rest() && (shell.pixel[0] - 100).abs() <= 4, "{shell:?}");
        land.carve(Rect::new(80, 0, 40, 200));
        fly(&Flight::default(), &land, &mut shell, 60);
        assert_eq!((shell.at_rest(), shell.left_map(&land)), (false, Some(Side::Bottom)));
    }
}

#[test]
fn a_push_or_a_wind_wakes_it() {
    let land = dirt_where(200, 20, |_, y| y >= 10);
    let mut shell = Shell::new([30, 9], [0.0, 0.0]);
    fly(&Flight::default(), &land, &mut shell, 30);
    assert!(shell.at_rest());
    let (mut pushed, mut blown, mut gale) = (shell, shell, Flight::default());
    pushed.push([1.0, 0.0]);
    gale.acceleration[0] = 0.1;
    fly(&Flight::default(), &land, &mut pushed, 20);
    fly(&gale, &land, &mut blown, 20);
    assert!(pushed.pixel[0] > 40 && blown.pixel[0] > 40, "{pushed:?} {blown:?}");
}

#[test]
fn one_that_begins_inside_says_so_and_stays() {
    let mut shell = Shell::new([5, 5], [3.0, 3.0]);
    assert!(Flight::default().step(&dirt_where(9, 9, |_, _| true), &mut shell).unwrap().inside);
    assert_eq!(shell.pixel, [5, 5]);
}

#[test]
fn absurd_speeds_are_capped_and_keep_their_direction() {
    let mut shell = Shell::new([0, 0], [f32::MAX, f32::MAX / 2.0]);
    fly(
        &flight(Bounce::Axis, f32::NAN, f32::NAN, f32::NAN),
        &Terrain::new(1, 1).unwrap(),
        &mut shell,
        1,
    );
    assert_eq!(shell.pixel, [16_384, 8192]);
}

fn velocities() -> impl Strategy<Value = [f32; 2]> {
    let speed = || {
        prop_oneof![(-8..8i8).prop_map(|v| f32::from(v) / 2.0), -9.0..9.0f32, -3000.0..3000.0f32]
    };
    [speed(), speed()]
}

fn flights() -> impl Strategy<Value = Flight> {
    let fraction = || prop_oneof![Just(0.0), Just(1.0), 0.0..1.0f32];
    (
        prop::sample::select(vec![Bounce::Normal, Bounce::Normal, Bounce::Axis, Bounce::Stop]),
        fraction(),
        fraction(),
        fraction(),
    )
        .prop_map(|(bounce, restitution, friction, gravity)| {
            flight(bounce, restitution, friction, gravity * 0.3)
        })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn it_stays_free_gains_no_energy_and_mirrors(world in worlds(), at in [0..1000, 0..1000], velocity in velocities(), flight in flights(), radius in 0..4u32) {
        let (mut land, _) = world.build();
        let at = world.near(at);
        land.fill(Shape::circle(at, 6), Material::AIR, wormcast::Replace::Everything);
        let (mirror, r) = (mirrored(&land), radius as i32);
        let disc = Mask::from_fn(2 * radius + 1, 2 * radius + 1, |x, y| (x - r).pow(2) + (y - r).pow(2) <= r * r).unwrap();
        let is_free = |shell: &Shell| !land.overlaps_mask(&disc, shell.pixel.map(|v| v - r), Layer::Shots);
        let flip = |[x, y]: [i32; 2]| [world.size[0] as i32 - 1 - x, y];
        let mut shell = Shell::new(at, velocity).with_radius(radius);
        let mut twin = Shell::new(flip(at), [-velocity[0], velocity[1]]).with_radius(radius);
        prop_assume!(is_free(&shell));
        let kinetic = |shell: &Shell| shell.velocity.iter().map(|&v| f64::from(v) * f64::from(v) / 2.0).sum::<f64>();
        let depth = |shell: &Shell| f64::from(shell.pixel[1]) + f64::from(shell.offset()[1]);
        for _ in 0..40 {
            let before = shell;
            flight.step(&land, &mut shell);
            flight.step(&mirror, &mut twin);
            assert!(is_free(&shell));
            assert_eq!((twin.pixel, twin.velocity), (flip(shell.pixel), [-shell.velocity[0], shell.velocity[1]]));
            let allowed = kinetic(&before) + f64::from(flight.acceleration[1]) * (depth(&shell) - depth(&before));
            assert!(kinetic(&shell) <= allowed.max(0.0) * 1.0001 + 1e-4, "{before:?} to {shell:?}");
        }
    }

    #[test]
    fn it_never_leaves_a_room_with_walls_one_pixel_thick(velocity in velocities(), flight in flights(), radius in 0..4u32, diamond: bool) {
        let distance = |x: i32, y: i32| if diamond { (x - 50).abs() + (y - 50).abs() } else { (x - 50).abs().max((y - 50).abs()) };
        let land = dirt_where(101, 101, |x, y| distance(x, y) == 40);
        let mut shell = Shell::new([45, 52], velocity).with_radius(radius);
        for _ in 0..40 {
            flight.step(&land, &mut shell);
            assert!(distance(shell.pixel[0], shell.pixel[1]) < 40);
        }
    }

    #[test]
    fn it_comes_to_rest_in_any_cave(seed in 0..20u64, at in [10..190, 10..110], velocity in [-6.0..6.0f32, -6.0..6.0f32], radius in 0..4u32) {
        let mut land = Terrain::generate(200, 120, wormcast::Style::Caves, seed).unwrap();
        land.fill(Shape::circle(at, 5), Material::AIR, wormcast::Replace::Everything);
        let mut shell = Shell::new(at, velocity).with_radius(radius);
        fly(&Flight::default(), &land, &mut shell, 1500);
        assert!(shell.at_rest(), "{shell:?}");
    }
}
