//! The library for C. `cargo xtask c` builds it, and makes the header from the doc comments here.
//!
//! `package/rules.h` has the rules that every function keeps, and what callers must. The Lua module
//! goes by the names of parameters: a result starts with `out_`, a list that the caller makes room for
//! is `buffer, capacity, out_count`, and a file's contents are `bytes, size`.

// An `unsafe fn` here is one that takes a pointer which no reference can stand for. All have the one
// contract of `rules.h`: a pointer is null, or good for as many items as its count says.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

pub mod basics;
mod boundary;
pub mod changes;
pub mod chunks;
pub mod edits;
pub mod errors;
pub mod files;
pub mod flight;
pub mod flow;
pub mod images;
pub mod materials;
pub mod queries;
pub mod rope;
pub mod routes;
pub mod shapes;
pub mod specs;
pub mod surface;
pub mod terrain;
pub mod walking;
