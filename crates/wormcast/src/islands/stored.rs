//! The `serde` forms of islands and pieces.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::island::Island;
use super::piece::Piece;
use crate::geometry::Rect;
use crate::limits::MAX_SIDE;
use crate::material::{Material, MaterialSet};
use crate::picture::{Image, Mask};

/// An island is stored as its top left pixel, its mask, and the materials that are lifted with it.
impl Serialize for Island {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ([self.area.x, self.area.y], self.mask(), self.loose).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Island {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (corner, mask, loose): (_, Mask, MaterialSet) = Deserialize::deserialize(deserializer)?;
        // A rotated or scaled piece may extend past the edge of its map.
        if !Rect::new(0, 0, MAX_SIDE, MAX_SIDE).grown(MAX_SIDE).contains(corner) {
            return Err(de::Error::custom("the island lies outside every map"));
        }
        Ok(Self::of_mask(mask, corner, loose))
    }
}

/// A piece is stored as its island, its image, and a mask for each material.
impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.island, &self.image, &self.parts).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (island, image, parts): (Island, Image, Vec<(Material, Mask)>) =
            Deserialize::deserialize(deserializer)?;
        let fits = |mask: &Mask| [mask.width(), mask.height()] == [image.width(), image.height()];
        if !fits(island.mask()) || !parts.iter().all(|(_, mask)| fits(mask)) {
            return Err(de::Error::custom("the piece's image and masks differ in size"));
        }
        Ok(Self { island, image, parts })
    }
}
