//! The cases that change a map. Each turn starts from the map as it was, reset outside the timing.

use std::hint::black_box;

use wormcast::{Layer, Material, Rect, Shape, Stamp};
use wormcast_bench_bytes::Brush;

use crate::bits::Disc;
use crate::maps::Map;
use crate::race::{Figures, race, timed, unchecked};

fn brush(map: &Map, radius: u32, has_rim: bool) -> Brush {
    Brush::new(Stamp::crater(radius).image(), map.bytes.stride, has_rim)
}

pub fn carve(map: &Map, radius: u32) -> Figures {
    let centres = map.craters(radius);
    let brush = brush(map, radius, false);
    let disc = Disc::new(radius);
    let mut ours = map.unshared();
    let mut bytes = map.bytes.clone();
    let mut bits = map.bits.clone();
    let mut tree = map.tree.clone();
    race(
        centres.len(),
        &mut [
            ("ours", &mut || {
                ours = map.unshared();
                timed(&centres, |centre| ours.carve(Shape::circle(centre, radius)).total_removed())
            }),
            ("bytes", &mut || {
                bytes.materials.copy_from_slice(&map.bytes.materials);
                timed(&centres, |centre| bytes.stamp(&brush, centre)[0])
            }),
            ("bits", &mut || {
                bits.clone_from(&map.bits);
                timed(&centres, |centre| bits.carve(&disc, centre))
            }),
            ("pixel_map", &mut || {
                tree = map.tree.clone();
                timed(&centres, |centre| tree.carve(centre, radius))
            }),
            ("parry", &mut || {
                let mut parry = map.parry.clone();
                let is_dirt = |pixel| map.bytes.material_at(pixel) == Material::DIRT;
                timed(&centres, |centre| parry.carve(centre, radius, is_dirt))
            }),
        ],
    )
}

pub fn scorch(map: &Map, radius: u32) -> Figures {
    let centres = map.craters(radius + 3);
    let brush = brush(map, radius, true);
    let stamp = Stamp::crater(radius);
    let mut ours = map.unshared();
    let mut bytes = map.bytes.clone();
    let both = |[removed, painted]: [u64; 2]| removed << 32 | painted;
    race(
        centres.len(),
        &mut [
            ("ours", &mut || {
                ours = map.unshared();
                timed(&centres, |centre| {
                    let edit = ours.stamp(&stamp, centre);
                    both([edit.total_removed(), edit.painted()])
                })
            }),
            ("bytes", &mut || {
                bytes.restore(&map.bytes);
                timed(&centres, |centre| both(bytes.stamp(&brush, centre)))
            }),
        ],
    )
}

/// Each frame takes a snapshot in place of the last, scorches ten times and works out a checksum.
pub fn rollback(map: &Map) -> Figures {
    let centres = map.craters(11);
    let stamp = Stamp::crater(8);
    let frames = &centres.as_chunks::<10>().0[..5];
    race(
        frames.len(),
        &mut [
            ("ours", &mut || {
                let mut ours = map.unshared();
                let mut saved = ours.clone();
                black_box(ours.checksum());
                timed(frames, |frame| {
                    saved = ours.clone();
                    let removed = frame
                        .iter()
                        .map(|&centre| ours.stamp(&stamp, centre).total_removed())
                        .sum();
                    black_box((&saved, ours.checksum()));
                    removed
                })
            }),
            ("pixel_map", &mut || {
                let mut tree = map.tree.clone();
                let mut saved = map.tree.clone();
                timed(frames, |frame| {
                    saved = tree.clone();
                    let removed = frame.iter().map(|&centre| tree.carve(centre, 8)).sum();
                    black_box((&saved, tree.checksum()));
                    removed
                })
            }),
        ],
    )
}

/// Exact outlines of the whole map, or of the ground round each of some radius-32 craters.
pub fn outline(map: &Map, of_craters: bool) -> Figures {
    let mut ours = map.ours.clone();
    let mut tree = map.tree.clone();
    let mut areas = vec![map.ours.bounds()];
    if of_craters {
        let carve = |centre @ [x, y]: [i32; 2]| {
            assert_eq!(
                ours.carve(Shape::circle(centre, 32)).total_removed(),
                tree.carve(centre, 32)
            );
            Rect::new(x, y, 1, 1).grown(34)
        };
        areas = map.craters(32).into_iter().take(100).map(carve).collect();
    }
    race(
        areas.len(),
        &mut [
            ("ours", &mut || {
                timed(&areas, |area| ours.outlines(area, 0.0, Layer::Bodies).len() as u64)
            }),
            ("pixel_map", &mut || unchecked(timed(&areas, |area| tree.outline_count(area) as u64))),
        ],
    )
}
