//! Declaring a settings struct once, and storing it in a form that can gain fields.

mod declare;
#[cfg(feature = "serde")]
pub mod named;
#[cfg(feature = "serde")]
mod released;

pub(crate) use declare::settings;
