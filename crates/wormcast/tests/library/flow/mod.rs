//! Powders, liquids, gases and reactions, held to a plain model and to what the guide promises.

mod guarantees;
mod model;
mod motion;
mod sea;
mod substances;
mod water;

use oorandom::Rand32;
use wormcast::{
    Fluid, FluidSpec, Material, MaterialSpec, Reaction, Rect, Replace, Shape, Sides, Substance,
    Terrain,
};

use crate::support::dirt_where;

const SNOW: Material = Material::custom(20).unwrap();
const SYRUP: Fluid = Fluid::custom(3).unwrap();

/// Random things happening round the corner where four tiles meet, or four blocks.
struct Scene {
    land: Terrain,
    boxes: Vec<Rect>,
    stage: Rect,
    random: Rand32,
    /// What is poured in.
    substances: Vec<Substance>,
}

impl Scene {
    fn new(seed: u64, [width, height]: [u32; 2]) -> Self {
        let mut land = Terrain::new(width, height).unwrap();
        land.define(SNOW, MaterialSpec::default().with_powder(true));
        land.define_fluid(SYRUP, FluidSpec::default().with_density(1.5).with_viscosity(0.5));
        let sets = Reaction::new((SYRUP, SYRUP), (Material::ICE, SNOW), 0.001);
        land.set_reactions(&[land.reactions(), &[sets]].concat()).unwrap();
        let mut substances = vec![Fluid::WATER.into(), Material::SAND.into(), Fluid::WATER.into()];
        if seed % 2 == 1 {
            substances.extend([SNOW, Material::WOOD, Material::GUNPOWDER].map(Substance::from));
            substances.extend(
                [SYRUP, Fluid::OIL, Fluid::LAVA, Fluid::ACID, Fluid::SMOKE].map(Substance::from),
            );
        }
        let stage = Rect::new(width as i32 - 140, height as i32 - 140, 140, 140);
        let mut scene =
            Self { land, boxes: Vec::new(), stage, random: Rand32::new(seed), substances };
        scene.change_walls();
        match seed % 7 {
            3 => _ = scene.land.add(Rect { height: 129, ..stage }, Material::SAND),
            4 => _ = scene.land.pour(Rect { y: stage.y + 8, ..stage }),
            5 => scene.land.set_sea_level(Some(stage.y + 70)),
            _ => {}
        }
        (0..20).for_each(|_| scene.meddle());
        scene
    }

    fn place(&mut self) -> [i32; 2] {
        [self.stage.x, self.stage.y].map(|start| start + self.random.rand_range(0..140) as i32)
    }

    fn change_walls(&mut self) {
        let [left, right, top, bottom] = [(); 4].map(|()| self.random.rand_range(0..4) > 0);
        self.land.set_walls(Sides { left, right, top, bottom });
    }

    fn meddle(&mut self) {
        let [from, to] = [self.place(), self.place()];
        let size = self.random.rand_range(0..22);
        let disc = Shape::circle(from, size);
        let substance =
            self.substances[self.random.rand_range(0..self.substances.len() as u32) as usize];
        match self.random.rand_range(0..15) {
            0..8 => _ = self.land.add(disc, substance),
            8 | 9 => {
                _ = self.land.fill(Shape::capsule(from, to, size / 8), Material::DIRT, Replace::Air)
            }
            10 => _ = self.land.carve(disc),
            11 => _ = self.land.loosen(disc),
            12 => self.boxes = vec![Rect::new(from[0], from[1], size, 9)],
            13 if self.substances.len() > 3 => _ = self.land.ignite(disc),
            _ => self.change_walls(),
        }
    }

    /// Sometimes makes an edit. Returns whether it did.
    fn pass_time(&mut self) -> bool {
        let meddles = self.random.rand_range(0..12) == 0;
        if meddles {
            self.meddle();
        }
        meddles
    }
}

/// Returns the number of ticks that it took.
fn settle(land: &mut Terrain) -> usize {
    (0..20_000).position(|_| land.flow().at_rest()).expect("it never rests")
}

fn run(land: &mut Terrain, ticks: u32) {
    (0..ticks).for_each(|_| _ = land.flow());
}

fn walled(mut land: Terrain) -> Terrain {
    land.set_walls(Sides::ALL);
    land
}

fn tank(width: u32, height: u32) -> Terrain {
    walled(dirt_where(width, height, |_, _| false))
}

fn sand_in(land: &Terrain, area: Rect) -> u64 {
    land.amount_in(area, Material::SAND)
}

fn total(land: &Terrain, substance: impl Into<Substance>) -> u64 {
    land.amount_in(land.bounds(), substance)
}

/// The highest row of water in each of these columns.
fn levels(land: &Terrain, columns: impl Iterator<Item = i32>) -> Vec<i32> {
    columns.filter_map(|x| (0..land.height() as i32).find(|&y| land.is_water([x, y]))).collect()
}

fn spread(levels: &[i32]) -> i32 {
    levels.iter().max().unwrap() - levels.iter().min().unwrap()
}
