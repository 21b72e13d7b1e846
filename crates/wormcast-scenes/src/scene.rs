//! What a scene is.

use oorandom::Rand32;

use crate::world::World;

/// A map, those who live on it, and a script of edits.
#[derive(Clone, Copy)]
pub struct Scene {
    /// Its name, in lower case.
    pub name: &'static str,
    /// How many ticks it takes to play out.
    pub ticks: u32,
    pub(crate) build: fn([i32; 2]) -> World,
    /// Makes one tick's edits. It keeps no state, so a saved world is all that a scene needs to go on.
    pub(crate) script: fn(&mut World, &mut Rand32),
}

impl Scene {
    /// The smallest size for which the scenes are laid out, and the one that the tests use.
    pub const SMALL: [u32; 2] = [480, 270];

    /// Sets the scene up on a map of `size`, clamped between [`SMALL`](Self::SMALL) and 16,384.
    pub fn start(&self, size: [u32; 2]) -> World {
        (self.build)([0, 1].map(|axis| size[axis].clamp(Self::SMALL[axis], 16_384) as i32))
    }

    /// Plays one tick: the script's edits, and then everything that moves.
    pub fn step(&self, world: &mut World) {
        let mut random = Rand32::new_inc(world.tick.into(), world.tick.into());
        (self.script)(world, &mut random);
        world.step();
    }
}
