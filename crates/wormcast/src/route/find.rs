//! Choosing between the walking search and the flying search.

use super::goal::Goal;
use super::input::Route;
use super::router::Router;
use super::{flying, walking};
use crate::motion::Body;
use crate::terrain::Terrain;

impl Router {
    /// Finds a route that takes `body` from its current state until its top left pixel is at
    /// `goal`. Routes are not always the shortest. For a walking body, a goal in mid-air is also
    /// reached on the ground below it.
    ///
    /// If the [budget](Self::budget) runs out, returns a partial route to the nearest place found
    /// (see [`Route::arrives`]). Returns `None` if there is no route, or if the budget ran out
    /// before the search got any nearer.
    pub fn find(&self, terrain: &Terrain, body: &Body, goal: [i32; 2]) -> Option<Route> {
        let goal = Goal::new(self, terrain, body, goal);
        if self.flies {
            flying::find(self, terrain, body, goal)
        } else {
            walking::find(self, terrain, body, goal)
        }
    }
}
