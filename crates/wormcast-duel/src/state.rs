//! Everything that a duel remembers.

use std::sync::Arc;

use oorandom::Rand32;
use serde::Serialize;
use wormcast::{Body, Colour, Shell, Terrain};

use crate::arena::{Arena, WORM_SIZE};
use crate::event::Event;
use crate::input::Input;
use crate::maths::{Vector, pick, turned};
use crate::rules::Rules;

/// The five weapons that a worm carries, by their places in [`Rules::weapons`].
pub type Loadout = [usize; 5];

/// What the players chose.
#[derive(Clone, Debug)]
pub struct Setup {
    /// Weapons and tuning.
    pub rules: Arc<Rules>,
    /// Each worm's weapons.
    pub loadouts: [Loadout; 2],
    /// How often each can die, or `None` to go on for ever.
    pub lives: Option<u32>,
    /// Decides all that is left to chance.
    pub seed: u64,
}

impl Setup {
    /// An endless duel with random weapons, as bots play it.
    pub fn random(rules: Arc<Rules>, seed: u64) -> Self {
        let mut random = Rand32::new(seed);
        let loadouts = [(); 2].map(|()| {
            // Two of the first five, which suit any range, and three of the rest.
            let (mut plain, mut rest): (Vec<_>, Vec<_>) =
                (0..rules.weapons.len()).partition(|&weapon| weapon < 5);
            [0, 1, 2, 3, 4].map(|slot| {
                let pool = if slot < 2 { &mut plain } else { &mut rest };
                pool.swap_remove(pick(&mut random, pool.len()))
            })
        });
        Self { rules, loadouts, lives: None, seed }
    }
}

/// Two worms in the dirt. A clone is a snapshot.
#[derive(Clone)]
pub struct Duel {
    /// Weapons and tuning.
    pub rules: Arc<Rules>,
    /// The ground.
    pub terrain: Terrain,
    /// The players.
    pub worms: [Worm; 2],
    /// What has been fired.
    pub shots: Vec<Shot>,
    /// Blood and casings in the air.
    pub specks: Vec<Speck>,
    /// What there is to pick up.
    pub crates: Vec<Crate>,
    /// How many ticks have passed.
    pub tick: u32,
    /// How many pixels of ground have been removed.
    pub removed: u64,
    pub(crate) arena: Arc<Arena>,
    pub(crate) random: Rand32,
    /// Those of the tick under way.
    pub(crate) events: Vec<Event>,
}

/// How a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This worm has lives left.
    Won(usize),
    /// Neither has.
    Draw,
}

/// A player.
#[derive(Clone, Debug, Serialize)]
pub struct Worm {
    /// Where it is.
    pub body: Body,
    /// -1 for left, 1 for right.
    pub facing: f32,
    /// Degrees above level.
    pub aim: f32,
    /// It is dead at 0.
    pub health: u32,
    /// Lives left, this one included, or `None` in an endless duel.
    pub lives: Option<u32>,
    /// How often it has killed the other.
    pub kills: u32,
    /// Its weapons.
    pub guns: [Gun; 5],
    /// Which of them is in hand.
    pub chosen: usize,
    /// Its ninja rope.
    pub rope: Rope,
    pub(crate) rope_length: f32,
    pub(crate) aim_speed: f32,
    pub(crate) dig_wait: u32,
    pub(crate) respawn_wait: u32,
    pub(crate) last_input: Input,
}

impl Worm {
    pub(crate) fn new(guns: [Gun; 5], lives: Option<u32>) -> Self {
        Self {
            body: Body::new([0, 0], WORM_SIZE),
            facing: 1.0,
            aim: 0.0,
            health: 0,
            lives,
            kills: 0,
            guns,
            chosen: 0,
            rope: Rope::Stowed,
            rope_length: 0.0,
            aim_speed: 0.0,
            dig_wait: 0,
            respawn_wait: 0,
            last_input: Input::default(),
        }
    }

    /// Whether it is in play.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Its middle pixel.
    pub fn centre(&self) -> [i32; 2] {
        self.body.area().centre()
    }

    /// The unit vector along its aim.
    pub fn direction(&self) -> Vector {
        let [x, y] = turned([1.0, 0.0], -self.aim);
        [x * self.facing, y]
    }

    /// The weapon in hand.
    pub fn gun(&self) -> &Gun {
        &self.guns[self.chosen]
    }
}

/// A weapon that a worm carries.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Gun {
    /// Its place in [`Rules::weapons`].
    pub weapon: usize,
    /// Shots left in the clip. At 0 it is reloading.
    pub ammo: u32,
    /// Ticks until it can fire.
    pub wait: u32,
}

impl Gun {
    pub(crate) fn loaded(rules: &Rules, weapon: usize) -> Self {
        let weapon = weapon % rules.weapons.len();
        Self { weapon, ammo: rules.weapons[weapon].rules.clip.get(), wait: 0 }
    }
}

/// Where a ninja rope's hook is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Rope {
    /// Not in use.
    Stowed,
    /// In the air.
    Flying(Shell),
    /// In this solid pixel.
    Fixed([i32; 2]),
    /// In the other worm.
    OnEnemy,
}

/// Something that was fired.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shot {
    /// Where it is.
    pub shell: Shell,
    /// Its place in [`Rules::kinds`].
    pub kind: usize,
    /// The worm that fired it.
    pub owner: usize,
    /// Ticks since then.
    pub age: u32,
    /// The age at which it bursts.
    pub fuse: u32,
}

/// A drop of blood or a casing, which stays where it lands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Speck {
    /// Where it is.
    pub shell: Shell,
    /// The mark that it leaves.
    pub colour: Colour,
}

/// Something to pick up.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Crate {
    /// Where it is.
    pub body: Body,
    /// What is in it.
    pub loot: Loot,
}

/// What a crate holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Loot {
    /// This much health.
    Health(u32),
    /// This weapon, which replaces the one in hand.
    Weapon(usize),
}
