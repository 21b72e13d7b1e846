//! Clamping the state of bodies and shells to finite, safe ranges. Every operation here is exactly
//! defined by IEEE 754, and is symmetric between left and right.

use crate::limits::MAX_SPEED;
use crate::maths::fraction;

/// Positions are clamped to this distance from the origin, so that no step overflows.
const MAX_DISTANCE: i32 = 1 << 30;

/// Returns `value`, or zero if it is not finite. Adding zero also turns negative zero into zero.
#[inline]
pub fn finite(value: f32) -> f32 {
    if value.is_finite() { value + 0.0 } else { 0.0 }
}

/// Returns `vector` made finite, and scaled down if necessary so that neither component exceeds
/// `MAX_SPEED`.
#[inline]
pub fn clamped_velocity(vector: [f32; 2]) -> [f32; 2] {
    if vector[0].abs() <= MAX_SPEED && vector[1].abs() <= MAX_SPEED {
        return vector.map(|v| v + 0.0);
    }
    let vector = vector.map(finite);
    let longest = vector[0].abs().max(vector[1].abs()).max(MAX_SPEED);
    vector.map(|v| v / longest * MAX_SPEED + 0.0)
}

#[inline]
pub fn clamped_pixel(pixel: [i32; 2]) -> [i32; 2] {
    pixel.map(|v| v.clamp(-MAX_DISTANCE, MAX_DISTANCE))
}

/// Clamps an offset from a pixel's centre to between -0.5 and 0.5.
#[inline]
pub fn clamped_offset(offset: f32) -> f32 {
    if offset.abs() <= 0.5 { offset + 0.0 } else { finite(offset).clamp(-0.5, 0.5) }
}

/// Returns the signed number of pixel edges that an offset from a pixel's centre crosses. An offset
/// exactly on an edge has not crossed it.
#[inline]
pub fn crossings(offset: f32) -> i32 {
    let whole = offset as i32;
    let rest = offset - whole as f32;
    whole + i32::from(rest > 0.5) - i32::from(rest < -0.5)
}

/// Applies one tick of `drag` to `velocity`, and clamps the downward speed to `max_fall`.
#[inline]
pub fn apply_drag(velocity: [f32; 2], drag: f32, max_fall: Option<f32>) -> [f32; 2] {
    let kept = 1.0 - fraction(drag);
    clamped_fall(velocity.map(|v| v * kept + 0.0), max_fall)
}

#[inline]
pub fn clamped_fall([x, y]: [f32; 2], max_fall: Option<f32>) -> [f32; 2] {
    [x, max_fall.map_or(y, |most| y.min(finite(most).max(0.0)))]
}

/// Splits a position into the nearest whole pixel and the sub-pixel offset from that pixel.
pub fn split(position: [f32; 2]) -> ([i32; 2], [f32; 2]) {
    let position = position.map(|v| finite(v).clamp(-MAX_DISTANCE as f32, MAX_DISTANCE as f32));
    let pixel = position.map(crossings);
    (pixel, [0, 1].map(|axis| clamped_offset(position[axis] - pixel[axis] as f32)))
}
