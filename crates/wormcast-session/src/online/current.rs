//! The match that is being played.

use std::sync::Arc;

use wormcast_duel::Duel;

use super::epoch::Epoch;
use crate::spec::Seat;

pub struct CurrentMatch {
    pub id: u64,
    /// The encoded spec as it arrived, to pass on to late joiners.
    pub spec: Arc<[u8]>,
    /// The state before the first tick.
    pub initial: Duel,
    pub initial_seats: Vec<Seat>,
    pub loaded_at: f64,
    /// It is `None` until the leader starts one.
    pub epoch: Option<Epoch>,
}
