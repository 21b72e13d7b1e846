//! Ground that has come loose, as a terrain of its own.

use super::hull::Balance;
use crate::edit::Replace;
use crate::geometry::Sides;
use crate::islands::{Anchors, Island, Sprite};
use crate::material::{Layer, Look, Material, MaterialSet};
use crate::maths::Vector;
use crate::picture::Mask;
use crate::picture::image::CLEAR;
use crate::terrain::Terrain;

/// A detached piece of a map: a small terrain of its own, with a position and a rotation on that
/// map.
///
/// You can edit, query and draw its `terrain` like any other. Its air is transparent.
///
/// ```
/// use wormcast::{IslandSearch, Layer, Material, Rect, Replace, Shape, Terrain};
///
/// let mut land = Terrain::new(200, 100)?;
/// land.fill(Rect::new(50, 10, 40, 20), Material::DIRT, Replace::Air);
/// let islands = land.islands(land.bounds(), IslandSearch::default());
///
/// let mut chunk = land.detach(&islands[0]);
/// chunk.terrain.carve(Shape::circle(chunk.pixel_at([70.0, 20.0]), 1));
/// assert_eq!(chunk.mass(Layer::Bodies).pixels, 795);
/// chunk.angle = 0.3;
/// land.place_chunk(&chunk, Replace::Air);
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Chunk {
    /// The chunk's pixels, with the materials and colours that they had in the map.
    pub terrain: Terrain,
    /// The position of the top left corner of `terrain`, in map coordinates.
    pub corner: [f32; 2],
    /// The rotation about `corner`, in radians, clockwise on screen.
    pub angle: f32,
}

/// The mass properties of a chunk, where each solid pixel has a mass of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mass {
    /// The number of solid pixels, which is also the mass.
    pub pixels: u64,
    /// The centre of mass, in the coordinates of the chunk's terrain.
    pub centre: [f32; 2],
    /// The moment of inertia about that centre.
    pub inertia: f32,
    /// The most common solid material, to use for the chunk's friction and restitution.
    pub material: Material,
}

impl Chunk {
    /// Creates a chunk from any terrain, such as a crate that can be shot apart.
    pub fn new(terrain: Terrain, corner: [f32; 2], angle: f32) -> Self {
        Self { terrain, corner, angle }
    }

    /// Converts a point in map coordinates to a pixel of the chunk's terrain.
    pub fn pixel_at(&self, point: impl Into<[f32; 2]>) -> [i32; 2] {
        (Vector::from(point.into()) - Vector::from(self.corner)).turned(-self.angle).pixel()
    }

    /// Converts a point in the coordinates of the chunk's terrain to map coordinates.
    pub fn to_map(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        (Vector::from(self.corner) + Vector::from(point.into()).turned(self.angle)).into()
    }

    /// Returns the mass properties of the pixels that are solid in `layer`.
    pub fn mass(&self, layer: Layer) -> Mass {
        let terrain = &self.terrain;
        let solid = terrain.table.solid(layer);
        let counts = terrain.material_counts().into_iter().filter(|count| solid.contains(count.0));
        let Some((material, _)) = counts.max_by_key(|count| count.1) else {
            return Mass::default();
        };
        let Balance { pixels, centre, inertia } = Balance::of(&self.mask_of(solid));
        Mass { pixels, centre: centre.into(), inertia, material }
    }

    /// Splits a chunk that has been cut through. The largest part stays in `self`, and the other
    /// parts are returned as new chunks at their current positions.
    pub fn split(&mut self) -> Vec<Self> {
        let nothing =
            Anchors::default().with_sides(Sides::NONE).with_materials([]).with_max_pixels(u32::MAX);
        let mut islands = self.terrain.islands_free_of(self.terrain.bounds(), nothing);
        islands.sort_by_key(Island::pixel_count);
        islands.pop();
        let part = |island: &Island| {
            let part = self.terrain.detach(island);
            Self { corner: self.to_map(part.corner), angle: self.angle, ..part }
        };
        islands.iter().map(part).collect()
    }

    /// Returns whether the chunk is too far outside `map` to come back. That is when its corner is
    /// further out than the map's longer side plus the chunk's longer side.
    pub fn is_lost_from(&self, map: &Terrain) -> bool {
        let reach = [map, &self.terrain].map(|terrain| terrain.width().max(terrain.height()));
        !map.bounds().grown(reach[0] + reach[1]).contains(Vector::from(self.corner).pixel())
    }

    /// Creates a chunk with the pixels of `sprite`, and the materials of `map`.
    pub(super) fn of_sprite(map: &Terrain, sprite: &Sprite, corner: [f32; 2], angle: f32) -> Self {
        let mut terrain =
            Terrain::of_air(sprite.image.width(), sprite.image.height(), map.table.clone());
        let air = terrain.spec(Material::AIR);
        if air.look != Look::Colour(CLEAR) {
            terrain.define(Material::AIR, air.clone().with_look(Look::Colour(CLEAR)));
        }
        terrain.place_sprite(sprite, [0, 0], Replace::Air);
        Self::new(terrain, corner, angle)
    }

    pub(super) fn mask_of(&self, materials: MaterialSet) -> Mask {
        let row = |x, y| self.terrain.store.materials_row([x, y], materials);
        Mask::of_words(self.terrain.width(), self.terrain.height(), row)
    }
}
