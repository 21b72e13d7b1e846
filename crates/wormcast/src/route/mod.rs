//! Pathfinding for bodies, and following the routes found.
//!
//! The search simulates inputs with the real movement code, so every route can be played back
//! exactly. There is no navigation graph, so edits cost nothing extra and a rollback leaves nothing
//! stale.

mod find;
mod flying;
mod follower;
mod goal;
mod input;
mod router;
mod search;
mod walking;

pub use follower::{Follower, Progress};
pub use input::{Input, Route};
pub use router::Router;
