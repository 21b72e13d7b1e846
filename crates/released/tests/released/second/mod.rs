//! Programs that follow what the manual of the second release, 0b1e315, added or changed.

mod drawing;
mod edits;
mod examples;
mod flow;
mod maps;
mod movers;
mod pieces;
mod queries;
mod rapier;
mod rope;
mod routes;
mod saving;
