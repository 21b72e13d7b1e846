//! What the weapons do to the ground and to worms.

use wormcast::{Layer, Material, Terrain};
use wormcast_duel::{Button, Duel, Rules};

use crate::stage::{hold, kind, map, staged, weapon};

/// A floor of dirt, and a hill on the right.
fn field() -> Terrain {
    map(|x, y| (y >= 150 || (x >= 130 && y >= 80)).then_some(Material::DIRT))
}

/// Worm 0 fires for so many ticks, level and to the right, and three seconds pass.
fn after_firing(name: &str, from: i32, ticks: u32, enemy: [i32; 2]) -> Duel {
    let mut duel = staged(&field(), [from, 141], "crates.most = 0");
    duel.state.worms[1].body.pixel = enemy;
    duel.terrain.carve(duel.state.worms[1].body.area());
    duel.state.worms[0].guns[0].weapon = weapon(&duel.rules, name);
    duel.state.worms[0].guns[0].ammo = 50;
    hold(&mut duel, &[Button::Fire], ticks);
    hold(&mut duel, &[], 180);
    duel
}

fn count(duel: &Duel, material: Material) -> usize {
    duel.terrain
        .bounds()
        .pixels()
        .filter(|&pixel| duel.terrain.material_at(pixel) == material)
        .count()
}

const AWAY: [i32; 2] = [290, 71];

#[test]
fn there_are_thirty_three_and_no_two_fire_the_same_shot() {
    let rules = Rules::standard();
    let shots = rules.weapons.iter().map(|weapon| format!("{:?}", weapon.rules.shot));
    assert_eq!(shots.collect::<std::collections::BTreeSet<_>>().len(), 33);
}

#[test]
fn a_sand_bomb_adds_sand_and_an_earthquake_makes_it_of_the_hill() {
    let matter = |duel: &Duel| 300 * 200 - count(duel, Material::AIR);
    let before = matter(&after_firing("Fan", 40, 0, AWAY));
    let bombed = after_firing("Sand bomb", 40, 1, AWAY);
    assert_eq!(matter(&bombed) - before, count(&bombed, Material::SAND));
    assert!(count(&bombed, Material::SAND) > 300);
    let shaken = after_firing("Earthquake", 90, 1, AWAY);
    assert!(count(&shaken, Material::SAND) > 2000 && matter(&shaken) == before);
}

#[test]
fn a_water_balloon_leaves_a_puddle() {
    let duel = after_firing("Water balloon", 40, 1, AWAY);
    assert!(duel.terrain.is_water([60, 149]) && !duel.terrain.is_water([60, 140]));
}

#[test]
fn a_water_balloon_adds_as_much_under_water() {
    let added = [0, 100].map(|depth| {
        let mut land = field();
        land.pour(wormcast::Rect::new(0, 150 - depth, land.width(), depth as u32));
        let mut duel = staged(&land, AWAY, "");
        let kind = kind(&duel, "Water balloon");
        duel.launch(kind, 0, [100, 120], wormcast::maths::Vector::new(0.0, 2.0));
        hold(&mut duel, &[], 200);
        duel.terrain.water_in(land.bounds()) - land.water_in(land.bounds())
    });
    assert!(added[0] > 50 && added[1] >= added[0] * 9 / 10, "{added:?}");
}

#[test]
fn a_girder_runs_along_the_aim() {
    let mut duel = staged(&field(), [131, 71], "");
    duel.state.worms[0].facing = -1.0;
    duel.state.worms[0].guns[0].weapon = weapon(&duel.rules, "Girder");
    hold(&mut duel, &[Button::Fire], 3);
    hold(&mut duel, &[Button::Left], 60);
    let [x, y] = duel.state.worms[0].centre();
    assert!(x < 105 && y < 80, "it walked out to {x}, {y}");
}

#[test]
fn a_blowtorch_melts_a_tunnel_to_walk_through() {
    let mut duel = after_firing("Blowtorch", 120, 1, AWAY);
    hold(&mut duel, &[Button::Fire, Button::Right], 100);
    assert!(duel.state.worms[0].centre()[0] > 150, "{:?}", duel.state.worms[0].centre());
    assert!(
        !duel.terrain.is_solid([140, 145], Layer::Bodies)
            && duel.terrain.is_solid([140, 120], Layer::Bodies)
    );
}

#[test]
fn an_x_ray_hurts_through_dirt_and_leaves_no_hole() {
    let duel = after_firing("X-ray", 100, 1, [180, 141]);
    assert!(duel.state.worms[1].health < 100 && duel.terrain.is_solid([150, 145], Layer::Shots));
}

#[test]
fn a_teleporter_carries_its_worm() {
    assert!(after_firing("Teleporter", 20, 1, AWAY).state.worms[0].centre()[0] > 80);
}

#[test]
fn the_other_new_ones_hurt_a_worm_in_front() {
    for (name, x) in [
        ("Wasps", 100),
        ("Limpet", 70),
        ("Vortex", 120),
        ("Bomber", 100),
        ("Napalm", 70),
        ("Mallet", 52),
        ("Oil drum", 125),
        ("Acid flask", 70),
        ("Lava bomb", 70),
        ("Flamer", 70),
    ] {
        let enemy = &after_firing(name, 40, 1, [x, 141]).state.worms[1];
        assert!(enemy.health < 100 || enemy.deaths > 0, "{name}");
    }
}
