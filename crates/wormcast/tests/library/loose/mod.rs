//! Ground that falls, debris and wear.

mod bodies;
mod by_hand;
mod debris;
mod falling;
#[cfg(all(feature = "formats", feature = "flow", feature = "routes", feature = "serde"))]
mod play;
mod wear;

use wormcast::{Body, Breaker, FallEvent, Material, Rect, Replace, Sides, Terrain, Walker};

/// A walled room of 300×200 with a floor of rock from row 180 down, and these blocks in it.
fn room(blocks: &[(Rect, Material)]) -> Terrain {
    let mut land = Terrain::new(300, 200).unwrap();
    land.set_walls(Sides::ALL);
    land.fill(Rect::new(0, 180, 300, 20), Material::ROCK, Replace::Air);
    for &(area, material) in blocks {
        land.fill(area, material, Replace::Everything);
    }
    land
}

fn count(land: &Terrain, material: Material) -> u64 {
    land.material_counts().iter().find(|count| count.0 == material).map_or(0, |count| count.1)
}

/// Returns the rectangle round all pixels of a material.
fn extent(land: &Terrain, material: Material) -> Rect {
    let pixels = land.bounds().pixels().filter(|&pixel| land.material_at(pixel) == material);
    pixels.map(|[x, y]| Rect::new(x, y, 1, 1)).reduce(Rect::union).unwrap()
}

/// Steps until all is at rest, with bodies that stand still. Returns all that happened.
fn run(breaker: &mut Breaker, land: &mut Terrain, bodies: &mut [Body]) -> Vec<FallEvent> {
    let mut events = Vec::new();
    for _ in 0..3000 {
        events.extend(breaker.step(land, &mut *bodies));
        bodies.iter_mut().for_each(|body| _ = Walker::default().step(land, body, 0.0));
        if breaker.at_rest() {
            return events;
        }
    }
    panic!("it never comes to rest");
}

/// Makes an edit, and lets all fall that it cuts loose.
fn after<T>(land: &mut Terrain, edit: impl FnOnce(&mut Terrain) -> T) -> Vec<FallEvent> {
    let mut breaker = Breaker::new(land);
    edit(land);
    run(&mut breaker, land, &mut [])
}
