//! Where a worm can get to by digging.

use oorandom::Rand32;
use wormcast::{Layer, Rect, Terrain};

use crate::maths::{distance, pick};

pub const WORM_SIZE: [u32; 2] = [3, 9];

/// Cells grow on a large map, so that there are never many more than this.
const MAX_CELLS: u64 = 120_000;

/// Two worms need to start at least this many pixels apart.
const LEAST_ROOM: f32 = 24.0;

/// A map on which two worms cannot meet.
#[derive(Debug, thiserror::Error)]
#[error(
    "this map has no room for two worms: they need a stretch of air or dirt at least 9 pixels high and 27 long"
)]
pub struct NoRoom;

/// The largest connected part of the map that is free of indestructible material, as a grid.
///
/// A cell is open if a worm fits there. Neighbouring cells' boxes touch or overlap, so a worm can
/// dig its way from any open cell to any other.
pub struct Arena {
    /// The map with all that is destructible taken out.
    pub bedrock: Terrain,
    step: i32,
    columns: usize,
    /// A closed border runs all round, so an open cell always has four neighbours.
    open: Vec<bool>,
    cells: Vec<u32>,
}

impl Arena {
    pub fn survey(terrain: &Terrain) -> Result<Self, NoRoom> {
        let mut bedrock = terrain.clone();
        bedrock.carve(terrain.bounds());
        let step = ((terrain.bounds().pixel_count() / MAX_CELLS).isqrt() as u32)
            .min(terrain.width().min(terrain.height()) / 4)
            .max(WORM_SIZE[0]);
        let [columns, rows] =
            [terrain.width(), terrain.height()].map(|side| (side / step + 2) as usize);
        let mut arena =
            Self { bedrock, step: step as i32, columns, open: Vec::new(), cells: Vec::new() };
        let mut unseen: Vec<bool> = (0..columns * rows)
            .map(|cell| {
                let [x, y] = arena.corner(cell);
                let area = Rect::new(x, y, step, step.max(WORM_SIZE[1]));
                area.intersection(terrain.bounds()) == area
                    && !arena.bedrock.overlaps(area, Layer::Bodies)
            })
            .collect();
        for start in 0..unseen.len() {
            let (mut pending, mut part) = (vec![start], Vec::new());
            while let Some(cell) = pending.pop() {
                if std::mem::take(&mut unseen[cell]) {
                    part.push(cell as u32);
                    pending.extend(arena.neighbours(cell));
                }
            }
            if part.len() > arena.cells.len() {
                arena.cells = part;
            }
        }
        arena.open = unseen;
        arena.cells.iter().for_each(|&cell| arena.open[cell as usize] = true);
        let first = arena.centre(*arena.cells.first().ok_or(NoRoom)? as usize);
        let is_roomy = arena
            .cells
            .iter()
            .any(|&cell| distance(first, arena.centre(cell as usize)) >= LEAST_ROOM);
        if is_roomy { Ok(arena) } else { Err(NoRoom) }
    }

    pub fn cell_count(&self) -> usize {
        self.open.len()
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.open.get(cell) == Some(&true)
    }

    /// Left, right, above and below.
    pub fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - 1, cell + 1, cell - self.columns, cell + self.columns]
    }

    /// The top left pixel of a worm in this cell.
    pub fn corner(&self, cell: usize) -> [i32; 2] {
        [cell % self.columns, cell / self.columns].map(|v| (v as i32 - 1) * self.step)
    }

    /// The middle pixel of a worm in this cell.
    pub fn centre(&self, cell: usize) -> [i32; 2] {
        let corner = self.corner(cell);
        [0, 1].map(|axis| corner[axis] + WORM_SIZE[axis] as i32 / 2)
    }

    /// The open cell nearest to a worm's middle pixel, if there is one close by.
    pub fn cell_near(&self, centre: [i32; 2]) -> Option<usize> {
        let around = Rect::new(centre[0] / self.step + 1, centre[1] / self.step, 1, 1).grown(3);
        let grid = Rect::new(0, 0, self.columns as u32, (self.open.len() / self.columns) as u32);
        let cells =
            around.intersection(grid).pixels().map(|[x, y]| y as usize * self.columns + x as usize);
        cells
            .filter(|&cell| self.open[cell])
            .min_by_key(|&cell| (distance(centre, self.centre(cell)) * 8.0) as u32)
    }

    /// A place for a worm to stand, as near to `wanted` pixels from `other` as a few tries find,
    /// and rather farther than nearer.
    pub fn place(
        &self,
        terrain: &Terrain,
        other: Option<[i32; 2]>,
        wanted: f32,
        random: &mut Rand32,
    ) -> usize {
        let tries = (0..if other.is_some() { 200 } else { 1 }).map(|_| {
            let mut cell = self.cells[pick(random, self.cells.len())] as usize;
            while self.open[cell + self.columns]
                && !terrain.is_solid(self.centre(cell + self.columns), Layer::Bodies)
            {
                cell += self.columns;
            }
            cell
        });
        let misfit = |&cell: &usize| match other
            .map_or(wanted, |other| distance(other, self.centre(cell)))
        {
            apart if apart <= wanted => (2, (wanted - apart) as u32),
            apart if apart > wanted * 2.0 => (1, apart as u32),
            _ => (0, 0),
        };
        tries.min_by_key(misfit).unwrap_or(self.cells[0] as usize)
    }
}
