//! Projectile physics: flying, bouncing, rolling and coming to rest.

use super::clamps::{apply_drag, clamped_offset, clamped_pixel, clamped_velocity};
use super::immersion::Immersion;
use super::obstacles::{Obstacles, Touch};
use super::shell::{Rest, Shell};
use super::travel::Blocked;
use crate::geometry::{Rect, Side};
use crate::limits::MAX_BOUNCES;
use crate::material::{Layer, Material};
use crate::maths::fraction;
use crate::maths::{add_scaled, dot};
use crate::settings::settings;
use crate::terrain::Terrain;

/// How far beyond a shell's radius the surface normal is sampled, in pixels. A smaller value is
/// noisy, and a larger one misses bumps.
const FIT_RADIUS: u32 = 5;

/// On a long face, a sampled normal is used only if it is within 60° of the face's normal (this is
/// cos 60°). A larger angle comes from other ground nearby.
const MIN_AGREEMENT: f32 = 0.5;

/// An impact no faster than the speed gained in this many ticks counts as resting or rolling, not
/// as a bounce.
const ROLLING_TICKS: f32 = 2.0;

/// A shell falls asleep after this many ticks at rolling speed, if it has not drifted too far.
const SLEEP_TICKS: u8 = 12;

/// The most that a shell may drift during `SLEEP_TICKS` and still fall asleep, as a multiple of the
/// acceleration.
const SLEEP_DRIFT: f32 = 0.5;

/// How a shell or a body responds to a collision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Bounce {
    /// Reflects the velocity about the surface normal of the nearby pixels, so a shell rolls down
    /// slopes.
    #[default]
    Normal,
    /// Reverses the velocity on the blocked axis, as in Liero.
    Axis,
    /// Stops in the last free pixel, as a rocket or a bullet should. Remove the shell at that
    /// point: if you keep stepping it, it falls from there.
    Stop,
}

settings! {
    /// The settings for projectile physics, which move [`Shell`]s. A `Flight` holds no state, so
    /// one can move any number of shells.
    ///
    /// Distances are in pixels and times are in ticks. A number that is not finite counts as zero.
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
        pub buoyancy: f32 = 0.4,
        /// The extra drag when fully submerged.
        pub water_drag: f32 = 0.05,
    }
}

/// A shell's first contact in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The solid pixel that the shell hit.
    pub pixel: [i32; 2],
    /// The material of that pixel, or air if the shell hit a target.
    pub material: Material,
    /// The index in `targets` of the first target that the shell hit in this tick, even if it hit
    /// that target after a bounce.
    pub target: Option<usize>,
    /// The unit surface normal, or zero if the shell is [`inside`](Self::inside).
    pub normal: [f32; 2],
    /// The shell's speed into the surface, in pixels per tick. It is small while the shell rolls.
    pub speed: f32,
    /// The number of bounces in this tick. Rolling and stopping do not count.
    pub bounces: u32,
    /// Whether the shell started the tick inside something solid. If so, it does not move, and
    /// every step reports this.
    pub inside: bool,
}

impl Impact {
    fn include(&mut self, later: Self) {
        self.bounces += later.bounces;
        self.target = self.target.or(later.target);
    }
}

/// Which normal a shell bounces about.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    /// The normal sampled from the surrounding pixels.
    Fitted,
    /// The normal of the pixel face that the shell hit.
    Face,
}

impl Flight {
    /// Advances `shell` by one tick, and returns its first contact, if any.
    ///
    /// A shell that is rolling or coming to rest touches the ground in most ticks, so play a bounce
    /// sound only if [`Impact::bounces`] is not zero.
    #[inline]
    pub fn step(&self, terrain: &Terrain, shell: &mut Shell) -> Option<Impact> {
        self.step_in(&Obstacles::ground(terrain, self.layer), shell)
    }

    #[inline(always)]
    pub(super) fn step_in(&self, obstacles: &Obstacles, shell: &mut Shell) -> Option<Impact> {
        match self.immersion(obstacles.terrain, shell) {
            Some(immersion) => self.sink(obstacles, shell, immersion),
            None => self.fly(obstacles, shell),
        }
    }

    #[inline(always)]
    pub(super) fn immersion(&self, terrain: &Terrain, shell: &Shell) -> Option<Immersion> {
        let area = Rect::of_pixel(clamped_pixel(shell.pixel)).grown(shell.radius());
        Immersion::of(terrain, area, self.buoyancy, self.water_drag)
    }

    #[inline(never)]
    fn sink(
        &self,
        obstacles: &Obstacles,
        shell: &mut Shell,
        Immersion { lift, drag, .. }: Immersion,
    ) -> Option<Impact> {
        let [wind, gravity] = self.acceleration;
        Self { acceleration: [wind, gravity * (1.0 - lift)], drag: self.drag + drag, ..*self }
            .fly(obstacles, shell)
    }

