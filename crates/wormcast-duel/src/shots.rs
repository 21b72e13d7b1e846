//! Shots: their flight, and what they hit.

use wormcast::maths::Vector;
use wormcast::{Bounce, Flight, Impact, Layer, Pass, Rect, Shape, Shell, Target, Terrain};

use crate::duel::Duel;
use crate::event::Event;
use crate::rules::{Kind, OnGround, ShotRules, Trail};
use crate::setup::MAX_WORMS;
use crate::state::{Blame, Cause, Grip, Shot};

/// With these two, no rules can make a tick take long. Shots past the first are not fired. Once a
/// tick's work is past the second, the remaining shots wait for the next tick.
pub const MAX_SHOTS: usize = 2000;
const MAX_WORK: usize = 100_000;

/// Work is counted in pixels flown, or in shots looked at. These take as long as so many.
const CONTACT_WORK: usize = 40;
pub const EDIT_WORK: usize = 200;

/// A worm is hit by what passes this near its middle, in pixels.
pub const HIT_RADIUS: u32 = 5;

/// The widest bore of a drill, in pixels.
const WIDEST_BORE: u32 = 6;

/// For so many ticks a shot cannot hit its owner, and a trigger is not armed.
pub const OWNER_GRACE: u32 = 20;
const ARMING_TICKS: u32 = 50;

/// A slower bounce than this, in pixels per tick, is not heard.
const AUDIBLE_BOUNCE: f32 = 0.6;

/// What comes of a tick's flight.
#[derive(PartialEq)]
enum Fate {
    Flies,
    Bursts,
}

/// The work of one step of a shell.
pub fn flight_work(velocity: Vector, impact: Option<Impact>) -> usize {
    let contacts = impact.map_or(0, |impact| 1 + impact.bounces as usize);
    (velocity.x.abs() + velocity.y.abs()) as usize + contacts * CONTACT_WORK
}

impl ShotRules {
    pub(crate) fn flight(&self, gravity: f32) -> Flight {
        let bounces = self.on_ground == OnGround::Bounce;
        Flight::default()
            .with_acceleration([0.0, gravity * self.gravity.get()])
            .with_bounce(if bounces { Bounce::Normal } else { Bounce::Stop })
            .with_restitution(self.bounce.get())
            .with_friction((1.0 - self.bounce.get()) * 0.6)
            .with_water_drag(0.025)
    }

    /// A velocity after one tick's thrust and drag.
    pub(crate) fn propelled(&self, velocity: Vector) -> Vector {
        let slowed = velocity * (1.0 - self.drag.per_tick());
        if self.thrust.get() > 0.0 {
            slowed.resized(slowed.length() + self.thrust.per_tick_squared())
        } else {
            slowed
        }
    }
}

impl Duel {
    /// Fires all the shots of one `kind` from `at`, along the unit vector `direction`.
    pub fn launch(&mut self, kind: usize, owner: usize, at: [i32; 2], direction: Vector) {
        let rules = &self.rules.kinds[kind].rules;
        let room = MAX_SHOTS.saturating_sub(self.state.shots.len());
        let chance = &mut self.state.chance;
        for _ in 0..room.min(rules.count.get() as usize) {
            // Scattering by the way it faces keeps left and right alike.
            let stray = chance.jitter() * rules.spread.get() * direction.x.signum();
            let speed = rules.speed.per_tick() * (1.0 - chance.share() * rules.speed_spread.get());
            let fuse = rules.fuse.ticks() as f32 * (1.0 - chance.share() * rules.fuse_spread.get());
            let velocity = direction.turned(stray.to_radians()) * speed;
            let shell = Shell::new(at, velocity).with_radius(rules.radius.get());
            let fuse = fuse as u32;
            self.state.shots.push(Shot { shell, kind, owner, age: 0, fuse, grip: Grip::None });
        }
    }

    /// What stops a shot: the ground, or only the rock in it.
    pub(crate) fn obstacles(&self, rules: &ShotRules) -> &Terrain {
        if rules.on_ground == OnGround::Pass { &self.field.bedrock } else { &self.terrain }
    }

    pub(crate) fn step_shots(&mut self) {
        let rules = self.rules.clone();
        let mut index = 0;
        let mut work = 0;
        // Splinters are added at the end, and first move in the next tick.
        for _ in 0..self.state.shots.len() {
            let mut shot = self.state.shots[index];
            let kind = &rules.kinds[shot.kind];
            let fate = if work >= MAX_WORK {
                Fate::Flies
            } else if shot.age > shot.fuse {
                Fate::Bursts
            } else {
                self.fly(&mut shot, kind, &mut work)
            };
            if fate == Fate::Bursts {
                self.state.shots.remove(index);
                work += self.burst(&shot, kind);
            } else {
                shot.age = shot.age.saturating_add(1);
                self.state.shots[index] = shot;
                index += 1;
            }
        }
    }

