//! The map that is worked on, and the steps by which it came to be so.

use std::rc::Rc;

use wormcast::{Anchors, Edit, Rect, Terrain};
use wormcast_duel::Falls;

use super::history::History;
use super::origin::Origin;

/// In pixels. A larger piece holds itself up.
const LARGEST_FALLING_PIECE: u32 = 2_000_000;

#[derive(Clone)]
struct State {
    origin: Rc<Origin>,
    terrain: Terrain,
    falls: Falls,
    /// The map as it was opened. What hung in the air then is scenery, and does not fall.
    opened: Terrain,
}

impl State {
    fn new(origin: Rc<Origin>, terrain: Terrain) -> Self {
        Self { origin, opened: terrain.clone(), terrain, falls: Falls::default() }
    }

    /// Only the map's edges hold, so that a boulder falls with the dirt round it.
    fn anchors() -> Anchors {
        Anchors::default().with_materials([]).with_max_pixels(LARGEST_FALLING_PIECE)
    }
}

pub struct Ground {
    now: State,
    history: History<State>,
    /// Whether the step under way has changed anything yet.
    is_in_step: bool,
    pieces_fall: bool,
    /// How often the user has changed the map, or gone back or on.
    pub edits: u64,
}

impl Ground {
    pub fn new(origin: Rc<Origin>, terrain: Terrain) -> Self {
        Self {
            now: State::new(origin, terrain),
            history: History::default(),
            is_in_step: false,
            pieces_fall: false,
            edits: 0,
        }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.now.terrain
    }

    pub fn origin(&self) -> &Rc<Origin> {
        &self.now.origin
    }

    /// Puts another map in its place, as a step.
    pub fn replace(&mut self, origin: Rc<Origin>, terrain: Terrain) {
        self.history.record(std::mem::replace(&mut self.now, State::new(origin, terrain)));
        self.end_step();
    }

    /// Takes back the step under way, as if it had never begun.
    pub fn cancel_step(&mut self) {
        if std::mem::take(&mut self.is_in_step) {
            self.history.retract(&mut self.now);
            self.edits += 1;
        }
    }

    /// What is changed after this is undone apart from what was changed before.
    pub fn end_step(&mut self) {
        self.is_in_step = false;
    }

    /// Makes an edit, which is a step or part of one only if it changes something.
    pub fn edit(&mut self, make: impl FnOnce(&mut Terrain) -> Edit) -> Edit {
        let before = self.now.clone();
        let edit = make(&mut self.now.terrain);
        if self.now.terrain != before.terrain {
            if self.pieces_fall && edit.total_removed() > 0 {
                self.now.falls.loosen(
                    &self.now.terrain,
                    &before.terrain,
                    edit.bounds(),
                    State::anchors(),
                    0,
                );
            }
            if !std::mem::replace(&mut self.is_in_step, true) {
                self.history.record(before);
            }
            self.edits += 1;
        }
        edit
    }

    pub fn pieces_fall(&self) -> bool {
        self.pieces_fall
    }

    /// Turning it on also drops, as a step, all that has come loose since the map was opened.
    pub fn toggle_falling(&mut self) {
        self.pieces_fall ^= true;
        if !self.pieces_fall || !self.now.falls.is_empty() {
            return;
        }
        let before = self.now.clone();
        let State { terrain, opened, .. } = &before;
        if let Some(area) = terrain.changed_since(opened).into_iter().reduce(Rect::union) {
            self.now.falls.loosen(terrain, opened, area, State::anchors(), 0);
        }
        if !self.now.falls.is_empty() {
            self.history.record(before);
            self.edits += 1;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.edits += u64::from(self.can_undo());
        self.history.undo(&mut self.now);
        self.end_step();
    }

    pub fn redo(&mut self) {
        self.edits += u64::from(self.can_redo());
        self.history.redo(&mut self.now);
        self.end_step();
    }

    /// Sand, water and loose pieces move, round the `worm`. Says whether a piece has landed.
    pub fn tick(&mut self, worm: Rect) -> bool {
        self.now.terrain.flow_among(&[worm]);
        !self.now.falls.step(&mut self.now.terrain, State::anchors(), &[]).is_empty()
    }
}
