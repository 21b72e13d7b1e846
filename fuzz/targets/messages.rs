//! Three play a short match through a room, while the input changes what they send.
#![no_main]

use std::cell::RefCell;
use std::rc::Rc;

use wormcast::{Material, Terrain};
use wormcast_duel::{Input, Mode, Strength, Terms};
use wormcast_relay::{Line, Refusal, Room};
use wormcast_session::{Heard, Link, Map, Online, Plan, Wire};

const FRAMES: usize = 40;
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

fn start(host: &mut Online) {
    let terms = Terms { mode: Mode::Zone, goal: Some(9), has_teams: true, ground_falls: true };
    let rules = "worm.health = 9".to_owned();
    host.propose(Plan { map: "Own".to_owned(), terms, bots: 1, strength: Strength::Hard, rules });
    let ground = |_, y| if y < 24 { Material::AIR } else { Material::DIRT };
    host.start(Map::Own(Terrain::from_fn(90, 48, ground).unwrap()), 1).unwrap();
    host.chat("Hello");
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let link = Link::parse("http://127.0.0.1/#room=fuzz-room").unwrap();
    let mut room = Room::new(link.code());
    // Each has its inbox, its visit, and whether the room has let it in.
    let mut clients = [0, 1, 2]
        .map(|who| (Online::new(link.clone(), [who; 16], "Worm"), Inbox::default(), 0, false));
    let mut visits = 0;
    let mut sent = 0_u8;
    for frame in 0..FRAMES {
        let now = frame as f64 * FRAME;
        room.tick(now as u64);
        if frame == 3 {
            start(&mut clients[0].0);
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
    assert!(input.len() >= 5 || clients[2].0.scene().is_some_and(|scene| scene.seats.len() == 4));
});
