//! The sandbox.

use wormcast::{Image, Material, Stamp, Terrain};
use wormcast_screen::{Code, Event, Opened, Options, Phase, Place, Pointer, playground};

use crate::player::{Player, opened};

const FIRST: Pointer = Pointer::Touch(1);
const SECOND: Pointer = Pointer::Touch(2);

fn air_in_row(terrain: &Terrain, y: i32) -> usize {
    (0..640).filter(|&x| terrain.material_at([x, y]) == Material::AIR).count()
}

fn field(_: i32, y: i32) -> Material {
    if y < 200 { Material::AIR } else { Material::DIRT }
}

#[test]
fn a_drag_digs_with_no_gaps_and_can_be_undone() {
    let mut player = Player::digging();
    let before = player.terrain();
    player.drag(Pointer::Mouse, [100, 200], [500, 200]);
    let after = player.terrain();
    assert!((100..=500).all(|x| after.material_at([x, 212]) == Material::AIR
        && after.material_at([x, 213]) == Material::DIRT));
    assert_eq!(Image::from_bytes(&player.saved(Code::KeyP)).unwrap().colour_at([300, 200])[3], 0);
    player.tap(&[Code::KeyZ]);
    assert_eq!(player.terrain(), before);
}

#[test]
fn a_still_scene_changes_no_pixel_in_any_view() {
    let mut player = Player::new(Options { place: Place::Sandbox, ..Options::default() });
    for _ in 0..5 {
        player.drag(Pointer::Mouse, [100, 250], [120, 290]);
        assert!(player.wait(150) > 0);
        assert_eq!(player.wait(10), 0);
        player.tap(&[Code::KeyV]);
    }
}

#[test]
fn each_step_of_undo_and_redo_is_one_change() {
    let mut player = Player::on(field);
    let mut steps = vec![player.terrain()];
    for x in [100, 300] {
        player.drag(Pointer::Mouse, [x, 250], [x + 50, 250]);
        player.click([x, 100]);
        steps.push(player.terrain());
    }
    for (letter, step) in "zzzZyy".chars().zip([1, 0, 0, 1, 2, 2]) {
        player.app.handle(Event::Shortcut(letter));
        assert_eq!(player.terrain(), steps[step]);
    }
}

#[test]
fn a_pinch_only_zooms_whatever_the_tool_and_however_fingers_come_and_go() {
    for tool in ["Digit1", "Digit5", "Digit6", "Digit7", "Digit9"] {
        let mut player = Player::digging();
        let before = player.terrain();
        player.keys(tool);
        player.point(FIRST, Phase::Down, [300, 180]);
        player.wait(12);
        player.drag(SECOND, [340, 180], [380, 180]);
        player.point(FIRST, Phase::Move, [280, 180]);
        player.wait(30);
        player.drag(Pointer::Touch(3), [380, 180], [382, 180]);
        player.point(FIRST, Phase::Up, [280, 180]);
        player.skip(140);
        assert_eq!(player.terrain(), before, "{tool}");
        player.keys("Digit1");
        player.drag(Pointer::Mouse, [100, 200], [500, 200]);
        assert_eq!(air_in_row(&player.terrain(), 190), 200 + 25);
    }
}

#[test]
fn a_second_finger_leaves_a_long_stroke_as_it_is_and_digs_no_more() {
    let mut player = Player::digging();
    player.point(FIRST, Phase::Down, [100, 200]);
    player.point(FIRST, Phase::Move, [200, 200]);
    player.wait(12);
    player.drag(SECOND, [500, 300], [510, 300]);
    player.point(FIRST, Phase::Move, [300, 200]);
    player.point(FIRST, Phase::Up, [300, 200]);
    assert_eq!([200, 300].map(|y| air_in_row(&player.terrain(), y)), [125, 0]);
}

/// Spreads two fingers, the first of which has slid so far in so many ticks. Nothing may change but the zoom.
#[track_caller]
fn assert_pinch_only_zooms(mut player: Player, slide: i32, ticks: u32) {
    let before = player.terrain();
    player.point(FIRST, Phase::Down, [300 + slide, 180]);
    player.point(FIRST, Phase::Move, [300, 180]);
    player.wait(ticks);
    player.point(SECOND, Phase::Down, [340, 180]);
    player.point(SECOND, Phase::Move, [380, 180]);
    player.wait(30);
    player.point(SECOND, Phase::Up, [380, 180]);
    player.point(FIRST, Phase::Up, [300, 180]);
    assert_eq!(player.terrain(), before);
    player.keys("Digit1");
    player.drag(Pointer::Mouse, [100, 200], [500, 200]);
    assert_eq!(air_in_row(&player.terrain(), 190), 200 + 25);
}

