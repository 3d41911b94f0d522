//! A network as it stands: what is known of each node and join, and the pieces that those make.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::logic::clues::Partial;
use crate::model::terms::{Network, TRUE, Truth};
use crate::model::{Exit, Literal, NodeId, Var};

const NOWHERE: u32 = u32::MAX;

/// The pieces come in the order of their first nodes.
pub struct Partition {
    piece_of: Vec<u32>,
    count: usize,
    rolls: OnceCell<Rolls>,
    /// A node of each loop that the joins close, if they are sure ones.
    looped: Vec<NodeId>,
}

/// The nodes of the pieces, end to end and each ascending, and where each piece starts.
struct Rolls {
    order: Vec<NodeId>,
    starts: Vec<u32>,
}

impl Rolls {
    #[cold]
    fn new(piece_of: &[u32], count: usize) -> Self {
        let (mut starts, mut end) = (vec![0; count + 1], 0);
        piece_of.iter().filter(|&&piece| piece != NOWHERE).for_each(|&piece| starts[piece as usize] += 1);
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut order = vec![0; end as usize];
        for (node, &piece) in piece_of.iter().enumerate().rev().filter(|&(_, &piece)| piece != NOWHERE) {
            starts[piece as usize] -= 1;
            order[starts[piece as usize] as usize] = node as NodeId;
        }
        Self { order, starts }
    }
}

impl Partition {
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn piece(&self, node: NodeId) -> Option<usize> {
        Some(self.piece_of[node as usize]).filter(|&piece| piece != NOWHERE).map(|piece| piece as usize)
    }

    /// Only the sure pieces know of their loops.
    pub fn has_any_loop(&self) -> bool {
        !self.looped.is_empty()
    }

    pub fn has_loop(&self, piece: usize) -> bool {
        self.looped.iter().any(|&node| self.piece(node) == Some(piece))
    }

    #[inline]
    pub fn nodes(&self, piece: usize) -> &[NodeId] {
        let Rolls { order, starts } = self.rolls.get_or_init(|| Rolls::new(&self.piece_of, self.count));
        &order[starts[piece] as usize..starts[piece + 1] as usize]
    }
}

/// Some truths, laid out so that all are quick to judge.
struct Switches {
    /// For each, a variable and the values with which it holds. Those are all or none where it is fixed,
    /// and none for the `others`.
    literals: Vec<Literal>,
    /// Those on several variables, by their indexes.
    others: Vec<(usize, Truth)>,
    /// Their states, if all are fixed.
    fixed: Option<Vec<Option<bool>>>,
}

impl Switches {
    fn new(truths: impl Iterator<Item = Truth> + Clone) -> Self {
        let literal = |truth: Truth| match truth {
            Truth::In(var, values) => Literal { var: var as Var, values },
            TRUE => Literal::TRUE,
            _ => Literal::FALSE,
        };
        let fixed = |truth: Truth| if let Truth::Fixed(holds) = truth { Some(Some(holds)) } else { None };
        Self {
            literals: truths.clone().map(literal).collect(),
            fixed: truths.clone().map(fixed).collect(),
            others: truths.enumerate().filter(|(_, truth)| matches!(truth, Truth::Fact(..))).collect(),
        }
    }

    fn states(&self, partial: &Partial) -> Vec<Option<bool>> {
        if let Some(fixed) = &self.fixed {
            return fixed.clone();
        }
        const BY_WHAT_IS_LEFT: [Option<bool>; 3] = [Some(false), None, Some(true)];
        let domains = partial.domains;
        let state = |&Literal { var, values }: &Literal| {
            let (domain, left) = (domains[var], domains[var] & values);
            BY_WHAT_IS_LEFT[usize::from(left != 0) << usize::from(left == domain)]
        };
        let mut states: Vec<Option<bool>> = self.literals.iter().map(state).collect();
        self.others.iter().for_each(|&(index, truth)| states[index] = partial.truth(truth));
        states
    }
}

/// A network, laid out for the many looks that are taken at it.
pub struct Wiring {
    network: Arc<Network>,
    nodes: Switches,
    joins: Switches,
    /// The two nodes of each join.
    ends: Vec<[NodeId; 2]>,
}

impl Wiring {
    pub fn new(network: Arc<Network>) -> Self {
        let graph = &network.graph;
        let (nodes, joins) =
            (Switches::new(graph.nodes.iter().copied()), Switches::new(graph.joins.iter().map(|it| it.holds)));
        Self { nodes, joins, ends: graph.joins.iter().map(|join| join.ends).collect(), network }
    }
}

