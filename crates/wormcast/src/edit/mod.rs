//! Editing a terrain: carving, filling, painting, explosion stamps and fluids.

mod bulk;
mod carve;
pub(crate) mod displace;
mod explosion_image;
mod fill;
mod fluids;
mod paint;
mod report;
mod restore;
mod shape;
mod spans;
mod stamp;
mod wear;

pub use carve::Cut;
pub use fill::Replace;
pub use report::{Debris, Edit};
pub use shape::Shape;
pub use stamp::Stamp;
pub use wear::Piercing;
