//! How much of one map the host has stored, and the write that brings that up to date.

use wormcast::Terrain;

use crate::kept::{Base, Card, Part, Snapshot, Write};

/// What the host has of a map.
struct Written {
    id: String,
    parts: usize,
    terrain: Terrain,
    is_draft: bool,
}

#[derive(Default)]
pub struct Journal {
    written: Option<Written>,
    /// Whether the user has changed the map. Until then it is a draft at most.
    pub is_work: bool,
}

impl Journal {
    /// Takes over a stored map of so many `parts`. Many patches are folded into one by the write.
    pub fn resume(id: &str, parts: usize, map: &Snapshot, is_draft: bool) -> (Self, Option<Write>) {
        let id = id.to_owned();
        let folding = (parts > 2).then(|| Write {
            id: id.clone(),
            staying: 1,
            parts: vec![Part::patch(map.base.terrain(), &map.terrain)],
            card: None,
        });
        let written = Written { id, parts: parts.min(2), terrain: map.terrain.clone(), is_draft };
        (Self { written: Some(written), is_work: !is_draft }, folding)
    }

    pub fn id(&self) -> Option<&str> {
        self.written.as_ref().map(|written| written.id.as_str())
    }

    /// The map as it was last written.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.written.as_ref().map(|written| &written.terrain)
    }

    /// Makes the next write a whole one, under a new id. Returns the old id.
    pub fn start_over(&mut self) -> Option<String> {
        self.written.take().map(|written| written.id)
    }

    /// Returns what stores `terrain`, unless it is stored already. A draft is written only once.
    pub fn catch_up(
        &mut self,
        name: &str,
        base: &Base,
        terrain: &Terrain,
        new_id: impl FnOnce() -> String,
    ) -> Option<Write> {
        let is_draft = !self.is_work;
        let (id, staying, parts) = match &self.written {
            Some(old) if is_draft || (!old.is_draft && old.terrain == *terrain) => return None,
            Some(old) => (old.id.clone(), old.parts, vec![Part::patch(&old.terrain, terrain)]),
            None => {
                (new_id(), 0, Snapshot { base: base.clone(), terrain: terrain.clone() }.parts())
            }
        };
        self.written = Some(Written {
            id: id.clone(),
            parts: staying + parts.len(),
            terrain: terrain.clone(),
            is_draft,
        });
        let card = Card { is_draft, ..Card::of(name, terrain) };
        Some(Write { id, staying, parts, card: Some(card.to_bytes()) })
    }
}
