//! Taking chunks out of a terrain by hand, and putting them back.

use super::chunk::Chunk;
use super::debris::nearest_air;
use super::falling::Falling;
use crate::edit::{Edit, Replace};
use crate::geometry::Rect;
use crate::islands::{Island, Sprite};
use crate::limits::MAX_STAMP_SIDE;
use crate::material::MaterialSet;
use crate::maths::Vector;
use crate::picture::{Image, Mask};
use crate::terrain::Terrain;

/// How far `settle` lowers a chunk onto the ground, or moves it sideways. Colliders stray about this far.
const SETTLING_REACH: i32 = 3;

/// How far it raises a chunk that has sunk in: two ticks of a fast fall.
const RAISING_REACH: i32 = 16;

impl Chunk {
    /// Returns its pixels as they lie, and the map's pixel under their top left one.
    fn posed(&self) -> Option<(std::sync::Arc<Sprite>, [i32; 2])> {
        let Rect { width, height, .. } = self.terrain.bounds();
        let far = Rect::new(0, 0, 1, 1).grown(1 << 24);
        let is_usable = width.max(height) <= 2 * MAX_STAMP_SIDE
            && self.angle.is_finite()
            && far.contains(Vector::from(self.corner).pixel());
        is_usable.then(|| {
            Falling::new(0, self.terrain.to_sprite(), self.corner.into(), self.angle).posed()
        })
    }
}

impl Terrain {
    pub(super) fn to_sprite(&self) -> Sprite {
        let filled = |x, y| self.store.materials_row([x, y], MaterialSet::NON_AIR);
        self.copy_sprite(
            &Mask::of_words(self.width(), self.height(), filled),
            [0, 0],
            MaterialSet::NON_AIR,
        )
    }

    /// Removes an island from the terrain, leaving air, and returns it as a chunk.
    pub fn detach(&mut self, island: &Island) -> Chunk {
        let corner = Vector::corner_of([island.area().x, island.area().y]);
        let piece = self.lift(island);
        Chunk::of_sprite(self, piece.sprite(), corner.into(), 0.0)
    }

    /// Fills the pixels under a chunk with its materials and colours, as far as `replace` allows. The
    /// rotation neither adds nor loses a pixel. It does nothing if a side of the chunk is over 8,192 pixels.
    pub fn place_chunk(&mut self, chunk: &Chunk, replace: Replace) -> Edit {
        chunk
            .posed()
            .map(|(sprite, at)| self.place_sprite(&sprite, at, replace))
            .unwrap_or_default()
    }

    /// Makes a chunk ground again if there is ground, or a wall, within three pixels under it.
    /// Otherwise it does nothing, and returns `None`.
    ///
    /// A chunk that has sunk into the ground is raised out of it, by up to 16 pixels. No pixel is lost:
    /// any that still finds its place taken goes to the nearest air.
    pub fn settle(&mut self, chunk: &Chunk) -> Option<Edit> {
        let (sprite, [x, y]) = chunk.posed()?;
        let overlaps = |at: [i32; 2]| {
            let filled = |[x, y]: [i32; 2]| {
                self.store.materials_row([at[0] + x, at[1] + y], MaterialSet::NON_AIR)
            };
            self.crosses_wall(sprite.mask.extent_at(at))
                || sprite.mask.words().any(|word| word.bits & filled(word.start) != 0)
        };
        let mut shifts: Vec<_> =
            Rect::between([-SETTLING_REACH, -RAISING_REACH], [SETTLING_REACH + 1, 1])
                .pixels()
                .collect();
        shifts.sort_by_key(|&[dx, dy]| dx * dx + dy * dy);
        let at = match shifts.into_iter().map(|[dx, dy]| [x + dx, y + dy]).find(|&at| !overlaps(at))
        {
            Some([x, y]) => {
                (y..=y + SETTLING_REACH).find(|&y| overlaps([x, y + 1])).map(|y| [x, y])?
            }
            None => [x, y],
        };
        Some(self.place_without_loss(&sprite, at))
    }

    fn place_without_loss(&mut self, sprite: &Sprite, [left, top]: [i32; 2]) -> Edit {
        let before = self.clone();
        let mut edit = self.place_sprite(sprite, [left, top], Replace::Air);
        for (material, part) in &sprite.parts {
            for [x, y] in part.words().flat_map(|word| word.pixels()) {
                let pixel = [left + x, top + y];
                let is_placed = self.store.contains(pixel)
                    && self.store.is_filled(pixel)
                    && !before.store.is_filled(pixel);
                let has_left =
                    !self.store.contains(pixel) && !self.crosses_wall(Rect::of_pixel(pixel));
                let above = (0..=pixel[1].clamp(0, self.height() as i32))
                    .rev()
                    .step_by(2)
                    .map(|y| [pixel[0], y]);
                if !is_placed
                    && !has_left
                    && let Some(air) =
                        { above }.find_map(|near| nearest_air(self, near, RAISING_REACH))
                {
                    let colour =
                        Image::from_fn_unchecked(1, 1, |_, _| sprite.image.colour_at([x, y]));
                    let dot = Mask::from_fn_unchecked(1, 1, |_, _| true);
                    edit.include(self.place_masked(&colour, &dot, air, *material, Replace::Air));
                }
            }
        }
        edit
    }
}
