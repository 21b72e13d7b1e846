//! Making a map from a seed, or from the colours of a decoded image.

mod archipelago;
mod boulder;
mod caverns;
mod caves;
mod density;
mod islands;
mod lakes;
mod mine;
mod pool;
pub(crate) mod rule;
mod scatter;
mod style;
mod turf;

pub use rule::Rule;
pub use style::Style;
