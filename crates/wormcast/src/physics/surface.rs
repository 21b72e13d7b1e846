//! A terrain's collision surface, updated region by region.

use std::collections::{BTreeMap, BTreeSet};

use super::chains::{Chain, POWDER_GAP, Tracer};
use crate::draw::watcher::Watcher;
use crate::geometry::{Rect, Sides};
use crate::material::Layer;
use crate::maths::Vector;
use crate::terrain::Terrain;

/// The side of a region, in pixels. Smaller regions are faster to retrace, but have more seams.
const REGION: i32 = 128;

/// A column and a row.
type Region = [i32; 2];

/// The surface of a terrain's solid ground, as [`Chain`]s from which a physics engine can build
/// static colliders.
///
/// The map is divided into regions of 128×128 pixels, identified by `[column, row]`, and an edit
/// retraces only the regions that it touches. Chains meet exactly at the seams between regions, and
/// no chain runs along a seam inside the ground. Gaps of up to three pixels between grains of running
/// powder count as ground. Walls have no chains. To roll back, either restore
/// a clone of the surface or just update it with the older terrain.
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
    /// The map bounds and the walls at the last trace.
    #[cfg_attr(feature = "serde", serde(skip))]
    frame: Option<(Rect, Sides)>,
    /// The regions that have at least one chain.
    #[cfg_attr(feature = "serde", serde(skip))]
    regions: BTreeMap<Region, Vec<Chain>>,
}

impl Default for Surface {
    fn default() -> Self {
        Self::new()
    }
}

impl Surface {
    /// Creates an empty surface for [`Layer::Bodies`], with a tolerance of 1.5 pixels.
    pub fn new() -> Self {
        Self {
            tolerance: 1.5,
            layer: Layer::Bodies,
            watcher: Watcher::new().with_collision_only(),
            frame: None,
            regions: BTreeMap::new(),
        }
    }

    /// Returns a surface whose chains may deviate from the pixel edges by up to `pixels`, or twice
    /// that next to a seam. At 0, every slope is a staircase. Below 1.5, a uniform slope can still
    /// have short, steep edges.
    #[must_use]
    pub fn with_tolerance(self, pixels: f32) -> Self {
        Self { tolerance: pixels, frame: None, ..self }
    }

    /// Returns a surface that traces the pixels that are solid in `layer`.
    #[must_use]
    pub fn with_layer(self, layer: Layer) -> Self {
        Self { layer, frame: None, ..self }
    }

    /// Retraces the parts of `terrain` that changed, and returns the regions whose chains changed,
    /// sorted by column and then by row.
    pub fn update(&mut self, terrain: &Terrain) -> Vec<[i32; 2]> {
        let mut changed = BTreeSet::new();
        let mut ends = BTreeSet::new();
        for region in self.touched(terrain) {
            let area =
                Rect::new(region[0] * REGION, region[1] * REGION, REGION as u32, REGION as u32);
            let area = area.intersection(terrain.bounds());
            let tracer = Tracer::new(terrain, area, self.tolerance, self.layer);
            let chains = if area.is_empty() { Vec::new() } else { tracer.chains() };
            let old = self.chains(region);
            if old.iter().map(Chain::without_ghosts).eq(chains.iter().map(Chain::without_ghosts)) {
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

    /// Returns the chains in a region, as of the last update.
    pub fn chains(&self, region: [i32; 2]) -> &[Chain] {
        self.regions.get(&region).map_or(&[], Vec::as_slice)
    }

    /// Iterates over the regions that have at least one chain, sorted by column and then by row.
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
            let parts = area
                .grown(1 + POWDER_GAP)
                .intersection(terrain.bounds())
                .split_by_grid(REGION as u32);
            touched.extend(parts.map(|part| [part.x / REGION, part.y / REGION]));
        }
        touched
    }

    /// Recomputes the ghost vertices of a region's chains, and returns whether any of them moved.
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
        // A chain that ends at a wall has no neighbour, so its ghost vertex continues straight on.
        let before = before.unwrap_or([first, second]);
        let after = after.unwrap_or([last_but_one, last]);
        let heading = |[from, to]: [[f32; 2]; 2]| {
            let span = Vector::from(to) - from.into();
            span / span.length()
        };
        [Vector::from(first) - heading(before), Vector::from(last) + heading(after)].map(Into::into)
    }
}

/// Returns the one, two or four regions that a point is in or on the border of.
fn regions_at(point: [f32; 2]) -> impl Iterator<Item = Region> {
    let low = point.map(|v| (v.ceil() as i32 - 1).div_euclid(REGION));
    let high = point.map(|v| (v.floor() as i32).div_euclid(REGION));
    Rect::between(low, high.map(|v| v + 1)).pixels()
}
