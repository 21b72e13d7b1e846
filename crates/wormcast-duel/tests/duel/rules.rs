//! The rules as data.

use wormcast::Material;
use wormcast::maths::Vector;
use wormcast_duel::rules::DEFAULT_TOML;
use wormcast_duel::{Button, Rules};

use crate::stage::{hold, kind, map, staged};

#[test]
fn a_rules_file_changes_only_what_it_names() {
    let rules =
        Rules::parse("[weapons.bazooka.shot]\nspeed = 99.5\n[weapons.peashooter]\nclip = 9")
            .unwrap();
    let (bazooka, added) = (&rules.weapons[2].rules, &rules.weapons[33].rules);
    assert_eq!(
        (bazooka.shot.speed.get(), bazooka.shot.on_burst.crater_radius(), rules.worm.health.get()),
        (99.5, 13, 100)
    );
    assert_eq!(
        (added.name.as_str(), added.clip.get(), added.shot.count.get()),
        ("peashooter", 9, 1)
    );
    assert_eq!(Rules::parse(DEFAULT_TOML).unwrap().fingerprint(), Rules::standard().fingerprint());
}

#[test]
fn a_mistake_in_the_rules_gives_its_line_and_cause() {
    let mistakes = [
        ("helth = 5", "unknown field `helth`"),
        ("health = 0", "from 1 to 10000"),
        ("health = 2.5", "a whole number"),
        ("gravity = nan", "from 1 to 2000"),
        ("walk = \"fast\"", "a number from 0 to 600"),
        ("walk = ", "string values must be quoted"),
    ];
    for (line, cause) in mistakes {
        let message = Rules::parse(&format!("# Mine\n[worm]\n{line}")).unwrap_err().to_string();
        assert!(message.contains("line 3") && message.contains(cause), "{message}");
    }
}

#[test]
fn the_most_extreme_rules_stay_within_bounds() {
    let shot = "count = 100\nspeed = 20000\nspread = 180\nthrust = 5000\nfuse = 0\ncrater = 48\nbuild = 48\nblast = 200\nblast_damage = 10000\n";
    let tables = ["shot", "shot.splinters", "shot.splinters.splinters"]
        .map(|table| format!("[weapons.minigun.{table}]\n{shot}"));
    let rules = format!(
        "worm.respawn_delay = 0\ncrates.least_health = 99\n[weapons.minigun]\ndelay = 0\nreload = 0\n{}",
        tables.concat()
    );
    let mut duel = staged(&map(|_, y| (y > 100).then_some(Material::DIRT)), [150, 50], &rules);
    duel.state.worms[0].guns[0].weapon = 0;
    hold(&mut duel, &[Button::Fire], 60);
    assert!((1000..=2000).contains(&duel.state.shots.len()));
}

#[test]
fn shots_past_a_tick_s_work_wait_their_turn() {
    let rules = "[weapons.minigun.shot]\ncount = 100\nspeed = 20000\nspread = 180\non_ground = 'bounce'\nbounce = 1\ndamage = 0\npush = 0";
    let mut duel = staged(&map(|_, _| None), [9, 191], rules);
    for _ in 0..30 {
        duel.launch(kind(&duel, "Minigun"), 0, [150, 100], Vector::new(1.0, 0.0));
    }
    hold(&mut duel, &[], 1);
    let moved = duel.state.shots.iter().filter(|shot| shot.shell.pixel != [150, 100]).count();
    assert!(duel.state.shots.len() == 2000 && (100..400).contains(&moved), "{moved}");
}

#[test]
fn the_checksum_covers_the_rules_but_not_how_they_are_written() {
    let checksum = |rules| staged(&map(|_, _| None), [9, 191], rules).checksum();
    assert_eq!(checksum(""), checksum("# Mine\nworm.gravity = 130.0\nweapons.fan.name = 'Gale'"));
    assert_ne!(checksum(""), checksum("specials.mallet.shot.push = 131"));
}

fn fingerprint(text: &str) -> u64 {
    Rules::parse(text).unwrap().fingerprint()
}

#[test]
fn every_weapon_is_changed_under_weapons_and_letter_case_does_not_matter() {
    for (text, same) in [
        ("[weapons.sand_bomb.shot]\ndamage = 50", "[specials.sand_bomb.shot]\ndamage = 50"),
        ("weapons.rifle.shot.on_ground = 'Bounce'", "weapons.rifle.shot.on_ground = 'bounce'"),
        (
            "version = 3\nweapons.rifle.shot.on_burst = [{ crater = { radius = 9 } }, 'Teleport']",
            "weapons.rifle.shot = { teleport = true, crater = 9 }",
        ),
    ] {
        assert!(
            fingerprint(text) == fingerprint(same) && fingerprint(text) != fingerprint(""),
            "{text}"
        );
        assert_eq!(Rules::parse(text).unwrap().weapons.len(), 33);
    }
}

#[test]
fn a_near_miss_of_a_weapon_s_key_is_named() {
    for (key, meant) in [
        ("bazoka", "bazooka"),
        ("Bazooka", "bazooka"),
        ("sandbomb", "sand_bomb"),
        ("guided_missile", "missile"),
    ] {
        let message =
            Rules::parse(&format!("\n[weapons.{key}.shot]\ndamage = 5")).unwrap_err().to_string();
        assert!(
            message.starts_with("line 2, column 10") && message.contains(&format!("`{meant}`")),
            "{message}"
        );
    }
    let whole = Rules::parse("[weapons.lasers]\nclip = 3\nshot.damage = 5").unwrap();
    assert!(whole.weapons.len() == 34 && whole.warnings[0].contains("`laser`"));
    assert!(
        Rules::parse("weapons.bazoka.name = 'Mine'\nweapons.laser2.clip = 2")
            .unwrap()
            .warnings
            .is_empty()
    );
}

#[test]
fn a_mistake_is_pointed_at_wherever_it_is() {
    for (line, wrong) in [
        ("\tweapons.mine = { name = 'Замок', shot.crater = 99 }", "99"),
        ("weapons.fan.shot.on_burst = [{ ignite = 3 }, { crator = 5 }]", "crator"),
        ("weapons.fan.shot.on_burst = [{ crater = 5 }]", "5"),
        ("weapons.fan.shot.colour = [1, 2]", "[1, 2]"),
        ("weapons.fan.shot.teleport = 'yes'", "'yes'"),
        ("specials.x_ray.shot.splinters.material = 'lead'", "'lead'"),
        ("weapons.fan = 3", "3"),
        ("weapons = 3", "3"),
        ("version = 4", "4"),
    ] {
        let message =
            Rules::parse(&format!("\u{feff}# Mine\r\n{line}\r\n")).unwrap_err().to_string();
        let [first, shown, pointer] = message.lines().collect::<Vec<_>>()[..] else {
            panic!("{message}")
        };
        let marked = shown.chars().zip(pointer.chars()).filter(|pair| pair.1 == '^');
        assert!(first.starts_with("line 2, "), "{message}");
        assert_eq!(marked.map(|pair| pair.0).collect::<String>(), wrong, "{message}");
    }
}