    #[inline(always)]
    fn fly(&self, obstacles: &Obstacles, shell: &mut Shell) -> Option<Impact> {
        let acceleration = clamped_velocity(self.acceleration);
        let mut velocity = clamped_velocity(shell.velocity);
        shell.pixel = clamped_pixel(shell.pixel);
        shell.offset = shell.offset.map(clamped_offset);
        if obstacles.blocks(shell, [0, 0]) {
            return Some(self.stop_inside(obstacles, shell));
        }
        if let Rest::Asleep { support, acceleration: then } = shell.rest
            && (velocity, then) == ([0.0; 2], acceleration)
            && self.is_supported(obstacles, shell, support)
        {
            return None;
        }
        if self.drag != 0.0 || self.max_fall_speed.is_some() {
            // Leave room under the limit for this tick's gravity, which is added below.
            velocity = apply_drag(
                velocity,
                self.drag,
                self.max_fall_speed.map(|most| most - acceleration[1]),
            );
        }

        // Moving at the tick's average velocity keeps the shell on an exact parabola.
        shell.velocity = velocity;
        let start = *shell;
        shell.velocity = clamped_velocity(add_scaled(velocity, acceleration, 0.5));
        match shell.advance(obstacles, shell.velocity) {
            Some(blocked) => Some(self.collide(obstacles, shell, &start, blocked)),
            None => {
                shell.velocity = clamped_velocity(add_scaled(shell.velocity, acceleration, 0.5));
                self.update_sleep(obstacles, shell, &start, None);
                None
            }
        }
    }

    /// Returns whether the shell touches something both on its `support` side and in the main
    /// direction of acceleration. A wall that only wind presses it against is not enough.
    fn is_supported(&self, obstacles: &Obstacles, shell: &Shell, support: Side) -> bool {
        obstacles.blocks(shell, support.outward())
            && self.pulls()[0].is_none_or(|side| obstacles.blocks(shell, side.outward()))
    }

    /// Returns the sides toward which the acceleration points, the stronger component first.
    fn pulls(&self) -> [Option<Side>; 2] {
        let pull = clamped_velocity(self.acceleration);
        let axes = if pull[0].abs() > pull[1].abs() { [0, 1] } else { [1, 0] };
        axes.map(|axis| (pull[axis] != 0.0).then(|| Side::leading(axis, pull[axis] > 0.0)))
    }

