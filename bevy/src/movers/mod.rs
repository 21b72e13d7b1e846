//! Walkers and shells, and what steers them.

mod controller;
mod follower;
mod motion;
mod rope;
mod shell;
mod target;
mod walker;
mod walking;

pub use controller::Controller2d;
pub use follower::Follower2d;
pub use motion::{Glides, place, show};
pub use rope::Rope2d;
pub use shell::{Shell2d, ShellHit, fly};
pub use target::{Target2d, TargetQuery};
pub use walker::Walker2d;
pub use walking::walk;
