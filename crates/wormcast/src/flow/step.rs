//! One tick of the sand and water simulation.
//!
//! Each phase first decides all its moves from the current pixels, and then applies them. Only
//! tiles near a logged change are examined. Examining more tiles would change nothing, so a freshly
//! loaded terrain, which examines every tile, continues exactly like the one that was saved.

use super::activity::{join, tiles_near};
use super::report::Flow;
use super::surroundings::{Context, has_powder};
use super::{falling_water, level, pools, powder};
use crate::geometry::Rect;
use crate::store::{Effect, Store};
use crate::terrain::Terrain;

/// A grain's move depends on pixels up to this far to either side.
const INFLUENCE: u32 = 2;

impl Terrain {
    /// Advances the sand and water simulation by one tick. Sand and water move only when this is
    /// called.
    ///
    /// No pixel is created or lost, except those that leave through an open side of the map.
    /// Nothing leaks through a wall, even if it is one pixel thick. The result depends only on the
    /// current pixels, so a clone, a loaded save and a patched terrain all continue identically.
    /// The cost depends on the amount of moving material and the size of the pools that it touches.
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

    /// Like [`flow`](Self::flow), but sand rests on `boxes`, such as players' hitboxes, instead of
    /// burying them. Water ignores the boxes.
    pub fn flow_among(&mut self, boxes: &[Rect]) -> Flow {
        let changed = self.previous_flow_tick.advance(&self.store, self.walls, boxes);
        if changed.is_empty() {
            return Flow::default();
        }
        let context = Context {
            powders: self.table.powders(),
            walls: self.walls,
            boxes,
            has_art: self.front().is_some(),
        };
        step(&mut self.store, context, changed)
    }
}

fn step(store: &mut Store, context: Context, mut changed: Vec<Rect>) -> Flow {
    let mut flow = Flow::default();
    let tiles = tiles_near(store, &changed, INFLUENCE, |origin| has_powder(store, origin, context));
    let mut moved = powder::step(store, context, &tiles, &mut flow);
    log_moves(store, &mut moved, Effect::Materials, &mut flow);
    changed.append(&mut moved);
    if store.has_water() {
        let tiles = tiles_near(store, &changed, 1, |origin| store.water(origin).is_some());
        let fallen = falling_water::step(store, context.walls, &tiles, &mut moved, &mut flow);
        // A falling column may extend far above the changed area, and free the water beside it to
        // move.
        join(&mut moved);
        changed.extend(&moved);
        let tiles =
            tiles_near(store, &changed, pools::REACH, |origin| store.water(origin).is_some());
        level::step(store, context.walls, &tiles, &fallen, &mut moved, &mut flow);
        log_moves(store, &mut moved, Effect::Water, &mut flow);
    }
    flow
}

/// Merges the areas, and adds them to the log and to the result's bounds.
fn log_moves(store: &mut Store, areas: &mut Vec<Rect>, effect: Effect, flow: &mut Flow) {
    join(areas);
    store.log_moves(areas, effect);
    flow.bounds = areas.iter().copied().fold(flow.bounds, Rect::union);
}
