//! Starting and running a search, for a body that walks or one that flies.

use super::costs::Costs;
use super::course::Course;
use super::goal::Goal;
use super::guide::Guide;
use super::input::Route;
use super::router::Router;
use super::search::{End, Search};
use super::tree::ROOT;
use super::{flying, walking};
use crate::motion::Body;
use crate::terrain::Terrain;

impl Search {
    pub fn start(course: &Course, body: &Body, goal: Goal, guide: Guide) -> Self {
        let mut search = Self::new(course, body, goal, guide);
        search.queue_moves(course, ROOT);
        search
    }

    pub fn queue_moves(&mut self, course: &Course, index: u32) {
        match course.router.flies {
            true => flying::queue_moves(self, course, index),
            false => walking::queue_moves(self, course, index),
        }
    }

    /// Goes on until the search ends, or has done about `allowance` more work.
    pub fn advance(&mut self, course: &Course, allowance: u32) {
        self.run(
            course,
            allowance,
            if course.router.flies { flying::attempt } else { walking::attempt },
        );
    }
}

impl Router {
    /// Finds a route that takes `body` from its current state until its top left pixel is at
    /// `goal`, with the default [`Costs`]. Routes are not always the shortest. For a walking body, a
    /// goal in mid-air is also reached on the ground or the liquid below it.
    ///
    /// The whole search runs in this call, so in play use a [`Follower`](crate::Follower).
    ///
    /// If the [budget](Self::budget) runs out, returns a partial route to the nearest place found
    /// (see [`Route::arrives`]). Returns `None` if there is no route, or if the budget ran out
    /// before the search got any nearer.
    pub fn find(&self, terrain: &Terrain, body: &Body, goal: [i32; 2]) -> Option<Route> {
        self.find_with(terrain, body, goal, &Costs::default())
    }

    /// Like [`find`](Self::find), with costs of your own.
    pub fn find_with(
        &self,
        terrain: &Terrain,
        body: &Body,
        goal: [i32; 2],
        costs: &Costs,
    ) -> Option<Route> {
        let course = Course::new(self, terrain, costs);
        let goal = Goal::new(&course, body, goal);
        if goal.has_arrived(&course, body, &mut 0) {
            return Some(Route { segments: Vec::new(), arrives: true });
        }
        let buried = Body::new(goal.asked, [body.area().width, body.area().height]).area();
        if self.flies && self.reach == 0 && terrain.overlaps(buried, self.walker.layer) {
            return None;
        }
        let mut search = Search::start(&course, body, goal, Guide::default());
        search.advance(&course, u32::MAX);
        let (last, arrives) = match search.end? {
            End::Arrived(node) => (node, true),
            End::OverBudget if search.nearest.node != ROOT => (search.nearest.node, false),
            _ => return None,
        };
        let [_, nodes] = search.tree.way(ROOT, last);
        Some(Route { segments: search.segments(&nodes), arrives })
    }
}
