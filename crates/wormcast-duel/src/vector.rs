//! Vectors, the same on every platform.

use std::ops::{Add, Mul, Sub};

/// A direction, a velocity or a way between pixels. Its y points down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

impl Vector {
    /// No way at all.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// From its parts.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The way between two pixels. Floats keep far-off ones from overflowing.
    pub fn between(from: [i32; 2], to: [i32; 2]) -> Self {
        Self::new(to[0] as f32 - from[0] as f32, to[1] as f32 - from[1] as f32)
    }

    /// The unit vector that is `degrees` above level, to the side of the sign of `facing`.
    pub fn aimed(degrees: f32, facing: f32) -> Self {
        let rightward = Self::new(1.0, 0.0).turned(-degrees);
        Self::new(rightward.x * facing.signum(), rightward.y)
    }

    /// How long it is.
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// This at another length. Zero stays zero.
    pub fn resized(self, length: f32) -> Self {
        self * (length / self.length().max(1e-6))
    }

    /// This, turned clockwise on screen.
    pub fn turned(self, degrees: f32) -> Self {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// This, turned toward `other` by no more than `degrees`.
    pub fn turned_toward(self, other: Self, degrees: f32) -> Self {
        let off = libm::atan2f(self.x * other.y - self.y * other.x, self.dot(other));
        self.turned(off.to_degrees().clamp(-degrees, degrees))
    }

    /// The degrees by which it points above level, whether left or right.
    pub fn elevation(self) -> f32 {
        libm::atan2f(-self.y, self.x.abs()).to_degrees()
    }

    /// The pixel that is this far from `pixel`.
    pub fn beyond(self, [x, y]: [i32; 2]) -> [i32; 2] {
        [x.saturating_add(self.x.round() as i32), y.saturating_add(self.y.round() as i32)]
    }
}

/// The pixel on the line from `from` to `to` that is nearest to `point`.
pub fn nearest_on_line(from: [i32; 2], to: [i32; 2], point: [i32; 2]) -> [i32; 2] {
    let line = Vector::between(from, to);
    let share = Vector::between(from, point).dot(line) / line.dot(line).max(1.0);
    (line * share.clamp(0.0, 1.0)).beyond(from)
}

impl From<[f32; 2]> for Vector {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vector> for [f32; 2] {
    fn from(vector: Vector) -> Self {
        [vector.x, vector.y]
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
