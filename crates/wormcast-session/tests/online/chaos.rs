//! Joins, reloads, closed tabs, stalls and restarts, mixed at random with all that a host can do.

use std::collections::BTreeSet;

use wormcast::{Material, Terrain};
use wormcast_duel::Chance;
use wormcast_relay::{PeerId, Record};
use wormcast_session::{Connection, Driver, Entry, Kit, Link, Plan, Trouble};

use crate::net::{Client, Net, Stored, kit_of, link, plan};

const PEOPLE: u8 = 4;
const EVENTS: usize = 14;

/// All that only the host may change.
type Settings = (PeerId, Vec<u8>, [bool; 2], String, Vec<PeerId>);

fn settings_of(record: &Record) -> Settings {
    let Record { host, settings, is_public, is_locked, key, removed, .. } = record.clone();
    (host, settings, [is_public, is_locked], key, removed)
}

struct Run<'a> {
    net: Net,
    kits: &'a [Kit],
    /// Those that hosts have asked for, in order.
    asked: Vec<Settings>,
    link: Link,
    closed: Vec<Stored>,
    invited: u8,
    story: Vec<String>,
}

impl Run<'_> {
    fn pick(&mut self, count: usize) -> usize {
        self.net.chance.pick(count)
    }

    fn happen(&mut self) {
        let (kind, who) = (self.pick(14), self.pick(self.net.clients.len().max(1)));
        let long = [300.0, 1500.0, 9000.0, 45_000.0, 300_000.0][self.pick(9) % 5];
        let secret = self.net.clients.get(who).map(|client| client.secret);
        self.story.push(format!("{:.0}: event {kind} to {secret:?} for {long}", self.net.now));
        let until = self.net.now + long;
        match (kind, self.net.clients.get_mut(who)) {
            (0..3, _) if self.invited < PEOPLE => {
                self.invited += 1;
                self.net.enter(self.invited, self.link.clone(), Entry::Join);
            }
            (0..3, _) => {
                _ = self.closed.pop().map(|stored| self.net.reopen(stored, self.link.clone()))
            }
            (3, Some(_)) => {
                let stored = self.net.close(who);
                self.net.reopen(stored, self.link.clone());
            }
            (4, Some(_)) => self.closed.insert(0, self.net.close(who)),
            (5, Some(client)) => client.frozen_until = until,
            (6, Some(client)) => client.stalled_until = until,
            (7, Some(_)) => self.net.cut(who),
            (8 | 9, _) => {
                self.net.restart(long.min(3000.0));
                for client in &mut self.net.clients {
                    let delay = f64::from(self.net.chance.share()) * 5000.0;
                    client.stalled_until = client.stalled_until.max(self.net.now + delay);
                }
            }
            _ => self.act_as_host(),
        }
    }

    fn act_as_host(&mut self) {
        let (act, number) = (self.pick(10), self.pick(200));
        let now = self.net.now;
        let mut awake = self.net.clients.iter_mut().filter(|client| client.frozen_until <= now);
        let Some(online) =
            awake.find(|client| client.online.is_host()).map(|host| &mut host.online)
        else {
            return;
        };
        let Some(members) = online.roster().map(|roster| &roster.members) else { return };
        let other = members[number % members.len()].id;
        match act {
            0 | 1 => online.propose(&plan(number % 2), Some(self.kits[number % 3].clone())),
            2..5 => _ = online.start(number as u64),
            5 => online.hand_over(other),
            6 => online.set_locked(number % 2 == 0),
            7 => online.renew_link([number as u8; 16]),
            8 if number < 60 => online.remove(other),
            8 => online.set_public(number % 2 == 0),
            _ => online.end_match(),
        }
        self.story.push(format!("the host does {act} with {number}"));
        self.asked.push(settings_of(online.record().unwrap()));
        self.link = online.link().clone();
    }

    /// What must hold at every moment.
    fn check(&self) -> Result<(), String> {
        for client in &self.net.clients {
            if client.online.record().is_some_and(|own| !self.asked.contains(&settings_of(own))) {
                return Err(format!("P{} has settings that nobody asked for", client.secret));
            }
            let seats = client.online.scene().map_or(&[][..], |scene| scene.seats);
            let people = seats.iter().filter(|seat| !matches!(seat.driver, Driver::Bot(_)));
            let drivers: Vec<_> = people.map(|seat| format!("{:?}", seat.driver)).collect();
            if BTreeSet::from_iter(&drivers).len() < drivers.len() {
                return Err("somebody has two worms".to_owned());
            }
        }
        Ok(())
    }

    /// What must hold once everybody is back. Returns whether a match is being played.
    fn settle(&mut self) -> Result<bool, String> {
        while let Some(stored) = self.closed.pop() {
            self.net.reopen(stored, self.link.clone());
        }
        for client in &mut self.net.clients {
            (client.frozen_until, client.stalled_until) = (0.0, 0.0);
        }
        self.net.run(10_000.0);
        // One whose very first try met no server is told so, and tries again.
        let has_failed =
            |client: &Client| client.online.connection() == Connection::Closed(Trouble::NoServer);
        while let Some(client) = self.net.clients.iter().position(has_failed) {
            let stored = self.net.close(client);
            self.net.reopen(stored, self.link.clone());
        }
        self.net.run(15_000.0);
        // One who has an old link is told so only once the room has recovered.
        if self.net.clients.iter().any(|client| client.online.connection() == Connection::Waiting) {
            self.net.run(65_000.0);
        }
        self.check()?;
        let last = self.asked.last().unwrap();
        let is_out = |connection| matches!(connection, Connection::Closed(_));
        let clients: Vec<_> =
            self.net.clients.iter().filter(|client| !is_out(client.online.connection())).collect();
        if clients.iter().filter(|client| client.online.is_host()).count() != 1 {
            return Err("there is not one host".to_owned());
        }
        let first = &clients[0].online;
        for client in &clients {
            let online = &client.online;
            let faults = [
                (online.record().map(settings_of).as_ref() != Some(last), "has old settings"),
                (last.4.contains(&online.me()), "is in, though removed"),
                (online.roster().is_none_or(|own| own.members.len() != clients.len()), "is apart"),
                (online.match_id() != first.match_id(), "has another match"),
                (online.scene().is_some() != client.seat().is_some(), "has no worm"),
                (online.mendings() > 0, "saw a desync"),
                // Only one who was put out can have taken the last copy away.
                (
                    clients.len() == self.net.clients.len()
                        && (online.kit().is_none() || online.is_starting()),
                    "lacks the map or the match",
                ),
            ];
            if let Some((_, fault)) = faults.iter().find(|fault| fault.0) {
                return Err(format!("P{} {fault}", client.secret));
            }
        }
        Ok(first.scene().is_some())
    }

    fn play(&mut self) -> Result<bool, String> {
        for _ in 0..EVENTS {
            self.happen();
            for _ in 0..[0, 1, 2, 5, 10, 25][self.pick(6)] {
                self.net.run(self.net.frame);
                self.check()?;
            }
            if self.pick(60) == 0 {
                self.net.run(50_000.0);
            }
        }
        self.settle()
    }
}

