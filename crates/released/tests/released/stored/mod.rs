//! What the second release, 0b1e315, and the third stored. Their own code wrote the samples, which never change.
//!
//! Expected values are spelt out, since defaults may change and stored values must not.

mod forms;
mod game;
mod maps;
