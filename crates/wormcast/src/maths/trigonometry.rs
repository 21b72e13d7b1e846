//! Angles and distances, computed in software.

/// Returns the sine and the cosine of `angle`, in that order.
///
/// ```
/// let (sin, cos) = wormcast::maths::sin_cos(-0.8);
/// let rocket = wormcast::Shell::new([20, 60], [cos * 4.0, sin * 4.0]);
/// assert!(rocket.velocity[1] < 0.0);
/// ```
pub fn sin_cos(angle: f32) -> (f32, f32) {
    libm::sincosf(angle)
}

/// Returns the angle of the vector from the origin to `x`, `y`, from -π to π.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// Returns the Euclidean distance between two pixels.
pub fn distance(a: [i32; 2], b: [i32; 2]) -> f32 {
    let across = a[0].abs_diff(b[0]) as f32;
    let down = a[1].abs_diff(b[1]) as f32;
    (across * across + down * down).sqrt()
}
