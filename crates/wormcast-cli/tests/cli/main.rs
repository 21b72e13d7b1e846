//! The command line's contract, through the program itself.

mod commands;
mod desk;
mod files;
mod matches;
#[cfg(unix)]
mod open_files;
mod released;
