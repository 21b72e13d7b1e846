//! Pictures, masks and explosion images.

use std::rc::Rc;

use js_sys::{Array, ArrayBuffer, Uint8Array, Uint8ClampedArray};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wormcast::Image;

use crate::basics::{Point, Rgb};
use crate::convert::{length, pixel, property, read, read_value, write_as};
use crate::error::{Thrown, invalid, no_decoders};
use crate::options::options;

// Written so, they are over an `ArrayBuffer` in new TypeScript, and are still types in old.
#[wasm_bindgen(typescript_custom_section)]
const BYTES: &str = "export type Bytes = ReturnType<typeof Uint8Array.of>;
export type ClampedBytes = ReturnType<typeof Uint8ClampedArray.of>;";

/// RGBA pixels, row by row. An `ImageData` is one.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Pixels {
    width: u32,
    height: u32,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8ClampedArray | Uint8Array")]
    data: JsValue,
}

/// The bytes of a file, or a picture that is already decoded.
#[derive(Deserialize, Tsify)]
#[tsify(type = "Uint8Array | ArrayBuffer | Pixels")]
pub struct Contents(#[serde(with = "serde_wasm_bindgen::preserve")] JsValue);

options! {
    /// How to flip, scale and then turn something about its middle. Pixels that touched still do.
    Pose for wormcast::Pose {
        /// Radians, clockwise on screen.
        angle: f32,
        /// The factor for the width and for the height. A negative one flips.
        scale: Point,
    }
}

impl From<&Image> for Pixels {
    fn from(image: &Image) -> Self {
        Self {
            width: image.width(),
            height: image.height(),
            data: Uint8ClampedArray::from(image.rgba()).into(),
        }
    }
}

pub fn image(pixels: impl Into<JsValue>) -> Thrown<Image> {
    let Pixels { width, height, data } = read_value(pixels.into(), "pixels")?;
    if !ArrayBuffer::is_view(&data) {
        return Err(invalid("data: expected a Uint8ClampedArray or a Uint8Array"));
    }
    Ok(Image::new(width, height, Uint8Array::new(&data).to_vec())?)
}

pub fn bytes(value: &JsValue) -> Thrown<Vec<u8>> {
    if property(value, "byteLength").is_undefined() && !Array::is_array(value) {
        return Err(invalid(
            "expected bytes or pixels. For a URL, a Blob, an image or a canvas, await `open`",
        ));
    }
    Ok(Uint8Array::new(value).to_vec())
}

pub fn pose(pose: Ts<Pose>) -> Thrown<wormcast::Pose> {
    Pose::change(wormcast::Pose::default(), Some(pose))
}

impl Contents {
    pub fn as_pixels(&self) -> Thrown<Option<Image>> {
        (!property(&self.0, "data").is_undefined()).then(|| image(&self.0)).transpose()
    }

    pub fn as_bytes(&self) -> Thrown<Vec<u8>> {
        bytes(&self.0)
    }

    pub fn as_image(&self) -> Thrown<Image> {
        match self.as_pixels()? {
            Some(image) => Ok(image),
            None => Ok(Image::from_bytes(&self.to_decode()?)?),
        }
    }

    /// Inlined, so that the slim entry sees that no decoder is reached.
    #[inline(always)]
    fn to_decode(&self) -> Thrown<Vec<u8>> {
        if cfg!(feature = "decoders") { self.as_bytes() } else { Err(no_decoders()) }
    }
}

/// Decodes a picture file.
#[wasm_bindgen(js_name = loadPicture)]
pub fn load_picture(file: Ts<Contents>) -> Thrown<Ts<Pixels>> {
    Ok(write_as(&read(file, "file")?.as_image()?))
}

/// A picture, such as a girder, in another pose.
#[wasm_bindgen(js_name = posePicture)]
pub fn pose_picture(pixels: Ts<Pixels>, pose: Ts<Pose>) -> Thrown<Ts<Pixels>> {
    Ok(write_as(&image(pixels)?.posed(self::pose(pose)?)?))
}

/// Any set of pixels in a rectangle, such as a sprite's silhouette.
#[wasm_bindgen]
pub struct Mask(pub(crate) Rc<wormcast::Mask>);

#[wasm_bindgen]
impl Mask {
    /// The pixels of a picture that are not wholly transparent.
    #[wasm_bindgen(js_name = fromPixels)]
    pub fn from_pixels(pixels: Ts<Pixels>) -> Thrown<Mask> {
        let image = image(pixels)?;
        let is_set = |x, y| image.colour_at([x, y])[3] > 0;
        Ok(Self(wormcast::Mask::from_fn(image.width(), image.height(), is_set)?.into()))
    }

    /// This in another pose.
    pub fn posed(&self, pose: Ts<Pose>) -> Thrown<Mask> {
        Ok(Self(self.0.posed(self::pose(pose)?)?.into()))
    }

    /// Whether a pixel is set.
    pub fn contains(&self, x: f64, y: f64) -> Thrown<bool> {
        Ok(self.0.contains(pixel([x, y])?))
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The number of rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// A copy of it, which shares its pixels.
    #[wasm_bindgen(js_name = clone)]
    pub fn snapshot(&self) -> Mask {
        Self(self.0.clone())
    }
}

/// An explosion image: white makes air, magenta and transparent do nothing, and the rest paints.
#[wasm_bindgen]
pub struct Stamp(pub(crate) wormcast::Stamp);

#[wasm_bindgen]
impl Stamp {
    /// A round hole in a scorched rim.
    pub fn crater(radius: f64) -> Thrown<Stamp> {
        Ok(Self(wormcast::Stamp::crater(length(radius)?)))
    }

    /// Reads a picture file.
    pub fn load(file: Ts<Contents>) -> Thrown<Stamp> {
        let file = read(file, "file")?;
        Ok(Self(match file.as_pixels()? {
            Some(image) => wormcast::Stamp::new(&image)?,
            // This refuses one that is too large before it decodes it.
            None => wormcast::Stamp::from_bytes(&file.to_decode()?)?,
        }))
    }

    /// One of these pixels.
    #[wasm_bindgen(js_name = fromPixels)]
    pub fn from_pixels(pixels: Ts<Pixels>) -> Thrown<Stamp> {
        Ok(Self(wormcast::Stamp::new(&image(pixels)?)?))
    }

    /// Its picture, read as another game's: this colour is the hole, and all else does nothing.
    pub fn keyed(&self, hole: Ts<Rgb>) -> Thrown<Stamp> {
        Ok(Self(wormcast::Stamp::keyed(self.0.image(), read(hole, "hole")?.0)?))
    }

    /// This in another pose.
    pub fn posed(&self, pose: Ts<Pose>) -> Thrown<Stamp> {
        Ok(Self(self.0.posed(self::pose(pose)?)?))
    }

    /// A sign that it was drawn for a game which marks the hole in another colour, with what to try.
    #[wasm_bindgen(getter)]
    pub fn warning(&self) -> Option<String> {
        self.0.warning().map(|warning| warning.to_string())
    }
}
