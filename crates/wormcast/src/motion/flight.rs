//! Flying, bouncing, rolling and coming to rest.

use smallvec::SmallVec;

use super::clamps::{capped, finite, held_offset, held_pixel, resisted};
use super::immersion::Immersion;
use super::shell::{Rest, Shell};
use super::space::{Space, Touch, touched_by_disc};
use super::travel::Blocked;
use crate::geometry::{Rect, Side};
use crate::limits::MAX_BOUNCES;
use crate::material::{Layer, Material};
use crate::maths::fraction;
use crate::maths::{add_scaled, dot};
use crate::settings::settings;
use crate::terrain::Terrain;

/// How far past a shell's rim the surface is fitted, in pixels. Less is noisy, more misses bumps.
const FIT_RADIUS: u32 = 5;

/// A fitted normal is trusted on a long face only within 60° of it: further off, it is the shape
/// of something else nearby.
const MIN_AGREEMENT: f32 = 0.5;

/// An impact no faster than this many ticks' worth of acceleration is lying or rolling, not a bounce.
const ROLLING_TICKS: f32 = 2.0;

/// A shell falls asleep after this many ticks at rolling speed...
const SETTLING_TICKS: u8 = 12;

/// ...in which it has drifted by less than this many ticks' worth of acceleration.
const SETTLING_DRIFT: f32 = 0.5;

/// What a mover does when it hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Bounce {
    /// It reflects about the surface fitted to the nearby pixels, and so rolls down slopes.
    #[default]
    Normal,
    /// It flips its speed on the axis that was blocked, as in Liero.
    Axis,
    /// It stops dead in the last free pixel, as a rocket or a bullet should. Remove it then: if
    /// it is stepped on, it falls from there.
    Stop,
}

settings! {
    /// How shells move. It holds no state, so one serves any number of them.
    ///
    /// Distances are in pixels and times in ticks. A number that is not finite counts as zero.
    ///
    /// ```
    /// use wormcast::{Flight, Material, Shell, Terrain};
    ///
    /// let land = Terrain::from_fn(400, 100, |_, y| if y < 80 { Material::AIR } else { Material::DIRT })?;
    /// let mut grenade = Shell::new([20, 40], [1.5, -1.0]).with_radius(2);
    /// while !grenade.at_rest() {
    ///     if let Some(impact) = Flight::default().step(&land, &mut grenade) {
    ///         assert_eq!(impact.normal, [0.0, -1.0]);
    ///     }
    /// }
    /// assert_eq!(grenade.pixel[1], 77);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    #[derive(Copy, PartialEq)]
    pub struct Flight: Stored {
        /// Gravity and wind.
        pub acceleration: [f32; 2] = [0.0, 0.1],
        /// What the shell does when it hits.
        pub bounce: Bounce = Bounce::Normal,
        /// The share of its speed into a surface that the shell keeps in a bounce, from 0 to 1.
        pub restitution: f32 = 0.5,
        /// The coefficient of friction, from 0 to 1, which is multiplied by the material's. The shell
        /// stays on slopes up to that gradient.
        pub friction: f32 = 0.2,
        /// Which materials are solid to the shell.
        pub layer: Layer = Layer::Shots,
        /// The share of its velocity that the shell loses in each tick, from 0 to 1.
        pub drag: f32 = 0.0,
        /// The terminal velocity, if there is one.
        pub max_fall_speed: Option<f32> = None,
        /// The lift from water when fully submerged, as a multiple of gravity. Above 1 the shell floats.
        pub buoyancy: f32 = 0.0,
        /// The extra drag when fully submerged.
        pub water_drag: f32 = 0.0,
    }
}

/// A shell's first contact in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The solid pixel that it met.
    pub pixel: [i32; 2],
    /// That pixel's material, or air if it is a target's.
    pub material: Material,
    /// The place in the list of the first target that it met in this tick, even after a bounce.
    pub target: Option<usize>,
    /// The unit vector out of the surface, or zero if the shell is `inside`.
    pub normal: [f32; 2],
    /// Its speed into the surface, in pixels per tick. It is small while the shell rolls.
    pub speed: f32,
    /// How often it bounced in this tick. Rolling and stopping do not count.
    pub bounces: u32,
    /// Whether it began inside something solid. It then stays put, and reports so every tick.
    pub inside: bool,
}

impl Impact {
    fn include(&mut self, later: Self) {
        self.bounces += later.bounces;
        self.target = self.target.or(later.target);
    }
}

