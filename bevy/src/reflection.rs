//! Reflection for the library's types, which know nothing of Bevy. Each is one opaque value.

#[cfg(feature = "serde")]
use bevy::prelude::*;
use bevy::reflect::reflect_remote;

macro_rules! opaque {
    ($($name:ident),*) => {$(
        #[reflect_remote(wormcast::$name)]
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[reflect(opaque, Clone, Debug)]
        #[cfg_attr(feature = "serde", reflect(Serialize, Deserialize))]
        pub struct $name;
    )*};
}

opaque!(
    Body,
    Breaker,
    Buttons,
    ControllerState,
    Flight,
    Follower,
    Rope,
    Shell,
    Step,
    Terrain,
    Walker
);
#[cfg(feature = "avian")]
opaque!(Layer);

/// Bevy serialises an `Entity` only with a feature that takes long to build.
#[cfg(feature = "serde")]
pub mod entity_bits {
    use bevy::prelude::Entity;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(entity: &Entity, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(entity.to_bits())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Entity, D::Error> {
        Entity::try_from_bits(u64::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("this is no entity"))
    }
}
