//! What a map keeps, and whether that grows with play.

use std::time::Instant;

use oorandom::Rand32;
use wormcast::{Colour, Image, Material, Rect, Replace, Rule, Shape, Stamp, Terrain, Watcher};
use wormcast_scenes::RAIN as BUSIEST;

use crate::maps::{FRESH, Map, anywhere};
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

/// An hour of the busiest scene, with stray craters and paint, a watcher that draws, and a snapshot of
/// each tick in a ring of eight.
pub fn print_soak() {
    const TICKS_A_ROW: usize = 10 * 60 * 60;
    let mut world = BUSIEST.start(FRESH);
    let mut snapshots = vec![world.clone(); 8];
    let mut screen = Watcher::new();
    let mut random = Rand32::new(8);
    let mut rgba = Vec::new();
    let crater = Stamp::crater(7);
    println!("\n| Minutes | A tick | Stored | Resident |\n|--:|--:|--:|--:|");
    for row in 1..=6 {
        let began = Instant::now();
        for tick in 0..TICKS_A_ROW {
            BUSIEST.step(&mut world);
            let land = &mut world.terrain;
            let [x, y] = anywhere(Rect::new(0, 1500, 1000, 500), &mut random);
            match tick % 3 {
                0 => land.stamp(&crater, [x, y]),
                1 => land.fill(Shape::circle([x, y], 8), Material::DIRT, Replace::Air),
                _ => land.paint(Rect::new(x, y, 1, 2), [150, 20, 20, 255]),
            };
            for &area in screen.changes(land) {
                land.write_rgba(area.intersection(Rect::new(0, 1300, 1280, 720)), &mut rgba);
            }
            snapshots[tick % 8] = world.clone();
        }
        let time = duration(began.elapsed().as_secs_f64() * 1e9 / TICKS_A_ROW as f64);
        let kept = world.terrain.storage();
        let stored = size((kept.collision_bytes + kept.paint_bytes + kept.water_bytes) as f64);
        println!("| {} | {time} | {stored} | {} |", row * 10, resident().unwrap_or_default());
    }
}
