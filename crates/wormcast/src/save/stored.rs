//! The `serde` forms of terrains, images, masks and stamps. Deserialising validates them as their
//! constructors do.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_bytes::{ByteBuf, Bytes};

use crate::edit::Stamp;
use crate::picture::{Image, Mask};
use crate::terrain::Terrain;

/// A terrain is stored as the bytes of a `.wcmap` file.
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

/// An image is stored as its width, its height and its RGBA bytes.
impl Serialize for Image {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.width(), self.height(), Bytes::new(self.rgba())).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Image {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, height, rgba): (_, _, ByteBuf) = Deserialize::deserialize(deserializer)?;
        Self::new(width, height, rgba.into_vec()).map_err(de::Error::custom)
    }
}

/// A mask is stored as its width, its height and the words of [`Mask::from_rows`] as little-endian
/// bytes. As numbers, the words would lose bits in JavaScript.
impl Serialize for Mask {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows: Vec<_> = self.rows().flat_map(u64::to_le_bytes).collect();
        (self.width(), self.height(), Bytes::new(&rows)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mask {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, height, rows): (_, _, ByteBuf) = Deserialize::deserialize(deserializer)?;
        let words: Vec<_> = rows.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        Self::from_rows(width, height, &words).map_err(de::Error::custom)
    }
}

/// A stamp is stored as its image.
impl Serialize for Stamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.image().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Stamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&Image::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
