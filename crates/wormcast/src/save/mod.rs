//! Our own formats: saved terrains and patches. `docs/formats.md` describes their bytes.

mod envelope;
mod input;
mod patch;
#[cfg(feature = "serde")]
mod serde_support;
mod specs;
mod tiles;
mod wcmap;

#[cfg(feature = "formats")]
pub use input::{damaged, read_exactly, read_file, reserve};
#[cfg(feature = "formats")]
pub const WCMAP_SIGNATURE: &[u8] = envelope::WCMAP.signature;
