//! Vectors and chance, the same on every platform.

use oorandom::Rand32;

pub type Vector = [f32; 2];

/// The vector between two pixels. Floats keep far-off ones from overflowing.
pub fn between(from: [i32; 2], to: [i32; 2]) -> Vector {
    [0, 1].map(|axis| to[axis] as f32 - from[axis] as f32)
}

pub fn length([x, y]: Vector) -> f32 {
    (x * x + y * y).sqrt()
}

pub fn distance(a: [i32; 2], b: [i32; 2]) -> f32 {
    length(between(a, b))
}

pub fn scaled(vector: Vector, by: f32) -> Vector {
    vector.map(|v| v * by)
}

/// `vector` at another length. Zero stays zero.
pub fn resized(vector: Vector, to: f32) -> Vector {
    scaled(vector, to / length(vector).max(1e-6))
}

/// `vector` turned clockwise on screen.
pub fn turned([x, y]: Vector, degrees: f32) -> Vector {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    [x * cos - y * sin, x * sin + y * cos]
}

/// The degrees by which `vector` points above level, whether left or right.
pub fn elevation([x, y]: Vector) -> f32 {
    libm::atan2f(-y, x.abs()).to_degrees()
}

pub fn moved(pixel: [i32; 2], by: Vector) -> [i32; 2] {
    [0, 1].map(|axis| pixel[axis].saturating_add(by[axis].round() as i32))
}

/// The pixel on the line from `from` to `to` that is nearest to `point`.
pub fn nearest_on_line(from: [i32; 2], to: [i32; 2], point: [i32; 2]) -> [i32; 2] {
    let ([dx, dy], [px, py]) = (between(from, to), between(from, point));
    moved(
        from,
        scaled([dx, dy], ((px * dx + py * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0)),
    )
}

/// From -1 to 1.
pub fn jitter(random: &mut Rand32) -> f32 {
    random.rand_float() * 2.0 - 1.0
}

pub fn pick(random: &mut Rand32, count: usize) -> usize {
    random.rand_range(0..count as u32) as usize
}
