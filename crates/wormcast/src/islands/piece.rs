//! Islands that have been lifted out.

use super::Island;
use crate::edit::{Edit, Replace};
use crate::error::Result;
use crate::geometry::Rect;
use crate::material::{Material, MaterialSet};
use crate::picture::image::{CLEAR, Image};
use crate::picture::mask::Mask;
use crate::picture::pose::{Pose, SourceMap};
use crate::terrain::Terrain;

/// An island that has been lifted out of a terrain, with its materials and colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(super) island: Island,
    pub(super) image: Image,
    pub(super) parts: Vec<(Material, Mask)>,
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
        &self.image
    }

    /// Returns a copy of the piece transformed by `pose`, as by [`Image::posed`]. The island's area
    /// keeps its centre.
    pub fn posed(&self, pose: Pose) -> Result<Self> {
        let mask = self.island.mask();
        let sources = SourceMap::new(pose, self.image.bounds(), |pixel| mask.contains(pixel))?;
        let [old, new] = [self.island.area, sources.area];
        let corner = [
            old.x + (old.width as i32 - new.width as i32) / 2,
            old.y + (old.height as i32 - new.height as i32) / 2,
        ];
        Ok(Self {
            island: Island::of_mask(sources.mask(mask), corner, self.island.loose),
            image: sources.image(&self.image),
            parts: self
                .parts
                .iter()
                .map(|(material, part)| (*material, sources.mask(part)))
                .collect(),
        })
    }
}

impl Terrain {
    /// Removes an island from the terrain, leaving air, and returns it as a piece.
    pub fn lift(&mut self, island: &Island) -> Piece {
        let piece = self.copy(island.clone());
        self.carve_among(island.shape(), island.loose, false);
        piece
    }

    /// Copies the whole terrain into one piece. Returns `None` if it exceeds the image size limits.
    #[cfg(feature = "physics")]
    pub(crate) fn to_piece(&self) -> Option<Piece> {
        let filled =
            Mask::from_fn(self.width(), self.height(), |x, y| self.store.is_filled([x, y]));
        Some(self.copy(Island::of_mask(filled.ok()?, [0, 0], MaterialSet::NON_AIR)))
    }

    fn copy(&self, island: Island) -> Piece {
        let Rect { x: left, y: top, width, height } = island.area;
        let material = |x: i32, y: i32| match island.mask().contains([x, y]) {
            true => self.material_at([left + x, top + y]),
            false => Material::AIR,
        };
        let present: MaterialSet =
            Rect::new(0, 0, width, height).pixels().map(|[x, y]| material(x, y)).collect();
        let part = |of: Material| (of, Mask::drawn(width, height, |x, y| material(x, y) == of));
        let parts = present.and(island.loose).iter().map(part).collect();
        let image = Image::drawn(width, height, |x, y| match material(x, y) {
            Material::AIR => CLEAR,
            _ => self.colour_at([left + x, top + y]),
        });
        Piece { island, image, parts }
    }

    /// Adds a piece to the terrain, with the top left pixel of its bounding box at `at`. The piece
    /// keeps its materials and colours.
    pub fn place_piece(&mut self, piece: &Piece, at: [i32; 2], replace: Replace) -> Edit {
        let mut edit = Edit::default();
        for (material, mask) in &piece.parts {
            edit.include(self.place_masked(&piece.image, mask, at, *material, replace));
        }
        edit
    }
}
