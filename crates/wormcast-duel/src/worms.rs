//! What worms do, and what is done to them.

use wormcast::{Body, Colour, Layer, Shape, Walker};

use crate::arena::WORM_SIZE;
use crate::event::Event;
use crate::input::{Button, Input};
use crate::maths::{Vector, length, moved, resized, scaled};
use crate::state::{Duel, Gun, Rope};

/// In pixels. The bite is a little higher than a worm, so that a slanting tunnel fits one too.
const DIG_RADIUS: u32 = 5;
const DIG_REACH: f32 = 4.0;
const SPAWN_HOLE_RADIUS: u32 = 7;

/// In pixels per tick.
const TOP_SPEED: f32 = 6.0;

/// How many ticks the aim takes to reach its full speed. A tap moves it finely.
const AIM_RAMP: f32 = 14.0;

const BLOOD: [Colour; 3] = [[190, 24, 36, 235], [150, 16, 30, 235], [220, 44, 44, 220]];
const BRASS: Colour = [232, 196, 84, 255];

impl Duel {
    pub(crate) fn spawn(&mut self, index: usize) {
        let enemy = Some(&self.worms[1 - index])
            .filter(|enemy| enemy.is_alive())
            .map(|enemy| enemy.centre());
        let cell = self.arena.place(
            &self.terrain,
            enemy,
            self.rules.worm.respawn_distance.get(),
            &mut self.random,
        );
        let (worm, centre) = (&mut self.worms[index], self.arena.centre(cell));
        worm.body = Body::new(self.arena.corner(cell), WORM_SIZE);
        worm.health = self.rules.worm.health.get();
        worm.guns = worm.guns.map(|gun| Gun::loaded(&self.rules, gun.weapon));
        worm.facing = if enemy.is_some_and(|enemy| enemy[0] < centre[0]) { -1.0 } else { 1.0 };
        worm.aim = 0.0;
        self.excavate(centre, |terrain, cut| {
            terrain.carve_with(Shape::circle(centre, SPAWN_HOLE_RADIUS), cut)
        });
        self.events.push(Event::Spawned { worm: index });
    }

    pub(crate) fn step_worm(&mut self, index: usize, input: Input) {
        let worm = &mut self.worms[index];
        let pressed = input.since(std::mem::replace(&mut worm.last_input, input));
        if !worm.is_alive() {
            worm.respawn_wait = worm.respawn_wait.saturating_sub(1);
            if worm.respawn_wait == 0 && worm.lives != Some(0) {
                self.spawn(index);
            }
            return;
        }
        self.aim(index, input);
        let pull = self.step_rope(index, input, pressed);
        self.dig(index, input);
        self.use_guns(index, input, pressed);
        self.walk(index, input, pressed, pull);
        if self.worms[index].health * 4 < self.rules.worm.health.get()
            && self.tick.is_multiple_of(20)
        {
            self.bleed(index, 1, 0.4);
        }
    }

    fn aim(&mut self, index: usize, input: Input) {
        let (worm, top_speed) = (&mut self.worms[index], self.rules.worm.aim.per_tick());
        let sideways = input.axis(Button::Left, Button::Right);
        if sideways != 0.0 {
            worm.facing = sideways;
        }
        let turn = if input.has(Button::Rope) { 0.0 } else { input.axis(Button::Down, Button::Up) };
        worm.aim_speed =
            turn * ((worm.aim_speed * turn).max(0.0) + top_speed / AIM_RAMP).min(top_speed);
        worm.aim = (worm.aim + worm.aim_speed).clamp(-90.0, 90.0);
    }

    fn dig(&mut self, index: usize, input: Input) {
        let worm = &mut self.worms[index];
        worm.dig_wait = worm.dig_wait.saturating_sub(1);
        if worm.dig_wait > 0 || !input.has(Button::Dig) {
            return;
        }
        worm.dig_wait = self.rules.worm.dig_delay.ticks();
        // From just above its middle, so that a level tunnel's floor is under its feet.
        let (start, own) = (moved(worm.centre(), [0.0, -1.0]), worm.body.area());
        let end = moved(start, scaled(worm.direction(), DIG_REACH));
        let ahead = moved(start, scaled(worm.direction(), DIG_REACH * 3.0));
        // Its own box, carried along the aim, takes the lumps that a round bite leaves in the floor.
        for reach in [0.0, 3.0, 6.0] {
            let offset = moved([0, 0], scaled(worm.direction(), reach));
            self.removed += self.terrain.carve(own.shifted(offset)).total_removed();
        }
        if self.excavate(ahead, |terrain, cut| {
            terrain.carve_with(Shape::capsule(start, end, DIG_RADIUS), cut)
        }) > 0
        {
            self.events.push(Event::Dug);
        }
    }

