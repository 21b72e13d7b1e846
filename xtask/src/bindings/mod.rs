//! Writing one language's bindings from another's declarations.
//!
//! ```text
//! the library's settings! ──> their C structs ──┬──> the header
//!           │                 the C calls ──────┼──> C#
//!           └──> their JavaScript options       ├──> Lua
//!                                               └──> Python
//! ```

mod call;
#[cfg(test)]
mod coverage;
pub mod csharp;
pub mod interface;
pub mod lua;
pub mod python;
pub mod settings;
mod syntax;
