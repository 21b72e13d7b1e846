//! Who gets which worm.

use wormcast_duel::{Mode, Team, Terms};
use wormcast_session::{Choice, Driver, Plan, StartError};

use crate::net::{Net, link, plan, small_map};

fn names(net: &Net) -> Vec<String> {
    net.clients[0].online.scene().unwrap().seats.iter().map(|seat| seat.name.clone()).collect()
}

#[test]
fn a_match_in_which_all_are_in_one_team_is_refused() {
    let mut net = Net::new(2, 20.0);
    for client in &mut net.clients {
        client.online.choose(Choice { team: Some(Team::Sun), ..Choice::default() });
    }
    net.run(200.0);
    let terms = Terms { has_teams: true, ..Terms::ENDLESS };
    net.clients[0].online.propose(&Plan { terms, ..Plan::default() }, None);
    assert!(matches!(net.clients[0].online.start(1), Err(StartError::OneTeam)));
}

#[test]
fn a_latecomer_never_gets_a_worm_that_is_out() {
    let terms = Terms { mode: Mode::LastAlive, goal: Some(1), ..Terms::ENDLESS };
    let out = |net: &Net| -> Vec<_> {
        let worms = &net.clients[0].online.scene().unwrap().confirmed.state.worms;
        (0..8).filter(|&seat| worms[seat].is_out()).collect()
    };
    let mut net = Net::new(1, 5.0);
    net.start(&Plan { terms, ..plan(7) }, &small_map());
    // The first bot's worm is the one that a latecomer would otherwise get.
    let has_case = (0..20).any(|seed| {
        net.clients[0].online.start(seed).unwrap();
        net.run(500.0);
        while out(&net).len() < 3 && net.clients[0].tick() < 3000 {
            net.run(50.0);
        }
        out(&net).contains(&1)
    });
    let (out_before, late) = (out(&net), net.add());
    net.run(1500.0);
    assert!(has_case && !out_before.contains(&net.clients[late].seat().unwrap()));
}

#[test]
fn a_bot_takes_the_worm_of_a_leader_who_watches_and_gives_it_back() {
    let mut net = Net::playing(2, 0, 20.0);
    // Its own buttons do nothing from now on.
    net.is_lively = false;
    net.clients[0].online.choose(Choice { watches: true, ..Choice::default() });
    net.run(1000.0);
    let shots = (0..300).filter(|_| {
        net.run(50.0);
        let state = &net.clients[1].online.scene().unwrap().confirmed.state;
        state.shots.iter().any(|shot| shot.owner == 0 && shot.age < 5)
    });
    assert!(shots.count() > 0 && net.clients[0].seat().is_none());
    net.clients[0].online.choose(Choice::default());
    net.run(1000.0);
    assert_eq!(net.clients[0].seat(), Some(0));
}

#[test]
fn a_worm_is_kept_for_one_who_has_closed_the_tab_but_not_for_one_who_has_left() {
    let mut net = Net::playing(9, 0, 5.0);
    let stored = net.close(1);
    net.run(2500.0);
    assert_eq!(net.clients[7].seat(), None);
    let back = net.reopen(stored, link());
    net.leave(1);
    net.run(2500.0);
    assert_eq!([back - 1, 6].map(|client| net.clients[client].seat()), [Some(1), Some(2)]);
}

#[test]
fn bots_that_give_way_keep_the_number_of_worms() {
    let mut net = Net::new(1, 5.0);
    net.start(&Plan { bots_give_way: true, ..plan(3) }, &small_map());
    let counts = [(); 4].map(|()| {
        net.run(1500.0);
        let seats = net.clients[0].online.scene().unwrap().seats;
        let bots = seats.iter().filter(|seat| matches!(seat.driver, Driver::Bot(_))).count();
        let counts = (seats.len(), bots);
        net.add();
        counts
    });
    assert_eq!(counts, [(3, 2), (3, 1), (3, 0), (4, 0)]);
}

#[test]
fn a_new_name_shows_in_the_match_and_equal_names_are_told_apart() {
    let mut net = Net::playing(3, 0, 20.0);
    for client in [1, 2] {
        net.clients[client].online.rename("虫🐛");
        net.run(1500.0);
    }
    assert_eq!(names(&net), ["P1", "虫🐛", "虫🐛 2"]);
}

#[test]
fn weapons_change_at_the_next_match_and_not_when_somebody_joins() {
    let mut net = Net::playing(2, 0, 20.0);
    let loadout = [9, 8, 7, 6, 5];
    net.clients[1].online.choose(Choice { loadout, ..Choice::default() });
    let has_them = |net: &Net| {
        net.clients[0].online.scene().unwrap().confirmed.state.worms[1].entrant.loadout == loadout
    };
    net.add();
    net.run(1500.0);
    assert!(!has_them(&net));
    net.clients[0].online.start(2).unwrap();
    net.run(1000.0);
    assert!(has_them(&net));
}
