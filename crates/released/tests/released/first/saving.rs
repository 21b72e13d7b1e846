//! Checksums, files, patches and serde.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wormcast::{Body, Cut, Flight, Loader, Rect, Shape, Shell, Terrain, Walker};

use crate::support::*;

#[test]
fn a_checksum_covers_the_size_and_the_materials() {
    let fresh = field();
    let mut land = fresh.clone();
    land.carve(Rect::new(9, 60, 1, 1));
    assert_ne!(land.checksum(), fresh.checksum());
    assert_eq!(fresh.checksum(), field().checksum());
    assert_ne!(Terrain::new(9, 8).unwrap().checksum(), Terrain::new(8, 9).unwrap().checksum());
}

#[test]
fn files_patches_and_serde_keep_a_whole_terrain() {
    let fresh = Terrain::open(sample_path("thirds.png")).unwrap();
    let mut land = fresh.clone();
    land.carve(Shape::circle([12, 4], 2));
    land.paint(Rect::new(8, 0, 2, 2), RED);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.wcmap");
    land.save(&path).unwrap();
    let bytes: Vec<u8> = land.to_wcmap().unwrap();
    let patch: Vec<u8> = land.patch_since(&fresh).unwrap();
    assert!(bytes.starts_with(b"\x89WCMAP\r\n") && patch.starts_with(b"WCP"));
    let mut patched = fresh.clone();
    patched.apply_patch(&patch).unwrap();
    assert!(field().apply_patch(&patch).is_err());

    let read = Loader::default().read("map.wcmap", &bytes).unwrap().terrain;
    let area = Rect::new(0, 0, 24, 8);
    for copy in [Terrain::open(&path).unwrap(), read, patched, through_json(&land)] {
        assert_eq!((copy.checksum(), rgba(&copy, area)), (land.checksum(), rgba(&land, area)));
    }
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn movers_and_settings_round_trip_exactly() {
    let (land, mut walker, mut flight, mut cut) =
        (field(), Walker::default(), Flight::default(), Cut::default());
    (walker.climb, flight.acceleration, cut.strength) = (4, [0.01, 0.2], 20);
    let (mut worm, mut shell) = (Body::new([20, 9], [5, 9]), Shell::new([20, 9], [0.37, -1.0]));
    for _ in 0..200 {
        walker.step(&land, &mut worm, 0.37);
        flight.step(&land, &mut shell);
        let all = (worm, shell, walker, flight, cut);
        assert_eq!(through_json(&all), all);
    }
}
