//! Images and bit masks, and rotating, flipping and scaling them.

pub(crate) mod image;
pub(crate) mod lanes;
pub(crate) mod mask;
pub(crate) mod pose;

pub use image::{Colour, Image};
pub use mask::Mask;
pub use pose::Pose;
