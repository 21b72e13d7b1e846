//! The arithmetic of movers: only operations that IEEE 754 defines exactly, and all of them the
//! same to the left as to the right.

use crate::limits::MAX_SPEED;

pub type Vector = [f32; 2];

pub const GRAVITY: Vector = [0.0, 0.1];

const MAX_DISTANCE: i32 = 1 << 30;

#[inline]
pub fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
pub fn add_scaled(a: Vector, b: Vector, scale: f32) -> Vector {
    [a[0] + b[0] * scale, a[1] + b[1] * scale]
}

#[inline]
pub fn finite(value: f32) -> f32 {
    if value.is_finite() { value + 0.0 } else { 0.0 }
}

#[inline]
pub fn capped(vector: Vector) -> Vector {
    if vector[0].abs() <= MAX_SPEED && vector[1].abs() <= MAX_SPEED {
        return vector.map(|v| v + 0.0);
    }
    let vector = vector.map(finite);
    let longest = vector[0].abs().max(vector[1].abs()).max(MAX_SPEED);
    vector.map(|v| v / longest * MAX_SPEED + 0.0)
}

#[inline]
pub fn held_pixel(pixel: [i32; 2]) -> [i32; 2] {
    pixel.map(|v| v.clamp(-MAX_DISTANCE, MAX_DISTANCE))
}

#[inline]
pub fn held_offset(offset: f32) -> f32 {
    if offset.abs() <= 0.5 { offset + 0.0 } else { finite(offset).clamp(-0.5, 0.5) }
}

#[inline]
pub fn crossings(offset: f32) -> i32 {
    let whole = offset as i32;
    let rest = offset - whole as f32;
    whole + i32::from(rest > 0.5) - i32::from(rest < -0.5)
}
