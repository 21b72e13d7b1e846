//! The `serde` forms of settings and of state, in formats that name fields and formats that do not.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use wormcast::{
    Anchors, Bounce, Cut, Flight, Image, Island, IslandSearch, Layer, Look, Mask, Material,
    MaterialSpec, Minimap, Piece, Pose, Rect, Replace, Sides, Stamp, Terrain, Walker, Watcher,
};

/// Returns what `value` becomes in JSON, postcard and both kinds of MessagePack. Other data follows
/// it in each, as in a user's own struct.
fn copies<T: Serialize + DeserializeOwned>(value: &T) -> [T; 4] {
    let followed = (value, 7_u8);
    let copies: [(T, u8); 4] = [
        serde_json::from_str(&serde_json::to_string(&followed).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&followed).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(&followed).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(&followed).unwrap()).unwrap(),
    ];
    assert!(copies.iter().all(|copy| copy.1 == 7));
    copies.map(|copy| copy.0)
}

fn round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    copies(&value).iter().for_each(|copy| assert_eq!(*copy, value));
}

fn picture() -> Image {
    Image::from_fn(70, 3, |x, y| [x as u8, y as u8, 9, 255]).unwrap()
}

fn lifted() -> (Island, Piece) {
    let mut land = Terrain::new(200, 50).unwrap();
    land.place_image(&picture(), [60, 10], Material::DIRT, Replace::Air);
    land.fill(Rect::new(60, 13, 5, 5), Material::ICE, Replace::Air);
    let island = land.islands(land.bounds(), IslandSearch::default()).remove(0);
    (island.clone(), land.lift(&island))
}

#[test]
fn settings_round_trip() {
    let walker =
        Walker::default().with_climb(9).with_one_way(Material::LOOSE_DIRT).with_max_slope(0.7);
    round_trips(walker);
    round_trips(Flight::default().with_layer(Layer::Bodies).with_max_fall_speed(2.0));
    round_trips(Cut::default().with_strength(0).with_shadowed(true));
    round_trips(IslandSearch::up_to(u32::MAX).with_anchors(Sides::NONE));
    round_trips(Anchors::default().with_materials([Material::ICE]).with_max_pixels(5));
    round_trips(Pose::turned(0.3).with_scale([-1.0, 2.0]));
    round_trips(MaterialSpec::new("steel", Look::Texture(picture())).with_powder(true));
    #[cfg(feature = "routes")]
    round_trips(wormcast::Router::default().with_walker(walker).with_dig_cost(0.02));
}

#[test]
fn pictures_and_loose_pieces_round_trip() {
    let (island, piece) = lifted();
    round_trips(picture());
    round_trips(Mask::from_fn(70, 3, |x, y| (x + y) % 3 == 0).unwrap());
    round_trips(island);
    round_trips(piece.posed(Pose::turned(0.4)).unwrap());
    let crater = Stamp::crater(5);
    copies(&crater).iter().for_each(|copy| assert_eq!(copy.image(), crater.image()));
}

#[test]
fn watchers_keep_their_settings_and_start_afresh() {
    let land = Terrain::new(64, 32).unwrap();
    let (mut watcher, mut minimap) = (Watcher::new().with_grid(32), Minimap::new(4));
    let (first, drawn) = (watcher.changes(&land).to_vec(), minimap.update(&land).to_vec());
    copies(&watcher).iter_mut().for_each(|copy| assert_eq!(copy.changes(&land), first));
    copies(&minimap).iter_mut().for_each(|copy| assert_eq!(copy.update(&land), drawn));
}

#[test]
fn a_binary_form_that_lacks_a_field_still_opens_and_one_from_a_later_release_says_so() {
    let stored = |fields: &[(&str, f32)]| {
        let fields: BTreeMap<_, _> = fields.iter().copied().collect();
        postcard::from_bytes::<Pose>(&postcard::to_allocvec(&fields).unwrap())
    };
    assert_eq!(stored(&[("angle", 2.0)]), Ok(Pose::turned(2.0)));
    assert!(stored(&[("shear", 2.0)]).is_err());

    let later = rmp_serde::to_vec(&(BTreeMap::from([("shear", 2.0)]),)).unwrap();
    let error = rmp_serde::from_slice::<Pose>(&later).unwrap_err().to_string();
    assert!(error.contains("shear") && error.contains("newer wormcast"), "{error}");
}

