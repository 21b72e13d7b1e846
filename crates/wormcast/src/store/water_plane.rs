//! The water of one tile.

use triomphe::Arc;

use super::hash_cache::CachedHash;
use super::plane::Plane;
use super::sparse::{Leaf, is_shared};

#[derive(Clone, Default)]
pub struct Water(pub Option<Arc<(CachedHash, Plane)>>);

impl Leaf for Water {
    fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn is_shared_with(&self, other: &Self) -> bool {
        is_shared(&self.0, &other.0)
    }
}
