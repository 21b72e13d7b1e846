//! Online matches, with everything but sockets.

mod chaos;
mod net;
mod pacing;
mod rooms;
mod seats;

use net::{Net, plan};
use wormcast::{Material, Terrain};
use wormcast_duel::{Button, Input};
use wormcast_relay::{Down, Progress, Refusal, To, Up, decode, encode};
use wormcast_session::{Choice, Connection, Driver, MapKind, Note, Plan, Trouble};

#[test]
fn three_people_and_a_bot_play_by_the_host_s_rules_on_the_host_s_map() {
    let mut net = Net::playing(3, 1, 30.0);
    net.run(10_000.0);
    net.assert_in_step();
    for (index, client) in net.clients.iter().enumerate() {
        let duel = client.online.scene().unwrap().confirmed;
        assert_eq!((client.seat(), duel.state.worms.len()), (Some(index), 4));
        assert_eq!((duel.terrain.width(), duel.rules.worm.health.get()), (400, 40));
        assert!(
            duel.state.tick > 780 && !duel.state.kills.is_empty() && client.longest_wait < 100.0
        );
    }
}

#[test]
fn one_s_own_worm_answers_in_the_tick_of_the_press() {
    let mut net = Net::playing(2, 0, 100.0);
    net.run(2000.0);
    let online = &mut net.clients[1].online;
    let held =
        |online: &wormcast_session::Online| online.scene().unwrap().duel.state.worms[1].facing;
    for (frame, (button, facing)) in (1..).zip([(Button::Left, -1.0), (Button::Right, 1.0)]) {
        online.advance(
            net.now + f64::from(frame) * 34.0,
            |_, _| Input::from_iter([button]),
            |_| {},
        );
        assert_eq!(held(online), facing);
    }
}

#[test]
fn a_late_joiner_gets_every_crater_and_a_worm_while_the_rest_play_on() {
    let mut net = Net::playing(2, 0, 30.0);
    let removed = |net: &Net, client: usize| {
        net.clients[client].online.scene().unwrap().confirmed.state.removed
    };
    while removed(&net, 0) <= 2000 && net.clients[0].tick() < 7200 {
        net.run(1000.0);
    }
    let late = net.add();
    net.run(1000.0);
    assert_eq!(net.clients[late].seat(), Some(2));
    assert!(removed(&net, late) > 2000);
    net.assert_in_step();
    assert!(
        net.clients
            .iter()
            .all(|client| client.longest_wait < 300.0 && client.online.mendings() == 0)
    );
}

#[test]
fn one_who_comes_just_as_a_match_starts_gets_it_too() {
    // A map of noise takes several messages to send.
    let mut chance = wormcast_duel::Chance::new(1, 1);
    let noise =
        Terrain::from_fn(700, 500, |_, _| [Material::AIR, Material::DIRT][chance.pick(2)]).unwrap();
    for frames in 0..20 {
        let mut net = Net::new(1, 30.0);
        let late = net.add();
        net.run(f64::from(frames) * 17.0);
        net.start(&plan(0), &noise);
        net.run(3000.0);
        assert!(net.clients[late].seat().is_some(), "after {frames} frames");
    }
}

#[test]
fn a_latecomer_takes_a_bot_s_worm_and_a_ninth_watches() {
    let mut net = Net::playing(7, 1, 5.0);
    let [eighth, ninth] = [(); 2].map(|()| {
        let client = net.add();
        net.run(1500.0);
        client
    });
    assert_eq!([eighth, ninth].map(|client| net.clients[client].seat()), [Some(7), None]);
    net.assert_in_step();
}

#[test]
fn one_who_chooses_to_watch_gets_no_worm_until_they_choose_to_play() {
    let mut net = Net::playing(2, 0, 20.0);
    let watcher = net.add();
    net.clients[watcher].online.choose(Choice { watches: true, ..Choice::default() });
    net.run(1500.0);
    net.assert_in_step();
    assert_eq!(net.clients[watcher].seat(), None);
    net.clients[watcher].online.choose(Choice::default());
    net.run(2500.0);
    assert_eq!(net.clients[watcher].seat(), Some(2));
}

#[test]
fn when_the_host_leaves_another_takes_over_and_can_start_the_next_match() {
    let mut net = Net::playing(3, 1, 30.0);
    net.leave(0);
    net.run(1000.0);
    net.assert_in_step();
    assert!(
        net.clients[0].online.is_host()
            && net.clients.iter().all(|client| client.longest_wait < 500.0)
    );
    let old = net.clients[1].online.match_id();
    net.clients[0].online.propose(&Plan { map: MapKind::Lakes, ..plan(1) }, None);
    net.clients[0].online.start(1).unwrap();
    net.run(2000.0);
    net.assert_in_step();
    assert_ne!(net.clients[1].online.match_id(), old);
    net.clients[0].online.end_match();
    net.run(500.0);
    assert!(net.clients.iter().all(|client| client.online.is_idle()));
    assert!(net.clients[1].has_heard("P2 ended the match"));
}

#[test]
fn nobody_who_falls_silent_holds_up_the_rest_for_two_seconds_and_they_get_their_seat_back() {
    for (silent, is_line) in [(0, false), (0, true), (2, false), (2, true)] {
        let mut net = Net::playing(3, 0, 75.0);
        let client = &mut net.clients[silent];
        *(if is_line { &mut client.stalled_until } else { &mut client.frozen_until }) =
            net.now + 5000.0;
        net.run(9000.0);
        assert!(net.clients[1].longest_wait < 2000.0, "{silent}: {}", net.clients[1].longest_wait);
        assert_eq!(net.clients[silent].seat(), Some(silent));
        net.assert_in_step();
    }
}

