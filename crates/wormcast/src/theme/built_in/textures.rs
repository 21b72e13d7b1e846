//! Textures of ground and walls. They all tile seamlessly.

use crate::geometry::Rect;
use crate::material::textures::{Ramp, shade};
use crate::picture::image::{Colour, Image};

const SIDE: i32 = 192;

/// Returns a number from 0 to 1 that depends only on its arguments.
pub fn luck(seed: u32, x: i32, y: i32) -> f32 {
    let mixed =
        (seed ^ (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77))
            .wrapping_mul(0xc2b2_ae3d);
    ((mixed ^ mixed >> 15).wrapping_mul(0x27d4_eb2f) >> 8) as f32 / (1 << 24) as f32
}

/// Returns smooth noise from -1 to 1, whose `cells` must divide the texture's side.
pub fn swell(seed: u32, [x, y]: [i32; 2], cells: [i32; 2]) -> f32 {
    let [(column, across), (row, down)] = [(x, cells[0]), (y, cells[1])].map(|(at, cell)| {
        let part = at.rem_euclid(cell) as f32 / cell as f32;
        (at.div_euclid(cell), part * part * (3.0 - 2.0 * part))
    });
    let corner = |dx: i32, dy: i32| {
        luck(
            seed,
            (column + dx).rem_euclid(SIDE / cells[0]),
            (row + dy).rem_euclid(SIDE / cells[1]),
        )
    };
    let along = |dy| corner(0, dy) * (1.0 - across) + corner(1, dy) * across;
    (along(0) * (1.0 - down) + along(1) * down) * 2.0 - 1.0
}

fn texture(colour: impl FnMut(i32, i32) -> Colour) -> Image {
    Image::from_fn_unchecked(SIDE as u32, SIDE as u32, colour)
}

/// A pixel's place in a pattern of irregular cells.
struct Stone {
    /// A number from 0 to 1 for the whole cell.
    luck: f32,
    /// The distance to the cell's border, in pixels.
    inset: f32,
    /// How squarely the nearest border faces the light, from -1 to 1.
    facing: f32,
    /// The offset from the cell's middle, in cells.
    offset: [f32; 2],
}

fn stone_at(seed: u32, [x, y]: [i32; 2], cells: [i32; 2]) -> Stone {
    let mut nearest = [(f32::MAX, [0.0; 2], 0.0); 2];
    for [dx, dy] in Rect::new(-1, -1, 3, 3).pixels() {
        let cell = [x.div_euclid(cells[0]) + dx, y.div_euclid(cells[1]) + dy];
        let own = |salt| {
            luck(
                seed + salt,
                cell[0].rem_euclid(SIDE / cells[0]),
                cell[1].rem_euclid(SIDE / cells[1]),
            )
        };
        let offset = [0, 1].map(|axis| {
            [x, y][axis] as f32 / cells[axis] as f32
                - cell[axis] as f32
                - 0.1
                - own(axis as u32) * 0.8
        });
        let found = (offset[0] * offset[0] + offset[1] * offset[1], offset, own(2));
        if found.0 < nearest[0].0 {
            nearest = [found, nearest[0]];
        } else if found.0 < nearest[1].0 {
            nearest[1] = found;
        }
    }
    let [(own, offset, luck), (other, beyond, _)] = nearest;
    let toward = [offset[0] - beyond[0], offset[1] - beyond[1]];
    let apart = (toward[0] * toward[0] + toward[1] * toward[1]).sqrt().max(0.01);
    let inset = (other - own) / (2.0 * apart) * (cells[0] + cells[1]) as f32 / 2.0;
    Stone { luck, inset, facing: -(toward[0] * 0.55 + toward[1] * 0.83) / apart, offset }
}

/// Returns bevelled stones that are fitted together. `joint` gives the colour between them from a
/// number that wanders between -1 and 1.
pub fn cobbles(ramp: &Ramp, cells: [i32; 2], joint: impl Fn(f32) -> Colour) -> Image {
    let seed = ramp[0];
    texture(|x, y| {
        let bent = [0, 1].map(|axis| {
            [x, y][axis] + (swell(seed + 7 + axis as u32, [x, y], [8, 8]) * 1.8) as i32
        });
        let Stone { luck: own, inset, facing, offset } = stone_at(seed, bent, cells);
        let bevel = if inset < 2.6 { facing * 1.2 } else { -(offset[0] + offset[1]) * 0.6 };
        match inset < 0.8 {
            true => joint(swell(seed + 5, [x, y], [32, 32])),
            false => shade(ramp, 1.7 + own * 1.3 + bevel + luck(seed, x, y) * 0.5),
        }
    })
}

