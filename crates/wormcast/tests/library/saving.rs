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

/// What `samples/version-1.wcmap` holds. Its patch leads here from `sample_base`.
fn sample() -> Terrain {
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

#[test]
fn a_file_from_a_later_version_says_so() {
    let mut bytes = b"\x89WCMAP\r\n\x02".to_vec();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    assert!(Terrain::from_wcmap(&bytes).unwrap_err().to_string().contains("version 2"));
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
