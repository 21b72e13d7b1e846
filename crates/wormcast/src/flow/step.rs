//! One tick of flow.
//!
//! Its result depends only on the pixels, their speeds and the clock. Only tiles near a change are examined,
//! but examining more would change nothing. So a freshly loaded terrain, which examines every tile,
//! continues exactly like the one that was saved.

use super::report::{Flow, Reacted};
use super::sheet::Sheet;
use super::{commit, drift, fall, level, react, sea, slide, soak, spread};
use crate::geometry::Rect;
use crate::store::Effect;
use crate::terrain::Terrain;

impl Terrain {
    /// Advances powders, liquids, gases and their reactions by one tick. They change only when this is called.
    ///
    /// No pixel is created or lost, except by a reaction or through an open side of the map. Nothing leaks
    /// through a wall, even if it is one pixel thick. A clone, a loaded save and a patched terrain all continue
    /// identically. The cost follows what moves.
    ///
    /// ```
    /// use wormcast::{Material, Rect, Replace, Sides, Terrain};
    ///
    /// let mut land = Terrain::new(100, 60)?;
    /// land.set_walls(Sides::ALL);
    /// land.fill(Rect::new(45, 0, 10, 20), Material::SAND, Replace::Air);
    /// land.pour(Rect::new(0, 0, 40, 45));
    /// while !land.flow().at_rest() {}
    /// assert_eq!(land.water_in(Rect::new(0, 40, 100, 20)), 1800);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn flow(&mut self) -> Flow {
        self.flow_among(&[])
    }

    /// Like [`flow`](Self::flow), but powders rest on `boxes`, such as players' hitboxes, instead of
    /// burying them. Fluids ignore the boxes.
    pub fn flow_among(&mut self, boxes: &[Rect]) -> Flow {
        let mut shared = self.activity.take().unwrap_or_default();
        let activity = triomphe::Arc::make_mut(&mut shared);
        activity.reacted.clear();
        let edits = activity.edits(self);
        let released = activity.released_by(self, boxes);
        activity.due.extend(released);
        let mut flow = Flow::default();
        if !(edits.is_empty() && activity.due.is_empty()) {
            let sheet = &mut Sheet::new(self, boxes);
            activity.begin(sheet, edits);
            fall::step(sheet);
            slide::step(sheet);
            drift::sink(sheet);
            soak::seep(sheet);
            spread::step(sheet);
            drift::waft(sheet);
            sea::step(sheet);
            react::step(sheet, &mut activity.reacted);
            activity.end(sheet);
            commit::commit(sheet);
            flow = sheet.flow;
        }
        // What pressure moves is logged after this, so the next tick takes it for an edit.
        activity.position = self.store.log(Effect::Fluids).end();
        if let Some(limit) =
            level::limit(self.clock, flow.at_rest()).filter(|_| !activity.unlevel.is_empty())
        {
            activity.unlevel.sort_unstable();
            activity.unlevel.dedup();
            level::step(self, &mut activity.unlevel, limit, &mut flow);
        }
        self.clock = if flow.at_rest() { 0 } else { self.clock.wrapping_add(1) };
        self.activity = Some(shared);
        flow
    }

    /// Returns where things burnt or reacted in the last tick of [`flow`](Self::flow), for sounds, sparks and damage.
    pub fn reacted(&self) -> &[Reacted] {
        self.activity.as_ref().map_or(&[], |activity| &activity.reacted)
    }
}
