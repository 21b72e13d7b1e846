use std::io::Write;

use image::{DynamicImage, ImageFormat, RgbaImage};
use wormcast::{ErrorKind, Format, Image, Loader, Rect, Rule, Shape, Stamp, Terrain, Warning};

use crate::support::pictures::*;
use crate::support::rgba;

#[test]
fn one_map_loads_alike_from_every_kind_of_picture_under_any_name() {
    let kind = |x: u32, y: u32| {
        if y < 20 + x / 4 { 0 } else { 1 + usize::from(x.abs_diff(50) < 15 && y > 50) }
    };
    let picture = RgbaImage::from_fn(101, 77, |x, y| [WHITE, BROWN, GREY][kind(x, y)].into());
    let (full, indices) = (
        DynamicImage::from(picture.clone()),
        picture.enumerate_pixels().map(|(x, y, _)| kind(x, y) as u8),
    );
    let palette = [&WHITE[..3], &BROWN[..3], &GREY[..3]].concat();
    let files = [
        ("rgb.PNG", encode(full.to_rgb8(), ImageFormat::Png)),
        ("rgba.jpg", encode(picture.clone(), ImageFormat::Png)),
        (
            "indexed.lev",
            indexed(101, &palette, &[], png::BitDepth::Eight, &indices.collect::<Vec<_>>(), 77),
        ),
        ("château de sable (16).png", encode(full.to_rgba16(), ImageFormat::Png)),
        ("no ending", encode(picture.clone(), ImageFormat::Png)),
        ("bitmap.png", encode(full.to_rgb8(), ImageFormat::Bmp)),
        ("MAP.GIF", encode(picture.clone(), ImageFormat::Gif)),
        ("web.wcmap", encode(picture.clone(), ImageFormat::WebP)),
    ];
    let expected =
        Terrain::from_image(&Image::new(101, 77, picture.to_vec()).unwrap(), Rule::Colours)
            .unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), &bytes).unwrap();
        assert_eq!(Terrain::open(folder.path().join(name)).unwrap(), expected, "{name}");
        assert!(
            Loader::default()
                .read(name, &bytes[..bytes.len() / 2])
                .unwrap_err()
                .to_string()
                .starts_with(name)
        );
    }

    let mut jpeg = Vec::new();
    image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 92)
        .encode_image(&full.to_rgb8())
        .unwrap();
    let lossy = read(None, &jpeg).terrain;
    for pixel in
        expected.bounds().pixels().filter(|&p| lossy.material_at(p) != expected.material_at(p))
    {
        let mut around =
            Rect::new(pixel[0], pixel[1], 1, 1).grown(4).intersection(expected.bounds()).pixels();
        assert!(
            around.any(|p| expected.material_at(p) != expected.material_at(pixel)),
            "{pixel:?} is not at an edge"
        );
    }
    assert_eq!(
        Loader::default().read("cut.jpg", &jpeg[..jpeg.len() - 200]).unwrap_err().kind(),
        ErrorKind::Damaged
    );
    assert_eq!(read(None, &[&jpeg[..], b"a video\xff\xda..."].concat()).terrain, lossy);
    let with_thumbnail =
        [&jpeg[..2], b"\xff\xe1\0\x04\xff\xd9", &jpeg[2..jpeg.len() - 200]].concat();
    assert!(Loader::default().read("cut.jpg", &with_thumbnail).is_err());
}

#[test]
fn each_rule_draws_its_lines_where_documented() {
    let colours = strip(&[
        [240, 240, 240, 255],
        [239, 240, 255, 255],
        [0, 16, 0, 255],
        [0, 17, 0, 255],
        [9, 99, 9, 0],
    ]);
    assert_eq!(top_row(&read(Some(Rule::Colours), &colours).terrain), "02210");
    let greys = strip(&[192, 191, 64, 63].map(|v| [v, v, v, 255]));
    assert_eq!(top_row(&read(Some(Rule::Collision), &greys).terrain), "0112");

    let alphas = strip(&[0, 1, 127, 128].map(|a| [255, 255, 255, a]));
    assert_eq!(top_row(&read(Some(Rule::Alpha), &alphas).terrain), "0111");
    let loaded = read(None, &strip(&[0, 25, 26, 128].map(|a| [255, 255, 255, a])));
    assert_eq!((top_row(&loaded.terrain).as_str(), loaded.rule), ("0011", Some(Rule::Alpha)));
    let mut loader = Loader::default();
    loader.alpha_threshold = 128;
    assert_eq!(top_row(&loader.read("map", &alphas).unwrap().terrain), "0001");
}