#[test]
fn a_pinch_zooms_over_help_or_a_drawer_and_with_a_late_second_finger() {
    let mut helped = Player::digging();
    helped.keys("KeyH");
    assert_pinch_only_zooms(helped, 0, 2);
    let mut choosing = Player::digging();
    choosing.app.expect_touch();
    choosing.drag(FIRST, [10, 10], [10, 10]);
    assert_pinch_only_zooms(choosing, 0, 2);
    assert_pinch_only_zooms(Player::digging(), 40, 30);
    assert_pinch_only_zooms(Player::digging(), 8, 200);
}

#[test]
fn a_cancelled_touch_sets_off_nothing() {
    let mut player = Player::digging();
    player.keys("Digit5");
    player.point(FIRST, Phase::Down, [300, 200]);
    player.point(FIRST, Phase::Cancel, [300, 200]);
    assert_eq!(air_in_row(&player.terrain(), 200), 0);
}

/// A slab of 40,000 pixels with a boulder in it, on a stalk.
fn mushroom(x: i32, y: i32) -> Material {
    match (x, y) {
        (300..330, 60..80) => Material::ROCK,
        (120..520, 50..150) | (310..320, 150..) | (_, 300..) => Material::DIRT,
        _ => Material::AIR,
    }
}

#[test]
fn a_large_piece_falls_with_its_boulder_whenever_fall_is_turned_on_and_is_saved_on_the_way() {
    for [before, after] in [["KeyF", "KeyV"], ["KeyV", "KeyF"]] {
        let mut player = Player::on(mushroom);
        player.keys(before);
        player.drag(Pointer::Mouse, [300, 200], [330, 200]);
        let counts = player.terrain().material_counts();
        player.keys(after);
        player.skip(8);
        assert_eq!(player.terrain().material_counts(), counts);
        player.skip(40);
        let fallen = player.terrain();
        assert_eq!(
            [[200, 60], [315, 95]].map(|pixel| fallen.material_at(pixel)),
            [Material::AIR, Material::ROCK]
        );
        assert_eq!(fallen.material_counts(), counts);
    }
}

#[test]
fn an_explosion_image_outlasts_a_change_of_brush_and_the_user_says_what_a_dropped_picture_is() {
    let mut player = Player::digging();
    let white = |width, height| Stamp::new(&Image::from_fn(width, height, |_, _| [255; 4])?);
    player.app.use_stamp(white(10, 7).unwrap());
    player.keys("BracketRight");
    player.click([300, 200]);
    assert_eq!(air_in_row(&player.terrain(), 200), 10);
    let mut drop_and_click = |width: u32, at| {
        let map = opened(&Terrain::new(width, 20).unwrap()).unwrap();
        player.app.open_dropped(Ok(map), || white(width, 20).ok()).unwrap();
        player.click(at);
        player.terrain().width()
    };
    let [as_map, as_explosion] = [[10, 24], [110, 24]];
    assert_eq!(
        [(20, as_explosion), (20, as_map), (504, as_explosion)]
            .map(|(width, at)| drop_and_click(width, at)),
        [640, 20, 504]
    );
}

#[test]
fn a_large_map_is_fitted_to_the_screen() {
    let corners = |x: i32, y: i32| {
        if y > 1900 && !(200..3900).contains(&x) { Material::DIRT } else { Material::AIR }
    };
    let map = opened(&Terrain::from_fn(4096, 2048, corners).unwrap());
    let mut player = Player::new(Options { place: Place::Sandbox, map, ..Options::default() });
    player.drag(Pointer::Mouse, [0, 300], [639, 300]);
    let dug = player.terrain();
    assert!([0, 4095].iter().all(|&x| dug.material_at([x, 1984]) == Material::AIR));
}

/// A picture with a blue sky whose top row is dithered, so that no rule takes it for air.
pub fn doubtful() -> Opened {
    let colours = |x, y| match y {
        0 => [90 + (x % 3) as u8, 160, 240, 255],
        ..150 => [90, 160, 240, 255],
        _ => [150, 90, 40, 255],
    };
    let image = Image::from_fn(600, 300, colours).unwrap();
    let read = move |loader: &wormcast::Loader| loader.read_image(image.clone());
    Opened::new("Замок.png", read(&Default::default()).unwrap(), read)
}

