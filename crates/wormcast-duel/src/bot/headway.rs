//! Noticing that a bot gets nowhere, and choosing what it tries next.

use wormcast::maths::distance;

use crate::rules::TICKS_PER_SECOND;

/// What a bot resorts to, each after so many ticks with no headway.
#[derive(Clone, Copy)]
pub enum Remedy {
    Dig = 30,
    Hop = 40,
    Rope = 70,
    Detour = 110,
    Stunt = 240,
}

/// A record may have been a fluke, or set on a route that did not arrive. It stands for so many ticks.
const MEMORY: u32 = 20 * TICKS_PER_SECOND;

/// A goal that has moved by so many pixels is a new one.
const NEW_GOAL: f32 = 40.0;

/// So many points of the route count as headway, and so many pixels as having moved.
const STRIDE: usize = 4;
const MOVE: f32 = 9.0;

/// After so many ticks in which nobody near has been hurt, a bot holds its fire and comes closer.
/// Near the end of three times as many, it goes somewhere else.
const STALEMATE: u32 = 8 * TICKS_PER_SECOND;

/// The best that a measure has been, and the ticks since then.
#[derive(Clone, Copy, Debug, Default)]
struct Record<T> {
    value: T,
    age: u32,
}

impl<T> Record<T> {
    fn note(&mut self, value: T, is_headway: bool) {
        self.age += 1;
        if is_headway {
            *self = Self { value, age: 0 };
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Headway {
    goal: Option<[i32; 2]>,
    place: Record<[i32; 2]>,
    points_left: Record<usize>,
    enemy_health: Record<u32>,
}

impl Headway {
    /// Call this in each tick of travel, with what is left of the route.
    pub fn note_travel(&mut self, here: [i32; 2], route: &[[i32; 2]]) {
        // The route's own end, because a route to a new goal takes some ticks to find.
        let (goal, points_left) = (route.last().copied(), route.len());
        let is_new = self.goal.zip(goal).is_none_or(|(old, new)| distance(old, new) > NEW_GOAL);
        if is_new {
            self.goal = goal;
        }
        self.points_left
            .note(points_left, is_new || points_left + STRIDE <= self.points_left.value);
        if self.points_left.age > 0 && self.points_left.age.is_multiple_of(MEMORY) {
            self.points_left.value = points_left;
        }
        self.place
            .note(here, distance(self.place.value, here) > MOVE || self.calls_for(Remedy::Detour));
    }

    /// Call this in each tick. `is_busy` says that the bot does well without hurting anyone.
    pub fn note_fight(&mut self, enemy_health: u32, is_busy: bool) {
        let starts_over = self.enemy_health.age + 1 == STALEMATE * 3;
        self.enemy_health
            .note(enemy_health, enemy_health != self.enemy_health.value || is_busy || starts_over);
    }

    /// A stunt is for a bot that comes no nearer however much it moves. The rest are for one that stays put.
    pub fn calls_for(&self, remedy: Remedy) -> bool {
        let age =
            if matches!(remedy, Remedy::Stunt) { self.points_left.age } else { self.place.age };
        age > remedy as u32
    }

    /// How many of the points that are left the bot must pass to make headway.
    pub fn shortfall(&self, points_left: usize) -> usize {
        points_left.saturating_sub(self.points_left.value) + STRIDE
    }

    pub fn is_stalemate(&self) -> bool {
        self.enemy_health.age >= STALEMATE
    }

    pub fn calls_for_retreat(&self) -> bool {
        self.enemy_health.age > STALEMATE * 8 / 3
    }
}
