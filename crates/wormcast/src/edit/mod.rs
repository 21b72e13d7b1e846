//! Editing a terrain: carving, filling, painting, explosion stamps and water.

mod bulk;
mod carve;
mod fill;
mod paint;
mod report;
mod restore;
mod shape;
mod spans;
mod stamp;
mod water;

pub use carve::Cut;
pub use fill::Replace;
pub use report::{Debris, Edit};
pub use shape::Shape;
pub use stamp::Stamp;
