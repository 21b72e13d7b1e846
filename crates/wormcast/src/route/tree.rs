//! The states that a search has reached. Each keeps the exact body that its parent's input leads to.
//!
//! Nodes lie in pages, and keys in shards, which clones share. So a snapshot of a large search is
//! cheap, and no tick has to grow one large table.

use rustc_hash::{FxBuildHasher, FxHashMap};
use triomphe::Arc;

use super::input::Segment;
use crate::motion::Body;

/// Nodes per page.
const PAGE: usize = 64;

/// The side of a shard, in the units of a key, is 2 to this power.
const SHARD_BITS: u32 = 5;

/// A shard starts with room for this many keys, which most never outgrow.
const SHARD_ROOM: usize = 200;

/// States with the same key count as the same. It is a position, and then a kind.
pub type Key = [i32; 3];

pub const ROOT: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Node {
    pub body: Body,
    pub key: Key,
    pub parent: u32,
    /// What leads here from the parent.
    pub segment: Segment,
    /// The cost from the root, in ticks.
    pub cost: f32,
    /// The part of the segment's cost that is not its ticks.
    pub surcharge: f32,
    /// How much that is deadly the body touches.
    pub danger: u32,
    /// The index of the guide's next waypoint.
    pub waypoint: u32,
    /// The nearest earlier node whose segment digs, or the root if there is none.
    pub last_dig: u32,
}

/// A node's cost and surcharge. They lie beside its key, so that a lookup need not fetch the node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    pub cost: f32,
    pub surcharge: f32,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<Node>", into = "Vec<Node>"))]
pub struct Tree {
    pages: Vec<Arc<Vec<Node>>>,
    /// The price of the latest node of each key.
    shards: FxHashMap<u64, Arc<FxHashMap<u64, Price>>>,
    len: u32,
}

/// Returns a key's shard, and what tells it from the others there. Words are quicker to hash than arrays.
#[inline]
fn split([x, y, kind]: Key) -> (u64, u64) {
    let join = |low: i32, high: i32| u64::from(low as u32) | u64::from(high as u32) << 32;
    let within = |v: i32| v & ((1 << SHARD_BITS) - 1);
    (join(x >> SHARD_BITS, y >> SHARD_BITS), join(within(x) | within(y) << SHARD_BITS, kind))
}

impl Tree {
    pub fn new(root: Node) -> Self {
        let mut tree = Self { pages: Vec::new(), shards: FxHashMap::default(), len: 0 };
        tree.add(root);
        tree
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    /// An index that is out of range, which only damaged data has, counts as the last.
    #[inline]
    pub fn node(&self, index: u32) -> &Node {
        let index = index.min(self.len - 1) as usize;
        &self.pages[index / PAGE][index % PAGE]
    }

    #[inline(always)]
    pub fn price_of(&self, key: Key) -> Option<Price> {
        let (shard, key) = split(key);
        self.shards.get(&shard)?.get(&key).copied()
    }

    pub fn add(&mut self, node: Node) -> u32 {
        match self.pages.last_mut().filter(|page| page.len() < PAGE) {
            Some(page) => Arc::make_mut(page).push(node),
            None => {
                let mut page = Vec::with_capacity(PAGE);
                page.push(node);
                self.pages.push(Arc::new(page));
            }
        }
        let (shard, key) = split(node.key);
        let shard = self.shards.entry(shard).or_insert_with(|| {
            Arc::new(FxHashMap::with_capacity_and_hasher(SHARD_ROOM, FxBuildHasher))
        });
        Arc::make_mut(shard).insert(key, Price { cost: node.cost, surcharge: node.surcharge });
        self.len += 1;
        self.len - 1
    }

    /// Returns the nodes that are entered on the way from `from` to `to`: those back to the fork, and
    /// then those on from it.
    pub fn way(&self, from: u32, to: u32) -> [Vec<u32>; 2] {
        let [mut from, mut to] = [from, to].map(|index| index.min(self.len - 1));
        let [mut back, mut onward] = [Vec::new(), Vec::new()];
        while from != to {
            if from > to {
                from = self.node(from).parent;
                back.push(from);
            } else {
                onward.push(to);
                to = self.node(to).parent;
            }
        }
        onward.reverse();
        [back, onward]
    }

    /// Iterates over the nodes whose segments dig on the way to `index`, the latest first.
    pub fn digs(&self, index: u32) -> impl Iterator<Item = &Node> {
        let earlier = |node: &&Node| (node.last_dig != ROOT).then(|| self.node(node.last_dig));
        std::iter::successors(Some(self.node(index)), earlier)
            .filter(|node| node.segment.input.dig.is_some())
    }
}

#[cfg(feature = "serde")]
impl From<Tree> for Vec<Node> {
    fn from(tree: Tree) -> Self {
        tree.pages.iter().flat_map(|page| page.iter().copied()).collect()
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Vec<Node>> for Tree {
    type Error = &'static str;

    fn try_from(nodes: Vec<Node>) -> Result<Self, Self::Error> {
        let is_sound = |(index, node): (usize, &Node)| {
            (node.parent.max(node.last_dig) as usize) < index.max(1)
        };
        let root = nodes.first().filter(|_| nodes.iter().enumerate().all(is_sound));
        let mut tree = Self::new(*root.ok_or("the follower's search is damaged")?);
        nodes[1..].iter().for_each(|&node| _ = tree.add(node));
        Ok(tree)
    }
}
