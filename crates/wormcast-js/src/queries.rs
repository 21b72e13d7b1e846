//! Asking a terrain what is where.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Layer, Point, Rect, Side, layer_or, rect};
use crate::convert::{length, pixel, write, write_all, write_as};
use crate::error::Thrown;
use crate::pictures::Mask;
use crate::terrain::Terrain;

/// What a ray met.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Cast {
    Clear,
    Inside { material: u8 },
    Hit { pixel: Point, free: Point, material: u8, face: Side },
}

/// A box touching the terrain.
#[derive(Serialize, Tsify)]
pub struct Contact {
    side: Side,
    material: u8,
}

/// Where a swept box ended.
#[derive(Serialize, Tsify)]
pub struct Sweep {
    area: Rect,
    /// What stopped it along each axis.
    #[tsify(optional)]
    x: Option<Contact>,
    #[tsify(optional)]
    y: Option<Contact>,
    inside: bool,
}

/// A leaf of the quadtree.
#[derive(Serialize, Tsify)]
pub struct Leaf {
    area: Rect,
    /// The side of its square, before that is clipped to the map.
    size: u32,
    /// It has none if it is mixed, but was too small to split.
    #[tsify(optional)]
    material: Option<u8>,
}

impl From<wormcast::Contact> for Contact {
    fn from(contact: wormcast::Contact) -> Self {
        Self { side: contact.side.into(), material: contact.material.id() }
    }
}

impl From<wormcast::Leaf> for Leaf {
    fn from(leaf: wormcast::Leaf) -> Self {
        Self { area: leaf.area.into(), size: leaf.size, material: leaf.material.map(Into::into) }
    }
}

#[wasm_bindgen]
impl Terrain {
    /// Whether a pixel stops bodies, or the given layer.
    #[wasm_bindgen(js_name = isSolid)]
    pub fn is_solid(&self, x: f64, y: f64, layer: Option<Ts<Layer>>) -> Thrown<bool> {
        Ok(self.0.is_solid(pixel([x, y])?, layer_or(layer, Layer::Bodies)?))
    }

    /// Whether any pixel of `area` stops bodies, or the given layer.
    pub fn overlaps(&self, area: Ts<Rect>, layer: Option<Ts<Layer>>) -> Thrown<bool> {
        Ok(self.0.overlaps(rect(area)?, layer_or(layer, Layer::Bodies)?))
    }

    /// Like `overlaps`, for a mask with its top left pixel on `x`, `y`.
    #[wasm_bindgen(js_name = overlapsMask)]
    pub fn overlaps_mask(
        &self,
        mask: &Mask,
        x: f64,
        y: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<bool> {
        Ok(self.0.overlaps_mask(&mask.0, pixel([x, y])?, layer_or(layer, Layer::Bodies)?))
    }

    /// The top left pixel of the nearest place, up to `distance` away, where `area` fits.
    #[wasm_bindgen(js_name = nearestFree)]
    pub fn nearest_free(
        &self,
        area: Ts<Rect>,
        distance: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<Option<Ts<Point>>> {
        Ok(self
            .0
            .nearest_free(rect(area)?, length(distance)?, layer_or(layer, Layer::Bodies)?)
            .map(write_as))
    }

    /// The unit vector out of the ground, fitted to the pixels within `radius`.
    pub fn normal(
        &self,
        x: f64,
        y: f64,
        radius: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<Option<Ts<Point>>> {
        Ok(self
            .0
            .normal(pixel([x, y])?, length(radius)?, layer_or(layer, Layer::Bodies)?)
            .map(write_as))
    }

    /// The first pixel on a line that stops shots, or the given layer. No wall is too thin for it.
    #[wasm_bindgen(js_name = castRay)]
    pub fn cast_ray(
        &self,
        x0: f64,
        y0: f64,
        x1: f64,
        y1: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<Ts<Cast>> {
        let cast =
            self.0.cast_ray(pixel([x0, y0])?, pixel([x1, y1])?, layer_or(layer, Layer::Shots)?);
        Ok(write(match cast {
            wormcast::Cast::Clear => Cast::Clear,
            wormcast::Cast::Inside(material) => Cast::Inside { material: material.id() },
            wormcast::Cast::Hit(hit) => Cast::Hit {
                pixel: hit.pixel.into(),
                free: hit.free.into(),
                material: hit.material.id(),
                face: hit.face.into(),
            },
        }))
    }

    /// How much of a line lies in ground that stops shots, or the given layer, in pixels.
    #[wasm_bindgen(js_name = groundBetween)]
    pub fn ground_between(
        &self,
        x0: f64,
        y0: f64,
        x1: f64,
        y1: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<f32> {
        Ok(self.0.ground_between(
            pixel([x0, y0])?,
            pixel([x1, y1])?,
            layer_or(layer, Layer::Shots)?,
        ))
    }

    /// How much of `area` a blast at `x`, `y` can see, from 0 to 1.
    pub fn exposure(
        &self,
        x: f64,
        y: f64,
        area: Ts<Rect>,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<f32> {
        Ok(self.0.exposure(pixel([x, y])?, rect(area)?, layer_or(layer, Layer::Shots)?))
    }

    /// Moves a box along x and then along y, as far as it can go.
    pub fn sweep(
        &self,
        area: Ts<Rect>,
        dx: f64,
        dy: f64,
        layer: Option<Ts<Layer>>,
    ) -> Thrown<Ts<Sweep>> {
        let sweep = self.0.sweep(
            rect(area)?,
            pixel([dx, dy].map(f64::trunc))?,
            layer_or(layer, Layer::Bodies)?,
        );
        Ok(write(Sweep {
            area: sweep.area.into(),
            x: sweep.x.map(Into::into),
            y: sweep.y.map(Into::into),
            inside: sweep.inside,
        }))
    }

    /// The leaves of the quadtree that meet `area`. One with a side of `minSide` or less is not split.
    pub fn leaves(
        &self,
        area: Ts<Rect>,
        #[wasm_bindgen(js_name = minSide)] min_side: f64,
    ) -> Thrown<Vec<Ts<Leaf>>> {
        Ok(write_all(self.0.leaves(rect(area)?, length(min_side)?)))
    }
}
