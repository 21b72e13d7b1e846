//! Each of a room's limits, in made-up time.

use std::cell::RefCell;
use std::rc::Rc;

use wormcast_relay::{
    Down, Hello, HostState, Line, PROTOCOL, PeerId, Progress, Record, Refusal, Room, Roster, To,
    Up, decode, encode, limits,
};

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

    fn record(&self) -> Record {
        let as_record = |down: &Down| {
            if let Down::Record(record) = down { Some(*record.clone()) } else { None }
        };
        self.heard.borrow().iter().rev().find_map(as_record).unwrap()
    }

    fn relayed(&self) -> usize {
        self.heard.borrow().iter().filter(|down| matches!(down, Down::From(..))).count()
    }
}

fn hello(who: u8) -> Hello {
    Hello::making(1, [who; 16], &format!("P{who}"))
}

fn id(who: u8) -> PeerId {
    PeerId::of(&[who; 16])
}

fn join(room: &mut Room<Ear>, visit: u64, hello: Hello) -> Ear {
    let ear = Ear::default();
    room.join(visit, &encode(&Up::Hello(hello)), ear.clone(), 0);
    ear
}

/// Each one's visit has its number, and 0 is the host.
fn room_of(people: u8) -> (Room<Ear>, Vec<Ear>) {
    let mut room = Room::default();
    let ears = (0..people).map(|who| join(&mut room, who.into(), hello(who))).collect();
    (room, ears)
}

fn amended(ear: &Ear, change: impl FnOnce(&mut Record)) -> Box<Record> {
    let mut record = ear.record();
    record.edition.version += 1;
    change(&mut record);
    record.into()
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
fn a_guest_s_messages_are_short() {
    let (mut room, ears) = room_of(3);
    room.receive(1, &message(limits::GUEST_MESSAGE), 0);
    assert_eq!(ears[2].relayed(), 0);
    room.receive(1, &message(limits::GUEST_MESSAGE - 8), 0);
    room.receive(0, &message(limits::MESSAGE - 8), 0);
    assert_eq!(ears[2].relayed(), 2);
    for (spare, relayed) in [(0, 2), (20, 3)] {
        let to_one = Up::Send(To::One(id(2)), vec![0; limits::LONG_GUEST_MESSAGE - spare]);
        room.receive(1, &encode(&to_one), 0);
        assert_eq!(ears[2].relayed(), relayed);
    }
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
        (roster.host, roster.leader)
    };
    assert_eq!(roster_at(limits::AWAY), (HostState::Here, id(0)));
    assert_eq!(roster_at(limits::AWAY + 1), (HostState::Here, id(1)));
    assert_eq!(roster_at(limits::SILENCE + 1), (HostState::Away, id(1)));
    assert_eq!(roster_at(limits::HOST_GONE + limits::AWAY), (HostState::Gone, id(1)));
    assert_eq!(ears[1].record().host, id(0));
    assert_eq!(ears[0].refusal(), Some(Refusal::Silent));
}

#[test]
fn an_idle_room_closes() {
    let (mut room, ears) = room_of(1);
    for now in [limits::IDLE, limits::IDLE + 1] {
        assert!(!room.is_over(now));
        room.receive(0, &encode(&Up::Pong(now)), now);
        room.tick(now);
    }
    assert!(room.is_over(limits::IDLE + 1) && ears[0].refusal() == Some(Refusal::Idle));
}

#[test]
fn only_the_host_removes_and_the_removed_stay_out() {
    let (mut room, ears) = room_of(3);
    let removal = encode(&Up::Amend(amended(&ears[0], |record| record.removed.push(id(2)))));
    room.receive(1, &removal, 0);
    assert_eq!(ears[2].refusal(), None);
    room.receive(0, &removal, 0);
    assert_eq!(
        [ears[2].refusal(), join(&mut room, 9, hello(2)).refusal()],
        [Some(Refusal::Removed); 2]
    );
}

#[test]
fn a_record_past_any_limit_is_refused() {
    let faults: [fn(&mut Record); 5] = [
        |record| record.removed = vec![id(9); limits::REMEMBERED + 1],
        |record| record.admitted = vec![id(9); limits::REMEMBERED + 1],
        |record| record.settings = vec![0; limits::SETTINGS + 1],
        |record| record.map = "a\u{1b}[2J".to_owned(),
        |record| record.key = "&server=x".to_owned(),
    ];
    for fault in faults {
        let (mut room, ears) = room_of(1);
        let record = amended(&ears[0], fault);
        let guest = join(&mut room, 1, Hello { record: Some(record.clone()), ..hello(1) });
        room.receive(0, &encode(&Up::Amend(record)), 0);
        assert_eq!([guest.refusal(), ears[0].refusal()], [Some(Refusal::Garbled); 2]);
    }
}

#[test]
fn the_largest_record_fits_a_hello() {
    let text = |letters| "👩‍🚀".repeat(letters);
    let [admitted, removed] = [(); 2].map(|()| vec![id(9); limits::REMEMBERED]);
    let [mode, map] = [(); 2].map(|()| wormcast_relay::plain_text(&text(99), limits::LABEL));
    let settings = vec![0; limits::SETTINGS];
    let record = Record { admitted, removed, mode, map, settings, ..Record::new(id(0)) };
    let hello = Hello { record: Some(record.into()), name: text(limits::NAME), ..hello(0) };
    assert!(encode(&Up::Hello(hello)).len() + 200 < limits::LONG_GUEST_MESSAGE);
}

#[test]
fn a_room_that_the_server_never_lost_believes_no_guest_s_record_or_match() {
    let (mut room, ears) = room_of(1);
    room.receive(0, &encode(&Up::Progress(Progress { round: 1, seconds: Some(5) })), 0);
    for round in [1, 2] {
        let record = Some(amended(&ears[0], |record| record.host = id(1)));
        join(
            &mut room,
            1,
            Hello { record, progress: Progress { round, seconds: Some(99) }, ..hello(1) },
        );
        let roster = ears[0].roster();
        assert_eq!((ears[0].record().host, roster.leader, roster.round), (id(0), id(0), 1));
    }
}

#[test]
fn an_empty_room_waits_for_its_host_unless_they_have_left_it() {
    let (mut room, _) = room_of(1);
    room.leave(0, 500);
    assert_eq!([500, 501].map(|more| room.is_over(limits::LINGER + more)), [false, true]);
    let (mut room, _) = room_of(1);
    room.receive(0, &encode(&Up::Leave), 0);
    assert!(room.is_over(0));
}
