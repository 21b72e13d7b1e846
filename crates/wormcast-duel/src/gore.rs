//! Blood and casings. They have their own random numbers and only paint, so they cannot change a fight.

use wormcast::maths::Vector;
use wormcast::{Bounce, Colour, Flight, Layer, Rect, Shell, Terrain};

use crate::chance::Chance;
use crate::state::Worm;

const MAX_SPECKS: usize = 600;

const BLOOD: [Colour; 3] = [[190, 24, 36, 235], [150, 16, 30, 235], [220, 44, 44, 220]];
const BRASS: Colour = [232, 196, 84, 255];

/// A drop of blood or a casing, which stays where it lands.
#[derive(Clone, Copy, Debug)]
pub struct Speck {
    /// Where it is.
    pub shell: Shell,
    /// The mark that it leaves.
    pub colour: Colour,
}

/// The specks in the air. They are in no checksum and no save.
#[derive(Clone, Debug)]
pub struct Gore {
    /// All of them.
    pub specks: Vec<Speck>,
    chance: Chance,
}

impl Gore {
    /// None yet.
    pub fn new(seed: u64) -> Self {
        Self { specks: Vec::new(), chance: Chance::new(seed, 2) }
    }

    /// The drops leave at up to `scatter` pixels a tick, beside the worm's own speed.
    pub(crate) fn bleed(&mut self, worm: &Worm, drops: u32, scatter: f32) {
        let velocity = Vector::new(worm.body.velocity[0] * 0.4, -0.3);
        for &colour in BLOOD.iter().cycle().take(drops as usize) {
            self.throw(worm.centre(), velocity, scatter, colour);
        }
    }

    pub(crate) fn eject_casing(&mut self, worm: &Worm) {
        self.throw(worm.centre(), Vector::new(-0.5 * worm.facing, -0.7), 0.25, BRASS);
    }

    fn throw(&mut self, at: [i32; 2], velocity: Vector, scatter: f32, colour: Colour) {
        if self.specks.len() < MAX_SPECKS {
            let stray = Vector::new(self.chance.jitter(), self.chance.jitter()) * scatter;
            self.specks.push(Speck { shell: Shell::new(at, velocity + stray), colour });
        }
    }

    pub(crate) fn step(&mut self, terrain: &mut Terrain, gravity: f32) {
        let flight = Flight::default()
            .with_acceleration([0.0, gravity])
            .with_bounce(Bounce::Stop)
            .with_layer(Layer::Bodies);
        self.specks.retain_mut(|speck| {
            let Some(impact) = flight.step(terrain, &mut speck.shell) else { return true };
            // A mark two pixels deep, so that it shows.
            let [x, y] = impact.pixel;
            terrain.paint(Rect::new(x, y, 1, 2), speck.colour);
            false
        });
    }
}
