//! Fifty lemmings walk to an exit. One digs through a hill, and one bridges a chasm.

use wormcast::{Body, Layer, Look, Material, MaterialSpec, Rect, Replace, Sides, Terrain, Walker};

const LEMMINGS: usize = 50;
const BRICK: Material = Material::custom(0).unwrap();
const EXIT: Rect = Rect::new(222, 28, 6, 12);
const SAFE_DROP: u32 = 12;

struct Lemming {
    id: usize,
    body: Body,
    heading: f32,
}

fn level(x: i32, y: i32) -> Material {
    match (x, y) {
        (140..170, _) => Material::AIR,
        (_, 48..) => Material::ROCK,
        (_, 40..) | (70..105, 12..) => Material::DIRT,
        _ => Material::AIR,
    }
}

fn main() -> Result<(), wormcast::Error> {
    let mut land = Terrain::from_fn(240, 54, level)?;
    // The bottom stays open, so the chasm kills.
    land.set_walls(Sides { left: true, right: true, ..Sides::NONE });
    land.define(BRICK, MaterialSpec::new("brick", Look::Colour([200, 150, 90, 255])));

    let walker = Walker::default();
    let mut crowd: Vec<Lemming> = Vec::new();
    let mut digger = None;
    let mut builder = None;
    let mut works: Option<Rect> = None;
    let mut released = 0;
    let mut saved = 0;
    let mut dug = 0;
    let mut bricks = 0;

    for tick in 0..5_000 {
        if tick % 12 == 0 && released < LEMMINGS {
            crowd.push(Lemming { id: released, body: Body::new([20, 10], [3, 8]), heading: 1.0 });
            released += 1;
        }
        for Lemming { id, body, heading } in &mut crowd {
            // Lemmings drop straight down, so they walk only on the ground.
            let mut pace = if body.on_ground() { 0.5 * *heading } else { 0.0 };
            let area = body.area();
            let ahead = Rect::new(area.right(), area.y, 1, area.height);
            // This probe starts level with the lemming's feet, so that a new brick counts as
            // ground.
            let below = Rect::new(area.right(), area.bottom() - 1, 1, SAFE_DROP);

            // Each job goes to the first lemming that needs it.
            let at_hill = land.material_at([ahead.x, ahead.y]) == Material::DIRT;
            if pace > 0.0 && at_hill && *digger.get_or_insert(*id) == *id {
                // Dig no lower than the lemming's feet, or the tunnel would slope down.
                dug += land
                    .carve(Rect::new(ahead.x, ahead.y - 2, 2, ahead.height + 2))
                    .total_removed();
            }
            let at_edge = !land.overlaps(below, Layer::Bodies);
            if pace > 0.0 && at_edge && *builder.get_or_insert(*id) == *id {
                // Each brick is one pixel higher, which a walker can step up. Laying a brick takes
                // 20 ticks.
                works = Some(area.grown(4));
                pace = 0.0;
                if tick % 20 == 0 {
                    land.fill(Rect::new(below.x, below.y, 5, 1), BRICK, Replace::Air);
                    bricks += 1;
                }
            }
            if builder == Some(*id) {
                // The bridge is finished when there is dirt below to drop onto.
                let ground =
                    land.cast_ray([below.x, below.y], [below.x, below.bottom()], Layer::Bodies);
                let across = ground.hit().is_some_and(|hit| hit.material == Material::DIRT);
                works = works.filter(|_| !across);
            } else if works.is_some_and(|site| site.intersects(area)) {
                // Bodies pass through each other, so turning the crowd back is the game's job.
                (*heading, pace) = (-1.0, -0.5);
            }
            if walker.step(&land, body, pace).wall.is_some() {
                *heading = -*heading;
            }
        }

        crowd.retain(|lemming| lemming.body.left_map(&land).is_none());
        let walking = crowd.len();
        crowd.retain(|lemming| !lemming.body.area().intersects(EXIT));
        saved += walking - crowd.len();
        if released == LEMMINGS && crowd.is_empty() {
            println!(
                "The digger moved {dug} pixels of dirt, and the builder laid {bricks} bricks."
            );
            println!("By tick {tick}, {saved} of {LEMMINGS} lemmings were home.");
            break;
        }
    }

    draw(&land);
    assert_eq!(saved, LEMMINGS);
    assert!(dug > 0 && bricks > 0);
    Ok(())
}

/// Prints the terrain as text, with one character per 3×3 pixels. Bricks take priority, because
/// sampling would miss them.
fn draw(land: &Terrain) {
    for y in (9..land.height() as i32).step_by(3) {
        let row =
            (0..land.width() as i32).step_by(3).map(|x| match land.material_at([x + 1, y + 1]) {
                _ if Rect::new(x, y, 3, 3)
                    .pixels()
                    .any(|pixel| land.material_at(pixel) == BRICK) =>
                {
                    '='
                }
                _ if EXIT.contains([x + 1, y + 1]) => 'E',
                Material::DIRT => ':',
                Material::ROCK => '#',
                _ => ' ',
            });
        println!("{}", row.collect::<String>().trim_end());
    }
}
