//! A point or a direction on the map, to a fraction of a pixel.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub [f32; 2]);

impl Point {
    pub fn of_corner(corner: [i32; 2]) -> Self {
        Self(corner.map(|v| v as f32))
    }

    pub fn pixel(self) -> [i32; 2] {
        self.0.map(|v| v.floor() as i32)
    }

    pub fn dot(self, other: Self) -> f32 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1]
    }

    pub fn unit(self) -> Self {
        let length = self.dot(self).sqrt();
        Self(self.0.map(|v| v / length))
    }

    /// The unit vector to the right of this direction, as seen on screen.
    pub fn rightward(self) -> Self {
        let [x, y] = self.0;
        Self([-y, x]).unit()
    }

    /// This, turned clockwise on screen.
    pub fn turned(self, angle: f32) -> Self {
        let (sin, cos) = crate::maths::sin_cos(angle);
        let [x, y] = self.0;
        Self([x * cos - y * sin, x * sin + y * cos])
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|v| v * factor))
    }
}
