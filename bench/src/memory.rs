//! What a map keeps, and whether that grows with play.

use std::time::Instant;

use oorandom::Rand32;
use wormcast::{Colour, Image, Material, Rect, Replace, Rule, Shape, Stamp, Terrain, Watcher};

use crate::maps::{LIERO, Map, anywhere, hills};
use crate::race::Figures;
use crate::report::{duration, size};

pub fn collision(map: &Map) -> Figures {
    let bytes = [
        ("ours", map.ours.storage().collision_bytes),
        ("bytes", map.ours.bounds().pixel_count() as usize),
        ("bits", map.bits.bytes()),
        ("pixel_map", map.tree.bytes()),
        ("parry", map.parry.0.total_memory_size()),
    ];
    bytes.map(|(name, bytes)| (name, bytes as f64)).into()
}

/// The map as a picture under an opaque sky. The array keeps a byte and a colour for each pixel.
pub fn picture(map: &Map) -> Figures {
    let colour = |x, y| -> Colour {
        match map.ours.material_at([x, y]) {
            Material::AIR => [245, 250, 255, 255],
            Material::ROCK => [90, 90, 90, 255],
            _ => map.ours.colour_at([x, y]),
        }
    };
    let image =
        Image::from_fn(map.ours.width(), map.ours.height(), colour).expect("it is small enough");
    let kept = Terrain::from_image(&image, Rule::Colours).expect("it is small enough").storage();
    let ours = kept.collision_bytes + kept.paint_bytes + kept.art_bytes;
    vec![("ours", ours as f64), ("flat", map.ours.bounds().pixel_count() as f64 * 5.0)]
}

/// The process's resident memory, where the system tells it.
fn resident() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmRSS"))?;
    Some(size(line.split_whitespace().nth(1)?.parse::<f64>().ok()? * 1024.0))
}

/// A million mixed edits, with a watcher that draws, and a snapshot each frame in a ring of eight.
pub fn print_soak() {
    const EDITS_A_FRAME: u32 = 10;
    const EDITS_A_ROW: u32 = 200_000;
    let mut land = hills(LIERO.map(|side| side * 2));
    let mut snapshots = vec![land.clone(); 8];
    let mut screen = Watcher::new();
    let mut random = Rand32::new(8);
    let mut rgba = Vec::new();
    let crater = Stamp::crater(7);
    println!("\n| Edits | An edit | Stored | Resident |\n|--:|--:|--:|--:|");
    for row in 1..=5 {
        let began = Instant::now();
        for frame in 0..(EDITS_A_ROW / EDITS_A_FRAME) as usize {
            for edit in 0..EDITS_A_FRAME {
                let [x, y] = anywhere(land.bounds(), &mut random);
                match edit {
                    0 | 1 => land.stamp(&crater, [x, y]),
                    2 => land.carve(Rect::new(x, y, 9, 2)),
                    3 => land.fill(Shape::circle([x, y], 10), Material::DIRT, Replace::Air),
                    4 => land.paint(Shape::circle([x, y], 4), [90, 0, 0, 120]),
                    _ => land.paint(Rect::new(x, y, 1, 2), [150, 20, 20, 255]),
                };
            }
            for &area in screen.changes(&land) {
                land.write_rgba(area, &mut rgba);
            }
            snapshots[frame % 8] = land.clone();
        }
        let time = duration(began.elapsed().as_secs_f64() * 1e9 / f64::from(EDITS_A_ROW));
        let stored = size((land.storage().collision_bytes + land.storage().paint_bytes) as f64);
        println!(
            "| {} | {time} | {stored} | {} |",
            row * EDITS_A_ROW,
            resident().unwrap_or_default()
        );
    }
}
