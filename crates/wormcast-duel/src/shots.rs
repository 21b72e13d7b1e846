//! Shots: their flight, what they hit, and their bursts.

use wormcast::{Bounce, Flight, Impact, Material, Replace, Shape, Shell};

use crate::event::Event;
use crate::maths::{
    Vector, between, distance, jitter, length, nearest_on_line, resized, scaled, turned,
};
use crate::rules::{Ground, Kind, OnGround, ShotRules, Sprite, Trail};
use crate::state::{Duel, Shot};

/// With these two, no rules can make a tick take long. Shots past the first are not fired. Once a
/// tick's work is past the second, the remaining shots wait for the next tick.
const MAX_SHOTS: usize = 2000;
const MAX_WORK: usize = 100_000;

/// Work is counted in pixels flown, or in shots looked at. These take as long as so many.
const CONTACT_WORK: usize = 40;
const EDIT_WORK: usize = 200;

/// A worm is hit by what passes this near its middle, in pixels.
pub const HIT_RADIUS: f32 = 5.0;

/// For so many ticks a shot cannot hit its owner, and a trigger is not armed.
const OWNER_GRACE: u32 = 20;
const ARMING_TICKS: u32 = 50;

/// The speed that a blast gives at its middle, in pixels per tick for each pixel of its radius.
const BLAST_PUSH: f32 = 0.075;

/// The work of one step of a shell.
pub fn flight_work(velocity: Vector, impact: Option<Impact>) -> usize {
    let contacts = impact.map_or(0, |impact| 1 + impact.bounces as usize);
    (velocity[0].abs() + velocity[1].abs()) as usize + contacts * CONTACT_WORK
}

impl ShotRules {
    pub(crate) fn flight(&self, gravity: f32) -> Flight {
        let mut flight = Flight::default();
        flight.acceleration = [0.0, gravity * self.gravity.get()];
        flight.bounce =
            if self.on_ground == OnGround::Bounce { Bounce::Normal } else { Bounce::Stop };
        flight.restitution = self.bounce.get();
        flight.friction = (1.0 - self.bounce.get()) * 0.6;
        flight
    }

    /// A velocity after one tick's thrust and drag.
    pub(crate) fn propelled(&self, velocity: Vector) -> Vector {
        let slowed = scaled(velocity, 1.0 - self.drag.per_tick());
        if self.thrust.get() > 0.0 {
            resized(slowed, length(slowed) + self.thrust.per_tick_squared())
        } else {
            slowed
        }
    }
}

impl Duel {
    /// Fires all the shots of one `kind` from `at`, along the unit vector `direction`.
    pub fn launch(&mut self, kind: usize, owner: usize, at: [i32; 2], direction: Vector) {
        let rules = &self.rules.kinds[kind].rules;
        for _ in 0..(rules.count.get() as usize).min(MAX_SHOTS.saturating_sub(self.shots.len())) {
            // Scattering by the way it faces keeps left and right alike.
            let heading = turned(
                direction,
                jitter(&mut self.random) * rules.spread.get() * direction[0].signum(),
            );
            let speed = rules.speed.per_tick()
                * (1.0 - self.random.rand_float() * rules.speed_spread.get());
            let fuse = rules.fuse.ticks() as f32
                * (1.0 - self.random.rand_float() * rules.fuse_spread.get());
            let shell = Shell::new(at, scaled(heading, speed)).with_radius(rules.radius.get());
            self.shots.push(Shot { shell, kind, owner, age: 0, fuse: fuse as u32 });
        }
    }

    pub(crate) fn step_shots(&mut self) {
        let rules = self.rules.clone();
        let mut index = 0;
        let mut work = 0;
        // Splinters are added at the end, and first move in the next tick.
        for _ in 0..self.shots.len() {
            let mut shot = self.shots[index];
            let kind = &rules.kinds[shot.kind];
            let has_turn = work < MAX_WORK;
            if has_turn && (shot.age > shot.fuse || self.fly(&mut shot, kind, &mut work)) {
                self.shots.remove(index);
                work += self.burst_work(&kind.rules);
                self.burst(&shot, kind);
            } else {
                shot.age = shot.age.saturating_add(1);
                self.shots[index] = shot;
                index += 1;
            }
        }
    }

    fn burst_work(&self, rules: &ShotRules) -> usize {
        let side = 2 * rules.crater.get().max(rules.build.get()) as usize;
        let pushed = if rules.blast.get() > 0.0 { self.shots.len() } else { 0 };
        EDIT_WORK + side * side + pushed
    }

