//! The sandbox's terrain, and all that moves on it.

use std::collections::VecDeque;

use oorandom::Rand32;
use wormcast::{
    Body, Cut, Edit, Flight, IslandSearch, Layer, Mask, Material, Piece, Rect, Replace, Shape,
    Shell, Stamp, Terrain, Walker, maths,
};

use crate::graphics::Effects;
use crate::sound::Sound;

const MAX_UNDOS: usize = 200;
const WORM_SIZE: [u32; 2] = [3, 9];

/// In pixels per tick.
const WALK_SPEED: f32 = 0.8;
const JUMP_SPEED: f32 = 2.3;
const TOP_FALLING_SPEED: f32 = 8.0;

pub const FUSE_TICKS: u32 = 130;
const GRENADE_CRATER: u32 = 18;

/// In pixels. A larger piece stays where it is.
const LARGEST_FALLING_PIECE: u32 = 30_000;

/// An edit throws about this many pixels of dirt at most.
const MOST_DEBRIS: usize = 160;

/// A piece of ground in the air.
#[derive(Clone)]
pub struct Falling {
    pub piece: Piece,
    pub at: [i32; 2],
    speed: f32,
}

pub struct World {
    pub terrain: Terrain,
    pub worm: Body,
    pub facing: f32,
    /// Each has its age.
    pub grenades: Vec<(Shell, u32)>,
    pub falling: Vec<Falling>,
    pub pieces_fall: bool,
    pub effects: Effects,
    pub sounds: Vec<Sound>,
    random: Rand32,
    history: VecDeque<(Terrain, Vec<Falling>)>,
}

impl World {
    pub fn new(terrain: Terrain) -> Self {
        Self {
            worm: starting_worm(&terrain),
            terrain,
            facing: 1.0,
            grenades: Vec::new(),
            falling: Vec::new(),
            pieces_fall: false,
            effects: Effects::default(),
            sounds: Vec::new(),
            random: Rand32::new(1),
            history: VecDeque::new(),
        }
    }

    /// Marks a point that `undo` comes back to.
    pub fn remember(&mut self) {
        if self.history.len() == MAX_UNDOS {
            self.history.pop_front();
        }
        self.history.push_back((self.terrain.clone(), self.falling.clone()));
    }

    pub fn undo(&mut self) {
        if let Some(before) = self.history.pop_back() {
            (self.terrain, self.falling) = before;
            self.grenades.clear();
        }
    }

    pub fn replace(&mut self, terrain: Terrain) {
        self.remember();
        *self = Self {
            history: std::mem::take(&mut self.history),
            pieces_fall: self.pieces_fall,
            ..Self::new(terrain)
        };
    }

    pub fn dig(&mut self, from: [i32; 2], to: [i32; 2], radius: u32) {
        self.cut(to, MOST_DEBRIS / 10, |terrain, cut| {
            terrain.carve_with(Shape::capsule(from, to, radius), cut)
        });
    }

    pub fn build(&mut self, from: [i32; 2], to: [i32; 2], radius: u32, material: Material) {
        let replace = if material == Material::DIRT { Replace::Air } else { Replace::Destructible };
        self.terrain.fill(Shape::capsule(from, to, radius), material, replace);
    }

    /// Adds a few grains here and there, because a solid disc would fall like a stone.
    pub fn sprinkle(&mut self, [x, y]: [i32; 2], radius: u32) {
        let side = radius * 2 + 1;
        let grains = Mask::from_fn(side, side, |x, y| {
            maths::distance([x, y], [radius as i32; 2]) <= radius as f32
                && self.random.rand_range(0..side * 3) == 0
        });
        let grains = grains.expect("a brush is within the limits");
        let corner = [x, y].map(|v| v - radius as i32);
        self.terrain.fill(Shape::mask(&grains, corner), Material::SAND, Replace::Air);
    }

    pub fn pour(&mut self, from: [i32; 2], to: [i32; 2], radius: u32) {
        self.terrain.pour(Shape::capsule(from, to, radius));
    }

    pub fn blast(&mut self, at: [i32; 2], stamp: &Stamp) {
        self.cut(at, MOST_DEBRIS, |terrain, cut| terrain.stamp_with(stamp, at, cut));
        let reach = (stamp.image().width() as f32 * 0.7).min(120.0);
        let push = |pixel: [i32; 2]| {
            let [x, y] = [0, 1].map(|axis| pixel[axis] as f32 - at[axis] as f32);
            let distance = (x * x + y * y).sqrt().max(1.0);
            [x, y - 6.0]
                .map(|v| v / distance.max(6.0) * (1.0 - distance / (reach * 1.5)).max(0.0) * 4.0)
        };
        self.worm.push(push(self.worm.pixel));
        self.grenades.iter_mut().for_each(|(shell, _)| shell.push(push(shell.pixel)));
        self.effects.blast(at, reach);
        self.sounds.push(Sound::Blast);
    }