/// Returns wavy layers of soil with pebbles in them.
pub fn soil(ramp: &Ramp, pebbles: &Ramp) -> Image {
    let seed = ramp[0];
    texture(|x, y| {
        let pebble = |x: i32, y: i32| {
            let Stone { luck, offset: [dx, dy], .. } = stone_at(seed, [x, y], [16, 12]);
            let radius = (luck - 0.45) * 0.62;
            (dx * dx + dy * dy < radius * radius && radius > 0.08)
                .then(|| (luck, (dx + dy * 1.3) / radius))
        };
        let wavy = y + (swell(seed + 1, [x, y], [48, 96]) * 9.0) as i32;
        let level = 2.3
            + swell(seed + 2, [x, wavy], [64, 8]) * 0.9
            + swell(seed + 3, [x, wavy], [6, 3]) * 0.5;
        match (pebble(x, y), pebble(x - 1, y - 1)) {
            (Some((size, slant)), _) => {
                shade(if size > 0.8 { pebbles } else { ramp }, 3.3 - slant * 1.3)
            }
            (None, Some(_)) => shade(ramp, 0.0),
            _ => shade(ramp, level + luck(seed, x, y) * 0.6),
        }
    })
}

/// Returns bands of two kinds of stone, each lit along its top.
pub fn strata(ramps: [&Ramp; 2]) -> Image {
    let seed = ramps[0][0];
    texture(|x, y| {
        let wavy = y as f32
            + swell(seed, [x, y], [64, 96]) * 9.0
            + swell(seed + 1, [x, y], [12, 24]) * 1.8;
        let wavy = (wavy + SIDE as f32) % SIDE as f32;
        let thickness = if luck(seed, 0, (wavy / 24.0) as i32) < 0.5 { 8.0 } else { 12.0 };
        let (band, within) = ((wavy / thickness) as i32 * thickness as i32, wavy % thickness);
        let is_crack = luck(seed + 2, (x + (within / 3.0) as i32) % SIDE, band) < 0.022;
        let edge = match within {
            ..1.2 => 1.1,
            _ if within > thickness - 1.2 || is_crack => -1.3,
            _ => 0.3 - within / thickness * 0.7,
        };
        let level = 2.0 + luck(seed + 3, 0, band) * 1.2 + edge + luck(seed, x / 2, y) * 0.5;
        shade(ramps[usize::from(luck(seed + 4, 0, band) < 0.4)], level)
    })
}

/// Returns staggered blocks with bevelled edges. Large ones are plates, with rivets and streaks of `stain`.
pub fn blocks(ramp: &Ramp, [width, height]: [i32; 2], stain: Option<&Ramp>) -> Image {
    let seed = ramp[0];
    texture(|x, y| {
        let along = (x + y / height % 2 * width / 2) % SIDE;
        let [dx, dy] = [along % width, y % height];
        let own = 1.9 + luck(seed, along / width, y / height) * 1.2;
        let rivet = stain.and(Some([(dx - 3) % (width - 9), (dy - 3) % (height - 9)]));
        let level = match rivet {
            _ if dx == width - 1 || dy == height - 1 => 0.0,
            _ if dx == 0 || dy == 0 => own + 1.3,
            _ if dx == width - 2 || dy == height - 2 => own - 1.0,
            Some([0, 0]) => 5.0,
            Some([0 | 1, 0 | 1]) => 4.0,
            Some([1 | 2, 1 | 2]) => 0.6,
            _ => own + luck(seed + 1, x / 3, y) * 0.5 - dy as f32 / height as f32 * 0.5,
        };
        let wear = swell(seed + 2, [x, y], [32, 48]) + swell(seed + 3, [x, y], [3, 12]) * 0.35;
        shade(stain.filter(|_| wear > 0.5).unwrap_or(ramp), level)
    })
}
