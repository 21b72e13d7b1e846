use std::io::{Read, Write};
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use proptest::prelude::*;
use wormcast::{
    ErrorKind, Image, Look, Material, MaterialSpec, Rect, Replace, Shape, Sides, Stamp, Terrain,
};

use crate::support::worlds::{STEEL, actions, battered, worlds};
use crate::support::{dirt_where, rgba, seeded};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_saved_terrain_opens_identical(world in worlds(), actions in actions(8)) {
        let (terrain, model) = battered(&world, &actions);
        let opened = Terrain::from_wcmap(&terrain.to_wcmap().unwrap()).unwrap();
        assert_eq!(opened, terrain);
        assert!(rgba(&opened) == model.rgba());
        assert!(opened.to_wcmap().unwrap() == terrain.to_wcmap().unwrap());
    }

    #[test]
    fn a_patch_leads_from_its_base_to_its_target_either_way(world in worlds(), first in actions(6), then in actions(6)) {
        let (base, _) = battered(&world, &first);
        let mut target = base.clone();
        then.iter().for_each(|action| drop(action.apply(&world, &mut target)));
        for (from, to) in [(&base, &target), (&target, &base)] {
            let mut patched = Terrain::from_wcmap(&from.to_wcmap().unwrap()).unwrap();
            patched.apply_patch(&to.patch_since(from).unwrap()).unwrap();
            assert_eq!(&patched, to);
            assert!(rgba(&patched) == rgba(to));
        }
    }

    #[test]
    fn damage_is_always_noticed(position: prop::sample::Index, flip in 1..=255u8, cut: bool) {
        let (base, target) = (dirt_where(200, 70, |_, _| true), sample());
        let damage = |mut bytes: Vec<u8>| {
            let index = position.index(bytes.len());
            if cut { bytes.truncate(index) } else { bytes[index] ^= flip }
            bytes
        };
        assert!(Terrain::from_wcmap(&damage(target.to_wcmap().unwrap())).is_err());
        let mut patched = base.clone();
        assert!(patched.apply_patch(&damage(target.patch_since(&base).unwrap())).is_err());
        assert_eq!(patched, base);
    }
}

/// A file with the body under its compression changed, and a checksum that is right.
pub fn resealed(file: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let (header, packed) = file.split_at(if file.starts_with(b"WCP") { 4 } else { 9 });
    let mut body = Vec::new();
    DeflateDecoder::new(packed).read_to_end(&mut body).unwrap();
    change(&mut body);
    let mut encoder = DeflateEncoder::new(header.to_vec(), Compression::fast());
    encoder.write_all(&body).unwrap();
    with_checksum(encoder.finish().unwrap())
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_body_under_a_right_checksum_is_refused_or_gives_a_sound_terrain(
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
        cut in prop::option::weighted(0.1, any::<prop::sample::Index>()),
    ) {
        // With no art, every byte is one that a parser must understand.
        static FILES: LazyLock<(Terrain, Vec<u8>, Vec<u8>)> = LazyLock::new(|| {
            let [base, target] = [sample_base(), sample()].map(|mut land| {
                land.set_art(None, None).unwrap();
                land
            });
            let patch = target.patch_since(&base).unwrap();
            (base, target.to_wcmap().unwrap(), patch)
        });
        let (base, wcmap, patch) = &*FILES;
        let damage = |body: &mut Vec<u8>| {
            for (place, byte) in &changes {
                *place.get_mut(body) = *byte;
            }
            body.truncate(cut.map_or(body.len(), |cut| cut.index(body.len())));
        };
        let mut patched = base.clone();
        if patched.apply_patch(&resealed(patch, damage)).is_err() {
            assert_eq!(&patched, base);
        }
        for mut land in Terrain::from_wcmap(&resealed(wcmap, damage)).into_iter().chain([patched]) {
            assert_eq!(Terrain::from_wcmap(&land.to_wcmap().unwrap()).unwrap(), land);
            let before = land.material_counts().into_iter().filter(|count| count.0 != Material::AIR);
            let erased = land.fill(land.bounds(), Material::AIR, Replace::Everything);
            assert_eq!(erased.total_removed(), before.map(|count| count.1).sum::<u64>());
        }
    }
}

