//! The table of movers' settings, and their newer calls.

use wormcast::{Body, Bounce, Flight, Layer, Material, Rect, Replace, Shell, Terrain, Walker};

use crate::support::*;

/// Where a worm is that starts at `pixel` with a `push`.
fn walk(
    walker: Walker,
    land: &Terrain,
    pixel: [i32; 2],
    push: [f32; 2],
    speed: f32,
    ticks: u32,
) -> [i32; 2] {
    let mut worm = Body::new(pixel, [5, 9]);
    worm.push(push);
    for _ in 0..ticks {
        walker.step(land, &mut worm, speed);
    }
    worm.pixel
}

fn fly(
    flight: Flight,
    land: &Terrain,
    pixel: [i32; 2],
    velocity: [f32; 2],
    ticks: usize,
) -> [i32; 2] {
    flight.path(land, Shell::new(pixel, velocity), &[]).take(ticks).last().unwrap().0.pixel
}

/// One check for a walker and for a flight, given the same settings.
macro_rules! both {
    ($land:expr, $velocity:expr, $ticks:expr, $($method:ident($value:expr)).*) => {{
        let [x, y] = walk(Walker::default()$(.$method($value))*, $land, [50, 21], $velocity, 0.0, $ticks);
        // A worm's feet start where the shell does.
        [[x, y + 8], fly(Flight::default()$(.$method($value))*, $land, [50, 29], $velocity, $ticks)]
    }};
}

#[test]
fn both_feel_wind_and_air_and_choose_what_is_solid() {
    let (sky, net) = (Terrain::new(200, 100).unwrap(), field_of(Material::BARRIER));
    for [x, y] in both!(&sky, [0.0, 0.0], 20, with_acceleration([0.1, -0.1])) {
        assert!(x > 60 && y < 19);
    }
    for [x, _] in both!(&sky, [2.0, 0.0], 30, with_drag(0.2)) {
        assert!((55..=60).contains(&x));
    }
    for [_, y] in both!(&sky, [0.0, 0.0], 40, with_max_fall_speed(0.5)) {
        assert!((45..=49).contains(&y));
    }
    for [_, y] in both!(&net, [0.0, 0.0], 400, with_layer(Layer::Bodies)) {
        assert_eq!(y, 49);
    }
    for [_, y] in both!(&net, [0.0, 0.0], 30, with_layer(Layer::Shots)) {
        assert!(y > 60);
    }
}

#[test]
fn both_bounce_about_the_normal_on_an_axis_or_not_at_all() {
    let slope = hill(|x| x.clamp(10, 90));
    let bounced = |bounce| {
        both!(
            &slope,
            [0.0, 4.0],
            12,
            with_acceleration([0.0; 2]).with_restitution(0.9).with_bounce(bounce)
        )
    };
    assert!(bounced(Bounce::Normal).iter().all(|&[x, _]| x > 60));
    assert!(bounced(Bounce::Axis).iter().all(|&[x, y]| x == 50 && y < 40));
    assert_eq!(bounced(Bounce::Stop), [[50, 49]; 2]);
}

#[test]
fn both_float_and_are_slowed_by_water() {
    let mut pool = field();
    pool.pour(Rect::new(0, 10, 200, 40));
    for [_, y] in both!(&pool, [0.0, 0.0], 300, with_buoyancy(1.5).with_water_drag(0.1)) {
        assert!((5..20).contains(&y));
    }
    for [x, _] in both!(&pool, [2.0, 0.0], 30, with_buoyancy(1.0).with_water_drag(0.2)) {
        assert!((55..=60).contains(&x));
    }
}

#[test]
fn a_walker_has_its_steps_and_its_grip() {
    let (usual, land) = (Walker::default(), field());
    let up = hill(|x| if x < 40 { 50 } else { 44 });
    let climbed = |climb| walk(usual.with_climb(climb), &up, [20, 41], [0.0; 2], 1.0, 40)[1];
    assert_eq!([climbed(5), climbed(6)], [41, 35]);
    let down = hill(|x| if x < 40 { 50 } else { 58 });
    let dropped = |descend| walk(usual.with_descend(descend), &down, [35, 41], [0.0; 2], 1.0, 8)[1];
    assert!(dropped(8) == 49 && dropped(1) < 45);
    let slid = |braking| walk(usual.with_braking(braking), &land, [20, 41], [2.0, 0.0], 0.0, 60)[0];
    assert!(slid(0.05) > slid(0.5) + 20);
    let steered =
        |control| walk(usual.with_air_control(control), &land, [20, 0], [0.0; 2], 1.0, 20)[0];
    assert!(steered(0.0) == 20 && steered(1.0) > 35);
}

