//! An earlier route, which leads a new search round the obstacles that it had already passed.

use crate::maths::distance;

/// In pixels: the least distance between waypoints, and how near a body must come to pass one.
const SPACING: f32 = 8.0;
const NEAR: f32 = 6.0;

/// One jump may pass this many waypoints.
const LOOK_AHEAD: usize = 8;

/// A guide is of no use if it starts further from the body than one long fall, or ends this far from
/// the goal. Both are in pixels.
const MAX_START_GAP: f32 = 256.0;
const MAX_END_GAP: f32 = 48.0;

/// Waypoints, each with the distance along the guide from there to the last.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Guide(Vec<([i32; 2], f32)>);

impl Guide {
    /// Keeps the part of `points` that leads from `start` to where they come nearest to `goal`.
    pub fn new(start: [i32; 2], points: &[[i32; 2]], goal: [i32; 2]) -> Self {
        let gaps = std::iter::once(&start).chain(points).map(|&point| distance(point, goal));
        let (useful, _) = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let mut waypoints: Vec<([i32; 2], f32)> = Vec::new();
        for &point in points[..useful].iter().rev() {
            match waypoints.last() {
                None => waypoints.push((point, 0.0)),
                Some(&(next, left)) if distance(point, next) >= SPACING => {
                    waypoints.push((point, left + distance(point, next)));
                }
                Some(_) => {}
            }
        }
        waypoints.reverse();
        let is_near = points.first().is_some_and(|&first| distance(start, first) <= MAX_START_GAP);
        Self(if is_near { waypoints } else { Vec::new() })
    }

    /// Returns the index of the next waypoint of a body at `pixel`, for which that was `next`.
    pub fn advance(&self, next: u32, pixel: [i32; 2]) -> u32 {
        let ahead = self.from(next).take(LOOK_AHEAD).zip(next.saturating_add(1)..=u32::MAX);
        ahead
            .filter(|&(point, _)| distance(point, pixel) <= NEAR)
            .last()
            .map_or(next, |(_, after)| after)
    }

    pub fn from(&self, next: u32) -> impl Iterator<Item = [i32; 2]> {
        self.0.iter().skip(next as usize).map(|waypoint| waypoint.0)
    }

    /// Returns the distance from `pixel` to `goal`, by way of the waypoints from `next` on.
    pub fn distance(&self, next: u32, pixel: [i32; 2], goal: [i32; 2]) -> f32 {
        match self.0.get(next as usize).zip(self.0.last()) {
            Some((&(point, left), &(last, _))) => {
                distance(pixel, point) + left + distance(last, goal)
            }
            None => distance(pixel, goal),
        }
    }

    pub fn leads_to(&self, goal: [i32; 2]) -> bool {
        self.0.last().is_some_and(|&(last, _)| distance(last, goal) <= MAX_END_GAP)
    }
}
