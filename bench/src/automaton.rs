//! The usual falling-sand automaton, tuned: a byte for each pixel, and chunks that sleep.
//!
//! Each chunk keeps the rectangle in which something may move, and runs of eight pixels that hold
//! nothing lively are skipped. As in ours, a pixel falls up to eight places a tick, and wood, embers,
//! flames and smoke have the same chances. It does less than ours: its water only runs four places sideways
//! and never levels, and it keeps no log of what to redraw.

use wormcast::{Fluid, Material, Terrain};

const AIR: u8 = 0;
const GROUND: u8 = 1;
const WOOD: u8 = 2;
const SAND: u8 = 4;
const WATER: u8 = 5;
const EMBER: u8 = 6;
const FIRE: u8 = 7;
const SMOKE: u8 = 8;

/// The low half of a byte is the substance, and the high half counts the ticks of a fall, two at a time.
const SUBSTANCE: u8 = 15;
const STEPS: [usize; 16] = [1, 2, 2, 2, 2, 4, 4, 4, 4, 4, 4, 4, 8, 8, 8, 8];

/// The bits of eight pixels that only lively substances have.
const LIVELY: u64 = u64::from_le_bytes([12; 8]);
const CHUNK: usize = 64;
const DISPERSION: usize = 4;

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
    random: u64,
}

impl Automaton {
    pub fn of(terrain: &Terrain) -> Self {
        let [width, height] = [terrain.width(), terrain.height()].map(|side| side as usize);
        let stride = width + 16;
        let chunks_across = stride.div_ceil(CHUNK);
        let awake = vec![ASLEEP; chunks_across * (height + 10).div_ceil(CHUNK)];
        let cells = vec![GROUND; stride * (height + 10)];
        let mut new =
            Self { cells, stride, chunks_across, next: awake.clone(), awake, tick: 0, random: 1 };
        for pixel in terrain.bounds().pixels() {
            let [x, y] = pixel.map(|v| v as usize + 1);
            let cell = match (terrain.material_at(pixel), terrain.fluid_at(pixel)) {
                (_, Some(Fluid::WATER)) => WATER,
                (_, Some(_)) => FIRE,
                (Material::AIR, _) => AIR,
                (Material::SAND, _) => SAND,
                (Material::WOOD, _) => WOOD,
                (Material::EMBER, _) => EMBER,
                _ => GROUND,
            };
            new.cells[y * stride + x] = cell;
            if cell >= SAND {
                new.wake([x, x], y, 1);
            }
        }
        new
    }

    /// Wakes what is near a run of one row, and `depth` rows below it, for the next tick.
    fn wake(&mut self, [first, last]: [usize; 2], y: usize, depth: usize) {
        let [left, right, top, bottom] =
            [first.saturating_sub(DISPERSION), last + DISPERSION, y - 1, y + depth];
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

    /// Returns how many pixels moved or could have reacted.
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
        let row = y * self.stride;
        let side = if (y + self.tick).is_multiple_of(2) { 1 } else { -1 };
        let (mut moved, mut depth) = (0, 1);
        let mut span = [usize::MAX, 0];
        while x <= right {
            if u64::from_le_bytes(self.cells[row + x..][..8].try_into().expect("eight")) & LIVELY
                != 0
            {
                for x in x..(x + 8).min(right + 1) {
                    let fell = match self.cells[row + x] & SUBSTANCE {
                        SAND | WATER => self.fall(row + x, side),
                        EMBER.. => self.burn(row + x),
                        _ => 0,
                    };
                    if fell > 0 {
                        (moved, depth, span) = (moved + 1, depth.max(fell), [span[0].min(x), x]);
                    }
                }
            }
            x += 8;
        }
        if moved > 0 {
            self.wake(span, y, depth);
        }
        moved
    }

    /// Returns how far it fell, or 1 if it moved in another way.
    #[inline(always)]
    fn fall(&mut self, at: usize, side: isize) -> usize {
        let Self { cells, stride, tick, random, .. } = self;
        let cell = cells[at];
        let (most, mut free) = (STEPS[usize::from(cell >> 4)], 0);
        while free < most && cells[at + (free + 1) * *stride] == AIR {
            free += 1;
        }
        let beside = |far: isize| at.wrapping_add_signed(far);
        let to = if free > 0 {
            at + free * *stride
        } else if let Some(next) = [beside(side), beside(-side)]
            .into_iter()
            .find(|&next| cells[next] != GROUND && cells[next + *stride] == AIR)
        {
            // As in ours, a grain needs only the diagonal to be open, and sometimes holds back.
            *random = random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            if *random >> if cells[next] == AIR { 63 } else { 58 } == 0 {
                return 1;
            }
            next + *stride
        } else {
            let (mut to, mut reach) = (at, if cell & SUBSTANCE == WATER { DISPERSION } else { 0 });
            while reach > 0 && cells[to.wrapping_add_signed(side)] == AIR {
                (to, reach) = (to.wrapping_add_signed(side), reach - 1);
            }
            to
        };
        cells[at] = AIR;
        cells[to] = match free {
            0 => cell & SUBSTANCE,
            _ if *tick % 2 == 0 && cell < 0xf0 => cell + 16,
            _ => cell,
        };
        free.max(usize::from(to != at))
    }

    /// An ember, a flame or smoke tries one neighbour, and may then end or drift. Chances are in 1,024ths.
    #[inline(always)]
    fn burn(&mut self, at: usize) -> usize {
        self.random = self.random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let Self { cells, stride, random, tick, .. } = self;
        let [way, spread, end, drift] =
            [62, 52, 42, 32].map(|shift| (*random >> shift) as usize % 1024);
        let (cell, parity) = (cells[at] & SUBSTANCE, 16 << (*tick % 2));
        if cells[at] & parity != 0 {
            // It has just drifted here.
            return 1;
        }
        let next = [at - 1, at + 1, at - *stride, at + *stride][way];
        match (cell, cells[next] & SUBSTANCE, spread) {
            (EMBER, WOOD, ..205) | (FIRE, WOOD, ..614) => cells[next] = EMBER,
            (EMBER, AIR, ..65) => [cells[at], cells[next]] = [FIRE; 2],
            (EMBER, FIRE, ..65) => cells[at] = SMOKE,
            (EMBER, AIR, _) | (FIRE, AIR, ..65) => cells[next] = FIRE,
            _ => {}
        }
        match (cell, end) {
            (FIRE, ..16) => cells[at] = SMOKE,
            (FIRE, ..101) | (SMOKE, ..11) => cells[at] = AIR,
            (FIRE | SMOKE, _) => {
                let up = if drift < 640 && cells[at - *stride] == AIR { at - *stride } else { at };
                let aside = up + way % 2 * 2 - 1;
                let to = if drift % 8 < 3 && cells[aside] == AIR { aside } else { up };
                cells[at] = AIR;
                cells[to] = cell | parity;
            }
            _ => {}
        }
        1
    }
}
