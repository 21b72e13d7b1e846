//! What events look and sound like.

use wormcast_duel::rules::{Liquid, Noise, Trail};
use wormcast_duel::{Duel, Event, MAX_WORMS, TICKS_PER_SECOND, ZONE_RADIUS};
use wormcast_session::{Scene, Seat};

use crate::graphics::palette::{ACID, GOLD, OIL, ORANGE, SAND, Shades, TEXT, WATER, WORMS};
use crate::graphics::{Effects, sprites};
use crate::sound::Sound;

/// A smaller blast than this, in pixels, only pops.
const LOUD_BLAST: f32 = 20.0;

/// A smaller spill than this, in pixels, makes no splash.
const LOUD_SPLASH: u32 = 5;

/// In ticks: how long a hurt worm flashes, and how long one that has come is pointed out.
const FLASH: u32 = 3;
const INTRODUCTION: u32 = 3 * TICKS_PER_SECOND;

/// What is seen that the rules do not know of.
pub struct Spectacle {
    pub effects: Effects,
    /// The ticks for which each worm still flashes, and is still pointed out.
    pub hurt: [u32; MAX_WORMS],
    pub new: [u32; MAX_WORMS],
}

impl Default for Spectacle {
    fn default() -> Self {
        Self {
            effects: Effects::default(),
            hurt: [0; MAX_WORMS],
            new: [INTRODUCTION * 2; MAX_WORMS],
        }
    }
}

pub fn shades(seat: &Seat) -> Shades {
    WORMS[seat.colour]
}

impl Spectacle {
    pub fn tick(&mut self, duel: &Duel) {
        self.effects.tick(&duel.terrain);
        for ticks in self.hurt.iter_mut().chain(&mut self.new) {
            *ticks = ticks.saturating_sub(1);
        }
    }

    pub fn stage(&mut self, event: Event, Scene { duel, seats, .. }: Scene) {
        let effects = &mut self.effects;
        let worms = &duel.state.worms;
        match event {
            Event::Fired { worm, .. }
                if matches!(sound_of(event, duel), Some(Sound::Gun | Sound::Boom)) =>
            {
                effects.flash((worms[worm].direction() * 8.0).beyond(worms[worm].centre()));
            }
            Event::Flew { kind, from, to } => match &duel.rules.kinds[kind].rules {
                shot if shot.trail == Trail::Beam => {
                    effects.beam(from, to, sprites::colour_of(shot))
                }
                _ => effects.puff(from),
            },
            Event::Blast { at, radius } => effects.blast(at, radius),
            Event::Debris { at, from, colour } => effects.debris(at, from, colour),
            Event::Splashed { at, radius, liquid } if radius >= LOUD_SPLASH => {
                let colour = match liquid {
                    Liquid::Water => WATER,
                    Liquid::Oil => OIL,
                    Liquid::Lava => ORANGE,
                    Liquid::Acid => ACID,
                };
                effects.spray(at, 10.0, colour);
            }
            Event::Quaked { at, radius } => effects.spray(at, radius, SAND),
            Event::ZoneMoved => {
                if let Some(zone) = duel.state.zone {
                    effects.ring(zone, ZONE_RADIUS as f32 * 2.0, TEXT);
                }
            }
            Event::Hurt { worm } => self.hurt[worm] = FLASH,
            Event::Died { worm, .. } => {
                effects.ring(worms[worm].centre(), 26.0, shades(&seats[worm])[1])
            }
            Event::Spawned { worm } => {
                effects.ring(worms[worm].centre(), 24.0, shades(&seats[worm])[0]);
                self.new[worm] = INTRODUCTION;
            }
            Event::PickedUp { worm } => effects.ring(worms[worm].centre(), 14.0, GOLD),
            _ => {}
        }
    }
}

/// Where its sound comes from, unless it is heard everywhere.
pub fn source_of(event: Event, duel: &Duel) -> Option<[i32; 2]> {
    match event {
        Event::Died { .. } | Event::Quaked { .. } => None,
        Event::Bounced { at }
        | Event::Blast { at, .. }
        | Event::Built { at }
        | Event::Splashed { at, .. } => Some(at),
        _ => event.worm().map(|worm| duel.state.worms[worm].centre()),
    }
}

pub fn sound_of(event: Event, duel: &Duel) -> Option<Sound> {
    Some(match event {
        Event::Fired { weapon, .. } => match duel.rules.weapons[weapon].rules.noise {
            Noise::Gun => Sound::Gun,
            Noise::Boom => Sound::Boom,
            Noise::Launch => Sound::Launch,
            Noise::Throw => Sound::Throw,
            Noise::Zap => Sound::Zap,
            Noise::Hiss => Sound::Hiss,
        },
        Event::Blast { radius, .. } if radius < LOUD_BLAST => Sound::Pop,
        Event::Blast { .. } => Sound::Blast,
        Event::Bounced { .. } => Sound::Bounce,
        Event::Built { .. } | Event::Dug { .. } | Event::Thudded => Sound::Dig,
        Event::Splashed { radius, .. } if radius < LOUD_SPLASH => return None,
        Event::Splashed { .. } => Sound::Splash,
        Event::Quaked { .. } => Sound::Rumble,
        Event::Jumped { .. } => Sound::Jump,
        Event::RopeThrown { .. } => Sound::Rope,
        Event::Hooked { .. } => Sound::Hook,
        Event::Hurt { .. } => Sound::Hurt,
        Event::Died { .. } => Sound::Death,
        Event::Spawned { .. } => Sound::Spawn,
        Event::PickedUp { .. } | Event::ZoneMoved => Sound::PickUp,
        Event::Flew { .. } | Event::Debris { .. } => return None,
    })
}
