//! Rules files that a release printed or read. These samples never change: players have them too.

use toml::{Table, Value};
use wormcast_duel::Rules;
use wormcast_duel::rules::{Noise, OnGround, ShotRules, Sprite, Trail};

/// Returns a shot with a key for each figure of its effects, as versions 1 and 2 had it.
fn flat(shot: &ShotRules) -> Table {
    let mut table = Table::try_from(shot).unwrap();
    for list in ["in_flight", "on_burst"] {
        for effect in table.remove(list).unwrap().as_array().unwrap() {
            let Some((name, value)) = effect.as_table().and_then(|effect| effect.iter().next())
            else {
                let key = if effect.as_str() == Some("blow") { "blows" } else { "teleport" };
                table.insert(key.into(), true.into());
                continue;
            };
            let whole = Table::from_iter([("radius".to_owned(), value.clone())]);
            for (field, value) in value.as_table().unwrap_or(&whole) {
                let key = match (name.as_str(), field.as_str()) {
                    ("spill", "radius") => "water",
                    (_, "radius") => name,
                    (_, "damage") => "blast_damage",
                    _ => field,
                };
                table.insert(key.into(), value.clone());
            }
        }
    }
    table.extend(
        shot.splinters.iter().map(|splinters| ("splinters".to_owned(), flat(splinters).into())),
    );
    table
}

#[test]
fn the_printed_rules_of_version_1_open() {
    let rules = Rules::parse(include_str!("../samples/rules-1.toml")).unwrap();
    let minigun = &rules.weapons[0].rules;
    assert_eq!((minigun.name.as_str(), minigun.clip.get()), ("Minigun", 50));
    assert_eq!((rules.worm.gravity.get(), minigun.shot.speed.get()), (130.0, 260.0));
    assert!(rules.weapons.len() >= 17);
}

#[test]
fn every_key_of_versions_1_and_2_is_read() {
    let first = include_str!("../samples/rules-1-every-key.toml");
    for text in [first, include_str!("../samples/rules-2-new-keys.toml")] {
        assert_opens_whole(text, 1);
    }
    let rules = Rules::parse(first).unwrap();
    let gun = &rules.weapons.last().unwrap().rules;
    assert_eq!(
        (gun.noise, gun.shot.on_ground, gun.shot.sprite, gun.shot.trail),
        (Noise::Hiss, OnGround::Drill, Sprite::Gust, Trail::Beam)
    );
    assert_eq!(flat(&gun.shot)["blows"], true.into());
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
        Value::Array(list) => read.as_array().is_some_and(|read| {
            read.len() == list.len()
                && read.iter().zip(list).all(|(read, stored)| holds(read, stored))
        }),
        _ => read == stored,
    }
}

/// It has so many weapons.
fn assert_opens_whole(text: &str, count: usize) {
    let (rules, mut stored) = (Rules::parse(text).unwrap(), text.parse::<Table>().unwrap());
    let [worm, rope, crates] = [
        Value::try_from(&rules.worm),
        Value::try_from(&rules.rope),
        Value::try_from(&rules.crates),
    ];
    for (key, read) in [
        ("worm", worm),
        ("rope", rope),
        ("crates", crates),
        ("hazards", Value::try_from(&rules.hazards)),
    ] {
        assert!(stored.get(key).is_none_or(|stored| holds(&read.unwrap(), stored)), "{key}");
    }
    let is_old = !stored.contains_key("version");
    let groups = ["weapons", "specials"].into_iter().filter_map(|group| stored.remove(group));
    let weapons: Vec<_> = groups.flat_map(|group| group.try_into::<Table>().unwrap()).collect();
    assert_eq!(weapons.len(), count);
    for (key, weapon) in weapons {
        let name = weapon.get("name").and_then(Value::as_str).unwrap_or(&key);
        let read =
            rules.weapons.iter().map(|read| &read.rules).find(|read| read.name == name).unwrap();
        let mut values = Table::try_from(read).unwrap();
        values.insert("name".into(), read.name.as_str().into());
        values.insert("about".into(), read.about.as_str().into());
        if is_old {
            values.insert("shot".into(), flat(&read.shot).into());
            // It gains no effect that it did not have.
            assert!(!values["shot"].to_string().contains("ignite"), "{key}");
        }
        assert!(holds(&values.into(), &weapon), "{key}");
    }
}

#[test]
fn the_printed_rules_of_each_version_open_whole() {
    assert_opens_whole(include_str!("../samples/rules-1.toml"), 17);
    assert_opens_whole(include_str!("../samples/rules-2.toml"), 30);
    assert_opens_whole(include_str!("../samples/rules-3.toml"), 33);
}

#[test]
fn a_weapon_that_a_player_added_stays_their_own_though_its_key_is_now_taken() {
    for text in [
        "[weapons.napalm]\nname = 'Mine own'\nshot.crater = 3",
        "[specials.oil_drum]\nname = 'Mine own'\nshot.crater = 3",
        "[specials.minigun]\nname = 'Mine own'\nshot.crater = 3",
    ] {
        let rules = Rules::parse(text).unwrap();
        let (own, rest) = rules.weapons.split_last().unwrap();
        assert_eq!((&*own.rules.name, own.rules.shot.on_burst.iter().count()), ("Mine own", 1));
        assert_eq!(format!("{rest:?}"), format!("{:?}", Rules::standard().weapons));
    }
}

#[test]
fn the_manuals_mod_is_read() {
    let rules = Rules::parse(include_str!("../samples/rules-1-manual.toml")).unwrap();
    let named =
        |name| &rules.weapons.iter().find(|weapon| weapon.rules.name == name).unwrap().rules;
    let gun = named("Peashooter");
    assert_eq!(
        (rules.worm.gravity.get(), named("Bazooka").shot.on_burst.crater_radius()),
        (60.0, 30)
    );
    assert_eq!((gun.clip.get(), gun.delay.get(), gun.reload.get()), (9, 0.2, 1.0));
    assert_eq!((gun.shot.damage.get(), gun.shot.on_ground), (5, OnGround::Bounce));
}
