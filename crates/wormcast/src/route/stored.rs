//! The `serde` form of a follower.
//!
//! Version 2 stored five fields by position. All that came later is in a fourth variant of the progress.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::costs::Costs;
use super::follower::{Follower, Progress};
use super::input::Segment;
use super::planning::{Failure, Plan, Thoughts};
use super::watch::Watch;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Follower")]
struct Stored<'a> {
    goal: [i32; 2],
    progress: ProgressAnd<'a>,
    legs: Cow<'a, VecDeque<Segment>>,
    tick: u32,
    /// In version 2, a checksum of the terrain and the body's pixel when a search last failed.
    failure: Option<(u64, [i32; 2])>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Progress")]
enum ProgressAnd<'a> {
    Underway,
    Arrived,
    NoWay,
    Version3(Progress, Cow<'a, Thoughts>, Cow<'a, Costs>),
}

impl Serialize for Follower {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { goal, progress, plan, costs } = self;
        let progress =
            ProgressAnd::Version3(*progress, Cow::Borrowed(&plan.thoughts), Cow::Borrowed(costs));
        let legs = Cow::Borrowed(&plan.segments);
        Stored { goal: *goal, progress, legs, tick: plan.tick, failure: None }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Follower {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { goal, progress, legs, tick, failure } = Stored::deserialize(deserializer)?;
        let mut follower = Self::new(goal);
        follower.plan = Plan { segments: legs.into_owned(), tick, ..follower.plan };
        // An empty watch reports a change at once, so such a follower searches again.
        follower.plan.thoughts.failure =
            failure.map(|(_, place)| Failure { place, watch: Some(Watch::default()) });
        follower.progress = match progress {
            ProgressAnd::Underway => Progress::Underway,
            ProgressAnd::Arrived => Progress::Arrived,
            ProgressAnd::NoWay => Progress::NoWay,
            ProgressAnd::Version3(progress, thoughts, costs) => {
                (follower.plan.thoughts, follower.costs) =
                    (thoughts.into_owned(), costs.into_owned());
                progress
            }
        };
        Ok(follower)
    }
}
