//! How a server is run.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use wormcast_relay::limits;

use crate::admission;

/// How a server is run.
pub struct Options {
    /// The folder that `cargo xtask web` built.
    pub site: Option<PathBuf>,
    /// The most rooms.
    pub rooms: usize,
    /// The most connections to rooms from one IPv4 address or IPv6 /64.
    pub per_address: usize,
    /// The reverse proxies whose `X-Forwarded-For` is believed. This machine's always is.
    pub proxies: Vec<IpAddr>,
    /// The most open files to use. The process's limit is raised to this, as far as it can be.
    pub open_files: usize,
    /// The most bytes of messages to hold.
    pub memory: usize,
    /// How long a room's member may read nothing of what waits. A download gets three times this.
    pub stall: Duration,
    /// Takes a line for each join, leave and refusal.
    pub log: fn(&str),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            site: None,
            rooms: limits::ROOMS,
            per_address: 64,
            proxies: Vec::new(),
            open_files: admission::FILES_WANTED,
            memory: limits::MEMORY,
            stall: Duration::from_millis(limits::STALL),
            log: |line| eprintln!("{line}"),
        }
    }
}
