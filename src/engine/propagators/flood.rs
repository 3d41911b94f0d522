//! The pieces of a graph, as the propagators on graphs find them and give reasons from them.

use std::sync::Arc;

use crate::model::narrow::to_u32;
use crate::model::{Exit, Graph, Literal, NodeId, Set, Var};

/// What a way may pass through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    /// Only what is known to be there.
    Sure,
    /// Whatever is not known to be absent.
    Possible,
}

impl Passage {
    #[inline]
    fn admits(self, literal: Literal, domains: &[Set]) -> bool {
        if self == Self::Sure { literal.is_true(domains) } else { !literal.is_false(domains) }
    }
}

#[derive(Clone)]
pub struct Flood {
    piece_of: Vec<u32>,
    /// The nodes of the pieces, end to end and each nearest its start first, and where each piece ends.
    order: Vec<NodeId>,
    ends: Vec<u32>,
    /// The way back from each node towards the start of its piece.
    back: Vec<Option<Exit>>,
    links: Arc<Links>,
}

/// The exits of all nodes end to end, each with its join's literal, and where each node's start.
struct Links {
    exits: Vec<(Exit, Literal)>,
    starts: Vec<u32>,
    has_every_node: bool,
}

const NONE: u32 = u32::MAX;

impl Flood {
    pub fn new(graph: &Graph<Literal>) -> Self {
        let count = graph.nodes.len();
        let has_every_node = graph.nodes.iter().all(|&node| node == Literal::TRUE);
        let mut links = Links { exits: Vec::with_capacity(2 * graph.joins.len()), starts: vec![0], has_every_node };
        for node in graph.ids() {
            links.exits.extend(graph.exits(node).iter().map(|&exit| (exit, graph.holds(exit))));
            links.starts.push(to_u32(links.exits.len()));
        }
        let (order, ends) = Default::default();
        Self { piece_of: vec![NONE; count], order, ends, back: vec![None; count], links: Arc::new(links) }
    }

    pub fn clear(&mut self) {
        if 8 * self.order.len() > self.piece_of.len() {
            self.piece_of.fill(NONE);
        } else {
            self.order.iter().for_each(|&node| self.piece_of[node as usize] = NONE);
        }
        self.order.clear();
        self.ends.clear();
    }

    /// Finds every piece. Each starts at its first node.
    pub fn fill(&mut self, graph: &Graph<Literal>, passage: Passage, domains: &[Set]) {
        self.clear();
        for node in graph.ids() {
            if self.piece_of[node as usize] == NONE && passage.admits(graph.node(node), domains) {
                match passage {
                    Passage::Sure => self.add_piece(graph, node, |it| it.is_true(domains)),
                    Passage::Possible => self.add_piece(graph, node, |it| !it.is_false(domains)),
                }
            }
        }
    }

    /// Finds just the piece of one node, with the ways back to that node.
    pub fn start_at(&mut self, graph: &Graph<Literal>, start: NodeId, passage: Passage, domains: &[Set]) -> &[NodeId] {
        self.clear();
        self.spread(graph, start, passage, domains);
        &self.order
    }

    /// The piece of a node, which is found unless it is known.
    #[inline]
    pub fn spread(
        &mut self,
        graph: &Graph<Literal>,
        start: NodeId,
        passage: Passage,
        domains: &[Set],
    ) -> Option<usize> {
        if self.piece_of[start as usize] == NONE && passage.admits(graph.node(start), domains) {
            self.add_piece(graph, start, |literal| passage.admits(literal, domains));
        }
        self.piece(start)
    }

    #[inline(always)]
    fn add_piece(&mut self, graph: &Graph<Literal>, start: NodeId, admits: impl Fn(Literal) -> bool) {
        let Self { piece_of, order, ends, back, links } = self;
        let (piece, mut next, links) = (to_u32(ends.len()), order.len(), &**links);
        (piece_of[start as usize], back[start as usize]) = (piece, None);
        order.push(start);
        while let Some(&node) = order.get(next) {
            next += 1;
            for &(exit, holds) in
                &links.exits[links.starts[node as usize] as usize..links.starts[node as usize + 1] as usize]
            {
                let to = exit.to as usize;
                if piece_of[to] == NONE && admits(holds) && (links.has_every_node || admits(graph.node(exit.to))) {
                    (piece_of[to], back[to]) = (piece, Some(Exit { to: node, ..exit }));
                    order.push(exit.to);
                }
            }
        }
        ends.push(to_u32(next));
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn piece(&self, node: NodeId) -> Option<usize> {
        Some(self.piece_of[node as usize]).filter(|&piece| piece != NONE).map(|piece| piece as usize)
    }

    #[inline]
    pub fn nodes(&self, piece: usize) -> &[NodeId] {
        let start = piece.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.order[start as usize..self.ends[piece] as usize]
    }

    /// Whether a join is on the way back from one of its ends.
    pub fn is_on_a_way(&self, join: u32, ends: [NodeId; 2]) -> bool {
        ends.iter().any(|&end| self.back[end as usize].is_some_and(|exit| exit.join == join))
    }

    /// Gives what makes a node part of its piece. The way is then forgotten, so that none of it is given twice.
    pub fn note_way(&mut self, graph: &Graph<Literal>, mut node: NodeId, literals: &mut Vec<Literal>) {
        while let Some(exit) = self.back[node as usize].take() {
            literals.extend([graph.node(node), graph.holds(exit)].into_iter().filter(|it| !it.is_fixed()));
            node = exit.to;
        }
        literals.push(graph.node(node));
    }

    /// Gives the joins on the way from one node to another of its piece.
    pub fn note_way_between(&self, graph: &Graph<Literal>, ends: [NodeId; 2], literals: &mut Vec<Literal>) {
        let way = |end: NodeId| std::iter::successors(self.back[end as usize], |exit| self.back[exit.to as usize]);
        let [first, second]: [Vec<Exit>; 2] = ends.map(|end| way(end).collect());
        let shared = first.iter().rev().zip(second.iter().rev()).take_while(|(a, b)| a == b).count();
        let exits = first[..first.len() - shared].iter().chain(&second[..second.len() - shared]);
        literals.extend(exits.map(|&exit| graph.holds(exit)));
    }

    /// Gives what keeps a possible piece from being larger.
    pub fn note_rim(&self, graph: &Graph<Literal>, piece: usize, domains: &[Set], literals: &mut Vec<Literal>) {
        for &exit in self.nodes(piece).iter().flat_map(|&node| graph.exits(node)) {
            if self.piece(exit.to) != Some(piece) {
                let join = graph.holds(exit);
                literals.push(!if join.is_false(domains) { join } else { graph.node(exit.to) });
            }
        }
    }
}

/// The variables of the literals that have any, each once.
pub fn vars_of(literals: impl Iterator<Item = Literal>) -> Vec<Var> {
    let mut vars: Vec<Var> = literals.filter(|literal| !literal.is_fixed()).map(|literal| literal.var).collect();
    vars.sort_unstable();
    vars.dedup();
    vars
}
