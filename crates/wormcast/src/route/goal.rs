//! The goal of a route search.

use super::router::Router;
use crate::geometry::Rect;
use crate::motion::Body;
use crate::terrain::Terrain;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) asked: [i32; 2],
    /// Where a walking body would land if dropped from `asked`.
    pub(super) landed: [i32; 2],
    pub(super) reach: u32,
}

impl Goal {
    pub(super) fn new(router: &Router, terrain: &Terrain, body: &Body, asked: [i32; 2]) -> Self {
        let area = Rect { x: asked[0], y: asked[1], ..body.area() };
        let landed = if router.flies { None } else { router.walker.landing(terrain, area) };
        Self { asked, landed: landed.unwrap_or(asked), reach: router.reach }
    }

    pub(super) fn is_met(&self, pixel: [i32; 2]) -> bool {
        let is_near = |goal: [i32; 2]| {
            goal[0].abs_diff(pixel[0]).max(goal[1].abs_diff(pixel[1])) <= self.reach
        };
        is_near(self.asked) || is_near(self.landed)
    }

    /// Returns the x direction to try first from `pixel`, so that a mirrored search breaks ties in
    /// the same way.
    pub(super) fn heading(&self, pixel: [i32; 2]) -> i32 {
        if self.asked[0] < pixel[0] { -1 } else { 1 }
    }
}
