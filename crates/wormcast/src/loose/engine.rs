//! The calls by which a physics engine moves a breaker's chunks.

use super::breaker::Breaker;
use super::chunk::Chunk;
use super::state::EnginePose;
use crate::limits::{MAX_SIDE, MAX_STAMP_SIDE};
use crate::terrain::Terrain;

impl Breaker {
    /// Returns the IDs of the chunks.
    pub fn chunk_ids(&self) -> impl ExactSizeIterator<Item = u32> {
        self.state.chunks.iter().map(|chunk| chunk.id)
    }

    /// Returns a copy of a chunk as a terrain of its own, from which to make its rigid body.
    pub fn chunk(&self, id: u32, terrain: &Terrain) -> Option<Chunk> {
        Some(self.state.chunks.iter().find(|chunk| chunk.id == id)?.to_chunk(terrain))
    }

    /// Tells the next step where a physics engine has moved a chunk's [corner](Chunk::corner), and its angle.
    /// A chunk whose body `is_asleep` on fixed ground becomes ground. A pose that is not finite is ignored.
    pub fn set_pose(
        &mut self,
        chunk: u32,
        corner: impl Into<[f32; 2]>,
        angle: f32,
        is_asleep: bool,
    ) {
        let corner = corner.into();
        if angle.is_finite() && corner.iter().all(|v| v.is_finite()) {
            let far = 4.0 * MAX_SIDE as f32;
            self.state.poses.retain(|pose| pose.chunk != chunk);
            self.state.poses.push(EnginePose {
                chunk,
                corner: corner.map(|v| v.clamp(-far, far)).into(),
                angle,
                is_asleep,
            });
        }
    }

    /// Tells the next step to replace a chunk's pixels by those of `edited`, the terrain of a
    /// [copy](Self::chunk) of it. Edits to the map reach a chunk without this.
    pub fn set_pixels(&mut self, chunk: u32, edited: &Terrain) {
        if edited.width().max(edited.height()) <= MAX_STAMP_SIDE {
            self.state.replacements.retain(|(id, _)| *id != chunk);
            self.state.replacements.push((chunk, edited.to_sprite()));
        }
    }

    /// Removes a chunk, and its pixels from the terrain. Returns it, if there is one with that ID.
    pub fn take_chunk(&mut self, id: u32, terrain: &mut Terrain) -> Option<Chunk> {
        Some(self.state.lift_out(id, terrain)?.to_chunk(terrain))
    }

    /// Turns a chunk into debris, for example because it is too thin to have a collider.
    pub fn crumble(&mut self, id: u32, terrain: &mut Terrain) {
        let pixels = self.state.lift_out(id, terrain).map(|mut chunk| chunk.hidden_pixels());
        self.state.debris.extend(pixels.unwrap_or_default());
    }

    /// Returns `terrain` without the chunks, for the static colliders of a physics engine.
    pub fn fixed_ground(&self, terrain: &Terrain) -> Terrain {
        let mut fixed = terrain.clone();
        self.state.chunks.iter().for_each(|chunk| chunk.footprint.lift(&mut fixed));
        fixed
    }
}
