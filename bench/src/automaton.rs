//! The usual falling-sand automaton, tuned: a byte for each pixel, and chunks that sleep.
//!
//! Each chunk keeps the rectangle in which something may move, and runs of eight pixels that hold
//! nothing loose are skipped. Its water only spreads sideways, so it does less than ours.

use wormcast::{Material, Terrain};

const AIR: u8 = 0;
const GROUND: u8 = 1;
const SAND: u8 = 2;
const WATER: u8 = 4;

/// The bits of eight pixels that say sand or water.
const LOOSE: u64 = u64::from_le_bytes([SAND | WATER; 8]);
const CHUNK: usize = 64;

/// The first and last column, and the first and last row.
type Awake = [usize; 4];
const ASLEEP: Awake = [usize::MAX, 0, usize::MAX, 0];

#[derive(Clone)]
pub struct Automaton {
    /// With a border of ground, so that no move needs to test for an edge.
    cells: Vec<u8>,
    stride: usize,
    chunks_across: usize,
    awake: Vec<Awake>,
    next: Vec<Awake>,
    tick: usize,
}

impl Automaton {
    pub fn of(terrain: &Terrain) -> Self {
        let [width, height] = [terrain.width(), terrain.height()].map(|side| side as usize);
        let stride = width + 16;
        let chunks_across = stride.div_ceil(CHUNK);
        let awake = vec![ASLEEP; chunks_across * (height + 3).div_ceil(CHUNK)];
        let cells = vec![GROUND; stride * (height + 3)];
        let mut new = Self { cells, stride, chunks_across, next: awake.clone(), awake, tick: 0 };
        for pixel in terrain.bounds().pixels() {
            let [x, y] = pixel.map(|v| v as usize + 1);
            let cell = match terrain.material_at(pixel) {
                Material::AIR if terrain.is_water(pixel) => WATER,
                Material::AIR => AIR,
                Material::SAND => SAND,
                _ => GROUND,
            };
            new.cells[y * stride + x] = cell;
            if cell >= SAND {
                new.wake([x, x], y);
            }
        }
        new
    }

    /// Wakes what is near a run of one row, for the next tick.
    fn wake(&mut self, [first, last]: [usize; 2], y: usize) {
        let [left, right, top, bottom] = [first - 1, last + 1, y - 1, y + 1];
        for row in top / CHUNK..=bottom / CHUNK {
            for column in left / CHUNK..=right / CHUNK {
                let [x, y] = [column * CHUNK, row * CHUNK];
                let awake = &mut self.next[row * self.chunks_across + column];
                *awake = [
                    awake[0].min(left.max(x)),
                    awake[1].max(right.min(x + CHUNK - 1)),
                    awake[2].min(top.max(y)),
                    awake[3].max(bottom.min(y + CHUNK - 1)),
                ];
            }
        }
    }

    /// Gives how many pixels moved.
    pub fn step(&mut self) -> u64 {
        std::mem::swap(&mut self.awake, &mut self.next);
        self.next.fill(ASLEEP);
        self.tick += 1;
        let mut moved = 0;
        for chunk in (0..self.awake.len()).rev() {
            let [left, right, top, bottom] = self.awake[chunk];
            for y in (top..bottom + 1).rev() {
                moved += self.step_row([left, right], y);
            }
        }
        moved
    }

    #[inline(always)]
    fn step_row(&mut self, [mut x, right]: [usize; 2], y: usize) -> u64 {
        let (row, below) = self.cells[y * self.stride..].split_at_mut(self.stride);
        let mut moved = 0;
        let mut span = [usize::MAX, 0];
        while x <= right {
            let loose = u64::from_le_bytes(row[x..x + 8].try_into().expect("eight")) & LOOSE;
            if loose == 0 {
                x += 8;
                continue;
            }
            for at in x..(x + 8).min(right + 1) {
                let cell = row[at];
                if cell < SAND {
                    continue;
                }
                let sides = if (y + self.tick).is_multiple_of(2) {
                    [at - 1, at + 1]
                } else {
                    [at + 1, at - 1]
                };
                if below[at] == AIR {
                    below[at] = cell;
                } else if let Some(side) = sides.into_iter().find(|&x| row[x] | below[x] == AIR) {
                    below[side] = cell;
                } else if cell == WATER && row[sides[0]] == AIR {
                    row[sides[0]] = cell;
                } else {
                    continue;
                }
                row[at] = AIR;
                moved += 1;
                span = [span[0].min(at), at];
            }
            x += 8;
        }
        if moved > 0 {
            self.wake(span, y);
        }
        moved
    }
}
