//! Flat bit planes in strips 64 pixels wide. Each edit and query lies wholly in the map.

use multiversion::multiversion;
use wormcast::{Material, Rect};

#[derive(Clone)]
pub struct Bits {
    height: usize,
    solid: Vec<u64>,
    rock: Vec<u64>,
}

/// A disc in strips, with an empty one on either side.
pub struct Disc {
    radius: usize,
    words: Vec<u64>,
}

impl Disc {
    pub fn new(radius: u32) -> Self {
        let r = radius as i32;
        let side = 2 * radius as usize + 1;
        let mut words = vec![0; (side / 64 + 3) * side];
        for [x, y] in Rect::new(0, 0, side as u32, side as u32).pixels() {
            words[(x as usize / 64 + 1) * side + y as usize] |=
                u64::from((x - r).pow(2) + (y - r).pow(2) <= r * r) << (x % 64);
        }
        Self { radius: radius as usize, words }
    }
}

fn span(first: i32, last: i32) -> u64 {
    (!0 << (first & 63)) & (!0 >> (63 - (last & 63)))
}

impl Bits {
    pub fn from_fn([width, height]: [u32; 2], material: impl Fn(i32, i32) -> Material) -> Self {
        let plane = vec![0; width.div_ceil(64) as usize * height as usize];
        let mut bits = Self { height: height as usize, solid: plane.clone(), rock: plane };
        for [x, y] in Rect::new(0, 0, width, height).pixels() {
            let index = bits.index(x, y);
            let material = material(x, y);
            bits.solid[index] |= u64::from(material != Material::AIR) << (x & 63);
            bits.rock[index] |= u64::from(material == Material::ROCK) << (x & 63);
        }
        bits
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.solid[..]) + size_of_val(&self.rock[..])
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (x >> 6) as usize * self.height + y as usize
    }

    /// `area` is at most 64 pixels wide.
    #[inline]
    pub fn overlaps(&self, area: Rect) -> bool {
        let any = |first: i32, last: i32| {
            self.solid[self.index(first, area.y)..][..area.height as usize]
                .iter()
                .fold(0, |all, row| all | row)
                & span(first, last)
                != 0
        };
        let last = area.right() - 1;
        if area.x >> 6 == last >> 6 {
            any(area.x, last)
        } else {
            any(area.x, 63) || any(last & !63, last)
        }
    }

    pub fn carve(&mut self, disc: &Disc, centre: [i32; 2]) -> u64 {
        carve(self, disc, centre)
    }

    /// The first solid pixel on the library's watertight line, testing a row's pixels at once.
    #[inline]
    pub fn cast_ray(&self, [mut x, y]: [i32; 2], to: [i32; 2]) -> Option<[i32; 2]> {
        const HALF: u64 = 1 << 39;
        let start = x;
        let [dx, dy] = [to[0] - x, to[1] - y];
        let slope = (u64::from(dx.unsigned_abs()) * HALF).div_ceil(dy.unsigned_abs().max(1).into());
        for row in 0..dy.abs() + 1 {
            let leaves = (((2 * row as u64 + 1) * slope + HALF) >> 40) as i32;
            let end = if row == dy.abs() { to[0] } else { start + dx.signum() * leaves };
            let y = y + dy.signum() * row;
            loop {
                let (first, last) =
                    if dx >= 0 { (x, end.min(x | 63)) } else { (end.max(x & !63), x) };
                let hits = self.solid[self.index(x, y)] & span(first, last);
                if hits != 0 {
                    return Some([
                        x & !63 | if dx >= 0 { hits.trailing_zeros() } else { hits.ilog2() } as i32,
                        y,
                    ]);
                }
                if x >> 6 == end >> 6 {
                    break;
                }
                x = if dx >= 0 { last + 1 } else { first - 1 };
            }
            x = end;
        }
        None
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn carve(bits: &mut Bits, disc: &Disc, centre: [i32; 2]) -> u64 {
    let [left, top] = centre.map(|v| v - disc.radius as i32);
    let side = 2 * disc.radius + 1;
    let shift = left & 63;
    let mut removed = 0;
    for (strip, x) in (left & !63..left + side as i32).step_by(64).enumerate() {
        let start = bits.index(x, top);
        let rows = bits.solid[start..][..side].iter_mut().zip(&bits.rock[start..][..side]);
        let masks = disc.words[strip * side..][..side]
            .iter()
            .zip(&disc.words[(strip + 1) * side..][..side]);
        for ((solid, rock), (before, own)) in rows.zip(masks) {
            let gone = (own << shift | before >> 1 >> (63 - shift)) & *solid & !rock;
            *solid ^= gone;
            removed += u64::from(gone.count_ones());
        }
    }
    removed
}
