//! Flowing powders, liquids and gases, and their reactions, processed 64 pixels at a time.
//!
//! Call [`Terrain::flow`](crate::Terrain::flow) once per tick.

mod activity;
mod aligned;
mod backlog;
mod chance;
mod commit;
mod drift;
mod ends;
mod fall;
mod flood;
mod kernels;
mod level;
mod moves;
mod paint;
mod pairing;
mod react;
mod reading;
mod report;
mod sea;
mod selection;
mod sheet;
mod slide;
mod soak;
mod spread;
mod stack;
mod step;
mod waking;

pub(crate) use activity::Activity;
pub use report::{Flow, Reacted};
