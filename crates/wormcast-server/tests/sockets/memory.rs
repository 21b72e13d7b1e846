//! The limits on the messages that a server holds.

use std::io::Write;
use std::time::Duration;

use wormcast_relay::{Down, Refusal, To, Up, limits};
use wormcast_server::Options;

use crate::harness::{Client, LOG, PATIENCE, Server, assert_logs};

/// The host sends as fast as it may, and is served throughout, until it is alone in the room.
fn send_until_alone(host: &mut Client) {
    let is_alone = (0..100).any(|_| {
        host.send(&Up::Send(To::Others, vec![0; limits::BYTE_RATE as usize / 5]));
        let mut is_alone = false;
        loop {
            match host.next() {
                Down::Roster(roster) => is_alone = roster.members.len() == 1,
                Down::Ping(_) => break is_alone,
                other => panic!("{other:?}"),
            }
        }
    });
    assert!(is_alone);
}

/// The log gives no room's code, so a member is known by the line that has its name.
fn assert_is_too_slow(who: u8) {
    let name = format!(" as \"P{who}\"");
    assert_logs(&[&name]);
    let member =
        |line: &String| Some(line.strip_prefix("joined ")?.strip_suffix(&name)?.to_owned());
    let member = LOG.lock().unwrap().iter().find_map(member).unwrap();
    assert_logs(&[&format!("refused {member}: TooSlow")]);
}

#[test]
fn one_who_does_not_read_is_dropped_at_a_deadline_though_little_waits() {
    let server = Server::start(Options { stall: Duration::from_millis(300), ..Options::default() });
    let (mut host, _) = server.join("stalled-room", 1);
    let _deaf = server.join("stalled-room", 201);
    for _ in 0..2 {
        host.send(&Up::Send(To::Others, vec![0; limits::MESSAGE - 8]));
    }
    assert_is_too_slow(201);
}

#[test]
fn one_who_does_not_read_is_dropped_when_too_much_waits_while_the_rest_are_served() {
    let options = Options { memory: 16 << 20, stall: PATIENCE * 10, ..Options::default() };
    let server = Server::start(options);
    let (mut host, _) = server.join("backlog-room", 1);
    let _deaf = server.join("backlog-room", 202);
    send_until_alone(&mut host);
    assert_is_too_slow(202);
}

#[test]
fn half_sent_messages_in_many_rooms_share_one_limit_and_a_state_still_gets_through() {
    const LENGTH: usize = 128 << 10;
    let server = Server::start(Options { memory: 4 << 20, ..Options::default() });
    let header = [&[0x82, 0xff][..], &(LENGTH as u64).to_be_bytes(), &[0; 4]].concat();
    let _hoarders: Vec<_> = (0..24)
        .map(|room| {
            let (mut client, _) = server.join(&format!("hoarding-{room}"), 1);
            // It may be cut off before it has finished.
            drop(client.0.get_mut().write_all(&[&header[..], &[0; LENGTH - 1]].concat()));
            client
        })
        .collect();
    assert_logs(&["in room", ": TooSlow"]);
    let (mut host, _) = server.join("room-one", 1);
    host.send(&Up::Send(To::Everyone, vec![7; 50_000]));
    assert!(matches!(host.news(), Down::From(_, bytes) if bytes == [7; 50_000]));
}

#[test]
fn a_hello_is_no_longer_than_a_guest_s_message() {
    let server = Server::start(Options::default());
    let mut client = server.connect("room-one").unwrap();
    client.send(&Up::Send(To::Others, vec![0; limits::LONG_GUEST_MESSAGE]));
    assert_eq!(client.next(), Down::Refused(Refusal::TooMuch));
}
