//! A sparse, copy-on-write tree of per-tile data.
//!
//! Nodes have few children, because copying a node after a snapshot increments a reference count
//! for each child.

use triomphe::Arc;

use super::block::BLOCK;
use super::hash_cache::KeyedHashCache;
use super::plane::TILE;
use crate::geometry::Rect;

pub trait Leaf: Clone + Default {
    fn is_empty(&self) -> bool;

    /// Returns true if pointer comparison alone shows that the two leaves are equal.
    fn is_shared_with(&self, other: &Self) -> bool;
}

pub fn is_shared<T>(a: &Option<Arc<T>>, b: &Option<Arc<T>>) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
}

/// 2×2 tiles.
type Square<T> = [T; 4];

/// 4×4 squares, which cover one block of the grid.
#[derive(Clone, Default)]
struct Branch<T> {
    squares: [Option<Arc<Square<T>>>; 16],
    hashes: KeyedHashCache,
}

#[derive(Clone)]
pub struct Sparse<T> {
    columns: usize,
    rows: usize,
    /// Stays empty while nothing is stored, so that cloning an empty tree does not allocate.
    branches: Vec<Option<Arc<Branch<T>>>>,
}

#[inline(always)]
fn square_index([x, y]: [i32; 2]) -> usize {
    ((y >> 7 & 3) * 4 + (x >> 7 & 3)) as usize
}

#[inline(always)]
fn tile_index([x, y]: [i32; 2]) -> usize {
    ((y >> 6 & 1) * 2 + (x >> 6 & 1)) as usize
}

impl<T: Leaf> Sparse<T> {
    pub fn new(map: Rect) -> Self {
        let [columns, rows] =
            [map.width, map.height].map(|side| side.div_ceil(BLOCK as u32) as usize);
        Self { columns, rows, branches: Vec::new() }
    }

    #[inline(always)]
    fn branch_index(&self, [x, y]: [i32; 2]) -> usize {
        (y as u32 / BLOCK as u32) as usize * self.columns + (x as u32 / BLOCK as u32) as usize
    }

    #[inline(always)]
    fn branch(&self, index: usize) -> Option<&Branch<T>> {
        self.branches.get(index)?.as_deref()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.branches.is_empty()
    }

    /// Returns the data of the tile that contains `pixel`. The data may be empty.
    #[inline(always)]
    pub fn get(&self, pixel: [i32; 2]) -> Option<&T> {
        let square =
            self.branch(self.branch_index(pixel))?.squares[square_index(pixel)].as_ref()?;
        Some(&square[tile_index(pixel)])
    }

    /// Returns a tile's data for editing. Call `prune` after a change that may have emptied it.
    #[inline(always)]
    pub fn entry(&mut self, pixel: [i32; 2]) -> &mut T {
        if self.branches.is_empty() {
            self.branches = vec![None; self.columns * self.rows];
        }
        let index = self.branch_index(pixel);
        let branch = Arc::make_mut(self.branches[index].get_or_insert_default());
        branch.hashes.forget();
        let square = Arc::make_mut(branch.squares[square_index(pixel)].get_or_insert_default());
        &mut square[tile_index(pixel)]
    }

    /// Frees any empty nodes on the path to the tile that contains `pixel`.
    pub fn prune(&mut self, pixel: [i32; 2]) {
        let index = self.branch_index(pixel);
        let Some(Some(branch)) = self.branches.get_mut(index) else { return };
        let squares = &mut Arc::make_mut(branch).squares;
        squares[square_index(pixel)].take_if(|square| square.iter().all(T::is_empty));
        if squares.iter().all(Option::is_none) {
            self.branches[index] = None;
            if self.branches.iter().all(Option::is_none) {
                self.branches = Vec::new();
            }
        }
    }

    pub fn set(&mut self, pixel: [i32; 2], leaf: T) {
        let is_empty = leaf.is_empty();
        if !is_empty || self.get(pixel).is_some_and(|old| !old.is_empty()) {
            *self.entry(pixel) = leaf;
            if is_empty {
                self.prune(pixel);
            }
        }
    }

    /// Appends the origins of the tiles that are not shared with `other`, a tree of the same size.
    pub fn unshared(&self, other: &Self, origins: &mut Vec<[i32; 2]>) {
        let nothing = Square::<T>::default();
        for index in 0..self.branches.len().max(other.branches.len()) {
            let pair = [self.branch(index), other.branch(index)];
            if pair[0].map(std::ptr::from_ref) == pair[1].map(std::ptr::from_ref) {
                continue;
            }
            let [left, top] =
                [index % self.columns, index / self.columns].map(|v| v as i32 * BLOCK);
            for square in 0..16 {
                let [ours, theirs] = pair.map(|branch| {
                    branch
                        .and_then(|branch| branch.squares[square as usize].as_deref())
                        .unwrap_or(&nothing)
                });
                if std::ptr::eq(ours, theirs) {
                    continue;
                }
                for tile in
                    (0..4).filter(|&i| !ours[i as usize].is_shared_with(&theirs[i as usize]))
                {
                    let column = square % 4 * 2 + tile % 2;
                    let row = square / 4 * 2 + tile / 2;
                    origins.push([left + column * TILE, top + row * TILE]);
                }
            }
        }
    }

    /// Returns the origins of the tiles that have data.
    pub fn origins(&self) -> Vec<[i32; 2]> {
        let mut origins = Vec::new();
        self.unshared(&Self { branches: Vec::new(), ..*self }, &mut origins);
        origins
    }

    /// Returns the hash cache of the block that contains `pixel`, or `None` if that block is empty.
    pub fn hash_cache(&self, pixel: [i32; 2]) -> Option<&KeyedHashCache> {
        Some(&self.branch(self.branch_index(pixel))?.hashes)
    }

    /// Returns the heap bytes of the tree's nodes, excluding memory that the leaves point to.
    pub fn bytes(&self) -> usize {
        let bytes = |branch: &Arc<Branch<T>>| {
            size_of::<Branch<T>>()
                + branch.squares.iter().flatten().count() * size_of::<Square<T>>()
        };
        size_of_val(&self.branches[..]) + self.branches.iter().flatten().map(bytes).sum::<usize>()
    }
}