    fn cut(
        &mut self,
        from: [i32; 2],
        most_debris: usize,
        carve: impl FnOnce(&mut Terrain, Cut) -> Edit,
    ) {
        let mut cut = Cut::default();
        cut.debris = true;
        let edit = carve(&mut self.terrain, cut);
        for debris in edit.debris().iter().step_by(edit.debris().len() / most_debris + 5) {
            self.effects.debris(debris.pixel, from, debris.colour);
        }
        if self.pieces_fall {
            for island in
                self.terrain.islands(edit.bounds(), IslandSearch::up_to(LARGEST_FALLING_PIECE))
            {
                let Rect { x, y, .. } = island.area();
                self.falling.push(Falling {
                    piece: self.terrain.lift(&island),
                    at: [x, y],
                    speed: 0.0,
                });
            }
        }
    }

    pub fn throw(&mut self, from: [i32; 2], velocity: [f32; 2]) {
        self.grenades.push((Shell::new(from, velocity).with_radius(1), 0));
        self.sounds.push(Sound::Throw);
    }

    pub fn put_worm(&mut self, [x, y]: [i32; 2]) {
        self.worm = Body::new([x - 1, y - 4], WORM_SIZE);
    }

    pub fn jump(&mut self) {
        self.sounds.extend(self.worm.jump(JUMP_SPEED).then_some(Sound::Jump));
    }

    /// `walk` is -1, 0 or 1.
    pub fn tick(&mut self, walk: f32) {
        self.terrain.flow_among(&[self.worm.area()]);
        self.move_worm(walk);
        self.move_grenades();
        self.drop_pieces();
        self.effects.tick(&self.terrain);
    }

    fn move_worm(&mut self, walk: f32) {
        self.facing = if walk == 0.0 { self.facing } else { walk };
        let swimmer = Walker::default().with_buoyancy(1.5).with_water_drag(0.08);
        if swimmer.step(&self.terrain, &mut self.worm, walk * WALK_SPEED).inside {
            self.worm.pixel = self
                .terrain
                .nearest_free(self.worm.area(), 80, Layer::Bodies)
                .unwrap_or(self.worm.pixel);
        }
        if self.worm.pixel[1] > self.terrain.bounds().bottom() + 100 {
            self.worm = starting_worm(&self.terrain);
        }
    }

    fn move_grenades(&mut self) {
        for (shell, age) in &mut self.grenades {
            let impact = grenade_flight().step(&self.terrain, shell);
            self.sounds.extend(impact.filter(|impact| impact.speed > 1.0).map(|_| Sound::Bounce));
            *age += 1;
        }
        while let Some(spent) = self.grenades.iter().position(|&(_, age)| age >= FUSE_TICKS) {
            let (shell, _) = self.grenades.remove(spent);
            self.blast(shell.pixel, &Stamp::crater(GRENADE_CRATER));
        }
    }

    fn drop_pieces(&mut self) {
        let terrain = &mut self.terrain;
        // The lowest lands first, so that those above land on it.
        self.falling.sort_by_key(|falling| -falling.at[1] - falling.piece.image().height() as i32);
        self.falling.retain_mut(|Falling { piece, at, speed }| {
            *speed = (*speed + 0.15).min(TOP_FALLING_SPEED);
            for _ in 0..speed.ceil() as u32 {
                let below = [at[0], at[1] + 1];
                let is_held = |layer| terrain.overlaps_mask(piece.island().mask(), below, layer);
                if is_held(Layer::Bodies) || is_held(Layer::Shots) {
                    terrain.place_piece(piece, *at, Replace::Air);
                    return false;
                }
                *at = below;
            }
            at[1] < terrain.bounds().bottom()
        });
    }
}

pub fn grenade_flight() -> Flight {
    Flight::default().with_buoyancy(0.4).with_water_drag(0.06)
}

/// A worm that stands on the ground as near to the middle of the map as it can, if it can.
fn starting_worm(terrain: &Terrain) -> Body {
    let middle = [terrain.width(), terrain.height()].map(|side| side as i32 / 2);
    let footholds = (0..40).map(|n| n / 2 * if n % 2 == 0 { 16 } else { -16 }).filter_map(|off| {
        let [x, y] = terrain.nearest_free(
            Body::new([middle[0] + off, middle[1] * 2 / 3], WORM_SIZE).area(),
            100,
            Layer::Bodies,
        )?;
        let fall =
            terrain.sweep(Body::new([x, y], WORM_SIZE).area(), [0, middle[1] * 2], Layer::Bodies);
        fall.y.map(|_| [fall.area.x, fall.area.y])
    });
    Body::new({ footholds }.next().unwrap_or(middle), WORM_SIZE)
}