/// What a shell bounces about.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    /// The slope of the pixels round it.
    Fitted,
    /// The side of the pixel that it hit.
    Face,
}

impl Flight {
    /// Moves `shell` by one tick, and tells what it touched first. A shell that rolls or is settling
    /// touches the ground in most ticks, so play a sound only for [`Impact::bounces`].
    #[inline]
    pub fn step(&self, terrain: &Terrain, shell: &mut Shell) -> Option<Impact> {
        self.step_in(&Space { terrain, layer: self.layer, targets: &[] }, shell)
    }

    /// [`step`](Self::step), with `targets` solid too, such as the boxes of players. It bounces off
    /// them or stops at them anywhere along its way, and [`Impact::target`] says which it met.
    ///
    /// It passes through any that it overlaps at the start of the tick, such as its thrower's.
    pub fn step_among(
        &self,
        terrain: &Terrain,
        shell: &mut Shell,
        targets: &[Rect],
    ) -> Option<Impact> {
        shell.pixel = held_pixel(shell.pixel);
        // A bounce adds no speed, so nothing further off can be met.
        let length = |vector: [f32; 2]| dot(capped(vector), capped(vector)).sqrt();
        let way = length(shell.velocity)
            + length(self.acceleration) * (1.0 + finite(self.buoyancy).abs());
        let reach =
            Rect::of_pixel(shell.pixel).grown((way as u32).saturating_add(shell.radius() + 3));
        let is_near = |(_, area): &(usize, Rect)| {
            area.intersects(reach) && touched_by_disc(*area, shell.pixel, shell.radius()).is_none()
        };
        let near: SmallVec<[_; 8]> = targets.iter().copied().enumerate().filter(is_near).collect();
        self.step_in(&Space { terrain, layer: self.layer, targets: &near }, shell)
    }

