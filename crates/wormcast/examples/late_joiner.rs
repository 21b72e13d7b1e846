//! Synchronises a player who joins late, while a grenade is in mid-flight.
//!
//! `cargo run -p wormcast --features serde --example late_joiner`

use serde::{Deserialize, Serialize};
use wormcast::{Body, Flight, Shell, Stamp, Style, Terrain, Walker};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Movers {
    worm: Body,
    grenade: Shell,
    tick: u32,
}

fn step(land: &mut Terrain, movers: &mut Movers) {
    movers.tick += 1;
    Walker::default().step(land, &mut movers.worm, 0.2);
    Flight::default().step(land, &mut movers.grenade);
    if movers.tick.is_multiple_of(90) {
        land.stamp(&Stamp::crater(15), movers.grenade.pixel);
        movers.grenade = Shell::new([movers.worm.pixel[0], 0], [1.3, 0.0]);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Every player already has the original map.
    let fresh = Terrain::generate(640, 360, Style::Caves, 7)?;
    let mut host = fresh.clone();
    host.carve(wormcast::Rect::new(0, 0, 640, 120));
    let mut movers = Movers {
        worm: Body::new([100, 0], [5, 9]),
        grenade: Shell::new([200, 0], [0.7, 0.0]),
        tick: 0,
    };
    for _ in 0..470 {
        step(&mut host, &mut movers);
    }

    // Only the patch and this JSON are sent over the network.
    let patch = host.patch_since(&fresh)?;
    let json = serde_json::to_string(&movers)?;
    println!("Sent a patch of {} bytes, and {} of movers", patch.len(), json.len());

    let mut guest = fresh;
    let mut guest_movers = serde_json::from_str(&json)?;
    guest.apply_patch(&patch)?;
    for _ in 0..1000 {
        step(&mut host, &mut movers);
        step(&mut guest, &mut guest_movers);
        assert_eq!((guest.checksum(), &guest_movers), (host.checksum(), &movers));
    }
    println!("After 1,000 more ticks both have the checksum {:016x}", guest.checksum());
    Ok(())
}
