//! Shells among discs, and targets that they pierce.

use proptest::prelude::*;
use wormcast::{Bounce, Flight, Rect, Shell, Target, Terrain};

use crate::support::{dirt_where, seeded};

fn weightless() -> Flight {
    Flight::default().with_acceleration([0.0; 2]).with_restitution(1.0).with_friction(0.0)
}

#[test]
fn a_shell_glances_off_a_disc_and_misses_the_corner_of_its_box() {
    let sky = Terrain::new(200, 200).unwrap();
    let disc = [Target::disc([100, 100], 20)];
    let mut shell = Shell::new([50, 86], [60.0, 0.0]);
    let impact = weightless().step_among_targets(&sky, &mut shell, &disc).impact.unwrap();
    assert_eq!((impact.target, impact.pixel), (Some(0), [86, 86]));
    assert!(shell.velocity[0].abs() < 1.0 && shell.velocity[1] < -59.0, "{shell:?}");
    let mut shell = Shell::new([60, 105], [50.0, -50.0]);
    assert_eq!(weightless().step_among_targets(&sky, &mut shell, &disc).impact, None);
}

#[test]
fn a_shell_pierces_all_in_its_way_up_to_the_ground_and_says_which_it_began_in() {
    let land = dirt_where(200, 100, |x, _| x == 120);
    let targets = [
        Target::disc([90, 53], 5),
        Target::from(Rect::new(30, 45, 5, 9)),
        Target::disc([130, 50], 5),
        Target::disc([2, 50], 5),
        Target::disc([60, 57], 5),
    ];
    let mut shell = Shell::new([0, 50], [500.0, 0.0]);
    let flight = weightless().with_bounce(Bounce::Stop);
    let hits = flight.step_among_targets(&land, &mut shell, &targets.map(Target::pierced));
    let passes: Vec<_> =
        hits.passes.iter().map(|pass| (pass.target, pass.pixel[0], pass.began_inside)).collect();
    assert_eq!(passes, [(3, 2, true), (1, 32, false), (0, 90, false)]);
    assert_eq!(hits.impact.map(|impact| (impact.pixel, impact.target)), Some(([120, 50], None)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn discs_are_never_entered_add_no_energy_and_mirror_and_pierced_ones_change_nothing(
        discs in prop::collection::vec(([0..99i32, 0..99i32], 0..14u32), 7), velocity in [-60.0..60.0f32, -60.0..60.0f32], radius in 0..4u32,
    ) {
        let mut land = Terrain::new(99, 99).unwrap();
        land.set_walls(wormcast::Sides::ALL);
        let is_in = |[x, y]: [i32; 2]| discs.iter().any(|&([cx, cy], r)| (x - cx).pow(2) + (y - cy).pow(2) <= (r + radius).pow(2) as i32);
        prop_assume!(!is_in([49, 49]));
        let solid: Vec<_> = discs.iter().map(|&(centre, radius)| Target::disc(centre, radius)).collect();
        let flipped: Vec<_> = discs.iter().map(|&([x, y], radius)| Target::disc([98 - x, y], radius)).collect();
        let pierced: Vec<_> = solid.iter().map(|target| target.pierced()).collect();
        let mut shell = Shell::new([49, 49], velocity).with_radius(radius);
        let mut twin = Shell::new([49, 49], [-velocity[0], velocity[1]]).with_radius(radius);
        let [mut piercing, mut alone] = [shell; 2];
        for _ in 0..30 {
            weightless().step_among_targets(&land, &mut shell, &solid);
            weightless().step_among_targets(&land, &mut twin, &flipped);
            assert!(!is_in(shell.pixel));
            assert_eq!(twin.pixel, [98 - shell.pixel[0], shell.pixel[1]]);
            assert!(libm::hypotf(shell.velocity[0], shell.velocity[1]) <= libm::hypotf(velocity[0], velocity[1]) * 1.001);

            let hits = weightless().step_among_targets(&land, &mut piercing, &pierced);
            assert_eq!((hits.impact, piercing), (weightless().step(&land, &mut alone), alone));
            assert!(!is_in(piercing.pixel) || !hits.passes.is_empty());
        }
    }
}
