//! All that a breaker has in the air, and how edits add to it.

use super::debris::Particle;
use super::event::FallEvent;
use super::falling::{Falling, Mapping, Rest};
use super::footprint::Footprint;
use super::read_back::Loss;
use crate::edit::Replace;
use crate::geometry::Rect;
use crate::islands::{Anchors, Sprite};
use crate::material::Material;
use crate::maths::Vector;
use crate::store::plane::{self, EMPTY, FULL};
use crate::store::{Effect, Plane, Word, windows};
use crate::terrain::Terrain;

/// Where a physics engine has moved a chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EnginePose {
    pub chunk: u32,
    pub corner: Vector,
    pub angle: f32,
    pub is_asleep: bool,
}

#[derive(Clone, Debug, Default)]
pub struct State {
    /// The terrain as the last tick left it. What differs from it has been edited.
    pub before: Option<Terrain>,
    /// Whether `before` was deserialised, and so has only its materials.
    pub is_restored: bool,
    pub chunks: Vec<Falling>,
    pub debris: Vec<Particle>,
    pub next_id: u32,
    /// The poses for the next tick.
    pub poses: Vec<EnginePose>,
    /// The pixels that chunks are to have in the next tick.
    pub replacements: Vec<(u32, Sprite)>,
    /// The events of the tick that is under way.
    pub events: Vec<FallEvent>,
}

impl State {
    pub fn new_id(&mut self) -> u32 {
        self.next_id = self.next_id.wrapping_add(1);
        self.next_id
    }

    /// Returns the terrain that edits are measured from. If `terrain` is another map, it starts afresh.
    pub fn take_before(&mut self, terrain: &Terrain) -> Terrain {
        let is_restored = std::mem::take(&mut self.is_restored);
        match self.before.take() {
            Some(before)
                if before.bounds() == terrain.bounds()
                    && (is_restored || before.has_art_of(terrain)) =>
            {
                before
            }
            // New art alone leaves every chunk's pixels where they were.
            Some(before)
                if before.bounds() == terrain.bounds()
                    && before.store.unshared_tiles(&terrain.store).is_empty() =>
            {
                before
            }
            Some(_) => {
                self.events.extend(
                    self.chunks.drain(..).map(|chunk| FallEvent::Remove { chunk: chunk.id }),
                );
                self.debris.clear();
                terrain.clone()
            }
            None => with_holes_refilled(terrain),
        }
    }

    /// Adds the chunks that edits since `before` have cut loose, and passes those edits on to the
    /// chunks that were already loose. Pieces of under `min_pixels` become debris.
    pub fn take_in_edits(
        &mut self,
        before: &Terrain,
        terrain: &mut Terrain,
        anchors: Anchors,
        min_pixels: u32,
    ) {
        let changed = match before.table.firm() == terrain.table.firm() {
            true => terrain.store.unshared_tiles(&before.store),
            false => windows(terrain.bounds()).map(|window| window.origin).collect(),
        };
        let edited = changed.iter().map(|&origin| (origin, FULL));
        let islands =
            terrain.cut_loose_within(before, edited, anchors, |origin| self.chunk_pixels(origin));

        let replacements = std::mem::take(&mut self.replacements);
        for mut chunk in std::mem::take(&mut self.chunks) {
            if chunk.rest.is_asleep
                && (before.walls != terrain.walls
                    || has_changed_near(chunk.footprint.area(), before, terrain))
            {
                chunk.rest = Rest::default();
            }
            let stamped_with = chunk.mapping();
            if let Some((_, sprite)) = replacements.iter().find(|(id, _)| *id == chunk.id) {
                let old = chunk.hull.sprite.clone();
                chunk.read_edits(before, terrain);
                let left = &chunk.hull.sprite.mask;
                chunk.reshape(
                    sprite.filtered(|start| !old.mask.row(start) | left.row(start)).into(),
                );
                self.add_reshaped(chunk, Loss::Joints, None, terrain, min_pixels);
                continue;
            }
            match chunk.read_edits(before, terrain) {
                Loss::None => self.chunks.push(chunk),
                loss => self.add_reshaped(chunk, loss, Some(stamped_with), terrain, min_pixels),
            }
        }
        for island in islands {
            self.wake_near(island.area());
            self.add(Falling::of_island(0, terrain, &island), None, terrain, min_pixels);
        }
    }

