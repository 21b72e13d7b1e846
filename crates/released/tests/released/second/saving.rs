//! Memory limits, and the version of the simulation.

use wormcast::{Loader, SIMULATION_VERSION, Shape, Terrain};

use crate::support::*;

#[test]
fn the_simulation_has_a_version_that_only_goes_up() {
    const { assert!(SIMULATION_VERSION >= 2_u32) };
}

#[test]
fn a_read_stops_at_the_memory_limit() {
    let mut land = field();
    land.carve(Shape::circle([100, 60], 30));
    let (file, patch) = (land.to_wcmap().unwrap(), land.patch_since(&field()).unwrap());
    for (limit, fits) in [(100, false), (1 << 24, true)] {
        let mut loader = Loader::default();
        loader.memory_limit = Some(limit);
        for error in [
            loader.read("map.wcmap", &file).err(),
            Loader::default().with_memory_limit(limit).open(sample_path("thirds.png")).err(),
            Terrain::from_wcmap_within(&file, limit).err(),
            field().apply_patch_within(&patch, limit).err(),
        ] {
            assert_eq!(
                error.map(|error| error.to_string().contains("limit")),
                (!fits).then_some(true)
            );
        }
    }
}

#[test]
fn a_serialised_terrain_can_be_read_as_bytes() {
    let bytes: Vec<u8> = postcard::from_bytes(&postcard::to_allocvec(&field()).unwrap()).unwrap();
    let land = Terrain::from_wcmap_within(&bytes, 1 << 24).unwrap();
    assert_eq!(land.checksum(), field().checksum());
}
