//! A terrain's whole surface, kept up region by region.

use std::collections::{BTreeMap, BTreeSet};

use super::chains::{Chain, Tracer};
use crate::draw::watcher::Watcher;
use crate::geometry::{Rect, Sides};
use crate::material::Layer;
use crate::maths::Vector;
use crate::terrain::Terrain;

/// The side of a region, in pixels. Smaller ones are quicker to trace again, and have more seams.
const REGION: i32 = 128;

/// A column and a row.
type Region = [i32; 2];

/// The surface of what is solid, as [`Chain`]s for a physics engine.
///
/// It is kept in regions of 128×128 pixels, named by column and row, so that an edit costs only
/// those that it touches. Chains meet exactly at the seams, and none runs along one through the
/// ground. There are none against walls. To roll back, clone it or just show it the older terrain.
///
/// ```
/// use wormcast::{Material, Shape, Surface, Terrain};
///
/// let mut land = Terrain::from_fn(640, 360, |_, y| if y < 200 { Material::AIR } else { Material::DIRT })?;
/// let mut surface = Surface::new();
/// surface.update(&land);
///
/// land.carve(Shape::circle([300, 200], 20));
/// for region in surface.update(&land) {
///     assert_eq!(region, [2, 1]);
///     let chains = surface.chains(region); // These replace that region's colliders.
/// }
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Surface {
    tolerance: f32,
    layer: Layer,
    watcher: Watcher,
    /// The size and the walls that it was traced for.
    #[cfg_attr(feature = "serde", serde(skip))]
    frame: Option<(Rect, Sides)>,
    /// Those that have any chains.
    #[cfg_attr(feature = "serde", serde(skip))]
    regions: BTreeMap<Region, Vec<Chain>>,
}

impl Default for Surface {
    fn default() -> Self {
        Self::new()
    }
}

impl Surface {
    /// An empty one, for [`Layer::Bodies`] and a tolerance of 1.5.
    pub fn new() -> Self {
        Self {
            tolerance: 1.5,
            layer: Layer::Bodies,
            watcher: Watcher::new().with_collision_only(),
            frame: None,
            regions: BTreeMap::new(),
        }
    }

    /// This, straying from the pixels' edges by up to `pixels`, and twice that beside a seam. At 0
    /// every slope is a staircase, and below 1.5 an even slope can keep short steep edges.
    #[must_use]
    pub fn with_tolerance(self, pixels: f32) -> Self {
        Self { tolerance: pixels, frame: None, ..self }
    }

    /// This, round what is solid in `layer`.
    #[must_use]
    pub fn with_layer(self, layer: Layer) -> Self {
        Self { layer, frame: None, ..self }
    }

    /// Catches up with `terrain`, and gives the regions whose chains have changed, in order.
    pub fn update(&mut self, terrain: &Terrain) -> Vec<[i32; 2]> {
        let mut changed = BTreeSet::new();
        let mut ends = BTreeSet::new();
        for region in self.touched(terrain) {
            let area =
                Rect::new(region[0] * REGION, region[1] * REGION, REGION as u32, REGION as u32);
            let area = area.intersection(terrain.bounds());
            let tracer =
                Tracer { terrain, region: area, tolerance: self.tolerance, layer: self.layer };
            let chains = if area.is_empty() { Vec::new() } else { tracer.chains() };
            let old = self.chains(region);
            if old.iter().map(Chain::stretch).eq(chains.iter().map(Chain::stretch)) {
                continue;
            }
            for chain in old.iter().chain(&chains) {
                ends.extend(
                    regions_at(chain.first_edge()[0]).chain(regions_at(chain.last_edge()[1])),
                );
            }
            changed.insert(region);
            if chains.is_empty() {
                self.regions.remove(&region);
            } else {
                self.regions.insert(region, chains);
            }
        }
        changed.extend(ends.into_iter().filter(|&region| self.link(region)));
        changed.into_iter().collect()
    }

    /// The chains in a region, as of the last update.
    pub fn chains(&self, region: [i32; 2]) -> &[Chain] {
        self.regions.get(&region).map_or(&[], Vec::as_slice)
    }

    /// The regions that have any chains, in order.
    pub fn regions(&self) -> impl Iterator<Item = [i32; 2]> {
        self.regions.keys().copied()
    }

    fn touched(&mut self, terrain: &Terrain) -> BTreeSet<Region> {
        let mut touched = BTreeSet::new();
        let whole = [terrain.bounds()];
        let mut areas = self.watcher.changes(terrain);
        let frame = Some((terrain.bounds(), terrain.walls()));
        if std::mem::replace(&mut self.frame, frame) != frame {
            touched.extend(self.regions.keys());
            areas = &whole;
        }
        for area in areas {
            // Whether an edge on a seam is exposed depends on the pixel across it.
            let parts = area.grown(1).intersection(terrain.bounds()).cut(REGION as u32);
            touched.extend(parts.map(|part| [part.x / REGION, part.y / REGION]));
        }
        touched
    }

    /// Finds `before` and `after` for a region's chains, and says whether any has moved.
    fn link(&mut self, region: Region) -> bool {
        let ghosts: Vec<_> = self.chains(region).iter().map(|chain| self.ghosts(chain)).collect();
        let mut moved = false;
        for (chain, ghosts) in self.regions.get_mut(&region).into_iter().flatten().zip(ghosts) {
            moved |= [chain.before, chain.after] != ghosts;
            [chain.before, chain.after] = ghosts;
        }
        moved
    }

    fn ghosts(&self, chain: &Chain) -> [[f32; 2]; 2] {
        let [first, second] = chain.first_edge();
        let [last_but_one, last] = chain.last_edge();
        let near = |point| regions_at(point).flat_map(|region| self.chains(region));
        let before = near(first).map(Chain::last_edge).find(|edge| edge[1] == first);
        let after = near(last).map(Chain::first_edge).find(|edge| edge[0] == last);
        // At a wall the surface stops, as if it ran straight on.
        let before = before.unwrap_or([first, second]);
        let after = after.unwrap_or([last_but_one, last]);
        let heading = |[from, to]: [[f32; 2]; 2]| {
            let span = Vector::from(to) - from.into();
            span / span.length()
        };
        [Vector::from(first) - heading(before), Vector::from(last) + heading(after)].map(Into::into)
    }
}

/// The one, two or four regions that a point is in or on the border of.
fn regions_at(point: [f32; 2]) -> impl Iterator<Item = Region> {
    let low = point.map(|v| (v.ceil() as i32 - 1).div_euclid(REGION));
    let high = point.map(|v| (v.floor() as i32).div_euclid(REGION));
    Rect::between(low, high.map(|v| v + 1)).pixels()
}
