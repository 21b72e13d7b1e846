//! Scenery of stone, bone and metal.

use super::sketch::Sketch;
use crate::material::textures::{Ramp, shade};
use crate::maths::{Vector, atan2, sin_cos};
use crate::picture::image::{Colour, Image};

const INK: Colour = [24, 14, 16, 255];

pub fn boulder(ramp: &Ramp, width: u32) -> Image {
    let size = width as f32;
    let mut sketch = Sketch::new(width, width * 2 / 3, 1);
    sketch.blob([size * 0.42, size * 0.42], [size * 0.34, size * 0.32], ramp, 0.4);
    sketch.blob([size * 0.68, size * 0.52], [size * 0.24, size * 0.2], ramp, 0.4);
    sketch.outlined(shade(ramp, 0.0))
}

/// Returns icicles or stalactites if they hang, and else stalagmites.
pub fn spikes(ramp: &Ramp, length: u32, hangs: bool) -> Image {
    let tall = length as f32;
    let mut sketch = Sketch::new(14, length, length.into());
    for (x, share) in [(3.0, 0.55), (11.0, 0.7), (7.0, 1.0)] {
        sketch.stroke(
            [x, tall],
            [x + 0.4, tall * (1.0 - share) + 0.5],
            [1.2 + share * tall / 11.0, 0.4],
            ramp,
        );
    }
    sketch.finish(hangs)
}

pub fn crystals(ramp: &Ramp, side: u32) -> Image {
    let size = side as f32;
    let mut sketch = Sketch::new(side, side, 2);
    for (lean, share) in [(-0.6, 0.62), (0.55, 0.72), (-0.05, 0.94)] {
        sketch.fill(|at| {
            let own = (at - Vector::new(size / 2.0, size - 1.0)).turned(-lean);
            let (up, half) = (-own.y, size * 0.13);
            let left = share * size - up - own.x.abs() * 1.3;
            let level =
                if left < half * 1.6 { 4.6 } else { 3.2 } - if own.x > 0.0 { 1.6 } else { 0.0 };
            (up > 0.0 && own.x.abs() < half && left > 0.0).then(|| shade(ramp, level))
        });
    }
    sketch.outlined(shade(ramp, 0.0))
}

pub fn gem(ramp: &Ramp) -> Image {
    let mut sketch = Sketch::new(9, 11, 3);
    sketch.fill(|at| {
        let own = at - Vector::new(4.5, 5.5);
        let level = 5.0 - if own.x > 0.0 { 1.4 } else { 0.0 } - if own.y > 0.0 { 1.8 } else { 0.0 };
        (own.x.abs() * 1.3 + own.y.abs() < 4.5).then(|| shade(ramp, level))
    });
    sketch.outlined(shade(ramp, 0.0))
}

pub fn bone(ramp: &Ramp) -> Image {
    let mut sketch = Sketch::new(20, 13, 4);
    sketch.stroke([4.0, 8.5], [16.0, 4.5], [1.3; 2], ramp);
    for knob in [[3.0, 7.3], [4.0, 10.0], [16.0, 3.0], [17.0, 5.7]] {
        sketch.blob(knob, [1.8; 2], ramp, 0.0);
    }
    sketch.outlined(INK)
}

pub fn skull(ramp: &Ramp) -> Image {
    let mut sketch = Sketch::new(14, 15, 5);
    sketch.blob([7.0, 10.5], [3.4, 3.4], ramp, 0.0);
    sketch.blob([7.0, 6.0], [5.6, 4.8], ramp, 0.0);
    for (centre, radii) in [
        ([4.8, 7.0], [1.4, 1.6]),
        ([9.2, 7.0], [1.4, 1.6]),
        ([5.5, 12.5], [0.5, 1.2]),
        ([8.5, 12.5], [0.5, 1.2]),
    ] {
        sketch.blob(centre, radii, &[0x24161a; 6], 0.0);
    }
    sketch.outlined(INK)
}

pub fn ammonite(ramp: &Ramp) -> Image {
    let mut sketch = Sketch::new(24, 24, 6);
    for step in 0..30 {
        let reach = 0.8 + (step * step) as f32 * 0.0072;
        let centre = Vector::new(11.5, 11.5) + Vector::new(reach, 0.0).turned(step as f32 * 0.45);
        sketch.blob(centre.into(), [0.9 + reach * 0.36; 2], ramp, 0.0);
    }
    sketch.outlined(INK)
}

pub fn column(ramp: &Ramp) -> Image {
    let mut sketch = Sketch::new(18, 42, 7);
    sketch.fill(|at| {
        let across = at.x - 9.0;
        let is_plinth = at.y > 35.0 && across.abs() < 8.0;
        let is_shaft = across.abs() < 5.5 && at.y > 5.0 + across * 0.6 + (at.x as i32 % 3) as f32;
        let groove =
            if at.y as i32 % 12 == 11 || (!is_plinth && at.x as i32 % 3 == 0) { 1.0 } else { 0.0 };
        (is_plinth || is_shaft).then(|| shade(ramp, 3.7 - across * 0.22 - groove))
    });
    sketch.outlined(shade(ramp, 0.0))
}

pub fn gear(ramp: &Ramp, side: u32) -> Image {
    let radius = side as f32 / 2.0;
    let mut sketch = Sketch::new(side, side, 8);
    sketch.fill(|at| {
        let own = (at - Vector::new(radius, radius)) * (1.0 / (radius - 1.0));
        let (angle, out) = (atan2(own.y, own.x), own.length());
        let rim = if sin_cos(angle * 10.0).0 > 0.0 { 1.0 } else { 0.8 };
        let is_hole = out < 0.14 || ((0.34..0.58).contains(&out) && sin_cos(angle * 5.0).0 > -0.3);
        (out < rim && !is_hole).then(|| shade(ramp, 3.0 - (own.x + own.y) * 1.1))
    });
    sketch.outlined(INK)
}

/// Returns a chain that hangs, with a lamp at its end if that has colours.
pub fn chain(ramp: &Ramp, lamp: Option<&Ramp>, length: u32) -> Image {
    let mut sketch = Sketch::new(11, length, 9);
    let end = length as f32 - 8.0;
    sketch.fill(|at| {
        let (across, row) = ((at.x - 5.5).abs(), at.y as i32 % 6);
        let is_link = if row < 3 { across == 1.0 } else { across == 0.0 };
        (is_link && (at.y < end || lamp.is_none()))
            .then(|| shade(ramp, if at.x < 6.0 { 4.0 } else { 2.0 }))
    });
    if let Some(lamp) = lamp {
        sketch.blob([5.5, end + 4.5], [2.8, 3.0], lamp, 0.0);
        sketch.fill(|at| {
            ((at.x - 5.5).abs() < (at.y - end) * 1.5 + 1.0 && at.y < end + 3.0 && at.y > end - 1.0)
                .then(|| shade(ramp, 3.0))
        });
    }
    sketch.finish(false)
}

pub fn barrel(ramp: &Ramp) -> Image {
    let mut sketch = Sketch::new(14, 19, 10);
    sketch.fill(|at| {
        let hoop = if at.y as i32 % 5 == 1 { 1.2 } else { 0.0 };
        ((at.x - 7.0).abs() < 6.0 && at.y > 1.0)
            .then(|| shade(ramp, 3.8 - (at.x - 4.5).abs() * 0.36 - hoop))
    });
    sketch.outlined(INK)
}
