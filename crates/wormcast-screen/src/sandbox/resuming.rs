//! The search for the map to show when the sandbox is first seen.

use super::catalogue::Catalogue;
use crate::kept::Errand;

#[derive(Default)]
pub enum Resuming {
    #[default]
    Done,
    /// With the id of the map that this tab showed before a reload.
    Wanted(Option<String>),
    Listing(Option<String>),
    /// The last of these ids is being read. The others are tried if it is damaged.
    Reading(Vec<String>),
}

impl Resuming {
    pub fn is_under_way(&self) -> bool {
        !matches!(self, Self::Done)
    }

    pub fn begin(&mut self) -> Option<Errand> {
        let Self::Wanted(last) = self else { return None };
        *self = Self::Listing(last.take());
        Some(Errand::List)
    }

    /// This tab's own map comes first, and then the newest.
    pub fn choose_from(&mut self, catalogue: &Catalogue) -> Option<Errand> {
        let Self::Listing(last) = self else { return None };
        let last = last.take().filter(|id| catalogue.has(id));
        let others = catalogue.work.iter().rev().map(|entry| entry.id.clone());
        let mut ids: Vec<_> = others.filter(|id| Some(id) != last.as_ref()).collect();
        ids.extend(last);
        self.read_last_of(ids)
    }

    pub fn awaits(&self, id: &str) -> bool {
        matches!(self, Self::Reading(ids) if ids.last().is_some_and(|last| last == id))
    }

    pub fn try_next(&mut self) -> Option<Errand> {
        let Self::Reading(ids) = self else { return None };
        ids.pop();
        let ids = std::mem::take(ids);
        self.read_last_of(ids)
    }

    fn read_last_of(&mut self, ids: Vec<String>) -> Option<Errand> {
        let errand = ids.last().cloned().map(Errand::Read);
        *self = if ids.is_empty() { Self::Done } else { Self::Reading(ids) };
        errand
    }
}