/// What `samples/version-1.wcmap` holds. Its patch leads here from `sample_base`.
pub fn sample() -> Terrain {
    let mut land = sample_base();
    let mut steel = MaterialSpec::new(
        "stål",
        Look::Texture(Image::from_fn(2, 1, |x, _| [x as u8 * 99, 9, 9, 255]).unwrap()),
    );
    (steel.hardness, steel.friction, steel.restitution, steel.stops_shots) = (80, 0.25, 0.5, false);
    land.define(STEEL, steel);
    land.set_walls(Sides { left: true, bottom: true, ..Sides::NONE });
    land.carve(Shape::circle([60, 60], 12));
    land.paint(Shape::circle([60, 60], 15), [20, 10, 5, 160]);
    land.fill(Rect::new(55, 50, 30, 4), STEEL, Replace::Everything);
    land.fill(Rect::new(128, 0, 64, 64), Material::ROCK, Replace::Everything);
    land
}

fn sample_base() -> Terrain {
    let mut land = dirt_where(200, 70, |x, y| y > x / 3);
    for material in (0..7).filter_map(Material::from_id) {
        let mut spec = land.spec(material).clone();
        spec.look = Look::Colour([material.id() * 30, 80, 40, 255]);
        land.define(material, spec);
    }
    let art =
        |blue: u8| Image::from_fn(200, 70, |x, y| [x as u8 & 0xf0, y as u8 & 0xf0, blue, 255]).ok();
    land.set_art(art(0), art(200)).unwrap();
    land
}

#[test]
fn files_of_version_1_still_open() {
    assert_eq!(
        Terrain::from_wcmap(include_bytes!("../samples/version-1.wcmap")).unwrap(),
        sample()
    );
    let mut patched =
        Terrain::from_wcmap(include_bytes!("../samples/version-1-base.wcmap")).unwrap();
    assert_eq!(patched, sample_base());
    patched.apply_patch(include_bytes!("../samples/version-1.patch")).unwrap();
    assert_eq!(patched, sample());
}

/// What `samples/version-2.wcmap` holds. Its patch leads here from `sample_base`.
fn sample_of_version_2() -> Terrain {
    let mut land = sample();
    let snow = Material::custom(21).unwrap();
    land.define(snow, MaterialSpec::new("snow", Look::Colour([240; 4])).with_powder(true));
    land.fill(Rect::new(100, 2, 9, 9), snow, Replace::Air);
    land.fill(Rect::new(60, 2, 9, 9), Material::SAND, Replace::Air);
    land.pour(Rect::new(50, 12, 70, 9));
    land.carve(Rect::new(5, 40, 9, 9));
    let glass = Image::from_fn(4, 4, |_, _| [9, 99, 199, 120]).unwrap();
    land.place_image(&glass, [5, 40], Material::ICE, Replace::Air);
    land
}

#[test]
fn files_of_version_2_still_open() {
    let sample = sample_of_version_2();
    assert_eq!(Terrain::from_wcmap(include_bytes!("../samples/version-2.wcmap")).unwrap(), sample);
    let mut patched = sample_base();
    patched.apply_patch(include_bytes!("../samples/version-2.patch")).unwrap();
    assert_eq!(patched, sample);
}

/// What `samples/version-3.wcmap` holds. Its patch leads here from `sample_base`.
fn sample_of_version_3() -> Terrain {
    use wormcast::{Cut, Fluid, FluidSpec, Reaction};

    let mut land = sample_of_version_2();
    let slime = Fluid::custom(2).unwrap();
    land.define_fluid(
        slime,
        FluidSpec::new("slime", Look::Colour([9, 200, 9, 99])).with_viscosity(0.5),
    );
    let sets = Reaction::new((slime, Fluid::LAVA), (Material::STONE, Fluid::SMOKE), 0.1)
        .with_crumbles(true);
    land.set_reactions(&[sets, Reaction::decay(Fluid::ACID, Fluid::WATER, 0.01)]).unwrap();
    land.carve(Rect::new(70, 40, 30, 9));
    for (x, fluid) in [(70, slime), (80, Fluid::OIL), (90, Fluid::STEAM)] {
        assert_eq!(land.add(Rect::new(x, 40, 5, 4), fluid), 20);
    }
    land.fill(Rect::new(20, 50, 9, 4), Material::WOOD, Replace::Everything);
    land.loosen(Rect::new(20, 50, 3, 4));
    land.carve_with(Rect::new(26, 50, 3, 4), Cut::default().with_strength(4).with_wears(true));
    land.set_sea_level(Some(land.height() as i32 - 2));
    land
}

