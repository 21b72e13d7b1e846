//! A room and its clients in made-up time, on lines that can be slow, stall and be cut.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use wormcast::{Material, Terrain};
use wormcast_duel::{Bot, Chance, Duel, Input, Rules, Strength, Terms};
use wormcast_relay::{Down, Line, Refusal, Room, encode, limits};
use wormcast_session::{
    Entry, Heard, Kit, Link, MapKind, Memory, Online, Plan, Role, Visitor, Wire,
};

const FRAME: f64 = 1000.0 / 60.0;

/// What the room has sent down one connection, and not yet put on its way.
#[derive(Clone, Default)]
pub struct Outbox(Rc<RefCell<Vec<Heard>>>);

impl Line for Outbox {
    type Message = Vec<u8>;

    fn share(&self, bytes: Vec<u8>) -> Vec<u8> {
        bytes
    }

    fn send(&mut self, message: &Vec<u8>) -> bool {
        self.0.borrow_mut().push(Heard::Message(message.to_vec()));
        true
    }

    fn refuse(mut self, refusal: Refusal) {
        self.send(&encode(&Down::Refused(refusal)));
        self.0.borrow_mut().push(Heard::Closed);
    }
}

/// Each message has the time at which it arrives.
struct Cable {
    visit: u64,
    outbox: Outbox,
    has_joined: bool,
    up: VecDeque<(f64, Vec<u8>)>,
    down: VecDeque<(f64, Heard)>,
}

impl Cable {
    /// The visit 0 leads to no server.
    fn new(visit: u64, first: (f64, Heard)) -> Self {
        let (up, down) = (VecDeque::new(), [first].into());
        Self { visit, outbox: Outbox::default(), has_joined: visit == 0, up, down }
    }
}

pub struct Client {
    pub online: Online,
    pub secret: u8,
    /// The checksum of each tick that it has confirmed, as it last did.
    pub confirmed: BTreeMap<u32, u64>,
    /// Nothing moves on its line until then; and it does nothing at all until then.
    pub stalled_until: f64,
    pub frozen_until: f64,
    /// The bytes that its line can send each millisecond, and when that will have sent all it has.
    pub uplink: f64,
    sent_at: f64,
    /// The longest that a message has waited for that, in milliseconds.
    pub longest_backlog: f64,
    /// It changes what comes down the line.
    pub tamper: Option<fn(Vec<u8>) -> Vec<u8>>,
    /// The longest that its match has stood still, in milliseconds.
    pub longest_wait: f64,
    /// The bytes that it has sent, and received.
    pub traffic: [usize; 2],
    moved: (u32, f64),
    bot: Option<Bot>,
    cable: Option<Cable>,
}

pub struct Net {
    pub now: f64,
    pub clients: Vec<Client>,
    /// Each way, in milliseconds. Jitter adds up to half as much again.
    pub delay: f64,
    pub chance: Chance,
    /// The milliseconds between frames.
    pub frame: f64,
    /// Whether people play, and every tick's checksum is noted. It is slow.
    pub is_lively: bool,
    room: Room<Outbox>,
    /// No connection opens before this.
    started_at: f64,
    visits: u64,
    ticked_at: f64,
}

/// What a closed page has left on its device.
#[derive(Clone)]
pub struct Stored {
    pub secret: u8,
    memory: Option<Vec<u8>>,
    kits: Vec<Kit>,
}

pub fn link() -> Link {
    Link::parse("http://127.0.0.1/#room=test-room").unwrap()
}

pub fn kit_of(map: &Terrain) -> Kit {
    Kit::new(&Rules::parse("worm.health = 40").unwrap(), Some(map)).unwrap()
}

/// Sand over a pool in a bank of dirt: both move as soon as anything is dug.
pub fn small_map() -> Terrain {
    let ground = |x: i32, y: i32| match (x, y) {
        (_, ..50) => Material::AIR,
        (100..160, ..80) => Material::SAND,
        (200..260, 90..120) => Material::AIR,
        _ => Material::DIRT,
    };
    let mut terrain = Terrain::from_fn(400, 200, ground).unwrap();
    terrain.pour(wormcast::Rect::new(200, 90, 60, 30));
    terrain
}

pub fn plan(bots: usize) -> Plan {
    let terms = Terms { ground_falls: true, ..Terms::ENDLESS };
    Plan { map: MapKind::Own, own_map_name: "Test".to_owned(), terms, bots, ..Plan::default() }
}

