//! Finding a way for a body, and following it.
//!
//! A search tries inputs on the real mover, so what it finds can always be played back. It keeps no
//! graph: an edit costs it nothing, and a rollback cannot leave it stale.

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
