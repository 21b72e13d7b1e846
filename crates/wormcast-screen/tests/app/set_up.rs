//! The match's set-up, and the ways in which a match could be lost.

use wormcast_duel::{Mode, Rules, Strength, Team, Terms};
use wormcast_screen::{Network, Options, Phase, Place, Pointer, Settings};
use wormcast_session::{Driver, Link, Seat};

use crate::player::{Player, floor};
use crate::shelf::Shelf;

/// Rows of the Match page.
const MODE: usize = 1;
const GOAL: usize = 2;
const WORMS: usize = 3;
const MAP: usize = 4;
const SKILL: usize = 5;
const TEAMS: usize = 6;

/// Presses keys on a row, starting and ending on the first.
fn on_row(player: &mut Player, row: usize, keys: &str) {
    player.keys(&format!("ArrowDown*{row} {keys} ArrowUp*{row}"));
}

fn on_seat(player: &mut Player, seat: usize, work: impl FnOnce(&mut Player)) {
    player.keys(&format!("ArrowDown*9 Enter ArrowDown*{seat} Enter"));
    work(player);
    player.keys("Escape Escape ArrowUp*9");
}

/// On the Match page, with something other than the default chosen everywhere.
fn particular() -> Player {
    let mut player = Player::new(Options::default());
    player.keys("ArrowDown Enter");
    for (row, keys) in
        [(GOAL, "ArrowRight*2"), (WORMS, "ArrowRight*2"), (MAP, "Enter"), (TEAMS, "Enter")]
    {
        on_row(&mut player, row, keys);
    }
    on_seat(&mut player, 2, |player| {
        player.keys("ArrowLeft*2 ArrowDown Enter");
        player.app.answer(Some("Замок"));
        player.keys("ArrowDown ArrowRight*3 ArrowDown Enter ArrowDown ArrowRight*7");
    });
    on_seat(&mut player, 3, |player| player.keys("ArrowRight ArrowDown*4 ArrowRight"));
    player
}

/// The match that Fight starts. It ends on the Match page again.
fn fought(player: &mut Player) -> (Terms, Vec<Seat>) {
    player.keys("Enter");
    let scene = player.app.scene().unwrap();
    let fight = (scene.duel.state.terms, scene.seats.to_vec());
    player.keys("Escape ArrowUp Enter ArrowDown Enter");
    fight
}

fn reloaded(settings: Settings) -> Player {
    let mut player = Player::new(Options { settings, ..Options::default() });
    player.keys("ArrowDown Enter");
    player
}

#[test]
fn the_set_up_outlasts_a_reload_and_is_stored_as_version_3() {
    let mut player = particular();
    let fight = fought(&mut player);
    let settings = player.store(Settings::default());
    assert_eq!(fought(&mut reloaded(settings.clone())), fight);
    assert_eq!(settings.to_text(), include_str!("../samples/settings-3.toml"));
}

#[test]
fn settings_of_version_3_open_whole() {
    let settings = Settings::parse(include_str!("../samples/settings-3.toml")).unwrap();
    let (terms, seats) = fought(&mut reloaded(settings));
    assert_eq!((terms.mode, terms.goal, terms.has_teams), (Mode::LastAlive, Some(7), true));
    let Seat { name, colour, driver, entrant } = &seats[2];
    assert_eq!((name.as_str(), *colour, *driver), ("Замок", 5, Driver::Local(2)));
    assert_eq!((entrant.team, entrant.loadout), (Team::Moon, [7, 1, 2, 27, 32]));
    assert_eq!((seats.len(), seats[3].driver), (4, Driver::Bot(Strength::Hard)));
}

#[test]
fn no_dial_that_is_turned_away_and_back_changes_the_match() {
    let mut player = particular();
    let fight = fought(&mut player);
    for (row, turns) in [(MODE, 3), (WORMS, 7), (MAP, 6), (SKILL, 3), (TEAMS, 2)] {
        on_row(&mut player, row, &format!("ArrowRight*{turns}"));
        assert_eq!(fought(&mut player), fight, "row {row}");
    }
    on_seat(&mut player, 0, |player| player.keys("ArrowDown*2 ArrowRight*8"));
    assert_eq!(fought(&mut player), fight, "colour");
    player.keys("Escape ArrowUp Enter Escape ArrowDown Enter");
    assert_eq!(fought(&mut player), fight, "alone, and then together");
}

