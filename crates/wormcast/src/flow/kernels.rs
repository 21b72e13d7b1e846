//! Loops over whole planes that are compiled by themselves.
//!
//! Inlined into a pass, they are unrolled and merged with the loops beside them, and often lose their vectors.

use multiversion::multiversion;

use crate::store::plane::{self, Plane};

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn copy(to: &mut Plane, from: &Plane) {
    plane::copy(to, from);
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn flip(plane: &mut Plane, pixels: &Plane) {
    plane::flip(plane, pixels);
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn count(pixels: &Plane) -> u32 {
    plane::count(pixels)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn flip_both(plane: &mut Plane, a: &Plane, b: &Plane) {
    for y in 0..64 {
        plane[y] ^= a[y] ^ b[y];
    }
}

/// Keeps the `pixels` that are in `kept` and not in `barred`. Returns the columns that still have any.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn restrict(pixels: &mut Plane, kept: &Plane, barred: &Plane) -> u64 {
    let mut columns = 0;
    for y in 0..64 {
        pixels[y] &= kept[y] & !barred[y];
        columns |= pixels[y];
    }
    columns
}
