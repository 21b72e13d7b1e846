//! Whole frames of a game against the careful array: some edits, and then an upload or a snapshot.

use std::hint::black_box;

use wormcast::{Colour, Material, Rect, Stamp, Terrain, Theme, Watcher};
use wormcast_bench_bytes::Brush;

use crate::flat::Flat;
use crate::maps::Map;
use crate::race::{Figures, race, timed};

const BLOOD: Colour = [150, 20, 20, 255];

#[derive(Clone, Copy)]
pub enum Action {
    /// A radius-32 crater.
    Blast,
    /// Four radius-5 craters and twenty drops of paint.
    Fight,
    /// Ten 9×2 rectangles.
    Dig,
}

/// What follows the edits.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    Upload,
    /// The peer is ourselves with no theme.
    UploadThemed,
    Snapshot,
}

#[derive(Default)]
struct Frame {
    craters: Vec<[i32; 2]>,
    drops: Vec<[i32; 2]>,
    bites: Vec<Rect>,
}

/// Frames whose edits all land on what is dirt in their turn. They dig about a quarter of it.
fn script(map: &Map, action: Action, crater: &Stamp) -> Vec<Frame> {
    let ([craters, drops, bites], pixels_a_frame) = match action {
        Action::Blast => ([1, 0, 0], 3200),
        Action::Fight => ([4, 20, 0], 320),
        Action::Dig => ([0, 0, 10], 180),
    };
    let mut dug = map.ours.clone();
    let mut places = map.random_places(crater.image().width() / 2 + 9);
    let mut on_dirt = |land: &Terrain| {
        places.find(|&pixel| land.material_at(pixel) == Material::DIRT).expect("they never end")
    };
    let frame = |_| {
        let mut frame = Frame::default();
        for _ in 0..craters {
            frame.craters.push(on_dirt(&dug));
            dug.stamp(crater, frame.craters[frame.craters.len() - 1]);
        }
        frame.drops.extend((0..drops).map(|_| on_dirt(&dug)));
        for _ in 0..bites {
            let [x, y] = on_dirt(&dug);
            frame.bites.push(Rect::new(x, y, 9, 2));
            dug.carve(Rect::new(x, y, 9, 2));
        }
        frame
    };
    (0..(map.area_to_dig() / 8 / pixels_a_frame).min(1000)).map(frame).collect()
}

pub fn frames(map: &Map, action: Action, then: Then) -> Figures {
    let crater = Stamp::crater(if matches!(action, Action::Blast) { 32 } else { 5 });
    let brush = Brush::new(crater.image(), map.bytes.stride, true);
    let script = script(map, action, &crater);
    let frames: Vec<&Frame> = script.iter().collect();
    let both = |[removed, painted]: [u64; 2]| removed << 32 | painted;

    let edit_ours = |land: &mut Terrain, frame: &Frame| {
        let mut pixels = 0;
        for &centre in &frame.craters {
            let edit = land.stamp(&crater, centre);
            pixels += both([edit.total_removed(), edit.painted()]);
        }
        for &[x, y] in &frame.drops {
            pixels += land.paint(Rect::new(x, y, 1, 2), BLOOD).painted();
        }
        pixels + frame.bites.iter().map(|&bite| land.carve(bite).total_removed()).sum::<u64>()
    };
    let play = |mut land: Terrain| {
        let mut screen = Watcher::new();
        let mut kept = (then == Then::Snapshot).then(|| land.clone());
        let mut rgba = Vec::new();
        black_box((screen.changes(&land), land.checksum()));
        timed(&frames, |frame| {
            let pixels = edit_ours(&mut land, frame);
            if let Some(kept) = &mut kept {
                black_box(land.checksum());
                *kept = land.clone();
            } else {
                for &area in screen.changes(&land) {
                    land.write_rgba(area, &mut rgba);
                    black_box(&rgba);
                }
            }
            pixels
        })
    };

    let mut ours = || play(map.unshared());

    let fresh = Flat::of(&map.ours, &map.bytes);
    let mut flat = fresh.clone();
    let mut theirs = || {
        flat.reset(&fresh);
        let mut rgba = Vec::new();
        timed(&frames, |frame| {
            let mut pixels: u64 =
                frame.craters.iter().map(|&at| both(flat.crater(&brush, at))).sum();
            pixels += frame.drops.iter().map(|&at| flat.drop(at, BLOOD)).sum::<u64>();
            pixels += frame.bites.iter().map(|&bite| flat.dig(bite)).sum::<u64>();
            match then {
                Then::Snapshot => _ = black_box(flat.save()),
                _ => flat.upload(&mut rgba, |bytes| _ = black_box(bytes)),
            }
            pixels
        })
    };
    if then != Then::UploadThemed {
        return race(frames.len(), &mut [("ours", &mut ours), ("flat", &mut theirs)]);
    }
    let mut themed = map.unshared();
    Theme::built_in("meadow").and_then(|theme| themed.set_theme(&theme)).expect("it is built in");
    themed.write_rgba(themed.bounds(), &mut Vec::new());
    // Both start from a clone, so both copy each tile at its first edit.
    let plain = map.unshared();
    race(
        frames.len(),
        &mut [("ours", &mut || play(themed.clone())), ("plain", &mut || play(plain.clone()))],
    )
}
