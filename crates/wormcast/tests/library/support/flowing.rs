//! Sand and water, a pixel at a time and with nothing asleep.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use wormcast::{Material, Rect, Sides, Terrain};

type Pixel = [i32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Air,
    Water,
    Powder(Material),
    Ground,
}

#[derive(Clone, PartialEq)]
pub struct Cells {
    bounds: Rect,
    walls: Sides,
    cells: Vec<Cell>,
}

impl Cells {
    pub fn of(land: &Terrain) -> Self {
        let cell = |pixel| match (land.material_at(pixel), land.is_water(pixel)) {
            (Material::AIR, false) => Cell::Air,
            (Material::AIR, true) => Cell::Water,
            (_, true) => panic!("water in the ground at {pixel:?}"),
            (material, _) if land.spec(material).is_powder => Cell::Powder(material),
            _ => Cell::Ground,
        };
        let bounds = land.bounds();
        Self { bounds, walls: land.walls(), cells: bounds.pixels().map(cell).collect() }
    }

    pub fn first_difference(&self, other: &Self) -> Option<(Pixel, Cell, Cell)> {
        self.bounds
            .pixels()
            .map(|pixel| (pixel, self.at(pixel), other.at(pixel)))
            .find(|(_, own, theirs)| own != theirs)
    }

    pub fn count(&self, area: Rect, is_wanted: impl Fn(Cell) -> bool) -> u64 {
        area.pixels().filter(|&pixel| is_wanted(self.at(pixel))).count() as u64
    }

    pub fn at(&self, [x, y]: Pixel) -> Cell {
        let Self { bounds, walls, .. } = self;
        if bounds.contains([x, y]) {
            return self.cells[(y * bounds.right() + x) as usize];
        }
        let is_wall = x < 0 && walls.left
            || x >= bounds.right() && walls.right
            || y < 0 && walls.top
            || y >= bounds.bottom() && walls.bottom;
        if is_wall { Cell::Ground } else { Cell::Air }
    }

    fn upward(&self) -> impl Iterator<Item = Pixel> + use<> {
        self.bounds.pixels().collect::<Vec<_>>().into_iter().rev()
    }

    fn set(&mut self, [x, y]: Pixel, cell: Cell) {
        if self.bounds.contains([x, y]) {
            self.cells[(y * self.bounds.right() + x) as usize] = cell;
        }
    }

    /// Gives how many grains moved, and how many pixels of water.
    pub fn step(&mut self, boxes: &[Rect]) -> [u64; 2] {
        let grains = self.move_powders(boxes);
        let fallen = self.drop_water();
        let landed = fallen.iter().map(|&[x, y]| [x, y + 1]).collect();
        [grains, fallen.len() as u64 + self.level_pools(landed)]
    }

    fn move_powders(&mut self, boxes: &[Rect]) -> u64 {
        let before = self.clone();
        let is_grain = |pixel| matches!(before.at(pixel), Cell::Powder(_));
        let is_open = |pixel| {
            matches!(before.at(pixel), Cell::Air | Cell::Water)
                && !boxes.iter().any(|area| area.contains(pixel))
        };
        let mut falling = BTreeSet::new();
        let mut moved = 0;
        // From the bottom up, so that a swap hands what was under a column up through it.
        for [x, y] in self.upward().filter(|&pixel| is_grain(pixel)) {
            let can_slide = |dx: i32| {
                let gives_way = (dx < 0) == (y % 2 == 0) && is_grain([x + 2 * dx, y]);
                is_open([x + dx, y]) && is_open([x + dx, y + 1]) && !gives_way
            };
            let dx = if is_open([x, y + 1]) || falling.contains(&[x, y + 1]) {
                falling.insert([x, y]);
                0
            } else {
                let sides = if (x + y) % 2 == 0 { [1, -1] } else { [-1, 1] };
                let Some(dx) = sides.into_iter().find(|&dx| can_slide(dx)) else { continue };
                dx
            };
            self.set([x, y], self.at([x + dx, y + 1]));
            self.set([x + dx, y + 1], before.at([x, y]));
            moved += 1;
        }
        moved
    }

    /// Gives where the pixels that fell were.
    fn drop_water(&mut self) -> Vec<Pixel> {
        let mut fallen = Vec::new();
        for [x, y] in self.upward() {
            if self.at([x, y]) == Cell::Water && self.at([x, y + 1]) == Cell::Air {
                self.set([x, y], Cell::Air);
                self.set([x, y + 1], Cell::Water);
                fallen.push([x, y]);
            }
        }
        fallen
    }

    fn level_pools(&mut self, landed: Vec<Pixel>) -> u64 {
        let mut still = self.clone();
        landed.into_iter().for_each(|pixel| still.set(pixel, Cell::Air));
        let mut seen = BTreeSet::new();
        let mut moved = 0;
        for first in self.bounds.pixels() {
            let mut pool = BTreeSet::new();
            let mut pending = vec![first];
            while let Some([x, y]) = pending.pop() {
                if still.at([x, y]) == Cell::Water && seen.insert([x, y]) {
                    pool.insert([x, y]);
                    pending.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
                }
            }
            for (top, gap) in still.pouring(&pool, first, self) {
                self.set(top, Cell::Air);
                self.set(gap, Cell::Water);
                moved += 1;
            }
        }
        moved
    }

    fn pouring(&self, pool: &BTreeSet<Pixel>, first: Pixel, now: &Self) -> Vec<(Pixel, Pixel)> {
        let depth = |[x, y]: Pixel| {
            y + i32::from(self.at([x, y + 1]) == Cell::Air || !self.bounds.contains([x, y]))
        };
        let mut gaps: Vec<_> = pool.iter().map(|&[x, y]| [x, y - 1]).collect();
        gaps.retain(|&gap| gap[1] >= 0 && self.at(gap) == Cell::Air);
        for (&[x, y], dx) in pool.iter().flat_map(|pixel| [(pixel, -1), (pixel, 1)]) {
            let row = (1..=8).map(|far| [x + dx * far, y]);
            gaps.extend(row.take_while(|&gap| self.at(gap) == Cell::Air));
        }
        gaps.sort_by_key(|&gap| (Reverse(depth(gap)), gap[0].abs_diff(first[0]), gap));
        gaps.dedup();
        let Some(&outlet) = gaps.first() else { return Vec::new() };
        gaps.retain(|&gap| depth(gap) > depth(outlet) - 12);
        let mut tops: Vec<_> =
            pool.iter().copied().filter(|&[x, y]| !pool.contains(&[x, y - 1])).collect();
        tops.sort_by_key(|&[x, y]| (y, Reverse(x.abs_diff(outlet[0])), x));
        gaps.truncate(8.max(pool.len() / 256));
        gaps.retain(|&gap| now.at(gap) == Cell::Air);
        tops.into_iter().zip(gaps).take_while(|&(top, gap)| depth(gap) > top[1]).collect()
    }
}
