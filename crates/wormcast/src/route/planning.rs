//! When a follower searches, and what it does with the outcome.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::course::Course;
use super::escape;
use super::goal::Goal;
use super::input::{Input, Segment};
use super::quest::{Advice, Quest};
use super::search::End;
use super::tree::ROOT;
use super::trial::DIG_WORK;
use super::watch::Watch;
use crate::maths::distance;
use crate::motion::Body;

/// A new search does at most this much work in its first tick, however many others start with it.
const FIRST_WORK: u32 = 200;

/// A route is out of date once its goal has moved by this share of the distance to it.
const GOAL_SLACK: f32 = 0.25;

/// A body that is within this many pixels of a place is at it, for a follower that has no way.
const SAME_PLACE: f32 = 4.0;

/// No planned segment is longer than this. It bounds the cost of checking a damaged one.
const MAX_SEGMENT_TICKS: u32 = 16_384;

/// The segments that a body is to play, and the search that will add to them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub segments: VecDeque<Segment>,
    /// The number of ticks of the first segment that are done.
    pub tick: u32,
    pub thoughts: Thoughts,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Thoughts {
    /// The goal that the plan is for.
    pub aim: [i32; 2],
    pub failure: Option<Failure>,
    pub quest: Option<Box<Quest>>,
    /// The work that earlier ticks did beyond their allowance.
    debt: u32,
}

/// A search that did not arrive.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Failure {
    /// The nearest place that it found, where the body goes instead.
    pub place: [i32; 2],
    /// What it read. There is none if it only ran out of budget, and is to go on from that place.
    pub watch: Option<Watch>,
}

impl Plan {
    pub fn new(aim: [i32; 2]) -> Self {
        Self { thoughts: Thoughts { aim, ..Thoughts::default() }, ..Self::default() }
    }

    pub fn is_idle(&self) -> bool {
        self.segments.is_empty() && self.thoughts.quest.is_none()
    }

    /// Does one tick's work. With `sets_off`, the body is given segments before the search ends.
    pub fn think(&mut self, course: &Course, body: &Body, goal: [i32; 2], sets_off: bool) {
        // A search that has begun in danger is left to work: there was no straight way out.
        let is_searching_way_out = |quest: &Quest| {
            let start = quest.search.tree.node(ROOT);
            start.danger > 0 && course.can_steer(&start.body) && quest.search.work > 2 * FIRST_WORK
        };
        if sets_off
            && self.tick == 0
            && !self.thoughts.quest.as_deref().is_some_and(is_searching_way_out)
            && let Some(segment) = escape::first_segment(course, body)
        {
            *self = Self { segments: [segment].into(), ..Self::new(goal) };
            return;
        }
        let is_in_a_leap = !(course.can_steer(body) || self.segments.is_empty());
        if !is_in_a_leap {
            self.reconsider(course, body, goal);
        }
        let allowance = course.router.work_per_tick.max(1);
        let mut work = self.thoughts.debt;
        self.search(course, body, sets_off, allowance, &mut work);
        if sets_off && self.tick == 0 && !self.is_valid(course, body, &mut work) {
            self.restart(course, body, &self.points_ahead(), false);
            self.search(course, body, sets_off, allowance, &mut work);
        }
        self.thoughts.debt = work.saturating_sub(allowance);
    }

    pub fn next_input(&mut self) -> Input {
        let Some(&segment) = self.segments.front() else { return Input::default() };
        let input = segment.input_at(self.tick);
        self.tick = self.tick.saturating_add(1);
        if self.tick >= segment.ticks {
            self.segments.pop_front();
            self.tick = 0;
        }
        input
    }

    /// Starts or turns a search if the goal, the terrain or the body's place calls for it.
    fn reconsider(&mut self, course: &Course, body: &Body, goal: [i32; 2]) {
        let is_idle = self.is_idle();
        let Thoughts { aim, failure, quest, .. } = &mut self.thoughts;
        let slack = if is_idle { 0.0 } else { distance(body.pixel, goal) * GOAL_SLACK };
        if distance(*aim, goal) > slack {
            // A stalled search has work to lose, and a goal that kept moving would never let it finish.
            let is_deep =
                |quest: &&mut Box<Quest>| quest.search.is_stalled() && quest.search.end.is_none();
            match quest.as_mut().filter(is_deep).filter(|_| failure.is_none()) {
                Some(quest) => {
                    if quest.retarget(Goal::new(course, body, goal)) {
                        *aim = goal;
                    }
                }
                None => {
                    (*aim, *failure) = (goal, None);
                    self.restart(course, body, &self.points_ahead(), false);
                }
            }
        } else if is_idle {
            failure.take_if(|failure| failure.is_out_of_date(course, body));
            if failure.is_none() {
                self.restart(course, body, &[], false);
            }
        }
        let is_lost = |quest: &Quest| self.segments.is_empty() && quest.has_lost(course, body);
        if self.thoughts.quest.as_deref().is_some_and(is_lost) {
            self.restart(course, body, &self.points_ahead(), false);
        }
    }

