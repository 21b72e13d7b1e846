//! What the releases promised: programs that follow their manuals, and data that they stored.
//!
//! Users have such programs and data too, so these never change to suit the library. A new release
//! adds a module of what its manual adds, and samples of what it stores.

mod first;
mod second;
mod stored;
mod support;
