//! Flying, bouncing, rolling and coming to rest.

use super::shell::{Blocked, Rest, Shell};
use super::vector::{GRAVITY, Vector, add_scaled, capped, dot, held_offset, held_pixel};
use crate::catalogue::fraction;
use crate::geometry::Side;
use crate::limits::MAX_BOUNCES;
use crate::material::{Layer, Material};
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

/// What a shell does when it hits.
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
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Flight {
    /// Gravity and wind. Default `[0, 0.1]`.
    pub acceleration: [f32; 2],
    /// What it does when it hits. Default [`Bounce::Normal`].
    pub bounce: Bounce,
    /// From 0 to 1: how much of its speed into a surface comes back. Default 0.5.
    pub restitution: f32,
    /// From 0 to 1, times the material's: the speed that it loses along a surface for each unit of
    /// speed that the surface turns away. It stays on slopes up to this gradient. Default 0.2.
    pub friction: f32,
    /// What is solid to it. Default [`Layer::Shots`].
    pub layer: Layer,
}

impl Default for Flight {
    fn default() -> Self {
        Self {
            acceleration: GRAVITY,
            bounce: Bounce::Normal,
            restitution: 0.5,
            friction: 0.2,
            layer: Layer::Shots,
        }
    }
}

/// A shell's first contact in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The solid pixel that it met.
    pub pixel: [i32; 2],
    /// That pixel's material.
    pub material: Material,
    /// The unit vector out of the surface, or zero if the shell is `inside`.
    pub normal: [f32; 2],
    /// Its speed into the surface, in pixels per tick. It is small while the shell rolls.
    pub speed: f32,
    /// How often it bounced in this tick. Rolling and stopping do not count.
    pub bounces: u32,
    /// Whether it began inside something solid. It then stays put, and reports so every tick.
    pub inside: bool,
}

impl Flight {
    /// Moves `shell` by one tick, and tells what it touched first. A shell that rolls or is settling
    /// touches the ground in most ticks, so play a sound only for [`Impact::bounces`].
    #[inline]
    pub fn step(&self, terrain: &Terrain, shell: &mut Shell) -> Option<Impact> {
        let (acceleration, velocity) = (capped(self.acceleration), capped(shell.velocity));
        (shell.pixel, shell.offset) = (held_pixel(shell.pixel), shell.offset.map(held_offset));
        if shell.is_blocked(terrain, [0, 0], self.layer) {
            return Some(self.bury(terrain, shell));
        }
        if let Rest::Asleep { support, acceleration: then } = shell.rest
            && (velocity, then) == ([0.0; 2], acceleration)
            && shell.is_blocked(terrain, support.outward(), self.layer)
        {
            return None;
        }

        // Moving at the mean speed over the tick puts it on its true parabola.
        shell.velocity = velocity;
        let start = *shell;
        shell.velocity = capped(add_scaled(velocity, acceleration, 0.5));
        match shell.advance(terrain, shell.velocity, self.layer) {
            Some(blocked) => Some(self.collide(terrain, shell, &start, blocked)),
            None => {
                shell.velocity = capped(add_scaled(shell.velocity, acceleration, 0.5));
                self.settle(terrain, shell, &start, None);
                None
            }
        }
    }

    #[cold]
    fn bury(&self, terrain: &Terrain, shell: &mut Shell) -> Impact {
        let pixel = shell.touched_pixel(terrain, [0, 0], self.layer);
        (shell.velocity, shell.rest) = ([0.0; 2], Rest::Moving);
        let material = terrain.material_at(pixel);
        Impact { pixel, material, normal: [0.0; 2], speed: 0.0, bounces: 0, inside: true }
    }

