//! Flying, bouncing, rolling and coming to rest.

use super::shell::{Blocked, Rest, Shell};
use super::vector::{GRAVITY, Vector, add_scaled, capped, dot, held_offset, held_pixel};
use crate::catalogue::fraction;
use crate::geometry::Side;
use crate::limits::MAX_BOUNCES;
use crate::material::{Layer, Material};
use crate::terrain::Terrain;

const FIT_RADIUS: u32 = 5;

const MIN_AGREEMENT: f32 = 0.5;

const ROLLING_TICKS: f32 = 2.0;

const SETTLING_TICKS: u8 = 12;

const SETTLING_DRIFT: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bounce {
    #[default]
    Normal,
    Axis,
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    pub acceleration: [f32; 2],
    pub bounce: Bounce,
    pub restitution: f32,
    pub friction: f32,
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

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    pub pixel: [i32; 2],
    pub material: Material,
    pub normal: [f32; 2],
    pub speed: f32,
    pub bounces: u32,
    pub inside: bool,
}

impl Flight {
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

    fn fit(&self, terrain: &Terrain, shell: &Shell, axis: usize, face: Vector) -> Option<Vector> {
        let normal = terrain.normal(shell.pixel, shell.radius() + FIT_RADIUS, self.layer)?;
        let pull = capped(self.acceleration);
        let is_slow =
            dot(shell.velocity, shell.velocity) <= dot(pull, pull) * ROLLING_TICKS * ROLLING_TICKS;
        if is_slow && !shell.is_blocked(terrain, [0, 1], self.layer) {
            return None;
        }
        let agreement = dot(normal, face);
        // The riser of a gentle slope's staircase is one pixel high, and nearly square to it.
        let is_riser = || {
            let mut over = face.map(|v| -v as i32);
            over[1 - axis] = if normal[1 - axis] > 0.0 { 1 } else { -1 };
            !shell.is_blocked(terrain, over, self.layer)
        };
        (agreement >= MIN_AGREEMENT || (agreement > 0.0 && is_riser())).then_some(normal)
    }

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
