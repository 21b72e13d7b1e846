//! Wear: the damage that blows too weak to cut have done to each pixel. It lies only on ground.

use triomphe::Arc;

use super::hash_cache::CachedHash;
use super::plane::{EMPTY, Plane};
use super::sparse::{Leaf, is_shared};
use crate::geometry::bits::ones;

/// A byte for each pixel of a tile, row by row.
type Damage = [[u8; 64]; 64];

#[derive(Clone, Default)]
pub struct Wear(Option<Arc<(CachedHash, Damage)>>);

impl Leaf for Wear {
    fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn is_shared_with(&self, other: &Self) -> bool {
        is_shared(&self.0, &other.0)
    }
}

impl Wear {
    pub const NONE: &Self = &Self(None);

    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.0.as_ref().map_or(0, |wear| wear.1[y][x])
    }

    /// Sets each of `pixels` to `value(x, y)`.
    pub fn set(&mut self, pixels: &Plane, mut value: impl FnMut(usize, usize) -> u8) {
        let (hash, damage) = Arc::make_mut(
            self.0.get_or_insert_with(|| Arc::new((CachedHash::default(), [[0; 64]; 64]))),
        );
        *hash = CachedHash::default();
        for (y, row) in damage.iter_mut().enumerate() {
            ones(pixels[y]).for_each(|x| row[x] = value(x, y));
        }
        if *damage == [[0; 64]; 64] {
            self.0 = None;
        }
    }

    /// Returns the pixels whose damage differs.
    pub fn difference(&self, other: &Self) -> Plane {
        if self.is_shared_with(other) {
            return EMPTY;
        }
        std::array::from_fn(|y| {
            (0..64).fold(0, |row, x| row | u64::from(self.at(x, y) != other.at(x, y)) << x)
        })
    }

    pub fn hash(&self) -> u64 {
        self.0
            .as_ref()
            .map_or(0, |wear| wear.0.get(|| xxhash_rust::xxh3::xxh3_64(wear.1.as_flattened())))
    }

    pub fn bytes(&self) -> usize {
        self.0.as_deref().map_or(0, size_of_val)
    }
}
