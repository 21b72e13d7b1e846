//! What a room remembers, and who may enter it.

use wormcast_duel::Team;
use wormcast_relay::{Refusal, limits};
use wormcast_session::{Choice, Connection, Entry, Kit, Plan, Trouble};

use crate::net::{Client, Net, kit_of, link, plan, small_map};

const FIVE_MINUTES: f64 = 300_000.0;

fn refusal(client: &Client) -> Option<Refusal> {
    match client.online.connection() {
        Connection::Closed(Trouble::Refused(refusal)) => Some(refusal),
        _ => None,
    }
}

/// Long frames play few ticks, so that minutes pass quickly.
fn wait_long(net: &mut Net, milliseconds: f64) {
    let frame = std::mem::replace(&mut net.frame, 250.0);
    net.run(milliseconds);
    net.frame = frame;
}

#[track_caller]
fn assert_is_p1_s_room(net: &Net) {
    for client in &net.clients {
        let online = &client.online;
        assert_eq!((&*online.record().unwrap().host_name, online.plan()), ("P1", Some(&plan(1))));
        assert_eq!(online.is_host(), client.secret == 1);
        assert!(online.kit() == Some(kit_of(&small_map())));
    }
}

#[test]
fn a_friend_who_comes_while_the_host_s_phone_is_away_finds_the_room_as_it_was_set() {
    let mut net = Net::new(1, 30.0);
    net.clients[0].online.propose(&plan(1), Some(kit_of(&small_map())));
    net.run(500.0);
    net.clients[0].frozen_until = net.now + FIVE_MINUTES;
    wait_long(&mut net, 45_000.0);
    let friend = net.add();
    net.run(1000.0);
    let online = &net.clients[friend].online;
    assert!(!online.is_host() && !online.may_take_over() && online.plan() == Some(&plan(1)));
    wait_long(&mut net, FIVE_MINUTES - 40_000.0);
    assert_is_p1_s_room(&net);
}

#[test]
fn the_match_goes_on_whoever_is_first_after_a_restart() {
    for (first, how) in [(0, "kept"), (2, "kept"), (0, "stale"), (2, "stale"), (2, "blank")] {
        let mut net = Net::playing(3, 1, 30.0);
        let secret = net.clients[first].secret;
        let stored = (how != "kept").then(|| net.close(first));
        net.run(6000.0);
        let (id, tick) = (net.clients[1].online.match_id(), net.clients[1].tick());
        net.restart(0.0);
        for client in net.clients.iter_mut().filter(|client| client.secret != secret) {
            client.stalled_until = net.now + 1500.0;
        }
        match (stored, how) {
            (Some(stored), "stale") => _ = net.reopen(stored, link()),
            (Some(_), _) => _ = net.add_as(secret),
            (None, _) => {}
        }
        net.run(6000.0);
        assert_is_p1_s_room(&net);
        for client in &net.clients {
            assert_eq!(client.online.match_id(), id, "{first} {how}");
            assert_eq!(client.seat(), Some(client.secret as usize - 1), "{first} {how}");
            assert!(client.tick() > tick + 120, "{first} {how}");
        }
        net.assert_in_step();
    }
}

#[test]
fn one_who_is_alone_with_bots_reloads_into_the_same_match_and_choices() {
    let mut net = Net::playing(1, 1, 30.0);
    let choice = Choice { team: Some(Team::Moon), loadout: [9, 8, 7, 6, 5], watches: false };
    net.clients[0].online.choose(choice);
    net.run(3000.0);
    let tick = net.clients[0].tick();
    let stored = net.close(0);
    net.restart(2000.0);
    net.reopen(stored, link());
    net.run(4000.0);
    assert_is_p1_s_room(&net);
    assert_eq!((net.clients[0].online.choice(), net.clients[0].seat()), (choice, Some(0)));
    assert!(net.clients[0].tick() > tick + 60);
}

#[test]
fn a_link_to_no_room_makes_none_and_leads_in_once_there_is_one() {
    let mut net = Net::empty(30.0);
    net.add_as(2);
    net.run(3000.0);
    assert_eq!(net.clients[0].online.connection(), Connection::Waiting);
    net.enter(1, link(), Entry::Make(plan(1), kit_of(&small_map())));
    net.run(4000.0);
    assert_is_p1_s_room(&net);
}

#[test]
fn a_lock_and_a_new_link_shut_out_only_strangers_and_outlast_a_restart() {
    for is_lock in [true, false] {
        let mut net = Net::new(3, 30.0);
        let away = net.close(2);
        let host = &mut net.clients[0].online;
        if is_lock {
            host.set_locked(true)
        } else {
            host.renew_link([7; 16])
        }
        net.run(500.0);
        net.restart(500.0);
        net.run(2000.0);
        let new_link = net.clients[1].online.link().clone();
        assert_eq!(new_link == link(), is_lock);
        net.reopen(away, link());
        net.add_as(8);
        net.enter(9, new_link, Entry::Join);
        net.run(1000.0);
        let expected = match is_lock {
            true => [None, Some(Refusal::Locked), Some(Refusal::Locked)],
            false => [None, Some(Refusal::OldLink), None],
        };
        assert_eq!([2, 3, 4].map(|client| refusal(&net.clients[client])), expected);
    }
}