#[test]
fn indexed_rules_go_by_index() {
    let liero = read(
        Some(Rule::Liero),
        &indexed(5, &[7; 768], &[], png::BitDepth::Eight, &[160, 12, 19, 1, 0], 1),
    )
    .terrain;
    assert_eq!((top_row(&liero).as_str(), liero.colour_at([1, 0])), ("01234", [7, 7, 7, 255]));

    let worms = |alphas: &[u8]| {
        let bytes = indexed(
            4,
            &[9, 9, 9, 0, 0, 0, 0, 0, 0, 255, 255, 255],
            alphas,
            png::BitDepth::Two,
            &[0b00_01_10_11],
            1,
        );
        top_row(&read(Some(Rule::Worms), &bytes).terrain)
    };
    assert_eq!([worms(&[]), worms(&[255, 255, 255, 0])], ["1011", "1110"]);

    let mut loader = Loader::default();
    loader.rule = Some(Rule::Worms);
    assert_eq!(
        loader.read("a.png", &strip(&[BROWN])).unwrap_err().to_string(),
        "a.png: the `worms` rule needs an indexed PNG, BMP or GIF"
    );
}

#[test]
fn a_default_rule_that_finds_no_air_or_no_dirt_warns() {
    assert_eq!(read(None, &strip(&[BROWN, GREY])).warnings, [Warning::NoAir(Rule::Colours)]);
    let rocky = png(|x, y| if y < 20 { WHITE } else { [GREY, BROWN][usize::from(x + y == 68)] });
    assert_eq!(read(None, &rocky).warnings, [Warning::NothingDestructible(Rule::Colours)]);
    assert_eq!(read(Some(Rule::Colours), &strip(&[GREY])).warnings, []);
}

#[test]
fn a_mask_gives_the_materials_and_a_crater_shows_the_commonest_air() {
    let (sky, sun) = ([90, 150, 250, 255], [250, 250, 0, 255]);
    let mut loader = Loader::default();
    loader.mask = Image::from_bytes(&strip(&[WHITE, WHITE, WHITE, GREY, [0, 0, 0, 255]])).ok();
    let land = loader.read("map", &strip(&[sun, sky, sky, BROWN, WHITE])).unwrap().terrain;
    assert_eq!(
        (top_row(&land).as_str(), rgba(&land)),
        ("00012", [sun, sky, sky, BROWN, WHITE].concat())
    );
    assert_eq!(crater_colour(land, [3, 0]), sky);
    assert_ne!(
        crater_colour(loader.read("flat", &strip(&[BROWN; 5])).unwrap().terrain, [3, 0]),
        BROWN
    );
    assert_eq!(
        loader.read("map", &strip(&[sky])).unwrap_err().to_string(),
        "map: the mask is 5x1 but the map is 1x1"
    );
    assert_eq!(crater_colour(read(None, &strip(&[BROWN, [0; 4]])).terrain, [0, 0]), [0; 4]);
}

#[test]
fn a_liero_level_loads_in_all_its_forms() {
    let mut plain = vec![160; 504 * 350];
    plain[..4].copy_from_slice(&[66, 77, 12, 19]); // It starts as a BMP does.
    let sized = [b"OLLEVEL2\0\xf8\x01\x5e\x01", &plain[..]].concat();
    let forms = [
        plain.clone(),
        [&plain[..], b"\r\n"].concat(),
        [&plain[..], b"MODERNLV..."].concat(),
        sized,
    ];
    for bytes in forms {
        let loaded = Loader::default().read("A.LEV", &bytes).unwrap();
        assert_eq!((loaded.format, &top_row(&loaded.terrain)[..5]), (Format::Liero, "43120"));
    }
    let own = [&plain[..], b"PowerLevel", &[63, 1, 2].repeat(256)].concat();
    assert_eq!(
        Loader::default().read("a.lev", &own).unwrap().terrain.colour_at([2, 0]),
        [252, 4, 8, 255]
    );
    for cut in [&own[..own.len() - 1], &plain[..999], b"OLLEVEL2\0\x01"] {
        assert_eq!(Loader::default().read("a.lev", cut).unwrap_err().kind(), ErrorKind::Damaged);
    }
}

fn lxl(size: [u32; 2], kind: u32, body: &[u8]) -> Vec<u8> {
    let mut header = b"LieroX Level\0garbage".to_vec();
    header.resize(100, 7);
    header.extend([size[0], size[1], kind].map(u32::to_le_bytes).concat());
    header.resize(156, 0);
    let mut file = flate2::write::ZlibEncoder::new(header, flate2::Compression::fast());
    file.write_all(body).unwrap();
    file.finish().unwrap()
}

