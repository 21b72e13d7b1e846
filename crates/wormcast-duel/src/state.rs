//! All that decides a duel's next tick, beside its rules and its terrain.

use serde::{Deserialize, Serialize};
use wormcast::maths::Vector;
use wormcast::{Body, Shell};

use crate::aim::aimed;
use crate::chance::Chance;
use crate::field::WORM_SIZE;
use crate::input::Input;
use crate::outcome::Outcome;
use crate::rules::Rules;
use crate::setup::{Entrant, Terms};

/// What moves, and the score. It is saved and hashed whole, so no field can be forgotten.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    /// How the duel is won.
    pub terms: Terms,
    /// How many ticks have passed.
    pub tick: u32,
    /// The players.
    pub worms: Vec<Worm>,
    /// What has been fired.
    pub shots: Vec<Shot>,
    /// What there is to pick up.
    pub crates: Vec<Crate>,
    /// The middle of the zone, in the mode that has one.
    pub zone: Option<[i32; 2]>,
    /// The last few deaths, oldest first.
    pub kills: Vec<Kill>,
    /// How it ended, once it has.
    pub outcome: Option<Outcome>,
    /// How many pixels of ground have been removed.
    pub removed: u64,
    pub(crate) rockfalls: Vec<Rockfall>,
    pub(crate) sources: Vec<Source>,
    pub(crate) chance: Chance,
}

/// A player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Worm {
    /// Its team, and the weapons of its next life.
    pub entrant: Entrant,
    /// Where it is.
    pub body: Body,
    /// -1 for left, 1 for right.
    pub facing: f32,
    /// Degrees above level.
    pub aim: f32,
    /// It is dead at 0.
    pub health: u32,
    /// Lives left, this one included, if they are counted.
    pub lives: Option<u32>,
    /// How often it has killed another.
    pub kills: u32,
    /// How often it has died.
    pub deaths: u32,
    /// The tick of its last death.
    pub died_at: u32,
    /// The ticks for which it has held the zone.
    pub held: u32,
    /// Its weapons.
    pub guns: [Gun; 5],
    /// Which of them is in hand.
    pub chosen: usize,
    /// Its ninja rope.
    pub rope: Rope,
    pub(crate) rope_length: f32,
    /// The ticks within which letting go of the rope's button still throws it anew.
    pub(crate) rethrow_within: u32,
    pub(crate) aim_speed: f32,
    pub(crate) dig_wait: u32,
    pub(crate) respawn_wait: u32,
    pub(crate) last_input: Input,
}

impl Worm {
    pub(crate) fn new(entrant: Entrant, rules: &Rules, lives: Option<u32>) -> Self {
        Self {
            entrant,
            body: Body::new([0, 0], WORM_SIZE),
            facing: 1.0,
            aim: 0.0,
            health: 0,
            lives,
            kills: 0,
            deaths: 0,
            died_at: 0,
            held: 0,
            guns: entrant.loadout.map(|weapon| Gun::loaded(rules, weapon)),
            chosen: 0,
            rope: Rope::Stowed,
            rope_length: 0.0,
            rethrow_within: 0,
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

    /// Whether it has lost its last life.
    pub fn is_out(&self) -> bool {
        self.lives == Some(0)
    }

    /// Its middle pixel.
    pub fn centre(&self) -> [i32; 2] {
        self.body.area().centre()
    }

    /// The unit vector along its aim.
    pub fn direction(&self) -> Vector {
        aimed(self.aim, self.facing)
    }

    /// The weapon in hand.
    pub fn gun(&self) -> &Gun {
        &self.guns[self.chosen]
    }
}

/// A weapon that a worm carries.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rope {
    /// Not in use.
    Stowed,
    /// In the air.
    Flying(Shell),
    /// In this solid pixel.
    Fixed([i32; 2]),
    /// In this worm.
    OnWorm(usize),
}

/// Something that was fired.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
    /// What it clings to.
    pub(crate) grip: Grip,
}

/// What a sticky shot clings to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Grip {
    None,
    Pixel([i32; 2]),
    Worm(usize),
}

/// Something to pick up.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Crate {
    /// Where it is.
    pub body: Body,
    /// What is in it.
    pub loot: Loot,
}

/// What a crate holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loot {
    /// This much health.
    Health(u32),
    /// This weapon, which replaces the one in hand.
    Weapon(usize),
}

/// A chunk that is falling.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rockfall {
    /// Its ID in the breaker.
    pub chunk: u32,
    /// The worm that cut it loose.
    pub by: usize,
    /// A bit for each worm that it has hurt.
    pub struck: u8,
}

/// A death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kill {
    /// When.
    pub tick: u32,
    /// Who died.
    pub worm: usize,
    /// By whose hand, which may be its own.
    pub by: usize,
    /// Of what.
    pub cause: Cause,
}

/// What hurts a worm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Cause {
    /// The one that has this place in [`Rules::weapons`], or what it has spilled or lit.
    Weapon(usize),
    Rockfall,
    Fire,
    Lava,
    Acid,
}

/// Who did some harm, and with what, as in a [`Kill`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blame {
    pub by: usize,
    pub cause: Cause,
}

/// Where a weapon has lately let a hazard loose.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Source {
    pub at: [i32; 2],
    pub tick: u32,
    pub hazard: Cause,
    pub blame: Blame,
}
