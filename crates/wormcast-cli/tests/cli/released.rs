//! Command lines that a release took, and what it printed. The samples never change.

use serde_json::Value;

use crate::desk::Desk;

/// The game may be rebalanced, and printed text reworded. There only the keys and their types hold.
const FREE_TO_CHANGE: [&str; 3] = ["simulate", "rules", "completions"];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("art.png", include_bytes!("../samples/art.png"));
    desk.write("mask.png", include_bytes!("../samples/mask.png"));
    desk.write("explosion.png", include_bytes!("../samples/explosion.png"));
    desk.write("rules.toml", "[worm]\nhealth = 7\n");
    desk
}

fn same_shape(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_shape(a, b))
        }
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}

#[test]
fn released_flags_give_the_released_keys() {
    let desk = desk();
    for sample in include_str!("../samples/commands-1.jsonl").lines() {
        let sample: Value = serde_json::from_str(sample).unwrap();
        let line = sample["line"].as_str().unwrap();
        let printed = desk.json(line);
        for (key, released) in sample["json"].as_object().unwrap() {
            let found = printed.get(key).unwrap_or_else(|| panic!("{line}: no key {key}"));
            if FREE_TO_CHANGE.iter().any(|command| line.starts_with(command)) {
                assert!(same_shape(found, released), "{line}: {key} is {found}");
            } else {
                assert_eq!(found, released, "{line}: {key}");
            }
        }
    }
}

/// These open a window, take long or need other files, so they only show that they are understood.
#[test]
fn the_other_released_flags_are_not_wrong_usage() {
    let desk = desk();
    let reading = "missing.png --mask mask.png --alpha-threshold 9 --rule";
    for line in [
        format!("play {reading} liero --rules rules.toml"),
        format!("sandbox {reading} worms --stamp explosion.png"),
        format!("demo {reading} alpha -o out.gif"),
        format!("demo {reading} alpha --output out.gif"),
    ] {
        desk.refuses(&line, 1, "missing.png");
    }
}
