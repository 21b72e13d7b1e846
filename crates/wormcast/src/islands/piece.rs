//! Islands that have been lifted out.

use super::island::Island;
use super::sprite::Sprite;
use crate::edit::{Edit, Replace};
use crate::error::Result;
use crate::picture::Image;
use crate::picture::pose::{Pose, SourceMap};
use crate::terrain::Terrain;

/// An island that has been lifted out of a terrain, with its materials and colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(super) island: Island,
    pub(super) sprite: Sprite,
}

impl Piece {
    /// Returns the island that the piece was lifted from, which gives its shape and original
    /// position.
    pub fn island(&self) -> &Island {
        &self.island
    }

    /// Returns the piece's sprite: an image the size of its bounding box, with a transparent
    /// background.
    pub fn image(&self) -> &Image {
        &self.sprite.image
    }

    #[cfg(feature = "physics")]
    pub(crate) fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    /// Returns a copy of the piece transformed by `pose`, as by [`Image::posed`]. The island's area
    /// keeps its centre.
    pub fn posed(&self, pose: Pose) -> Result<Self> {
        let mask = self.island.mask();
        let sources = SourceMap::new(pose, mask)?;
        let [old, new] = [self.island.area, sources.area];
        let corner = [
            old.x + (old.width as i32 - new.width as i32) / 2,
            old.y + (old.height as i32 - new.height as i32) / 2,
        ];
        let parts =
            self.sprite.parts.iter().map(|(material, part)| (*material, sources.mask(part)));
        Ok(Self {
            island: Island::of_mask(sources.mask(mask), corner, self.island.loose),
            sprite: Sprite::new(parts.collect(), sources.image(self.image())),
        })
    }
}

impl Terrain {
    /// Removes an island from the terrain, leaving air, and returns it as a piece.
    pub fn lift(&mut self, island: &Island) -> Piece {
        let sprite = self.copy_sprite(island.mask(), [island.area.x, island.area.y], island.loose);
        self.carve_among(island.shape(), island.loose, false);
        Piece { island: island.clone(), sprite }
    }

    /// Adds a piece to the terrain, with the top left pixel of its bounding box at `at`. The piece
    /// keeps its materials and colours.
    pub fn place_piece(&mut self, piece: &Piece, at: [i32; 2], replace: Replace) -> Edit {
        self.place_sprite(&piece.sprite, at, replace)
    }
}
