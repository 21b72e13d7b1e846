//! Matches of many bots, here and through a server on 127.0.0.1.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::desk::Desk;

#[test]
fn a_mode_is_played_to_its_end_and_names_its_winners() {
    let desk = Desk::new();
    desk.write("short.toml", "worm.lives = 1");
    let report = desk
        .json("simulate --players 5 --mode last-alive --teams --ticks 20000 --rules short.toml");
    assert!(report["ticks"].as_u64().unwrap() < 20_000);
    assert_eq!(report["kills"].as_array().unwrap().len(), 5);
    assert!([json!([0, 2, 4]), json!([1, 3])].contains(&report["winners"]), "{report}");
    desk.refuses("simulate --players 9", 2, "2..=8");
}

pub struct Server(pub Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn two_bots_meet_in_a_room_and_agree() {
    let desk = Desk::new();
    let mut serve = desk.command("serve --listen 127.0.0.1:0");
    let mut server = Server(serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let join =
        format!("join {}/#room=two-bots --bot --ticks 90", line.trim_start_matches("Serving "));
    let reports = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| desk.json(&join))).map(|bot| bot.join().unwrap())
    });
    assert_eq!((&reports[0], &reports[0]["ticks"]), (&reports[1], &json!(90)));
}

#[test]
fn what_is_wrong_with_a_link_or_a_server_is_said() {
    let desk = Desk::new();
    desk.refuses("join http://127.0.0.1/ --bot", 2, "names no room");
    let mistyped = desk.run("join http://127.0.0.1/#room=secret_code --bot").stderr;
    let mistyped = String::from_utf8(mistyped).unwrap();
    assert!(mistyped.contains("mistyped") && !mistyped.contains("secret"), "{mistyped}");
    desk.write("notes.txt", "no map");
    std::fs::remove_file(desk.0.path().join("map.png")).unwrap();
    desk.refuses("host http://127.0.0.1/#room=some-room --maps .", 1, "no map in this folder");
    desk.refuses("serve --site .", 1, "has no index.html");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    desk.refuses(&format!("serve --listen {address}"), 1, "cannot listen on");
    let hangs_up = std::thread::spawn(move || drop(listener.accept()));
    desk.refuses(
        &format!("join http://{address}/#room=nobody-here --bot"),
        1,
        "No game server answers",
    );
    hangs_up.join().unwrap();
}
