//! The library for JavaScript. `cargo xtask npm` makes the package, with the files in `package/`.
//!
//! The doc comments here become those of its TypeScript types.

mod convert;
mod edits;
mod movers;
mod queries;
mod terrain;
mod watcher;

#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");
