//! The examples in the README and the manual, as tests. A published crate cannot reach those files.
#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/guide.md")]
struct Guide;

#[doc = include_str!("../../../docs/engines.md")]
struct Engines;

#[doc = include_str!("../../../docs/fluids.md")]
struct Fluids;

#[doc = include_str!("../../../docs/looks.md")]
struct Looks;
