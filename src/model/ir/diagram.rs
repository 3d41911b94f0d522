//! Decision diagrams: a layer of edges for each variable, and a path for each allowed assignment.

use std::hash::Hash;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::model::narrow::to_u32;
use crate::model::{Set, set};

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
    listing: OnceLock<Option<PathListing>>,
}

/// The paths of a diagram that has few, each as a bit.
#[derive(Debug)]
pub struct PathListing {
    pub all: u64,
    /// For each layer and value, the paths that allow it.
    with: Vec<u64>,
    width: usize,
}

impl PathListing {
    #[inline]
    pub fn layer(&self, index: usize) -> &[u64] {
        &self.with[index * self.width..][..self.width]
    }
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
        let mut diagram =
            Self { edges: Vec::with_capacity(edges.len()), ends: vec![0], nodes: 1, listing: OnceLock::new() };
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

    /// `None` if it has many paths.
    #[inline]
    pub fn listing(&self) -> Option<&PathListing> {
        self.listing.get_or_init(|| self.list_paths()).as_ref()
    }

    fn list_paths(&self) -> Option<PathListing> {
        let mut onward = vec![0usize; self.nodes];
        onward[0] = 1;
        for edge in &self.edges {
            onward[edge.from as usize] =
                Some(onward[edge.from as usize] + onward[edge.to as usize]).filter(|&it| it <= set::MAX_VALUES)?;
        }
        let (layers, width) =
            (self.ends.len() - 1, 1 + set::highest(self.edges.iter().fold(0, |all, it| all | it.values)));
        // The paths that part at a node take runs of bits, one after another. Each node has the first bit of each run through it.
        let (mut with, mut firsts) = (vec![0; layers * width], vec![0u64; self.nodes]);
        firsts[self.nodes - 1] = 1;
        for layer in 0..layers {
            for leaving in self.layer(layer).chunk_by(|a, b| a.from == b.from) {
                let mut first = firsts[leaving[0].from as usize];
                for edge in leaving {
                    let count = onward[edge.to as usize];
                    firsts[edge.to as usize] |= first;
                    let paths = first.wrapping_mul(set::first(count));
                    set::members(edge.values).for_each(|value| with[layer * width + value] |= paths);
                    first = first.unbounded_shl(to_u32(count));
                }
            }
        }
        Some(PathListing { all: set::first(onward[self.nodes - 1]), with, width })
    }

    pub fn size(&self) -> usize {
        self.edges.len()
    }
}
