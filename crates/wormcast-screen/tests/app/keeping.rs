//! The sandbox's work, from one run to the next.

use wormcast::{Material, Terrain};
use wormcast_screen::{Event, Options, Phase, Place, Pointer, playground};

use crate::player::{Player, opened};
use crate::sandbox::doubtful;
use crate::shelf::Shelf;

const SPOTS: [[i32; 2]; 3] = [[100, 200], [300, 200], [500, 200]];

fn on_dirt(shelf: &mut Shelf) -> Player {
    let map = opened(&Terrain::from_fn(640, 360, |_, _| Material::DIRT).unwrap());
    shelf.start(Options { place: Place::Sandbox, map, ..Options::default() })
}

/// Clicks, and waits until that is written.
pub fn edit(shelf: &mut Shelf, player: &mut Player, at: [i32; 2]) -> Terrain {
    player.click(at);
    player.skip(30);
    shelf.serve(player);
    player.terrain()
}

fn holes(player: &mut Player) -> [bool; 3] {
    let terrain = player.terrain();
    SPOTS.map(|spot| terrain.material_at(spot) == Material::AIR)
}

#[test]
fn steady_work_on_a_large_map_is_written_as_it_goes_and_costs_little() {
    let mut shelf = Shelf::default();
    let map = opened(&Terrain::from_fn(4096, 2048, |_, _| Material::DIRT).unwrap());
    let mut player = shelf.start(Options { place: Place::Sandbox, map, ..Options::default() });
    shelf.bytes_written = 0;
    player.point(Pointer::Mouse, Phase::Down, [100, 200]);
    for x in 100..400 {
        player.point(Pointer::Mouse, Phase::Move, [x, 200]);
        shelf.serve(&mut player);
    }
    assert!((1..5000).contains(&shelf.bytes_written), "{}", shelf.bytes_written);
    let air = |player: &mut Player| player.terrain().material_counts()[0].1;
    let (dug, kept) = (air(&mut player), air(&mut shelf.sandbox()));
    assert!(kept <= dug && kept * 10 > dug * 9, "{kept} of {dug}");
}

#[test]
fn whatever_is_done_the_next_run_has_the_same_map() {
    let keys = "Digit1 Digit2 Digit3 Digit5 Digit9 Digit0 KeyZ KeyZ KeyY KeyN KeyF KeyR".split(' ');
    let keys: Vec<_> = keys.chain(["KeyL ArrowRight Enter Escape"; 2]).collect();
    let mut random = oorandom::Rand32::new(1);
    let mut shelf = Shelf::default();
    let map = Some(doubtful());
    let mut player = shelf.start(Options { place: Place::Sandbox, map, ..Options::default() });
    for _ in 0..6 {
        for _ in 0..25 {
            shelf.keys(&mut player, keys[random.rand_range(0..keys.len() as u32) as usize]);
            player.app.go(Place::Sandbox);
            let mut point = || [0..640, 80..330].map(|range| random.rand_range(range) as i32);
            player.drag(Pointer::Mouse, point(), point());
            player.skip(random.rand_range(0..40));
        }
        shelf.keys(&mut player, "Digit3");
        player.click([320, 200]);
        player.app.handle(Event::FocusLost);
        player.app.go(Place::Game);
        shelf.serve(&mut player);
        player.app.go(Place::Sandbox);
        let before = player.terrain();
        player = shelf.sandbox();
        assert_eq!(player.terrain(), before);
    }
}

#[test]
fn a_new_map_displaces_no_work_and_each_opens_from_the_list() {
    let mut shelf = Shelf::default();
    let mut player = on_dirt(&mut shelf);
    let older = edit(&mut shelf, &mut player, SPOTS[0]);
    shelf.keys(&mut player, "KeyN KeyN Digit3");
    let newer = edit(&mut shelf, &mut player, SPOTS[1]);

    let mut player = shelf.sandbox();
    assert_eq!(player.terrain(), newer);
    assert_eq!(shelf.keys(&mut player, "KeyL"), "My maps: Caverns, 1 of 2");
    assert_eq!(shelf.keys(&mut player, "ArrowRight"), "My maps: mine.wcmap, 2 of 2");
    assert_eq!(shelf.keys(&mut player, "Enter"), "Sandbox");
    assert_eq!((player.terrain(), shelf.maps.len()), (older, 2));
}

#[test]
fn no_number_of_maps_pushes_one_out() {
    let mut shelf = Shelf::default();
    let mut player = on_dirt(&mut shelf);
    edit(&mut shelf, &mut player, SPOTS[0]);
    for _ in 0..20 {
        shelf.keys(&mut player, "KeyN Digit3");
        edit(&mut shelf, &mut player, SPOTS[1]);
    }
    shelf.now += 1e9;
    let mut player = shelf.sandbox();
    assert_eq!(shelf.keys(&mut player, "KeyL PageDown*2"), "My maps: mine.wcmap, 21 of 21");
}

