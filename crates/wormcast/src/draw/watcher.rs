//! Dirty rectangles: finding the areas that need redrawing or new colliders.

use crate::geometry::Rect;
use crate::limits::MAX_CHANGE_PIXELS;
use crate::store::{Effect, Log, TILE};
use crate::terrain::Terrain;

/// Tracks a terrain's dirty rectangles for one consumer, such as a texture, a minimap or a physics
/// engine.
///
/// A watcher costs about as much as a plain list of dirty rectangles, and keeps none of the
/// terrain's pixel data alive. Any number of watchers can follow one terrain. A watcher stays
/// correct after a rollback, or when it is passed a different terrain.
///
/// ```
/// use wormcast::{Material, Shape, Terrain, Watcher};
///
/// let mut land = Terrain::from_fn(640, 480, |_, _| Material::DIRT)?;
/// let mut screen = Watcher::new();
/// assert_eq!(screen.changes(&land), [land.bounds()]);
///
/// land.carve(Shape::circle([30, 30], 8));
/// let mut rgba = Vec::new();
/// for &area in screen.changes(&land) {
///     land.write_rgba(area, &mut rgba);
///     assert_eq!(rgba.len(), 17 * 17 * 4); // Upload this to `area` of your texture.
/// }
/// assert!(screen.changes(&land).is_empty());
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Watcher {
    #[cfg_attr(feature = "serde", serde(skip))]
    seen: Option<Log>,
    collision_only: bool,
    grid_side: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    ignores_looks: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    areas: Vec<Rect>,
}

impl Watcher {
    /// Creates a watcher. Its first call to [`changes`](Self::changes) reports the whole map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates a watcher that reports only changes to materials and fluids.
    pub(crate) fn ignoring_looks() -> Self {
        Self { ignores_looks: true, ..Self::default() }
    }

    /// Returns a watcher that reports only collision changes: changes to pixels' materials or to
    /// the materials' physical properties. It ignores paint, art and fluids.
    #[must_use]
    pub fn with_collision_only(self) -> Self {
        Self { collision_only: true, ..self }
    }

    /// Returns a watcher that splits its rectangles along a grid of `side`×`side` cells, and sorts
    /// them by cell in row-major order. `side` is clamped between 8 and 4,096.
    #[must_use]
    pub fn with_grid(self, side: u32) -> Self {
        Self { grid_side: Some(side), ..self }
    }

    /// Returns rectangles that cover every pixel that differs from the terrain passed to the
    /// previous call.
    ///
    /// The rectangles are the bounding boxes of edits, grown by the reach of any edges, so they may overlap. Each has at most
    /// [`MAX_CHANGE_PIXELS`] pixels. A terrain logs at least its last 8,192 edits. If the watcher
    /// falls further behind than the log reaches, it reports the whole map.
    #[inline]
    pub fn changes(&mut self, terrain: &Terrain) -> &[Rect] {
        let areas = &mut self.areas;
        areas.clear();
        let mut pixels = 0;
        let least = match (self.collision_only, self.ignores_looks) {
            (true, _) => Effect::Materials,
            (_, true) => Effect::Fluids,
            _ => Effect::Looks,
        };
        let has_effects = least == Effect::Looks && terrain.has_effects();
        let add = |area: Rect, effect| {
            let area = if has_effects { terrain.affected_by(area, effect) } else { area };
            // A stamp logs its hole and then its rim. Keep only the one that encloses the other.
            if areas.last().is_some_and(|last| last.encloses(area)) {
                return;
            }
            if let Some(inner) = areas.pop_if(|last| area.encloses(*last)) {
                pixels -= inner.pixel_count();
            }
            pixels += area.pixel_count();
            areas.push(area);
        };
        let log = terrain.store.log(least);
        let is_related = match &mut self.seen {
            Some(seen) => seen.catch_up(log, least, add),
            None => {
                self.seen = Some(log.clone());
                false
            }
        };
        if !is_related || pixels >= terrain.bounds().pixel_count() {
            self.areas.clear();
            self.areas.push(terrain.bounds());
            pixels = terrain.bounds().pixel_count();
        }
        if let Some(side) = self.grid_side.map(|side| side.clamp(8, 4096)) {
            self.areas = self.areas.iter().flat_map(|area| area.split_by_grid(side)).collect();
            self.areas.sort_by_key(|area| [area.y as u32 / side, area.x as u32 / side]);
        } else if pixels > MAX_CHANGE_PIXELS {
            self.areas = self.areas.iter().copied().flat_map(bands).collect();
        }
        &self.areas
    }
}

