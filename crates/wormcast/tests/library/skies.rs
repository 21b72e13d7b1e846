//! A picture's air is found with no rule named.

use image::{ImageFormat, RgbImage};
use wormcast::{Image, Loaded, Loader, Rect, Rule, Sides, Source, Warning};

use crate::support::encoders::Drawing;
use crate::support::pictures::*;

const RIGHT: ([u64; 3], Vec<Warning>) = ([800, 400, 0], Vec::new());

fn with_air(air: [u8; 3], bytes: &[u8]) -> Loaded {
    Loader::default().with_air(air).read("map", bytes).unwrap()
}

#[test]
fn a_black_or_flat_sky_is_air_where_there_would_be_none() {
    for [sky, ground] in [[BLACK, BROWN], [BLUE, BROWN], [BLUE, BLACK], [BLUE, GREY]] {
        assert_eq!(outcome(read(None, &halves(sky, ground))), RIGHT, "{sky:?} over {ground:?}");
    }
    assert_eq!(outcome(read(None, &field(BLACK, BROWN))), RIGHT, "a stray white pixel is ground");
    assert_eq!(outcome(read(None, &halves(BLACK, [1, 1, 1, 255]))), RIGHT, "only pure black");
    assert_eq!(outcome(read(None, &cave(BLACK, BROWN))), ([600, 600, 0], vec![]));
    assert_eq!(outcome(read(None, &cave(BROWN, BLUE))), ([600, 600, 0], vec![]), "an island");
    assert_eq!(outcome(read(None, &cave(WHITE, BROWN))), ([600, 600, 0], vec![]));
    assert_eq!(counts(&read(Some(Rule::Colours), &halves(BLACK, BROWN)).terrain), [0, 400, 800]);
}

#[test]
fn a_picture_with_no_colours_can_be_dug() {
    for [sky, ground] in [[WHITE, BLACK], [BLACK, WHITE], [WHITE, GREY]] {
        assert_eq!(outcome(read(None, &halves(sky, ground))), RIGHT, "{sky:?} over {ground:?}");
    }
    assert_eq!(counts(&read(Some(Rule::Colours), &halves(WHITE, BLACK)).terrain), [800, 0, 400]);
    let soft = png(|_, y| [WHITE, GREY, BLACK][usize::from(y > 19) + usize::from(y > 20)]);
    assert_eq!(outcome(read(None, &soft)), RIGHT, "an anti-aliased edge is not a third colour");
    let collision_view = png(|_, y| [WHITE, GREY, BLACK][y as usize / 10]);
    assert_eq!(outcome(read(None, &collision_view)), ([400, 400, 400], vec![]));
}

#[test]
fn shading_is_dirt_and_painted_grey_is_rock() {
    let with = |patch: &dyn Fn(u32, u32) -> bool, colour| {
        png(|x, y| if y < 20 { WHITE } else { [BROWN, colour][usize::from(patch(x, y))] })
    };
    let shadow = [20, 12, 8, 255];
    let specks = |x, y| x % 7 == 3 && y % 3 == 1;
    let block = |x, y| Rect::new(5, 22, 4, 4).contains([x as i32, y as i32]);
    for colour in [shadow, BLACK, GREY] {
        assert_eq!(outcome(read(None, &with(&specks, colour))), RIGHT);
    }
    assert_eq!(outcome(read(None, &with(&block, shadow))), RIGHT);
    assert_eq!(counts(&read(None, &with(&block, BLACK)).terrain), [800, 384, 16]);
    assert_eq!(counts(&read(None, &with(&|_, y| y == 25, GREY)).terrain), [800, 360, 40]);
    assert_eq!(counts(&read(Some(Rule::Colours), &with(&specks, shadow)).terrain), [800, 382, 18]);
}

#[test]
fn faint_alpha_is_air_except_under_a_named_rule_or_in_hedgewars() {
    let faint = png(|_, y| match y {
        ..19 => CLEAR,
        19 => [150, 90, 40, 13],
        _ => BROWN,
    });
    assert_eq!(outcome(read(None, &faint)), RIGHT);
    let usual = Loader::default;
    for loaded in [
        usual().with_rule(Rule::Alpha).read("map", &faint),
        usual().with_alpha_threshold(1).read("map", &faint),
        usual().read_folder(&[("map.png", &faint)]),
    ] {
        assert_eq!(counts(&loaded.unwrap().terrain), [760, 440, 0]);
    }
}

#[test]
fn a_stray_translucent_pixel_or_a_hedgewars_name_does_not_hide_the_sky() {
    let stray = png(|x, y| if y < 20 { WHITE } else { [150, 90, 40, 255 - u8::from(x + y == 68)] });
    assert_eq!(outcome(read(None, &stray)), RIGHT);
    let folder = Loader::default().read_folder(&[("map.png", &halves(BLACK, BROWN))]);
    assert_eq!(outcome(folder.unwrap()), RIGHT);
}