#[test]
fn a_doubtful_picture_is_read_again_with_the_colour_that_is_clicked_and_then_fought_on() {
    let mut player =
        Player::new(Options { place: Place::Sandbox, map: Some(doubtful()), ..Options::default() });
    assert_eq!(player.terrain().material_at([9, 9]), Material::DIRT);
    let pick = [10, 24];
    player.click(pick);
    player.click([300, 120]);
    player.keys("Escape");
    player.click([320, 280]);
    player.keys("KeyG");
    let terrain = &player.app.scene().unwrap().duel.terrain;
    assert_eq!(
        [[9, 9], [9, 290], [300, 250]].map(|pixel| terrain.material_at(pixel)),
        [Material::AIR, Material::DIRT, Material::AIR]
    );
    assert_eq!(player.app.title(), "Duel");
}

#[test]
fn a_new_map_is_a_step_too() {
    let mut player = Player::new(Options { place: Place::Sandbox, ..Options::default() });
    player.keys("KeyN KeyZ");
    assert_eq!(player.terrain(), playground(1));
}

#[test]
fn a_bad_file_is_named() {
    let error =
        Opened::from_files(vec![("broken.lev".to_owned(), b"short".to_vec())]).err().unwrap();
    assert!(error.to_string().starts_with("broken.lev: "));
}

#[test]
fn escape_closes_a_drawer_before_it_leaves_and_a_paused_fight_leads_back() {
    let mut player = Player::on(field);
    player.click([190, 8]);
    let mut place_after = |keys| {
        player.keys(keys);
        player.app.place()
    };
    let places = ["Escape", "KeyG", "Escape ArrowUp*2 Enter", "Escape"].map(&mut place_after);
    assert_eq!(places, [Place::Sandbox, Place::Game, Place::Sandbox, Place::Game]);
}

#[test]
fn z_undoes_on_a_german_and_a_russian_keyboard() {
    let mut player = Player::digging();
    let before = player.terrain();
    let german = player.app.key_for(Code::KeyY, Some('z'));
    let shortcuts = [(Code::KeyY, 'z'), (Code::KeyZ, 'я')]
        .map(|(key, letter)| Event::shortcut(key, Some(letter), false).unwrap());
    for event in [Event::KeyDown(german), shortcuts[0], shortcuts[1]] {
        player.click([300, 200]);
        assert_ne!(player.terrain(), before);
        player.app.handle(event);
        assert_eq!(player.terrain(), before);
    }
}

#[test]
fn every_built_in_substance_has_a_button_that_adds_it() {
    let mut added = std::collections::BTreeSet::new();
    let mut player = Player::on(|_, _| Material::AIR);
    for at in [24, 38].into_iter().flat_map(|y| (10..640).step_by(24).map(move |x| [x, y])) {
        player.click([190, 8]);
        player.click(at);
        player.drag(Pointer::Mouse, [300, 200], [310, 200]);
        let terrain = player.terrain();
        let materials = Material::all().take(15).skip(1).map(wormcast::Substance::from);
        let all = materials.chain(wormcast::Fluid::all().take(8).map(Into::into));
        added.extend(all.filter(|&substance| terrain.amount_in(terrain.bounds(), substance) > 0));
        player.keys("KeyZ");
    }
    assert_eq!(added.len(), 22, "{added:?}");
}

#[test]
fn a_themed_map_is_kept_once_with_its_theme_and_goes_straight_into_a_match() {
    let mut shelf = crate::shelf::Shelf::default();
    let mut player = shelf.sandbox();
    crate::keeping::edit(&mut shelf, &mut player, [300, 300]);
    shelf.keys(&mut player, "KeyT KeyT KeyT");
    let theme = wormcast::Theme::built_in(wormcast::Theme::names().nth(2).unwrap()).unwrap();
    assert_eq!(shelf.maps.len(), 1);
    assert!(shelf.sandbox().terrain().theme() == Some(&theme));
    player.keys("KeyG");
    assert!(player.app.scene().unwrap().duel.terrain.theme() == Some(&theme));
}

#[test]
fn a_scene_plays_by_itself_while_the_tools_work() {
    let mut player = Player::digging();
    player.keys("KeyC Digit3");
    let is_wet_below_the_dam =
        |terrain: Terrain| terrain.water_in(wormcast::Rect::new(500, 0, 140, 360)) > 0;
    assert!(!is_wet_below_the_dam(player.terrain()));
    player.click([600, 100]);
    player.skip(400);
    assert_eq!(player.terrain().material_at([600, 100]), Material::ROCK);
    assert!(is_wet_below_the_dam(player.terrain()));
}
