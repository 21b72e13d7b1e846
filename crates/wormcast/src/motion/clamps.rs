//! Keeping movers' numbers finite and in range. Every operation here is one that IEEE 754 defines
//! exactly, and treats left and right alike.

use crate::limits::MAX_SPEED;
use crate::maths::fraction;

/// Movers are held this near the origin, so that no step overflows.
const MAX_DISTANCE: i32 = 1 << 30;

/// Zero for what is not finite. Adding zero also turns negative zero into zero.
#[inline]
pub fn finite(value: f32) -> f32 {
    if value.is_finite() { value + 0.0 } else { 0.0 }
}

/// `vector` made finite, and shortened if need be to `MAX_SPEED` on its longer axis.
#[inline]
pub fn capped(vector: [f32; 2]) -> [f32; 2] {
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

/// An offset from a pixel's centre, kept within that pixel.
#[inline]
pub fn held_offset(offset: f32) -> f32 {
    if offset.abs() <= 0.5 { offset + 0.0 } else { finite(offset).clamp(-0.5, 0.5) }
}

/// How many pixel edges lie before an offset from a pixel's centre, with its sign.
/// One that is exactly on an edge has not crossed it.
#[inline]
pub fn crossings(offset: f32) -> i32 {
    let whole = offset as i32;
    let rest = offset - whole as f32;
    whole + i32::from(rest > 0.5) - i32::from(rest < -0.5)
}

/// `velocity` after a tick's `drag`, falling no faster than `max_fall`.
#[inline]
pub fn resisted(velocity: [f32; 2], drag: f32, max_fall: Option<f32>) -> [f32; 2] {
    let kept = 1.0 - fraction(drag);
    held_fall(velocity.map(|v| v * kept + 0.0), max_fall)
}

#[inline]
pub fn held_fall([x, y]: [f32; 2], max_fall: Option<f32>) -> [f32; 2] {
    [x, max_fall.map_or(y, |most| y.min(finite(most).max(0.0)))]
}

/// A position as the nearest whole pixel, and the offset from that.
pub fn split(position: [f32; 2]) -> ([i32; 2], [f32; 2]) {
    let position = position.map(|v| finite(v).clamp(-MAX_DISTANCE as f32, MAX_DISTANCE as f32));
    let pixel = position.map(crossings);
    (pixel, [0, 1].map(|axis| held_offset(position[axis] - pixel[axis] as f32)))
}
