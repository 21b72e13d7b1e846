//! Best-first search in which each node keeps the exact state in which it was reached.
//!
//! A* crates pair a node's first state with its best parent, but that parent may not lead to that
//! state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::input::{Route, Segment};

/// States with the same key count as the same node.
pub type Key = [i32; 3];

struct Node<State> {
    state: Option<State>,
    cost: f32,
    /// The parent node, and the segment that leads from it to this node.
    from: Option<(u32, Segment)>,
}

/// A node that is about to be expanded.
pub struct Visit<State> {
    pub index: u32,
    pub state: State,
    pub cost: f32,
}

pub struct Search<State> {
    nodes: Vec<Node<State>>,
    cheapest: FxHashMap<Key, u32>,
    /// The open set, ordered by estimated total cost and then by age. Costs are never negative, so
    /// their bits sort like the floats.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

impl<State> Search<State> {
    pub fn new(key: Key, state: State) -> Self {
        Self {
            nodes: vec![Node { state: Some(state), cost: 0.0, from: None }],
            cheapest: FxHashMap::from_iter([(key, 0)]),
            open: BinaryHeap::from([Reverse((0, 0))]),
        }
    }

    pub fn next(&mut self) -> Option<Visit<State>> {
        loop {
            let Reverse((_, index)) = self.open.pop()?;
            let node = &mut self.nodes[index as usize];
            if let Some(state) = node.state.take() {
                return Some(Visit { index, state, cost: node.cost });
            }
        }
    }

    /// Returns whether `key` is new, or is not yet expanded and has a higher cost than `cost`.
    pub fn wants(&self, key: Key, cost: f32) -> bool {
        let old = self.cheapest.get(&key).map(|&index| &self.nodes[index as usize]);
        old.is_none_or(|old| old.state.is_some() && cost < old.cost)
    }

    /// Adds a node. Call this only if `wants` returned true.
    pub fn add(
        &mut self,
        from: u32,
        segment: Segment,
        key: Key,
        state: State,
        [cost, estimate]: [f32; 2],
    ) {
        let index = self.nodes.len() as u32;
        match self.cheapest.entry(key) {
            Entry::Occupied(mut old) => self.nodes[old.insert(index) as usize].state = None,
            Entry::Vacant(place) => _ = place.insert(index),
        }
        self.nodes.push(Node { state: Some(state), cost, from: Some((from, segment)) });
        self.open.push(Reverse(((cost + estimate).to_bits(), index)));
    }

    /// Returns the route to node `index`, followed by `last`, the segment that reaches the goal, if
    /// there is one.
    pub fn route(&self, index: u32, last: Option<Segment>) -> Route {
        let back = std::iter::successors(self.nodes[index as usize].from, |&(from, _)| {
            self.nodes[from as usize].from
        });
        let mut segments: Vec<Segment> =
            last.into_iter().chain(back.map(|(_, segment)| segment)).collect();
        segments.reverse();
        Route { segments, arrives: last.is_some() }
    }
}
