//! Which weapon to use, and where to point it.

use wormcast::maths::Vector;
use wormcast::maths::distance;
use wormcast::{Hits, Layer, Shell, Target};

use crate::aim::{aimed, elevation};
use crate::duel::Duel;
use crate::rules::{BurstEffect, FlightEffect, Liquid, OnGround, ShotRules, Weapon};
use crate::shots::{HIT_RADIUS, flight_work};
use crate::state::Worm;

/// A shot is followed for this many ticks at most, and for this much work.
const FORESIGHT: u32 = 130;
const MAX_WORK: usize = 6000;

/// A shot that should land.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub target: usize,
    pub slot: usize,
    /// Degrees above level.
    pub aim: f32,
    /// How far off the aim may be.
    pub tolerance: f32,
    worth: f32,
}

/// How a bot sizes up a shot.
#[derive(Clone, Copy)]
pub struct Gunner<'a> {
    pub duel: &'a Duel,
    pub worm: &'a Worm,
    /// How much of the enemy's motion to allow for, 0 to 1.
    pub lead: f32,
    /// Whether it will fire what may hurt itself.
    pub is_reckless: bool,
}

/// Returns roughly the damage that an effect does at its middle, and how far that reaches.
fn threat(effect: BurstEffect) -> (f32, f32) {
    match effect {
        BurstEffect::Blast(blast) => (blast.damage.get() as f32, blast.radius.get()),
        BurstEffect::Ignite(radius) => (radius.get() as f32 * 0.4, radius.get() as f32 * 2.0),
        BurstEffect::Spill(spill) => {
            let radius = spill.radius.get() as f32;
            match spill.liquid {
                Liquid::Lava => (radius * 7.0, radius * 3.5),
                Liquid::Acid => (radius * 2.0, radius * 2.0),
                Liquid::Water | Liquid::Oil => (0.0, 0.0),
            }
        }
        _ => (0.0, 0.0),
    }
}

/// Returns how far from its burst a shot does harm.
fn burst_reach(shot: &ShotRules) -> f32 {
    shot.on_burst.iter().map(|effect| threat(effect).1).fold(0.0, f32::max)
}

fn pull_reach(shot: &ShotRules) -> f32 {
    let reach = |effect| if let FlightEffect::Pull(radius) = effect { radius.get() } else { 0.0 };
    shot.in_flight.iter().map(reach).fold(0.0, f32::max)
}

fn own_harm(shot: &ShotRules) -> f32 {
    let bursting: f32 = shot.on_burst.iter().map(|effect| threat(effect).0).sum();
    shot.count.get() as f32 * (shot.damage.get() as f32 + bursting)
}

/// Roughly the damage of one pull of the trigger, if all of it lands.
pub fn harm(shot: &ShotRules) -> f32 {
    own_harm(shot) + splinter_harm(shot)
}

fn splinter_harm(shot: &ShotRules) -> f32 {
    shot.splinters.as_deref().map_or(0.0, own_harm) / 8.0
}

