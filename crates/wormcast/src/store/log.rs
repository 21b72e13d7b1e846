//! A short memory of which rectangles were edited, shared between clones.
//!
//! Each clone signs its entries with a number of its own, and only ever appends. So where two logs
//! have the same author at the same position, all that came before is the same too.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use triomphe::Arc;

use crate::geometry::Rect;

/// A full page is shared, and the open one is copied. The log remembers `PAGES` full ones.
const PAGE: usize = 128;
const PAGES: usize = 32;

/// What an edit changed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Looks,
    /// Each of these includes those before.
    Water,
    Materials,
}

#[derive(Clone, Copy)]
struct Entry {
    /// Four times the author, plus its effect.
    signature: u64,
    /// The first and the last pixel.
    corners: [u16; 4],
}

impl Entry {
    #[inline]
    fn has(self, least: Effect) -> bool {
        self.signature % 4 >= least as u64
    }

    #[inline]
    fn area(self) -> Rect {
        let [left, top, right, bottom] = self.corners.map(u32::from);
        Rect::new(left as i32, top as i32, right - left + 1, bottom - top + 1)
    }
}

pub struct Log {
    author: u64,
    /// The position of the first entry of `open`.
    closed: u64,
    /// Oldest first. They end at `closed`.
    pages: Option<Arc<Vec<Arc<Vec<Entry>>>>>,
    open: Vec<Entry>,
}

/// The number decides nothing but how much is redrawn, so it need not be the same in every run.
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
    /// One whose first entry, which no other log has, covers the map.
    pub(super) fn new(map: Rect) -> Self {
        let mut log = Self { author: new_author(), closed: 0, pages: None, open: Vec::new() };
        log.note(map, Effect::Materials);
        log
    }

    /// `area` lies in the map, and is not empty.
    #[inline(always)]
    pub(super) fn note(&mut self, area: Rect, effect: Effect) {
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

    /// The entry at a position before `end`, unless it is forgotten.
    #[inline]
    fn entry(&self, position: u64) -> Option<Entry> {
        if position >= self.closed {
            return Some(self.open[(position - self.closed) as usize]);
        }
        let pages_back = (self.closed - 1 - position) / PAGE as u64;
        let page = self.pages.as_ref()?.iter().rev().nth(usize::try_from(pages_back).ok()?)?;
        Some(page[(position % PAGE as u64) as usize])
    }

    /// The areas of the edits of at least `least` effect from a position on, unless some are forgotten.
    #[cfg(feature = "flow")]
    pub fn since(&self, position: u64, least: Effect) -> Option<Vec<Rect>> {
        let mut areas = Vec::new();
        for at in position..self.end() {
            let entry = self.entry(at)?;
            areas.extend(entry.has(least).then(|| entry.area()));
        }
        Some(areas)
    }

    /// How many entries the two have in common, if both remember that far back.
    #[inline]
    fn common_past(&self, other: &Self) -> Option<u64> {
        let mut common = self.end().min(other.end());
        while common > 0 {
            if self.entry(common - 1)?.signature == other.entry(common - 1)?.signature {
                return Some(common);
            }
            common -= 1;
        }
        None
    }

    /// Makes this a copy of `other`, and calls `changed` for each edit of at least `least` effect
    /// that only one of them had. Gives `false`, with no call, if they have no past in common.
    #[inline]
    pub fn catch_up(&mut self, other: &Self, least: Effect, mut changed: impl FnMut(Rect)) -> bool {
        let common = self.common_past(other);
        for log in [&*self, other] {
            for entry in (common.unwrap_or(u64::MAX)..log.end()).filter_map(|at| log.entry(at)) {
                if entry.has(least) {
                    changed(entry.area());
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
