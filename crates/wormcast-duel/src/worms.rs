//! What worms do, and what is done to them.

use wormcast::maths::Vector;
use wormcast::{Body, Shape, Walker};

use crate::duel::Duel;
use crate::event::Event;
use crate::field::WORM_SIZE;
use crate::input::{Button, Input};
use crate::state::{Blame, Gun, Kill, Rope};

/// In pixels. The bite is a little higher than a worm, so that a slanting tunnel fits one too.
const DIG_RADIUS: u32 = 5;
const DIG_REACH: f32 = 4.0;
const SPAWN_HOLE_RADIUS: u32 = 7;

/// In pixels per tick.
const TOP_SPEED: f32 = 6.0;

/// How fast a swimmer dives or rises along its aim, as a multiple of its walking speed.
const DIVING_PACE: f32 = 2.0;

/// A swimmer that aims within this many degrees of level stays afloat.
const LEVEL_AIM: f32 = 15.0;

/// How many ticks the aim takes to reach its full speed. A tap moves it finely.
const AIM_RAMP: f32 = 14.0;

/// How many deaths a duel remembers.
pub const KILLS_KEPT: usize = 5;

/// How a worm moves: it rebounds from a hard landing, and floats.
pub fn worm_walker(gravity: f32) -> Walker {
    Walker::default()
        .with_acceleration([0.0, gravity])
        .with_braking(gravity * 2.0)
        .with_restitution(0.3)
        .with_min_bounce_speed(1.7)
}

impl Duel {
    pub(crate) fn spawn(&mut self, index: usize) {
        let enemies: Vec<_> = self.enemies(index).map(|(_, enemy)| enemy.centre()).collect();
        let wanted = self.rules.worm.respawn_distance.get();
        let place = self.field.place(&self.terrain, &enemies, wanted, &mut self.state.chance);
        let centre = place.centre();
        let nearest_x = enemies.iter().map(|enemy| enemy[0]).min_by_key(|x| x.abs_diff(centre[0]));

        let worm = &mut self.state.worms[index];
        worm.body = Body::new([place.x, place.y], WORM_SIZE);
        worm.health = self.rules.worm.health.get();
        worm.guns = worm.entrant.loadout.map(|weapon| Gun::loaded(&self.rules, weapon));
        worm.facing = if nearest_x.is_some_and(|x| x < centre[0]) { -1.0 } else { 1.0 };
        worm.aim = 0.0;
        let hole = Shape::circle(centre, SPAWN_HOLE_RADIUS);
        self.excavate(index, centre, |terrain, cut| terrain.carve_with(hole, cut));
        self.events.push(Event::Spawned { worm: index });
    }

    pub(crate) fn step_worm(&mut self, index: usize, input: Input) {
        let worm = &mut self.state.worms[index];
        let pressed = input.since(std::mem::replace(&mut worm.last_input, input));
        if !worm.is_alive() {
            worm.respawn_wait = worm.respawn_wait.saturating_sub(1);
            if worm.respawn_wait == 0 && !worm.is_out() {
                self.spawn(index);
            }
            return;
        }
        self.aim(index, input);
        let pull = self.step_rope(index, input, pressed);
        self.dig(index, input);
        self.use_guns(index, input, pressed);
        self.walk(index, input, pressed, pull);
        let worm = &self.state.worms[index];
        if worm.health * 4 < self.rules.worm.health.get() && self.state.tick.is_multiple_of(20) {
            self.gore.bleed(worm, 1, 0.4);
        }
    }

    fn aim(&mut self, index: usize, input: Input) {
        let worm = &mut self.state.worms[index];
        if let Some((facing, aim)) = input.pointing().filter(|_| self.state.terms.allows_mouse) {
            (worm.facing, worm.aim, worm.aim_speed) = (facing, aim, 0.0);
            return;
        }
        let sideways = input.axis(Button::Left, Button::Right);
        if sideways != 0.0 {
            worm.facing = sideways;
        }
        let top_speed = self.rules.worm.aim.per_tick();
        let turn = if input.has(Button::Rope) { 0.0 } else { input.axis(Button::Down, Button::Up) };
        let speed = (worm.aim_speed * turn).max(0.0) + top_speed / AIM_RAMP;
        worm.aim_speed = turn * speed.min(top_speed);
        worm.aim = (worm.aim + worm.aim_speed).clamp(-90.0, 90.0);
    }

