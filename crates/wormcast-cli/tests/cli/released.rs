//! Command lines that a release took, and what it printed. The samples never change.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::matches::Server;

/// The game may be rebalanced, and printed text reworded. There only the keys and their types hold.
const FREE_TO_CHANGE: [&str; 3] = ["simulate", "rules", "completions"];

/// These follow the simulation, which a release may correct. So do the keys that a sample calls `free`.
const FREE_KEYS: [&str; 2] = ["checksum", "path"];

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
    let samples =
        [include_str!("../samples/commands-1.jsonl"), include_str!("../samples/commands-2.jsonl")];
    for sample in samples.into_iter().flat_map(str::lines) {
        let sample: Value = serde_json::from_str(sample).unwrap();
        let line = sample["line"].as_str().unwrap();
        let printed = desk.json(line);
        for (key, released) in sample["json"].as_object().unwrap() {
            let found = printed.get(key).unwrap_or_else(|| panic!("{line}: no key {key}"));
            if sample["free"].as_array().is_some_and(|free| free.contains(&json!(key))) {
                let [found, released] =
                    [found, released].map(|value| value.get(0).unwrap_or(value));
                assert!(same_shape(found, released), "{line}: {key} has {found}");
            } else if FREE_KEYS.contains(&key.as_str())
                || FREE_TO_CHANGE.iter().any(|command| line.starts_with(command))
            {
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
        format!("play {reading} key --air black --memory-limit 9"),
        format!(
            "sandbox {reading} key --air black --memory-limit 9 --stamp explosion.png --hole white"
        ),
        format!("demo {reading} key --air black --memory-limit 9 -o out.gif"),
    ] {
        desk.refuses(&line, 1, "missing.png");
    }
}

#[test]
fn the_materials_view_has_its_colours_and_a_warning_its_first_word() {
    let desk = desk();
    desk.json(
        "settle map.png -o out.png --view materials --sand 0,39,1,1 --water 9,0,1,1 --ticks 0",
    );
    let shown = [[0, 0], [0, 39], [9, 0]].map(|[x, y]| desk.pixel("out.png", x, y));
    assert_eq!(shown, [[255; 4], [255, 255, 0, 255], [0, 0, 255, 255]]);
    assert!(desk.warnings("info map.png --air 010203").starts_with("warning"));
}

#[test]
fn a_server_has_its_routes_and_its_bots_their_keys() {
    let desk = desk();
    desk.write("index.html", "The site");
    let mut serve = desk.command("serve --listen 127.0.0.1:0 --site . --per-address 9 --json");
    let mut server = Server(serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let printed: Value = serde_json::from_str(&line).unwrap();
    let address = printed["address"].as_str().unwrap().strip_prefix("http://").unwrap();

    let get = |path| {
        let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer.split_once("\r\n\r\n").unwrap().1.to_owned()
    };
    assert_eq!(get("/"), "The site");
    let health: Value = serde_json::from_str(&get("/health")).unwrap();
    assert_eq!(
        [&health["status"], &health["rooms"], &health["connections"]],
        [&json!("ok"), &json!(0), &json!(0)]
    );

    let join = format!("join http://{address}/#room=released-2 --bot --players 2 --ticks 30");
    let reports = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| desk.json(&join))).map(|bot| bot.join().unwrap())
    });
    let released = json!({ "ticks": 30, "kills": [0, 0], "removed": 0, "checksum": "", "winners": [], "desyncs": 0 });
    for (key, value) in released.as_object().unwrap() {
        assert!(reports.iter().all(|report| same_shape(&report[key], value)), "{key}: {reports:?}");
    }
}
