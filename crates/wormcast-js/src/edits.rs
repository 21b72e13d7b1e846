//! Changing a terrain.

use js_sys::{Array, Object};
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use wormcast::{Cut, Edit, IslandSearch, Replace, Shape};

use crate::convert::{self, Area, Options, Thrown, choose, length, object, pixel, read, write};
use crate::terrain::Terrain;

/// An explosion image: white makes air, magenta and transparent do nothing, and the rest paints.
#[wasm_bindgen]
pub struct Stamp(wormcast::Stamp);

#[wasm_bindgen]
impl Stamp {
    /// A round hole in a scorched rim.
    pub fn crater(radius: f64) -> Thrown<Stamp> {
        Ok(Self(wormcast::Stamp::crater(length(radius)?)))
    }

    /// Reads a picture file.
    pub fn load(bytes: &[u8]) -> Thrown<Stamp> {
        Ok(Self(wormcast::Stamp::from_bytes(bytes)?))
    }

    /// One of these pixels.
    #[wasm_bindgen(js_name = fromPixels)]
    pub fn from_pixels(
        #[wasm_bindgen(unchecked_param_type = "Pixels")] pixels: &JsValue,
    ) -> Thrown<Stamp> {
        Ok(Self(wormcast::Stamp::new(&convert::image(pixels)?)?))
    }

    /// Its picture, read as another game's: this colour is the hole, and all else does nothing.
    pub fn keyed(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Rgb")] hole: JsValue,
    ) -> Thrown<Stamp> {
        Ok(Self(wormcast::Stamp::keyed(self.0.image(), read(hole, "hole")?)?))
    }

    /// A sign that it was drawn for a game which marks the hole in another colour, with what to try.
    #[wasm_bindgen(getter)]
    pub fn warning(&self) -> Option<String> {
        self.0.warning().map(|warning| warning.to_string())
    }
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected {x, y, radius}, {x, y, width, height}, {from, to, radius} or {corners}"
)]
enum Outline {
    Circle { x: f64, y: f64, radius: f64 },
    Rect(Area),
    Capsule { from: [f64; 2], to: [f64; 2], radius: f64 },
    Polygon { corners: Vec<[f64; 2]> },
}

fn with_shape(shape: JsValue, edit: impl FnOnce(Shape) -> Edit) -> Thrown<JsValue> {
    Ok(report(&match read(shape, "shape")? {
        Outline::Circle { x, y, radius } => edit(Shape::circle(pixel([x, y])?, length(radius)?)),
        Outline::Rect(area) => edit(area.rect()?.into()),
        Outline::Capsule { from, to, radius } => {
            edit(Shape::capsule(pixel(from)?, pixel(to)?, length(radius)?))
        }
        Outline::Polygon { corners } => {
            edit(Shape::polygon(&corners.into_iter().map(pixel).collect::<Thrown<Vec<_>>>()?))
        }
    }))
}

fn report(edit: &Edit) -> JsValue {
    let debris = edit.debris().iter().map(|debris| {
        object([
            ("pixel", write(debris.pixel)),
            ("material", debris.material.id().into()),
            ("colour", write(debris.colour)),
        ])
    });
    object([
        ("bounds", write(edit.bounds())),
        ("removed", write(edit.total_removed())),
        ("added", write(edit.added())),
        ("painted", write(edit.painted())),
        ("debris", debris.collect::<Array>().into()),
    ])
}

fn read_cut(options: Option<Object>) -> Thrown<Cut> {
    let (options, mut cut) = (Options::new(options), Cut::default());
    options.set("strength", &mut cut.strength)?;
    options.set("debris", &mut cut.debris)?;
    options.finish().map(|()| cut)
}

fn read_replace(name: Option<String>) -> Thrown<Replace> {
    let choices = [
        ("air", Replace::Air),
        ("destructible", Replace::Destructible),
        ("everything", Replace::Everything),
    ];
    name.map_or(Ok(Replace::Air), |name| choose(&name, &choices))
}

#[wasm_bindgen]
impl Terrain {
    /// Turns what is destructible in a shape into air.
    #[wasm_bindgen(unchecked_return_type = "Edit")]
    pub fn carve(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Shape")] shape: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Cut")] cut: Option<Object>,
    ) -> Thrown<JsValue> {
        let cut = read_cut(cut)?;
        with_shape(shape, |shape| self.0.carve_with(shape, cut))
    }

    /// Fills a shape with a material. By default only air is overwritten.
    #[wasm_bindgen(unchecked_return_type = "Edit")]
    pub fn fill(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Shape")] shape: JsValue,
        material: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "Replace")] replace: Option<String>,
    ) -> Thrown<JsValue> {
        let (material, replace) = (convert::material(material)?, read_replace(replace)?);
        with_shape(shape, |shape| self.0.fill(shape, material, replace))
    }

    /// Colours the ground in a shape, blending by alpha.
    #[wasm_bindgen(unchecked_return_type = "Edit")]
    pub fn paint(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Shape")] shape: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Colour")] colour: JsValue,
    ) -> Thrown<JsValue> {
        let colour = read(colour, "colour")?;
        with_shape(shape, |shape| self.0.paint(shape, colour))
    }

    /// Makes a picture, such as a girder, into ground, with its top left pixel on `x`, `y`.
    #[wasm_bindgen(js_name = placeImage, unchecked_return_type = "Edit")]
    pub fn place_image(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Pixels")] pixels: &JsValue,
        x: f64,
        y: f64,
        material: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "Replace")] replace: Option<String>,
    ) -> Thrown<JsValue> {
        Ok(report(&self.0.place_image(
            &convert::image(pixels)?,
            pixel([x, y])?,
            convert::material(material)?,
            read_replace(replace)?,
        )))
    }

    /// Sets off an explosion image, with its middle on `x`, `y`.
    #[wasm_bindgen(unchecked_return_type = "Edit")]
    pub fn stamp(
        &mut self,
        stamp: &Stamp,
        x: f64,
        y: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "Cut")] cut: Option<Object>,
    ) -> Thrown<JsValue> {
        Ok(report(&self.0.stamp_with(&stamp.0, pixel([x, y])?, read_cut(cut)?)))
    }

    /// Sweeps away the loose pieces of up to `maxPixels` at an edit's `bounds`.
    #[wasm_bindgen(js_name = removeIslands, unchecked_return_type = "Edit")]
    pub fn remove_islands(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Rect")] bounds: JsValue,
        #[wasm_bindgen(js_name = maxPixels)] max_pixels: f64,
    ) -> Thrown<JsValue> {
        Ok(report(
            &self
                .0
                .remove_islands(convert::rect(bounds)?, IslandSearch::up_to(length(max_pixels)?)),
        ))
    }
}
