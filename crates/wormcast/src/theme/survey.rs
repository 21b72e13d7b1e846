//! Two coarse fields over a whole map: how far each place is from the open sky, and how deep it is buried.

use std::collections::VecDeque;

use crate::geometry::{Rect, Sides};
use crate::material::{Material, MaterialSet};
use crate::store::{Store, windows};

/// Cells are this many pixels a side, or a power of two more if that would make too many.
const CELL: u32 = 4;
const MAX_CELLS: u64 = 1 << 21;

/// Distances are in thirds of a cell: this much along an axis, and this much along a diagonal.
const STRAIGHT: u8 = 3;
const DIAGONAL: u8 = 4;

/// The sky reaches wherever a ball of this radius can roll in, and this much further. So narrow
/// caves have a back wall even if they are open, and valleys have none.
const BALL: u8 = 15;
const SPILL: u8 = 9;

/// The sky's field goes on this many cells into the ground, so that no wall shows along the surface.
const GROUND_LAYERS: u8 = 2;

pub struct Survey {
    cell: u32,
    columns: usize,
    from_sky: Vec<u8>,
    from_air: Vec<u8>,
}

/// Returns the ground in one row of a tile that has a wall behind it. A bridge of wood has none.
#[inline(always)]
pub fn land_row(store: &Store, origin: [i32; 2], y: usize) -> u64 {
    let tile = store.tile(origin);
    let wood = if tile.materials().contains(Material::WOOD) {
        tile.row_among(MaterialSet::of(Material::WOOD), y)
    } else {
        0
    };
    tile.filled()[y] & !wood
}

impl Survey {
    pub fn of(store: &Store, sky: Sides) -> Self {
        let map = store.bounds();
        let fits = |cell: &u32| map.pixel_count() / u64::from(*cell).pow(2) <= MAX_CELLS;
        let cell = (0..8).map(|doublings| CELL << doublings).find(fits).unwrap_or(CELL << 8);
        let [columns, rows] = [map.width, map.height].map(|side| side.div_ceil(cell) as usize);
        let has_ground = |index: usize| {
            let [x, y] = [index % columns, index / columns].map(|v| (v as u32 * cell) as i32);
            windows(Rect::new(x, y, cell, cell).intersection(map)).any(|mut window| {
                window.rows.any(|y| land_row(store, window.origin, y) & window.columns != 0)
            })
        };
        let is_ground: Vec<bool> = (0..columns * rows).map(has_ground).collect();
        let from = |kind: bool| distances(is_ground.iter().map(|&own| own == kind), columns);
        let from_sky = from_sky(&is_ground, &from(true), columns, sky);
        Self { cell, columns, from_sky, from_air: from(false) }
    }

    /// Interpolates a field between the centres of its cells.
    fn sample(&self, field: &[u8], pixel: [i32; 2]) -> f32 {
        let last = [self.columns - 1, field.len() / self.columns - 1];
        let [(left, right, across), (top, bottom, down)] = [0, 1].map(|axis| {
            let place = ((pixel[axis] as f32 + 0.5) / self.cell as f32 - 0.5).max(0.0);
            let first = (place as usize).min(last[axis]);
            (first, (first + 1).min(last[axis]), place - first as f32)
        });
        let row = |y: usize| {
            f32::from(field[y * self.columns + left]) * (1.0 - across)
                + f32::from(field[y * self.columns + right]) * across
        };
        row(top) * (1.0 - down) + row(bottom) * down
    }

    /// Returns whether no pixel of `area` is enclosed. That is much quicker than asking of each.
    pub fn is_open(&self, area: Rect) -> bool {
        let rows = self.from_sky.len() / self.columns;
        let cells = |from: i32, to: i32, count: usize| {
            (from as usize / self.cell as usize).saturating_sub(1)
                ..(to as usize / self.cell as usize + 2).min(count)
        };
        let across = cells(area.x, area.right(), self.columns);
        cells(area.y, area.bottom(), rows).all(|y| {
            self.from_sky[y * self.columns..][across.clone()].iter().all(|&far| far <= BALL + SPILL)
        })
    }

    pub fn is_enclosed(&self, pixel: [i32; 2]) -> bool {
        self.sample(&self.from_sky, pixel) > f32::from(BALL + SPILL) + 0.5
    }

    /// Returns about how many pixels of ground lie between `pixel` and the nearest air.
    pub fn depth(&self, pixel: [i32; 2]) -> f32 {
        self.sample(&self.from_air, pixel) * self.cell as f32 / f32::from(STRAIGHT)
    }
}

/// Returns each cell's distance from the nearest source, by two sweeps.
fn distances(is_source: impl Iterator<Item = bool>, columns: usize) -> Vec<u8> {
    let mut field: Vec<u8> =
        is_source.map(|is_source| if is_source { 0 } else { u8::MAX }).collect();
    for _ in 0..2 {
        let mut above = vec![u8::MAX; columns + 2];
        for row in field.chunks_mut(columns) {
            let mut left = u8::MAX;
            for (cell, above) in row.iter_mut().zip(above.windows(3)) {
                let nearest = left
                    .min(above[1])
                    .saturating_add(STRAIGHT)
                    .min(above[0].min(above[2]).saturating_add(DIAGONAL));
                *cell = nearest.min(*cell);
                left = *cell;
            }
            above[1..=columns].copy_from_slice(row);
        }
        field.reverse();
    }
    field
}

/// Returns each cell's distance, through air, from where the ball can go.
fn from_sky(is_ground: &[bool], clearance: &[u8], columns: usize, sky: Sides) -> Vec<u8> {
    let rows = is_ground.len() / columns;
    let mut field = vec![u8::MAX; is_ground.len()];
    let top = (0..columns).filter(|&index| sky.top && !is_ground[index]);
    let side = |x: usize, is_open: bool| {
        (x..field.len()).step_by(columns).filter(move |&index| is_open && clearance[index] >= BALL)
    };
    let mut pending: VecDeque<_> = top
        .chain(side(0, sky.left))
        .chain(side(columns - 1, sky.right))
        .map(|index| (index, 0))
        .collect();
    pending.iter().for_each(|&(index, _)| field[index] = 0);
    while let Some((index, layers)) = pending.pop_front() {
        let [x, y] = [index % columns, index / columns];
        for [dx, dy] in [[-1, 0], [1, 0], [0, 1], [0, -1], [-1, -1], [1, -1], [-1, 1], [1, 1]] {
            let [x, y] = [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)];
            if x >= columns || y >= rows {
                continue;
            }
            let next = y * columns + x;
            let rolls = field[index] == 0 && clearance[next] >= BALL;
            let far = if rolls {
                0
            } else {
                field[index] + if dx == 0 || dy == 0 { STRAIGHT } else { DIAGONAL }
            };
            // It does not come out of the ground again, into a cave under a thin crust.
            if far >= field[next] || (layers > 0 && !is_ground[next]) {
                continue;
            }
            field[next] = far;
            let layers = layers + u8::from(is_ground[next]);
            match far {
                0 => pending.push_front((next, layers)),
                _ if far < 2 * (BALL + SPILL) && layers < GROUND_LAYERS => {
                    pending.push_back((next, layers))
                }
                _ => {}
            }
        }
    }
    field
}
