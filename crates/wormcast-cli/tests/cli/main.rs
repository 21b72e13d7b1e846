//! The command line's contract, through the program itself.

mod commands;
mod desk;
mod files;
mod matches;
mod released;