#[test]
fn one_who_is_cut_off_or_reloads_comes_back_to_their_seat() {
    let mut net = Net::playing(3, 0, 30.0);
    net.cut(1);
    net.run(3000.0);
    assert_eq!(net.clients[1].seat(), Some(1));
    net.close(1);
    net.run(3000.0);
    let again = net.add_as(2);
    net.run(3000.0);
    assert_eq!(net.clients[again].seat(), Some(1));
    net.assert_in_step();
}

fn with_wrong_inputs(bytes: Vec<u8>) -> Vec<u8> {
    let Some(Down::From(from, note)) = decode(&bytes) else { return bytes };
    let Some(Note::Inputs { leg, ahead, mut hands }) = decode(&note) else { return bytes };
    hands.fill([Input::from_iter([Button::Up, Button::Fire]); 8]);
    encode(&Down::From(from, encode(&Note::Inputs { leg, ahead, hands })))
}

#[test]
fn a_desync_is_noticed_told_and_resynced() {
    for victim in [2, 0] {
        let mut net = Net::playing(3, 0, 75.0);
        net.clients[victim].tamper = Some(with_wrong_inputs);
        net.run(300.0);
        net.clients[victim].tamper = None;
        net.run(4000.0);
        net.assert_in_step();
        for client in &net.clients {
            assert!(client.online.mendings() > 0);
            assert!(client.has_heard("fell out of step"));
        }
    }
}

#[test]
fn eight_stay_in_step_through_delay_stalls_and_cuts() {
    let mut net = Net::playing(8, 0, 75.0);
    for round in 0..8 {
        let victim = net.chance.pick(8);
        if round % 2 == 0 {
            net.clients[victim].stalled_until = net.now + 1000.0;
        } else {
            net.cut(victim);
        }
        net.run(1500.0);
    }
    net.run(4000.0);
    net.assert_in_step();
    assert!(
        net.clients.iter().all(|client| client.online.mendings() == 0 && client.seat().is_some())
    );
}

#[test]
fn a_guest_cannot_act_as_the_host_or_move_another_s_worm() {
    let mut net = Net::playing(3, 0, 10.0);
    let match_id = net.clients[0].online.match_id();
    let host = net.clients[0].online.me();
    let guest = &mut net.clients[2].online;
    assert!(guest.start(9).is_err());
    guest.remove(host);
    let mut record = guest.record().unwrap().clone();
    (record.host, record.edition.version) = (guest.me(), 999);
    let ending = Up::Send(To::Everyone, encode(&Note::Round(9, None)));
    let boast = Up::Progress(Progress { round: 9, seconds: Some(999) });
    for forged in [ending, boast, Up::Amend(record.into()), Up::TakeOver] {
        net.send(2, encode(&forged), 0.0);
    }
    // Whatever the others hear of the guest's hands on their worms changes nothing.
    net.clients[1].tamper = Some(|bytes| {
        let Some(Down::From(from, note)) = decode(&bytes) else { return bytes };
        let Some(Note::Inputs { leg, ahead, mut hands }) = decode(&note) else { return bytes };
        for hands in &mut hands {
            hands[1] = Input::from_iter([Button::Jump]);
        }
        encode(&Down::From(from, encode(&Note::Inputs { leg, ahead, hands })))
    });
    net.run(2000.0);
    net.assert_in_step();
    for client in &net.clients {
        let online = &client.online;
        assert_eq!(
            (online.match_id(), online.record().unwrap().host, online.mendings()),
            (match_id, host, 0)
        );
    }
}

#[test]
fn the_host_removes_a_player_who_is_told_so_and_whose_worm_plays_on() {
    let mut net = Net::playing(3, 0, 10.0);
    let id = net.clients[2].online.me();
    net.clients[0].online.remove(id);
    net.run(2000.0);
    let removed = net.clients.pop().unwrap();
    assert_eq!(removed.online.connection(), Connection::Closed(Trouble::Refused(Refusal::Removed)));
    assert_eq!(net.clients[0].online.scene().unwrap().seats[2].driver, Driver::Remote(id));
    net.assert_in_step();
}

#[test]
fn chat_reaches_everybody_as_one_short_plain_line_and_pings_are_told() {
    let mut net = Net::new(2, 50.0);
    net.send(
        1,
        encode(&Up::Send(
            To::Everyone,
            encode(&Note::Chat(1, format!("<b>\u{1b}[2J\n{}", "x".repeat(300)))),
        )),
        0.0,
    );
    net.run(2500.0);
    for client in &net.clients {
        let remark = client.online.remarks().last().unwrap();
        assert_eq!(
            (remark.name.as_deref(), &remark.text),
            (Some("P2"), &format!("<b>[2J{}", "x".repeat(94)))
        );
        assert!(
            client
                .online
                .roster()
                .unwrap()
                .members
                .iter()
                .all(|member| (100..220).contains(&member.ping))
        );
    }
}

#[test]
fn play_takes_a_small_part_of_what_a_server_allows() {
    for (people, most) in [(2, [1500, 2000]), (4, [1500, 5500]), (8, [1500, 13_000])] {
        let mut net = Net::playing(people, 0, 5.0);
        net.clients[1].traffic = [0; 2];
        net.run(4000.0);
        let [up, down] = net.clients[1].traffic.map(|bytes| bytes / 4);
        println!("{people} players: {up} bytes a second up, and {down} down");
        assert!(up > 500 && up < most[0] && down < most[1]);
    }
}