impl Net {
    pub fn empty(delay: f64) -> Self {
        Self {
            now: 0.0,
            clients: Vec::new(),
            delay,
            chance: Chance::new(1, 1),
            frame: FRAME,
            is_lively: true,
            room: Room::default(),
            started_at: 0.0,
            visits: 0,
            ticked_at: 0.0,
        }
    }

    /// The first of the people makes the room.
    pub fn new(people: usize, delay: f64) -> Self {
        let mut net = Self::empty(delay);
        net.enter(1, link(), Entry::Make(Plan::default(), Kit::plain()));
        for _ in 1..people {
            net.run(delay * 3.0 + 50.0);
            net.add();
        }
        net.run(1000.0);
        net
    }

    /// One whose match has been going for two seconds.
    pub fn playing(people: usize, bots: usize, delay: f64) -> Self {
        let mut net = Self::new(people, delay);
        net.start(&plan(bots), &small_map());
        net.run(2000.0);
        net
    }

    /// The first client starts a match.
    pub fn start(&mut self, plan: &Plan, map: &Terrain) {
        self.clients[0].online.propose(plan, Some(kit_of(map)));
        self.clients[0].online.start(7).unwrap();
    }

    pub fn add(&mut self) -> usize {
        self.add_as(self.visits as u8 + 1)
    }

    /// The same `secret` is the same person.
    pub fn add_as(&mut self, secret: u8) -> usize {
        self.enter(secret, link(), Entry::Join)
    }

    pub fn enter(&mut self, secret: u8, link: Link, entry: Entry) -> usize {
        let visitor =
            Visitor { secret: [secret; 16], name: format!("P{secret}"), role: Role::Player };
        self.clients.push(Client {
            online: Online::new(link, visitor, entry),
            secret,
            confirmed: BTreeMap::new(),
            stalled_until: 0.0,
            frozen_until: 0.0,
            uplink: f64::INFINITY,
            sent_at: 0.0,
            longest_backlog: 0.0,
            tamper: None,
            longest_wait: 0.0,
            traffic: [0; 2],
            moved: (0, self.now),
            bot: None,
            cable: None,
        });
        self.clients.len() - 1
    }

    /// Closes a client's tab.
    pub fn close(&mut self, client: usize) -> Stored {
        self.cut(client);
        let Client { online, secret, .. } = self.clients.remove(client);
        let memory = online.memory().map(|memory| memory.to_bytes());
        Stored { secret, memory, kits: online.kits().to_vec() }
    }

    /// Opens the `link` on a device that has been in the room.
    pub fn reopen(&mut self, stored: Stored, link: Link) -> usize {
        let memory = stored.memory.map(|bytes| Memory::from_bytes(&bytes).unwrap());
        let client = self.enter(stored.secret, link, memory.map_or(Entry::Join, Entry::Return));
        stored.kits.into_iter().for_each(|kit| self.clients[client].online.add_kit(kit));
        client
    }

    /// The server loses all that it knew, and is down for so many milliseconds.
    pub fn restart(&mut self, downtime: f64) {
        self.room = Room::default();
        self.started_at = self.now + downtime;
        for client in &mut self.clients {
            if let Some(cable) = &mut client.cable {
                // A line that is stalled learns of it only later.
                *cable = Cable::new(0, (self.now, Heard::Closed));
            }
        }
    }

    fn server_time(&self) -> u64 {
        (self.now - self.started_at) as u64
    }

    pub fn is_listed(&self) -> bool {
        self.room.listed("test-room").is_some()
    }

    /// Both ends learn at once that the line has gone.
    pub fn cut(&mut self, client: usize) {
        if let Some(cable) = self.clients[client].cable.take() {
            self.room.leave(cable.visit, self.server_time());
            self.clients[client].online.hear(Heard::Closed, self.now);
        }
    }

    /// A client chooses to leave the room.
    pub fn leave(&mut self, client: usize) {
        let Client { online, cable, .. } = self.clients.remove(client);
        let visit = cable.unwrap().visit;
        for wire in online.leave() {
            if let Wire::Send(bytes) = wire {
                self.room.receive(visit, &bytes, self.server_time());
            }
        }
    }

    pub fn run(&mut self, milliseconds: f64) {
        for _ in 0..(milliseconds / self.frame) as u32 {
            self.now += self.frame;
            if self.now >= self.ticked_at + limits::TICK as f64 {
                self.ticked_at = self.now;
                self.room.tick(self.server_time());
            }
            for client in 0..self.clients.len() {
                self.carry(client);
                if self.now >= self.clients[client].frozen_until {
                    self.clients[client].frame(self.now, self.is_lively);
                    self.obey(client);
                }
            }
        }
    }

