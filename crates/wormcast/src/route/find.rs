//! Choosing the search that suits a router.

use super::goal::Goal;
use super::input::Route;
use super::router::Router;
use super::{flying, walking};
use crate::motion::Body;
use crate::terrain::Terrain;

impl Router {
    /// A good way, though not always the shortest, from `body` as it is to where its top left pixel
    /// is on `goal`. For a walker, a goal in the air also means the ground beneath it.
    ///
    /// Gives `None` if there is no way, or the budget ran out before it got any nearer.
    pub fn find(&self, terrain: &Terrain, body: &Body, goal: [i32; 2]) -> Option<Route> {
        let goal = Goal::new(self, terrain, body, goal);
        if self.flies {
            flying::find(self, terrain, body, goal)
        } else {
            walking::find(self, terrain, body, goal)
        }
    }
}
