//! A bounded log of dirty rectangles, shared between clones.
//!
//! Each clone tags its entries with a unique author ID, and only ever appends. So if two logs have
//! the same author at the same position, all their earlier entries are the same too.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use triomphe::Arc;

use crate::geometry::Rect;

/// Entries per page. Clones share full pages and copy the open one. The log keeps `PAGES` full
/// pages.
const PAGE: usize = 128;
const PAGES: usize = 64;

/// The kind of change that an edit made. Each variant includes the ones before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Looks,
    Fluids,
    Materials,
    /// Ground was carved away or replaced.
    Removal,
}

#[derive(Clone, Copy)]
struct Entry {
    /// `author * 4 + effect`.
    signature: u64,
    /// The top left and bottom right pixels, inclusive.
    corners: [u16; 4],
}

impl Entry {
    #[inline]
    fn has(self, least: Effect) -> bool {
        self.signature % 4 >= least as u64
    }

    #[inline]
    fn effect(self) -> Effect {
        [Effect::Looks, Effect::Fluids, Effect::Materials, Effect::Removal]
            [self.signature as usize % 4]
    }

    #[inline]
    fn area(self) -> Rect {
        let [left, top, right, bottom] = self.corners.map(u32::from);
        Rect::new(left as i32, top as i32, right - left + 1, bottom - top + 1)
    }
}

/// The logs of one store. Paint is far the commonest edit, and must not push the others out of the
/// reach of those who read only them.
#[derive(Clone)]
pub struct Logs {
    all: Log,
    without_looks: Log,
}

impl Logs {
    pub(super) fn new(map: Rect) -> Self {
        Self { all: Log::new(map), without_looks: Log::new(map) }
    }

    /// Appends an entry. `area` must be non-empty and inside the map.
    #[inline(always)]
    pub(super) fn record(&mut self, area: Rect, effect: Effect) {
        self.all.record(area, effect);
        if effect > Effect::Looks {
            self.without_looks.record(area, effect);
        }
    }

    #[inline]
    pub(super) fn having(&self, least: Effect) -> &Log {
        if least > Effect::Looks { &self.without_looks } else { &self.all }
    }
}

pub struct Log {
    author: u64,
    /// The position of the first entry of `open`.
    closed: u64,
    /// The full pages, oldest first. They end at position `closed`.
    pages: Option<Arc<Vec<Arc<Vec<Entry>>>>>,
    open: Vec<Entry>,
}

/// Returns a unique author ID. The ID only affects how much is redrawn, so it need not be
/// deterministic.
fn new_author() -> u64 {
    static AUTHORS: AtomicU64 = AtomicU64::new(0);
    AUTHORS.fetch_add(1, Relaxed)
}

impl Clone for Log {
    fn clone(&self) -> Self {
        let Self { closed, pages, open, .. } = self;
        Self { author: new_author(), closed: *closed, pages: pages.clone(), open: open.clone() }
    }
}

impl Log {
    /// Creates a log whose first entry covers the whole map and is shared with no other log.
    fn new(map: Rect) -> Self {
        let mut log = Self { author: new_author(), closed: 0, pages: None, open: Vec::new() };
        log.record(map, Effect::Materials);
        log
    }

    #[inline(always)]
    fn record(&mut self, area: Rect, effect: Effect) {
        if self.open.len() == PAGE {
            self.close_page();
        }
        let last = [area.x + area.width as i32 - 1, area.y + area.height as i32 - 1];
        let corners = [area.x as u16, area.y as u16, last[0] as u16, last[1] as u16];
        self.open.push(Entry { signature: self.author * 4 + effect as u64, corners });
    }

    #[cold]
    fn close_page(&mut self) {
        let pages = Arc::make_mut(self.pages.get_or_insert_default());
        if pages.len() == PAGES {
            pages.remove(0);
        }
        pages.push(Arc::new(std::mem::replace(&mut self.open, Vec::with_capacity(PAGE))));
        self.closed += PAGE as u64;
    }

    #[inline]
    pub fn end(&self) -> u64 {
        self.closed + self.open.len() as u64
    }

    /// Returns the entry at a position before `end`, or `None` if its page has been discarded.
    #[inline]
    fn entry(&self, position: u64) -> Option<Entry> {
        if position >= self.closed {
            return Some(self.open[(position - self.closed) as usize]);
        }
        let pages_back = (self.closed - 1 - position) / PAGE as u64;
        let page = self.pages.as_ref()?.iter().rev().nth(usize::try_from(pages_back).ok()?)?;
        Some(page[(position % PAGE as u64) as usize])
    }

    /// Returns the areas of the edits from `position` on whose effect is at least `least`, or
    /// `None` if some of those entries have been discarded.
    #[cfg(any(feature = "flow", feature = "physics"))]
    pub fn since(&self, position: u64, least: Effect) -> Option<Vec<Rect>> {
        let mut areas = Vec::new();
        for at in position..self.end() {
            let entry = self.entry(at)?;
            areas.extend(entry.has(least).then(|| entry.area()));
        }
        Some(areas)
    }

    /// Returns whether this log goes on from all of `earlier`, as far as can still be told.
    pub fn continues(&self, earlier: &Self) -> bool {
        let last = earlier.end() - 1;
        let signature = |log: &Self| log.entry(last).map(|entry| entry.signature);
        self.end() > last && signature(self).is_none_or(|own| Some(own) == signature(earlier))
    }

    /// Returns the length of the two logs' common prefix, if both still have entries that far back.
    #[inline]
    fn common_prefix(&self, other: &Self) -> Option<u64> {
        let mut common = self.end().min(other.end());
        while common > 0 {
            if self.entry(common - 1)?.signature == other.entry(common - 1)?.signature {
                return Some(common);
            }
            common -= 1;
        }
        None
    }

    /// Makes this log a copy of `other`, and calls `changed` for each edit that is in only one of
    /// the two logs and whose effect is at least `least`. Returns `false`, without calling
    /// `changed`, if the logs have no common history.
    #[inline]
    pub fn catch_up(
        &mut self,
        other: &Self,
        least: Effect,
        mut changed: impl FnMut(Rect, Effect),
    ) -> bool {
        let common = self.common_prefix(other);
        for log in [&*self, other] {
            for entry in (common.unwrap_or(u64::MAX)..log.end()).filter_map(|at| log.entry(at)) {
                if entry.has(least) {
                    changed(entry.area(), entry.effect());
                }
            }
        }
        match common {
            Some(common) if self.closed == other.closed && common >= self.closed => {
                self.open.truncate((common - self.closed) as usize);
                self.open.extend_from_slice(&other.open[self.open.len()..]);
            }
            _ => {
                self.closed = other.closed;
                self.pages.clone_from(&other.pages);
                self.open.clone_from(&other.open);
            }
        }
        common.is_some()
    }
}
