//! Programs that follow the manual of the first release, 42b2915.

mod drawing;
mod edits;
mod examples;
mod maps;
mod materials;
mod movers;
mod pieces;
mod queries;
mod rapier;
mod saving;