    /// Moves a shot, and adds to `work` what that took.
    fn fly(&mut self, shot: &mut Shot, kind: &Kind, work: &mut usize) -> Fate {
        let rules = &kind.rules;
        let mut velocity = rules.propelled(shot.shell.velocity.into());
        for effect in rules.in_flight.iter() {
            *work += self.act_in_flight(effect, shot, kind, &mut velocity);
        }
        if self.cling(shot) {
            return Fate::Flies;
        }
        let from = shot.shell.pixel;
        shot.shell.velocity = velocity.into();
        let targets = self.targets(shot, rules);
        let flight = rules.flight(self.gravity());
        let hits = flight.step_among_targets(
            self.obstacles(rules),
            &mut shot.shell,
            targets.as_flattened(),
        );
        let impact = hits.impact;
        *work += flight_work(velocity, impact);
        let met = self.meet_worms(shot, kind, &hits.passes, velocity);
        if rules.trail != Trail::None {
            self.events.push(Event::Flew { kind: shot.kind, from, to: shot.shell.pixel });
        }
        if let Some(fate) = met {
            return fate;
        }
        let Some(impact) = impact else { return Fate::Flies };
        match rules.on_ground {
            OnGround::Burst | OnGround::Pass => return Fate::Bursts,
            OnGround::Stick => shot.grip = Grip::Pixel(impact.pixel),
            // A buried mine lies in wait, and a buried grenade waits for its fuse.
            OnGround::Bounce => {
                if impact.bounces > 0 && impact.speed > AUDIBLE_BOUNCE {
                    self.events.push(Event::Bounced { at: impact.pixel });
                }
            }
            OnGround::Drill => {
                *work += EDIT_WORK;
                shot.shell.velocity = velocity.into();
                let bore =
                    Shape::circle(impact.pixel, rules.on_burst.crater_radius().min(WIDEST_BORE));
                self.excavate(shot.owner, from, |terrain, cut| terrain.carve_with(bore, cut));
                if self.terrain.spec(impact.material).is_indestructible() {
                    return Fate::Bursts;
                }
            }
        }
        Fate::Flies
    }

    /// Keeps a sticky shot on what it grips, and says whether that is still there.
    fn cling(&self, shot: &mut Shot) -> bool {
        match shot.grip {
            Grip::None => return false,
            Grip::Pixel(pixel) if self.terrain.is_solid(pixel, Layer::Shots) => {}
            Grip::Worm(index) if self.state.worms[index].is_alive() => {
                shot.shell.pixel = self.state.worms[index].centre();
            }
            _ => shot.grip = Grip::None,
        }
        shot.shell.velocity = [0.0; 2];
        shot.grip != Grip::None
    }

    /// For each worm, the disc in which a shot strikes it and the one in which it sets the shot off.
    /// Both are pierced, so that a worm behind a thin wall does not stop the shot.
    fn targets(&self, shot: &Shot, rules: &ShotRules) -> [[Target; 2]; MAX_WORMS] {
        let nothing = Target::from(Rect::default());
        let mut targets = [[nothing; 2]; MAX_WORMS];
        let is_solid = rules.damage.get() > 0 || rules.push.get() > 0.0;
        let trigger = if shot.age > ARMING_TICKS { rules.trigger.get() as u32 } else { 0 };
        for (index, worm) in self.living() {
            let is_friend = self.side_of(index) == self.side_of(shot.owner);
            // Friends do not stop each other's shots, but a rebound finds its owner.
            if !is_friend || (index == shot.owner && shot.age > OWNER_GRACE) {
                let disc = |radius| {
                    if radius > 0 { Target::disc(worm.centre(), radius).pierced() } else { nothing }
                };
                targets[index] = [disc(HIT_RADIUS * u32::from(is_solid)), disc(trigger)];
            }
        }
        targets
    }

    /// What comes of a shot that has passed some of its `targets`, if it hits a worm or is set off by one.
    fn meet_worms(
        &mut self,
        shot: &mut Shot,
        kind: &Kind,
        passes: &[Pass],
        velocity: Vector,
    ) -> Option<Fate> {
        let rules = &kind.rules;
        let is_trigger = |pass: &&Pass| pass.target % 2 == 1;
        let strike = passes.iter().filter(|pass| !is_trigger(pass)).find(|pass| {
            let centre = self.state.worms[pass.target / 2].centre();
            self.obstacles(rules).cast_ray(pass.pixel, centre, Layer::Shots).is_clear()
        });
        let pass = strike.or(passes.iter().find(is_trigger))?;
        let (index, strikes) = (pass.target / 2, strike.is_some());

        shot.shell.pixel = pass.pixel;
        if strikes {
            self.state.worms[index].body.push(velocity.resized(rules.push.per_tick()));
            self.hurt(index, rules.damage.get(), Blame::of(shot, kind));
            if rules.on_ground == OnGround::Stick {
                shot.grip = Grip::Worm(index);
                return Some(Fate::Flies);
            }
        }
        Some(Fate::Bursts)
    }
}

impl Blame {
    pub fn of(shot: &Shot, kind: &Kind) -> Self {
        Self { by: shot.owner, cause: Cause::Weapon(kind.weapon) }
    }
}