    /// Adds a chunk whose pixels have changed, in as many parts as it now has. If its footprint still
    /// shows them, `stamped_with` is the mapping by which it does.
    fn add_reshaped(
        &mut self,
        mut chunk: Falling,
        loss: Loss,
        stamped_with: Option<Mapping>,
        terrain: &mut Terrain,
        min_pixels: u32,
    ) {
        self.wake_near(chunk.footprint.area());
        let whole = chunk.hull.sprite.clone();
        let parts = if loss == Loss::Joints { chunk.split() } else { Vec::new() };
        let has_crumbled = chunk.pixel_count() < min_pixels.max(1).into();
        let mapping = chunk.mapping();
        let stays = stamped_with == Some(mapping) && !has_crumbled;
        if !stays {
            std::mem::replace(&mut chunk.footprint, Footprint::none()).lift(terrain);
        } else if !parts.is_empty() {
            let kept = &chunk.hull.sprite.mask;
            let parted = whole
                .mask
                .words()
                .flat_map(|word| Word { bits: word.bits & !kept.row(word.start), ..word }.pixels());
            let shown = parted
                .map(|pixel| mapping.to_map(pixel))
                .filter(|&pixel| chunk.footprint.contains(pixel));
            let words = shown.map(Word::of).collect();
            chunk.footprint.lift_part(terrain, words);
        }
        let pose = self.poses.iter_mut().find(|pose| pose.chunk == chunk.id).map(|pose| {
            pose.is_asleep = false;
            *pose
        });
        for part in parts {
            // The engine has already moved the whole, and the part must not lag behind it.
            let offset = (part.corner() - chunk.corner()).turned(-chunk.motion.angle);
            let id = self.add(part, Some(chunk.id), terrain, min_pixels);
            self.poses.extend(id.zip(pose).map(|(chunk, pose)| EnginePose {
                chunk,
                corner: pose.corner + offset.turned(pose.angle),
                ..pose
            }));
        }
        if has_crumbled {
            self.events.push(FallEvent::Remove { chunk: chunk.id });
            self.debris.extend(chunk.hidden_pixels());
        } else {
            self.events.push(FallEvent::Reshape { chunk: chunk.id });
            if stays { self.chunks.push(chunk) } else { self.push_stamped(chunk, terrain) }
        }
    }

    /// Returns the chunk's new ID, unless it crumbled.
    fn add(
        &mut self,
        mut chunk: Falling,
        parent: Option<u32>,
        terrain: &mut Terrain,
        min_pixels: u32,
    ) -> Option<u32> {
        if chunk.pixel_count() < min_pixels.into() {
            std::mem::replace(&mut chunk.footprint, Footprint::none()).lift(terrain);
            self.debris.extend(chunk.hidden_pixels());
            return None;
        }
        chunk.id = self.new_id();
        let (sprite, at) = chunk.posed();
        self.events.push(FallEvent::Spawn {
            chunk: chunk.id,
            parent,
            area: sprite.mask.extent_at(at),
        });
        match parent {
            Some(_) => self.push_stamped(chunk, terrain),
            None => self.chunks.push(chunk),
        }
        Some(self.next_id)
    }

    /// Removes a chunk from the breaker and from the terrain, between two ticks.
    pub fn lift_out(&mut self, id: u32, terrain: &mut Terrain) -> Option<Falling> {
        let before = self.before.as_mut().filter(|before| before.bounds() == terrain.bounds())?;
        let index = self.chunks.iter().position(|chunk| chunk.id == id)?;
        let mut chunk = self.chunks.remove(index);
        let footprint = chunk.footprint.clone();
        chunk.read_edits(before, terrain);
        // Lifting it from both keeps the next step from taking the gap for an edit.
        footprint.lift(before);
        std::mem::replace(&mut chunk.footprint, Footprint::none()).lift(terrain);
        self.wake_near(footprint.area());
        Some(chunk)
    }

    fn push_stamped(&mut self, mut chunk: Falling, terrain: &mut Terrain) {
        let (sprite, at) = chunk.posed();
        chunk.footprint = Footprint::stamp(terrain, &sprite, at, &Footprint::none());
        self.chunks.push(chunk);
    }

    pub fn wake_near(&mut self, area: Rect) {
        for chunk in self.chunks.iter_mut().filter(|chunk| chunk.rest.is_asleep) {
            if chunk.footprint.area().grown(2).intersects(area) {
                chunk.rest = Rest::default();
            }
        }
    }

    /// Returns the pixels of a tile that belong to chunks.
    fn chunk_pixels(&self, origin @ [x, y]: [i32; 2]) -> Plane {
        let footprints = self.chunks.iter().map(|chunk| &chunk.footprint);
        footprints.filter(|footprint| footprint.area().intersects(plane::area_of(origin))).fold(
            EMPTY,
            |mut all, footprint| {
                let part = footprint.area().intersection(plane::area_of(origin));
                (part.y..part.bottom())
                    .for_each(|row| all[(row - y) as usize] |= footprint.row([x, row]));
                all
            },
        )
    }
}

/// Returns whether any material has changed in `area` or beside it.
fn has_changed_near(area: Rect, before: &Terrain, terrain: &Terrain) -> bool {
    windows(area.grown(2).intersection(terrain.bounds())).any(|window| {
        let [old, new] = [before, terrain].map(|terrain| terrain.store.tile(window.origin));
        !std::ptr::eq(old, new)
            && old.difference(new)[window.rows].iter().any(|row| row & window.columns != 0)
    })
}

/// Guesses what a terrain was before its edits, for a breaker that has never seen it: every rectangle
/// in which ground was removed is taken to have been solid.
fn with_holes_refilled(terrain: &Terrain) -> Terrain {
    let mut before = terrain.clone();
    let holes = terrain.store.log(Effect::Removal).since(0, Effect::Removal).unwrap_or_default();
    before.store = before.store.ground_only();
    for hole in holes {
        before.fill(hole, Material::DIRT, Replace::Air);
    }
    before
}
