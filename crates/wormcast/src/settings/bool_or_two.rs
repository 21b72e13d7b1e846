//! Reading a field that a release stored as a boolean, and that has since gained a third value.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};

/// It holds `None` for the 2.
pub struct BoolOrTwo(pub Option<bool>);

impl<'de> Deserialize<'de> for BoolOrTwo {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(Self(None)),
            false => deserializer.deserialize_u8(Self(None)),
        }
    }
}

impl Visitor<'_> for BoolOrTwo {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a boolean, or 2")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self, E> {
        Ok(Self(Some(value)))
    }

    /// JavaScript's whole numbers arrive signed.
    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self, E> {
        self.visit_u64(value.cast_unsigned())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self, E> {
        match value {
            0 | 1 => Ok(Self(Some(value == 1))),
            2 => Ok(Self(None)),
            _ => Err(E::invalid_value(de::Unexpected::Unsigned(value), &self)),
        }
    }
}
