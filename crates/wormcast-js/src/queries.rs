//! Asking a terrain what is where.

use wasm_bindgen::prelude::*;
use wormcast::{Cast, Contact, Layer};

use crate::convert::{self, Thrown, length, object, pixel, rect, side, write};
use crate::terrain::Terrain;

#[wasm_bindgen]
impl Terrain {
    /// Outside the map it is rock beyond a wall, and air elsewhere.
    #[wasm_bindgen(js_name = materialAt)]
    pub fn material_at(&self, x: f64, y: f64) -> Thrown<u8> {
        Ok(self.0.material_at(pixel([x, y])?).id())
    }

    /// Whether a pixel stops bodies, or the given layer.
    #[wasm_bindgen(js_name = isSolid)]
    pub fn is_solid(
        &self,
        x: f64,
        y: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "Layer")] layer: Option<String>,
    ) -> Thrown<bool> {
        Ok(self.0.is_solid(pixel([x, y])?, convert::layer(layer, Layer::Bodies)?))
    }

    /// Whether any pixel of `area` stops bodies, or the given layer.
    pub fn overlaps(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Rect")] area: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Layer")] layer: Option<String>,
    ) -> Thrown<bool> {
        Ok(self.0.overlaps(rect(area)?, convert::layer(layer, Layer::Bodies)?))
    }

    /// The top left pixel of the nearest place, up to `distance` away, where `area` fits.
    #[wasm_bindgen(js_name = nearestFree, unchecked_return_type = "Point | undefined")]
    pub fn nearest_free(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Rect")] area: JsValue,
        distance: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "Layer")] layer: Option<String>,
    ) -> Thrown<JsValue> {
        Ok(write(self.0.nearest_free(
            rect(area)?,
            length(distance)?,
            convert::layer(layer, Layer::Bodies)?,
        )))
    }

    /// The unit vector out of the ground, fitted to the pixels within `radius`.
    #[wasm_bindgen(unchecked_return_type = "Point | undefined")]
    pub fn normal(
        &self,
        x: f64,
        y: f64,
        radius: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "Layer")] layer: Option<String>,
    ) -> Thrown<JsValue> {
        Ok(write(self.0.normal(
            pixel([x, y])?,
            length(radius)?,
            convert::layer(layer, Layer::Bodies)?,
        )))
    }

    /// The first pixel on a line that stops shots, or the given layer. No wall is too thin for it.
    #[wasm_bindgen(js_name = castRay, unchecked_return_type = "Cast")]
    pub fn cast_ray(
        &self,
        x0: f64,
        y0: f64,
        x1: f64,
        y1: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "Layer")] layer: Option<String>,
    ) -> Thrown<JsValue> {
        Ok(
            match self.0.cast_ray(
                pixel([x0, y0])?,
                pixel([x1, y1])?,
                convert::layer(layer, Layer::Shots)?,
            ) {
                Cast::Clear => object([("kind", "clear".into())]),
                Cast::Inside(material) => {
                    object([("kind", "inside".into()), ("material", material.id().into())])
                }
                Cast::Hit(hit) => object([
                    ("kind", "hit".into()),
                    ("pixel", write(hit.pixel)),
                    ("free", write(hit.free)),
                    ("material", hit.material.id().into()),
                    ("face", side(hit.face)),
                ]),
            },
        )
    }

    /// Moves a box along x and then along y, as far as it can go.
    #[wasm_bindgen(unchecked_return_type = "Sweep")]
    pub fn sweep(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Rect")] area: JsValue,
        dx: f64,
        dy: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "Layer")] layer: Option<String>,
    ) -> Thrown<JsValue> {
        let sweep = self.0.sweep(
            rect(area)?,
            pixel([dx, dy].map(f64::trunc))?,
            convert::layer(layer, Layer::Bodies)?,
        );
        let contact = |contact: Contact| {
            object([("side", side(contact.side)), ("material", contact.material.id().into())])
        };
        let [x, y] = [sweep.x, sweep.y].map(|axis| axis.map(contact).unwrap_or_default());
        Ok(object([
            ("area", write(sweep.area)),
            ("x", x),
            ("y", y),
            ("inside", sweep.inside.into()),
        ]))
    }

    /// Closed loops round what is solid in `area`: outer ones clockwise on screen, and holes the
    /// other way. They stray from the pixels' edges by at most `tolerance`.
    #[wasm_bindgen(unchecked_return_type = "Point[][]")]
    pub fn outlines(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Rect")] area: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] tolerance: Option<f32>,
        #[wasm_bindgen(unchecked_optional_param_type = "Layer")] layer: Option<String>,
    ) -> Thrown<JsValue> {
        Ok(write(self.0.outlines(
            rect(area)?,
            tolerance.unwrap_or(0.0),
            convert::layer(layer, Layer::Bodies)?,
        )))
    }
}
