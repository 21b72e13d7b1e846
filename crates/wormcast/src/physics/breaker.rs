//! Turning what edits cut loose into chunks.

use super::chunk::Chunk;
use crate::draw::watcher::Watcher;
use crate::geometry::Rect;
use crate::islands::Anchors;
use crate::terrain::Terrain;

/// Follows a terrain, and takes out whatever is [cut loose](Terrain::cut_loose) as [`Chunk`]s.
///
/// What hung in the air when it first looked, what was built there since, and heaps of powder stay.
/// To roll back, clone it with the terrain.
///
/// ```
/// use wormcast::{Breaker, Material, Rect, Replace, Terrain};
///
/// let mut land = Terrain::new(100, 100)?;
/// land.fill(Rect::new(40, 10, 10, 90), Material::DIRT, Replace::Air);
/// let mut breaker = Breaker::default();
/// breaker.update(&mut land);
///
/// land.carve(Rect::new(0, 50, 100, 5));
/// assert_eq!(breaker.update(&mut land)[0].corner, [40.0, 10.0]);
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Breaker {
    /// What holds ground up.
    pub anchors: Anchors,
    /// A piece of fewer pixels than this is a crumb, and vanishes. Default 24.
    pub min_pixels: u32,
    watcher: Watcher,
    #[cfg_attr(feature = "serde", serde(serialize_with = "without_art"))]
    before: Option<Terrain>,
    #[cfg_attr(feature = "serde", serde(skip))]
    is_watching: bool,
}

impl Default for Breaker {
    fn default() -> Self {
        let watcher = Watcher::new().with_collision_only();
        Self {
            anchors: Anchors::default(),
            min_pixels: 24,
            watcher,
            before: None,
            is_watching: false,
        }
    }
}

impl Breaker {
    /// Returns this breaker with [`anchors`](Self::anchors) changed.
    #[must_use]
    pub fn with_anchors(self, anchors: Anchors) -> Self {
        Self { anchors, ..self }
    }

    /// Returns this breaker with [`min_pixels`](Self::min_pixels) changed.
    #[must_use]
    pub fn with_min_pixels(self, min_pixels: u32) -> Self {
        Self { min_pixels, ..self }
    }

    /// Takes out what has come loose since the last call.
    pub fn update(&mut self, terrain: &mut Terrain) -> Vec<Chunk> {
        let mut areas = merged(self.watcher.changes(terrain));
        if areas.is_empty() {
            return Vec::new();
        }
        let mut chunks = Vec::new();
        if !self.is_watching
            && let Some(before) = &mut self.before
            && before.bounds() == terrain.bounds()
        {
            // It was just deserialised, so its watcher reported the whole map.
            areas = merged(&terrain.store.differences(&before.store));
            before.art.clone_from(&terrain.art);
        }
        self.is_watching = true;
        if let Some(before) = self.before.take().filter(|old| old.has_setting_of(terrain)) {
            for area in areas {
                for island in terrain.cut_loose(&before, area, self.anchors) {
                    if island.was_in(&before) && !island.is_powder_in(terrain) {
                        let chunk = terrain.detach(&island);
                        chunks.extend((island.pixel_count() >= self.min_pixels).then_some(chunk));
                    }
                }
            }
        }
        // The order of the edits is not stored, so it must not decide the order of the chunks.
        chunks.sort_by_key(|chunk: &Chunk| [chunk.corner[1], chunk.corner[0]].map(|v| v as i32));
        self.watcher.changes(terrain);
        self.before = Some(terrain.clone());
        chunks
    }
}

/// Edits that meet are judged as one, since together they may cut what neither does alone.
fn merged(areas: &[Rect]) -> Vec<Rect> {
    let mut merged: Vec<Rect> = Vec::new();
    for &area in areas {
        let met = merged.extract_if(.., |other| other.intersects(area.grown(1)));
        let whole = met.fold(area, Rect::union);
        merged.push(whole);
    }
    merged
}

/// Only the materials of the earlier terrain matter, and its art would double the size of a save.
#[cfg(feature = "serde")]
fn without_art<S: serde::Serializer>(
    before: &Option<Terrain>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let bare = before.clone().map(|mut terrain| {
        terrain.hang(None, None);
        terrain
    });
    serde::Serialize::serialize(&bare, serializer)
}