/// Frames of over 200 ms play one tick each, which leaves the time to the room's own work.
fn play_all(seeds: std::ops::Range<u64>, frame: f64) {
    let floor = |_, y| if y < 24 { Material::AIR } else { Material::ROCK };
    let kits = [90, 100, 110].map(|width| kit_of(&Terrain::from_fn(width, 32, floor).unwrap()));
    let mut matches = 0;
    for seed in seeds.clone() {
        let mut net = Net::empty(30.0);
        (net.chance, net.frame, net.is_lively) = (Chance::new(seed, 1), frame, false);
        let plan = Plan { terms: wormcast_duel::Terms::ENDLESS, ..plan(0) };
        net.enter(1, link(), Entry::Make(plan, kits[0].clone()));
        net.run(1500.0);
        let asked = vec![settings_of(net.clients[0].online.record().unwrap())];
        let (closed, story) = Default::default();
        let mut run = Run { net, kits: &kits, asked, link: link(), closed, invited: 1, story };
        match run.play() {
            Ok(has_match) => matches += u64::from(has_match),
            Err(fault) => panic!("seed {seed}: {fault}, after {:#?}", run.story),
        }
    }
    assert!(matches * 4 > seeds.end - seeds.start, "only {matches} runs ended in a match");
}

#[test]
fn no_mix_of_troubles_splits_a_room_changes_its_host_or_settings_or_gives_two_worms() {
    play_all(0..2000, 210.0);
}

#[test]
fn nor_does_any_with_matches_at_full_speed() {
    play_all(2000..2040, 50.0);
}