impl std::fmt::Debug for Watcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Watcher").finish_non_exhaustive()
    }
}

/// Splits `area` into horizontal bands of at most `MAX_CHANGE_PIXELS` pixels.
fn bands(area: Rect) -> impl Iterator<Item = Rect> {
    let rows = (MAX_CHANGE_PIXELS / u64::from(area.width)) as u32;
    let band = move |y: i32| Rect { y, height: rows, ..area }.intersection(area);
    (area.y..area.bottom()).step_by(rows as usize).map(band)
}

/// Returns the bounding box of `areas` in each tile, in row-major order.
fn one_per_tile(areas: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let tile = |area: &Rect| [area.y / TILE, area.x / TILE];
    let mut parts: Vec<_> = areas.flat_map(|area| area.split_by_grid(TILE as u32)).collect();
    parts.sort_by_key(tile);
    parts
        .chunk_by(|a, b| tile(a) == tile(b))
        .flat_map(|parts| parts.iter().copied().reduce(Rect::union))
        .collect()
}

impl Terrain {
    /// Returns whether this terrain is `earlier` or a clone of it, with only more edits since. It is false
    /// after an undo, for another map, and for one that was saved and opened again. Paint does not count.
    ///
    /// ```
    /// use wormcast::{Material, Rect, Terrain};
    ///
    /// let before = Terrain::from_fn(64, 64, |_, _| Material::DIRT)?;
    /// let [mut land, mut other] = [before.clone(), before.clone()];
    /// land.carve(Rect::new(0, 0, 9, 9));
    /// other.carve(Rect::new(0, 0, 9, 9));
    /// assert!(land.descends_from(&before) && !before.descends_from(&land) && !other.descends_from(&land));
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn descends_from(&self, earlier: &Self) -> bool {
        self.store.log(Effect::Fluids).continues(earlier.store.log(Effect::Fluids))
    }

    /// Returns rectangles that cover every pixel whose material or colour differs from `older`.
    ///
    /// This compares pixels, so it also suits two terrains with no shared history. To track one
    /// terrain from frame to frame, a [`Watcher`] is faster. The cost grows with the amount of data
    /// that the two terrains do not share.
    ///
    /// The rectangles do not overlap, and each has at most [`MAX_CHANGE_PIXELS`] pixels. If the
    /// size, the art or any material's spec differs, they cover the whole map.
    ///
    /// ```
    /// use wormcast::{Material, Rect, Shape, Terrain};
    ///
    /// let before = Terrain::from_fn(640, 480, |_, _| Material::DIRT)?;
    /// let mut land = before.clone();
    /// land.carve(Shape::circle([30, 30], 8));
    /// assert_eq!(land.changed_since(&before), [Rect::new(22, 22, 17, 17)]);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        if !self.has_same_size_art_and_specs(older) {
            return bands(self.bounds()).collect();
        }
        let mut areas = self.store.differences(&older.store);
        if self.has_effects() {
            areas = one_per_tile(
                areas.into_iter().map(|area| self.affected_by(area, Effect::Materials)),
            );
        }
        areas.dedup_by(|next, last| {
            let joins = (last.right(), last.y, last.height) == (next.x, next.y, next.height);
            last.width += if joins { next.width } else { 0 };
            joins
        });
        areas
    }
}
