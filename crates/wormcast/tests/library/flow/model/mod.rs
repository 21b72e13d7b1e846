//! A tick of flow, a pixel at a time and with nothing asleep.

mod grains;
mod liquids;
mod reactions;

use std::collections::BTreeMap;

use wormcast::{Fluid, Material, Rect, Substance, Terrain};

pub type Pixel = [i32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Air,
    Ground(Material),
    Powder(Material),
    Liquid(Fluid),
    Gas(Fluid),
}

impl Cell {
    pub fn of(land: &Terrain, pixel: Pixel) -> Self {
        match (land.material_at(pixel), land.fluid_at(pixel)) {
            (Material::AIR, None) => Self::Air,
            (Material::AIR, Some(fluid)) if land.fluid_spec(fluid).is_gas => Self::Gas(fluid),
            (Material::AIR, Some(fluid)) => Self::Liquid(fluid),
            (_, Some(_)) => panic!("a fluid in the ground at {pixel:?}"),
            (material, _) if land.is_powder(pixel) => Self::Powder(material),
            (material, _) => Self::Ground(material),
        }
    }

    pub fn substance(self) -> Substance {
        match self {
            Self::Air => Substance::AIR,
            Self::Ground(material) | Self::Powder(material) => material.into(),
            Self::Liquid(fluid) | Self::Gas(fluid) => fluid.into(),
        }
    }

    fn is_liquid(self) -> bool {
        matches!(self, Self::Liquid(_))
    }

    fn is_powder(self) -> bool {
        matches!(self, Self::Powder(_))
    }

    fn is_loose(self) -> bool {
        self.is_liquid() || self.is_powder()
    }

    fn is_open(self) -> bool {
        matches!(self, Self::Air | Self::Gas(_))
    }
}

#[derive(Default)]
struct Grid<T> {
    inside: Vec<T>,
    outside: BTreeMap<Pixel, T>,
}

pub struct Model {
    /// For its size, walls, sea, specs and reactions.
    land: Terrain,
    boxes: Vec<Rect>,
    cells: Grid<Cell>,
    speeds: Grid<u8>,
    clock: u32,
    is_active: bool,
}

fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

fn roll_at([x, y]: Pixel, clock: u32, salt: u32) -> u64 {
    mix(mix(u64::from(clock) << 32 | u64::from(salt)) ^ ((x as u64) << 32 | u64::from(y as u32)))
}

/// The uses of chance, in the library's order.
#[derive(Clone, Copy)]
enum Salt {
    Order,
    Splash,
    Spread,
    Sink,
    SinkAside,
    Waft,
    Column,
    Lead,
    Reaction = 16,
}

impl Model {
    /// `land` must not have flowed yet.
    pub fn new(land: &Terrain) -> Self {
        let speeds =
            Grid { inside: vec![0; land.bounds().pixel_count() as usize], ..Grid::default() };
        let cells = Grid { inside: Vec::new(), outside: BTreeMap::new() };
        let mut model = Self {
            land: land.clone(),
            boxes: Vec::new(),
            cells,
            speeds,
            clock: 0,
            is_active: false,
        };
        model.follow_edits(land);
        model
    }

    pub fn follow_edits(&mut self, land: &Terrain) {
        self.land = land.clone();
        self.cells.inside = land.bounds().pixels().map(|pixel| Cell::of(land, pixel)).collect();
    }

    pub fn first_difference(&self, land: &Terrain) -> Option<(Pixel, Cell, Cell)> {
        let pairs =
            land.bounds().pixels().map(|pixel| (pixel, Cell::of(land, pixel), self.at(pixel)));
        { pairs }.find(|(_, real, modelled)| real != modelled)
    }

    /// Returns whether it is at rest.
    pub fn step(&mut self, boxes: &[Rect]) -> bool {
        (self.boxes, self.is_active) = (boxes.to_vec(), false);
        self.fall();
        self.slide();
        self.sink();
        self.seep();
        self.spread();
        self.waft();
        self.flood_shores();
        self.react();
        self.cells.outside.clear();
        self.speeds.outside.clear();
        self.level();
        self.clock = if self.is_active { self.clock + 1 } else { 0 };
        !self.is_active
    }

    fn index(&self, pixel @ [x, y]: Pixel) -> Option<usize> {
        self.land.bounds().contains(pixel).then(|| (y * self.land.width() as i32 + x) as usize)
    }

    fn is_inside(&self, pixel: Pixel) -> bool {
        self.index(pixel).is_some()
    }

    fn at(&self, pixel: Pixel) -> Cell {
        match self.index(pixel) {
            Some(index) => self.cells.inside[index],
            None if Cell::of(&self.land, pixel) != Cell::Air => Cell::Ground(Material::ROCK),
            None => self.cells.outside.get(&pixel).copied().unwrap_or(Cell::Air),
        }
    }

    fn speed(&self, pixel: Pixel) -> u8 {
        self.index(pixel).map_or_else(
            || self.speeds.outside.get(&pixel).copied().unwrap_or(0),
            |index| self.speeds.inside[index],
        )
    }

    fn set(&mut self, pixel: Pixel, cell: Cell, speed: u8) {
        self.is_active |= (cell, speed) != (self.at(pixel), self.speed(pixel));
        match self.index(pixel) {
            Some(index) => (self.cells.inside[index], self.speeds.inside[index]) = (cell, speed),
            None => {
                _ = (
                    self.cells.outside.insert(pixel, cell),
                    self.speeds.outside.insert(pixel, speed),
                )
            }
        }
    }

    /// The first pixel arrives with `speed`.
    fn swap(&mut self, from: Pixel, to: Pixel, speed: u8) {
        let [moving, displaced] = [self.at(from), self.at(to)];
        self.set(from, displaced, 0);
        self.set(to, moving, speed);
    }

    /// Returns what is in a pixel of the map, unless that is falling.
    fn resting(&self, pixel: Pixel) -> Cell {
        if self.is_inside(pixel) && self.speed(pixel) == 0 { self.at(pixel) } else { Cell::Air }
    }

    fn is_boxed(&self, pixel: Pixel) -> bool {
        self.boxes.iter().any(|area| area.contains(pixel))
    }

    /// From the bottom up.
    fn pixels(&self, is_wanted: impl Fn(Cell) -> bool) -> Vec<Pixel> {
        let mut pixels: Vec<_> =
            self.land.bounds().pixels().filter(|&pixel| is_wanted(self.at(pixel))).collect();
        pixels.reverse();
        pixels
    }

    fn roll(&self, pixel: Pixel, salt: Salt) -> u64 {
        roll_at(pixel, self.clock, salt as u32)
    }

    fn wins(&self, [x, y]: Pixel, chance: f32, salt: u32) -> bool {
        let odds = ((chance * 65_536.0) as u32).max(1);
        let odds = odds & !0 << odds.ilog2().saturating_sub(2);
        let mut seed = roll_at([x & -64, y & -64], self.clock, salt);
        let mut has_won = odds >= 65_536;
        for digit in (odds.trailing_zeros()..16).filter(|_| odds < 65_536) {
            seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            let is_heads = mix((seed >> 54) + y as u64 % 64) >> (x % 64) & 1 == 1;
            has_won =
                if odds >> digit & 1 == 1 { has_won || is_heads } else { has_won && is_heads };
        }
        has_won
    }
}
