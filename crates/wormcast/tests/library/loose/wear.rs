//! Blows that add up.

use wormcast::{Cut, Material, Rect, Replace, Shape};

use super::room;
use crate::support::rgba;

const BLOCK: Rect = Rect::new(40, 100, 100, 80);

fn blow(strength: u8) -> Cut {
    Cut::default().with_strength(strength).with_wears(true)
}

#[test]
fn weak_blows_show_as_cracks_and_in_the_end_break_the_ground() {
    let mut land = room(&[(BLOCK, Material::DIRT)]);
    let spot = Shape::circle([64, 128], 12);
    for wear in [4, 8] {
        let (picture, checksum) = (rgba(&land), land.checksum());
        assert_eq!(land.carve_with(spot, blow(4)).total_removed(), 0);
        assert!(rgba(&land) != picture && land.checksum() != checksum);
        assert_eq!(land.wear_at([64, 128]), wear);
    }
    assert_eq!(
        land.clone().carve(spot).total_removed(),
        land.carve_with(spot, blow(4)).total_removed()
    );
    land.fill(spot, Material::DIRT, Replace::Air);
    assert_eq!(land.wear_at([64, 128]), 0);
}

#[test]
fn rock_never_wears() {
    let mut land = room(&[]);
    let before = land.clone();
    (0..5).for_each(|_| _ = land.carve_with(land.bounds(), blow(200)));
    assert!(land == before);
}

#[test]
fn a_shot_says_where_it_stopped_and_what_it_broke() {
    let mut land = room(&[
        (Rect::new(40, 100, 3, 80), Material::ICE),
        (Rect::new(60, 100, 50, 80), Material::DIRT),
    ]);
    let shot = land.pierce([0, 120], [299, 120], 57);
    assert_eq!((shot.stop, shot.strength), (Some([62, 120]), 0));
    assert_eq!([Material::ICE, Material::DIRT].map(|material| shot.edit.removed(material)), [3, 2]);
    assert_eq!(land.pierce([0, 120], [299, 120], 3).stop, Some([63, 120]));
    let through = land.pierce([0, 120], [299, 120], 500);
    assert_eq!((through.stop, through.strength), (None, 30));
    assert_eq!(land.pierce([5, 0], [5, 199], 9999).stop, Some([5, 180]));
}

#[test]
#[cfg(feature = "save")]
fn wear_is_kept_by_a_save_and_by_a_patch() {
    let base = room(&[(BLOCK, Material::DIRT)]);
    let mut land = base.clone();
    land.carve_with(Shape::circle([64, 128], 30), blow(3));
    land.carve_with(Shape::circle([80, 128], 9), blow(5));
    let mut patched = base.clone();
    patched.apply_patch(&land.patch_since(&base).unwrap()).unwrap();
    for copy in [patched, wormcast::Terrain::from_wcmap(&land.to_wcmap().unwrap()).unwrap()] {
        assert!(copy == land && copy.checksum() == land.checksum());
        assert_eq!(copy.wear_at([80, 128]), 8);
    }
}
