//! Rules files that a release printed or read. These samples never change: players have them too.

use toml::{Table, Value};
use wormcast_duel::Rules;
use wormcast_duel::rules::{Ground, Noise, OnGround, Sprite, Trail};

#[test]
fn the_printed_rules_of_version_1_open() {
    let rules = Rules::parse(include_str!("../samples/rules-1.toml")).unwrap();
    let minigun = &rules.weapons[0].rules;
    assert_eq!((minigun.name.as_str(), minigun.clip.get()), ("Minigun", 50));
    assert_eq!((rules.worm.gravity.get(), minigun.shot.speed.get()), (130.0, 260.0));
    assert!(rules.weapons.len() >= 17);
}

#[test]
fn every_key_of_version_1_is_read() {
    let rules = Rules::parse(include_str!("../samples/rules-1-every-key.toml")).unwrap();
    let Rules { worm, rope, crates, .. } = &rules;
    let gun = &rules.weapons[17].rules;
    let shot = &gun.shot;
    #[rustfmt::skip]
    let reals = [
        worm.gravity.get(), worm.walk.get(), worm.jump.get(), worm.aim.get(), worm.dig_delay.get(),
        worm.respawn_delay.get(), worm.respawn_distance.get(),
        rope.speed.get(), rope.reach.get(), rope.pull.get(), rope.length.get(), crates.every.get(),
        gun.delay.get(), gun.reload.get(), gun.recoil.get(),
        shot.speed.get(), shot.speed_spread.get(), shot.spread.get(), shot.gravity.get(),
        shot.thrust.get(), shot.drag.get(), shot.steer.get(), shot.bounce.get(), shot.fuse.get(),
        shot.fuse_spread.get(), shot.trigger.get(), shot.push.get(), shot.blast.get(),
    ];
    #[rustfmt::skip]
    assert_eq!(reals, [
        13.0, 14.0, 15.0, 16.0, 0.5, 17.0, 18.0, 21.0, 22.0, 2.5, 23.0, 31.0, 42.0, 43.0, 44.0,
        52.0, 0.25, 53.0, -2.0, 54.0, 55.0, 56.0, 0.75, 57.0, 0.125, 58.0, 60.0, 61.0,
    ]);
    #[rustfmt::skip]
    let wholes = [
        worm.health.get(), worm.lives.get(), crates.most.get(), crates.least_health.get(),
        crates.most_health.get(), gun.clip.get(), shot.count.get(), shot.radius.get(),
        shot.damage.get(), shot.crater.get(), shot.blast_damage.get(), shot.build.get(),
        shot.colour.0.get(), shot.colour.1.get(), shot.colour.2.get(),
    ];
    assert_eq!(wholes, [11, 12, 32, 33, 34, 41, 51, 1, 59, 7, 62, 8, 1, 2, 3]);
    assert_eq!([&gun.name, &gun.about], ["Mine own", "Every key."]);
    assert!(gun.casings && shot.scorch);
    assert_eq!(
        (gun.noise, shot.on_ground, shot.material, shot.sprite, shot.trail),
        (Noise::Hiss, OnGround::Drill, Ground::Bouncy, Sprite::Gust, Trail::Beam)
    );
    let splinters = shot.splinters.as_ref().unwrap();
    assert_eq!((splinters.count.get(), splinters.material), (9, Ground::Ice));
}

#[test]
fn every_key_that_version_2_added_is_read() {
    let rules = Rules::parse(include_str!("../samples/rules-2-new-keys.toml")).unwrap();
    let gun = rules.weapons.iter().find(|weapon| weapon.rules.name == "mine_own").unwrap();
    let shot = &gun.rules.shot;
    assert_eq!([shot.seek.get(), shot.pull.get(), shot.shed.get()], [11.0, 12.0, 13.0]);
    assert_eq!([shot.water.get(), shot.quake.get(), shot.girder.get()], [14, 15, 16]);
    assert_eq!((shot.blows, shot.teleport), (Some(true), true));
    assert_eq!(
        (shot.on_ground, shot.material, shot.sprite),
        (OnGround::Pass, Ground::Sand, Sprite::Vortex)
    );
    assert_eq!(shot.splinters.as_ref().unwrap().sprite, Sprite::Spark);
}

/// Whether each value in `stored` is in `read`, under the same keys.
fn holds(read: &Value, stored: &Value) -> bool {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    match stored {
        Value::Table(table) => {
            table.iter().all(|(key, value)| read.get(key).is_some_and(|read| holds(read, value)))
        }
        Value::Float(_) | Value::Integer(_) => {
            number(read).map(|real| real as f32) == number(stored).map(|real| real as f32)
        }
        _ => read == stored,
    }
}

#[test]
fn the_printed_rules_of_each_version_open_whole() {
    for (text, count) in [
        (include_str!("../samples/rules-1.toml"), 17),
        (include_str!("../samples/rules-2.toml"), 30),
    ] {
        let (rules, mut stored) = (Rules::parse(text).unwrap(), text.parse::<Table>().unwrap());
        assert!(holds(&Value::try_from(&rules.worm).unwrap(), &stored["worm"]));
        assert!(holds(&Value::try_from(&rules.rope).unwrap(), &stored["rope"]));
        assert!(holds(&Value::try_from(&rules.crates).unwrap(), &stored["crates"]));
        let groups = ["weapons", "specials"].into_iter().filter_map(|group| stored.remove(group));
        let weapons: Vec<_> = groups.flat_map(|group| group.try_into::<Table>().unwrap()).collect();
        assert_eq!(weapons.len(), count);
        for (key, weapon) in weapons {
            let mut all = rules.weapons.iter().map(|read| &read.rules);
            let read = all.find(|read| weapon["name"].as_str() == Some(&read.name)).unwrap();
            let mut values = Table::try_from(read).unwrap();
            values.insert("name".into(), read.name.as_str().into());
            values.insert("about".into(), read.about.as_str().into());
            assert!(holds(&values.into(), &weapon), "{key}");
        }
    }
}

#[test]
fn the_manuals_mod_is_read() {
    let rules = Rules::parse(include_str!("../samples/rules-1-manual.toml")).unwrap();
    let named =
        |name| &rules.weapons.iter().find(|weapon| weapon.rules.name == name).unwrap().rules;
    let gun = named("Peashooter");
    assert_eq!((rules.worm.gravity.get(), named("Bazooka").shot.crater.get()), (60.0, 30));
    assert_eq!((gun.clip.get(), gun.delay.get(), gun.reload.get()), (9, 0.2, 1.0));
    assert_eq!((gun.shot.damage.get(), gun.shot.on_ground), (5, OnGround::Bounce));
}