    fn use_guns(&mut self, index: usize, input: Input, pressed: Input) {
        let (rules, worm) = (self.rules.clone(), &mut self.worms[index]);
        if pressed.has(Button::Weapon) {
            worm.chosen = (worm.chosen + 1) % worm.guns.len();
        }
        for gun in &mut worm.guns {
            gun.wait = gun.wait.saturating_sub(1);
            if gun.wait == 0 && gun.ammo == 0 {
                *gun = Gun::loaded(&rules, gun.weapon);
            }
        }
        let (centre, direction, facing) = (worm.centre(), worm.direction(), worm.facing);
        let gun = &mut worm.guns[worm.chosen];
        if !input.has(Button::Fire) || gun.wait > 0 {
            return;
        }
        let weapon = &rules.weapons[gun.weapon];
        gun.ammo -= 1;
        gun.wait =
            if gun.ammo == 0 { weapon.rules.reload.ticks() } else { weapon.rules.delay.ticks() };
        worm.body.push(scaled(direction, -weapon.rules.recoil.per_tick()));
        self.launch(weapon.kind, index, centre, direction);
        if weapon.rules.casings {
            self.scatter(centre, [-0.5 * facing, -0.7], 0.25, BRASS);
        }
        self.events.push(Event::Fired { worm: index, noise: weapon.rules.noise });
    }

    fn walk(&mut self, index: usize, input: Input, pressed: Input, pull: Vector) {
        let gravity = self.gravity();
        let mut walker = Walker::default();
        walker.acceleration = [pull[0], pull[1] + gravity];
        walker.braking = if pull == [0.0; 2] { gravity * 2.0 } else { 0.0 };
        (walker.restitution, walker.min_bounce_speed) = (0.3, 1.7);
        let body = &mut self.worms[index].body;
        if pressed.has(Button::Jump)
            && body.jump((2.0 * gravity * self.rules.worm.jump.get()).sqrt())
        {
            self.events.push(Event::Jumped);
        }
        if length(body.velocity) > TOP_SPEED {
            body.velocity = resized(body.velocity, TOP_SPEED);
        }
        walker.step(
            &self.terrain,
            body,
            input.axis(Button::Left, Button::Right) * self.rules.worm.walk.per_tick(),
        );
    }

    fn bleed(&mut self, index: usize, drops: u32, scatter: f32) {
        let (centre, velocity) = (self.worms[index].centre(), self.worms[index].body.velocity);
        for drop in 0..drops as usize {
            self.scatter(centre, [velocity[0] * 0.4, -0.3], scatter, BLOOD[drop % BLOOD.len()]);
        }
    }

    pub(crate) fn hurt(&mut self, index: usize, damage: u32, by: usize) {
        // Once it is decided, what is still in the air cannot change the result.
        if damage == 0 || !self.worms[index].is_alive() || self.is_decided() {
            return;
        }
        self.bleed(index, damage.min(20), 0.9);
        self.events.push(Event::Hurt { worm: index });
        let worm = &mut self.worms[index];
        worm.health = worm.health.saturating_sub(damage);
        if !worm.is_alive() {
            worm.lives = worm.lives.map(|lives| lives.saturating_sub(1));
            (worm.respawn_wait, worm.rope) = (self.rules.worm.respawn_delay.ticks(), Rope::Stowed);
            self.worms[by].kills += u32::from(by != index);
            self.bleed(index, 90, 1.7);
            self.events.push(Event::Died { worm: index, by });
        }
    }

    /// Whether a worm lost its last life in an earlier tick.
    fn is_decided(&self) -> bool {
        self.outcome().is_some()
            && !self.events.iter().any(|event| matches!(event, Event::Died { .. }))
    }

    /// Whether nothing that stops shots lies between two pixels.
    pub(crate) fn in_sight(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        self.terrain.cast_ray(from, to, Layer::Shots).is_clear()
    }
}