#[test]
fn a_map_that_was_only_opened_outlasts_a_reload_but_is_not_listed_and_is_cleared_away() {
    let mut shelf = Shelf::default();
    let opened = on_dirt(&mut shelf).terrain();
    let mut player = shelf.sandbox();
    assert_eq!(player.terrain(), opened);
    assert_eq!(shelf.keys(&mut player, "KeyL"), "My maps");
    (shelf.last, shelf.now) = (None, 1e6);
    assert_eq!((shelf.sandbox().terrain(), shelf.maps.len()), (playground(1), 0));
}

#[test]
fn a_map_is_deleted_only_once_that_is_confirmed() {
    let mut shelf = Shelf::default();
    let mut player = on_dirt(&mut shelf);
    edit(&mut shelf, &mut player, SPOTS[0]);
    assert_eq!(shelf.keys(&mut player, "KeyL Delete"), "Delete mine.wcmap for good?");
    shelf.keys(&mut player, "Escape");
    let [delete, confirm] = [[295, 44], [250, 44]];
    for at in [delete, delete, delete] {
        player.click(at);
    }
    player.point(Pointer::Touch(1), Phase::Down, confirm);
    player.point(Pointer::Touch(1), Phase::Cancel, confirm);
    shelf.serve(&mut player);
    assert_eq!(shelf.maps.len(), 1);
    player.click(confirm);
    shelf.serve(&mut player);
    assert_eq!((player.app.title().as_str(), shelf.maps.len()), ("My maps", 0));
}

#[test]
fn a_damaged_map_stays_in_the_list_and_the_next_one_opens() {
    let mut shelf = Shelf::default();
    let mut player = on_dirt(&mut shelf);
    let sound = edit(&mut shelf, &mut player, SPOTS[0]);
    let mut player = on_dirt(&mut shelf);
    edit(&mut shelf, &mut player, SPOTS[1]);
    shelf.maps.values_mut().last().unwrap().parts[0].truncate(30);
    let mut player = shelf.sandbox();
    assert_eq!(player.terrain(), sound);
    assert!(player.app.notice().unwrap().starts_with("\"mine.wcmap\" in My maps cannot be opened"));
    assert_eq!(shelf.keys(&mut player, "KeyL Enter"), "My maps: mine.wcmap, 1 of 2");
}

#[test]
fn work_that_cannot_be_written_is_said_and_is_written_once_it_can() {
    let mut shelf = Shelf::default();
    let mut player = on_dirt(&mut shelf);
    shelf.is_full = true;
    edit(&mut shelf, &mut player, SPOTS[0]);
    assert_eq!(player.app.notice(), Some("Save this map, as it cannot be kept: it is full"));
    assert!(player.app.has_something_to_lose());
    shelf.is_full = false;
    player.skip(300);
    shelf.serve(&mut player);
    assert!(!player.app.has_something_to_lose());
    assert_eq!(holes(&mut shelf.sandbox()), [true, false, false]);
}

/// In the drawer for reading, and on the sky and the ground of [`doubtful`].
const PICK: [i32; 2] = [10, 24];
const CLEAR: [i32; 2] = [40, 24];
const SKY: [i32; 2] = [300, 120];
const GROUND: [i32; 2] = [320, 280];

#[test]
fn a_picture_is_not_read_again_over_a_new_map() {
    let map = Some(doubtful());
    let mut player = Player::new(Options { place: Place::Sandbox, map, ..Options::default() });
    player.keys("KeyN Digit3");
    player.click(GROUND);
    player.keys("Digit8");
    let drawn = player.terrain();
    player.keys("KeyR");
    player.click(PICK);
    player.click(SKY);
    assert_eq!(player.terrain(), drawn);

    // Undo brings the picture back, and with it the choice.
    player.keys("KeyZ*2 KeyR");
    player.click(PICK);
    player.click(SKY);
    assert_eq!(player.terrain().material_at([9, 9]), Material::AIR);
}

#[test]
fn edits_outlast_any_number_of_readings() {
    let mut shelf = Shelf::default();
    let map = Some(doubtful());
    let mut player = shelf.start(Options { place: Place::Sandbox, map, ..Options::default() });
    player.keys("Escape");
    player.click([120, 120]);
    player.click(GROUND);
    player.keys("Digit3");
    player.click([520, 120]);
    let materials = |player: &mut Player| {
        let terrain = player.terrain();
        [[9, 9], [100, 90], [300, 250], [500, 90]].map(|pixel| terrain.material_at(pixel))
    };
    let [air, dirt, rock] = [Material::AIR, Material::DIRT, Material::ROCK];
    player.keys("KeyR");
    player.click(PICK);
    player.click(SKY);
    assert_eq!(materials(&mut player), [air, air, air, rock]);
    player.click(CLEAR);
    assert_eq!(materials(&mut player), [dirt, air, air, rock]);
    shelf.keys(&mut player, "Escape");
    assert_eq!(materials(&mut shelf.sandbox()), [dirt, air, air, rock]);
}
