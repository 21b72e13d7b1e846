//! Which weapon to use, and where to point it.

use wormcast::Shell;

use crate::maths::{Vector, between, distance, elevation, moved, nearest_on_line, scaled, turned};
use crate::rules::{OnGround, ShotRules, Weapon};
use crate::shots::{HIT_RADIUS, flight_work};
use crate::state::Duel;

/// A shot is followed for this many ticks at most, and for this much work.
const FORESIGHT: u32 = 130;
const MAX_WORK: usize = 6000;

/// A shot that should land.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub slot: usize,
    /// Degrees above level.
    pub aim: f32,
    /// How far off the aim may be.
    pub tolerance: f32,
    worth: f32,
}

/// The best attack that `me` has. `lead` is how much of the enemy's motion to allow for, 0 to 1.
pub fn best_attack(duel: &Duel, me: usize, lead: f32) -> Option<Attack> {
    let (worm, enemy) = (&duel.worms[me], &duel.worms[1 - me]);
    let range = distance(worm.centre(), enemy.centre());
    let ready = worm.guns.iter().enumerate().filter(|(_, gun)| gun.ammo > 0);
    let attacks = ready.filter_map(|(slot, gun)| {
        let weapon = &duel.rules.weapons[gun.weapon];
        let shot = &weapon.rules.shot;
        let ticks = (range / shot.speed.per_tick().max(0.1)).min(30.0);
        let drift = [enemy.body.velocity[0] + enemy.body.stride(), enemy.body.velocity[1]];
        let target = moved(enemy.centre(), scaled(drift, ticks * lead));
        let aim = arcs(duel, shot, between(worm.centre(), target))
            .find(|&aim| lands(duel, me, shot, aim, target))?;
        let tolerance = (HIT_RADIUS / range.max(1.0)).to_degrees() + shot.spread.get() * 0.5;
        let keep = if slot == worm.chosen { 1.5 } else { 1.0 };
        Some(Attack { slot, aim, tolerance, worth: worth(weapon, range) * keep })
    });
    attacks.filter(|attack| attack.worth > 0.0).max_by(|a, b| a.worth.total_cmp(&b.worth))
}

/// Roughly the damage that a weapon does in a second at this range.
fn worth(weapon: &Weapon, range: f32) -> f32 {
    let (rules, shot) = (&weapon.rules, &weapon.rules.shot);
    let splinters = shot
        .splinters
        .as_ref()
        .map_or(0, |s| s.count.get() * (s.damage.get() + s.blast_damage.get()) / 8);
    let damage =
        (shot.count.get() * (shot.damage.get() + shot.blast_damage.get()) + splinters) as f32;
    let shots = (1.0 / rules.delay.get().max(1.0 / 60.0)).clamp(1.0, rules.clip.get() as f32);
    let on_target = (HIT_RADIUS / (range * shot.spread.get().to_radians()).max(1.0)).min(1.0);
    let dodged = 1.0 + range / shot.speed.get().max(1.0);
    let is_too_close = range < shot.blast.get() * 1.3 || (splinters > 10 && range < 60.0);
    if is_too_close { 0.0 } else { damage * shots * on_target / dodged }
}

/// Aims worth trying: the low arc, the straight line, and the lob.
fn arcs(duel: &Duel, shot: &ShotRules, [x, y]: Vector) -> impl Iterator<Item = f32> {
    let (gravity, speed_squared) =
        (duel.gravity() * shot.gravity.get(), shot.speed.per_tick() * shot.speed.per_tick());
    let room =
        speed_squared * speed_squared - gravity * (gravity * x * x - 2.0 * y * speed_squared);
    let arc = |sign: f32| {
        let rise = (speed_squared + sign * room.max(0.0).sqrt()) * gravity.signum();
        (gravity != 0.0 && room >= 0.0).then(|| elevation([gravity * x, -rise]))
    };
    [arc(-1.0), Some(elevation([x, y])), arc(1.0).filter(|_| shot.blast.get() > 0.0)]
        .into_iter()
        .flatten()
}

/// Whether a shot at this aim would reach `target`, or burst near it and not near `me`.
fn lands(duel: &Duel, me: usize, shot: &ShotRules, aim: f32, target: [i32; 2]) -> bool {
    let start = duel.worms[me].centre();
    let [x, y] = turned([shot.speed.per_tick(), 0.0], -aim);
    let mut shell = Shell::new(start, [if target[0] < start[0] { -x } else { x }, y])
        .with_radius(shot.radius.get());
    let terrain =
        if shot.on_ground == OnGround::Drill { &duel.arena.bedrock } else { &duel.terrain };
    let (flight, reach) = (shot.flight(duel.gravity()), HIT_RADIUS.max(shot.trigger.get()));
    let mut work = 0;
    for _ in 0..=shot.fuse.ticks().min(FORESIGHT) {
        let from = shell.pixel;
        shell.velocity = shot.propelled(shell.velocity);
        let velocity = shell.velocity;
        let impact = flight.step(terrain, &mut shell);
        work += flight_work(velocity, impact);
        if shot.damage.get() > 0
            && distance(nearest_on_line(from, shell.pixel, target), target) <= reach
        {
            return true;
        }
        if work > MAX_WORK || (impact.is_some() && shot.on_ground != OnGround::Bounce) {
            break;
        }
    }
    // A thin wall of dirt is worth shooting through.
    let is_nearly_through = shot.damage.get() > 0
        && shot.crater.get() > 0
        && duel.arena.bedrock.cast_ray(shell.pixel, target, wormcast::Layer::Shots).hit().is_none();
    let near = (shot.blast.get() * 0.7).max(if is_nearly_through { 16.0 } else { 0.0 });
    distance(shell.pixel, target) < near && distance(shell.pixel, start) > shot.blast.get()
}
