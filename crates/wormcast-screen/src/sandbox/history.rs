//! Undo and redo.

use std::collections::VecDeque;

const MAX_UNDOS: usize = 200;

/// The states before and after the present one.
pub struct History<T> {
    earlier: VecDeque<T>,
    later: Vec<T>,
    /// The later states that the last change did away with, in case it is retracted.
    dropped: Vec<T>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { earlier: VecDeque::new(), later: Vec::new(), dropped: Vec::new() }
    }
}

impl<T> History<T> {
    /// Takes the state that a change has just left.
    pub fn record(&mut self, before: T) {
        if self.earlier.len() >= MAX_UNDOS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(before);
        self.dropped = std::mem::take(&mut self.later);
    }

    /// Undoes the change that was just recorded, and leaves no trace of it.
    pub fn retract(&mut self, present: &mut T) {
        if let Some(earlier) = self.earlier.pop_back() {
            *present = earlier;
            self.later = std::mem::take(&mut self.dropped);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn undo(&mut self, present: &mut T) {
        if let Some(earlier) = self.earlier.pop_back() {
            self.later.push(std::mem::replace(present, earlier));
        }
    }

    pub fn redo(&mut self, present: &mut T) {
        if let Some(later) = self.later.pop() {
            self.earlier.push_back(std::mem::replace(present, later));
        }
    }
}
