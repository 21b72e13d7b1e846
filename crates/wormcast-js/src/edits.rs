//! Changing a terrain.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{self, Colour, Point, Rect};
use crate::convert::{length, named, pixel, read, read_or, write, write_as};
use crate::error::Thrown;
use crate::pictures::{Pixels, Stamp, image};
use crate::settings::Cut;
use crate::shapes::{Shape, with_shape};
use crate::terrain::Terrain;

named! {
    /// What a fill may overwrite.
    Replace { Air, Destructible, Everything }
}

/// A pixel that an edit removed.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Debris {
    pixel: Point,
    material: u8,
    colour: Colour,
}

impl From<wormcast::Debris> for Debris {
    fn from(debris: wormcast::Debris) -> Self {
        Self {
            pixel: debris.pixel.into(),
            material: debris.material.id(),
            colour: Colour(debris.colour),
        }
    }
}

#[cfg(feature = "physics")]
impl Debris {
    pub fn own(self) -> Thrown<wormcast::Debris> {
        let place = pixel(<[f32; 2]>::from(self.pixel).map(f64::from))?;
        Ok(wormcast::Debris::new(place, basics::material(self.material.into())?, self.colour.0))
    }
}

/// Where a shot ended.
#[derive(Serialize, Tsify)]
pub struct Piercing {
    /// The pixel that stopped it, unless it reached its end.
    stop: Option<Point>,
    /// The strength that it has left.
    strength: u32,
    /// What it broke. The removed pixels are listed as debris.
    edit: Edit,
}

/// How much of one material an edit removed.
#[derive(Serialize, Tsify)]
pub struct Removed {
    material: u8,
    pixels: u64,
}

/// What an edit did.
#[derive(Serialize, Tsify)]
pub struct Edit {
    bounds: Rect,
    /// These three count pixels.
    removed: u64,
    added: u64,
    painted: u64,
    /// Each material that was removed, once.
    #[serde(rename = "removedByMaterial")]
    removed_by_material: Vec<Removed>,
    debris: Vec<Debris>,
}

impl From<wormcast::Edit> for Edit {
    fn from(edit: wormcast::Edit) -> Self {
        let count = |(material, pixels): (wormcast::Material, u64)| Removed {
            material: material.id(),
            pixels,
        };
        Self {
            removed_by_material: edit.removed_by_material().map(count).collect(),
            bounds: edit.bounds().into(),
            removed: edit.total_removed(),
            added: edit.added(),
            painted: edit.painted(),
            debris: edit.debris().iter().map(|&debris| debris.into()).collect(),
        }
    }
}

pub fn read_cut(cut: Option<Ts<Cut>>) -> Thrown<wormcast::Cut> {
    Cut::change(wormcast::Cut::default(), cut)
}

pub fn read_replace(replace: Option<Ts<Replace>>) -> Thrown<wormcast::Replace> {
    Ok(read_or(replace, Replace::Air, "replace")?.into())
}

#[wasm_bindgen]
impl Terrain {
    /// Turns what is destructible in a shape into air.
    pub fn carve(&mut self, shape: Ts<Shape>, cut: Option<Ts<Cut>>) -> Thrown<Ts<Edit>> {
        let cut = read_cut(cut)?;
        with_shape(shape, &mut |shape| self.0.carve_with(shape, cut)).map(write_as)
    }

    /// Fires a shot through the ground. It pays each pixel's hardness, less its wear, out of `strength`,
    /// and wears the first pixel that it cannot pay for.
    pub fn pierce(
        &mut self,
        x0: f64,
        y0: f64,
        x1: f64,
        y1: f64,
        strength: f64,
    ) -> Thrown<Ts<Piercing>> {
        let shot = self.0.pierce(pixel([x0, y0])?, pixel([x1, y1])?, length(strength)?);
        Ok(write(Piercing {
            stop: shot.stop.map(Into::into),
            strength: shot.strength,
            edit: shot.edit.into(),
        }))
    }

    /// The damage that a pixel has taken. It breaks when that reaches its hardness.
    #[wasm_bindgen(js_name = wearAt)]
    pub fn wear_at(&self, x: f64, y: f64) -> Thrown<u8> {
        Ok(self.0.wear_at(pixel([x, y])?))
    }

    /// Fills a shape with a material. By default only air is overwritten.
    pub fn fill(
        &mut self,
        shape: Ts<Shape>,
        material: f64,
        replace: Option<Ts<Replace>>,
    ) -> Thrown<Ts<Edit>> {
        let material = basics::material(material)?;
        let replace = read_replace(replace)?;
        with_shape(shape, &mut |shape| self.0.fill(shape, material, replace)).map(write_as)
    }

    /// Colours the ground in a shape, blending by alpha.
    pub fn paint(&mut self, shape: Ts<Shape>, colour: Ts<Colour>) -> Thrown<Ts<Edit>> {
        let colour = read(colour, "colour")?.0;
        with_shape(shape, &mut |shape| self.0.paint(shape, colour)).map(write_as)
    }

    /// Makes the pixels of a shape what they are in `earlier`, a clone from before.
    pub fn restore(&mut self, shape: Ts<Shape>, earlier: &Terrain) -> Thrown<Ts<Edit>> {
        with_shape(shape, &mut |shape| self.0.restore(shape, &earlier.0)).map(write_as)
    }

    /// Makes a picture, such as a girder, into ground, with its top left pixel on `x`, `y`.
    #[wasm_bindgen(js_name = placeImage)]
    pub fn place_image(
        &mut self,
        pixels: Ts<Pixels>,
        x: f64,
        y: f64,
        material: f64,
        replace: Option<Ts<Replace>>,
    ) -> Thrown<Ts<Edit>> {
        let material = basics::material(material)?;
        Ok(write_as(self.0.place_image(
            &image(pixels)?,
            pixel([x, y])?,
            material,
            read_replace(replace)?,
        )))
    }

    /// Sets off an explosion image, with its middle on `x`, `y`.
    pub fn stamp(
        &mut self,
        stamp: &Stamp,
        x: f64,
        y: f64,
        cut: Option<Ts<Cut>>,
    ) -> Thrown<Ts<Edit>> {
        Ok(write_as(self.0.stamp_with(&stamp.0, pixel([x, y])?, read_cut(cut)?)))
    }

    /// Like `stamp`, sparing what lies in the shadow of rock.
    #[wasm_bindgen(js_name = stampShadowed)]
    pub fn stamp_shadowed(
        &mut self,
        stamp: &Stamp,
        x: f64,
        y: f64,
        cut: Option<Ts<Cut>>,
    ) -> Thrown<Ts<Edit>> {
        Ok(write_as(self.0.stamp_shadowed(&stamp.0, pixel([x, y])?, read_cut(cut)?)))
    }
}
