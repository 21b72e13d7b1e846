//! Objects of options. One list of fields gives the type, the reader and the check for misspellings.

use js_sys::{Object, Reflect};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::convert::{property, read_value};
use crate::error::{Thrown, invalid};

/// The options that are yet to be taken.
pub struct Given(Object);

impl Given {
    pub fn new(value: JsValue) -> Self {
        Self(Object::assign(&Object::new(), value.unchecked_ref()))
    }

    pub fn take<T: DeserializeOwned>(&self, field: &str) -> Thrown<Option<T>> {
        let key = camel_case(field);
        let value = property(&self.0, &key);
        Reflect::delete_property(&self.0, &JsValue::from(&key))?;
        read_value(value, &key)
    }

    /// Refuses what was not taken, so that a misspelt option is not lost.
    pub fn finish(self) -> Thrown<()> {
        let unknown = Object::keys(&self.0).get(0).as_string();
        unknown.map_or(Ok(()), |key| Err(invalid(&format!("unknown option `{key}`"))))
    }
}

fn camel_case(field: &str) -> String {
    let mut words = field.split('_');
    let mut key = words.next().unwrap_or_default().to_owned();
    for word in words {
        key += &word[..1].to_ascii_uppercase();
        key += &word[1..];
    }
    key
}

/// One of the library's settings, as JavaScript has it.
pub trait Setting<Own>: Sized {
    fn of(own: Own) -> Self;
    fn into_own(self) -> Thrown<Own>;
}

impl<Own: Into<T>, T: Into<Own>> Setting<Own> for T {
    fn of(own: Own) -> Self {
        own.into()
    }

    fn into_own(self) -> Thrown<Own> {
        Ok(self.into())
    }
}

/// With `for`, the fields are those of that struct of the library's, and can be set and read back.
macro_rules! options {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $kind:ty,)+ }) => {
        $crate::options::options!(@declare [] $(#[$doc])* $name { $($(#[$about])* $field: $kind,)+ });
    };
    ($(#[$doc:meta])* $name:ident for $own:ty { $($(#[$about:meta])* $field:ident: $kind:ty,)+ }) => {
        $crate::options::options!(@declare [serde::Serialize] $(#[$doc])* $name { $($(#[$about])* $field: $kind,)+ });

        impl $name {
            /// `own`, with the options that were given.
            pub fn change(mut own: $own, given: Option<tsify::Ts<Self>>) -> $crate::error::Thrown<$own> {
                let options = Self::read(given)?;
                $(if let Some(value) = options.$field {
                    own.$field = $crate::options::Setting::into_own(value)?;
                })+
                Ok(own)
            }
        }

        impl From<$own> for $name {
            fn from(own: $own) -> Self {
                Self { $($field: Some($crate::options::Setting::of(own.$field)),)+ }
            }
        }
    };
    (@declare [$($derive:path)?] $(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $kind:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Default, tsify::Tsify, $($derive)?)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $($(#[$about])* #[tsify(optional)] pub $field: Option<$kind>,)+
        }

        impl $name {
            pub fn read(given: Option<tsify::Ts<Self>>) -> $crate::error::Thrown<Self> {
                let Some(given) = given else { return Ok(Self::default()) };
                let given = $crate::options::Given::new(given.into());
                let options = Self { $($field: given.take(stringify!($field))?,)+ };
                given.finish().map(|()| options)
            }
        }
    };
}
pub(crate) use options;

/// A spec of a material or a fluid, in which a colour or a texture stands for the look, and what a terrain returns of it.
macro_rules! spec {
    ($(#[$doc:meta])* $name:ident, $behaviour:ident for $own:ty { $($(#[$about:meta])* $field:ident: $kind:ty,)+ }) => {
        $crate::options::options! {
            $(#[$doc])*
            /// What is left out stays as it was.
            $name {
                $($(#[$about])* $field: $kind,)+
                colour: Colour,
                /// A picture to repeat, instead of a colour.
                texture: Contents,
            }
        }

        impl $name {
            /// `own`, with the options that were given.
            pub fn change(mut own: $own, given: tsify::Ts<Self>) -> $crate::error::Thrown<$own> {
                let given = Self::read(Some(given))?;
                $(own.$field = given.$field.unwrap_or(own.$field);)+
                let texture = given.texture.map(|texture| texture.as_image()).transpose()?;
                let colour = given.colour.map(|colour| wormcast::Look::Colour(colour.0));
                own.look = texture.map(wormcast::Look::Texture).or(colour).unwrap_or(own.look);
                Ok(own)
            }
        }

        $(#[$doc])*
        #[derive(serde::Serialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        pub struct $behaviour {
            $($(#[$about])* $field: $kind,)+
        }

        impl From<$own> for $behaviour {
            fn from(own: $own) -> Self {
                Self { $($field: own.$field,)+ }
            }
        }
    };
}
pub(crate) use spec;

/// The methods of a class of settings. `properties.js` makes each option a property through them.
macro_rules! settings {
    ($class:ident, $options:ident) => {
        #[wasm_bindgen]
        impl $class {
            /// Changes the options that are given. Each is also a property.
            pub fn set(&mut self, options: Ts<$options>) -> Thrown<()> {
                self.0 = $options::change(self.0, Some(options))?;
                Ok(())
            }

            /// A copy of all its options.
            pub fn options(&self) -> Ts<$options> {
                $crate::convert::write_as(self.0)
            }

            /// A copy of it.
            #[wasm_bindgen(js_name = clone)]
            pub fn snapshot(&self) -> $class {
                Self(self.0)
            }
        }
    };
}
pub(crate) use settings;
