//! A network as it stands: what is known of each node and join, and the pieces that those make.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::logic::clues::Partial;
use crate::model::narrow::to_u32;
use crate::model::terms::{Network, Truth};
use crate::model::{Exit, NodeId};

const NOWHERE: u32 = u32::MAX;

pub struct Partition {
    piece_of: Vec<u32>,
    /// The nodes of the pieces, end to end, and where each piece starts.
    order: Vec<NodeId>,
    starts: Vec<usize>,
    /// Whether each piece has as many joins as nodes.
    has_loop: Vec<bool>,
}

impl Partition {
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn piece(&self, node: NodeId) -> Option<usize> {
        Some(self.piece_of[node as usize]).filter(|&piece| piece != NOWHERE).map(|piece| piece as usize)
    }

    pub fn has_loop(&self, piece: usize) -> bool {
        self.has_loop[piece]
    }

    #[inline]
    pub fn nodes(&self, piece: usize) -> &[NodeId] {
        &self.order[self.starts[piece]..self.starts[piece + 1]]
    }
}

pub struct Pieces {
    pub network: Arc<Network>,
    /// `None` where it may go either way.
    nodes: Vec<Option<bool>>,
    joins: Vec<Option<bool>>,
    sure: OnceCell<Partition>,
    possible: OnceCell<Partition>,
}

impl Pieces {
    pub fn new(network: &Arc<Network>, partial: &Partial) -> Self {
        let state = |&truth: &Truth| partial.truth(truth);
        let (nodes, joins) =
            (network.graph.nodes.iter().map(state), network.graph.joins.iter().map(|it| state(&it.holds)));
        Self {
            network: Arc::clone(network),
            nodes: nodes.collect(),
            joins: joins.collect(),
            sure: OnceCell::new(),
            possible: OnceCell::new(),
        }
    }

    #[inline]
    pub fn node(&self, node: NodeId) -> Option<bool> {
        self.nodes[node as usize]
    }

    #[inline]
    pub fn join(&self, join: u32) -> Option<bool> {
        self.joins[join as usize]
    }

    /// Whether nothing yet shuts the exit, or the node that it leads to.
    #[inline]
    pub fn is_passable(&self, exit: Exit) -> bool {
        self.join(exit.join) != Some(false) && self.node(exit.to) != Some(false)
    }

    /// The pieces of what is known to be there.
    pub fn sure(&self) -> &Partition {
        self.sure.get_or_init(|| self.partition(|state| state == Some(true)))
    }

    /// Those of all that may be.
    pub fn possible(&self) -> &Partition {
        self.possible.get_or_init(|| self.partition(|state| state != Some(false)))
    }

    fn partition(&self, admits: impl Fn(Option<bool>) -> bool) -> Partition {
        let (graph, count) = (&self.network.graph, self.nodes.len());
        let (mut piece_of, mut order) = (vec![NOWHERE; count], Vec::with_capacity(count));
        let (mut starts, mut has_loop) = (Vec::with_capacity(count + 1), Vec::with_capacity(count));
        let (nodes, joins) = (&self.nodes[..], &self.joins[..]);
        for start in graph.ids() {
            if piece_of[start as usize] != NOWHERE || !admits(nodes[start as usize]) {
                continue;
            }
            let (piece, first, mut join_ends) = (to_u32(starts.len()), order.len(), 0);
            piece_of[start as usize] = piece;
            starts.push(first);
            order.push(start);
            let mut next = first;
            while let Some(&node) = order.get(next) {
                next += 1;
                for exit in graph.exits(node).iter().filter(|exit| admits(joins[exit.join as usize])) {
                    join_ends += 1;
                    if piece_of[exit.to as usize] == NOWHERE && admits(nodes[exit.to as usize]) {
                        piece_of[exit.to as usize] = piece;
                        order.push(exit.to);
                    }
                }
            }
            has_loop.push(join_ends >= 2 * (next - first));
        }
        starts.push(order.len());
        Partition { piece_of, order, starts, has_loop }
    }

    /// The passable exits from a sure piece to what is not in it.
    pub fn ways_out(&self, piece: usize) -> impl Iterator<Item = Exit> + Clone {
        let (sure, graph) = (self.sure(), &self.network.graph);
        let exits = sure.nodes(piece).iter().flat_map(|&node| graph.exits(node)).copied();
        exits.filter(move |&exit| sure.piece(exit.to) != Some(piece) && self.is_passable(exit))
    }
}
