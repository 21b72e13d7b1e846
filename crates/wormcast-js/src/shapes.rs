//! The pixels that an edit covers.

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Point, Rect};
use crate::convert::{clone_of, length, pixel, property, read_value};
use crate::error::{Thrown, invalid};
use crate::pictures::Mask;

/// The pixels within `radius` of a pixel.
#[derive(Deserialize, Tsify)]
pub struct Circle {
    x: f64,
    y: f64,
    radius: f64,
}

/// A circle, dragged.
#[derive(Deserialize, Tsify)]
pub struct Capsule {
    from: Point,
    to: Point,
    radius: f64,
}

/// The pixels whose centres are inside, by the even-odd rule.
#[derive(Deserialize, Tsify)]
pub struct Polygon {
    corners: Vec<Point>,
}

/// A mask, with its top left pixel on `x`, `y`.
#[derive(Deserialize, Tsify)]
pub struct PlacedMask {
    x: f64,
    y: f64,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Mask")]
    mask: JsValue,
}

/// Some pixels to carve, fill or paint.
#[derive(Tsify)]
#[serde(untagged)]
pub enum Shape {
    Rect(Rect),
    Circle(Circle),
    Capsule(Capsule),
    Polygon(Polygon),
    Mask(PlacedMask),
}

impl Shape {
    /// Its keys say which it is.
    fn read(value: JsValue) -> Thrown<Self> {
        let has = |key| !property(&value, key).is_undefined();
        if has("x") && has("radius") {
            read_value(value, "shape").map(Self::Circle)
        } else if has("width") {
            read_value(value, "shape").map(Self::Rect)
        } else if has("from") {
            read_value(value, "shape").map(Self::Capsule)
        } else if has("corners") {
            read_value(value, "shape").map(Self::Polygon)
        } else if has("mask") {
            read_value(value, "shape").map(Self::Mask)
        } else {
            Err(invalid(
                "shape: expected {x, y, radius}, {x, y, width, height}, {from, to, radius}, {corners} or {x, y, mask}",
            ))
        }
    }
}

pub fn with_shape<T>(shape: Ts<Shape>, edit: &mut dyn FnMut(wormcast::Shape) -> T) -> Thrown<T> {
    Ok(match Shape::read(shape.into())? {
        Shape::Rect(area) => edit(area.pixels()?.into()),
        Shape::Circle(Circle { x, y, radius }) => {
            edit(wormcast::Shape::circle(pixel([x, y])?, length(radius)?))
        }
        Shape::Capsule(Capsule { from, to, radius }) => {
            edit(wormcast::Shape::capsule(pixel(from.0)?, pixel(to.0)?, length(radius)?))
        }
        Shape::Polygon(Polygon { corners }) => {
            let corners =
                corners.iter().map(|corner| pixel(corner.0)).collect::<Thrown<Vec<_>>>()?;
            edit(wormcast::Shape::polygon(&corners))
        }
        Shape::Mask(PlacedMask { x, y, mask }) => {
            edit(wormcast::Shape::mask(&clone_of::<Mask>(&mask, "Mask")?.0, pixel([x, y])?))
        }
    })
}
