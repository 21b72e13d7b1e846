//! What released code wrote. These samples never change: users have such data too.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wormcast::{
    Body, Bounce, Cut, Flight, IslandSearch, Layer, Material, Rect, Replace, Shell, Side, Sides,
    Style, Terrain, Walker,
};

use crate::support::rgba;

/// Reads one value from both its forms, which must agree.
fn read<T: DeserializeOwned + PartialEq + std::fmt::Debug>(json: &Value, postcard: &[u8]) -> T {
    // In a user's struct other fields follow, which a longer form would eat.
    let followed = [postcard, &[1; 64]].concat();
    let (value, rest): (T, _) = postcard::take_from_bytes(&followed).unwrap();
    assert_eq!(rest.len(), 64, "{json}");
    assert_eq!(value, serde_json::from_str(&json.to_string()).unwrap());
    value
}

fn round_trip<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(
    json: &Value,
    postcard: &[u8],
) {
    let value: T = read(json, postcard);
    assert_eq!(postcard::to_allocvec(&value).unwrap(), postcard, "{json}");
    let written: Value = serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap();
    assert_eq!(&written, json);
}

#[test]
fn every_serde_form_of_version_1_opens_whole() {
    for line in include_str!("../samples/serde-1.jsonl").lines() {
        let sample: Value = serde_json::from_str(line).unwrap();
        let postcard: Vec<u8> = serde_json::from_value(sample["postcard"].clone()).unwrap();
        let check: fn(&Value, &[u8]) = match sample["type"].as_str().unwrap() {
            "Body" => round_trip::<Body>,
            "Bounce" => round_trip::<Bounce>,
            "Cut" => round_trip::<Cut>,
            "Flight" => round_trip::<Flight>,
            "IslandSearch" => round_trip::<IslandSearch>,
            "Layer" => round_trip::<Layer>,
            "Material" => round_trip::<Material>,
            "Rect" => round_trip::<Rect>,
            "Replace" => round_trip::<Replace>,
            "Shell" => round_trip::<Shell>,
            "Side" => round_trip::<Side>,
            "Sides" => round_trip::<Sides>,
            "Style" => round_trip::<Style>,
            "Walker" => round_trip::<Walker>,
            "Terrain" => |json, postcard| {
                assert_eq!(read::<Terrain>(json, postcard), crate::saving::sample());
            },
            other => panic!("a sample of the unknown type {other}"),
        };
        check(&sample["json"], &postcard);
    }
}

#[test]
fn seeds_keep_their_maps_and_looks() {
    for row in include_str!("../samples/seeds.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let style = serde_json::from_value(cells[0].into()).unwrap();
        let [width, height] = [cells[2], cells[3]].map(|side| side.parse().unwrap());
        let land = Terrain::generate(width, height, style, cells[1].parse().unwrap()).unwrap();
        let found = format!("{:016x} {:08x}", land.checksum(), crc32fast::hash(&rgba(&land)));
        assert_eq!(found, cells[4..].join(" "), "{row}");
    }
}
