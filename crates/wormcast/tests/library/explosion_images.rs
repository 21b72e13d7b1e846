//! Explosion images as artists draw them.

use wormcast::{Colour, Image, Look, Material, Pose, Stamp, Terrain};

use crate::support::dirt_where;

const CLEAR: Colour = [0; 4];
const BLACK: Colour = [0, 0, 0, 255];
const WHITE: Colour = [255; 4];
const MAGENTA: Colour = [255, 0, 255, 255];

/// A disc of 81 pixels, in rings that are each a pixel wide. The last colour fills the rest.
fn rings(colours: &[Colour]) -> Stamp {
    let colour = |x: i32, y: i32| {
        let ring = (5..).position(|radius| (x - 12).pow(2) + (y - 12).pow(2) <= radius * radius);
        colours[ring.unwrap().min(colours.len() - 1)]
    };
    Stamp::new(&Image::from_fn(25, 25, colour).unwrap()).unwrap()
}

/// Returns the terrain after the blast, and how many pixels were removed and painted.
fn blast(stamp: &Stamp) -> (Terrain, [u64; 2]) {
    let mut land = dirt_where(40, 40, |_, _| true);
    let brown = land.spec(Material::DIRT).clone().with_look(Look::Colour([150, 90, 40, 255]));
    land.define(Material::DIRT, brown);
    let edit = land.stamp(stamp, [20, 20]);
    (land, [edit.total_removed(), edit.painted()])
}

#[test]
fn nearly_white_is_the_hole() {
    for around in [CLEAR, MAGENTA] {
        assert_eq!(blast(&rings(&[[254, 254, 254, 255], around])).1, [81, 0]);
        assert_eq!(blast(&rings(&[[240, 250, 255, 255], BLACK, around])).1, [81, 32]);
        assert_eq!(blast(&rings(&[[239, 255, 255, 255], BLACK, around])).1, [0, 113]);
    }
}

#[test]
fn a_lone_shape_on_a_clear_ground_is_the_hole() {
    assert_eq!(blast(&rings(&[BLACK, CLEAR])).1, [81, 0]);
    assert_eq!(blast(&rings(&[[200, 0, 0, 255], [200, 0, 0, 60], CLEAR])).1, [81, 0]);
}

#[test]
fn a_stain_stays_a_stain_in_any_pose() {
    for stain in [rings(&[BLACK, MAGENTA]), rings(&[[0, 0, 0, 128], CLEAR])] {
        assert_eq!(blast(&stain).1, [0, 81]);
        assert_eq!(
            blast(&stain.posed(Pose::default().with_scale([-1.0, 1.0])).unwrap()).1,
            [0, 81]
        );
    }
}

#[test]
fn a_blend_with_magenta_is_that_much_transparency() {
    let blended = rings(&[WHITE, BLACK, [79, 0, 79, 255], [190, 0, 190, 255], MAGENTA]);
    let faded = rings(&[WHITE, BLACK, [0, 0, 0, 176], [0, 0, 0, 65], CLEAR]);
    assert_eq!(blast(&blended), blast(&faded));
}

#[test]
fn purple_that_was_painted_stays() {
    let purple = [128, 0, 128, 255];
    let flat = rings(&[WHITE, purple, purple, purple, MAGENTA]);
    let enclosed = rings(&[WHITE, purple, BLACK, BLACK, MAGENTA]);
    for stamp in [flat, enclosed] {
        assert_eq!(blast(&stamp).0.colour_at([26, 20]), purple);
    }
}