/// The samples are JSON and postcard. These are the same layouts, for a format that has types.
#[test]
fn version_2_opens_from_message_pack() {
    #[derive(Serialize)]
    struct OldCut {
        strength: u8,
        debris: bool,
    }
    #[derive(Serialize)]
    struct OldFlight {
        acceleration: [f32; 2],
        bounce: Bounce,
        restitution: f32,
        friction: f32,
        layer: OldLayer,
    }
    #[derive(Serialize)]
    enum OldLayer {
        Extended(Layer, More),
    }
    #[derive(Serialize)]
    struct More {
        drag: f32,
        max_fall_speed: Option<f32>,
        buoyancy: f32,
        water_drag: f32,
    }

    let more = More { drag: 0.25, max_fall_speed: Some(3.0), buoyancy: 1.5, water_drag: 0.5 };
    let layer = OldLayer::Extended(Layer::Bodies, more);
    let flight = OldFlight {
        acceleration: [1.0, 2.0],
        bounce: Bounce::Stop,
        restitution: 0.75,
        friction: 1.0,
        layer,
    };
    let old = (OldCut { strength: 9, debris: true }, flight);
    for bytes in [rmp_serde::to_vec(&old).unwrap(), rmp_serde::to_vec_named(&old).unwrap()] {
        let (cut, flight): (Cut, Flight) = rmp_serde::from_slice(&bytes).unwrap();
        assert_eq!((cut.strength, cut.debris, cut.shadowed), (9, true, false));
        assert_eq!(
            (flight.acceleration, flight.layer, flight.friction),
            ([1.0, 2.0], Layer::Bodies, 1.0)
        );
        assert_eq!((flight.max_fall_speed, flight.water_drag), (Some(3.0), 0.5));
    }
}

#[test]
fn forms_that_no_constructor_would_make_are_refused_or_clamped() {
    assert!(serde_json::from_value::<Image>(json!([2, 2, [1, 2, 3]])).is_err());
    assert!(serde_json::from_value::<Mask>(json!([65_536, 65_536, []])).is_err());
    let piece = serde_json::to_value(lifted().1).unwrap();
    for (part, wrong) in [("/0/0", json!([i32::MAX, 0])), ("/1/0", json!([1, 1, [0, 0, 0, 0]]))] {
        let mut damaged = piece.clone();
        *damaged.pointer_mut(part).unwrap() = wrong;
        assert!(serde_json::from_value::<Piece>(damaged).is_err(), "{part}");
    }

    let land = Terrain::new(16, 8).unwrap();
    let mut minimap: Minimap = serde_json::from_value(json!({ "shrink": 0 })).unwrap();
    assert_eq!(minimap.update(&land), [land.bounds()]);
    let watcher = json!({ "collision_only": false, "grid_side": 0 });
    assert_eq!(serde_json::from_value::<Watcher>(watcher).unwrap().changes(&land).len(), 2);
}

#[cfg(feature = "physics")]
#[test]
fn what_was_cut_before_a_save_falls_after_it() {
    let mut land = Terrain::new(100, 100).unwrap();
    land.fill(Rect::new(40, 10, 10, 90), Material::DIRT, Replace::Air);
    land.fill(Rect::new(70, 10, 10, 10), Material::DIRT, Replace::Air);
    land.set_art(Image::from_fn(100, 100, |x, y| [x as u8, y as u8, 0, 255]).ok(), None).unwrap();
    let mut breaker = wormcast::Breaker::default();
    breaker.update(&mut land);
    land.carve(Rect::new(0, 50, 100, 5));

    let saves = copies(&(land.clone(), breaker.clone()));
    let chunks = breaker.update(&mut land);
    assert_eq!(chunks.len(), 1);
    for (mut land, mut breaker) in saves {
        assert_eq!(breaker.update(&mut land), chunks);
    }
}
