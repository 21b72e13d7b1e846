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

/// Every value in the stored JSON is in what it opened as. Today's form may have more fields.
fn opens_whole<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(
    json: &Value,
    postcard: &[u8],
) {
    let value: T = read(json, postcard);
    let written: Value = serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap();
    match json.as_object() {
        Some(fields) => {
            fields.iter().for_each(|(name, stored)| assert_eq!(&written[name], stored, "{json}"))
        }
        None => assert_eq!(&written, json),
    }
}

#[test]
fn every_serde_form_of_version_1_opens_whole() {
    for line in include_str!("../samples/serde-1.jsonl").lines() {
        let sample: Value = serde_json::from_str(line).unwrap();
        let postcard: Vec<u8> = serde_json::from_value(sample["postcard"].clone()).unwrap();
        let check: fn(&Value, &[u8]) = match sample["type"].as_str().unwrap() {
            "Body" => opens_whole::<Body>,
            "Bounce" => opens_whole::<Bounce>,
            "Cut" => opens_whole::<Cut>,
            "Flight" => opens_whole::<Flight>,
            "IslandSearch" => opens_whole::<IslandSearch>,
            "Layer" => opens_whole::<Layer>,
            "Material" => opens_whole::<Material>,
            "Rect" => opens_whole::<Rect>,
            "Replace" => opens_whole::<Replace>,
            "Shell" => opens_whole::<Shell>,
            "Side" => opens_whole::<Side>,
            "Sides" => opens_whole::<Sides>,
            "Style" => opens_whole::<Style>,
            "Walker" => opens_whole::<Walker>,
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
        let mut land = Terrain::generate(width, height, style, cells[1].parse().unwrap()).unwrap();
        // A patch applies only to the materials, paint, water and walls that it was made from.
        let byte = |at| u8::from_str_radix(&cells[4][at..at + 2], 16).unwrap();
        let patch: Vec<u8> = (0..cells[4].len()).step_by(2).map(byte).collect();
        land.apply_patch(&patch).expect(row);
        assert_eq!(format!("{:08x}", crc32fast::hash(&rgba(&land))), cells[5], "{row}");
    }
}
