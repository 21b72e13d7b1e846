//! Plain JavaScript values, to and from Rust's. A wrong one throws an `Error`.

use js_sys::{Function, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

use crate::error::{Failure, Thrown, invalid};

pub fn read_value<T: DeserializeOwned>(value: JsValue, what: &str) -> Thrown<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| misread(what, &error))
}

fn misread(what: &str, error: &serde_wasm_bindgen::Error) -> Failure {
    invalid(&format!("{what}: {}", error.to_string().trim_start_matches("Error: ")))
}

pub fn read<T: Tsify + DeserializeOwned>(value: Ts<T>, what: &str) -> Thrown<T> {
    read_value(value.into(), what)
}

pub fn read_or<T: Tsify + DeserializeOwned>(
    value: Option<Ts<T>>,
    usual: T,
    what: &str,
) -> Thrown<T> {
    value.map_or(Ok(usual), |value| read(value, what))
}

pub fn write_value(value: impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(&value).expect("plain data always converts")
}

pub fn write<T: Tsify + Serialize>(value: T) -> Ts<T> {
    Ts::new_unchecked(write_value(value))
}

pub fn write_as<T: Tsify + Serialize>(value: impl Into<T>) -> Ts<T> {
    write(value.into())
}

pub fn write_all<T: Tsify + Serialize>(
    values: impl IntoIterator<Item = impl Into<T>>,
) -> Vec<Ts<T>> {
    values.into_iter().map(write_as).collect()
}

/// It is undefined where `object` is no object.
pub fn property(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}

/// A clone of one of our objects that came inside a plain value. Taking the object itself would free it.
pub fn clone_of<T: TryFromJsValue>(object: &JsValue, class: &str) -> Thrown<T> {
    let other = || invalid(&format!("expected a {class}"));
    let clone: Function = property(object, "clone").dyn_into().map_err(|_| other())?;
    T::try_from_js_value(clone.call0(object)?).map_err(|_| other())
}

/// Numbers past the range of an `i32` stop at its ends, which are outside every map.
pub fn pixel(point: [f64; 2]) -> Thrown<[i32; 2]> {
    match point.iter().any(|v| v.is_nan()) {
        true => Err(invalid("a coordinate is not a number")),
        false => Ok(point.map(|v| v.floor() as i32)),
    }
}

pub fn length(length: f64) -> Thrown<u32> {
    if length >= 0.0 {
        Ok(length as u32)
    } else {
        Err(invalid(&format!("{length} is not a length")))
    }
}

/// An enum of the library's, as a union of strings.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        pub enum $name { $($variant),+ }

        impl From<$name> for wormcast::$name {
            fn from(name: $name) -> Self {
                match name { $($name::$variant => Self::$variant),+ }
            }
        }

        impl From<wormcast::$name> for $name {
            fn from(own: wormcast::$name) -> Self {
                let mut all = [$(Self::$variant),+].into_iter();
                all.find(|&name| own == name.into()).expect("each variant has a name")
            }
        }
    };
}
pub(crate) use named;
