//! Rectangles and their sides.

pub(crate) mod bits;
mod rect;
mod side;

pub use rect::Rect;
pub use side::{Side, Sides};
