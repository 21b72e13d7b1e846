//! The server, over sockets on 127.0.0.1.

mod connections;
mod frames;
mod harness;
mod memory;

use std::io::Write;
use std::time::Duration;

use harness::{LOG, Server};
use wormcast_relay::{Down, Hello, Refusal, To, Up, limits};
use wormcast_server::Options;

#[test]
fn it_serves_its_health_and_the_site_and_nothing_above_that() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(site.join("index.html"), "the page").unwrap();
    std::fs::write(folder.path().join("outside"), "private").unwrap();
    let server = Server::start(Options { site: Some(site), ..Options::default() });
    let _guest = server.join("room-one", 1);
    assert!(server.get("/").ends_with("the page"));
    assert!(server.get("/health").ends_with(r#"{"status":"ok","rooms":1,"connections":1}"#));
    assert!(server.get("/../outside").starts_with("HTTP/1.0 404"));
}

#[test]
fn no_room_hears_another_and_the_log_does_not_give_a_code_away() {
    let server = Server::start(Options::default());
    let [mut a, mut b, mut stranger] =
        [("logged-room", 1), ("logged-room", 2), ("another-room", 3)]
            .map(|(code, who)| server.join(code, who).0);
    a.send(&Up::Send(To::Everyone, vec![1]));
    assert!(matches!(b.news(), Down::From(_, bytes) if bytes == [1]));
    stranger.send(&Up::Send(To::Everyone, vec![2]));
    assert!(matches!(stranger.news(), Down::From(_, bytes) if bytes == [2]));
    let log = LOG.lock().unwrap().join("\n");
    assert!(log.contains(r#"in room 1 as "P1""#) && !log.contains("logg"));
}

#[test]
fn only_a_public_room_is_listed_and_its_words_stay_text() {
    let server = Server::start(Options::default());
    let _private = server.join("private-room", 1);
    assert!(server.get("/rooms").ends_with(r#"{"rooms":[]}"#));
    let mut hello = Hello::making(1, [2; 16], "P2");
    let record = hello.record.as_mut().unwrap();
    (record.is_public, record.mode, record.map) = (true, "Zone".into(), r#""<b>虫"#.into());
    let _host = server.connect("Public-Room").unwrap().greet_with(hello);
    let _guest = server.join("public-room", 3);
    let answer = server.get("/rooms");
    let listed: serde_json::Value =
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap();
    let room = serde_json::json!({
        "code": "public-room", "key": "", "mode": "Zone", "map": "\"<b>虫", "players": 2,
        "playing": false,
    });
    assert_eq!(listed, serde_json::json!({ "rooms": [room] }));
    let heard = server.connect("").unwrap().next();
    assert!(matches!(heard, Down::Rooms(rooms) if rooms.len() == 1 && rooms[0].players == 2));
}

#[test]
fn a_guest_makes_no_room_and_an_empty_one_waits_only_while_there_is_space() {
    let server = Server::start(Options { rooms: 1, ..Options::default() });
    let visit = |code| {
        let guest = Hello { record: None, ..Hello::making(1, [9; 16], "Guest") };
        server.connect(code).unwrap().greet_with(guest).1
    };
    let wait_until_empty = || {
        let mut tries = (0..2000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(tries.any(|_| server.get("/health").contains(r#""rooms":0"#)));
    };
    assert_eq!(visit("room-one"), Down::Refused(Refusal::NoRoom));
    drop(server.join("room-one", 1));
    wait_until_empty();
    assert!(matches!(visit("room-one"), Down::Roster(_)));
    wait_until_empty();
    assert!(matches!(server.join("room-two", 2).1, Down::Roster(_)));
    wait_until_empty();
    assert_eq!(visit("room-one"), Down::Refused(Refusal::NoRoom));
}

#[test]
fn a_bad_code_and_a_room_too_many_are_refused() {
    let server = Server::start(Options { rooms: 1, ..Options::default() });
    assert!(server.connect("short").is_none() && server.connect(&"a".repeat(33)).is_none());
    let _first = server.join("room-one", 1);
    assert_eq!(server.join("room-two", 2).1, Down::Refused(Refusal::ServerFull));
    assert!(matches!(server.join("room-one", 2).1, Down::Roster(_)));
}

#[test]
fn one_who_never_says_hello_is_cut_off() {
    let server = Server::start(Options::default());
    assert_eq!(server.connect("room-one").unwrap().next(), Down::Refused(Refusal::Silent));
}

#[test]
fn a_message_that_is_too_long_is_refused_from_its_header() {
    let server = Server::start(Options::default());
    let (mut client, _) = server.join("room-one", 1);
    let header = [&[0x82, 0xff][..], &(limits::MESSAGE as u64 + 1).to_be_bytes(), &[0; 4]].concat();
    client.0.get_mut().write_all(&header).unwrap();
    assert_eq!(client.news(), Down::Refused(Refusal::TooMuch));
}

#[test]
fn at_a_shutdown_everybody_is_told() {
    let server = Server::start(Options::default());
    let (mut client, _) = server.join("room-one", 1);
    server.stop.send(()).unwrap();
    assert_eq!(client.news(), Down::Refused(Refusal::ShuttingDown));
    drop(client);
    server.thread.join().unwrap().unwrap();
}

#[test]
fn a_browser_must_ask_whether_a_file_has_changed_and_is_told() {
    let site = tempfile::tempdir().unwrap();
    let script = site.path().join("main.js");
    std::fs::write(&script, "old").unwrap();
    let server = Server::start(Options { site: Some(site.path().into()), ..Options::default() });
    let first = server.get("/main.js?v=1");
    let tag = first.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    let again = || server.get_with("/main.js?v=1", &format!("If-None-Match: {tag}\r\n"));
    let unchanged = again();
    assert!(unchanged.starts_with("HTTP/1.0 304"));
    assert!([&first, &unchanged].iter().all(|answer| answer.contains("cache-control: no-cache")));
    std::fs::write(&script, "upgraded").unwrap();
    assert!(again().ends_with("upgraded"));
}

#[test]
fn what_is_not_there_or_not_a_websocket_gets_a_status_that_says_so() {
    let site = tempfile::tempdir().unwrap();
    std::fs::write(site.path().join("main.js"), "").unwrap();
    let server = Server::start(Options { site: Some(site.path().into()), ..Options::default() });
    for path in ["/none", "/main.js/none", "/%00", &"/a".repeat(3000)] {
        assert!(server.get(path).starts_with("HTTP/1.0 404"), "{path}");
    }
    assert!(server.get("/rooms/room-one").starts_with("HTTP/1.0 400"));
    assert!(Server::start(Options::default()).get("/").contains("has rooms, but no site"));
}
