//! The command line's contract, through the program itself.

mod commands;
mod desk;
mod files;
mod looks;
mod matches;
#[cfg(unix)]
mod open_files;
mod released;