    #[cold]
    fn stop_inside(&self, obstacles: &Obstacles, shell: &mut Shell) -> Impact {
        let Touch { pixel, material, .. } = obstacles.touch(shell, [0, 0]);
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

    /// Simulates the rest of a tick after the shell's first contact.
    fn collide(
        &self,
        obstacles: &Obstacles,
        shell: &mut Shell,
        start: &Shell,
        mut blocked: Blocked,
    ) -> Impact {
        let acceleration = clamped_velocity(self.acceleration);
        let support = Side::leading(blocked.axis, shell.velocity[blocked.axis] > 0.0);
        let mut first = self.respond(obstacles, shell, blocked.axis, Surface::Fitted);
        let mut time = 1.0 - blocked.done;
        for _ in 1..MAX_BOUNCES {
            // If the slide ends in a corner, the sampled normal is no use, so bounce off the pixel
            // faces.
            let cornered = self.slide(obstacles, shell, blocked.axis, &mut time);
            if let Some(axis) = cornered {
                first.include(self.respond(obstacles, shell, axis, Surface::Face));
            }
            let Some(next) = shell.advance(obstacles, shell.velocity.map(|v| v * time)) else {
                break;
            };
            time *= 1.0 - next.done;
            blocked = next;
            let surface = if cornered.is_some() { Surface::Face } else { Surface::Fitted };
            first.include(self.respond(obstacles, shell, blocked.axis, surface));
        }
        if self.bounce != Bounce::Stop {
            shell.velocity = clamped_velocity(add_scaled(shell.velocity, acceleration, 0.5));
        }

        // Conserve energy: cap the speed at the starting speed plus what the fall has added.
        let allowed =
            dot(start.velocity, start.velocity) + 2.0 * dot(acceleration, moved(start, shell));
        let has = dot(shell.velocity, shell.velocity);
        if has > allowed.max(0.0) {
            shell.velocity = add_scaled([0.0; 2], shell.velocity, (allowed.max(0.0) / has).sqrt());
        }
        self.update_sleep(obstacles, shell, start, Some(support));
        first
    }

    /// Changes the shell's velocity for a contact on `axis`.
    fn respond(
        &self,
        obstacles: &Obstacles,
        shell: &mut Shell,
        axis: usize,
        surface: Surface,
    ) -> Impact {
        let toward = Side::leading(axis, shell.velocity[axis] > 0.0).outward();
        let Touch { pixel, material, target, normal } = obstacles.touch(shell, toward);
        let face = toward.map(|v| -v as f32);
        let fit = || match target {
            Some(_) => normal.filter(|&normal| dot(normal, face) > 0.0),
            None => self.sample_normal(obstacles, shell, axis, face),
        };
        let fitted = (self.bounce != Bounce::Axis && surface == Surface::Fitted).then(fit);
        let normal = fitted.flatten().unwrap_or(face);
        let speed = (-dot(shell.velocity, normal)).max(0.0) + 0.0;

        let acceleration = clamped_velocity(self.acceleration);
        let bounces = self.bounce != Bounce::Stop
            && speed > ROLLING_TICKS * dot(acceleration, acceleration).sqrt();
        let spec = obstacles.terrain.spec(material);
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

    /// Returns the sampled surface normal at the shell, or `None` if it disagrees with the `face`
    /// that was hit.
    fn sample_normal(
        &self,
        obstacles: &Obstacles,
        shell: &Shell,
        axis: usize,
        face: [f32; 2],
    ) -> Option<[f32; 2]> {
        let normal =
            obstacles.terrain.normal(shell.pixel, shell.radius() + FIT_RADIUS, self.layer)?;
        // A slow shell could otherwise hang on a wall, by a slope that is fitted to the ground round it.
        let pull = clamped_velocity(self.acceleration);
        let is_slow =
            dot(shell.velocity, shell.velocity) <= dot(pull, pull) * ROLLING_TICKS * ROLLING_TICKS;
        if is_slow && self.pulls()[0].is_some_and(|down| !obstacles.blocks(shell, down.outward())) {
            return None;
        }
        let agreement = dot(normal, face);
        // A gentle slope is a staircase of one-pixel risers, whose faces are nearly perpendicular
        // to the slope.
        let is_riser = || {
            let mut over = face.map(|v| -v as i32);
            over[1 - axis] = if normal[1 - axis] > 0.0 { 1 } else { -1 };
            !obstacles.blocks(shell, over)
        };
        (agreement >= MIN_AGREEMENT || (agreement > 0.0 && is_riser())).then_some(normal)
    }

    /// Slides the shell along the face that it hit to the next pixel, keeping its velocity. This is
    /// needed because a velocity along the sampled slope can still point into that face. Returns
    /// the axis on which the slide was blocked, if it was.
    fn slide(
        &self,
        obstacles: &Obstacles,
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
            shell.offset[1 - axis] = clamped_offset(shell.offset[1 - axis] + speed * *time);
            *time = 0.0;
            return None;
        }
        *time -= room / speed.abs();
        shell.offset[1 - axis] = 0.5 * speed.signum();
        let step = Side::leading(1 - axis, speed > 0.0).outward();
        if obstacles.blocks(shell, step) {
            return Some(1 - axis);
        }
        shell.pixel[1 - axis] += step[1 - axis];
        shell.offset[1 - axis] *= -1.0;
        obstacles.visit(shell);
        None
    }

    /// Puts the shell to sleep once it has barely moved for `SLEEP_TICKS` and rests on `support`.
    #[inline]
    fn update_sleep(
        &self,
        obstacles: &Obstacles,
        shell: &mut Shell,
        start: &Shell,
        support: Option<Side>,
    ) {
        let acceleration = clamped_velocity(self.acceleration);
        let pull = dot(acceleration, acceleration);
        if dot(shell.velocity, shell.velocity) > pull * ROLLING_TICKS * ROLLING_TICKS {
            shell.rest = Rest::Moving;
            return;
        }
        let (ticks, drift) = match shell.rest {
            Rest::Slowing { ticks, drift } => {
                (ticks.saturating_add(1), add_scaled(drift, moved(start, shell), 1.0))
            }
            _ => (0, [0.0; 2]),
        };
        // Remember a wall that wind presses the shell against, so that it wakes if either the wall
        // or the floor is removed.
        let wall =
            support.and(self.pulls()[1]).filter(|side| obstacles.blocks(shell, side.outward()));
        let support = wall.or(support).filter(|&side| self.is_supported(obstacles, shell, side));
        shell.rest = match support {
            Some(support) if ticks >= SLEEP_TICKS || pull == 0.0 => {
                if dot(drift, drift) > pull * SLEEP_DRIFT * SLEEP_DRIFT {
                    Rest::Moving
                } else {
                    shell.velocity = [0.0; 2];
                    Rest::Asleep { support, acceleration }
                }
            }
            _ => Rest::Slowing { ticks, drift },
        };
    }
}

#[inline]
fn moved(from: &Shell, to: &Shell) -> [f32; 2] {
    [0, 1].map(|axis| {
        (to.pixel[axis] - from.pixel[axis]) as f32 + (to.offset[axis] - from.offset[axis])
    })
}
