//! Having the host keep the work, so that it outlives the page or the window.

use wormcast::Terrain;
use wormcast_duel::TICKS_PER_SECOND;

use super::ground::Ground;

/// A map of more pixels than this takes several frames to save, so that waits for a lull.
const QUICKLY_SAVED: u64 = 1 << 20;

/// In ticks: how long a lull is, and how often a map on which something still flows is kept.
const LULL: u32 = 2 * TICKS_PER_SECOND;
const PERIOD: u32 = 5 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Keeper {
    kept: Option<Terrain>,
    seen_edits: u64,
    /// Whether the present map has been edited. One that was only opened must not displace work.
    is_work: bool,
    wait: u32,
}

impl Keeper {
    pub fn note_new_map(&mut self) {
        self.is_work = false;
    }

    fn note_edits(&mut self, ground: &Ground) {
        if std::mem::replace(&mut self.seen_edits, ground.edits) != ground.edits {
            self.is_work = true;
            self.wait =
                if ground.terrain().bounds().pixel_count() > QUICKLY_SAVED { LULL } else { 0 };
        }
    }

    /// Whether it is time to [`take`](Self::take) the work.
    pub fn tick(&mut self, ground: &Ground) -> bool {
        self.note_edits(ground);
        self.wait = self.wait.saturating_sub(1);
        self.wait == 0
    }

    /// The work as a file, unless it has been kept as it is.
    pub fn take(&mut self, ground: &Ground) -> Option<Result<Vec<u8>, wormcast::Error>> {
        self.note_edits(ground);
        self.wait = PERIOD;
        let terrain = ground.terrain();
        let is_new = self.is_work && self.kept.as_ref() != Some(terrain);
        is_new.then(|| self.kept.insert(terrain.clone()).to_wcmap())
    }
}
