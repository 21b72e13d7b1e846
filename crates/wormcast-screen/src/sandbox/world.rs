//! The sandbox's terrain, and all that moves on it.

use oorandom::Rand32;
use wormcast::{
    Body, Cut, Edit, Flight, Fluid, Layer, Mask, Material, Replace, Shape, Shell, Stamp, Substance,
    Terrain, maths,
};
use wormcast_duel::{WORM_SIZE, blast_push, worm_walker};

use super::ground::Ground;
use crate::graphics::Effects;
use crate::sound::Sound;

/// In pixels per tick, and that each tick.
const WALK_SPEED: f32 = 0.8;
const JUMP_SPEED: f32 = 2.3;
const GRAVITY: f32 = 0.1;

pub const FUSE_TICKS: u32 = 130;
const GRENADE_CRATER: u32 = 18;

/// An edit throws about this many pixels of dirt at most.
const MOST_DEBRIS: usize = 160;

/// Dirt breaks at the fourth blow.
const CHIP_STRENGTH: u8 = 3;

pub struct World {
    pub ground: Ground,
    pub worm: Body,
    pub facing: f32,
    /// Each has its age.
    pub grenades: Vec<(Shell, u32)>,
    pub effects: Effects,
    pub sounds: Vec<Sound>,
    random: Rand32,
}

impl World {
    pub fn new(ground: Ground) -> Self {
        Self {
            worm: starting_worm(ground.terrain()),
            ground,
            facing: 1.0,
            grenades: Vec::new(),
            effects: Effects::default(),
            sounds: Vec::new(),
            random: Rand32::new(1),
        }
    }

    pub fn terrain(&self) -> &Terrain {
        self.ground.terrain()
    }

    /// Puts all that moves in order for another map.
    pub fn start_afresh(&mut self) {
        self.worm = starting_worm(self.terrain());
        self.grenades.clear();
        self.effects = Effects::default();
    }

    pub fn dig(&mut self, from: [i32; 2], to: [i32; 2], radius: u32) {
        let cut = Cut::default().with_debris(true);
        let edit =
            self.ground.edit(|terrain| terrain.carve_with(Shape::capsule(from, to, radius), cut));
        self.spray(&edit, to, MOST_DEBRIS / 10);
    }

    /// Strikes a blow that is too weak to cut dirt at once.
    pub fn chip(&mut self, at: [i32; 2], radius: u32) {
        let cut = Cut::default().with_debris(true).with_strength(CHIP_STRENGTH).with_wears(true);
        let edit = self.ground.edit(|terrain| terrain.carve_with(Shape::circle(at, radius), cut));
        self.spray(&edit, at, MOST_DEBRIS / 4);
        self.sounds.push(Sound::Dig);
    }

    pub fn add(&mut self, from: [i32; 2], to: [i32; 2], radius: u32, substance: Substance) {
        let stroke = Shape::capsule(from, to, radius);
        match substance {
            Substance::Fluid(Fluid::FIRE) => _ = self.ground.edit(|terrain| terrain.ignite(stroke)),
            Substance::Fluid(fluid) if !self.terrain().fluid_spec(fluid).is_gas => {
                self.ground.edit(|terrain| terrain.add(stroke, fluid));
            }
            Substance::Material(material) if !self.terrain().spec(material).is_powder => {
                let replace =
                    if material == Material::DIRT { Replace::Air } else { Replace::Destructible };
                self.ground.edit(|terrain| terrain.fill(stroke, material, replace));
            }
            _ => self.sprinkle(to, radius, substance),
        }
    }

    /// Adds a few grains here and there, because a solid disc would fall like a stone.
    fn sprinkle(&mut self, [x, y]: [i32; 2], radius: u32, substance: Substance) {
        let side = radius * 2 + 1;
        let grains = Mask::from_fn(side, side, |x, y| {
            maths::distance([x, y], [radius as i32; 2]) <= radius as f32
                && self.random.rand_range(0..side * 3) == 0
        });
        let grains = grains.expect("a brush is within the limits");
        let corner = [x, y].map(|v| v - radius as i32);
        self.ground.edit(|terrain| terrain.add(Shape::mask(&grains, corner), substance));
    }

    pub fn blast(&mut self, at: [i32; 2], stamp: &Stamp) {
        let edit = self.ground.blast(stamp, at, Cut::default().with_debris(true));
        if !self.ground.pieces_fall() {
            self.spray(&edit, at, MOST_DEBRIS);
        }
        let reach = (stamp.image().width() as f32 * 0.7).min(120.0);
        if let Some(push) = blast_push(at, reach * 1.5, self.worm.area().centre()) {
            self.worm.push(push);
        }
        for (shell, _) in &mut self.grenades {
            if let Some(push) = blast_push(at, reach * 1.5, shell.pixel) {
                shell.push(push);
            }
        }
        self.effects.blast(at, reach);
        self.sounds.push(Sound::Blast);
    }

    /// Throws specks that are only for show.
    fn spray(&mut self, edit: &Edit, from: [i32; 2], most_debris: usize) {
        for debris in edit.debris().iter().step_by(edit.debris().len() / most_debris + 5) {
            self.effects.debris(debris.pixel, from, debris.colour);
        }
    }

    pub fn throw(&mut self, from: [i32; 2], velocity: [f32; 2]) {
        self.grenades.push((Shell::new(from, velocity).with_radius(1), 0));
        self.sounds.push(Sound::Throw);
    }

    pub fn put_worm(&mut self, [x, y]: [i32; 2]) {
        let wanted = Body::new([x - 1, y - 4], WORM_SIZE);
        let free = self.terrain().nearest_free(wanted.area(), 80, Layer::Bodies);
        self.worm = free.map_or(wanted, |corner| Body::new(corner, WORM_SIZE));
    }

    pub fn jump(&mut self) {
        self.sounds.extend(self.worm.jump(JUMP_SPEED).then_some(Sound::Jump));
    }

    /// `walk` is -1, 0 or 1.
    pub fn tick(&mut self, walk: f32) {
        let has_landed = self.ground.tick(&mut self.worm);
        self.sounds.extend(has_landed.then_some(Sound::Dig));
        self.move_worm(walk);
        self.move_grenades();
        self.effects.tick(self.ground.terrain());
    }

    /// One that is buried stays where it is, until it is dug out or placed again.
    fn move_worm(&mut self, walk: f32) {
        self.facing = if walk == 0.0 { self.facing } else { walk };
        worm_walker(GRAVITY).step(self.ground.terrain(), &mut self.worm, walk * WALK_SPEED);
        if self.worm.pixel[1] > self.terrain().bounds().bottom() + 100 {
            self.worm = starting_worm(self.terrain());
        }
    }

    fn move_grenades(&mut self) {
        for (shell, age) in &mut self.grenades {
            let impact = grenade_flight().step(self.ground.terrain(), shell);
            self.sounds.extend(impact.filter(|impact| impact.speed > 1.0).map(|_| Sound::Bounce));
            *age += 1;
        }
        while let Some(spent) = self.grenades.iter().position(|&(_, age)| age >= FUSE_TICKS) {
            let (shell, _) = self.grenades.remove(spent);
            self.ground.end_step();
            self.blast(shell.pixel, &Stamp::crater(GRENADE_CRATER));
            self.ground.end_step();
        }
    }
}

pub fn grenade_flight() -> Flight {
    Flight::default().with_water_drag(0.06)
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
