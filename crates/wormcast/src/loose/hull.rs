//! The shape of a falling chunk: its pixels, and what the physics needs to know about them.

use std::sync::Arc;

use crate::geometry::Side;
use crate::geometry::bits::{ones, runs};
use crate::islands::Sprite;
use crate::maths::Vector;
use crate::picture::Mask;

/// An edge between a pixel of the chunk and the air.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub pixel: [i32; 2],
    pub side: Side,
}

#[derive(Clone, Debug)]
pub struct Hull {
    pub sprite: Arc<Sprite>,
    pub balance: Balance,
    /// The distance from the centre to the furthest pixel.
    pub radius: f32,
    pub edges: Arc<Vec<Edge>>,
}

/// The mass properties of some pixels, each of which weighs 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Balance {
    pub pixels: u64,
    pub centre: Vector,
    /// The moment of inertia about the centre.
    pub inertia: f32,
}

impl Balance {
    pub fn of(mask: &Mask) -> Self {
        let mut pixels = 0.0;
        let mut moment = [0.0; 2];
        let mut second_moment = 0.0;
        for word in mask.words() {
            for run in runs(word.bits) {
                let length = run.len() as f64;
                let [left, top] = word.start.map(f64::from);
                let [x, y] = [left + run.start as f64 + length / 2.0, top + 0.5];
                pixels += length;
                moment = [moment[0] + length * x, moment[1] + length * y];
                second_moment += length * (x * x + y * y + (length * length + 1.0) / 12.0);
            }
        }
        let [x, y] = moment.map(|sum| sum / f64::max(pixels, 1.0));
        let inertia = (second_moment - pixels * (x * x + y * y)) as f32;
        Self { pixels: pixels as u64, centre: Vector::new(x as f32, y as f32), inertia }
    }
}

impl Hull {
    pub fn new(sprite: Arc<Sprite>) -> Self {
        let mask = &sprite.mask;
        let mut edges = Vec::with_capacity(4 * (mask.width() + mask.height()) as usize);
        for word in mask.words() {
            let [x, y] = word.start;
            for side in [Side::Left, Side::Right, Side::Top, Side::Bottom] {
                let [dx, dy] = side.outward();
                let exposed = word.bits & !mask.row([x + dx, y + dy]);
                for bit in ones(exposed) {
                    edges.push(Edge { pixel: [x + bit as i32, y], side });
                }
            }
        }
        let balance = Balance::of(mask);
        let mut furthest = 0.0_f32;
        for edge in &edges {
            let arm = Vector::corner_of(edge.pixel) - balance.centre;
            furthest = if arm.dot(arm) > furthest { arm.dot(arm) } else { furthest };
        }
        Self { sprite, balance, radius: furthest.sqrt() + 1.0, edges: Arc::new(edges) }
    }

    /// The pixel that it is rotated about when it is drawn into the terrain.
    pub fn pivot(&self) -> [i32; 2] {
        self.balance.centre.pixel()
    }
}