impl Gunner<'_> {
    pub fn best_attack(self, target: usize) -> Option<Attack> {
        let enemy = &self.duel.state.worms[target];
        let here = self.worm.centre();
        let range = distance(here, enemy.centre());
        let drift = Vector::from(enemy.body.velocity) + Vector::new(enemy.body.stride(), 0.0);
        let mut best: Option<Attack> = None;
        for (slot, gun) in self.worm.guns.iter().enumerate().filter(|(_, gun)| gun.ammo > 0) {
            let weapon = &self.duel.rules.weapons[gun.weapon];
            let keep = if slot == self.worm.chosen { 1.5 } else { 1.0 };
            let worth = self.worth(weapon, range) * keep;
            if worth <= best.map_or(0.0, |best| best.worth) {
                continue;
            }
            let shot = &weapon.rules.shot;
            let ticks = (range / shot.speed.per_tick().max(0.1)).min(30.0);
            let spot = (drift * (ticks * self.lead)).beyond(enemy.centre());
            let mut aims = self.arcs(shot, Vector::between(here, spot));
            if let Some(aim) = aims.find(|&aim| self.lands(shot, aim, spot)) {
                let tolerance =
                    (HIT_RADIUS as f32 / range.max(1.0)).to_degrees() + shot.spread.get() * 0.5;
                best = Some(Attack { target, slot, aim, tolerance, worth });
            }
        }
        best
    }

    /// Roughly the damage that a weapon does in a second at this range.
    fn worth(self, weapon: &Weapon, range: f32) -> f32 {
        let shot = &weapon.rules.shot;
        let is_too_close = range < burst_reach(shot) * 1.3
            || range < pull_reach(shot)
            || (splinter_harm(shot) > 10.0 && range < 60.0);
        if is_too_close && !self.is_reckless {
            return 0.0;
        }
        let rate = 1.0 / weapon.rules.delay.get().max(1.0 / 60.0);
        let shots = rate.clamp(1.0, weapon.rules.clip.get() as f32);
        let seeks = shot.in_flight.iter().any(|effect| matches!(effect, FlightEffect::Seek(_)));
        let spread = if seeks { 0.0 } else { shot.spread.get() };
        let on_target = (HIT_RADIUS as f32 / (range * spread.to_radians()).max(1.0)).min(1.0);
        let dodged = 1.0 + range / shot.speed.get().max(1.0);
        harm(shot) * shots * on_target / dodged
    }

    /// Aims worth trying: the low arc, the straight line, and the lob.
    fn arcs(self, shot: &ShotRules, way: Vector) -> impl Iterator<Item = f32> {
        let gravity = self.duel.gravity() * shot.gravity.get();
        let speed_squared = shot.speed.per_tick() * shot.speed.per_tick();
        let room = speed_squared * speed_squared
            - gravity * (gravity * way.x * way.x - 2.0 * way.y * speed_squared);
        let arc = |sign: f32| {
            let rise = (speed_squared + sign * room.max(0.0).sqrt()) * gravity.signum();
            (gravity != 0.0 && room >= 0.0).then(|| elevation(Vector::new(gravity * way.x, -rise)))
        };
        let lob = arc(1.0).filter(|_| burst_reach(shot) > 0.0);
        [arc(-1.0), Some(elevation(way)), lob].into_iter().flatten()
    }

    /// Whether a shot at this aim would reach `spot`, or burst near it and not near the gunner.
    fn lands(self, shot: &ShotRules, aim: f32, spot: [i32; 2]) -> bool {
        let start = self.worm.centre();
        let velocity = aimed(aim, Vector::between(start, spot).x) * shot.speed.per_tick();
        let mut shell = Shell::new(start, velocity).with_radius(shot.radius.get());
        let bedrock = &self.duel.field.bedrock;
        let drills = shot.on_ground == OnGround::Drill;
        let terrain = if drills { bedrock } else { self.duel.obstacles(shot) };
        let flight = shot.flight(self.duel.gravity());
        let enemy = [Target::disc(spot, HIT_RADIUS.max(shot.trigger.get() as u32)).pierced()];
        let mut work = 0;
        for _ in 0..=shot.fuse.ticks().min(FORESIGHT) {
            let velocity = shot.propelled(shell.velocity.into());
            shell.velocity = velocity.into();
            let Hits { impact, passes, .. } =
                flight.step_among_targets(terrain, &mut shell, &enemy);
            work += flight_work(velocity, impact);
            if shot.damage.get() > 0 && !passes.is_empty() {
                return true;
            }
            if work > MAX_WORK || (impact.is_some() && shot.on_ground != OnGround::Bounce) {
                break;
            }
        }
        // A thin wall of dirt is worth shooting through.
        let is_nearly_through = shot.damage.get() > 0
            && shot.on_burst.crater_radius() > 0
            && bedrock.cast_ray(shell.pixel, spot, Layer::Shots).hit().is_none();
        let through = if is_nearly_through { 16.0 } else { 0.0 };
        let near = (burst_reach(shot).max(pull_reach(shot)) * 0.7).max(through);
        let is_safe = self.is_reckless || distance(shell.pixel, start) > burst_reach(shot);
        distance(shell.pixel, spot) < near && is_safe
    }
}