    /// Moves a shot, and says whether it bursts. Adds to `work` what that took.
    fn fly(&mut self, shot: &mut Shot, kind: &Kind, work: &mut usize) -> bool {
        let (rules, from) = (&kind.rules, shot.shell.pixel);
        let mut velocity = rules.propelled(shot.shell.velocity);
        if rules.steer.get() > 0.0 && self.worms[shot.owner].is_alive() {
            let ([x, y], [aim_x, aim_y]) = (velocity, self.worms[shot.owner].direction());
            let off = libm::atan2f(x * aim_y - y * aim_x, x * aim_x + y * aim_y).to_degrees();
            velocity = turned(velocity, off.clamp(-rules.steer.per_tick(), rules.steer.per_tick()));
        }
        shot.shell.velocity = velocity;
        let impact = rules.flight(self.gravity()).step(&self.terrain, &mut shot.shell);
        *work += flight_work(velocity, impact);
        let hit_worm = self.strike_worms(shot, rules, from, velocity);
        if rules.trail != Trail::None {
            self.events.push(Event::Flew { kind: shot.kind, from, to: shot.shell.pixel });
        }
        if rules.sprite == Sprite::Gust {
            *work += self.shots.len() / 4;
            self.blow(shot, resized(velocity, rules.push.per_tick()));
        }
        let Some(impact) = impact.filter(|_| !hit_worm) else { return hit_worm };
        match rules.on_ground {
            OnGround::Burst => true,
            OnGround::Bounce => {
                self.events
                    .extend((impact.bounces > 0 && impact.speed > 0.6).then_some(Event::Bounced));
                // A buried mine lies in wait, and a buried grenade waits for its fuse.
                false
            }
            OnGround::Drill => {
                *work += EDIT_WORK;
                shot.shell.velocity = velocity;
                let bore = Shape::circle(impact.pixel, rules.crater.get().min(6));
                self.excavate(from, |terrain, cut| terrain.carve_with(bore, cut));
                self.terrain.spec(impact.material).is_indestructible()
            }
        }
    }

    /// Whether a shot that has come from `from` hits a worm or is set off by one.
    fn strike_worms(
        &mut self,
        shot: &mut Shot,
        rules: &ShotRules,
        from: [i32; 2],
        velocity: Vector,
    ) -> bool {
        for index in [1 - shot.owner, shot.owner] {
            let centre = self.worms[index].centre();
            let passed = nearest_on_line(from, shot.shell.pixel, centre);
            let gap = distance(passed, centre);
            if gap > HIT_RADIUS.max(rules.trigger.get()) || !self.worms[index].is_alive() {
                continue;
            }
            let strikes = (rules.damage.get() > 0 || rules.push.get() > 0.0)
                && gap <= HIT_RADIUS
                && (index != shot.owner || shot.age > OWNER_GRACE)
                && self.in_sight(passed, centre);
            if strikes {
                self.worms[index].body.push(resized(velocity, rules.push.per_tick()));
                self.hurt(index, rules.damage.get(), shot.owner);
            }
            if strikes || (gap < rules.trigger.get() && shot.age > ARMING_TICKS) {
                shot.shell.pixel = passed;
                return true;
            }
        }
        false
    }

    /// A gust pushes the other kinds of shot that it passes.
    fn blow(&mut self, gust: &Shot, push: Vector) {
        let is_near = |shot: &Shot| {
            (0..2).all(|axis| shot.shell.pixel[axis].abs_diff(gust.shell.pixel[axis]) <= 4)
        };
        self.shots
            .iter_mut()
            .filter(|shot| shot.kind != gust.kind && is_near(shot))
            .for_each(|shot| shot.shell.push(push));
    }

    fn burst(&mut self, shot: &Shot, kind: &Kind) {
        let (rules, at) = (&kind.rules, shot.shell.pixel);
        if rules.crater.get() > 0 {
            self.excavate(at, |terrain, cut| match &kind.stamp {
                Some(stamp) => terrain.stamp_with(stamp, at, cut),
                None => terrain.carve_with(Shape::circle(at, rules.crater.get()), cut),
            });
        }
        if rules.build.get() > 0 {
            self.build(at, rules.build.get(), rules.material);
        }
        if rules.blast.get() > 0.0 {
            self.blast(at, rules.blast.get(), rules.blast_damage.get(), shot.owner);
        }
        if let Some(splinters) = kind.splinters {
            let up = [0.0_f32.copysign(self.worms[shot.owner].facing), -1.0];
            self.launch(splinters, shot.owner, at, up);
        }
    }

    fn build(&mut self, at: [i32; 2], radius: u32, ground: Ground) {
        let material = match ground {
            Ground::Dirt => Material::DIRT,
            Ground::Ice => Material::ICE,
            Ground::Bouncy => Material::BOUNCY,
        };
        self.terrain.fill(Shape::circle(at, radius), material, Replace::Air);
        // A buried worm keeps the space that it takes up, so it is never inside the ground.
        for worm in self.worms.iter().filter(|worm| worm.is_alive()) {
            self.terrain.carve(worm.body.area());
        }
        self.events.push(Event::Built);
    }

    /// Hurts worms and pushes them, shots and crates, less and less out to `radius`.
    pub fn blast(&mut self, at: [i32; 2], radius: f32, damage: u32, owner: usize) {
        let force =
            |pixel: [i32; 2]| Some(1.0 - distance(at, pixel) / radius).filter(|&force| force > 0.0);
        // Aimed from a little below, so that what lies on the ground is lifted off it.
        let push = |pixel: [i32; 2], force: f32| {
            resized(between([at[0], at[1].saturating_add(3)], pixel), force * radius * BLAST_PUSH)
        };
        for shell in self.shots.iter_mut().map(|shot| &mut shot.shell) {
            force(shell.pixel).into_iter().for_each(|force| shell.push(push(shell.pixel, force)));
        }
        for body in self.crates.iter_mut().map(|item| &mut item.body) {
            force(body.pixel).into_iter().for_each(|force| body.push(push(body.pixel, force)));
        }
        for index in 0..self.worms.len() {
            let centre = self.worms[index].centre();
            if let Some(force) = force(centre) {
                self.worms[index].body.push(push(centre, force));
                self.hurt(index, (damage as f32 * force).round() as u32, owner);
            }
        }
        self.events.push(Event::Blast { at, radius });
    }
}
