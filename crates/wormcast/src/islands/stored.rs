//! The `serde` forms of islands and pieces.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::island::Island;
use super::piece::Piece;
use super::sprite::Sprite;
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

/// A piece is stored as its island and its sprite.
impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.island, &self.sprite).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (island, sprite): (Island, Sprite) = Deserialize::deserialize(deserializer)?;
        check_size(island.mask(), &sprite.image).map(|()| Self { island, sprite })
    }
}

/// A sprite is stored as its image, and a mask for each material's ID in files.
impl Serialize for Sprite {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parts: Vec<_> =
            self.parts.iter().map(|(material, mask)| (material.id(), mask)).collect();
        (&self.image, parts).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sprite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (image, parts): (Image, Vec<(u8, Mask)>) = Deserialize::deserialize(deserializer)?;
        let part = |(id, mask)| {
            let material =
                Material::from_stored_id(id).filter(|&material| material != Material::AIR);
            check_size(&mask, &image)?;
            Ok((
                material.ok_or_else(|| de::Error::custom("a piece has an unknown material"))?,
                mask,
            ))
        };
        let parts = parts.into_iter().map(part).collect::<Result<_, _>>()?;
        Ok(Self::new(parts, image))
    }
}

fn check_size<E: de::Error>(mask: &Mask, image: &Image) -> Result<(), E> {
    let fits = [mask.width(), mask.height()] == [image.width(), image.height()];
    fits.then_some(()).ok_or_else(|| E::custom("the piece's image and masks differ in size"))
}
