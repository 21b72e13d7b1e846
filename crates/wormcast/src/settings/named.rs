//! The `serde` form of settings, in which every field is stored with its name.
//!
//! A text format names a struct's fields anyway. A binary format may store them by position, so
//! there the struct holds one map from names to values, under the key `fields`. A field that the
//! stored data lacks keeps the value that [`History::absent`] has.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, SerializeStruct, Serializer};

const FIELDS_KEY: &str = "fields";

/// Access to a struct's fields by name. `stored_by_name!` implements it.
pub trait Named: Sized {
    const NAME: &str;
    const FIELDS: &[&str];

    fn write_struct<S: SerializeStruct>(&self, output: &mut S) -> Result<(), S::Error>;
    fn write_map<S: SerializeMap>(&self, output: &mut S) -> Result<(), S::Error>;

    /// Reads the next value into the field called `name`. Returns false if there is no such field.
    fn read_field<'de, A: MapAccess<'de>>(
        &mut self,
        name: &str,
        map: &mut A,
    ) -> Result<bool, A::Error>;
}

/// How earlier releases stored a struct. The defaults suit one that was always stored by name.
pub trait History: Named + Default {
    /// The number of elements that `write_marker` writes.
    const MARKER_LENGTH: usize = 0;

    /// Returns the values to use for fields that are missing from the stored data.
    fn absent() -> Self {
        Self::default()
    }

    /// Writes the marker that distinguishes the named form from a positional form.
    fn write_marker<S: SerializeStruct>(_output: &mut S) -> Result<(), S::Error> {
        Ok(())
    }

    /// Reads a positional form. Returns `None` if it read the marker instead.
    fn read_positional<'de, A: SeqAccess<'de>>(_input: &mut A) -> Result<Option<Self>, A::Error> {
        Ok(None)
    }

    /// Like [`Named::read_field`], but also accepts the field encodings of earlier releases.
    fn read_released_field<'de, A: MapAccess<'de>>(
        &mut self,
        name: &str,
        map: &mut A,
    ) -> Result<bool, A::Error> {
        self.read_field(name, map)
    }
}

macro_rules! stored_by_name {
    ($name:ident { $($field:ident),+ }) => {
        impl $crate::settings::named::Named for $name {
            const NAME: &str = stringify!($name);
            const FIELDS: &[&str] = &[$(stringify!($field)),+];

            fn write_struct<S: serde::ser::SerializeStruct>(&self, output: &mut S) -> std::result::Result<(), S::Error> {
                $(output.serialize_field(stringify!($field), &self.$field)?;)+
                Ok(())
            }

            fn write_map<S: serde::ser::SerializeMap>(&self, output: &mut S) -> std::result::Result<(), S::Error> {
                $(output.serialize_entry(stringify!($field), &self.$field)?;)+
                Ok(())
            }

            fn read_field<'de, A: serde::de::MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> std::result::Result<bool, A::Error> {
                match name {
                    $(stringify!($field) => self.$field = map.next_value()?,)+
                    _ => return Ok(false),
                }
                Ok(true)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                $crate::settings::named::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::settings::named::deserialize(deserializer)
            }
        }
    };
}
pub(crate) use stored_by_name;

pub fn serialize<T: History, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        let mut output = serializer.serialize_struct(T::NAME, T::FIELDS.len())?;
        value.write_struct(&mut output)?;
        return output.end();
    }
    let mut output = serializer.serialize_struct(T::NAME, T::MARKER_LENGTH + 1)?;
    T::write_marker(&mut output)?;
    output.serialize_field(FIELDS_KEY, &FieldMap(value))?;
    output.end()
}

pub fn deserialize<'de, T: History, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_struct(T::NAME, T::FIELDS, StructVisitor(PhantomData))
}

/// Reads the next element of a struct that is stored by position.
pub fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(input: &mut A) -> Result<T, A::Error> {
    input.next_element()?.ok_or_else(|| de::Error::custom("the stored settings are cut off"))
}

struct StructVisitor<T>(PhantomData<T>);

impl<'de, T: History> Visitor<'de> for StructVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "struct {}", T::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<T, A::Error> {
        match T::read_positional(&mut input)? {
            Some(value) => Ok(value),
            None => next(&mut input).map(|FieldMap(value)| value),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut value = T::absent();
        while let Some(FieldName(name)) = map.next_key()? {
            if name == FIELDS_KEY {
                FieldMap(value) = map.next_value()?;
            } else if !value.read_released_field(&name, &mut map)? {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(value)
    }
}

/// A struct as a map from its fields' names to their values.
struct FieldMap<T>(T);

impl<T: Named> Serialize for FieldMap<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut output = serializer.serialize_map(Some(T::FIELDS.len()))?;
        self.0.write_map(&mut output)?;
        output.end()
    }
}

impl<'de, T: History> Deserialize<'de> for FieldMap<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(T::absent()))
    }
}

impl<'de, T: Named> Visitor<'de> for FieldMap<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the fields of a {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            // A binary format may not store a value's length, so an unknown field cannot be
            // skipped.
            if !self.0.read_field(&name, &mut map)? {
                let cause = format!("{} has no field {name:?}: it needs a newer wormcast", T::NAME);
                return Err(de::Error::custom(cause));
            }
        }
        Ok(self)
    }
}

/// The key of a struct's field, which some formats write without quotes.
struct FieldName(String);

impl<'de> Deserialize<'de> for FieldName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self(String::new()))
    }
}

impl Visitor<'_> for FieldName {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.to_owned()))
    }
}
