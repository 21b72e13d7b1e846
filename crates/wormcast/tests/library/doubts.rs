//! Keyed pictures, and the warnings about whatever is ambiguous.

use image::{ImageFormat, RgbImage};
use wormcast::{Colour, Image, Loaded, Loader, Rule, Stamp, Terrain, Warning};

use crate::support::dirt_where;
use crate::support::pictures::*;

fn with_air(air: [u8; 3], bytes: &[u8]) -> Loaded {
    let mut loader = Loader::default();
    loader.air = Some(air);
    loader.read("map", bytes).unwrap()
}

#[test]
fn a_magenta_sky_is_transparent_air_with_no_flag() {
    let loaded = read(None, &field(MAGENTA, BROWN));
    assert_eq!((counts(&loaded.terrain), loaded.rule), ([800, 400, 0], Some(Rule::Key)));
    assert_eq!((loaded.terrain.colour_at([0, 0]), loaded.warnings), (CLEAR, vec![]));
    assert_eq!(crater_colour(loaded.terrain, [0, 29]), CLEAR);

    let cave =
        png(|x, y| if (5..35).contains(&x) && (5..25).contains(&y) { MAGENTA } else { GREY });
    assert_eq!(counts(&read(None, &cave).terrain), [600, 600, 0]);
}

#[test]
fn decoded_pixels_read_as_their_file_does() {
    let mask = Image::from_bytes(&field(WHITE, GREY)).unwrap();
    let usual = Loader::default;
    for loader in [usual(), usual().with_air([0, 0, 0]), usual().with_mask(mask)] {
        for file in [field(MAGENTA, BROWN), field([0, 0, 0, 255], BROWN), field(CLEAR, GREY)] {
            let expected = loader.read("map", &file).unwrap();
            let found = loader.read_image(Image::from_bytes(&file).unwrap()).unwrap();
            assert_eq!((found.terrain, found.warnings), (expected.terrain, expected.warnings));
        }
    }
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
fn a_black_sky_warns_whatever_strays_or_clouds_it_has_and_can_be_named() {
    assert_eq!(read(None, &field(BLACK, BROWN)).warnings, [Warning::NoAir(Rule::Colours)]);
    let cloudy = png(|_, y| match y {
        5..7 => WHITE,
        ..20 => BLACK,
        _ => BROWN,
    });
    assert_eq!(read(None, &cloudy).warnings, [Warning::BlackSky]);

    let named = with_air([0; 3], &field(BLACK, BROWN));
    assert_eq!((counts(&named.terrain), named.warnings), ([800, 400, 0], vec![]));
    assert_eq!(with_air([1, 2, 3], &field(BLACK, BROWN)).warnings, [Warning::NoAir(Rule::Key)]);
}

#[test]
fn a_named_colour_allows_for_a_jpeg_s_noise() {
    let sky = [90, 150, 250];
    let picture = RgbImage::from_fn(32, 32, |_, y| if y < 16 { sky } else { [150, 90, 40] }.into());
    assert_eq!(
        counts(&with_air([92, 147, 255], &encode(picture, ImageFormat::Jpeg)).terrain),
        [512, 512, 0]
    );
}

#[test]
fn worms_armageddon_s_chunks_choose_its_rule() {
    let plain = indexed(
        3,
        &[0, 0, 0, 150, 90, 40, 255, 255, 255],
        &[],
        png::BitDepth::Eight,
        &[0, 1, 2],
        1,
    );
    assert_eq!(top_row(&read(None, &plain).terrain), "210");
    for name in [b"waLV", b"w2lv"] {
        let (header, rest) = plain.split_at(33);
        let loaded = read(None, &[header, &chunk(name, &[0; 40]), rest].concat());
        assert_eq!((top_row(&loaded.terrain).as_str(), loaded.rule), ("011", Some(Rule::Worms)));
    }
}

#[test]
fn a_mask_of_two_colours_warns_and_naming_its_air_makes_the_rest_dirt() {
    let mut loader = Loader::default();
    loader.mask = Image::from_bytes(&png(|_, y| if y < 20 { WHITE } else { BLACK })).ok();
    let loaded = loader.read("map", &field(BROWN, BROWN)).unwrap();
    assert_eq!(
        (counts(&loaded.terrain), loaded.warnings),
        ([800, 0, 400], vec![Warning::TwoColourMask])
    );
    loader.air = Some([255; 3]);
    let loaded = loader.read("map", &field(BROWN, BROWN)).unwrap();
    assert_eq!((counts(&loaded.terrain), loaded.warnings), ([800, 400, 0], vec![]));

    loader.air = None;
    loader.mask = Image::from_bytes(&field(MAGENTA, BLACK)).ok();
    assert_eq!(loader.read("map", &field(BROWN, BROWN)).unwrap().warnings, [Warning::ColouredMask]);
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
