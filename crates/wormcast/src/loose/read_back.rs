//! Passing the edits that were made to a chunk's pixels in the terrain on to the chunk.

use std::sync::Arc;

use super::falling::Falling;
use crate::islands::joints;
use crate::material::Material;
use crate::store::{Fluids, TileView, plane, windows};
use crate::terrain::Terrain;

/// What a chunk has lost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    None,
    /// Pixels that held nothing together.
    Fringe,
    /// Pixels without which it may be in several parts.
    Joints,
}

impl Falling {
    /// Takes in what was done to its pixels in the terrain since `before`.
    pub fn read_edits(&mut self, before: &Terrain, terrain: &Terrain) -> Loss {
        let mapping = self.mapping();
        let (mut loss, mut gone, mut is_edited) = (Loss::None, Vec::new(), false);
        for window in windows(self.footprint.area().intersection(terrain.bounds())) {
            let view = |terrain| dry_view(terrain, window.origin);
            let (old, new) = (view(before), view(terrain));
            let changed = old.difference(new);
            if plane::is_empty(&changed) {
                continue;
            }
            for y in window.rows.clone().filter(|&y| changed[y] != 0) {
                let edited = window.word(y, changed[y] & self.footprint.row(window.pixel(0, y)));
                for pixel in edited.pixels() {
                    let [was, is] =
                        [old, new].map(|view| view.tile.material_at(pixel[0] as usize % 64, y));
                    let is_gone = is != was && !terrain.table.firm().contains(is);
                    gone.extend(is_gone.then_some(pixel));
                    let own @ [x, y] = mapping.to_chunk(pixel);
                    if !self.hull.sprite.mask.contains(own) {
                        continue;
                    }
                    (self.turned, is_edited) = (None, true);
                    let sprite = Arc::make_mut(&mut self.hull.sprite);
                    if is != was {
                        sprite.set_material(own, if is_gone { Material::AIR } else { is });
                    }
                    if is_gone {
                        let is_joint =
                            joints([y - 1, y, y + 1].map(|y| sprite.mask.row([x - 1, y]))) & 2 != 0;
                        loss = loss.max(if is_joint { Loss::Joints } else { Loss::Fringe });
                    } else {
                        sprite.image.set_colour(own, terrain.own_colour_at(pixel));
                    }
                }
            }
        }
        if is_edited {
            Arc::make_mut(&mut self.hull.sprite).tidy();
        }
        if !gone.is_empty() {
            self.footprint.remove(gone);
            self.reshape(self.hull.sprite.clone());
            loss = loss.max(Loss::Fringe);
        }
        loss
    }
}

fn dry_view(terrain: &Terrain, origin: [i32; 2]) -> TileView<'_> {
    TileView { fluids: Fluids::NONE, ..terrain.store.view(origin) }
}