    fn arrival(&mut self) -> f64 {
        self.now + self.delay * (1.0 + f64::from(self.chance.share()) / 2.0)
    }

    fn carry(&mut self, client: usize) {
        let (arrival, server_time) = (self.arrival(), self.server_time());
        let client = &mut self.clients[client];
        let Some(cable) = client.cable.as_mut().filter(|_| self.now >= client.stalled_until) else {
            return;
        };
        while let Some((_, bytes)) = cable.up.pop_front_if(|message| message.0 <= self.now) {
            client.traffic[0] += bytes.len();
            if std::mem::replace(&mut cable.has_joined, true) {
                self.room.receive(cable.visit, &bytes, server_time);
            } else {
                self.room.join(cable.visit, &bytes, cable.outbox.clone(), server_time);
            }
        }
        cable.down.extend(cable.outbox.0.take().into_iter().map(|heard| (arrival, heard)));
        while let Some((_, mut heard)) =
            cable.down.pop_front_if(|message| message.0.max(client.frozen_until) <= self.now)
        {
            if let Heard::Message(bytes) = &mut heard {
                client.traffic[1] += bytes.len();
                *bytes = client.tamper.unwrap_or(|bytes| bytes)(std::mem::take(bytes));
            }
            client.online.hear(heard, self.now);
        }
    }

    fn obey(&mut self, client: usize) {
        let arrival = self.arrival();
        for wire in self.clients[client].online.take_wires() {
            match wire {
                Wire::Send(bytes) => self.send(client, bytes, arrival),
                Wire::Close => {
                    if let Some(cable) = self.clients[client].cable.take() {
                        self.room.leave(cable.visit, self.server_time());
                    }
                }
                Wire::Open(_) => {
                    self.visits += 1;
                    let cable = match self.now < self.started_at {
                        true => Cable::new(0, (arrival, Heard::Closed)),
                        false => Cable::new(self.visits, (arrival, Heard::Opened)),
                    };
                    self.clients[client].cable = Some(cable);
                }
            }
        }
    }

    pub fn send(&mut self, client: usize, bytes: Vec<u8>, arrival: f64) {
        let client = &mut self.clients[client];
        client.sent_at = client.sent_at.max(self.now) + bytes.len() as f64 / client.uplink;
        let backlog = client.sent_at - self.now;
        client.longest_backlog = client.longest_backlog.max(backlog);
        if let Some(cable) = &mut client.cable {
            cable.up.push_back((arrival + backlog, bytes));
        }
    }

    /// Runs for two seconds more, in which all confirm the same ticks alike.
    #[track_caller]
    pub fn assert_in_step(&mut self) {
        let from = self.clients.iter().map(Client::tick).max().unwrap();
        self.run(2000.0);
        let to = self.clients.iter().map(Client::tick).min().unwrap();
        assert!(to > from + 60, "from tick {from} it came only to {to}");
        for client in &self.clients {
            assert!(
                client
                    .confirmed
                    .range(from + 1..=to)
                    .eq(self.clients[0].confirmed.range(from + 1..=to))
            );
        }
    }
}

impl Client {
    fn frame(&mut self, now: f64, is_lively: bool) {
        let buttons = |duel: &Duel, seat| match is_lively {
            true => self.bot.get_or_insert_with(|| Bot::new(seat, Strength::Hard, 1)).input(duel),
            false => Input::default(),
        };
        self.online.advance(now, buttons, |duel| {
            if is_lively {
                self.confirmed.insert(duel.state.tick, duel.checksum());
            }
        });
        let tick = self.online.scene().map(|scene| scene.duel.state.tick);
        if tick != Some(self.moved.0) {
            self.moved = (tick.unwrap_or(u32::MAX), now);
        }
        self.longest_wait = self.longest_wait.max(now - self.moved.1);
    }

    pub fn tick(&self) -> u32 {
        self.online.scene().expect("it has a match").confirmed.state.tick
    }

    pub fn has_heard(&self, text: &str) -> bool {
        self.online.remarks().any(|remark| !remark.is_pending && remark.text.contains(text))
    }

    pub fn seat(&self) -> Option<usize> {
        self.online
            .scene()?
            .own_worms()
            .first()
            .copied()
            .filter(|_| self.online.is_playing(self.online.me()))
    }
}
