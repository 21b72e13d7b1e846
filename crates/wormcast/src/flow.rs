//! Sand that slides and water that finds its level.

use crate::geometry::Rect;
use crate::store::flow::{Flow, Setting};
use crate::terrain::Terrain;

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
        let setting = Setting {
            powders: self.catalogue.powders(),
            walls: self.walls,
            boxes,
            has_art: self.front().is_some(),
        };
        self.store.flow(setting)
    }
}