#[test]
fn an_openlierox_level_has_two_pictures_and_flags() {
    let body = [&[1; 9][..], &[2; 9], &[1, 2, 6]].concat();
    for bytes in
        [lxl([3, 1], 1, &body), [lxl([3, 1], 1, &[&body[..], &[0]].concat()), vec![9; 9]].concat()]
    {
        let land = read(None, &bytes).terrain;
        assert_eq!((top_row(&land).as_str(), land.colour_at([1, 0])), ("012", [2, 2, 2, 255]));
        assert_eq!(land.colour_at([0, 0]), [1, 1, 1, 255], "air shows the back picture");
        assert_eq!(crater_colour(land, [1, 0]), [1, 1, 1, 255]);
    }
    assert!(
        Loader::default()
            .read("a", &lxl([3, 1], 0, &body))
            .unwrap_err()
            .to_string()
            .contains("themes")
    );
    assert_eq!(
        Loader::default().read("a", &lxl([16_000; 2], 1, &body)).unwrap_err().kind(),
        ErrorKind::Damaged
    );
}

#[test]
fn a_hedgewars_mask_overrides_the_picture() {
    let picture = strip(&[BROWN, BROWN, [0; 4], [0; 4], BROWN, BROWN, BROWN, [0; 4], [1, 1, 1, 1]]);
    let mask = strip(&[
        [0; 4],
        [0, 0, 0, 9],
        [1, 0, 0, 255],
        [0, 0, 9, 255],
        [0, 9, 0, 255],
        [9, 9, 0, 255],
        [9, 0, 9, 255],
    ]);
    let land = Loader::default()
        .read_folder(&[("map.png", &picture), ("x/MASK.PNG", &mask)])
        .unwrap()
        .terrain;
    assert_eq!(
        (top_row(&land).as_str(), land.colour_at([1, 0]), land.colour_at([2, 0])),
        ("101256101", BROWN, [0; 4])
    );

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.png"), picture).unwrap();
    std::fs::write(folder.path().join("mask.png"), mask).unwrap();
    assert_eq!(Terrain::open(folder.path()).unwrap(), land);
    assert_eq!(Terrain::open(folder.path().join("mask.png")).unwrap().width(), 7);
    std::fs::write(folder.path().join("map.cfg"), "Nature").unwrap();
    assert_eq!(Terrain::open(folder.path().join("mask.png")).unwrap(), land);
}

#[test]
fn a_palette_of_broken_colours_is_refused() {
    for length in [4, 771] {
        let png = indexed(1, &vec![9; length], &[], png::BitDepth::Eight, &[0], 1);
        assert_eq!(Loader::default().read("a.png", &png).unwrap_err().kind(), ErrorKind::Damaged);
    }
}

#[test]
fn headers_past_the_limits_are_refused() {
    let claim = |side: u32| {
        png_of(&[&side.to_be_bytes()[..], &side.to_be_bytes(), &[8, 6, 0, 0, 0]].concat(), &[])
    };
    for bytes in [claim(60_000), lxl([60_000; 2], 1, &[]), b"OLLEVEL2\0\x60\xea\x60\xea".to_vec()] {
        assert_eq!(Loader::default().read("huge", &bytes).unwrap_err().kind(), ErrorKind::TooLarge);
    }
    assert_eq!(Stamp::from_bytes(&claim(4097)).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn an_explosion_image_spares_air_and_rock() {
    let mut land =
        read(Some(Rule::Colours), &strip(&[BROWN, BROWN, BROWN, GREY, GREY, WHITE])).terrain;
    let black = [0, 0, 0, 255];
    land.stamp(
        &Stamp::from_bytes(&strip(&[
            [255, 0, 255, 255],
            WHITE,
            [0, 0, 0, 128],
            WHITE,
            black,
            black,
        ]))
        .unwrap(),
        [3, 0],
    );
    assert_eq!(rgba(&land), [BROWN, WHITE, [75, 45, 20, 255], GREY, GREY, WHITE].concat());
    assert_eq!(land.carve(Shape::circle([0, 0], 9)).total_removed(), 2);
}

#[test]
fn a_photograph_is_turned_as_its_exif_data_says() {
    use image::ImageEncoder;
    let stored = RgbaImage::from_fn(5, 3, |x, y| image::Rgba([x as u8, y as u8, 7, 255]));
    for code in 1..=8 {
        let exif =
            [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[code, 0, 0, 0, 0, 0, 0, 0][..]]
                .concat();
        let mut png = Vec::new();
        let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
        encoder.set_exif_metadata(exif).unwrap();
        encoder.write_image(&stored, 5, 3, image::ExtendedColorType::Rgba8).unwrap();
        let mut upright = DynamicImage::from(stored.clone());
        upright.apply_orientation(image::metadata::Orientation::from_exif(code).unwrap());
        let read = wormcast::Image::from_bytes(&png).unwrap();
        assert_eq!((read.width(), read.rgba()), (upright.width(), upright.as_bytes()), "{code}");
    }
}
