//! Fire, lava and acid, aiming by mouse, and the scores.

use wormcast::maths::Vector;
use wormcast::{Fluid, Material, Rect, Terrain};
use wormcast_duel::{Bot, Button, Cause, Duel, Input, Mode, Rope, Strength, Team};

use crate::stage::{hold, kind, map, staged, weapon};

fn floor() -> Terrain {
    map(|_, y| (y >= 150).then_some(Material::ROCK))
}

/// Worm 0 stands on the left, and worm 1 on the right.
fn on(terrain: &Terrain) -> Duel {
    let mut duel = staged(terrain, [20, 141], "crates.most = 0");
    duel.state.worms[1].body.pixel = [280, 141];
    duel
}

fn drop_at(duel: &mut Duel, name: &str, at: [i32; 2]) {
    duel.launch(kind(duel, name), 0, at, Vector::new(0.0, 1.0));
}

fn amount(duel: &Duel, substance: impl Into<wormcast::Substance>) -> u64 {
    duel.terrain.amount_in(duel.terrain.bounds(), substance)
}

#[test]
fn each_weapon_that_burns_sets_wood_alight_and_a_bullet_does_not() {
    let mut land = floor();
    land.add(Rect::new(80, 142, 160, 8), Material::WOOD);
    for name in ["Flamer", "Napalm", "Oil drum", "Lava bomb", "Bazooka", "Rifle"] {
        let mut duel = on(&land);
        (0..5).for_each(|_| drop_at(&mut duel, name, [160, 130]));
        hold(&mut duel, &[], 1500);
        assert_eq!(amount(&duel, Material::WOOD) < 500, name != "Rifle", "{name}");
    }
}

#[test]
fn oil_carries_fire_to_a_worm_whose_death_is_the_lighter_s_doing() {
    let mut land = floor();
    land.add(Rect::new(170, 130, 4, 20), Material::ROCK);
    land.add(Rect::new(174, 144, 126, 6), Fluid::OIL);
    let mut duel = on(&land);
    duel.state.worms[1].health = 10;
    drop_at(&mut duel, "Flamer", [200, 141]);
    hold(&mut duel, &[], 600);
    let kill = duel.state.kills[0];
    assert_eq!(
        (kill.worm, kill.by, kill.cause),
        (1, 0, Cause::Weapon(weapon(&duel.rules, "Flamer")))
    );
}

#[test]
fn water_puts_a_fire_out() {
    let mut land = floor();
    land.add(Rect::new(100, 146, 100, 4), Material::WOOD);
    land.ignite(Rect::new(148, 146, 4, 4));
    let left = [0, 6].map(|balloons| {
        let mut duel = on(&land);
        hold(&mut duel, &[], 20);
        (0..balloons)
            .for_each(|place| drop_at(&mut duel, "Water balloon", [100 + place * 20, 135]));
        hold(&mut duel, &[], 1500);
        amount(&duel, Material::WOOD)
    });
    assert!(left[0] == 0 && left[1] > 200, "{left:?}");
}

#[test]
fn each_hazard_does_its_damage_in_a_second_even_if_a_friend_spilled_it() {
    for (fluid, damage) in [(Fluid::ACID, 40), (Fluid::LAVA, 100), (Fluid::WATER, 0)] {
        let mut duel = on(&floor());
        duel.state.terms.has_teams = true;
        duel.state.worms[1].entrant.team = duel.state.worms[0].entrant.team;
        drop_at(
            &mut duel,
            if fluid == Fluid::LAVA { "Lava bomb" } else { "Acid flask" },
            [200, 149],
        );
        hold(&mut duel, &[], 2);
        duel.terrain = floor();
        duel.terrain.set_walls(wormcast::Sides::ALL);
        duel.terrain.add(Rect::new(0, 146, 300, 4), fluid);
        hold(&mut duel, &[], 60);
        assert_eq!(100 - duel.state.worms[1].health, damage, "{fluid:?}");
    }
}

