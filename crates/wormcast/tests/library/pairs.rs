//! Maps that are more than one file.

use std::path::Path;

use image::codecs::bmp::BmpEncoder;
use wormcast::{Format, Image, Loader, Rect, Sides, Terrain, Warning};

use crate::support::encoders::Drawing;
use crate::support::pictures::*;
use crate::support::rgba;

fn folder_of(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn with_mask(map: &Path, mask: &[u8]) -> Terrain {
    let mut loader = Loader::default();
    loader.mask = Image::from_bytes(mask).ok();
    loader.open(map).unwrap().terrain
}

/// Air over 600 pixels of dirt over 200 of rock.
fn mask_in([air, dirt, rock]: [wormcast::Colour; 3]) -> Vec<u8> {
    png(|_, y| match y {
        ..10 => air,
        10..25 => dirt,
        _ => rock,
    })
}

#[test]
fn a_picture_and_its_mask_pair_up_however_they_are_named_and_handed_over() {
    let art = png(|_, y| if y < 10 { CLEAR } else { BROWN });
    let names = [
        ["map.png", "mask.png"],
        ["Castle.PNG", "castle-MASK.png"],
        ["masked ball.png", "masked ball mask.png"],
        ["b.png", "mask_a.png"],
        ["looks.png", "collision.png"],
    ];
    for mask in [mask_in([CLEAR, WHITE, [255, 0, 0, 255]]), mask_in([WHITE, GREY, BLACK])] {
        for [map_name, mask_name] in names {
            let files = [(mask_name, &mask[..]), ("notes.txt", b"hi"), (map_name, &art)];
            let folder = folder_of(&files);
            let paths = [map_name, mask_name].map(|name| folder.path().join(name));
            let land = with_mask(&paths[0], &mask);
            assert_eq!(counts(&land), [400, 600, 200]);
            assert_eq!(Terrain::open(folder.path()).unwrap(), land, "{map_name}");
            assert_eq!(Loader::default().open_files(&paths).unwrap().terrain, land);
            assert_eq!(Loader::default().read_folder(&files).unwrap().terrain, land);
        }
    }
}

#[test]
fn a_map_read_among_its_companions_is_what_its_file_opens_as() {
    let art = png(|_, y| if y < 10 { CLEAR } else { BROWN });
    let mask = mask_in([CLEAR, WHITE, [255, 0, 0, 255]]);
    for [name, mask_name] in [["map.png", "mask.png"], ["map.PNG", "mask.PNG"]] {
        assert!(Loader::companions(name).iter().any(|companion| companion == mask_name));
        let land = Loader::default().read_among(name, &art, &[(mask_name, &mask)]).unwrap().terrain;
        assert_eq!(counts(&land), [400, 600, 200]);
        let folder = folder_of(&[(name, &art), (mask_name, &mask)]);
        assert_eq!(Terrain::open(folder.path().join(name)).unwrap(), land);
    }
    assert!(Loader::companions("castle.png").is_empty());
}

#[test]
fn a_mask_beside_a_named_picture_is_used_if_it_is_hedgewars_and_else_warned_of() {
    let art = field(WHITE, BROWN);
    let open = |map: &str, mask_name: &str, mask: Vec<u8>| {
        let folder = folder_of(&[(map, &art), (mask_name, &mask)]);
        let loaded = Loader::default().open(folder.path().join(map)).unwrap();
        (counts(&loaded.terrain), loaded.warnings)
    };
    assert_eq!(
        open("map.png", "mask.png", mask_in([CLEAR, WHITE, [255, 0, 0, 255]])),
        ([400, 600, 200], vec![])
    );
    let unused = ([801, 399, 0], vec![Warning::MaskUnused]);
    assert_eq!(open("map.png", "mask.png", mask_in([WHITE, GREY, BLACK])), unused);
    assert_eq!(open("hill.png", "hill_mask.png", mask_in([WHITE, GREY, BLACK])), unused);
    assert_eq!(open("hill.png", "cave-mask.png", mask_in([WHITE, GREY, BLACK])).1, []);
}

#[test]
fn files_that_make_no_one_map_are_refused_with_their_names() {
    let art = &field(WHITE, BROWN)[..];
    let message =
        |files: &[(&str, &[u8])]| Loader::default().read_folder(files).unwrap_err().to_string();
    assert!(message(&[("a.png", art), ("b.png", art)]).contains("which of a.png and b.png"));
    assert!(message(&[("a.png", art), ("b.png", art), ("c.png", art)]).contains("3 maps"));
    assert!(
        message(&[("a.png", art), ("mask.png", b"")]).starts_with("mask.png: the file is empty")
    );
    assert!(message(&[("notes.txt", b"hi")]).contains("no picture"));
}

#[test]
fn a_gusanos_level_goes_by_its_palette_indices_however_it_is_handed_over() {
    let indices = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    let palette: Vec<u8> = (0..27).collect();
    let as_png = indexed(9, &palette, &[], png::BitDepth::Eight, &indices, 1);
    let mut as_bmp = Vec::new();
    BmpEncoder::new(&mut as_bmp)
        .encode_with_palette(
            &indices,
            9,
            1,
            image::ExtendedColorType::L8,
            Some(palette.as_chunks().0),
        )
        .unwrap();
    // A pixel narrower than the materials, as one real level's is.
    let art = strip(&[GREY, MAGENTA, BROWN, BROWN, BROWN, MAGENTA, GREY, GREY]);

    for (name, materials) in [("material.PNG", as_png), ("material.bmp", as_bmp)] {
        let files = [("level.png", &art[..]), (name, &materials), ("paralax.png", &art)];
        let loaded = Loader::default().read_folder(&files).unwrap();
        let land = loaded.terrain;
        assert_eq!((loaded.format, loaded.warnings), (Format::Gusanos, vec![]));
        assert_eq!((top_row(&land).as_str(), land.walls()), ("201340220", Sides::ALL));
        assert_eq!([land.colour_at([1, 0]), land.colour_at([2, 0])], [CLEAR, BROWN]);

        let folder = folder_of(&files);
        for part in ["", "level.png", name] {
            assert_eq!(Terrain::open(folder.path().join(part)).unwrap(), land);
        }
        assert_eq!(with_mask(&folder.path().join("level.png"), &materials), land);

        std::fs::write(folder.path().join("background.png"), strip(&[BLACK; 9])).unwrap();
        assert_eq!(crater_colour(Terrain::open(folder.path()).unwrap(), [2, 0]), BLACK);
    }
}

#[test]
fn a_crater_leaves_no_fringe_and_scenery_stays() {
    // A band of ground that fades out over three rows, under a translucent cloud.
    let art = png(|_, y| match y {
        2..5 => [200, 200, 200, 99],
        17..20 => [30, 20, 10, 40 * (y as u8 - 16)],
        20.. => [30, 20, 10, 255],
        _ => CLEAR,
    });
    let cloud = Rect::new(0, 2, 40, 3);
    for [air, dirt] in [[WHITE, GREY], [CLEAR, BLACK]] {
        let mask = png(|_, y| if y < 20 { air } else { dirt });
        let files = [("a.png", &art[..]), ("a-mask.png", &mask)];
        let mut land = Loader::default().read_folder(&files).unwrap().terrain;
        assert_eq!(land.carve(land.bounds()).total_removed(), 400);
        for (pixel, colour) in land.bounds().pixels().zip(rgba(&land).chunks(4)) {
            assert_eq!(colour[3] != 0, cloud.contains(pixel), "{pixel:?}");
        }
    }
}

#[test]
fn soft_edges_in_a_crevice_or_inside_the_ground_go_too_and_a_window_stays() {
    let gaps = [Rect::new(4, 10, 3, 15), Rect::new(10, 26, 8, 1)];
    let window = Rect::new(22, 14, 14, 12);
    let is_gap = |x, y| gaps.iter().chain([&window]).any(|gap| gap.contains([x as i32, y as i32]));
    let art = png(|x, y| match y {
        ..10 => CLEAR,
        _ => [30, 20, 10, if is_gap(x, y) { 177 } else { 255 }],
    });
    let mask = png(|x, y| if y < 10 || is_gap(x, y) { CLEAR } else { BLACK });
    let files = [("map.png", &art[..]), ("mask.png", &mask)];
    let mut land = Loader::default().read_folder(&files).unwrap().terrain;
    land.carve(land.bounds());
    for pixel in land.bounds().pixels() {
        assert_eq!(land.colour_at(pixel)[3] != 0, window.contains(pixel), "{pixel:?}");
    }
}

#[test]
fn gusanos_art_of_twice_the_size_is_halved() {
    let materials = Drawing::of(vec![BLACK; 3], [20, 15], |_, y| if y < 10 { 1 } else { 2 });
    let (_, materials) = materials.indexed_files().remove(0);
    let art =
        png(
            |x, y| {
                if y < 20 { MAGENTA } else { [[100, 0, 0, 255], [200, 0, 0, 255]][x as usize % 2] }
            },
        );
    let files =
        [("level.png", &art[..]), ("material.png", &materials), ("config.cfg", b"double_res = 1")];
    for files in [&files[..], &files[..2]] {
        let loaded = Loader::default().read_folder(files).unwrap();
        let colours = [[19, 9], [0, 10], [19, 14]].map(|pixel| loaded.terrain.colour_at(pixel));
        assert_eq!(colours, [CLEAR, [150, 0, 0, 255], [150, 0, 0, 255]]);
        assert_eq!(outcome(loaded), ([200, 100, 0], vec![]));
    }
    let misfit = [("level.png", &strip(&[BROWN])[..]), ("material.png", &materials)];
    assert_eq!(Loader::default().read_folder(&misfit).unwrap().warnings, [Warning::ArtMisfit]);
}
