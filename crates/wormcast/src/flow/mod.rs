//! Falling sand and water simulation, processed 64 pixels at a time.
//!
//! Call [`Terrain::flow`](crate::Terrain::flow) once per tick.

mod activity;
mod columns;
mod falling_water;
mod flood_fill;
mod grains;
mod level;
mod pools;
mod powder;
mod report;
mod step;
mod surroundings;

pub(crate) use activity::PreviousTick;
pub use report::Flow;
