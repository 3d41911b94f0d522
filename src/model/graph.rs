//! Nodes and joins, each of which may or may not be there.

use smallvec::SmallVec;

use super::narrow::to_u32;

/// The index of a node.
pub type NodeId = u32;

/// `T` says when a part is there. A way passes only through nodes and joins that are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph<T> {
    pub nodes: Vec<T>,
    pub joins: Vec<Join<T>>,
    exits: Vec<SmallVec<[Exit; 4]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Join<T> {
    pub ends: [NodeId; 2],
    pub holds: T,
}

/// A join as one of its ends sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exit {
    pub join: u32,
    pub to: NodeId,
}

impl<T: Copy> Graph<T> {
    pub fn new(nodes: Vec<T>, joins: Vec<Join<T>>) -> Self {
        let mut exits = vec![SmallVec::new(); nodes.len()];
        for (join, &Join { ends: [a, b], .. }) in (0..).zip(&joins) {
            exits[a as usize].push(Exit { join, to: b });
            exits[b as usize].push(Exit { join, to: a });
        }
        Self { nodes, joins, exits }
    }

    pub fn ids(&self) -> std::ops::Range<NodeId> {
        0..to_u32(self.nodes.len())
    }

    #[inline]
    pub fn node(&self, node: NodeId) -> T {
        self.nodes[node as usize]
    }

    #[inline]
    pub fn exits(&self, node: NodeId) -> &[Exit] {
        &self.exits[node as usize]
    }

    #[inline]
    pub fn holds(&self, exit: Exit) -> T {
        self.joins[exit.join as usize].holds
    }

    pub fn parts(&self) -> impl Iterator<Item = T> {
        self.nodes.iter().copied().chain(self.joins.iter().map(|join| join.holds))
    }

    pub fn map<U>(&self, mut change: impl FnMut(T) -> U) -> Graph<U> {
        let nodes = self.nodes.iter().map(|&node| change(node)).collect();
        let joins = self.joins.iter().map(|join| Join { ends: join.ends, holds: change(join.holds) }).collect();
        Graph { nodes, joins, exits: self.exits.clone() }
    }

    /// The nodes that are at most so many joins from `start`, nearest first. There are none if it is not there.
    pub fn within(&self, start: NodeId, most_joins: usize, is_there: impl FnMut(T) -> bool) -> Vec<NodeId> {
        self.within_among(start, most_joins, is_there, |_| true)
    }

    /// The same, by ways that go on only to nodes that it `admits`.
    pub fn within_among(
        &self,
        start: NodeId,
        most_joins: usize,
        mut is_there: impl FnMut(T) -> bool,
        admits: impl Fn(NodeId) -> bool,
    ) -> Vec<NodeId> {
        if !is_there(self.node(start)) {
            return Vec::new();
        }
        let (mut found, mut seen) =
            (Vec::with_capacity(16), SmallVec::<[u64; 16]>::from_elem(0, self.nodes.len().div_ceil(64)));
        let bit_of = |node: NodeId| (node as usize / 64, 1 << (node % 64));
        found.push(start);
        seen[bit_of(start).0] |= bit_of(start).1;
        let mut ring = 0..1;
        for _ in 0..most_joins.min(self.nodes.len()) {
            for index in ring.clone() {
                for &exit in self.exits(found[index]) {
                    let (word, bit) = bit_of(exit.to);
                    if seen[word] & bit == 0
                        && is_there(self.holds(exit))
                        && is_there(self.node(exit.to))
                        && admits(exit.to)
                    {
                        seen[word] |= bit;
                        found.push(exit.to);
                    }
                }
            }
            ring = ring.end..found.len();
            if ring.is_empty() {
                break;
            }
        }
        found
    }
}
