//! When the map in use is written to the host's store.

use std::rc::{Rc, Weak};

use wormcast_duel::TICKS_PER_SECOND;

use super::ground::Ground;
use super::origin::Origin;
use crate::kept::{Errand, Keeping};

/// The most ticks between writes: while the user edits, and while things only flow or writes fail.
const BUSY_PERIOD: u32 = TICKS_PER_SECOND / 2;
const IDLE_PERIOD: u32 = 5 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Keeper {
    /// With none, the host stores nothing.
    run: Option<u64>,
    ids_made: u32,
    writes_drafts: bool,
    /// The maps that have been in use, the present one last. Undo can bring any of them back.
    origins: Vec<Weak<Origin>>,
    seen_edits: u64,
    has_new_edits: bool,
    ticks_since_write: u32,
    remembered: Option<String>,
    /// Whether the last write of work has failed.
    is_failing: bool,
    pub errands: Vec<Errand>,
}

impl Keeper {
    pub fn start(&mut self, keeping: &Keeping) {
        self.run = Some(keeping.run);
        self.writes_drafts = keeping.writes_drafts;
    }

    /// Sees whether the map has been edited, or has given way to another.
    pub fn watch(&mut self, ground: &Ground) {
        let is_edited = std::mem::replace(&mut self.seen_edits, ground.edits) != ground.edits;
        let origin = Rc::downgrade(ground.origin());
        if self.origins.last().is_none_or(|last| !last.ptr_eq(&origin)) {
            self.origins.retain(|old| old.strong_count() > 0 && !old.ptr_eq(&origin));
            self.origins.push(origin);
            self.ticks_since_write = IDLE_PERIOD;
        } else if is_edited {
            ground.origin().journal.borrow_mut().is_work = true;
            self.has_new_edits = true;
        }
    }

    pub fn tick(&mut self, ground: &Ground) {
        self.watch(ground);
        self.ticks_since_write += 1;
        let is_busy = self.has_new_edits && !self.is_failing;
        if self.ticks_since_write >= if is_busy { BUSY_PERIOD } else { IDLE_PERIOD } {
            self.keep(ground, self.writes_drafts);
        }
    }

    /// Writes at once any work that is not yet stored.
    pub fn keep_work(&mut self, ground: &Ground) {
        self.watch(ground);
        if ground.origin().is_work() {
            self.keep(ground, false);
        }
    }

    fn keep(&mut self, ground: &Ground, even_a_draft: bool) {
        self.ticks_since_write = if self.has_new_edits { 0 } else { BUSY_PERIOD };
        self.has_new_edits = false;
        let Some(run) = self.run else { return };
        let origin = ground.origin();
        let mut journal = origin.journal.borrow_mut();
        if journal.is_work || even_a_draft {
            let write = journal.catch_up(&origin.name, &origin.base, ground.terrain(), || {
                self.ids_made += 1;
                format!("{run:016x}-{}", self.ids_made)
            });
            self.is_failing &= write.is_none();
            self.errands.extend(write.map(Errand::Write));
        }
        if let Some(id) = journal.id().filter(|&id| self.remembered.as_deref() != Some(id)) {
            self.remembered = Some(id.to_owned());
            self.errands.push(Errand::Remember(id.to_owned()));
        }
        drop(journal);
        self.delete_drafts_but(origin);
    }

    fn delete_drafts_but(&mut self, present: &Rc<Origin>) {
        for origin in self.origins.iter().filter_map(Weak::upgrade) {
            if !origin.is_work() && !Rc::ptr_eq(&origin, present) {
                self.errands.extend(origin.journal.borrow_mut().start_over().map(Errand::Delete));
            }
        }
    }

    /// The map with this id, if it has been in use and undo or redo can still reach it.
    pub fn origin_with(&self, id: &str) -> Option<Rc<Origin>> {
        self.origins.iter().filter_map(Weak::upgrade).find(|origin| origin.has_id(id))
    }

    /// The host no longer has this map, so it is written anew.
    pub fn note_loss(&mut self, id: &str) {
        if let Some(origin) = self.origin_with(id) {
            origin.journal.borrow_mut().start_over();
            self.ticks_since_write = IDLE_PERIOD;
        }
    }

    /// The host could not write this map. Returns whether it is work, which is tried again later.
    pub fn note_failure(&mut self, id: &str) -> bool {
        let Some(origin) = self.origin_with(id) else { return false };
        origin.journal.borrow_mut().start_over();
        self.writes_drafts = false;
        self.ticks_since_write = 0;
        self.is_failing |= origin.is_work();
        origin.is_work()
    }

    /// Whether there is work of which the host has no copy.
    pub fn has_unkept_work(&self) -> bool {
        let mut origins = self.origins.iter().filter_map(Weak::upgrade);
        origins.any(|origin| origin.is_work() && origin.journal.borrow().id().is_none())
    }

    /// If the map is in use it stays so, and is kept again only if it is edited.
    pub fn delete(&mut self, id: &str) {
        if let Some(origin) = self.origin_with(id) {
            origin.journal.take();
        }
        self.errands.push(Errand::Delete(id.to_owned()));
    }
}
