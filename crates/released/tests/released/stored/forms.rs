//! The serde forms, as JSON and as postcard.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use wormcast::{
    Body, Bounce, Cut, Flight, Follower, Input, IslandSearch, Layer, Material, Progress, Rect,
    Replace, Rope, Router, Shell, Side, Sides, Style, Terrain, Walker,
};

use super::maps::check_whole;
use crate::support::*;

/// Reads a row of the table from both its forms, which must agree.
fn read<T: DeserializeOwned + PartialEq + Debug>(name: &str) -> T {
    let table = String::from_utf8(sample("serde-2.tsv")).unwrap();
    let row = table.lines().find_map(|row| row.strip_prefix(name)?.strip_prefix('\t')).unwrap();
    let (json, hex) = row.split_once('\t').unwrap();
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    // In a user's struct other fields follow, which a longer form would eat.
    let followed: Vec<u8> = (0..hex.len()).step_by(2).map(byte).chain([1; 64]).collect();
    let (value, rest): (T, _) = postcard::take_from_bytes(&followed).unwrap();
    assert_eq!((&value, rest.len()), (&serde_json::from_str(json).unwrap(), 64), "{name}");
    value
}

/// For private state: the debug form has these words and numbers, in this order, among others.
fn assert_holds(value: &impl Debug, expected: &str) {
    let shown = format!("{value:?}");
    let mut words =
        shown.split(|letter: char| !letter.is_alphanumeric() && !"-._".contains(letter));
    for word in expected.split_whitespace() {
        assert!(words.any(|found| found == word), "{word} is not in its place in {shown}");
    }
}

fn check_default_walker(w: Walker, drag: f32) {
    assert_eq!((w.acceleration, w.climb, w.climb_cost, w.descend), ([0.0, 0.1], 3, 1.0, 3));
    assert_eq!(
        [w.air_control, w.braking, w.restitution, w.min_bounce_speed],
        [0.1, 0.15, 0.0, 1.0]
    );
    assert_eq!((w.layer, w.bounce, w.one_way), (Layer::Bodies, Bounce::Axis, None));
    assert_eq!([w.max_slope, w.max_fall_speed], [None, None]);
    assert_eq!([w.drag, w.buoyancy, w.water_drag], [drag, 0.0, 0.0]);
}

fn check_changed_walker(w: Walker) {
    assert_eq!((w.acceleration, w.climb, w.climb_cost, w.descend), ([0.01, 0.2], 4, 2.5, 6));
    assert_eq!([w.air_control, w.braking, w.restitution, w.min_bounce_speed], [0.3, 0.4, 0.6, 1.5]);
    assert_eq!(
        (w.layer, w.bounce, w.one_way),
        (Layer::Shots, Bounce::Normal, Some(Material::BARRIER))
    );
    assert_eq!([w.max_slope, w.max_fall_speed], [Some(0.8), Some(40.0)]);
    assert_eq!([w.drag, w.buoyancy, w.water_drag], [0.002, 1.25, 0.125]);
}

fn check_default_flight(f: Flight, drag: f32) {
    assert_eq!((f.acceleration, f.bounce, f.layer), ([0.0, 0.1], Bounce::Normal, Layer::Shots));
    assert_eq!((f.restitution, f.friction, f.max_fall_speed), (0.5, 0.2, None));
    assert_eq!([f.drag, f.buoyancy, f.water_drag], [drag, 0.0, 0.0]);
}

fn check_changed_flight(f: Flight) {
    assert_eq!((f.acceleration, f.bounce, f.layer), ([-0.02, 0.3], Bounce::Stop, Layer::Bodies));
    assert_eq!((f.restitution, f.friction, f.max_fall_speed), (0.7, 0.1, Some(3.0)));
    assert_eq!([f.drag, f.buoyancy, f.water_drag], [0.25, 1.75, 0.5]);
}

fn sides([left, right, top, bottom]: [bool; 4]) -> Sides {
    Sides { left, right, top, bottom }
}

#[test]
fn settings() {
    check_default_walker(read("default walker"), 0.0);
    check_default_walker(read("walker with drag"), 0.5);
    check_changed_walker(read("changed walker"));
    check_default_flight(read("default flight"), 0.0);
    check_default_flight(read("flight with drag"), 0.5);
    check_changed_flight(read("changed flight"));
    let cuts = read::<[Cut; 2]>("cuts").map(|cut| (cut.strength, cut.debris));
    assert_eq!(cuts, [(255, false), (20, true)]);
    let searches =
        read::<[IslandSearch; 2]>("searches").map(|search| (search.max_pixels, search.anchors));
    assert_eq!(searches, [(4096, sides([true; 4])), (300, sides([true, false, false, true]))]);
}

#[test]
fn settings_amid_other_fields() {
    let all: (u8, Walker, String, Walker, u32, Flight, Flight, Cut, IslandSearch, i32) =
        read("settings amid other fields");
    assert_eq!((all.0, all.2.as_str(), all.4, all.9), (7, "between", 300, -5));
    check_default_walker(all.1, 0.0);
    check_changed_walker(all.3);
    check_default_flight(all.5, 0.0);
    check_changed_flight(all.6);
    assert_eq!((all.7.strength, all.7.debris), (20, true));
    assert_eq!((all.8.max_pixels, all.8.anchors), (300, sides([true, false, false, true])));
}

