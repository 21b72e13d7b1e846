//! A 2D vector with sub-pixel precision.

use std::ops::{Add, Div, Mul, Sub};

use super::trigonometry::sin_cos;

/// The length in pixels below which a vector has no reliable direction.
const MIN_LENGTH: f32 = 1e-6;

/// A 2D point, velocity or direction. The y axis points down.
///
/// The library's functions take and return plain `[f32; 2]` arrays, which convert to and from
/// `Vector`.
///
/// ```
/// use wormcast::Shell;
/// use wormcast::maths::Vector;
///
/// let aim = Vector::between([20, 60], [50, 20]).resized(5.0);
/// assert_eq!(Shell::new([20, 60], aim).velocity, [3.0, -4.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vector {
    /// The horizontal component. Positive is to the right.
    pub x: f32,
    /// The vertical component. Positive is down.
    pub y: f32,
}

impl Vector {
    /// The zero vector.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// Creates a vector from its components.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Returns the vector from one pixel to another.
    #[inline]
    pub fn between(from: [i32; 2], to: [i32; 2]) -> Self {
        // Subtracting as floats keeps distant pixels from overflowing.
        Self::corner_of(to) - Self::corner_of(from)
    }

    /// Returns the top left corner of a pixel.
    #[inline]
    pub fn corner_of([x, y]: [i32; 2]) -> Self {
        Self::new(x as f32, y as f32)
    }

    /// Returns the pixel that contains this point.
    #[inline]
    pub fn pixel(self) -> [i32; 2] {
        // `floor` is a call into the C library on x86-64.
        let floor =
            |value: f32| (value as i32).saturating_sub((value as i32 as f32 > value).into());
        [floor(self.x), floor(self.y)]
    }

    /// Returns `pixel` moved by this vector, rounded to whole pixels.
    #[inline]
    pub fn beyond(self, [x, y]: [i32; 2]) -> [i32; 2] {
        [x.saturating_add(self.x.round() as i32), y.saturating_add(self.y.round() as i32)]
    }

    /// Returns the vector's length.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// Returns the dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Returns a vector of the same direction and the given length. Zero stays zero.
    #[must_use]
    #[inline]
    pub fn resized(self, length: f32) -> Self {
        self * (length / self.length().max(MIN_LENGTH))
    }

    /// Returns the vector rotated by `angle` radians, clockwise on screen.
    #[must_use]
    #[inline]
    pub fn turned(self, angle: f32) -> Self {
        let (sin, cos) = sin_cos(angle);
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

/// [`Vector::dot`] for the arrays in which movers keep their state.
#[inline]
pub(crate) fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    Vector::from(a).dot(b.into())
}

/// Returns `a + b * scale` for vectors stored as arrays.
#[inline]
pub(crate) fn add_scaled(a: [f32; 2], b: [f32; 2], scale: f32) -> [f32; 2] {
    (Vector::from(a) + Vector::from(b) * scale).into()
}

impl From<[f32; 2]> for Vector {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vector> for [f32; 2] {
    #[inline]
    fn from(vector: Vector) -> Self {
        [vector.x, vector.y]
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vector {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}
