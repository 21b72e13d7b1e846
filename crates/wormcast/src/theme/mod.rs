//! Themes, which make any terrain look like a place: textures, strips of grass, a back wall and scenery.
//!
//! A theme is drawn from the terrain as it was when the theme was set, one tile at a time as tiles come
//! into view. So craters grow no grass, and a server that never draws does no work for it.

mod built_in;
mod decor;
pub(crate) mod description;
pub(crate) mod dressing;
#[cfg(feature = "formats")]
mod file;
mod props;
mod survey;

pub use description::{Place, Scatter, Skin, Theme};