#[test]
fn files_of_version_3_still_open() {
    let sample = sample_of_version_3();
    assert!(sample.is_powder([20, 50]) && sample.wear_at([27, 51]) == 4);
    assert_eq!(Terrain::from_wcmap(include_bytes!("../samples/version-3.wcmap")).unwrap(), sample);
    let mut patched = sample_base();
    patched.apply_patch(include_bytes!("../samples/version-3.patch")).unwrap();
    assert_eq!(patched, sample);

    // This one was saved while a block of water fell at full speed.
    let mut falling =
        Terrain::from_wcmap(include_bytes!("../samples/version-3-falling.wcmap")).unwrap();
    let before = falling.clone();
    falling.flow();
    assert_eq!(falling.water_in(falling.bounds()), 100);
    assert!(
        before
            .bounds()
            .pixels()
            .all(|[x, y]| before.is_water([x, y]) == falling.is_water([x, y + 8]))
    );
}

#[test]
fn bytes_after_the_compressed_body_and_a_body_that_never_ends_are_refused() {
    let base = sample_base();
    let open = |file: &[u8]| match file.starts_with(b"WCP") {
        true => base.clone().apply_patch(file),
        false => Terrain::from_wcmap(file).map(drop),
    };
    for file in [sample().to_wcmap().unwrap(), sample().patch_since(&base).unwrap()] {
        let unsealed = &file[..file.len() - 4];
        assert!(open(&with_checksum(unsealed.to_vec())).is_ok());
        for changed in [&[unsealed, &[0]].concat(), &unsealed[..unsealed.len() - 1]] {
            assert_eq!(
                open(&with_checksum(changed.to_vec())).unwrap_err().kind(),
                ErrorKind::Damaged
            );
        }
    }
}

#[test]
fn a_patch_that_only_refills_art_is_neither_applied_twice_nor_skipped() {
    let base = sample_base();
    let mut refilled = base.clone();
    refilled.carve(Rect::new(5, 50, 9, 9));
    refilled.fill(Rect::new(5, 50, 9, 9), Material::DIRT, Replace::Air);
    let mut later = refilled.clone();
    later.carve(Rect::new(40, 50, 9, 9));
    let first = refilled.patch_since(&base).unwrap();

    let mut guest = base.clone();
    let skipping = guest.apply_patch(&later.patch_since(&refilled).unwrap());
    assert_eq!(skipping.unwrap_err().kind(), ErrorKind::WrongBase);
    guest.apply_patch(&first).unwrap();
    assert_eq!(guest.apply_patch(&first).unwrap_err().kind(), ErrorKind::WrongBase);
    assert_eq!(guest, refilled);
}

#[test]
fn the_memory_limit_counts_all_that_a_read_keeps_and_can_be_raised() {
    const MIB: u64 = 1 << 20;
    let picture = Image::from_fn(1024, 1024, |_, _| [9; 4]).unwrap();
    let fillings: [&dyn Fn(&mut Terrain); 5] = [
        &|land| land.define(STEEL, MaterialSpec::new("steel", Look::Texture(picture.clone()))),
        &|land| drop(land.paint(Rect::new(0, 0, 1024, 1024), [9; 4])),
        &|land| (0..128).for_each(|x| drop(land.carve(Rect::new(x * 64, 0, 1, 4096)))),
        &|land| drop(land.fill(land.bounds(), Material::ICE, Replace::Everything)),
        &|land| drop(land.carve(Shape::circle([99, 99], 9))),
    ];
    let mut base = Terrain::new(8192, 4096).unwrap();
    base.fill(base.bounds(), Material::DIRT, Replace::Air);
    for (fill, is_large) in fillings.into_iter().zip([true, true, true, false, false]) {
        let mut land = base.clone();
        fill(&mut land);
        let wcmap = land.to_wcmap().unwrap();
        let patch = land.patch_since(&base).unwrap();
        let outcomes = [
            Terrain::from_wcmap_within(&wcmap, 3 * MIB).map(drop),
            base.clone().apply_patch_within(&patch, 3 * MIB),
        ];
        for outcome in outcomes {
            assert_eq!(outcome.is_err(), is_large);
            if let Err(error) = outcome {
                assert!(error.is_over_memory_limit() && error.kind() == ErrorKind::TooLarge);
                assert!(error.to_string().contains("memory limit of 3 MiB"));
            }
        }
        assert_eq!(Terrain::from_wcmap_within(&wcmap, 12 * MIB).unwrap(), land);
    }
}

