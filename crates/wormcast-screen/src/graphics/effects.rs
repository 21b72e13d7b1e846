//! Fire, smoke and flying dirt. They are only for show, and change nothing.

use oorandom::Rand32;
use wormcast::maths::Vector;
use wormcast::{Colour, Layer, Terrain};

use super::canvas::Canvas;
use super::palette::{GOLD, ORANGE, RED, SMOKE, TEXT, faded};

const MAX_PARTICLES: usize = 4000;

/// In pixels per tick, each tick.
const GRAVITY: f32 = 0.05;

#[derive(Clone, Copy)]
enum Kind {
    /// It falls, and is gone when it lands.
    Grain(Colour),
    /// Each has a radius.
    Smoke(f32),
    Fire(f32),
    Ring(f32, Colour),
    /// It reaches to this pixel.
    Beam([i32; 2], Colour),
}

struct Particle {
    at: [f32; 2],
    velocity: [f32; 2],
    age: u32,
    life: u32,
    kind: Kind,
}

pub struct Effects {
    particles: Vec<Particle>,
    random: Rand32,
}

impl Default for Effects {
    fn default() -> Self {
        Self { particles: Vec::new(), random: Rand32::new(0) }
    }
}

impl Effects {
    pub fn len(&self) -> usize {
        self.particles.len()
    }

    /// A point in the unit circle, by chance.
    pub fn scatter(&mut self) -> [f32; 2] {
        let (sin, cos) = libm::sincosf(self.random.rand_float() * std::f32::consts::TAU);
        let reach = self.random.rand_float().sqrt();
        [cos * reach, sin * reach]
    }

    /// Its life is up to half as long again, by chance.
    fn add(&mut self, at: [i32; 2], velocity: [f32; 2], life: u32, kind: Kind) {
        if self.particles.len() < MAX_PARTICLES {
            let life = life + self.random.rand_range(0..life / 2 + 1);
            self.particles.push(Particle {
                at: at.map(|v| v as f32 + 0.5),
                velocity,
                age: 0,
                life,
                kind,
            });
        }
    }

    /// A pixel of ground, thrown away from `from`.
    pub fn debris(&mut self, at: [i32; 2], from: [i32; 2], colour: Colour) {
        let [x, y] = self.scatter();
        let away = [0, 1].map(|axis| ((at[axis] - from[axis]) as f32 * 0.09).clamp(-1.4, 1.4));
        self.add(at, [away[0] + x * 0.9, away[1] * 0.5 + y * 0.9 - 0.8], 60, Kind::Grain(colour));
    }

    pub fn blast(&mut self, at: [i32; 2], radius: f32) {
        for _ in 0..(radius * 0.4).min(14.0) as u32 {
            let [x, y] = self.scatter();
            self.add(
                at,
                [x * radius * 0.05, y * radius * 0.05 - 0.1],
                40,
                Kind::Smoke(radius * 0.22),
            );
        }
        for _ in 0..7 {
            let velocity = self.scatter().map(|v| v * radius * 0.075);
            self.add(at, velocity, 14, Kind::Fire(radius * 0.36));
        }
        for _ in 0..radius.min(30.0) as u32 / 2 {
            let velocity = self.scatter().map(|v| v * 3.0);
            self.add(at, velocity, 16, Kind::Grain(GOLD));
        }
        self.ring(at, radius, TEXT);
    }

    /// Drops or grains that fly up and out from within `radius` of a pixel.
    pub fn spray(&mut self, at: [i32; 2], radius: f32, colour: Colour) {
        for _ in 0..40 {
            let way = Vector::from(self.scatter());
            let velocity = way * 1.4 + Vector::new(0.0, -1.0);
            self.add((way * radius).beyond(at), velocity.into(), 40, Kind::Grain(colour));
        }
    }

    pub fn ring(&mut self, at: [i32; 2], radius: f32, colour: Colour) {
        self.add(at, [0.0; 2], 9, Kind::Ring(radius, colour));
    }

    pub fn flash(&mut self, at: [i32; 2]) {
        self.add(at, [0.0; 2], 3, Kind::Fire(3.0));
    }

    pub fn puff(&mut self, at: [i32; 2]) {
        let velocity = self.scatter().map(|v| v * 0.2);
        self.add(at, velocity, 24, Kind::Smoke(2.0));
    }

    pub fn beam(&mut self, from: [i32; 2], to: [i32; 2], colour: Colour) {
        self.add(from, [0.0; 2], 6, Kind::Beam(to, colour));
    }

    pub fn tick(&mut self, terrain: &Terrain) {
        self.particles.retain_mut(|particle| {
            let Particle { at, velocity, age, life, kind } = particle;
            *at = [at[0] + velocity[0], at[1] + velocity[1]];
            *age += 1;
            if let Kind::Grain(_) = kind {
                velocity[1] += GRAVITY;
                return age < life
                    && (*age < 6 || !terrain.is_solid(at.map(|v| v as i32), Layer::Shots));
            }
            *velocity = velocity.map(|v| v * 0.92);
            at[1] -= if let Kind::Smoke(_) = kind { 0.12 } else { 0.0 };
            age < life
        });
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for particle in &self.particles {
            let at = particle.at.map(|v| v.floor() as i32);
            let done = particle.age as f32 / particle.life as f32;
            let fading = |colour: Colour, most: f32| faded(colour, ((1.0 - done) * most) as u8);
            match particle.kind {
                Kind::Grain(colour) => canvas.plot(at, colour),
                Kind::Smoke(radius) => canvas.disc(at, radius * (0.6 + done), fading(SMOKE, 130.0)),
                Kind::Fire(radius) => fire(canvas, at, radius * (1.15 - done * done), done),
                Kind::Ring(radius, colour) => {
                    let radius = radius * (0.35 + 0.65 * done);
                    canvas.ring(at, radius - 1.3, radius, fading(colour, 220.0));
                }
                Kind::Beam(to, colour) => canvas.line(at, to, fading(colour, 255.0)),
            }
        }
    }
}

/// A ball of flame, which cools as `done` goes from 0 to 1.
pub fn fire(canvas: &mut Canvas, at: [i32; 2], radius: f32, done: f32) {
    let heat = &[TEXT, GOLD, ORANGE, RED, faded(SMOKE, 150)][((done * 4.0) as usize).min(3)..];
    canvas.disc(at, radius, heat[1]);
    canvas.disc(at, radius * 0.7, heat[0]);
}
