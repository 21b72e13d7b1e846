//! Where a worm can get to by digging.

use wormcast::maths::distance;
use wormcast::{Layer, Rect, Sides, Terrain, Walker};

use crate::chance::Chance;
use crate::hazards::hazard_in;

/// The box with which a worm collides.
pub const WORM_SIZE: [u32; 2] = [3, 9];

/// Cells grow on a large map, so that there are never many more than this.
const MAX_CELLS: u64 = 120_000;

/// Two worms need to start at least this many pixels apart.
const LEAST_ROOM: f32 = 24.0;

/// The places that are tried for a worm, a crate or the zone.
const TRIES: usize = 100;

/// Nothing is placed within so many pixels of a hazard, which its hole could let in.
const CLEAR_OF_HAZARDS: u32 = 16;

/// Being too near is worse than being this many pixels too far, which no map allows.
const TOO_NEAR: f32 = 100_000.0;

/// A place with ground so few pixels over it is as bad as one that is this many pixels farther.
const HEADROOM: i32 = 6;
const BURIED: f32 = 250.0;

/// Places among a cell's neighbours. The opposite of each comes just before it.
const RIGHT: usize = 1;
const BELOW: usize = 3;

/// A map on which two worms cannot meet.
#[derive(Debug, thiserror::Error)]
#[error(
    "this map has no room for two worms: they need a stretch of air or dirt at least 9 pixels high and 27 long"
)]
pub struct NoRoom;

/// The largest connected part of the map that is free of indestructible material, as a grid.
///
/// A cell is open if a worm fits somewhere in it. Neighbours are linked if a worm can slide from
/// one's place to the other's, so it can dig its way from any open cell to any other.
pub struct Field {
    /// The map before anything happened on it.
    pub map: Terrain,
    /// The map with all that is destructible taken out.
    pub bedrock: Terrain,
    step: i32,
    columns: usize,
    /// Where a worm's top left pixel goes in each cell. A closed border runs all round, so an open
    /// cell always has four neighbours.
    places: Vec<Option<[i32; 2]>>,
    /// For each cell, which of its `neighbours` it is linked to.
    links: Vec<[bool; 4]>,
    cells: Vec<u32>,
}

fn worm_at([x, y]: [i32; 2]) -> Rect {
    Rect::new(x, y, WORM_SIZE[0], WORM_SIZE[1])
}

impl Field {
    pub fn survey(terrain: &Terrain) -> Result<Self, NoRoom> {
        let mut bedrock = terrain.clone();
        bedrock.set_walls(Sides::ALL);
        bedrock.carve(terrain.bounds());
        let step = ((terrain.bounds().pixel_count() / MAX_CELLS).isqrt() as u32)
            .min(terrain.width().min(terrain.height()) / 4)
            .max(WORM_SIZE[0]);
        let [columns, rows] =
            [terrain.width(), terrain.height()].map(|side| (side.div_ceil(step) + 2) as usize);
        let links = vec![[false; 4]; columns * rows];
        let mut field = Self {
            map: terrain.clone(),
            bedrock,
            step: step as i32,
            columns,
            places: Vec::new(),
            links,
            cells: Vec::new(),
        };
        field.places = (0..columns * rows).map(|cell| field.find_place(cell)).collect();
        field.link();
        field.keep_largest_part();
        let first = field.centre(*field.cells.first().ok_or(NoRoom)? as usize);
        let is_roomy = field
            .cells
            .iter()
            .any(|&cell| distance(first, field.centre(cell as usize)) >= LEAST_ROOM);
        if is_roomy { Ok(field) } else { Err(NoRoom) }
    }

    /// Searches the cell's left and top edges, one of which any way through it must come near.
    fn find_place(&self, cell: usize) -> Option<[i32; 2]> {
        let [x, y] = [cell % self.columns, cell / self.columns].map(|v| (v as i32 - 1) * self.step);
        let mut edges = (0..self.step).flat_map(|along| [[x, y + along], [x + along, y]]);
        edges.find(|&place| !self.bedrock.overlaps(worm_at(place), Layer::Bodies))
    }

