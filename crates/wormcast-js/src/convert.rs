//! Plain JavaScript values, to and from the library's types. A wrong one throws an `Error`.

use js_sys::{Object, Reflect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wormcast::{Image, Layer, Material, Rect, Side};

pub type Thrown<T> = Result<T, JsError>;

pub fn read<T: DeserializeOwned>(value: JsValue, what: &str) -> Thrown<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| {
        JsError::new(&format!("{what}: {}", error.to_string().trim_start_matches("Error: ")))
    })
}

pub fn write(value: impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(&value).expect("plain data always converts")
}

/// An object with these keys.
pub fn object<const N: usize>(fields: [(&str, JsValue); N]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields {
        Reflect::set(&object, &key.into(), &value).expect("a new object takes any key");
    }
    object.into()
}

/// An object of options, each of which may be left out.
pub struct Options(Object);

impl Options {
    pub fn new(value: Option<Object>) -> Self {
        Self(value.map_or_else(Object::new, |value| Object::assign(&Object::new(), &value)))
    }

    pub fn take<T: DeserializeOwned>(&self, key: &str) -> Thrown<Option<T>> {
        read(self.take_raw(key), key)
    }

    pub fn take_raw(&self, key: &str) -> JsValue {
        let value = Reflect::get(&self.0, &key.into()).unwrap_or_default();
        let _ = Reflect::delete_property(&self.0, &key.into());
        value
    }

    pub fn set<T: DeserializeOwned>(&self, key: &str, field: &mut T) -> Thrown<()> {
        self.take(key)?.into_iter().for_each(|value| *field = value);
        Ok(())
    }

    /// Refuses what was not taken, so that a misspelt option is not lost.
    pub fn finish(self) -> Thrown<()> {
        let unknown = Object::keys(&self.0).get(0).as_string();
        unknown.map_or(Ok(()), |key| Err(JsError::new(&format!("unknown option `{key}`"))))
    }
}

/// The one of `choices` with this name.
pub fn choose<T: Copy>(name: &str, choices: &[(&str, T)]) -> Thrown<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        JsError::new(&format!("`{name}` is none of {}", names.join(", ")))
    })
}

pub fn layer(name: Option<String>, default: Layer) -> Thrown<Layer> {
    name.map_or(Ok(default), |name| {
        choose(&name, &[("bodies", Layer::Bodies), ("shots", Layer::Shots)])
    })
}

pub fn side(side: Side) -> JsValue {
    format!("{side:?}").to_lowercase().into()
}

pub fn material(id: f64) -> Thrown<Material> {
    let known = Material::from_id(id as u8).filter(|material| f64::from(material.id()) == id);
    known.ok_or_else(|| JsError::new(&format!("{id} is not a material")))
}

/// Numbers past the range of an `i32` stop at its ends, which are outside every map.
pub fn pixel(point: [f64; 2]) -> Thrown<[i32; 2]> {
    match point.iter().any(|v| v.is_nan()) {
        true => Err(JsError::new("a coordinate is not a number")),
        false => Ok(point.map(|v| v.floor() as i32)),
    }
}

pub fn length(length: f64) -> Thrown<u32> {
    if length >= 0.0 {
        Ok(length as u32)
    } else {
        Err(JsError::new(&format!("{length} is not a length")))
    }
}

#[derive(Deserialize)]
pub struct Area {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl Area {
    pub fn rect(&self) -> Thrown<Rect> {
        let [x, y] = pixel([self.x, self.y])?;
        Ok(Rect::new(x, y, length(self.width)?, length(self.height)?))
    }
}

pub fn rect(value: JsValue) -> Thrown<Rect> {
    read::<Area>(value, "rectangle")?.rect()
}

/// `pixels` may be an `ImageData`, whose keys are not its own.
pub fn image(pixels: &JsValue) -> Thrown<Image> {
    let field = |key: &str| {
        Reflect::get(pixels, &key.into())
            .map_err(|_| JsError::new("expected width, height and data"))
    };
    let data = field("data")?;
    if !js_sys::ArrayBuffer::is_view(&data) {
        return Err(JsError::new("data: expected a Uint8ClampedArray or a Uint8Array"));
    }
    Ok(Image::new(
        read(field("width")?, "width")?,
        read(field("height")?, "height")?,
        js_sys::Uint8Array::new(&data).to_vec(),
    )?)
}