    /// Returns the pixels that the body was going to pass.
    fn points_ahead(&self) -> Vec<[i32; 2]> {
        let searched =
            self.thoughts.quest.iter().flat_map(|quest| quest.points_to(quest.search.best.node));
        self.segments.iter().map(|segment| segment.end).chain(searched).collect()
    }

    fn restart(&mut self, course: &Course, body: &Body, points: &[[i32; 2]], is_wary: bool) {
        let goal = match &self.thoughts.failure {
            Some(failure) => Goal::exactly(failure.place),
            None => Goal::new(course, body, self.thoughts.aim),
        };
        self.segments.clear();
        self.tick = 0;
        self.thoughts.quest = Some(Box::new(Quest::new(course, body, goal, points, is_wary)));
    }

    /// Runs the search, if there is one, until `work` has reached `allowance`.
    fn search(
        &mut self,
        course: &Course,
        body: &Body,
        sets_off: bool,
        allowance: u32,
        work: &mut u32,
    ) {
        let Some(quest) = &mut self.thoughts.quest else { return };
        let before = quest.search.work;
        let left = allowance.saturating_sub(*work);
        quest.advance(course, if before == 0 { left.min(FIRST_WORK) } else { left });
        let is_waiting = self.segments.is_empty();
        let advice =
            (sets_off && is_waiting && quest.search.end.is_none()).then(|| quest.advise(course));
        *work = work.saturating_add(quest.search.work - before);
        match (advice, quest.search.end) {
            (Some(Advice::Follow(segments)), _) => self.segments.extend(segments),
            (Some(Advice::TurnBack), _) => self.restart(course, body, &self.points_ahead(), true),
            (_, Some(End::Arrived(node))) => match quest.segments_to(node) {
                Some(segments) => {
                    self.segments.extend(segments);
                    self.thoughts.quest = None;
                }
                None if is_waiting => {
                    let points = quest.points_to(node);
                    self.restart(course, body, &points, true);
                }
                None => {}
            },
            (_, Some(_)) if is_waiting => self.fall_back(course, body),
            _ => {}
        }
    }

    /// Sends the body to the nearest place that a failed search found.
    fn fall_back(&mut self, course: &Course, body: &Body) {
        let Some(mut quest) = self.thoughts.quest.take() else { return };
        let nearest = quest.search.nearest;
        let there = quest.search.tree.node(nearest.node).body;
        let goes_on = quest.search.end == Some(End::OverBudget) && nearest.node != ROOT;
        let earlier = self.thoughts.failure.take();
        let is_second_try = earlier.is_some();
        let watch = quest.search.watch.take().filter(|_| !goes_on);
        let mut failure =
            Failure { place: there.pixel, watch: earlier.map_or(watch, |earlier| earlier.watch) };

        let stays_there = course.coast(there, &mut 0).is_some_and(|rest| rest.pixel == there.pixel);
        let segments = quest.segments_to(nearest.node).filter(|_| stays_there);
        let [_, here] = quest.search.distances(quest.at);
        let searches = segments.is_none() && !is_second_try && here - nearest.distance > 1.0;
        if segments.is_none() && !searches {
            failure.place = body.pixel;
        }
        self.segments.extend(segments.into_iter().flatten());
        self.thoughts.failure = Some(failure);
        if searches {
            self.restart(course, body, &quest.points_to(nearest.node), true);
        }
    }

    /// Simulates the next segment, and any jump or fall that it starts. Returns whether they end as
    /// planned and touch nothing deadly.
    fn is_valid(&self, course: &Course, body: &Body, work: &mut u32) -> bool {
        let mut terrain = Cow::Borrowed(course.terrain);
        let mut body = *body;
        let danger = if self.segments.is_empty() { 0 } else { course.exposure(body.area()).danger };
        for segment in &self.segments {
            if let Some(hole) = segment.input.dig {
                terrain.to_mut().carve(hole);
                *work = work.saturating_add(DIG_WORK);
            }
            let course = course.on(&terrain);
            for tick in 0..segment.ticks.min(MAX_SEGMENT_TICKS) {
                let from = body.pixel;
                course.router.step(&terrain, &mut body, segment.input_at(tick));
                *work = work.saturating_add(1);
                if body.pixel != from && !course.exposure(body.area()).is_bearable(danger, &body) {
                    return false;
                }
            }
            // A swimmer bobs.
            let misses = |axis: usize| {
                body.pixel[axis].abs_diff(segment.end[axis]) > u32::from(body.is_swimming())
            };
            if misses(0) || misses(1) {
                return false;
            }
            if course.can_steer(&body) {
                break;
            }
        }
        true
    }
}

impl Failure {
    fn is_out_of_date(&mut self, course: &Course, body: &Body) -> bool {
        let is_falling = !course.can_steer(body);
        let has_moved = !is_falling && distance(body.pixel, self.place) > SAME_PLACE;
        self.watch.as_mut().is_none_or(|watch| !watch.changes(course).is_empty())
            || has_moved
            || course.exposure(body.area()).danger > 0
    }
}
