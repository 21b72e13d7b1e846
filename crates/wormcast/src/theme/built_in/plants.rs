//! Scenery that grows.

use super::sketch::Sketch;
use crate::material::textures::{Ramp, shade};
use crate::maths::Vector;
use crate::picture::image::Image;

pub fn tuft(ramp: &Ramp, seed: u64) -> Image {
    let mut sketch = Sketch::new(9, 9, seed);
    for blade in 0..4 {
        let tip = [0.5 + blade as f32 * 2.6, sketch.between(0.5, 4.5)];
        sketch.stroke(
            [3.0 + blade as f32, 9.0],
            tip,
            [0.8, 0.5],
            &[ramp[2], ramp[2], ramp[3], ramp[4], ramp[5], ramp[5]],
        );
    }
    sketch.finish(false)
}

pub fn flower(stem: &Ramp, petals: &Ramp) -> Image {
    let mut sketch = Sketch::new(7, 13, 1);
    sketch.stroke([3.5, 13.0], [3.5, 4.0], [0.6, 0.6], stem);
    sketch.stroke([3.5, 10.0], [5.8, 7.5], [0.7, 0.6], stem);
    sketch.blob([3.5, 3.5], [2.6, 2.6], petals, 0.0);
    sketch.blob([3.5, 3.5], [0.9, 0.9], &[0xffe36a; 6], 0.0);
    sketch.finish(false)
}

fn foliage(sketch: &mut Sketch, centre: [f32; 2], radii: [f32; 2], leaves: &Ramp) {
    for clump in 0..12 {
        let offset =
            Vector::new(0.0, 1.0).turned(clump as f32 * 2.4) * (0.62 - clump as f32 * 0.045);
        let size = sketch.between(0.34, 0.44);
        let at = [centre[0] + offset.x * radii[0], centre[1] + offset.y * radii[1]];
        sketch.blob(at, radii.map(|radius| radius * size), leaves, 0.8);
    }
}

pub fn bush(leaves: &Ramp) -> Image {
    let mut sketch = Sketch::new(24, 15, 2);
    foliage(&mut sketch, [12.0, 10.0], [10.0, 8.0], leaves);
    sketch.outlined(shade(leaves, 0.0))
}

pub fn tree(bark: &Ramp, leaves: &Ramp, seed: u64) -> Image {
    let mut sketch = Sketch::new(46, 58, seed);
    sketch.stroke([23.0, 58.0], [22.0, 28.0], [3.6, 2.0], bark);
    sketch.stroke([23.0, 43.0], [32.0, 30.0], [1.8, 1.2], bark);
    foliage(&mut sketch, [23.0, 20.0], [20.0, 17.0], leaves);
    sketch.outlined(shade(leaves, 0.0))
}

pub fn dead_tree(bark: &Ramp, seed: u64) -> Image {
    fn branch(sketch: &mut Sketch, from: Vector, way: Vector, radius: f32, bark: &Ramp) {
        sketch.stroke(from.into(), (from + way).into(), [radius, (radius * 0.7).max(0.55)], bark);
        for side in [-1.0, 1.0].into_iter().filter(|_| radius > 0.8) {
            let onward = way.turned(side * sketch.between(0.25, 0.8)) * sketch.between(0.6, 0.8);
            branch(sketch, from + way, onward, radius * 0.66, bark);
        }
    }
    let mut sketch = Sketch::new(40, 44, seed);
    branch(&mut sketch, Vector::new(20.0, 44.0), Vector::new(0.5, -16.0), 2.6, bark);
    sketch.finish(false)
}

pub fn pine(bark: &Ramp, needles: &Ramp, snow: &Ramp, height: u32) -> Image {
    let (tall, middle) = (height as f32, (height / 4 + 2) as f32);
    let mut sketch = Sketch::new(2 * middle as u32, height, 3);
    sketch.stroke([middle, tall], [middle, tall / 2.0], [2.0, 1.6], bark);
    for tier in (0..4).rev() {
        let (top, depth) = (1.0 + tier as f32 * tall * 0.16, tall * (0.22 + tier as f32 * 0.04));
        sketch.fill(|at| {
            let (down, across) = ((at.y - top) / depth, (at.x - middle) / (depth * 0.72));
            let fringe = (at.x as i32 % 3) as f32 * 0.06;
            let ramp = if down - across.abs() * 0.45 + fringe < 0.52 { snow } else { needles };
            (across.abs() < down && down + fringe < 1.05)
                .then(|| shade(ramp, 4.2 - across * 1.8 - down * 1.6))
        });
    }
    sketch.outlined(shade(needles, 0.0))
}

pub fn cactus(ramp: &Ramp, height: u32) -> Image {
    let tall = height as f32;
    let mut sketch = Sketch::new(24, height, 4);
    for (x, elbow) in [(4.5, 0.62), (19.5, 0.48)] {
        sketch.stroke([12.0, tall * elbow + 1.0], [x, tall * elbow], [2.0, 2.0], ramp);
        sketch.stroke([x, tall * elbow], [x, tall * (elbow - 0.26)], [2.3, 2.1], ramp);
    }
    sketch.stroke([12.0, tall], [12.0, 4.5], [3.3, 3.0], ramp);
    sketch.outlined(shade(ramp, 0.0))
}

pub fn mushroom(stem: &Ramp, cap: &Ramp, side: u32) -> Image {
    let size = side as f32;
    let mut sketch = Sketch::new(side, side, 5);
    let rim = size * 0.46;
    sketch.blob([size / 2.0, rim], [size * 0.46, size * 0.4], cap, 0.2);
    sketch.fill(|at| (at.y > rim).then_some([0; 4]));
    sketch.stroke(
        [size * 0.46, size],
        [size / 2.0, rim + size * 0.1],
        [size * 0.12, size * 0.09],
        stem,
    );
    sketch.stroke([size * 0.12, rim], [size * 0.88, rim], [size * 0.04 + 0.3; 2], &[cap[1]; 6]);
    for [x, y] in [[0.3, 0.3], [0.52, 0.18], [0.68, 0.33]] {
        sketch.blob([x * size, y * size], [size * 0.055 + 0.3; 2], &[cap[5]; 6], 0.0);
    }
    sketch.outlined(shade(cap, 0.0))
}

/// Returns roots, or with `leaves` a vine, that hang.
pub fn tendrils(ramp: &Ramp, leaves: Option<&Ramp>, length: u32, seed: u64) -> Image {
    let mut sketch = Sketch::new(12, length, seed);
    for (start, share) in [(4.0, 1.0), (8.0, 0.55)] {
        let mut at = [start, length as f32];
        let joints = (length as f32 * share / 4.0) as u32;
        for joint in 0..joints {
            let next = [(at[0] + sketch.between(-1.8, 1.8)).clamp(2.0, 10.0), at[1] - 3.8];
            let radius = 1.1 - 0.55 * joint as f32 / joints as f32;
            sketch.stroke(at, next, [radius; 2], ramp);
            if let Some(leaves) = leaves {
                sketch.blob(
                    [next[0] + (joint % 2) as f32 * 3.0 - 1.5, next[1] + 1.0],
                    [1.6, 1.2],
                    leaves,
                    0.0,
                );
            }
            at = next;
        }
    }
    sketch.finish(true)
}
