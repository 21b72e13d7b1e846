//! Three play a short match through a room, across a restart of its server, while the input
//! changes what they send and what one of them has stored.
#![no_main]

use std::cell::RefCell;
use std::rc::Rc;

use wormcast::{Material, Terrain};
use wormcast_duel::{Input, Mode, Rules, Terms};
use wormcast_relay::{Down, Line, Refusal, Room, encode};
use wormcast_session::{
    Entry, Heard, Kit, Link, MapKind, Memory, Online, Plan, Role, RoomList, Visitor, Wire,
};

const FRAMES: usize = 64;
const FRAME: f64 = 70.0;

#[derive(Clone, Default)]
struct Inbox(Rc<RefCell<Vec<Heard>>>);

impl Line for Inbox {
    type Message = Vec<u8>;

    fn share(&self, bytes: Vec<u8>) -> Vec<u8> {
        bytes
    }

    fn send(&mut self, message: &Vec<u8>) -> bool {
        self.0.borrow_mut().push(Heard::Message(message.to_vec()));
        true
    }

    fn refuse(self, _: Refusal) {
        self.0.borrow_mut().push(Heard::Closed);
    }
}

/// Five bytes of input are one change: to which message, where from its end, how, and with what.
fn change(message: &mut Vec<u8>, number: u8, input: &[u8]) {
    for &[_, low, high, how, byte] in
        input.as_chunks().0.iter().filter(|change| change[0] == number)
    {
        let Some(last) = message.len().checked_sub(1) else { return };
        let place = last - usize::from(u16::from_le_bytes([low, high])) % message.len();
        match how % 8 {
            0 => message.insert(place, byte),
            1 => drop(message.remove(place)),
            2 => drop(message.splice(place..=place, [0xff, 0xff, 0xff, 0xff, byte & 0xf])),
            _ => message[place] = byte,
        }
    }
}

fn founding() -> Entry {
    let terms = Terms {
        mode: Mode::Zone,
        goal: Some(9),
        has_teams: true,
        ground_falls: true,
        ..Terms::ENDLESS
    };
    let ground = |_, y| if y < 24 { Material::AIR } else { Material::DIRT };
    let map = Terrain::from_fn(90, 48, ground).unwrap();
    let kit = Kit::new(&Rules::parse("worm.health = 9").unwrap(), Some(&map)).unwrap();
    Entry::Make(Plan { map: MapKind::Own, terms, bots: 1, ..Plan::default() }, kit)
}

/// Each has its inbox, its visit, and whether the room has let it in.
fn client(link: &Link, who: u8, entry: Entry) -> (Online, Inbox, u64, bool) {
    let visitor = Visitor { secret: [who; 16], name: "Worm".to_owned(), role: Role::Player };
    (Online::new(link.clone(), visitor, entry), Inbox::default(), 0, false)
}

/// Passes the room's entry in the list to a client.
fn list(room: &Room<Inbox>, link: &Link, input: &[u8]) -> Option<Link> {
    let mut message = encode(&Down::Rooms(room.listed(link.code()).into_iter().collect()));
    change(&mut message, u8::MAX, input);
    let mut list = RoomList::new(link.site().clone());
    list.advance(0.0);
    list.hear(Heard::Message(message), 0.0);
    list.best()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let link = Link::parse("http://127.0.0.1/#room=fuzz-room").unwrap();
    let mut room = Room::default();
    let mut clients = [
        client(&link, 0, founding()),
        client(&link, 1, Entry::Join),
        client(&link, 2, Entry::Join),
    ];
    let mut visits = 0;
    let mut sent = 0_u8;
    for frame in 0..FRAMES {
        let now = frame as f64 * FRAME;
        room.tick(now as u64);
        let [(host, ..), (guest, ..), _] = &mut clients;
        match frame {
            3 => {
                _ = host.start(1);
                host.set_public(true);
                host.chat("Hello");
                guest.rename("虫🐛");
                guest.take_over();
            }
            24 => {
                host.renew_link([1; 16]);
                host.hand_over(guest.me());
            }
            // The server restarts, and the guest reloads.
            30 => {
                room.close(Refusal::ShuttingDown);
                let mut stored = guest.memory().map(|memory| memory.to_bytes()).unwrap_or_default();
                change(&mut stored, u8::MAX - 1, input);
                let entry = Memory::from_bytes(&stored).map_or(Entry::Join, Entry::Return);
                clients[1] = client(&link, 1, entry);
            }
            _ => {}
        }
        // The third comes in mid-match.
        for (online, inbox, visit, has_joined) in
            clients.iter_mut().take(if frame < 15 { 2 } else { 3 })
        {
            for heard in inbox.0.take() {
                online.hear(heard, now);
            }
            online.advance(
                now,
                |duel, seat| Input::from_bits((duel.state.tick / 9 * 37) as u16 + seat as u16),
                |duel| drop(duel.standings()),
            );
            for wire in online.take_wires() {
                match wire {
                    Wire::Open(_) => {
                        visits += 1;
                        (*inbox, *visit, *has_joined) = (Inbox::default(), visits, false);
                        inbox.0.borrow_mut().push(Heard::Opened);
                    }
                    Wire::Close => room.leave(*visit, now as u64),
                    Wire::Send(mut message) => {
                        sent = sent.wrapping_add(1);
                        change(&mut message, sent, input);
                        if std::mem::replace(has_joined, true) {
                            room.receive(*visit, &message, now as u64);
                        } else {
                            room.join(*visit, &message, inbox.clone(), now as u64);
                        }
                    }
                }
            }
        }
    }
    // Left alone, it must come to a match of four, or the changes would be reaching nothing.
    let has_match = clients[2].0.scene().is_some_and(|scene| scene.seats.len() == 4);
    let is_whole = list(&room, &link, input).is_some() && has_match && clients[1].0.is_host();
    assert!(input.len() >= 5 || is_whole);
});