#[test]
fn plain_values() {
    fn same<T: DeserializeOwned + PartialEq + Debug>(name: &str, expected: T) {
        assert_eq!(read::<T>(name), expected);
    }
    use Material as M;
    same("rect", Rect::new(-3, 400, 70_000, 2));
    same("sides", sides([true, false, true, false]));
    same("side", [Side::Left, Side::Right, Side::Top, Side::Bottom]);
    same("layer", [Layer::Bodies, Layer::Shots]);
    same("bounce", [Bounce::Normal, Bounce::Axis, Bounce::Stop]);
    same("replace", [Replace::Air, Replace::Destructible, Replace::Everything]);
    same("style", [Style::Caves, Style::Islands, Style::Lakes]);
    same("progress", [Progress::Underway, Progress::Arrived, Progress::NoWay]);
    let [first, last] = [0, 47].map(|index| M::custom(index).unwrap());
    same(
        "material",
        [
            M::AIR,
            M::DIRT,
            M::ROCK,
            M::LOOSE_DIRT,
            M::BARRIER,
            M::ICE,
            M::BOUNCY,
            M::SAND,
            first,
            last,
        ],
    );
    assert_eq!(
        read::<[Input; 2]>("inputs").map(|input| (input.dig, input.jump, input.walk, input.fly)),
        [(None, false, 0.0, [0.0; 2]), (Some(Rect::new(1, -2, 3, 4)), true, -0.5, [0.25, -0.75])]
    );
}

#[test]
fn bodies() {
    let state =
        |body: Body| (body.area(), body.velocity, body.offset(), body.stride(), body.on_ground());
    assert_eq!(
        state(read("falling body")),
        (Rect::new(25, 12, 5, 9), [0.75, 0.6], [0.159_698_49, -0.199_999_99], 0.173_366_83, false)
    );
    let climbing = read("climbing body");
    assert_eq!(state(climbing), (Rect::new(36, 38, 5, 9), [0.0; 2], [-0.5, 0.0], 0.37, true));
    // What it still owes for the climb.
    assert_holds(&climbing, "2.9499998");
}

#[test]
fn shells() {
    let shells = ["moving shell", "settling shell", "sleeping shell"].map(read::<Shell>);
    assert_eq!(
        shells.map(|shell| (
            shell.pixel,
            shell.velocity,
            shell.offset(),
            shell.radius(),
            shell.at_rest()
        )),
        [
            ([90, 3], [0.3, -0.599_999_96], [0.3, 0.350_000_02], 2, false),
            ([101, 33], [0.0, 0.175_000_55], [-0.108_473_02, 0.475_014_4], 2, false),
            ([101, 44], [0.0, 0.0], [-0.108_473_02, 0.5], 2, true),
        ]
    );
    assert_holds(&shells[1], "Slowing 3 0.0 0.07500166");
    assert_holds(&shells[2], "Asleep Bottom 0.0 0.1");
}

#[test]
fn ropes() {
    let state = |rope: &Rope| (rope.holds(), rope.length(), rope.points().collect::<Vec<_>>());
    let wrapped = read("wrapped rope");
    let points = vec![[100, 10], [103, 42], [103, 43], [103, 44], [129, 74]];
    assert_eq!(state(&wrapped), (true, 74.0, points));
    // Its hook, and then each corner with the way that it bends.
    assert_holds(&wrapped, "100 9  100 10 0  103 42 -1  103 43 -1  103 44 -1");
    assert_eq!(state(&read("loose rope")), (false, 74.0, vec![]));
}

/// All three were sent to 50, 41, beyond a wall of dirt.
#[test]
fn followers() {
    let (underway, body): (Follower, Body) = read("follower underway");
    let followers = [underway, read("failed follower"), read("arrived follower")];
    let progress = followers.each_ref().map(Follower::progress);
    assert_eq!(progress, [Progress::Underway, Progress::NoWay, Progress::Arrived]);
    // Each leg's bite, walk, ticks and end, and then how far it is into the first.
    assert_holds(
        &followers[0],
        "50 41 Underway  0.5 2 30 41  0.5 2 31 41  0.5 2 32 41
        32 41 9 9 0.5 8 36 41  36 41 9 9 0.5 8 40 41  40 38 9 9 0.5 8 44 41
        0.5 2 45 41  0.5 2 46 41  0.5 2 47 41  0.5 2 48 41  0.5 2 49 41  0.5 2 50 41  1",
    );
    // Where it failed.
    assert_holds(&followers[1], "50 41 NoWay 28 41");

    let router = Router::default().with_dig_cost(0.02);
    for mut follower in followers {
        let (mut land, mut body) = (hill(|x| if (40..43).contains(&x) { 0 } else { 50 }), body);
        for _ in 0..300 {
            let input = follower.input(&router, &land, &body);
            router.apply(&mut land, &mut body, input);
        }
        assert_eq!((follower.progress(), body.pixel), (Progress::Arrived, [50, 41]));
    }
}

#[test]
fn terrains() {
    check_whole(&serde_json::from_slice(&sample("terrain-2.json")).unwrap());
    let (before, land, after): (u8, Terrain, u8) =
        postcard::from_bytes(&sample("terrain-2.postcard")).unwrap();
    assert_eq!((before, after), (7, 9));
    check_whole(&land);
}