#[test]
fn a_walker_slides_down_what_is_too_steep_and_lands_on_a_one_way_floor() {
    let slope = hill(|x| x.clamp(10, 90));
    let rests_at =
        |max| walk(Walker::default().with_max_slope(max), &slope, [50, 41], [0.0; 2], 0.0, 90)[0];
    assert!(rests_at(2.0) == 50 && rests_at(0.5) > 70);

    let mut land = field();
    land.fill(Rect::new(0, 35, 200, 2), Material::LOOSE_DIRT, Replace::Air);
    let walker = Walker::default().with_one_way(Material::LOOSE_DIRT);
    assert_eq!(walk(walker, &land, [50, 41], [0.0, -2.5], 0.0, 90), [50, 26]);
}

#[test]
fn friction_stops_a_shell_rolling() {
    let rolled = |friction| {
        fly(Flight::default().with_friction(friction), &field(), [9, 49], [1.0, 0.0], 99)[0]
    };
    assert!(rolled(0.05) > rolled(0.9) + 20);
}

#[test]
fn settings_are_fields_too() {
    let (mut walker, mut flight) = (Walker::default(), Flight::default());
    (walker.acceleration, walker.restitution, walker.layer) = ([0.0, 0.2], 0.5, Layer::Shots);
    (walker.bounce, walker.drag, walker.max_fall_speed) = (Bounce::Stop, 0.1, Some(2.0));
    (walker.climb, walker.descend, walker.braking, walker.air_control) = (4, 5, 0.2, 0.3);
    (walker.max_slope, walker.one_way) = (Some(1.0), Some(Material::BARRIER));
    (walker.buoyancy, walker.water_drag) = (1.5, 0.1);
    (flight.restitution, flight.layer, flight.friction) = (0.1, Layer::Bodies, 0.5);
    (flight.drag, flight.max_fall_speed) = (0.1, Some(2.0));
    (flight.buoyancy, flight.water_drag) = (1.5, 0.1);
    let land = field_of(Material::BARRIER);
    assert_eq!(walk(walker, &land, [9, 0], [0.0; 2], 0.0, 99), [9, 41]);
    assert_eq!(fly(flight, &land, [9, 0], [0.0; 2], 200), [9, 49]);
}

#[test]
fn movers_are_placed_finely_resized_and_freed() {
    let mut land = field();
    let (mut worm, mut ball) =
        (Body::new([0, 0], [5, 9]), Shell::new([0, 0], [0.0; 2]).with_radius(2));
    worm.set_position([20.25, 41.0]);
    ball.set_position([60.75, 50.5]);
    assert_eq!([worm.position(), ball.position()], [[20.25, 41.0], [60.75, 50.5]]);
    assert!(ball.move_free(&land, 9, Layer::Shots) && ball.pixel == [60, 47]);

    assert!(worm.resize(&land, [5, 5], Layer::Bodies));
    assert_eq!(worm.area(), Rect::new(20, 45, 5, 5));
    assert!(worm.clone().resize(&land, [5, 9], Layer::Bodies));
    land.fill(Rect::new(0, 0, 200, 45), Material::ROCK, Replace::Air);
    assert!(!worm.resize(&land, [5, 9], Layer::Bodies));
}

#[test]
fn a_shell_meets_ones_own_boxes() {
    let mut rocket = Shell::new([20, 20], [50.0, 0.0]);
    let worms = [Rect::new(0, 0, 5, 9), Rect::new(50, 16, 5, 9)];
    let impact = Flight::default().step_among(&field(), &mut rocket, &worms);
    assert_eq!(impact.unwrap().target, Some(1));
}