    fn link(&mut self) {
        let slides = |from: [i32; 2], to: [i32; 2]| {
            let by = [to[0] - from[0], to[1] - from[1]];
            self.bedrock.sweep(worm_at(from), by, Layer::Bodies).area == worm_at(to)
        };
        for cell in 0..self.places.len() {
            let Some(from) = self.places[cell] else { continue };
            for (next, side) in [(cell + 1, RIGHT), (cell + self.columns, BELOW)] {
                // A sweep goes along x first, so the way back is the other way round the corner.
                let is_linked =
                    self.places[next].is_some_and(|to| slides(from, to) || slides(to, from));
                self.links[cell][side] = is_linked;
                self.links[next][side - 1] = is_linked;
            }
        }
    }

    fn keep_largest_part(&mut self) {
        let mut unseen: Vec<bool> = self.places.iter().map(Option::is_some).collect();
        for start in 0..unseen.len() {
            let mut pending = vec![start];
            let mut part = Vec::new();
            while let Some(cell) = pending.pop() {
                if std::mem::take(&mut unseen[cell]) {
                    part.push(cell as u32);
                    pending.extend(self.neighbours(cell).into_iter().flatten());
                }
            }
            if part.len() > self.cells.len() {
                self.cells = part;
            }
        }
        let all = std::mem::replace(&mut self.places, vec![None; unseen.len()]);
        for &cell in &self.cells {
            self.places[cell as usize] = all[cell as usize];
        }
    }

    /// Those that an open cell is linked to: left, right, above and below.
    fn neighbours(&self, cell: usize) -> [Option<usize>; 4] {
        let cells = [cell - 1, cell + 1, cell - self.columns, cell + self.columns];
        std::array::from_fn(|side| self.links[cell][side].then_some(cells[side]))
    }

    /// A worm's box in an open cell.
    fn worm_in(&self, cell: usize) -> Rect {
        worm_at(self.places[cell].unwrap_or_default())
    }

    fn centre(&self, cell: usize) -> [i32; 2] {
        self.worm_in(cell).centre()
    }

    /// Whether a worm with its top left pixel here is in the part that they all share.
    pub fn reaches(&self, corner: [i32; 2]) -> bool {
        let [column, row] = corner.map(|v| (v / self.step + 1) as usize);
        self.places.get(row * self.columns + column).is_some_and(Option::is_some)
    }

    /// Where a worm can stand, as near to `wanted` pixels from the nearest of `others` as a few
    /// tries find, and rather farther than nearer.
    pub fn place(
        &self,
        terrain: &Terrain,
        others: &[[i32; 2]],
        wanted: f32,
        chance: &mut Chance,
    ) -> Rect {
        let mut best = (f32::MAX, self.worm_in(self.cells[0] as usize));
        for _ in 0..TRIES {
            let place = self.landing(terrain, self.cells[chance.pick(self.cells.len())]);
            let distances = others.iter().map(|&other| distance(other, place.centre()));
            let apart = distances.reduce(f32::min).unwrap_or(wanted);
            let is_wet = terrain.is_liquid(place.centre())
                || hazard_in(terrain, place.grown(CLEAR_OF_HAZARDS)).is_some();
            let is_buried = terrain.overlaps(place.shifted([0, -HEADROOM]), Layer::Bodies);
            if !is_wet && !is_buried && (wanted..=wanted * 2.0).contains(&apart) {
                return place;
            }
            let misfit = if apart < wanted { TOO_NEAR + wanted - apart } else { apart };
            let misfit = misfit + if is_wet { TOO_NEAR * 2.0 } else { 0.0 };
            let misfit = misfit + if is_buried { BURIED } else { 0.0 };
            if misfit < best.0 {
                best = (misfit, place);
            }
        }
        best.1
    }

    /// Where a worm that fell from this cell would stand. One that is in dirt stays there.
    fn landing(&self, terrain: &Terrain, cell: u32) -> Rect {
        let start = self.worm_in(cell as usize);
        let column = Rect::new(start.x, start.y, 1, terrain.height());
        let mut places = Walker::default().standing_places(terrain, column, WORM_SIZE, 0);
        let ground = if terrain.overlaps(start, Layer::Bodies) { None } else { places.next() };
        ground.map_or(start, worm_at)
    }
}
