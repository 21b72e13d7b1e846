//! Best-first search, in which each place keeps the exact state that it was reached in.
//!
//! Crates for A* keep the first state of a place and its best parent, which need not lead to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::input::{Leg, Route};

/// States with the same key count as one place.
pub type Key = [i32; 3];

struct Node<State> {
    state: Option<State>,
    cost: f32,
    /// The node before, and the way from there.
    from: Option<(u32, Leg)>,
}

/// A node that is next to be tried.
pub struct Visit<State> {
    pub index: u32,
    pub state: State,
    pub cost: f32,
}

pub struct Search<State> {
    nodes: Vec<Node<State>>,
    cheapest: FxHashMap<Key, u32>,
    /// By the bits of an estimate of the whole cost, which is never negative, and then by age.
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

    /// Whether a place would be new, or not yet tried and cheaper than it was.
    pub fn wants(&self, key: Key, cost: f32) -> bool {
        let old = self.cheapest.get(&key).map(|&index| &self.nodes[index as usize]);
        old.is_none_or(|old| old.state.is_some() && cost < old.cost)
    }

    /// Adds a place that it `wants`.
    pub fn add(&mut self, from: u32, leg: Leg, key: Key, state: State, [cost, estimate]: [f32; 2]) {
        let index = self.nodes.len() as u32;
        match self.cheapest.entry(key) {
            Entry::Occupied(mut old) => self.nodes[old.insert(index) as usize].state = None,
            Entry::Vacant(place) => _ = place.insert(index),
        }
        self.nodes.push(Node { state: Some(state), cost, from: Some((from, leg)) });
        self.open.push(Reverse(((cost + estimate).to_bits(), index)));
    }

    /// The way to a node, and then the `last` leg, if that reaches the goal.
    pub fn route(&self, index: u32, last: Option<Leg>) -> Route {
        let back = std::iter::successors(self.nodes[index as usize].from, |&(from, _)| {
            self.nodes[from as usize].from
        });
        let mut legs: Vec<Leg> = last.into_iter().chain(back.map(|(_, leg)| leg)).collect();
        legs.reverse();
        Route { legs, arrives: last.is_some() }
    }
}
