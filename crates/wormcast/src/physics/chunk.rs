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

/// How far a chunk may be moved to make it touch the ground. Colliders stray about this far.
const SETTLING_REACH: u32 = 3;

/// A piece of a map that is a terrain of its own, and where it now is on that map.
///
/// Edit, query and draw its `terrain` as any other. Its air is transparent.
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
    /// Its pixels, with the map's materials and the looks that they had there.
    pub terrain: Terrain,
    /// The point of the map where the top left corner of `terrain` is.
    pub corner: [f32; 2],
    /// How far it has turned about that corner, in radians, clockwise on screen.
    pub angle: f32,
}

/// How a chunk resists being pushed and turned, if each solid pixel weighs 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mass {
    /// The number of solid pixels.
    pub pixels: u64,
    /// Their centre, as a point of the chunk's terrain.
    pub centre: [f32; 2],
    /// The moment of inertia about that centre.
    pub inertia: f32,
    /// What most of them are, for the chunk's friction and bounce.
    pub material: Material,
}

impl Chunk {
    /// Any terrain as a chunk, such as a crate that can be shot apart.
    pub fn new(terrain: Terrain, corner: [f32; 2], angle: f32) -> Self {
        Self { terrain, corner, angle }
    }

    /// The pixel of its terrain at a point of the map.
    pub fn pixel_at(&self, point: impl Into<[f32; 2]>) -> [i32; 2] {
        (Vector::from(point.into()) - Vector::from(self.corner)).turned(-self.angle).pixel()
    }

    /// The point of the map at a point of its terrain.
    pub fn to_map(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        (Vector::from(self.corner) + Vector::from(point.into()).turned(self.angle)).into()
    }

    /// The mass of what is solid in `layer`.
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

    /// If it has been cut through, keeps its largest part and gives the others, lying where they did.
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

    /// Whether it is so far from `map` that it will not come back: by more than the map's longer side,
    /// and its own.
    pub fn is_lost_from(&self, map: &Terrain) -> bool {
        let reach = [map, &self.terrain].map(|terrain| terrain.width().max(terrain.height()));
        !map.bounds().grown(reach[0] + reach[1]).contains(Vector::from(self.corner).pixel())
    }

    /// It as it lies, with the map's pixel for that piece's top left.
    fn posed(&self) -> Option<(Piece, [i32; 2])> {
        let piece = self.terrain.to_piece()?.posed(Pose::turned(self.angle)).ok()?;
        let half = |area: Rect| Vector::new(area.width as f32, area.height as f32) * 0.5;
        let middle = Vector::from(self.to_map(half(self.terrain.bounds())));
        let at = (middle - half(piece.island().area())).beyond([0, 0]);
        Some((piece, at))
    }
}

impl Terrain {
    /// Takes an island out as a chunk, leaving air.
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

    /// Lays a chunk down where it is, to the nearest pixel, with its materials and looks. What is
    /// [watertight](Pose) stays so. It does nothing if the turned chunk is past the limits of an image.
    pub fn place_chunk(&mut self, chunk: &Chunk, replace: Replace) -> Edit {
        chunk.posed().map(|(piece, at)| self.place_piece(&piece, at, replace)).unwrap_or_default()
    }

    /// Lays a chunk down in the air, moved by up to three pixels so that it joins the ground or a wall.
    /// If there is none so near, it does nothing.
    pub fn settle(&mut self, chunk: &Chunk) -> Option<Edit> {
        let (piece, at) = chunk.posed()?;
        let moved = |[x, y]: [i32; 2]| [at[0].saturating_add(x), at[1].saturating_add(y)];
        let mut shifts: Vec<_> =
            Rect::of_pixel([0, 0]).grown(SETTLING_REACH + 1).pixels().collect();
        shifts.sort_by_key(|&[x, y]| (x * x + y * y, -y));
        let overlaps =
            |&shift: &_| self.overlaps_mask(piece.island().mask(), moved(shift), Layer::Bodies);
        // One pixel short of overlapping, it touches.
        let shift = shifts.into_iter().find(overlaps)?.map(|v| v - v.signum());
        Some(self.place_piece(&piece, moved(shift), Replace::Air))
    }
}
