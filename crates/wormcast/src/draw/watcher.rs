//! Finding what must be drawn, or traced, again.

use crate::geometry::Rect;
use crate::limits::MAX_CHANGE_PIXELS;
use crate::store::{Effect, Log};
use crate::terrain::Terrain;

/// Follows a terrain's changes for one reader, such as a texture, a minimap or a physics engine.
///
/// It costs what a list of dirty rectangles would, and keeps none of the terrain alive. Any number
/// can follow one terrain, and each stays right after a rollback or when shown another terrain.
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
    areas: Vec<Rect>,
}

impl Watcher {
    /// One that has seen nothing, so its first changes cover the map.
    pub fn new() -> Self {
        Self::default()
    }

    /// This, told only of changes to materials and to how they behave, and not of paint or art.
    #[must_use]
    pub fn with_collision_only(self) -> Self {
        Self { collision_only: true, ..self }
    }

    /// This, with each rectangle cut to lie in one square of a grid with this `side`, held from 8 to
    /// 4,096. They then come square by square, in reading order.
    #[must_use]
    pub fn with_grid(self, side: u32) -> Self {
        Self { grid_side: Some(side), ..self }
    }

    /// Rectangles that hold every pixel which differs from that in the terrain of the last call.
    ///
    /// They are the bounds of edits, so they may overlap. None has more than [`MAX_CHANGE_PIXELS`].
    /// A terrain remembers its last 4,096 edits or more: further behind, they cover the map.
    #[inline]
    pub fn changes(&mut self, terrain: &Terrain) -> &[Rect] {
        let areas = &mut self.areas;
        areas.clear();
        let mut pixels = 0;
        let add = |area: Rect| {
            // A crater's rim comes just after its hole.
            if let Some(inner) = areas.pop_if(|last| area.encloses(*last)) {
                pixels -= inner.pixel_count();
            }
            pixels += area.pixel_count();
            areas.push(area);
        };
        let least = if self.collision_only { Effect::Materials } else { Effect::Looks };
        let log = terrain.store.log();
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
            self.areas = self.areas.iter().flat_map(|area| area.cut(side)).collect();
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

/// `area` in bands of at most `MAX_CHANGE_PIXELS`.
fn bands(area: Rect) -> impl Iterator<Item = Rect> {
    let rows = (MAX_CHANGE_PIXELS / u64::from(area.width)) as u32;
    let band = move |y: i32| Rect { y, height: rows, ..area }.intersection(area);
    (area.y..area.bottom()).step_by(rows as usize).map(band)
}

impl Terrain {
    /// Rectangles that hold every pixel whose material or colour differs from that in `older`.
    ///
    /// This compares pixels, so it suits two terrains that came about apart. To follow one from
    /// frame to frame, a [`Watcher`] is quicker. The cost follows what the two do not share.
    ///
    /// The rectangles do not overlap, and none has more than [`MAX_CHANGE_PIXELS`]. If the size,
    /// the art or any material's spec differs, they cover the map.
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
        if !self.has_setting_of(older) {
            return bands(self.bounds()).collect();
        }
        let mut areas = self.store.differences(&older.store);
        areas.dedup_by(|next, last| {
            let joins = (last.right(), last.y, last.height) == (next.x, next.y, next.height);
            last.width += if joins { next.width } else { 0 };
            joins
        });
        areas
    }
}
