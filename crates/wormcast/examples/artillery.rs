//! One turn of artillery: aim into the wind, lob a grenade over a hill, and blast the worm behind it.

use wormcast::{Body, Flight, Layer, Material, Rect, Shell, Stamp, Terrain, Walker};

const WIND: f32 = -0.01;
const FUSE: u32 = 150;
const CRATER: u32 = 16;
/// The radius of the knockback, which is larger than the crater.
const REACH: f32 = 40.0;

fn main() -> Result<(), wormcast::Error> {
    let mut land = Terrain::from_fn(320, 128, |x, y| {
        let hill = (40 - (x - 150) * (x - 150) / 60).max(0);
        if y < 100 - hill { Material::AIR } else { Material::DIRT }
    })?;
    let gunner = spawn(&land, 30);
    let mut target = spawn(&land, 250);
    let muzzle = gunner.area().centre();
    let stood = target.area().centre();

    let mut flight = Flight::default();
    flight.acceleration[0] = WIND;
    flight.friction = 0.5;

    // A `Flight` is deterministic and only reads the terrain, so the gunner can simulate every
    // throw. A grid of velocities avoids `sin` and `cos`, whose results differ between platforms.
    let throws = (4..=16).flat_map(|x| (4..=16).map(move |y| [x as f32 / 4.0, -y as f32 / 4.0]));
    // Aim just short, so that the blast throws the target away from the gunner.
    let mark = [stood[0] - 8, stood[1]];
    let miss = |aim| distance(throw(&land, &flight, muzzle, aim).0[FUSE as usize - 1], mark);
    let (aim, _) = throws.map(|aim| (aim, miss(aim))).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    println!("In a wind of {WIND}, the gunner throws at {aim:?} pixels a tick.");

    let (path, bounces) = throw(&land, &flight, muzzle, aim);
    let blast = path[path.len() - 1];
    let dirt = land.stamp(&Stamp::crater(CRATER), blast).total_removed();
    println!(
        "After {bounces} bounces the grenade goes off at {blast:?}, and {dirt} pixels of dirt fly."
    );

    // The knockback fades with distance. It is mostly upward, because ground friction would stop a
    // slide.
    let range = distance(blast, stood).max(1.0);
    let force = 2.5 * (1.0 - range / REACH).max(0.0);
    target.push([force * (stood[0] - blast[0]) as f32 / range * 0.5, -force]);

    let walker = Walker::default();
    let mut hardest = 0.0_f32;
    for _tick in 0..200 {
        hardest = hardest.max(walker.step(&land, &mut target, 0.0).impact_speed);
    }
    let thrown = target.area().centre()[0] - stood[0];
    println!("The target is thrown {thrown} pixels, and lands at {hardest:.1} pixels a tick.");

    draw(&land, &path, &[('G', muzzle), ('T', target.area().centre()), ('*', blast)]);
    assert!(bounces > 0 && dirt > 0);
    assert!(!land.is_solid([blast[0], blast[1] + 8], Layer::Bodies), "there is a crater");
    assert!(thrown > 10 && target.on_ground());
    Ok(())
}

/// Returns a worm that has been dropped from the sky onto the ground at `x`.
fn spawn(land: &Terrain, x: i32) -> Body {
    let area = land.sweep(Rect::new(x, 0, 5, 9), [0, land.height() as i32], Layer::Bodies).area;
    Body::new([area.x, area.y], [area.width, area.height])
}

/// Returns a grenade's position at each tick of its fuse, and its number of bounces.
fn throw(
    land: &Terrain,
    flight: &Flight,
    from: [i32; 2],
    velocity: [f32; 2],
) -> (Vec<[i32; 2]>, u32) {
    let mut grenade = Shell::new(from, velocity).with_radius(2);
    let mut path = Vec::new();
    let mut bounces = 0;
    for _tick in 0..FUSE {
        // Rolling is an impact too, so count bounces and not impacts.
        bounces += flight.step(land, &mut grenade).map_or(0, |impact| impact.bounces);
        path.push(grenade.pixel);
    }
    (path, bounces)
}

/// Unlike `hypot`, `sqrt` gives the same result on every platform.
fn distance(a: [i32; 2], b: [i32; 2]) -> f32 {
    let [dx, dy] = [(a[0] - b[0]) as f32, (a[1] - b[1]) as f32];
    (dx * dx + dy * dy).sqrt()
}

/// Prints the terrain as text, with one character per 4×8 pixels.
fn draw(land: &Terrain, path: &[[i32; 2]], marks: &[(char, [i32; 2])]) {
    for y in (32..land.height() as i32).step_by(8) {
        let row = (0..land.width() as i32).step_by(4).map(|x| {
            let cell = Rect::new(x, y, 4, 8);
            match marks.iter().find(|(_, pixel)| cell.contains(*pixel)) {
                Some(&(mark, _)) => mark,
                None if path.iter().any(|&pixel| cell.contains(pixel)) => '.',
                None if land.is_solid([x + 2, y + 4], Layer::Bodies) => '#',
                None => ' ',
            }
        });
        println!("{}", row.collect::<String>().trim_end());
    }
}
