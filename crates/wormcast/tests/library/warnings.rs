//! What cannot be known gets a warning, and the advice in it works.

use wormcast::{Colour, Image, Loader, Rule, Stamp, Terrain, Warning};

use crate::support::dirt_where;
use crate::support::pictures::*;

#[test]
fn a_sky_with_white_clouds_warns_and_both_colours_can_be_named() {
    let sunset = [240, 140, 60, 255];
    for (sky, warning) in
        [(BLACK, Warning::BlackSky), (BLUE, Warning::SkyAsGround), (sunset, Warning::SkyAsGround)]
    {
        let cloudy = png(|_, y| match y {
            5..7 => WHITE,
            ..20 => sky,
            _ => BROWN,
        });
        assert_eq!(read(None, &cloudy).warnings, [warning]);
        let named =
            Loader::default().with_air([sky[0], sky[1], sky[2]]).with_more_air(vec![[255; 3]]);
        assert_eq!(outcome(named.read("map", &cloudy).unwrap()), ([800, 400, 0], vec![]));
    }
}

#[test]
fn a_black_cave_with_snow_in_its_walls_warns() {
    let snowy = png(|x, y| match (x, y) {
        (5..35, 5..25) => BLACK,
        (_, 27) => WHITE,
        _ => BROWN,
    });
    assert_eq!(read(None, &snowy).warnings, [Warning::BlackSky]);
}

#[test]
fn a_graded_sky_or_a_mistyped_colour_warns_of_no_air() {
    let graded = png(|_, y| if y < 20 { [90 + y as u8, 160, 230, 255] } else { BROWN });
    assert_eq!(outcome(read(None, &graded)), ([0, 1200, 0], vec![Warning::NoAir(Rule::Colours)]));
    let mistyped = Loader::default().with_air([1, 2, 3]).read("map", &halves(BLACK, BROWN));
    assert_eq!(mistyped.unwrap().warnings, [Warning::NoAir(Rule::Key)]);
}

#[test]
fn a_sky_that_may_be_solid_ground_warns() {
    let buried_rock = cave(GREY, BROWN);
    assert_eq!(read(None, &buried_rock).warnings, [Warning::GroundAsSky]);
    assert_eq!(outcome(read(Some(Rule::Colours), &buried_rock)), ([0, 600, 600], vec![]));
}

#[test]
fn opening_a_terrain_prints_its_warnings() {
    const MAP: &str = "WORMCAST_TEST_MAP";
    // Standard error cannot be captured, so the test runs itself again to do the opening.
    if let Some(path) = std::env::var_os(MAP) {
        return assert_eq!(counts(&Terrain::open(path).unwrap()), [0, 1200, 0]);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("solid.png");
    std::fs::write(&path, halves(BROWN, BROWN)).unwrap();
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .arg("opening_a_terrain_prints_its_warnings")
        .env(MAP, &path)
        .output()
        .unwrap();
    let expected = format!("warning: {}: {}\n", path.display(), Warning::NoAir(Rule::Colours));
    assert_eq!(String::from_utf8(output.stderr).unwrap(), expected);
}

#[test]
fn magenta_under_another_sky_stays_ground() {
    for sky in [WHITE, CLEAR] {
        let loaded = read(None, &png(|_, y| if y < 5 { sky } else { MAGENTA }));
        assert_eq!(
            (counts(&loaded.terrain), loaded.warnings),
            ([200, 1000, 0], vec![Warning::MagentaGround])
        );
    }
}

#[test]
fn another_game_s_crater_warns_and_its_hole_can_be_named() {
    let cases: [(Colour, Colour, Warning); 3] = [
        (BLACK, MAGENTA, Warning::NoHole),
        (MAGENTA, BLACK, Warning::NoHole),
        (MAGENTA, WHITE, Warning::HoleRoundBorder),
    ];
    for (hole, around, warning) in cases {
        let is_hole = |x: i32, y: i32| (x - 5).pow(2) + (y - 5).pow(2) <= 25;
        let image =
            Image::from_fn(11, 11, |x, y| if is_hole(x, y) { hole } else { around }).unwrap();
        assert_eq!(Stamp::new(&image).unwrap().warning(), Some(warning));
        let keyed = Stamp::keyed(&image, [hole[0], hole[1], hole[2]]).unwrap();
        let edit = dirt_where(40, 30, |_, _| true).stamp(&keyed, [20, 15]);
        assert_eq!((edit.total_removed(), edit.painted(), keyed.warning()), (81, 0, None));
    }
    assert_eq!(Stamp::crater(0).warning(), None);
}

#[test]
fn text_or_noise_named_as_a_level_warns() {
    let noise = (0..200_000).map(|i| crate::support::hash(1, i, 0) as u8).collect();
    for bytes in ["Some words.\n".repeat(20_000).into_bytes(), vec![b'a'; 200_000], noise] {
        assert_eq!(
            Loader::default().read("a.lev", &bytes).unwrap().warnings,
            [Warning::UnlikeLevel]
        );
    }
}

#[test]
fn packages_and_monochrome_maps_are_named_with_what_to_do() {
    let message =
        |name: &str, bytes: &[u8]| Loader::default().read(name, bytes).unwrap_err().to_string();
    assert!(message("maps.hwp", b"PK\x03\x04...").contains("unzip it"));
    assert!(message("cave.BIT", &[7; 99]).contains("Worms Armageddon"));
}

#[test]
fn a_picture_past_the_memory_limit_is_refused() {
    let mut loader = Loader::default();
    loader.memory_limit = Some(4000);
    assert!(loader.read("map", &field(WHITE, BROWN)).unwrap_err().is_over_memory_limit());
    let saved = Terrain::new(9, 9).unwrap().to_wcmap().unwrap();
    assert!(loader.read("map", &saved).unwrap_err().is_over_memory_limit());
}
