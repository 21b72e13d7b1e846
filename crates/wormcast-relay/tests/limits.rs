//! Each of a room's limits, in made-up time.

use std::cell::RefCell;
use std::rc::Rc;

use wormcast_relay::{
    Down, Hello, Line, PROTOCOL, PeerId, Refusal, Room, Roster, To, Up, decode, encode, limits,
};

const CODE: &str = "some-room";

#[derive(Clone, Default)]
struct Ear {
    heard: Rc<RefCell<Vec<Down>>>,
    is_deaf: bool,
}

impl Line for Ear {
    type Message = Vec<u8>;

    fn share(&self, bytes: Vec<u8>) -> Vec<u8> {
        bytes
    }

    fn send(&mut self, message: &Vec<u8>) -> bool {
        self.heard.borrow_mut().push(decode(message).unwrap());
        !self.is_deaf
    }

    fn refuse(self, refusal: Refusal) {
        self.heard.borrow_mut().push(Down::Refused(refusal));
    }
}

impl Ear {
    fn refusal(&self) -> Option<Refusal> {
        if let Some(&Down::Refused(refusal)) = self.heard.borrow().last() {
            Some(refusal)
        } else {
            None
        }
    }

    fn roster(&self) -> Roster {
        let as_roster =
            |down: &Down| if let Down::Roster(roster) = down { Some(roster.clone()) } else { None };
        self.heard.borrow().iter().rev().find_map(as_roster).unwrap()
    }

    fn relayed(&self) -> usize {
        self.heard.borrow().iter().filter(|down| matches!(down, Down::From(..))).count()
    }
}

fn hello(who: u8) -> Hello {
    Hello { protocol: PROTOCOL, game: 1, token: [who; 16], name: format!("P{who}") }
}

fn id(who: u8) -> PeerId {
    PeerId::of(&[who; 16], CODE)
}

fn join(room: &mut Room<Ear>, visit: u64, hello: Hello) -> Ear {
    let ear = Ear::default();
    room.join(visit, &encode(&Up::Hello(hello)), ear.clone(), 0);
    ear
}

/// Each one's visit has its number, and 0 is the host.
fn room_of(people: u8) -> (Room<Ear>, Vec<Ear>) {
    let mut room = Room::new(CODE);
    let ears = (0..people).map(|who| join(&mut room, who.into(), hello(who))).collect();
    (room, ears)
}

fn message(bytes: usize) -> Vec<u8> {
    encode(&Up::Send(To::Others, vec![0; bytes]))
}

#[test]
fn a_full_room_takes_only_one_who_is_in_it_already() {
    let (mut room, ears) = room_of(limits::PEOPLE as u8 + 1);
    assert_eq!([ears[15].refusal(), ears[16].refusal()], [None, Some(Refusal::RoomFull)]);
    assert_eq!(join(&mut room, 99, hello(3)).refusal(), None);
    assert_eq!(ears[3].refusal(), Some(Refusal::Replaced));
}

#[test]
fn another_version_is_refused() {
    let (mut room, _) = room_of(1);
    for other in [Hello { game: 2, ..hello(1) }, Hello { protocol: PROTOCOL + 1, ..hello(1) }] {
        assert_eq!(join(&mut room, 1, other).refusal(), Some(Refusal::Version));
    }
}

#[test]
fn a_name_is_short_plain_and_never_empty() {
    let (mut room, ears) = room_of(1);
    join(&mut room, 1, Hello { name: " \u{7}Замок\nabcdefghijkl".to_owned(), ..hello(1) });
    join(&mut room, 2, Hello { name: "\t".to_owned(), ..hello(2) });
    let names: Vec<_> = ears[0].roster().members.into_iter().map(|member| member.name).collect();
    assert_eq!(names, ["P0", "Замокabcdefg", "Worm"]);
}

#[test]
fn only_the_host_s_long_messages_are_passed_on() {
    let (mut room, ears) = room_of(3);
    room.receive(1, &message(limits::GUEST_MESSAGE), 0);
    assert_eq!(ears[2].relayed(), 0);
    room.receive(1, &message(limits::GUEST_MESSAGE - 8), 0);
    room.receive(0, &message(limits::MESSAGE - 8), 0);
    assert_eq!(ears[2].relayed(), 2);
}

#[test]
fn too_many_messages_or_bytes_cost_only_their_sender() {
    for (count, size) in [(limits::MESSAGE_RATE, 1), (1, limits::BYTE_RATE as usize - 8)] {
        let (mut room, ears) = room_of(2);
        for second in 0..20 {
            (0..count).for_each(|_| room.receive(0, &message(size), second * 1000));
        }
        assert_eq!(ears[0].refusal(), None);
        (0..count * limits::BURST_SECONDS).for_each(|_| room.receive(0, &message(size), 19_000));
        assert_eq!([ears[0].refusal(), ears[1].refusal()], [Some(Refusal::TooMuch), None]);
    }
}

#[test]
fn one_who_does_not_read_or_makes_no_sense_is_put_out() {
    let (mut room, ears) = room_of(2);
    let deaf = Ear { is_deaf: true, ..Ear::default() };
    room.join(2, &encode(&Up::Hello(hello(2))), deaf.clone(), 0);
    room.receive(1, &[200, 200], 0);
    room.tick(0);
    assert_eq!(
        [&ears[0], &ears[1], &deaf].map(Ear::refusal),
        [None, Some(Refusal::Garbled), Some(Refusal::TooSlow)]
    );
}

#[test]
fn a_silent_host_is_away_and_no_leader_and_later_is_cut_off() {
    let (mut room, ears) = room_of(2);
    let mut roster_at = |now| {
        room.receive(1, &encode(&Up::Pong(now)), now);
        room.tick(now);
        let roster = ears[1].roster();
        [roster.host, roster.leader]
    };
    assert_eq!(roster_at(limits::AWAY), [id(0), id(0)]);
    assert_eq!(roster_at(limits::AWAY + 1), [id(0), id(1)]);
    assert_eq!(roster_at(limits::SILENCE + 1), [id(1), id(1)]);
    assert_eq!(ears[0].refusal(), Some(Refusal::Silent));
}

#[test]
fn an_idle_room_closes() {
    let (mut room, ears) = room_of(1);
    for now in [limits::IDLE, limits::IDLE + 1] {
        assert!(!room.is_empty());
        room.receive(0, &encode(&Up::Pong(now)), now);
        room.tick(now);
    }
    assert!(room.is_empty() && ears[0].refusal() == Some(Refusal::Idle));
}

#[test]
fn only_the_host_removes_and_the_removed_stay_out() {
    let (mut room, ears) = room_of(3);
    room.receive(1, &encode(&Up::Remove(id(2))), 0);
    assert_eq!(ears[2].refusal(), None);
    room.receive(0, &encode(&Up::Remove(id(2))), 0);
    assert_eq!(
        [ears[2].refusal(), join(&mut room, 9, hello(2)).refusal()],
        [Some(Refusal::Removed); 2]
    );
}
