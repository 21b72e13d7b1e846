//! A terrain serialises as the bytes of a `.wcmap` file.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_bytes::ByteBuf;

use crate::terrain::Terrain;

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.to_wcmap().map_err(ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Terrain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_wcmap(&ByteBuf::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
