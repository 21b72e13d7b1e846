//! The library's own file formats: saved terrains and patches. `docs/formats.md` specifies their
//! bytes.

mod budget;
mod chemistry;
mod envelope;
#[cfg(not(target_family = "wasm"))]
mod file;
mod input;
mod patch;
mod specs;
#[cfg(feature = "serde")]
mod stored;
mod theme;
mod tiles;
mod wcmap;

#[cfg(feature = "formats")]
pub use budget::Budget;
#[cfg(not(target_family = "wasm"))]
pub use file::write_file;
#[cfg(feature = "formats")]
pub use input::{damaged, read_exactly};
#[cfg(feature = "formats")]
pub const WCMAP_SIGNATURE: &[u8] = envelope::WCMAP.signature;
