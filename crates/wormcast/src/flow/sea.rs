//! A sea that goes on past the map's open sides.

use super::flood::{Flood, Passable};
use super::sheet::{Sheet, kind};
use crate::geometry::Rect;
use crate::material::{Fluid, Substance};
use crate::store::plane::{self, EMPTY, Plane};
use crate::store::{Effect, windows};
use crate::terrain::Terrain;

impl Terrain {
    /// Sets the highest row of the sea, clamped between 0 and the map's height, or removes the sea.
    ///
    /// From that row down, all that lies beyond the open sides is water. The air that it reaches there fills
    /// at once, and so does the new strip when the level rises. After that, [`flow`](Self::flow) keeps the level:
    /// the sea runs into new craters, and takes away whatever flows to the map's edge.
    ///
    /// ```
    /// use wormcast::{Material, Terrain};
    ///
    /// let mut land = Terrain::from_fn(100, 60, |x, _| if (40..60).contains(&x) { Material::DIRT } else { Material::AIR })?;
    /// land.set_sea_level(Some(50));
    /// assert!(land.is_water([10, 55]) && land.is_water([-500, 55]) && !land.is_water([10, 49]));
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn set_sea_level(&mut self, level: Option<i32>) {
        let map = self.bounds();
        let old = self.sea_level.unwrap_or(map.bottom());
        self.sea_level = level.map(|level| level.clamp(0, map.bottom()));
        let Some(level) = self.sea_level.filter(|&level| level < old) else { return };
        let [below, strip] =
            [map.bottom(), old].map(|bottom| Rect::between([0, level], [map.right(), bottom]));
        let empty = |origin| {
            plane::and(&self.plane_of(origin, Substance::AIR), &plane::of_area(origin, strip))
        };
        let mut flood = Flood::new(|origin| match self.store.fluids(origin) {
            _ if !plane::area_of(origin).intersects(below) => Passable::None,
            fluids if fluids.uniform() == Some(Fluid::WATER) && origin[1] >= level => Passable::All,
            fluids => {
                let water = plane::and(fluids.plane(Fluid::WATER), &plane::of_area(origin, below));
                Passable::Some(plane::or(&water, &empty(origin)))
            }
        });
        let mut flooded = Vec::new();
        for origin in self.shores().into_iter().flat_map(windows).map(|window| window.origin) {
            let shore = self.shore_of(origin);
            while let Some(seed) = flood.unseen(origin, &shore) {
                flood.fill(seed, u64::MAX);
                let parts = flood.parts().filter(|part| plane::area_of(part.0).intersects(strip));
                flooded.extend(
                    parts.map(|(origin, pixels)| (origin, plane::and(pixels, &empty(origin)))),
                );
            }
        }
        for (origin, pixels) in flooded {
            self.store.replace_fluid(origin, &pixels, Some(Fluid::WATER));
        }
        self.store.log_moves(&[strip], Effect::Fluids);
    }

    /// Returns the map's outermost pixels that the sea touches, along the left, the right and the bottom.
    #[inline]
    fn shores(&self) -> [Rect; 3] {
        let Some(level) = self.sea_level else { return Default::default() };
        let [right, bottom] = [self.bounds().right(), self.bounds().bottom()];
        let shore = |is_wall: bool, start, end| {
            if is_wall { Rect::default() } else { Rect::between(start, end) }
        };
        [
            shore(self.walls.left, [0, level], [1, bottom]),
            shore(self.walls.right, [right - 1, level], [right, bottom]),
            shore(self.walls.bottom, [0, level.max(bottom - 1)], [right, bottom]),
        ]
    }

    #[inline]
    pub(super) fn has_shore(&self, origin: [i32; 2]) -> bool {
        self.sea_level.is_some()
            && self.shores().iter().any(|shore| shore.intersects(plane::area_of(origin)))
    }

    pub(super) fn shore_of(&self, origin: [i32; 2]) -> Plane {
        self.shores()
            .into_iter()
            .fold(EMPTY, |all, shore| plane::or(&all, &plane::of_area(origin, shore)))
    }
}

/// Turns all but firm ground on the shores into water.
pub fn step(sheet: &mut Sheet) {
    for tile in if sheet.terrain.sea_level.is_some() { sheet.examined.clone() } else { Vec::new() }
    {
        let origin = sheet.tile(tile).origin;
        if !sheet.terrain.has_shore(origin) {
            continue;
        }
        let water = Substance::from(Fluid::WATER);
        let kept = plane::or(sheet.of_kind(tile, kind::GROUND), sheet.of_substance(tile, water));
        let flooded = plane::and_not(&sheet.terrain.shore_of(origin), &kept);
        sheet.for_layers(tile, kind::LOOSE | kind::GAS | kind::SPEED, |sheet, layer| {
            let gone = plane::and(sheet.plane(layer.plane), &flooded);
            sheet.count_drained(layer, &gone);
            sheet.toggle(tile, layer.substance, &gone);
        });
        sheet.flow.sea_water += u64::from(plane::count(&flooded));
        sheet.toggle(tile, water, &flooded);
    }
}
