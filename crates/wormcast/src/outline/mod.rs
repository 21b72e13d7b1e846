//! Tracing the terrain's outlines as polygons.

mod simplify;
mod trace;

#[cfg(feature = "physics")]
pub(crate) use simplify::cross;

use crate::geometry::Rect;
use crate::material::Layer;
use crate::store::Plane;
use crate::terrain::Terrain;

impl Terrain {
    /// Traces the outlines of the solid pixels in `area`, and returns them as closed polygons. The
    /// first vertex of a polygon is not repeated at its end.
    ///
    /// A vertex `[x, y]` is the top left corner of that pixel. Solid ground is on the right of each
    /// edge as seen on screen, so outer boundaries wind clockwise and holes anticlockwise. Pixels
    /// that touch diagonally belong to the same polygon. Polygons never cross, but may touch at a
    /// vertex.
    ///
    /// With a `tolerance` of 0 (or less, or NaN), the outlines follow the pixel edges exactly.
    /// Otherwise they are simplified to a subset of those vertices, and deviate by at most
    /// `tolerance` pixels. Outlines are closed along the border of `area`. Vertices on that border
    /// are always kept, so the outlines of neighbouring areas meet exactly.
    ///
    /// ```
    /// use wormcast::{Layer, Material, Rect, Replace, Terrain};
    ///
    /// let mut land = Terrain::new(100, 100)?;
    /// land.fill(Rect::new(10, 20, 30, 5), Material::DIRT, Replace::Air);
    /// let loops = land.outlines(land.bounds(), 0.0, Layer::Bodies);
    /// assert_eq!(loops, [[[10, 20], [40, 20], [40, 25], [10, 25]]]);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn outlines(&self, area: Rect, tolerance: f32, layer: Layer) -> Vec<Vec<[i32; 2]>> {
        let solid = |origin| self.store.solid_plane(origin, layer);
        outlines_of(area.intersection(self.bounds()), tolerance, &solid)
    }
}

/// Like [`Terrain::outlines`], for the pixels that `solid` returns for each tile.
pub(crate) fn outlines_of<'a>(
    area: Rect,
    tolerance: f32,
    solid: &dyn Fn([i32; 2]) -> &'a Plane,
) -> Vec<Vec<[i32; 2]>> {
    let corners = trace::Corners::find(area, solid);
    let loops = corners.loops();
    if tolerance > 0.0 {
        simplify::simplify(loops, &corners.into_points(), area, tolerance.into())
    } else {
        loops
    }
}
