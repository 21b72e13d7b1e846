//! What holds a body up.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Air,
    Ground,
    Liquid,
}

/// The stored form is a boolean, for "on the ground", or else the number 2.
#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Footing;
    use crate::settings::BoolOrTwo;

    impl Serialize for Footing {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match self {
                Self::Liquid => serializer.serialize_u8(2),
                _ => serializer.serialize_bool(*self == Self::Ground),
            }
        }
    }

    impl<'de> Deserialize<'de> for Footing {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Ok(match BoolOrTwo::deserialize(deserializer)?.0 {
                Some(true) => Self::Ground,
                Some(false) => Self::Air,
                None => Self::Liquid,
            })
        }
    }
}