#[test]
fn a_removed_player_stays_out_even_if_they_are_first_after_a_restart() {
    let mut net = Net::new(2, 30.0);
    let id = net.clients[1].online.me();
    let stored = net.close(1);
    net.clients[0].online.remove(id);
    net.run(500.0);
    net.restart(0.0);
    net.clients[0].stalled_until = net.now + 2000.0;
    net.reopen(stored, link());
    net.run(4000.0);
    assert_eq!(refusal(&net.clients[1]), Some(Refusal::Removed));
    assert!(net.clients[0].online.is_host());
}

#[test]
fn a_new_host_has_the_old_one_s_map_and_rules() {
    let mut net = Net::new(2, 30.0);
    net.clients[0].online.propose(&plan(1), Some(kit_of(&small_map())));
    let heir = net.clients[1].online.me();
    net.clients[0].online.hand_over(heir);
    net.run(2000.0);
    assert!(net.clients[0].online.start(1).is_err());
    net.clients[1].online.start(1).unwrap();
    net.run(1500.0);
    let duel = net.clients[0].online.scene().unwrap().confirmed;
    assert_eq!((duel.terrain.width(), duel.rules.worm.health.get()), (400, 40));
}

#[test]
fn without_the_host_a_guest_can_soon_start_matches_and_later_take_over() {
    let mut net = Net::new(2, 30.0);
    let stored = net.close(0);
    net.run(3000.0);
    assert!(!net.clients[0].online.may_start());
    wait_long(&mut net, limits::HOST_AWAY as f64);
    net.clients[0].online.take_over();
    net.clients[0].online.start(1).unwrap();
    net.run(1000.0);
    assert!(net.clients[0].seat().is_some() && !net.clients[0].online.is_host());
    net.clients[0].online.end_match();
    wait_long(&mut net, limits::HOST_GONE as f64);
    assert!(net.clients[0].online.may_take_over());
    net.clients[0].online.take_over();
    net.run(500.0);
    net.restart(0.0);
    net.clients[0].stalled_until = net.now + 1500.0;
    net.reopen(stored, link());
    net.run(4000.0);
    assert_eq!([0, 1].map(|client| net.clients[client].online.is_host()), [true, false]);
}

#[test]
fn a_room_is_listed_only_while_it_is_public_and_open() {
    let mut net = Net::new(2, 30.0);
    let mut listed = vec![net.is_listed()];
    for (client, is_public, is_locked) in [(1, true, false), (0, true, false), (0, true, true)] {
        net.clients[client].online.set_public(is_public);
        net.clients[client].online.set_locked(is_locked);
        net.run(300.0);
        listed.push(net.is_listed());
    }
    assert_eq!(listed, [false, false, true, false]);
}

#[test]
fn chat_a_start_and_a_change_while_the_connection_is_down_all_arrive_once() {
    let mut net = Net::new(2, 30.0);
    net.clients[0].stalled_until = net.now + 9000.0;
    net.clients[0].online.chat("Before");
    net.run(1200.0);
    assert!(net.clients[0].online.is_stalled());
    net.run(6000.0);
    net.clients[0].online.chat("During");
    net.clients[0].online.propose(&Plan { bots: 2, ..Plan::default() }, Some(Kit::plain()));
    net.clients[0].online.start(1).unwrap();
    net.run(6000.0);
    for client in &net.clients {
        let said = client.online.remarks().filter(|remark| remark.name.is_some());
        assert_eq!(said.map(|remark| &*remark.text).collect::<Vec<_>>(), ["Before", "During"]);
        assert_eq!(
            (client.online.scene().unwrap().seats.len(), client.online.plan().unwrap().bots),
            (4, 2)
        );
    }
}

#[test]
fn a_muted_player_is_not_heard_by_the_one_who_muted_them_even_after_a_reload() {
    let mut net = Net::new(3, 30.0);
    net.clients[1].online.chat("Earlier");
    net.run(300.0);
    let id = net.clients[1].online.me();
    net.clients[2].online.set_muted(id, true);
    assert!(!net.clients[2].has_heard("Earlier"));
    let stored = net.close(2);
    net.reopen(stored, link());
    net.run(500.0);
    net.clients[1].online.chat("Later");
    net.run(300.0);
    assert_eq!([0, 2].map(|client| net.clients[client].has_heard("Later")), [true, false]);
}
