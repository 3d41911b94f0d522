//! Decision diagrams: a layer of edges for each variable, and a path for each allowed assignment.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::model::Set;
use crate::model::narrow::to_u32;

/// The first states of a layer are quicker to look through than to hash.
const MAX_SCANNED_STATES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub values: Set,
}

/// Paths run from the last node to node 0. With no path there are no edges.
#[derive(Debug)]
pub struct Diagram {
    /// The last layer comes first.
    edges: Vec<Edge>,
    /// Where each layer starts, and then 0.
    ends: Vec<usize>,
    pub nodes: usize,
}

impl Diagram {
    /// Follows `next` from `start`, through so many values at each layer. It may give up, with `None`.
    pub fn unfold<S: Copy + Eq + Hash>(
        start: S,
        widths: &[usize],
        next: impl FnMut(usize, S, usize) -> Option<Option<S>>,
        accepts: impl Fn(S) -> bool,
    ) -> Option<Self> {
        Self::unfold_until(start, widths, next, accepts, || false)
    }

    /// As `unfold`, and gives up too once it `is_late`.
    pub fn unfold_until<S: Copy + Eq + Hash>(
        start: S,
        widths: &[usize],
        mut next: impl FnMut(usize, S, usize) -> Option<Option<S>>,
        accepts: impl Fn(S) -> bool,
        is_late: impl Fn() -> bool,
    ) -> Option<Self> {
        let (mut states, mut numbers, mut later) = (vec![start], FxHashMap::default(), Vec::new());
        let (mut edges, mut layers) = (Vec::<Edge>::with_capacity(16 * widths.len()), Vec::with_capacity(widths.len()));
        for (layer, &width) in widths.iter().enumerate() {
            if is_late() {
                return None;
            }
            let first = edges.len();
            for (from, &state) in (0..).zip(&states) {
                for value in 0..width {
                    let Some(state) = next(layer, state, value)? else { continue };
                    let to =
                        later.iter().take(MAX_SCANNED_STATES).position(|&known| known == state).unwrap_or_else(|| {
                            let is_scanned = later.len() < MAX_SCANNED_STATES;
                            if is_scanned { later.len() } else { *numbers.entry(state).or_insert(later.len()) }
                        });
                    if to == later.len() {
                        later.push(state);
                    }
                    edges.push(Edge { from, to: to_u32(to), values: 1 << value });
                }
            }
            layers.push((first..edges.len(), states.len()));
            numbers.clear();
            std::mem::swap(&mut states, &mut later);
            later.clear();
        }
        let mut diagram = Self { edges: Vec::with_capacity(edges.len()), ends: vec![0], nodes: 1 };
        let mut nodes: Vec<Option<u32>> = states.iter().map(|&state| accepts(state).then_some(0)).collect();
        for (range, count) in layers.into_iter().rev() {
            if is_late() {
                return None;
            }
            nodes = diagram.add_layer(&edges[range], count, &nodes);
        }
        diagram.ends.reverse();
        Some(diagram)
    }

    /// Gives a node to each of `count` states that leads somewhere. Those with the same edges share one.
    fn add_layer(&mut self, edges: &[Edge], count: usize, later: &[Option<u32>]) -> Vec<Option<u32>> {
        /// Narrower layers gain too little to pay for the comparisons.
        const MIN_MERGED_EDGES: usize = 3;
        let (mut nodes, mut known) = (vec![None; count], FxHashMap::<Vec<(u32, Set)>, u32>::default());
        let merges = edges.iter().any(|edge| edge.values >> (MIN_MERGED_EDGES - 1) != 0);
        for leaving in edges.chunk_by(|a, b| a.from == b.from) {
            let (first, from) = (self.edges.len(), to_u32(self.nodes));
            for (to, values) in leaving.iter().filter_map(|edge| Some((later[edge.to as usize]?, edge.values))) {
                match self.edges[first..].iter_mut().find(|edge| edge.to == to) {
                    Some(edge) => edge.values |= values,
                    None => self.edges.push(Edge { from, to, values }),
                }
            }
            if self.edges.len() > first {
                let key = || self.edges[first..].iter().map(|edge| (edge.to, edge.values)).collect();
                let node = if merges { *known.entry(key()).or_insert(from) } else { from };
                if node == from {
                    self.nodes += 1
                } else {
                    self.edges.truncate(first)
                }
                nodes[leaving[0].from as usize] = Some(node);
            }
        }
        self.ends.push(self.edges.len());
        nodes
    }

    #[inline]
    pub fn layer(&self, index: usize) -> &[Edge] {
        &self.edges[self.ends[index + 1]..self.ends[index]]
    }

    pub fn size(&self) -> usize {
        self.edges.len()
    }
}