#[test]
#[cfg(unix)]
fn a_save_goes_through_a_link_and_spares_a_read_only_file() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link.wcmap", "target.wcmap"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("target.wcmap", &link).unwrap();
    for land in [sample_base(), sample()] {
        land.save(&link).unwrap();
        assert!(link.is_symlink() && std::fs::read(&target).unwrap() == land.to_wcmap().unwrap());
    }
    std::fs::set_permissions(&target, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    assert!(sample_base().save(&link).unwrap_err().to_string().contains("read-only"));
    assert_eq!(std::fs::read(&target).unwrap(), sample().to_wcmap().unwrap());
}

#[test]
fn a_file_from_a_later_version_says_so() {
    let mut bytes = b"\x89WCMAP\r\n\x09".to_vec();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    assert!(Terrain::from_wcmap(&bytes).unwrap_err().to_string().contains("version 9"));
}

#[test]
fn a_patch_refuses_any_other_base() {
    let base = sample_base();
    let patch = sample().patch_since(&base).unwrap();
    let changes: [fn(&mut Terrain); 4] = [
        |land| drop(land.carve(Rect::new(0, 69, 1, 1))),
        |land| drop(land.paint(Rect::new(0, 69, 1, 1), [1, 1, 1, 1])),
        |land| land.set_walls(Sides::ALL),
        |land| land.define(Material::ICE, MaterialSpec::new("ice", Look::Colour([0; 4]))),
    ];
    for change in changes {
        let mut other = base.clone();
        change(&mut other);
        let before = other.clone();
        assert_eq!(other.apply_patch(&patch).unwrap_err().kind(), ErrorKind::WrongBase);
        assert_eq!(other, before);
    }
    assert!(base.patch_since(&Terrain::new(5, 5).unwrap()).is_err());
}

#[test]
fn a_server_without_art_can_patch_a_player_with_art() {
    let (mut player, mut server) = (sample_base(), sample_base());
    server.set_art(None, None).unwrap();
    let (before, mut expected) = (server.clone(), player.clone());
    for land in [&mut server, &mut expected] {
        land.stamp(&Stamp::crater(9), [40, 40]);
        land.fill(Rect::new(30, 0, 40, 20), Material::DIRT, Replace::Air);
    }
    player.apply_patch(&server.patch_since(&before).unwrap()).unwrap();
    assert_eq!(player, expected);
}

#[test]
fn the_patch_for_a_crater_is_small_on_any_map() {
    for side in [200, 4096, 65_536] {
        let mut base = Terrain::new(side, side).unwrap();
        base.fill(base.bounds(), Material::DIRT, Replace::Air);
        for offset in [40, 64, 77, 96] {
            let mut carved = base.clone();
            carved.carve(Shape::circle([side as i32 - offset; 2], 32));
            let length = carved.patch_since(&base).unwrap().len();
            assert!(length < 300, "{length} bytes at a side of {side}");
        }
    }
}

#[test]
fn a_failed_save_names_the_file_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("taken.wcmap")).unwrap();
    assert!(
        sample()
            .save(folder.path().join("taken.wcmap"))
            .unwrap_err()
            .to_string()
            .contains("taken.wcmap")
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(feature = "serde")]
#[test]
fn movers_settings_and_terrains_round_trip_in_mid_flight() {
    use wormcast::{Body, Flight, Shell, Walker};

    let mut state = (
        sample(),
        Walker::default(),
        Flight::default(),
        Body::new([5, -9], [3, 5]),
        Shell::new([70, 0], [-0.3, 0.7]).with_radius(2),
    );
    for tick in 0..300 {
        let (land, walker, flight, body, shell) = &mut state;
        walker.step(land, body, if tick < 99 { 0.37 } else { -0.41 });
        flight.step(land, shell);
        let movers = (*walker, *flight, *body, *shell);
        assert_eq!(
            serde_json::from_str(&serde_json::to_string(&movers).unwrap()).ok(),
            Some(movers)
        );
    }
    assert_eq!(serde_json::from_str(&serde_json::to_string(&state).unwrap()).ok(), Some(state));
}
