//! Noticing that a bot, however much it moves, comes no nearer to its goal.

use wormcast::maths::distance;

use crate::rules::TICKS_PER_SECOND;

/// A bot is baffled after so many ticks with no new record.
const PATIENCE: u32 = 4 * TICKS_PER_SECOND;

/// A record may have been a fluke, or set on a route that did not arrive. It stands for so many ticks.
const MEMORY: u32 = 20 * TICKS_PER_SECOND;

/// A goal that has moved by so many pixels is a new one.
const NEW_GOAL: f32 = 40.0;

/// So many points of the route count as headway.
const STRIDE: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Headway {
    goal: Option<[i32; 2]>,
    /// The fewest points of the route that were left, and the ticks since the last headway.
    record: usize,
    age: u32,
}

impl Headway {
    /// Call this in each tick of travel.
    pub fn note(&mut self, goal: [i32; 2], points_left: usize) {
        self.age += 1;
        if self.goal.is_none_or(|old| distance(old, goal) > NEW_GOAL) {
            *self = Self { goal: Some(goal), record: points_left, age: 0 };
        } else if points_left + STRIDE <= self.record {
            self.record = points_left;
            self.age = 0;
        } else if self.age.is_multiple_of(MEMORY) {
            self.record = points_left;
        }
    }

    /// If the bot is baffled, how many of the points that are left it must pass to make headway.
    pub fn shortfall(&self, points_left: usize) -> Option<usize> {
        let shortfall = points_left.saturating_sub(self.record) + STRIDE;
        (self.age > PATIENCE && shortfall < points_left).then_some(shortfall)
    }
}
