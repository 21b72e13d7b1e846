//! Directions in degrees, as the rules and the worms' aim have them.

use wormcast::maths::{Vector, atan2};

/// Returns the unit vector that is `degrees` above level, on the side given by the sign of `facing`.
pub fn aimed(degrees: f32, facing: f32) -> Vector {
    let rightward = Vector::new(1.0, 0.0).turned(-degrees.to_radians());
    Vector::new(rightward.x * facing.signum(), rightward.y)
}

/// Returns `vector` turned toward `other` by no more than `degrees`.
pub fn turned_toward(vector: Vector, other: Vector, degrees: f32) -> Vector {
    let off = atan2(vector.x * other.y - vector.y * other.x, vector.dot(other));
    vector.turned(off.to_degrees().clamp(-degrees, degrees).to_radians())
}

/// Returns the degrees by which `vector` points above level, whether left or right.
pub fn elevation(vector: Vector) -> f32 {
    atan2(-vector.y, vector.x.abs()).to_degrees()
}

/// Returns the pixel on the line from `from` to `to` that is nearest to `point`.
pub fn nearest_on_line(from: [i32; 2], to: [i32; 2], point: [i32; 2]) -> [i32; 2] {
    let line = Vector::between(from, to);
    let share = Vector::between(from, point).dot(line) / line.dot(line).max(1.0);
    (line * share.clamp(0.0, 1.0)).beyond(from)
}