    fn dig(&mut self, index: usize, input: Input) {
        let worm = &mut self.state.worms[index];
        worm.dig_wait = worm.dig_wait.saturating_sub(1);
        if worm.dig_wait > 0 || !input.has(Button::Dig) {
            return;
        }
        worm.dig_wait = self.rules.worm.dig_delay.ticks();
        let direction = worm.direction();
        let own = worm.body.area();
        // Its own box, carried along the aim, takes the lumps that a round bite leaves in the floor.
        for reach in [0.0, 3.0, 6.0] {
            let path = own.shifted((direction * reach).beyond([0, 0]));
            self.excavate(index, own.centre(), |terrain, _| terrain.carve(path));
        }
        // From just above its middle, so that a level tunnel's floor is under its feet.
        let start = own.shifted([0, -1]).centre();
        let bite = Shape::capsule(start, (direction * DIG_REACH).beyond(start), DIG_RADIUS);
        let ahead = (direction * DIG_REACH * 3.0).beyond(start);
        if self.excavate(index, ahead, |terrain, cut| terrain.carve_with(bite, cut)) > 0 {
            self.events.push(Event::Dug { worm: index });
        }
    }

    fn use_guns(&mut self, index: usize, input: Input, pressed: Input) {
        let worm = &mut self.state.worms[index];
        if pressed.has(Button::Weapon) {
            worm.chosen = (worm.chosen + 1) % worm.guns.len();
        }
        for gun in &mut worm.guns {
            gun.wait = gun.wait.saturating_sub(1);
            if gun.wait == 0 && gun.ammo == 0 {
                *gun = Gun::loaded(&self.rules, gun.weapon);
            }
        }
        let gun = &mut worm.guns[worm.chosen];
        if !input.has(Button::Fire) || gun.wait > 0 {
            return;
        }
        self.events.push(Event::Fired { worm: index, weapon: gun.weapon });
        let weapon = &self.rules.weapons[gun.weapon];
        gun.ammo -= 1;
        gun.wait =
            if gun.ammo == 0 { weapon.rules.reload.ticks() } else { weapon.rules.delay.ticks() };
        let direction = worm.direction();
        worm.body.push(direction * -weapon.rules.recoil.per_tick());
        if weapon.rules.casings {
            self.gore.eject_casing(worm);
        }
        let centre = worm.centre();
        self.launch(weapon.kind, index, centre, direction);
    }

    pub(crate) fn jump_speed(&self) -> f32 {
        (2.0 * self.gravity() * self.rules.worm.jump.get()).sqrt()
    }

    fn walk(&mut self, index: usize, input: Input, pressed: Input, pull: Vector) {
        let (gravity, jump_speed) = (self.gravity(), self.jump_speed());
        let mut walker = worm_walker(gravity);
        if pull != Vector::ZERO {
            walker = walker.with_acceleration([pull.x, pull.y + gravity]).with_braking(0.0);
        }
        let worm = &mut self.state.worms[index];
        let sideways = input.axis(Button::Left, Button::Right);
        let pace = self.rules.worm.walk.per_tick();
        let is_steep = worm.aim.abs() > LEVEL_AIM;
        let strokes =
            (sideways != 0.0 || input.has(Button::Dig)) && is_steep && pull == Vector::ZERO;
        // A stroke would slow a jump out of the water to the speed of swimming.
        let is_leaping = worm.body.velocity[1] < -pace * DIVING_PACE || pressed.has(Button::Jump);
        let dive =
            if strokes && !is_leaping { worm.direction().y * pace * DIVING_PACE } else { 0.0 };
        if pressed.has(Button::Jump) && worm.body.jump(jump_speed) {
            self.events.push(Event::Jumped { worm: index });
        }
        let velocity = Vector::from(worm.body.velocity);
        if velocity.length() > TOP_SPEED {
            worm.body.velocity = velocity.resized(TOP_SPEED).into();
        }
        walker.step_toward(&self.terrain, &mut worm.body, [sideways * pace, dive]);
    }

    pub(crate) fn hurt(&mut self, index: usize, damage: u32, blame: Blame) {
        let is_own_doing = blame.by == index;
        let is_friendly = !is_own_doing && self.side_of(blame.by) == self.side_of(index);
        let worm = &mut self.state.worms[index];
        // Once it is decided, what is still in the air cannot change the result.
        if damage == 0 || !worm.is_alive() || is_friendly || self.state.outcome.is_some() {
            return;
        }
        self.gore.bleed(worm, damage.min(20), 0.9);
        self.events.push(Event::Hurt { worm: index });
        worm.health = worm.health.saturating_sub(damage);
        if worm.is_alive() {
            return;
        }
        self.gore.bleed(worm, 90, 1.7);
        worm.lives = worm.lives.map(|lives| lives.saturating_sub(1));
        worm.deaths = worm.deaths.saturating_add(1);
        worm.died_at = self.state.tick;
        worm.respawn_wait = self.rules.worm.respawn_delay.ticks();
        worm.rope = Rope::Stowed;
        worm.rethrow_within = 0;
        let killer = &mut self.state.worms[blame.by];
        killer.kills = killer.kills.saturating_add(u32::from(!is_own_doing));
        if self.state.kills.len() == KILLS_KEPT {
            self.state.kills.remove(0);
        }
        let Blame { by, cause } = blame;
        self.state.kills.push(Kill { tick: self.state.tick, worm: index, by, cause });
        self.events.push(Event::Died { worm: index, by });
    }
}
