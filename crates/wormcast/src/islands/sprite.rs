//! Pixels of ground that are outside any terrain, with their materials and colours.

use crate::edit::{Edit, Replace};
use crate::geometry::Rect;
use crate::geometry::bits::runs;
use crate::material::{Material, MaterialSet};
use crate::picture::{Image, Mask};
use crate::terrain::Terrain;

/// Its image and its masks all have one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sprite {
    /// The union of the parts.
    pub mask: Mask,
    pub parts: Vec<(Material, Mask)>,
    pub image: Image,
}

impl Sprite {
    /// Creates a sprite from masks that do not overlap, and drops those that are empty.
    pub fn new(mut parts: Vec<(Material, Mask)>, image: Image) -> Self {
        parts.retain(|(_, part)| !part.extent_at([0, 0]).is_empty());
        let union = |x, y| parts.iter().fold(0, |all, (_, part)| all | part.row([x, y]));
        Self { mask: Mask::of_words(image.width(), image.height(), union), parts, image }
    }

    /// Gives one of its pixels another material, or removes it if that is air. Call `tidy` afterwards.
    #[cfg(feature = "physics")]
    pub fn set_material(&mut self, pixel: [i32; 2], material: Material) {
        self.parts
            .iter_mut()
            .filter(|part| part.1.contains(pixel))
            .for_each(|part| part.1.flip(pixel));
        if material == Material::AIR {
            return self.mask.flip(pixel);
        }
        let index = self.parts.iter().position(|part| part.0 == material).unwrap_or_else(|| {
            let index = self.parts.partition_point(|part| part.0 < material);
            self.parts
                .insert(index, (material, Mask::empty(self.mask.width(), self.mask.height())));
            index
        });
        self.parts[index].1.flip(pixel);
    }

    #[cfg(feature = "physics")]
    pub fn tidy(&mut self) {
        self.mask.fit_extent();
        self.parts.iter_mut().for_each(|(_, part)| part.fit_extent());
        self.parts.retain(|(_, part)| !part.extent_at([0, 0]).is_empty());
    }

    /// Returns the pixels for which `is_kept` has a bit. It returns the 64 from `x`, `y` to the right.
    #[cfg(feature = "physics")]
    pub fn filtered(&self, is_kept: impl Fn([i32; 2]) -> u64) -> Self {
        let part = |(material, part): &(Material, Mask)| {
            (
                *material,
                Mask::of_words(part.width(), part.height(), |x, y| {
                    part.row([x, y]) & is_kept([x, y])
                }),
            )
        };
        Self::new(self.parts.iter().map(part).collect(), self.image.clone())
    }

    /// Returns the pixels of `mask`, laid with its top left pixel on `at`, as a sprite of its size.
    #[cfg(feature = "physics")]
    pub fn cut_out(&self, mask: &Mask, [left, top]: [i32; 2]) -> Self {
        let (width, height) = (mask.width(), mask.height());
        let part = |(material, part): &(Material, Mask)| {
            (
                *material,
                Mask::of_words(width, height, |x, y| {
                    part.row([left + x, top + y]) & mask.row([x, y])
                }),
            )
        };
        let image = Image::from_fn_unchecked(width, height, |x, y| {
            self.image.colour_at([left + x, top + y])
        });
        Self::new(self.parts.iter().map(part).collect(), image)
    }
}

impl Terrain {
    /// Copies the pixels of `mask`, laid with its top left pixel on `at`, that are of a material in `among`.
    pub(crate) fn copy_sprite(&self, mask: &Mask, at: [i32; 2], among: MaterialSet) -> Sprite {
        let (width, height) = (mask.width(), mask.height());
        let area = Rect::new(at[0], at[1], width, height);
        let within = area.intersection(self.bounds());
        let part = |material| {
            let row =
                |x, y| self.store.materials_row([at[0] + x, at[1] + y], MaterialSet::of(material));
            (material, Mask::of_words(width, height, |x, y| row(x, y) & mask.row([x, y])))
        };
        let parts: Vec<_> = self.store.materials_in(within, among).iter().map(part).collect();

        let mut drawn = Vec::new();
        self.write_own_colours(within, &mut drawn);
        let mut rgba = vec![0; area.pixel_count() as usize * 4];
        for word in parts.iter().flat_map(|(_, part)| part.words()) {
            let [x, y] = word.start;
            for run in runs(word.bits) {
                let index = |area: Rect| {
                    let [x, y] = [at[0] + x + run.start as i32 - area.x, at[1] + y - area.y];
                    (y as usize * area.width as usize + x as usize) * 4
                };
                rgba[index(area)..][..run.len() * 4]
                    .copy_from_slice(&drawn[index(within)..][..run.len() * 4]);
            }
        }
        Sprite::new(parts, Image::of_bytes(width, height, rgba))
    }

    /// Fills the pixels of `sprite`, with its top left pixel on `at`.
    pub(crate) fn place_sprite(&mut self, sprite: &Sprite, at: [i32; 2], replace: Replace) -> Edit {
        let mut edit = Edit::default();
        for (material, mask) in &sprite.parts {
            edit.include(self.place_masked(&sprite.image, mask, at, *material, replace));
        }
        edit
    }
}
