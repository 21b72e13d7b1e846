//! One tick of sand and water.
//!
//! Each phase decides every move from the pixels as they are, and then makes them all. Only tiles
//! near an entry of the log are looked at. Looking at more would change nothing, so a terrain that
//! was just opened, and looks everywhere, goes on exactly as the one that was saved.

use super::activity::{join, tiles_near};
use super::report::Flow;
use super::surroundings::{Setting, has_powder};
use super::{level, pools, powder, rain};
use crate::geometry::Rect;
use crate::store::{Effect, Store};
use crate::terrain::Terrain;

/// A grain's move depends on pixels up to this far to either side.
const INFLUENCE: u32 = 2;

impl Terrain {
    /// Moves sand and water by one tick. Until this is called, both lie where they were put.
    ///
    /// No pixel is made or lost, save what leaves by an open side, and none passes a wall one pixel
    /// thick. What happens next depends on the pixels alone, so a clone, a save and a patch all go on
    /// alike. The cost follows what is moving, and the pools that it touches.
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

    /// [`flow`](Self::flow), with sand resting on `boxes` instead of burying them. Water takes no notice.
    pub fn flow_among(&mut self, boxes: &[Rect]) -> Flow {
        let changed = self.watermark.advance(&self.store, self.walls, boxes);
        if changed.is_empty() {
            return Flow::default();
        }
        let setting = Setting {
            powders: self.catalogue.powders(),
            walls: self.walls,
            boxes,
            has_art: self.front().is_some(),
        };
        step(&mut self.store, setting, changed)
    }
}

fn step(store: &mut Store, setting: Setting, mut changed: Vec<Rect>) -> Flow {
    let mut flow = Flow::default();
    let tiles = tiles_near(store, &changed, INFLUENCE, |origin| has_powder(store, origin, setting));
    let mut moved = powder::step(store, setting, &tiles, &mut flow);
    note_moves(store, &mut moved, Effect::Materials, &mut flow);
    changed.append(&mut moved);
    if store.has_water() {
        let tiles = tiles_near(store, &changed, 1, |origin| store.water(origin).is_some());
        let fallen = rain::step(store, setting.walls, &tiles, &mut moved, &mut flow);
        // A column that falls may reach far above what changed, and leave water beside it free to move.
        join(&mut moved);
        changed.extend(&moved);
        let tiles =
            tiles_near(store, &changed, pools::REACH, |origin| store.water(origin).is_some());
        level::step(store, setting.walls, &tiles, &fallen, &mut moved, &mut flow);
        note_moves(store, &mut moved, Effect::Water, &mut flow);
    }
    flow
}

/// Joins the areas, and adds them to the log and the report.
fn note_moves(store: &mut Store, areas: &mut Vec<Rect>, effect: Effect, flow: &mut Flow) {
    join(areas);
    store.note_moves(areas, effect);
    flow.bounds = areas.iter().copied().fold(flow.bounds, Rect::union);
}
