//! Ground that has come loose, as a terrain of its own.

use crate::edit::{Edit, Replace};
use crate::geometry::bits::runs;
use crate::geometry::{Rect, Sides};
use crate::islands::{Anchors, Island, Piece};
use crate::material::{Layer, Look, Material};
use crate::maths::Vector;
use crate::picture::image::CLEAR;
use crate::picture::pose::Pose;
use crate::store::windows;
use crate::terrain::Terrain;

/// How far `settle` may move a chunk to make it touch the ground, in pixels. Colliders deviate from
/// the pixels by about this much.
const SETTLING_REACH: u32 = 3;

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
        let mut pixels = 0.0;
        let mut moment = [0.0; 2];
        let mut second_moment = 0.0;
        for window in windows(terrain.bounds()) {
            let solid = terrain.store.solid_plane(window.origin, layer);
            for row in window.rows.clone() {
                for run in runs(solid[row] & window.columns) {
                    let length = run.len() as f64;
                    let [left, top] = window.pixel(run.start, row).map(f64::from);
                    let [x, y] = [left + length / 2.0, top + 0.5];
                    pixels += length;
                    moment = [moment[0] + length * x, moment[1] + length * y];
                    second_moment += length * (x * x + y * y + (length * length + 1.0) / 12.0);
                }
            }
        }
        let solid = terrain.catalogue.solid(layer);
        let counts = terrain.material_counts().into_iter().filter(|count| solid.contains(count.0));
        let Some((material, _)) = counts.max_by_key(|count| count.1) else {
            return Mass::default();
        };
        let [x, y] = moment.map(|sum| sum / pixels);
        let inertia = (second_moment - pixels * (x * x + y * y)) as f32;
        Mass { pixels: pixels as u64, centre: [x as f32, y as f32], inertia, material }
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

    /// Returns the chunk as a rotated piece, and the map position of that piece's top left pixel.
    fn posed(&self) -> Option<(Piece, [i32; 2])> {
        let piece = self.terrain.to_piece()?.posed(Pose::turned(self.angle)).ok()?;
        let half = |area: Rect| Vector::new(area.width as f32, area.height as f32) * 0.5;
        let middle = Vector::from(self.to_map(half(self.terrain.bounds())));
        let at = (middle - half(piece.island().area())).beyond([0, 0]);
        Some((piece, at))
    }
}

impl Terrain {
    /// Removes an island from the terrain, leaving air, and returns it as a chunk.
    pub fn detach(&mut self, island: &Island) -> Chunk {
        let area = island.area();
        let mut terrain = Self::of_air(area.width, area.height, self.catalogue.clone());
        let air = terrain.spec(Material::AIR);
        if air.look != Look::Colour(CLEAR) {
            terrain.define(Material::AIR, air.clone().with_look(Look::Colour(CLEAR)));
        }
        terrain.place_piece(&self.lift(island), [0, 0], Replace::Air);
        Chunk::new(terrain, Vector::corner_of([area.x, area.y]).into(), 0.0)
    }

    /// Merges a chunk into the terrain at its current position, rounded to the nearest pixel. The
    /// chunk keeps its materials and colours, and rotating it opens no gaps (see [`Pose`]).
    ///
    /// Does nothing if the rotated chunk exceeds the image size [limits](crate::limits).
    pub fn place_chunk(&mut self, chunk: &Chunk, replace: Replace) -> Edit {
        chunk.posed().map(|(piece, at)| self.place_piece(&piece, at, replace)).unwrap_or_default()
    }

    /// Merges a chunk into the terrain, after moving it by up to three pixels so that it touches
    /// the ground or a wall. Only air pixels are overwritten.
    ///
    /// Returns `None` and changes nothing if there is no ground or wall that close.
    pub fn settle(&mut self, chunk: &Chunk) -> Option<Edit> {
        let (piece, at) = chunk.posed()?;
        let moved = |[x, y]: [i32; 2]| [at[0].saturating_add(x), at[1].saturating_add(y)];
        let mut shifts: Vec<_> =
            Rect::of_pixel([0, 0]).grown(SETTLING_REACH + 1).pixels().collect();
        shifts.sort_by_key(|&[x, y]| (x * x + y * y, -y));
        let overlaps =
            |&shift: &_| self.overlaps_mask(piece.island().mask(), moved(shift), Layer::Bodies);
        // Back off by one pixel from the first overlap, so that the chunk just touches.
        let shift = shifts.into_iter().find(overlaps)?.map(|v| v - v.signum());
        Some(self.place_piece(&piece, moved(shift), Replace::Air))
    }
}
