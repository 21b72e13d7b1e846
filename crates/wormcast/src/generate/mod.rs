//! Making a map from a seed, or from the colours of a decoded image.

mod boulder;
mod caves;
mod islands;
mod lakes;
pub(crate) mod rule;
mod scatter;
mod style;
mod turf;

pub use rule::Rule;
pub use style::Style;