    /// The shell after each tick to come, and what it touches then, for an aiming preview or a bot.
    ///
    /// It ends when the shell stops, rests, is buried, or leaves the map by any side but the top.
    /// That may be never, so [`take`](Iterator::take) as many ticks as its fuse has.
    pub fn path<'a>(
        &self,
        terrain: &'a Terrain,
        shell: Shell,
        targets: &'a [Rect],
    ) -> impl Iterator<Item = (Shell, Option<Impact>)> + use<'a> {
        let flight = *self;
        let mut next = Some(shell);
        std::iter::from_fn(move || {
            let mut shell = next?;
            let impact = flight.step_among(terrain, &mut shell, targets);
            let has_ended = shell.at_rest()
                || impact.is_some_and(|impact| impact.inside || flight.bounce == Bounce::Stop)
                || shell.left_map(terrain).is_some_and(|side| side != Side::Top);
            next = (!has_ended).then_some(shell);
            Some((shell, impact))
        })
    }

    #[inline(always)]
    fn step_in(&self, space: &Space, shell: &mut Shell) -> Option<Impact> {
        if self.buoyancy == 0.0 && self.water_drag == 0.0 {
            self.fly(space, shell)
        } else {
            self.swim(space, shell)
        }
    }

    #[inline(never)]
    fn swim(&self, space: &Space, shell: &mut Shell) -> Option<Impact> {
        let area = Rect::of_pixel(held_pixel(shell.pixel)).grown(shell.radius());
        let Immersion { lift, drag } =
            Immersion::of(space.terrain, area, self.buoyancy, self.water_drag);
        let [wind, gravity] = self.acceleration;
        Self { acceleration: [wind, gravity * (1.0 - lift)], drag: self.drag + drag, ..*self }
            .fly(space, shell)
    }

    #[inline(always)]
    fn fly(&self, space: &Space, shell: &mut Shell) -> Option<Impact> {
        let acceleration = capped(self.acceleration);
        let mut velocity = capped(shell.velocity);
        shell.pixel = held_pixel(shell.pixel);
        shell.offset = shell.offset.map(held_offset);
        if space.blocks(shell, [0, 0]) {
            return Some(self.bury(space, shell));
        }
        if let Rest::Asleep { support, acceleration: then } = shell.rest
            && (velocity, then) == ([0.0; 2], acceleration)
            && self.is_held(space, shell, support)
        {
            return None;
        }
        if self.drag != 0.0 || self.max_fall_speed.is_some() {
            // This tick's gravity is still to come.
            velocity = resisted(
                velocity,
                self.drag,
                self.max_fall_speed.map(|most| most - acceleration[1]),
            );
        }

        // Moving at the mean speed over the tick puts it on its true parabola.
        shell.velocity = velocity;
        let start = *shell;
        shell.velocity = capped(add_scaled(velocity, acceleration, 0.5));
        match shell.advance(space, shell.velocity) {
            Some(blocked) => Some(self.collide(space, shell, &start, blocked)),
            None => {
                shell.velocity = capped(add_scaled(shell.velocity, acceleration, 0.5));
                self.settle(space, shell, &start, None);
                None
            }
        }
    }

    /// Whether a shell lies against its `support`, and against something the way that it is pulled
    /// most. A wall that wind holds it to is not enough.
    fn is_held(&self, space: &Space, shell: &Shell, support: Side) -> bool {
        space.blocks(shell, support.outward())
            && self.pulls()[0].is_none_or(|side| space.blocks(shell, side.outward()))
    }

    /// The sides toward which it is pulled, the stronger first.
    fn pulls(&self) -> [Option<Side>; 2] {
        let pull = capped(self.acceleration);
        let axes = if pull[0].abs() > pull[1].abs() { [0, 1] } else { [1, 0] };
        axes.map(|axis| (pull[axis] != 0.0).then(|| Side::leading(axis, pull[axis] > 0.0)))
    }

    #[cold]
    fn bury(&self, space: &Space, shell: &mut Shell) -> Impact {
        let Touch { pixel, material, .. } = space.touch(shell, [0, 0]);
        shell.velocity = [0.0; 2];
        shell.rest = Rest::Moving;
        Impact {
            pixel,
            material,
            target: None,
            normal: [0.0; 2],
            speed: 0.0,
            bounces: 0,
            inside: true,
        }
    }

    /// Plays out the rest of a tick in which the shell has met something.
    fn collide(
        &self,
        space: &Space,
        shell: &mut Shell,
        start: &Shell,
        mut blocked: Blocked,
    ) -> Impact {
        let acceleration = capped(self.acceleration);
        let support = Side::leading(blocked.axis, shell.velocity[blocked.axis] > 0.0);
        let mut first = self.respond(space, shell, blocked.axis, Surface::Fitted);
        let mut time = 1.0 - blocked.done;
        for _ in 1..MAX_BOUNCES {
            // Whether the slide has ended in a corner, where only the faces themselves can help.
            let cornered = self.slide(space, shell, blocked.axis, &mut time);
            if let Some(axis) = cornered {
                first.include(self.respond(space, shell, axis, Surface::Face));
            }
            let Some(next) = shell.advance(space, shell.velocity.map(|v| v * time)) else {
                break;
            };
            time *= 1.0 - next.done;
            blocked = next;
            let surface = if cornered.is_some() { Surface::Face } else { Surface::Fitted };
            first.include(self.respond(space, shell, blocked.axis, surface));
        }
        if self.bounce != Bounce::Stop {
            shell.velocity = capped(add_scaled(shell.velocity, acceleration, 0.5));
        }

        // It may keep no more speed than it had, plus what the way down has given it.
        let allowed =
            dot(start.velocity, start.velocity) + 2.0 * dot(acceleration, moved(start, shell));
        let has = dot(shell.velocity, shell.velocity);
        if has > allowed.max(0.0) {
            shell.velocity = add_scaled([0.0; 2], shell.velocity, (allowed.max(0.0) / has).sqrt());
        }
        self.settle(space, shell, start, Some(support));
        first
    }

    /// Changes the shell's velocity for a contact on `axis`.
    fn respond(&self, space: &Space, shell: &mut Shell, axis: usize, surface: Surface) -> Impact {
        let toward = Side::leading(axis, shell.velocity[axis] > 0.0).outward();
        let Touch { pixel, material, target } = space.touch(shell, toward);
        let face = toward.map(|v| -v as f32);
        let fitted =
            (self.bounce != Bounce::Axis && surface == Surface::Fitted && target.is_none())
                .then(|| self.fit(space, shell, axis, face));
        let normal = fitted.flatten().unwrap_or(face);
        let speed = (-dot(shell.velocity, normal)).max(0.0) + 0.0;

        let acceleration = capped(self.acceleration);
        let bounces = self.bounce != Bounce::Stop
            && speed > ROLLING_TICKS * dot(acceleration, acceleration).sqrt();
        let spec = space.terrain.spec(material);
        let grip = if target.is_some() { 1.0 } else { spec.friction };
        let rebound =
            if bounces { speed * fraction(self.restitution).max(spec.restitution) } else { 0.0 };
        if self.bounce == Bounce::Stop {
            shell.velocity = [0.0; 2];
        } else if speed > 0.0 {
            let along = add_scaled(shell.velocity, normal, speed);
            let sliding = dot(along, along).sqrt();
            let loss = fraction(self.friction) * grip * (speed + rebound);
            let kept = if loss < sliding { 1.0 - loss / sliding } else { 0.0 };
            shell.velocity = add_scaled(along.map(|v| v * kept), normal, rebound);
        }
        Impact {
            pixel,
            material,
            target,
            normal,
            speed,
            bounces: u32::from(rebound > 0.0),
            inside: false,
        }
    }

    /// The normal of the surface round the shell, unless it is at odds with the `face` that it hit.
    fn fit(&self, space: &Space, shell: &Shell, axis: usize, face: [f32; 2]) -> Option<[f32; 2]> {
        let normal = space.terrain.normal(shell.pixel, shell.radius() + FIT_RADIUS, self.layer)?;
        let agreement = dot(normal, face);
        // The riser of a gentle slope's staircase is one pixel high, and nearly square to it.
        let is_riser = || {
            let mut over = face.map(|v| -v as i32);
            over[1 - axis] = if normal[1 - axis] > 0.0 { 1 } else { -1 };
            !space.blocks(shell, over)
        };
        (agreement >= MIN_AGREEMENT || (agreement > 0.0 && is_riser())).then_some(normal)
    }

    /// A velocity along a fitted slope can still point into the pixel that was hit. The shell then
    /// keeps it, and slips along that pixel's face to the next pixel. Gives the axis on which that
    /// was blocked in turn, if it was.
    fn slide(
        &self,
        space: &Space,
        shell: &mut Shell,
        axis: usize,
        time: &mut f32,
    ) -> Option<usize> {
        if shell.velocity[axis] * shell.offset[axis] <= 0.0 {
            return None;
        }
        let speed = shell.velocity[1 - axis];
        if speed == 0.0 {
            return Some(axis);
        }
        let room = 0.5 - shell.offset[1 - axis] * speed.signum();
        if speed.abs() * *time <= room {
            shell.offset[1 - axis] = held_offset(shell.offset[1 - axis] + speed * *time);
            *time = 0.0;
            return None;
        }
        *time -= room / speed.abs();
        shell.offset[1 - axis] = 0.5 * speed.signum();
        let step = Side::leading(1 - axis, speed > 0.0).outward();
        if space.blocks(shell, step) {
            return Some(1 - axis);
        }
        shell.pixel[1 - axis] += step[1 - axis];
        shell.offset[1 - axis] *= -1.0;
        None
    }

    /// Puts the shell to sleep once it has got nowhere for a while and lies on `support`.
    #[inline]
    fn settle(&self, space: &Space, shell: &mut Shell, start: &Shell, support: Option<Side>) {
        let acceleration = capped(self.acceleration);
        let pull = dot(acceleration, acceleration);
        if dot(shell.velocity, shell.velocity) > pull * ROLLING_TICKS * ROLLING_TICKS {
            shell.rest = Rest::Moving;
            return;
        }
        let (ticks, drift) = match shell.rest {
            Rest::Settling { ticks, drift } => {
                (ticks.saturating_add(1), add_scaled(drift, moved(start, shell), 1.0))
            }
            _ => (0, [0.0; 2]),
        };
        // It remembers a wall that wind holds it to, so that it wakes if either that or its floor goes.
        let wall = support.and(self.pulls()[1]).filter(|side| space.blocks(shell, side.outward()));
        let support = wall.or(support).filter(|&side| self.is_held(space, shell, side));
        shell.rest = match support {
            Some(support) if ticks >= SETTLING_TICKS || pull == 0.0 => {
                if dot(drift, drift) > pull * SETTLING_DRIFT * SETTLING_DRIFT {
                    Rest::Moving
                } else {
                    shell.velocity = [0.0; 2];
                    Rest::Asleep { support, acceleration }
                }
            }
            _ => Rest::Settling { ticks, drift },
        };
    }
}

#[inline]
fn moved(from: &Shell, to: &Shell) -> [f32; 2] {
    [0, 1].map(|axis| {
        (to.pixel[axis] - from.pixel[axis]) as f32 + (to.offset[axis] - from.offset[axis])
    })
}