#[test]
fn a_bot_does_not_walk_into_lava_and_runs_from_a_fire() {
    let mut pit =
        map(|x, y| (y >= 170 || (y >= 150 && !(120..180).contains(&x))).then_some(Material::ROCK));
    pit.add(Rect::new(120, 152, 60, 18), Fluid::LAVA);
    let mut blaze = floor();
    blaze.add(Rect::new(0, 149, 36, 1), Material::EMBER);
    blaze.add(Rect::new(0, 150, 36, 1), Material::ROCK);
    for (land, least_health) in [(pit, 100), (blaze, 75)] {
        let mut duel = on(&land);
        // With nothing to fire, all that it can do is come closer.
        let fan = weapon(&duel.rules, "Fan");
        duel.state.worms[0].guns.iter_mut().for_each(|gun| gun.weapon = fan);
        let mut bot = Bot::new(0, Strength::Normal, 1);
        let mut farthest = 0;
        for _ in 0..900 {
            let input = bot.input(&duel);
            duel.step(&[input]);
            farthest = farthest.max(duel.state.worms[0].centre()[0]);
            assert!(
                duel.state.worms[0].health >= least_health,
                "{least_health} at tick {} {:?}",
                duel.state.tick,
                duel.state.worms[0]
            );
        }
        assert!(farthest > 95);
    }
}

#[test]
fn a_mouse_aims_at_once_and_either_way_unless_it_is_forbidden() {
    for (allows_mouse, expected) in [(true, (-1.0, 26.5)), (false, (1.0, 0.0))] {
        let mut duel = on(&floor());
        duel.state.terms.allows_mouse = allows_mouse;
        duel.step(&[Input::from_iter([Button::Right]).pointed(Vector::new(-20.0, -10.0))]);
        assert_eq!((duel.state.worms[0].facing, duel.state.worms[0].aim), expected);
    }
}

#[test]
fn a_short_tap_of_the_rope_winds_it_if_up_is_held() {
    for (buttons, stays) in [(&[Button::Rope, Button::Up][..], true), (&[Button::Rope], false)] {
        let mut duel = on(&map(|_, y| (!(60..150).contains(&y)).then_some(Material::ROCK)));
        duel.state.worms[0].aim = 80.0;
        hold(&mut duel, &[Button::Rope], 1);
        hold(&mut duel, &[], 40);
        let rope = duel.state.worms[0].rope;
        hold(&mut duel, buttons, 5);
        hold(&mut duel, &[], 1);
        assert!(matches!(rope, Rope::Fixed(_)) && (duel.state.worms[0].rope == rope) == stays);
    }
}

#[test]
fn team_mates_in_the_zone_share_its_time() {
    let mut duel = on(&floor());
    (duel.state.terms.mode, duel.state.terms.has_teams) = (Mode::Zone, true);
    duel.state.worms.iter_mut().for_each(|worm| worm.entrant.team = Team::Sun);
    (duel.state.zone, duel.state.worms[1].body.pixel) = (Some([25, 145]), [30, 141]);
    hold(&mut duel, &[], 240);
    assert_eq!([0, 1].map(|index| duel.state.worms[index].held), [120; 2]);
}

#[test]
fn those_who_are_out_stand_in_the_order_that_they_lasted() {
    let mut duel = on(&floor());
    duel.state.terms.mode = Mode::LastAlive;
    duel.state.worms.iter_mut().for_each(|worm| worm.lives = Some(1));
    for x in [20, 280] {
        duel.terrain.add(Rect::new(x - 15, 135, 30, 15), Fluid::LAVA);
        hold(&mut duel, &[], 70);
    }
    let order: Vec<_> =
        duel.standings().iter().map(|standing| (standing.side, standing.score)).collect();
    assert_eq!(order, [(duel.side_of(1), 0), (duel.side_of(0), 0)]);
}
