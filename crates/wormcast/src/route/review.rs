//! Going over a running search's nodes again, after its goal has moved or the terrain has changed.
//!
//! That keeps the work that is done, which starting afresh would lose each time.

use super::course::Course;
use super::search::Search;
use crate::geometry::Rect;

/// Looking at so many nodes takes as long as one tick of walking.
const NODES_PER_WORK: u32 = 8;

/// Moves are tried again from this many pixels round a change, which is about one jump.
const RETRY_MARGIN: u32 = 24;

/// The work that is allowed for those moves before the next change is looked for.
const RETRY_WORK: u32 = 2000;

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Review {
    /// The nodes that are yet to be looked at.
    next: u32,
    end: u32,
    /// The moves of the nodes in these areas are tried again.
    areas: Vec<Rect>,
    /// Changes wait until the search has done this much work, so that they cannot starve it.
    rests_until: u32,
}

impl Review {
    pub fn is_running(&self) -> bool {
        self.next < self.end
    }

    pub fn begin(&mut self, search: &Search, areas: Vec<Rect>) {
        let end = search.tree.len();
        let rests_until = search.work.saturating_add(3 * (end / NODES_PER_WORK + RETRY_WORK));
        *self = Self { next: 0, end, areas, rests_until };
    }

    /// Looks for changes, and does up to `allowance` work on those found.
    pub fn advance(&mut self, search: &mut Search, course: &Course, allowance: u32) {
        if !self.is_running() && search.work >= self.rests_until {
            let areas = search.watch.as_mut().map_or(Vec::new(), |watch| watch.changes(course));
            if !areas.is_empty() {
                self.begin(search, areas.iter().map(|area| area.grown(RETRY_MARGIN)).collect());
            }
        }
        let limit = search.work.saturating_add(allowance);
        while self.next < self.end.min(search.tree.len()) && search.work < limit {
            let body = search.tree.node(self.next).body;
            search.consider(course, self.next);
            if course.can_steer(&body) && self.areas.iter().any(|area| area.intersects(body.area()))
            {
                search.queue_moves(course, self.next);
                search.charge(2);
            }
            self.next += 1;
            search.charge(self.next.is_multiple_of(NODES_PER_WORK).into());
        }
        self.end = self.end.min(search.tree.len());
    }
}