#[test]
fn lossy_magenta_is_air_from_the_file_and_from_its_pixels() {
    // 32×32 pixels of magenta over brown. The `image` crate cannot write a lossy WebP.
    let webp =
        b"\x52\x49\x46\x46\x58\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x20\x4c\x00\x00\x00\x70\x04\
        \x00\x9d\x01\x2a\x20\x00\x20\x00\x3e\x6d\x28\x91\x45\xa4\x22\x21\x9b\xfa\xac\x00\x40\x06\
        \xc4\xb2\x00\x3b\xd9\xf8\x07\xe0\x07\xe4\x07\x20\x17\x60\x00\x2a\x06\x65\x46\x00\x00\xfe\
        \xe9\x69\x1f\xff\xf6\x95\xa3\x60\x03\x67\xff\xff\xbe\x7f\xef\x56\x5c\x3d\xfe\xf0\xda\x0c\
        \xba\xfc\x65\x70\xc7\x63\x00\x00";
    let pixels = Image::from_bytes(webp).unwrap();
    let exact = pixels.rgba().chunks(4).filter(|colour| *colour == MAGENTA).count();
    assert!(exact < 256, "{exact}");
    for loaded in [
        read(None, webp),
        read(Some(Rule::Key), webp),
        with_air([255, 0, 255], webp),
        Loader::default().load(Source::image(pixels)).unwrap(),
    ] {
        let ([air, ..], warnings) = outcome(loaded);
        assert!((480..=512).contains(&air) && warnings.is_empty(), "{air} {warnings:?}");
    }
    let lossless = Drawing::of(vec![MAGENTA, [250, 0, 255, 255]], [2, 1], |x, _| x as u8).webp();
    assert_eq!(top_row(&with_air([255, 0, 255], &lossless).terrain), "01");
}

/// Liero's palette, from a level that has each index once.
fn liero_palette() -> Vec<[u8; 4]> {
    let level = [&b"OLLEVEL2\0\0\x01\x01\0"[..], &Vec::from_iter(0..=255)].concat();
    let terrain = read(None, &level).terrain;
    (0..256).map(|x| terrain.colour_at([x, 0])).collect()
}

/// Liero's air, over its dirt, over its rock.
fn liero_level(palette: Vec<[u8; 4]>) -> Drawing {
    Drawing::of(palette, [40, 30], |_, y| [160, 160, 160, 160, 12, 19][y as usize / 5])
}

#[test]
fn a_picture_with_liero_s_palette_is_a_level_in_its_own_colours() {
    let mut recoloured = liero_palette();
    recoloured[..143].fill([40, 160, 60, 255]);
    recoloured[160] = BLUE;
    for palette in [liero_palette(), recoloured] {
        for (name, file) in liero_level(palette.clone()).indexed_files() {
            for rule in [None, Some(Rule::Liero)] {
                let loaded = read(rule, &file);
                let terrain = &loaded.terrain;
                assert_eq!(
                    (loaded.rule, terrain.walls()),
                    (Some(Rule::Liero), Sides::ALL),
                    "{name}"
                );
                assert_eq!(terrain.colour_at([0, 0]), palette[160], "{name}");
                assert_eq!(outcome(loaded), ([800, 200, 200], vec![]), "{name}");
            }
        }
    }
}

#[test]
fn liero_s_colours_alone_do_not_make_a_level() {
    let (_, file) = liero_level(liero_palette()).indexed_files().remove(0);
    let pixels = Loader::default().read_image(Image::from_bytes(&file).unwrap()).unwrap();
    assert_eq!(outcome(pixels), ([800, 400, 0], vec![Warning::PaletteLost]));

    let over_dirt = |palette| Drawing::of(palette, [40, 30], |_, y| if y < 20 { 0 } else { 12 });
    let mut palette = liero_palette();
    let (_, black_sky) = over_dirt(palette.clone()).indexed_files().remove(0);
    assert_eq!(read(None, &black_sky).warnings, [Warning::UnlikeLevel]);
    palette[0] = CLEAR;
    let (_, cutout) = over_dirt(palette).indexed_files().remove(0);
    assert_eq!(outcome(read(None, &cutout)), RIGHT);
}

#[test]
fn a_magenta_sky_is_transparent_air_with_no_flag() {
    let loaded = read(None, &field(MAGENTA, BROWN));
    assert_eq!((counts(&loaded.terrain), loaded.rule), ([800, 400, 0], Some(Rule::Key)));
    assert_eq!((loaded.terrain.colour_at([0, 0]), loaded.warnings), (CLEAR, vec![]));
    assert_eq!(crater_colour(loaded.terrain, [0, 29]), CLEAR);

    assert_eq!(counts(&read(None, &cave(MAGENTA, GREY)).terrain), [600, 600, 0]);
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
