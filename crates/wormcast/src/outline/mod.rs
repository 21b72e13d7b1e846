//! The terrain as polygons.

mod simplify;
mod trace;

#[cfg(feature = "physics")]
pub(crate) use simplify::cross;

use crate::geometry::Rect;
use crate::material::Layer;
use crate::terrain::Terrain;

impl Terrain {
    /// Closed loops round all that is solid in `area`. The first point is not repeated.
    ///
    /// The point `[x, y]` is the top left corner of that pixel. What is solid lies to the right of
    /// the way round as seen on screen, so outer loops run clockwise and holes the other way.
    /// Pixels that touch at a corner are in one loop. Loops never cross, but may touch at a corner.
    ///
    /// With a `tolerance` of 0 (or less, or NaN) they run along the edges of pixels. Otherwise they
    /// keep some of those corners, and stray by at most that many pixels. They are closed along the
    /// edge of `area`, and the points there are always kept, so neighbouring areas meet exactly.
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
        let area = area.intersection(self.bounds());
        let corners = trace::Corners::find(&self.store, area, layer);
        let loops = corners.loops();
        if tolerance > 0.0 {
            simplify::simplify(loops, &corners.into_points(), area, tolerance.into())
        } else {
            loops
        }
    }
}
