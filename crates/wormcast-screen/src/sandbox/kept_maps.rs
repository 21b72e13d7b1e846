//! Listing and opening kept maps, and what the host answers.

use std::rc::Rc;

use wormcast::Terrain;

use super::camera::Fit;
use super::catalogue::Catalogue;
use super::gallery::{Decision, Gallery};
use super::ground::Ground;
use super::journal::Journal;
use super::origin::Origin;
use super::resuming::Resuming;
use super::state::Sandbox;
use crate::host::{Event, Wish};
use crate::kept::{Answer, Card, Errand, Keeping, Rebuilt, Stored};

const COPY: &str = " (copy)";

impl Sandbox {
    /// From now on work is kept. Unless a file is open, the last work shows.
    pub fn start_keeping(&mut self, keeping: Keeping) {
        self.keeper.start(&keeping);
        if self.world.ground.origin().source.is_none() {
            self.resuming = Resuming::Wanted(keeping.last);
        }
    }

    /// It waits until the sandbox shows, so that a tab which only plays the game holds no map.
    pub fn begin_resuming(&mut self) {
        self.keeper.errands.extend(self.resuming.begin());
    }

    pub fn is_resuming(&self) -> bool {
        self.resuming.is_under_way()
    }

    pub fn has_unkept_work(&self) -> bool {
        self.keeper.has_unkept_work()
    }

    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.keeper.errands)
    }

    pub(super) fn show_gallery(&mut self) {
        self.keeper.keep_work(&self.world.ground);
        self.hands.stop_pointing();
        self.shows_help = false;
        self.set_drawer(None);
        self.gallery = Some(Gallery::default());
        self.keeper.errands.push(Errand::List);
    }

    pub(super) fn work_gallery(&mut self, event: Event) {
        let Some(gallery) = &mut self.gallery else { return };
        match gallery.handle(event, self.camera.size, self.thumb) {
            Some(Decision::Open(id)) => self.open_kept(id),
            Some(Decision::Delete(id)) => self.keeper.delete(&id),
            Some(Decision::Close) => self.gallery = None,
            None => {}
        }
    }

    fn open_kept(&mut self, id: String) {
        // A map that undo can reach has a journal already, and two would spoil each other's patches.
        match self.keeper.origin_with(&id) {
            Some(origin) if Rc::ptr_eq(&origin, self.world.ground.origin()) => self.gallery = None,
            Some(origin) => {
                let terrain = origin.journal.borrow().terrain().cloned();
                self.open_as(origin, terrain.expect("it has been written"), Fit::IfLarge);
            }
            None => self.keeper.errands.push(Errand::Read(id)),
        }
    }

    pub fn hear(&mut self, answer: Answer) {
        match answer {
            Answer::Listed(listed) => self.take_list(Catalogue::new(listed)),
            Answer::Read(stored) => self.take_map(stored),
            Answer::Lost(id) => self.keeper.note_loss(&id),
            Answer::Failed(id, why) if self.keeper.note_failure(&id) => {
                self.wishes.push(Wish::Say(format!("Save this map, as it cannot be kept: {why}")))
            }
            Answer::Failed(..) => {}
        }
    }

    fn take_list(&mut self, catalogue: Catalogue) {
        self.keeper.errands.extend(self.resuming.choose_from(&catalogue));
        for id in catalogue.stale_drafts() {
            if !self.resuming.awaits(id) && self.keeper.origin_with(id).is_none() {
                self.keeper.delete(id);
            }
        }
        if let Some(gallery) = &mut self.gallery {
            gallery.show(catalogue.work);
        }
    }

    fn take_map(&mut self, stored: Stored) {
        let resumes = self.resuming.awaits(&stored.id) && !self.world.ground.can_undo();
        // The user may have gone on to something else while it was read.
        if !resumes && (self.gallery.is_none() || self.keeper.origin_with(&stored.id).is_some()) {
            self.resuming = Resuming::Done;
            return;
        }
        match self.rebuild(stored) {
            Ok((origin, terrain)) if resumes => {
                self.resuming = Resuming::Done;
                self.world.ground = Ground::new(origin, terrain);
                self.keeper.watch(&self.world.ground);
                self.look_at_new_map(Fit::IfLarge);
            }
            Ok((origin, terrain)) => self.open_as(origin, terrain, Fit::IfLarge),
            Err(problem) => {
                self.wishes.push(Wish::Say(problem));
                self.keeper.errands.extend(self.resuming.try_next());
            }
        }
    }

    /// A map that is damaged, or another tab's, is left as it is, and changes go to a copy.
    fn rebuild(&mut self, stored: Stored) -> Result<(Rc<Origin>, Terrain), String> {
        let Stored { id, card, parts, is_ours } = stored;
        let Card { mut name, is_draft, .. } = Card::from_bytes(&card);
        let count = parts.len();
        let Rebuilt { snapshot, is_whole } = Rebuilt::from_parts(parts)
            .map_err(|why| format!("\"{name}\" in My maps cannot be opened: {why}"))?;
        let mut journal = Journal::default();
        if is_ours && is_whole {
            let folding;
            (journal, folding) = Journal::resume(&id, count, &snapshot, is_draft);
            self.keeper.errands.extend(folding.map(Errand::Write));
        } else if !is_draft {
            self.wishes.push(Wish::Say(match is_whole {
                true => format!("\"{name}\" is in use elsewhere, so this is a copy"),
                false => format!("The last changes to \"{name}\" are damaged. This is the rest"),
            }));
            name = format!("{}{COPY}", name.trim_end_matches(COPY));
        }
        Ok((Origin::new(&name, snapshot.base, None, journal), snapshot.terrain))
    }
}
