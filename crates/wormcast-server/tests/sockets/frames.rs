//! The server's WebSocket framing, against tungstenite's.

use std::io::Write;

use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use wormcast_relay::{Down, Refusal, To, Up, encode, limits};
use wormcast_server::Options;

use crate::harness::Server;

fn pattern(length: usize) -> Vec<u8> {
    (0..length).map(|index| (index % 251) as u8).collect()
}

#[test]
fn messages_of_every_kind_of_length_arrive_whole_and_in_order() {
    let server = Server::start(Options::default());
    let (mut client, _) = server.join("room-one", 1);
    let lengths = (0..140).chain(2020..2060).chain(65_520..65_540).chain([limits::MESSAGE - 8, 1]);
    for length in lengths.clone() {
        client.send(&Up::Send(To::Everyone, pattern(length)));
    }
    for length in lengths {
        assert!(matches!(client.news(), Down::From(_, bytes) if bytes == pattern(length)));
    }
}

#[test]
fn a_message_may_come_in_fragments_with_a_ping_between_them() {
    let server = Server::start(Options::default());
    let (mut client, _) = server.join("room-one", 1);
    let whole = encode(&Up::Send(To::Everyone, pattern(5000)));
    let fragment = |bytes: &[u8], data, is_final| {
        Message::Frame(Frame::message(bytes.to_vec(), OpCode::Data(data), is_final))
    };
    client.0.send(fragment(&whole[..7], Data::Binary, false)).unwrap();
    client.0.send(Message::Ping("there?".into())).unwrap();
    let pong = std::iter::repeat_with(|| client.0.read().unwrap()).take(99).find(Message::is_pong);
    assert_eq!(pong, Some(Message::Pong("there?".into())));
    client.0.send(fragment(&[], Data::Continue, false)).unwrap();
    client.0.send(fragment(&whole[7..], Data::Continue, true)).unwrap();
    assert!(matches!(client.news(), Down::From(_, bytes) if bytes == pattern(5000)));

    client.0.send(fragment(&pattern(limits::MESSAGE), Data::Binary, false)).unwrap();
    client.0.send(fragment(&[0], Data::Continue, true)).unwrap();
    assert_eq!(client.news(), Down::Refused(Refusal::TooMuch));
}

#[test]
fn a_frame_that_breaks_the_protocol_is_refused() {
    let server = Server::start(Options::default());
    for (fault, frame) in [
        ("text", &[0x81, 0x80, 0, 0, 0, 0][..]),
        ("no mask", &[0x82, 0x04, 0, 0, 0, 0]),
        ("a reserved bit", &[0xc2, 0x80, 0, 0, 0, 0]),
        ("a reserved opcode", &[0x83, 0x80, 0, 0, 0, 0]),
        ("nothing to continue", &[0x80, 0x80, 0, 0, 0, 0]),
        ("a long ping", &[0x89, 0xfe, 0, 126, 0, 0, 0, 0]),
    ] {
        let (mut client, _) = server.join("room-one", 1);
        client.0.get_mut().write_all(frame).unwrap();
        assert_eq!(client.news(), Down::Refused(Refusal::Garbled), "{fault}");
    }
}

#[test]
fn a_close_is_answered() {
    let server = Server::start(Options::default());
    let (mut client, _) = server.join("room-one", 1);
    client.0.close(None).unwrap();
    assert!(std::iter::repeat_with(|| client.0.read().unwrap()).take(99).any(|it| it.is_close()));
}
