//! Which map the ground is. All its steps of undo share this, so it comes back with them.

use std::cell::RefCell;
use std::rc::Rc;

use wormcast::Terrain;

use super::edits::Edits;
use super::journal::Journal;
use crate::kept::{Base, Snapshot};
use crate::opened::Opened;

/// The file that a map was read from.
pub struct Source {
    pub file: Opened,
    /// What was done to its earlier readings, and is part of this one from the start.
    pub edits: Vec<Edits>,
    /// The colour that the user has picked as air.
    pub air: Option<[u8; 3]>,
}

pub struct Origin {
    pub name: String,
    pub base: Base,
    pub source: Option<Source>,
    pub journal: RefCell<Journal>,
}

impl Origin {
    pub fn new(name: &str, base: Base, source: Option<Source>, journal: Journal) -> Rc<Self> {
        Rc::new(Self { name: name.to_owned(), base, source, journal: journal.into() })
    }

    /// A map that has no file, and is not yet stored.
    pub fn made(name: &str, terrain: Terrain) -> Rc<Self> {
        Self::new(name, Base::new(terrain), None, Journal::default())
    }

    pub fn is_work(&self) -> bool {
        self.journal.borrow().is_work
    }

    pub fn has_id(&self, id: &str) -> bool {
        self.journal.borrow().id() == Some(id)
    }

    pub fn snapshot(&self, terrain: &Terrain) -> Snapshot {
        Snapshot { base: self.base.clone(), terrain: terrain.clone() }
    }
}
