//! The `serde` form of what a breaker holds. Reading checks it, since it may come from a stranger.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_bytes::ByteBuf;

use super::debris::Particle;
use super::dynamics::Motion;
use super::falling::{Falling, Rest};
use super::footprint::Footprint;
use super::hull::Hull;
use super::state::{EnginePose, State};
use crate::islands::Sprite;
use crate::limits::{MAX_SIDE, MEMORY_LIMIT};
use crate::material::Material;
use crate::maths::Vector;
use crate::picture::{Colour, Mask};
use crate::terrain::Terrain;

/// No position or velocity is further from zero than this, in pixels. A breaker drops what strays far less.
const FAR: f32 = 16.0 * MAX_SIDE as f32;

/// Reading the earlier terrain may take this much memory, and `MEMORY_PER_BYTE` more for each of its bytes.
const BASE_MEMORY: u64 = 64 << 20;
const MEMORY_PER_BYTE: u64 = 1024;

#[derive(Serialize, Deserialize)]
struct Stored {
    /// A `.wcmap` of just the materials.
    before: Option<ByteBuf>,
    chunks: Vec<StoredChunk>,
    /// Each has its position, its velocity, its material's ID in files, its colour, and whether it is stuck.
    debris: Vec<(Vector, Vector, u8, Colour, bool)>,
    next_id: u32,
    poses: Vec<EnginePose>,
    replacements: Vec<(u32, Sprite)>,
}

#[derive(Serialize, Deserialize)]
struct StoredChunk {
    id: u32,
    sprite: Sprite,
    motion: Motion,
    footprint: (Mask, [i32; 2]),
    rest: Rest,
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let before = self
            .before
            .as_ref()
            .map(|before| before.materials_only().to_wcmap().map(ByteBuf::from));
        let chunk = |chunk: &Falling| StoredChunk {
            id: chunk.id,
            sprite: Sprite::clone(&chunk.hull.sprite),
            motion: chunk.motion,
            footprint: (Mask::clone(&chunk.footprint.mask), chunk.footprint.at),
            rest: chunk.rest,
        };
        let stored = Stored {
            before: before.transpose().map_err(ser::Error::custom)?,
            chunks: self.chunks.iter().map(chunk).collect(),
            debris: self
                .debris
                .iter()
                .map(|own| {
                    (own.position, own.velocity, own.material.id(), own.colour, own.is_stuck)
                })
                .collect(),
            next_id: self.next_id,
            poses: self.poses.clone(),
            replacements: self.replacements.clone(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { before, chunks, debris, next_id, poses, replacements } =
            Stored::deserialize(deserializer)?;
        let read = |bytes: ByteBuf| {
            Terrain::from_wcmap_within(
                &bytes,
                (BASE_MEMORY + MEMORY_PER_BYTE * bytes.len() as u64).min(MEMORY_LIMIT),
            )
        };
        let before = before.map(read).transpose().map_err(de::Error::custom)?;
        let chunks = chunks
            .into_iter()
            .map(|chunk| read_chunk(chunk, before.as_ref()?))
            .collect::<Option<_>>();
        let debris = debris.into_iter().map(|(position, velocity, id, colour, is_stuck)| {
            let material =
                Material::from_stored_id(id).filter(|&material| material != Material::AIR)?;
            (is_near(position) && is_near(velocity)).then_some(Particle {
                position,
                velocity,
                material,
                colour,
                is_stuck,
            })
        });
        let are_poses_near =
            poses.iter().all(|pose| is_near(pose.corner) && pose.angle.is_finite());
        let (chunks, debris) = chunks
            .zip(debris.collect())
            .filter(|_| are_poses_near)
            .ok_or_else(|| de::Error::custom("a breaker's chunk or debris is damaged"))?;
        Ok(Self {
            before,
            is_restored: true,
            chunks,
            debris,
            next_id,
            poses,
            replacements,
            events: Vec::new(),
        })
    }
}

fn is_near(vector: Vector) -> bool {
    vector.x.abs() <= FAR && vector.y.abs() <= FAR
}

fn read_chunk(stored: StoredChunk, terrain: &Terrain) -> Option<Falling> {
    let StoredChunk { id, sprite, motion, footprint: (mask, at), rest } = stored;
    let footprint = Footprint { mask: Arc::new(mask), at };
    let is_sound = [
        motion.centre,
        motion.velocity,
        Vector::new(motion.angle, motion.spin),
        Vector::corner_of(at),
    ]
    .into_iter()
    .all(is_near)
        && sprite.image.width().max(sprite.image.height()) <= crate::limits::MAX_STAMP_SIDE
        && (footprint.area().is_empty() || terrain.bounds().encloses(footprint.area()));
    is_sound.then(|| Falling {
        id,
        hull: Hull::new(sprite.into()),
        motion,
        footprint,
        rest,
        turned: None,
    })
}
