//! Moving sand and water, 64 pixels at a time.
//!
//! Call [`Terrain::flow`](crate::Terrain::flow) once a tick.

mod activity;
mod columns;
mod grains;
mod level;
mod pools;
mod powder;
mod rain;
mod report;
mod spread;
mod step;
mod surroundings;

pub(crate) use activity::Watermark;
pub use report::Flow;