    /// Plays out the rest of a tick in which the shell has met something.
    fn collide(
        &self,
        terrain: &Terrain,
        shell: &mut Shell,
        start: &Shell,
        mut blocked: Blocked,
    ) -> Impact {
        let acceleration = capped(self.acceleration);
        let support = Side::leading(blocked.axis, shell.velocity[blocked.axis] > 0.0);
        let mut first = self.respond(terrain, shell, blocked.axis, false);
        let mut time = 1.0 - blocked.done;
        for _ in 1..MAX_BOUNCES {
            // Whether the slide has ended in a corner, where only the faces themselves can help.
            let cornered = self.slide(terrain, shell, blocked.axis, &mut time);
            if let Some(axis) = cornered {
                first.bounces += self.respond(terrain, shell, axis, true).bounces;
            }
            let Some(next) = shell.advance(terrain, shell.velocity.map(|v| v * time), self.layer)
            else {
                break;
            };
            time *= 1.0 - next.done;
            blocked = next;
            first.bounces += self.respond(terrain, shell, blocked.axis, cornered.is_some()).bounces;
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
        self.settle(terrain, shell, start, Some(support));
        first
    }

    /// Changes the shell's velocity for a contact on `axis`.
    fn respond(&self, terrain: &Terrain, shell: &mut Shell, axis: usize, by_face: bool) -> Impact {
        let toward = Side::leading(axis, shell.velocity[axis] > 0.0).outward();
        let pixel = shell.touched_pixel(terrain, toward, self.layer);
        let material = terrain.material_at(pixel);
        let face = toward.map(|v| -v as f32);
        let fitted =
            (self.bounce != Bounce::Axis && !by_face).then(|| self.fit(terrain, shell, axis, face));
        let normal = fitted.flatten().unwrap_or(face);
        let speed = (-dot(shell.velocity, normal)).max(0.0) + 0.0;

        let acceleration = capped(self.acceleration);
        let bounces = self.bounce != Bounce::Stop
            && speed > ROLLING_TICKS * dot(acceleration, acceleration).sqrt();
        let spec = terrain.spec(material);
        let rebound =
            if bounces { speed * fraction(self.restitution).max(spec.restitution) } else { 0.0 };
        if self.bounce == Bounce::Stop {
            shell.velocity = [0.0; 2];
        } else if speed > 0.0 {
            let along = add_scaled(shell.velocity, normal, speed);
            let sliding = dot(along, along).sqrt();
            let loss = fraction(self.friction) * spec.friction * (speed + rebound);
            let kept = if loss < sliding { 1.0 - loss / sliding } else { 0.0 };
            shell.velocity = add_scaled(along.map(|v| v * kept), normal, rebound);
        }
        Impact { pixel, material, normal, speed, bounces: u32::from(rebound > 0.0), inside: false }
    }

    /// The normal of the surface round the shell, unless it is at odds with the `face` that it hit.
    fn fit(&self, terrain: &Terrain, shell: &Shell, axis: usize, face: Vector) -> Option<Vector> {
        let normal = terrain.normal(shell.pixel, shell.radius() + FIT_RADIUS, self.layer)?;
        let agreement = dot(normal, face);
        // The riser of a gentle slope's staircase is one pixel high, and nearly square to it.
        let is_riser = || {
            let mut over = face.map(|v| -v as i32);
            over[1 - axis] = if normal[1 - axis] > 0.0 { 1 } else { -1 };
            !shell.is_blocked(terrain, over, self.layer)
        };
        (agreement >= MIN_AGREEMENT || (agreement > 0.0 && is_riser())).then_some(normal)
    }

    /// A velocity along a fitted slope can still point into the pixel that was hit. The shell then
    /// keeps it, and slips along that pixel's face to the next pixel. Gives the axis on which that
    /// was blocked in turn, if it was.
    fn slide(
        &self,
        terrain: &Terrain,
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
        if shell.is_blocked(terrain, step, self.layer) {
            return Some(1 - axis);
        }
        shell.pixel[1 - axis] += step[1 - axis];
        shell.offset[1 - axis] *= -1.0;
        None
    }

    /// Puts the shell to sleep once it has got nowhere for a while and lies on `support`.
    #[inline]
    fn settle(&self, terrain: &Terrain, shell: &mut Shell, start: &Shell, support: Option<Side>) {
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
        let support = support.filter(|side| shell.is_blocked(terrain, side.outward(), self.layer));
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
fn moved(from: &Shell, to: &Shell) -> Vector {
    [0, 1].map(|axis| {
        (to.pixel[axis] - from.pixel[axis]) as f32 + (to.offset[axis] - from.offset[axis])
    })
}
