//! Blows that add up, and shots that go through ground.

use std::sync::LazyLock;

use super::report::Edit;
use super::shape::Shape;
use crate::geometry::Rect;
use crate::material::{Layer, MaterialSet};
use crate::picture::Colour;
use crate::query::line_pixels;
use crate::store::{PaintSource, Word};
use crate::terrain::Terrain;

const CRACK_COLOUR: Colour = [12, 8, 6, 170];

/// Cracks run between points that are scattered one to each square of this side, in pixels.
const CRACK_SPACING: i32 = 8;

/// A shot passes at most this many pixels: enough to cross the largest map from corner to corner.
const MAX_SHOT_PIXELS: usize = 1 << 18;

/// For each pixel of a repeating 64×64 pattern, the damage at which it cracks, in 255ths of its hardness.
static CRACKS: LazyLock<[[u8; 64]; 64]> = LazyLock::new(|| {
    let random = |a: i32, b: i32| xxhash_rust::xxh3::xxh3_64(&[a as u8, b as u8]);
    let threshold = |x: i32, y: i32| {
        let squares = Rect::of_pixel([x / CRACK_SPACING, y / CRACK_SPACING]).grown(1).pixels();
        let mut points: Vec<_> = squares
            .map(|square| {
                let name = square.map(|v| v.rem_euclid(64 / CRACK_SPACING));
                let jitter = random(name[0], name[1])
                    .to_le_bytes()
                    .map(|byte| i32::from(byte) % CRACK_SPACING);
                let point = [0, 1].map(|axis| square[axis] * CRACK_SPACING + jitter[axis]);
                (crate::maths::distance([x, y], point), name[0] * 8 + name[1])
            })
            .collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [(nearest, a), (second, b)] = [points[0], points[1]];
        // The whole border between two points opens at once.
        if second - nearest < 0.9 {
            (random(a.min(b), a.max(b) + 64) % 200) as u8 + 1
        } else {
            u8::MAX
        }
    };
    std::array::from_fn(|y| std::array::from_fn(|x| threshold(x as i32, y as i32)))
});

/// The result of [`Terrain::pierce`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piercing {
    /// The pixel that stopped the shot, or `None` if it reached its end.
    pub stop: Option<[i32; 2]>,
    /// The strength that the shot has left.
    pub strength: u32,
    /// What it broke. The removed pixels are listed as debris.
    pub edit: Edit,
}

/// The pixels that some blows have broken, and those that they have cracked.
#[derive(Default)]
struct Harm {
    broken: Vec<Word>,
    cracked: Vec<Word>,
}

impl Terrain {
    /// Returns the damage that a pixel has taken from [wearing](crate::Cut::wears) cuts and from shots.
    /// It breaks when that reaches its material's hardness.
    pub fn wear_at(&self, pixel: [i32; 2]) -> u8 {
        match self.store.contains(pixel) {
            true => self.store.view(pixel).wear.at(pixel[0] as usize % 64, pixel[1] as usize % 64),
            false => 0,
        }
    }

    /// Fires a shot from one pixel toward another, along the pixels of [`cast_ray`](Self::cast_ray).
    ///
    /// The shot breaks each pixel that stops shots, and pays that pixel's hardness, less its wear, out of
    /// `strength`. It stops at the first pixel that it cannot pay for, and wears that by what is left.
    ///
    /// ```
    /// use wormcast::{Material, Terrain};
    ///
    /// let mut land = Terrain::from_fn(100, 10, |x, _| if x < 20 { Material::AIR } else { Material::DIRT })?;
    /// let shot = land.pierce([0, 5], [99, 5], 125); // Dirt has a hardness of 10.
    /// assert_eq!((shot.stop, shot.edit.total_removed()), (Some([32, 5]), 12));
    /// assert_eq!(land.wear_at([32, 5]), 5);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn pierce(&mut self, from: [i32; 2], to: [i32; 2], mut strength: u32) -> Piercing {
        let mut harm = Harm::default();
        let mut stop = None;
        for pixel in line_pixels(from, to).take(MAX_SHOT_PIXELS) {
            if !self.is_solid(pixel, Layer::Shots) {
                continue;
            }
            let spec = self.spec(self.material_at(pixel));
            let is_breakable = self.store.contains(pixel) && !spec.is_indestructible();
            let cost = spec.hardness.saturating_sub(self.wear_at(pixel)).into();
            if is_breakable && strength >= cost {
                strength -= cost;
                harm.broken.push(Word::of(pixel));
                continue;
            }
            if is_breakable && !self.is_powder(pixel) {
                self.strike(&[Word::of(pixel)], strength as u8, &mut harm);
            }
            (stop, strength) = (Some(pixel), 0);
            break;
        }
        Piercing { stop, strength, edit: self.show_harm(harm, true) }
    }

    /// Adds `strength` to the wear of the destructible ground in `shape`, and removes what that breaks.
    pub(super) fn wear_down(&mut self, shape: Shape, strength: u8, lists_debris: bool) -> Edit {
        // A grain that moved would leave its wear behind.
        let worn = self.table.destructible().without(self.table.powders());
        let mut words = Vec::new();
        shape.edit(self.bounds(), |stencil, edit| {
            self.store.for_each_word(stencil, edit.reach, worn, |word| {
                words.extend((word.bits != 0).then_some(word));
                true
            });
        });
        let mut harm = Harm::default();
        for tile in words.chunk_by(|a, b| a.tile() == b.tile()) {
            self.strike(tile, strength, &mut harm);
        }
        self.show_harm(harm, lists_debris)
    }

    /// Adds to the wear of some pixels of one tile.
    fn strike(&mut self, words: &[Word], strength: u8, harm: &mut Harm) {
        let origin = words[0].tile();
        let view = self.store.view(origin);
        let mut pixels = crate::store::plane::EMPTY;
        for word in words {
            let y = word.row();
            pixels[y] = word.bits;
            let [mut broken, mut cracked] = [Word { bits: 0, ..*word }; 2];
            for x in crate::geometry::bits::ones(word.bits) {
                let hardness = u32::from(self.spec(view.tile.material_at(x, y)).hardness);
                let old = u32::from(view.wear.at(x, y));
                let new = old + u32::from(strength);
                let is_cracked = |wear: u32| wear * 255 >= u32::from(CRACKS[y][x]) * hardness;
                broken.bits |= u64::from(new >= hardness) << x;
                cracked.bits |= u64::from(is_cracked(new) && !is_cracked(old)) << x;
            }
            harm.broken.push(broken);
            harm.cracked.push(cracked);
        }
        let mut wear = view.wear.clone();
        wear.set(&pixels, |x, y| view.wear.at(x, y).saturating_add(strength));
        self.store.set_wear(origin, wear);
    }

    fn show_harm(&mut self, Harm { mut broken, mut cracked }: Harm, lists_debris: bool) -> Edit {
        let bounds = |words: &mut Vec<Word>| {
            words.retain(|word| word.bits != 0);
            Word::sort_and_merge(words);
            words.iter().map(Word::area).fold(Rect::default(), Rect::union)
        };
        let (hole, cracks) = (bounds(&mut broken), bounds(&mut cracked));
        let mut edit =
            self.carve_among(Shape::words(&broken, hole), MaterialSet::NON_AIR, lists_debris);
        edit.include(self.paint_with(
            Shape::words(&cracked, cracks),
            MaterialSet::NON_AIR,
            PaintSource::Flat(CRACK_COLOUR),
        ));
        edit
    }
}
