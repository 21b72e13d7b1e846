//! Turning ground that edits cut loose into chunks.

use super::chunk::Chunk;
use crate::draw::watcher::Watcher;
use crate::geometry::Rect;
use crate::islands::Anchors;
use crate::terrain::Terrain;

/// Watches a terrain, and removes ground that is [cut loose](Terrain::cut_loose) as [`Chunk`]s.
///
/// Three kinds of unsupported ground stay in place: ground that was already floating at the first
/// update, ground that was built in mid-air later, and heaps of powder. To roll back, clone the
/// breaker together with the terrain.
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
    /// The map sides and materials that hold ground up.
    pub anchors: Anchors,
    /// A loose piece with fewer pixels than this is deleted instead of becoming a chunk. Default:
    /// 24.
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

    /// Removes the ground that has come loose since the last call from `terrain`, and returns it as
    /// chunks.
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
            // The breaker was just deserialised, so its watcher reported the whole map.
            areas = merged(&terrain.store.differences(&before.store));
            before.art.clone_from(&terrain.art);
        }
        self.is_watching = true;
        if let Some(before) =
            self.before.take().filter(|old| old.has_same_size_art_and_specs(terrain))
        {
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

/// Merges areas that touch, because two edits together may cut through what neither cuts alone.
fn merged(areas: &[Rect]) -> Vec<Rect> {
    let mut merged: Vec<Rect> = Vec::new();
    for &area in areas {
        let met = merged.extract_if(.., |other| other.intersects(area.grown(1)));
        let whole = met.fold(area, Rect::union);
        merged.push(whole);
    }
    merged
}

/// Serialises the earlier terrain without art. Only its materials matter, and the art would double
/// the size of a save.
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