#[test]
fn rules_and_a_reopened_name_change_no_choice() {
    let mut player = particular();
    let fight = fought(&mut player);
    player.app.use_rules("mine.toml", Rules::parse("[worm]\nhealth = 5").unwrap());
    on_seat(&mut player, 2, |player| player.keys("ArrowDown Enter Enter"));
    assert_eq!(fought(&mut player), fight);
}

#[test]
fn lives_that_nobody_chose_follow_the_rules() {
    let mut player = reloaded(Settings::default());
    player.app.use_rules("mine.toml", Rules::parse("[worm]\nlives = 9").unwrap());
    assert_eq!(fought(&mut player).0.goal, Some(9));
}

#[test]
fn a_set_up_that_was_edited_out_of_range_still_plays() {
    let seat = "[[match.seats]]\ncolour = 99\nteam = 'Sun'\nis_person = true\nis_person_together = true\nweapons = ['', '', '', '', '']\n";
    let text =
        format!("[match]\nlives = 0\nworms = 99\nbots = 99\nmap = 'Own'\n{}", seat.repeat(9));
    let (terms, seats) = fought(&mut reloaded(Settings::parse(&text).unwrap()));
    assert_eq!(terms.goal, Some(1));
    assert!(seats.iter().map(|seat| seat.colour).eq(0..8));
    assert_eq!(seats.iter().filter(|seat| matches!(seat.driver, Driver::Local(_))).count(), 4);
}

#[test]
fn an_own_map_outlasts_a_reload() {
    let mut shelf = Shelf::default();
    let settings =
        shelf.start(Options { map: floor(), ..Options::default() }).app.settings().clone();
    let mut player = shelf.start(Options { settings, ..Options::default() });
    player.keys("Enter Enter");
    assert_eq!(player.app.scene().unwrap().duel.terrain.width(), 400);
}

fn tick_of(player: &Player) -> u32 {
    player.app.scene().unwrap().duel.state.tick
}

#[test]
fn the_sandboxs_fight_asks_before_it_ends_a_match() {
    let mut player = Player::fighting(Settings::default());
    player.app.go(Place::Sandbox);
    player.keys("KeyN KeyG");
    assert_eq!(player.app.title(), "A match is under way");
    player.keys("Enter Enter");
    assert_eq!((player.app.title().as_str(), tick_of(&player)), ("Duel", 60));
    player.app.go(Place::Sandbox);
    player.keys("KeyG ArrowDown Enter");
    assert_eq!((tick_of(&player), player.app.scene().unwrap().duel.terrain.width()), (0, 800));
}

#[test]
fn a_cancelled_touch_does_not_leave_the_match() {
    let mut player = Player::fighting(Settings::default());
    player.keys("Escape");
    player.wait(30);
    for (phase, title) in [(Phase::Cancel, "Paused"), (Phase::Up, "Menu")] {
        assert!(player.app.has_something_to_lose());
        player.point(Pointer::Touch(1), Phase::Down, [420, 212]);
        player.point(Pointer::Touch(1), phase, [420, 212]);
        assert_eq!(player.app.title(), title);
    }
    assert!(!player.app.has_something_to_lose());
}

#[test]
fn a_rooms_link_ends_no_match_until_it_is_followed() {
    let network = Some(Network {
        page: None,
        server: None,
        store: std::rc::Rc::new(crate::online::Device::default()),
        secret: || [0; 16],
    });
    let mut player = Player::new(Options { network, map: floor(), ..Options::default() });
    player.keys("Enter Enter");
    player.wait(60);
    player.app.join(Link::parse("http://127.0.0.1:1/#room=aaaaaaaaaaaaaaaa"));
    player.wait(60);
    player.app.answer(None);
    assert_eq!((player.app.title().as_str(), tick_of(&player)), ("Paused", 60));
}
