//! A room's chat and notices.

use std::collections::VecDeque;

use wormcast_relay::{PeerId, limits};

/// The most letters in a line of chat.
pub const MAX_CHAT: usize = 100;

const REMARKS_KEPT: usize = 30;

/// A line of chat, or a notice about the room.
#[derive(Clone, Debug)]
pub struct Remark {
    /// Who said it, unless it is a notice.
    pub name: Option<String>,
    /// Plain text.
    pub text: String,
    /// When, in the milliseconds of [`Online::advance`](crate::Online::advance).
    pub at: f64,
    /// Whether it is this person's, and has not reached the server yet.
    pub is_pending: bool,
    /// Its sender, and the number that they gave it.
    pub(super) source: Option<(PeerId, u32)>,
}

#[derive(Default)]
pub struct Chat {
    heard: VecDeque<Remark>,
    /// This person's lines, until the server has sent them back.
    pub pending: Vec<Remark>,
    pub muted: Vec<PeerId>,
}

impl Chat {
    pub fn remarks(&self) -> impl Iterator<Item = &Remark> {
        self.heard.iter().chain(&self.pending)
    }

    pub fn notice(&mut self, text: impl Into<String>, at: f64) {
        self.add(Remark { name: None, text: text.into(), at, is_pending: false, source: None });
    }

    /// Takes a line that has come from the server.
    pub fn hear(&mut self, remark: Remark) {
        let is_same = |other: &Remark| other.source == remark.source && other.text == remark.text;
        self.pending.retain(|own| !is_same(own));
        let is_muted = remark.source.is_some_and(|(from, _)| self.muted.contains(&from));
        if !is_muted && !self.heard.iter().any(is_same) {
            self.add(remark);
        }
    }

    /// Keeps one of this person's lines. Returns false if too many are waiting already.
    pub fn hold(&mut self, remark: Remark) -> bool {
        let has_space = self.pending.len() < REMARKS_KEPT;
        self.pending.extend(has_space.then_some(remark));
        has_space
    }

    /// Muting somebody also removes what they have said.
    pub fn set_muted(&mut self, id: PeerId, is_muted: bool) {
        self.muted.retain(|&other| other != id);
        if is_muted {
            self.muted.insert(0, id);
            self.muted.truncate(limits::REMEMBERED);
            self.heard.retain(|remark| remark.source.is_none_or(|(from, _)| from != id));
        }
    }

    fn add(&mut self, remark: Remark) {
        if self.heard.len() == REMARKS_KEPT {
            self.heard.pop_front();
        }
        self.heard.push_back(remark);
    }
}
