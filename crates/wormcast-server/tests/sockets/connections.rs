//! The limits on how many connections there are, and on how long they may do nothing.

use std::io::{Read, Write};
use std::time::Duration;

use wormcast_relay::{Down, Refusal};
use wormcast_server::Options;

use crate::harness::{Server, assert_logs};

#[test]
fn a_connection_that_sends_nothing_or_half_a_request_or_no_second_one_is_closed() {
    let server = Server::start(Options::default());
    let sent = ["", "GET /health HTTP/1.1\r\nHost", "GET /health HTTP/1.1\r\n\r\n"];
    let streams = sent.map(|request| {
        let mut stream = server.dial();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    });
    let is_answered = streams.map(|mut stream| stream.read_to_end(&mut Vec::new()).unwrap() > 0);
    assert_eq!(is_answered, [false, false, true]);
    assert_logs(&["it sent no request"]);
}

#[test]
fn silent_connections_give_way_to_those_who_ask_and_members_do_not() {
    let server = Server::start(Options { open_files: 80, ..Options::default() });
    let _member = server.join("room-one", 1);
    let _silent: Vec<_> = (0..40).map(|_| server.dial()).collect();
    assert!(server.get("/health").ends_with(r#""rooms":1,"connections":1}"#));
    assert!(matches!(server.join("room-one", 2).1, Down::Roster(room) if room.members.len() == 2));
    assert_logs(&["closed to make space"]);
}

#[test]
fn a_download_that_is_not_read_is_closed() {
    const SIZE: u64 = 256 << 20;
    let site = tempfile::tempdir().unwrap();
    std::fs::File::create(site.path().join("large")).unwrap().set_len(SIZE).unwrap();
    let stall = Duration::from_millis(20);
    let site = Some(site.path().into());
    let server = Server::start(Options { site, stall, ..Options::default() });
    let mut stream = server.dial();
    stream.write_all(b"GET /large HTTP/1.0\r\n\r\n").unwrap();
    stream.read_exact(&mut [0]).unwrap();
    std::thread::sleep(Duration::from_secs(2));
    assert!(std::io::copy(&mut stream, &mut std::io::sink()).unwrap() < SIZE);
}

#[test]
fn a_proxy_s_visitors_each_have_a_limit_and_an_ipv6_network_is_one_visitor() {
    let server = Server::start(Options { per_address: 1, ..Options::default() });
    let mut members = Vec::new();
    for (who, (visitor, is_let_in)) in (0..).zip([
        ("192.0.2.1", true),
        ("192.0.2.1", false),
        ("::ffff:192.0.2.1", false),
        ("192.0.2.1:5000", false),
        ("192.0.2.9, 192.0.2.1", false),
        ("192.0.2.2", true),
        ("2001:db8:0:1::1", true),
        ("2001:db8:0:1:ffff::2", false),
        ("2001:db8:0:2::1", true),
    ]) {
        let (client, first) = server.connect_for(visitor, "proxied-room").greet(who);
        assert_eq!(first != Down::Refused(Refusal::TooManyConnections), is_let_in, "{visitor}");
        members.push(client);
    }
    assert_logs(&["refused 2001:db8:0:1:ffff::2: TooManyConnections"]);
    let local = [20, 21].map(|who| server.join("proxied-room", who));
    assert!(local.iter().all(|(_, first)| matches!(first, Down::Roster(_))));
}
