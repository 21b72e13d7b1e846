//! Declaring a settings struct once, and storing it in a form that can gain fields.

#[cfg(feature = "serde")]
mod bool_or_two;
mod declare;
#[cfg(feature = "serde")]
pub mod named;
#[cfg(feature = "serde")]
mod released;

#[cfg(feature = "serde")]
pub(crate) use bool_or_two::BoolOrTwo;
pub(crate) use declare::settings;
