//! The menus of online play, with a room in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use wormcast_duel::Rules;
use wormcast_relay::{Line, Refusal, Room};
use wormcast_screen::{Event, Network, Options, Request, RoomStore};
use wormcast_session::{Heard, Link, Wire};

use crate::player::{Player, floor};

/// A device's secret, and its rooms.
#[derive(Default)]
pub struct Device(u8, RefCell<BTreeMap<String, Vec<u8>>>);

impl RoomStore for Device {
    fn device_secret(&self) -> [u8; 16] {
        [self.0; 16]
    }

    fn recall(&self, code: &str) -> Option<Vec<u8>> {
        self.1.borrow().get(code).cloned()
    }

    fn keep(&self, code: &str, bytes: Option<&[u8]>) {
        self.1.borrow_mut().remove(code);
        self.1.borrow_mut().extend(bytes.map(|bytes| (code.to_owned(), bytes.to_vec())));
    }
}

#[derive(Clone, Default)]
struct Inbox(Rc<RefCell<Vec<Heard>>>);

impl Line for Inbox {
    type Message = Vec<u8>;

    fn share(&self, bytes: Vec<u8>) -> Vec<u8> {
        bytes
    }

    fn send(&mut self, message: &Vec<u8>) -> bool {
        self.0.borrow_mut().push(Heard::Message(message.clone()));
        true
    }

    fn refuse(self, _: Refusal) {
        self.0.borrow_mut().push(Heard::Closed);
    }
}

/// People in one room. Each has an inbox, and whether it has said hello.
#[derive(Default)]
struct Party {
    room: Room<Inbox>,
    people: Vec<(Player, Inbox, bool)>,
    now: u64,
}

fn window(device: Rc<Device>) -> Player {
    let network = Some(Network { page: None, server: None, store: device, secret: || [0; 16] });
    Player::new(Options { network, is_window: true, ..Options::default() })
}

fn answer(player: &mut Player, text: &str) {
    text.chars().for_each(|letter| player.app.handle(Event::Typed(letter)));
    player.keys("Enter");
}

fn link() -> Link {
    Link::parse("http://127.0.0.1:1/#room=aaaaaaaaaaaaaaaa").unwrap()
}

impl Party {
    fn of_host_and_guest(guest: Rc<Device>) -> Self {
        let mut host = window(Rc::default());
        host.keys("ArrowDown*2 Enter");
        answer(&mut host, "http://127.0.0.1:1");
        host.keys("ArrowDown Enter");
        answer(&mut host, "Ann");
        let mut guest = window(guest);
        guest.app.join(Ok(link()));
        answer(&mut guest, "Bob");
        let mut party = Self::default();
        party.add(host);
        party.add(guest);
        party
    }

    fn add(&mut self, player: Player) {
        self.people.push((player, Inbox::default(), false));
        self.run();
    }

    fn run(&mut self) {
        for _ in 0..20 {
            self.now += 16;
            for (visit, (player, inbox, has_joined)) in (1..).zip(&mut self.people) {
                player.skip(1);
                inbox.0.take().into_iter().for_each(|heard| player.app.hear(heard, player.now));
                for request in player.app.take_requests() {
                    match request {
                        Request::Wire(Wire::Open(_)) => *inbox.0.borrow_mut() = vec![Heard::Opened],
                        Request::Wire(Wire::Send(bytes)) if std::mem::replace(has_joined, true) => {
                            self.room.receive(visit, &bytes, self.now);
                        }
                        Request::Wire(Wire::Send(hello)) => {
                            self.room.join(visit, &hello, inbox.clone(), self.now);
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    fn keys(&mut self, person: usize, names: &str) -> &mut Player {
        self.people[person].0.keys(names);
        self.run();
        &mut self.people[person].0
    }
}

#[test]
fn a_window_asks_where_and_says_if_nobody_answers() {
    let mut player = window(Rc::default());
    player.keys("ArrowDown*2 Enter KeyM");
    answer(&mut player, "http://127.0.0.1:1");
    player.wait(1);
    let opening = Request::Wire(Wire::Open("ws://127.0.0.1:1/rooms/".to_owned()));
    assert!(player.app.take_requests().contains(&opening));
    assert!(player.app.settings().to_text().contains("muted = false"));
    player.app.hear(Heard::Closed, 20.0);
    assert_eq!(player.app.title(), "Not connected");
}

#[test]
fn only_the_host_s_files_change_the_room_and_a_guest_is_told_so() {
    let mut party = Party::of_host_and_guest(Rc::new(Device(1, RefCell::default())));
    for (person, is_used) in [(1, false), (0, true)] {
        let app = &mut party.people[person].0.app;
        app.open_map(floor().unwrap());
        app.play(0.0);
        assert_eq!(app.notice().unwrap().contains("Only the host"), !is_used);
        app.use_rules("mine.toml", Rules::parse("worm.health = 7").unwrap());
        assert_eq!(app.notice().unwrap().contains("only the host"), !is_used);
        party.run();
        let online = party.people[1].0.app.online().unwrap();
        assert_eq!(online.plan().unwrap().map_name() == "mine.wcmap", is_used);
        assert_eq!(online.rules().worm.health.get() == 7, is_used);
    }
    // Turning away from the own map and back loses neither it nor the rules.
    party.keys(0, "ArrowDown*5 Enter ArrowDown*4 ArrowRight");
    party.keys(0, "ArrowLeft ArrowUp*4 Enter");
    (0..10).for_each(|_| party.run());
    let duel = party.people[1].0.app.scene().unwrap().duel;
    assert_eq!((duel.terrain.width(), duel.rules.worm.health.get()), (400, 7));
}

#[test]
fn a_player_who_opens_the_link_again_is_asked_nothing_and_has_their_name_and_team() {
    let device = Rc::new(Device(1, RefCell::default()));
    let mut party = Party::of_host_and_guest(device.clone());
    let guest = party.keys(1, "ArrowDown*3 Enter ArrowDown*7 ArrowRight ArrowUp Enter Delete");
    answer(guest, "小虫🐛");
    party.run();
    let choice = party.people[1].0.app.online().unwrap().choice();
    let mut again = window(device);
    again.app.join(Ok(link()));
    party.add(again);
    let app = &party.people[2].0.app;
    let members = &app.online().unwrap().roster().unwrap().members;
    assert_eq!(members.iter().map(|member| &*member.name).collect::<Vec<_>>(), ["Ann", "小虫🐛"]);
    assert!(
        app.title() == "Room" && choice.team.is_some() && app.online().unwrap().choice() == choice
    );
}