pub struct Pieces {
    pub network: Arc<Network>,
    wiring: Arc<Wiring>,
    /// `None` where it may go either way.
    nodes: Vec<Option<bool>>,
    joins: Vec<Option<bool>>,
    sure: OnceCell<Partition>,
    possible: OnceCell<Partition>,
}

impl Pieces {
    pub fn new(wiring: &Arc<Wiring>, partial: &Partial) -> Self {
        let (nodes, joins) = (wiring.nodes.states(partial), wiring.joins.states(partial));
        let (network, wiring) = (Arc::clone(&wiring.network), Arc::clone(wiring));
        Self { network, wiring, nodes, joins, sure: OnceCell::new(), possible: OnceCell::new() }
    }

    #[inline]
    pub fn node(&self, node: NodeId) -> Option<bool> {
        self.nodes[node as usize]
    }

    #[inline]
    pub fn join(&self, join: u32) -> Option<bool> {
        self.joins[join as usize]
    }

    /// Each with its ends.
    #[inline]
    pub fn joins_that_are(&self, state: Option<bool>) -> impl Iterator<Item = (u32, [NodeId; 2])> {
        let joins = (0..).zip(self.wiring.ends.iter().copied()).zip(&self.joins);
        joins.filter(move |(_, own)| **own == state).map(|(join, _)| join)
    }

    /// Whether nothing yet shuts the exit, or the node that it leads to.
    #[inline]
    pub fn is_passable(&self, exit: Exit) -> bool {
        self.join(exit.join) != Some(false) && self.node(exit.to) != Some(false)
    }

    /// The pieces of what is known to be there.
    #[inline]
    pub fn sure(&self) -> &Partition {
        self.sure.get_or_init(|| self.partition(true, |state| state == Some(true)))
    }

    /// Those of all that may be.
    pub fn possible(&self) -> &Partition {
        self.possible.get_or_init(|| self.partition(false, |state| state != Some(false)))
    }

    /// By union-find, in which each node points to an earlier one.
    fn partition(&self, notes_loops: bool, admits: impl Fn(Option<bool>) -> bool) -> Partition {
        let own = |(node, &state): (usize, _)| if admits(state) { node as NodeId } else { NOWHERE };
        let (mut piece_of, mut looped): (Vec<u32>, _) = (self.nodes.iter().enumerate().map(own).collect(), Vec::new());
        for (&[a, b], _) in self.wiring.ends.iter().zip(&self.joins).filter(|&(_, &state)| admits(state)) {
            let (mut first, mut second) = (piece_of[a as usize], piece_of[b as usize]);
            if first == NOWHERE || second == NOWHERE {
                continue;
            }
            for root in [&mut first, &mut second] {
                while piece_of[*root as usize] != *root {
                    *root = piece_of[*root as usize];
                }
            }
            if first == second && notes_loops {
                looped.push(a);
            }
            [a, b, first.max(second)].into_iter().for_each(|node| piece_of[node as usize] = first.min(second));
        }
        let mut count = 0;
        for node in 0..piece_of.len() {
            match piece_of[node] {
                NOWHERE => {}
                earlier if (earlier as usize) < node => piece_of[node] = piece_of[earlier as usize],
                _ => (piece_of[node], count) = (count, count + 1),
            }
        }
        Partition { piece_of, count: count as usize, rolls: OnceCell::new(), looped }
    }

    /// For each sure piece, whether it may have a way out.
    pub fn open_pieces(&self) -> Vec<bool> {
        let (sure, has_open_nodes) = (self.sure(), self.nodes.contains(&None));
        let mut is_open = vec![has_open_nodes; sure.count()];
        for (_, ends) in self.joins_that_are(None).take_while(|_| !has_open_nodes) {
            ends.into_iter().filter_map(|end| sure.piece(end)).for_each(|piece| is_open[piece] = true);
        }
        is_open
    }

    /// The passable exits from a sure piece to what is not in it.
    pub fn ways_out(&self, piece: usize) -> impl Iterator<Item = Exit> + Clone {
        let exits = self.sure().nodes(piece).iter().flat_map(|&node| self.network.graph.exits(node)).copied();
        exits.filter(move |&exit| self.is_way_out(exit, piece))
    }

    #[inline]
    pub fn is_way_out(&self, exit: Exit, piece: usize) -> bool {
        self.is_passable(exit) && self.sure().piece(exit.to) != Some(piece)
    }
}
