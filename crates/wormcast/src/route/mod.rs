//! Pathfinding for bodies, and following the routes found.
//!
//! The search simulates inputs with the real movement code, so every route can be played back
//! exactly. There is no navigation graph, so edits cost nothing extra and a rollback leaves nothing
//! stale.

mod action;
mod costs;
mod course;
mod escape;
mod find;
mod flying;
mod follower;
mod goal;
mod guide;
mod input;
mod planning;
mod quest;
mod review;
mod router;
mod search;
#[cfg(feature = "serde")]
mod stored;
mod tree;
mod trial;
mod walking;
mod watch;

pub use costs::Costs;
pub use follower::{Follower, Progress};
pub use input::{Input, Route};
pub use router::Router;
