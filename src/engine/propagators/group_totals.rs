//! Bounds on what the weights of a node's group add up to. A size is the case of weights of 1.
//!
//! A group has at least its sure piece, and at most its possible one. Two pieces that would be too much together stay
//! apart, and a piece that must grow takes its only way out. A turn looks only near what has changed.

mod agenda;
mod capacities;
mod reasons;
mod statement;

use std::sync::Arc;

use agenda::Agenda;
use capacities::Capacities;
use smallvec::SmallVec;
use statement::{Interval, Load, Statement};

use super::flood::{Flood, Passage};
use crate::engine::{Conflict, Constraint, Cost, Explanation, Pruned, Store};
use crate::model::ir::{Gauge, Totals};
use crate::model::{Exit, Literal, NodeId, Set, Var, set};

#[derive(Clone, Copy)]
struct SurePiece {
    load: Load,
    is_tried: bool,
}

#[derive(Clone)]
pub struct GroupTotals {
    statement: Arc<Statement>,
    agenda: Agenda,
    /// The load of each node, as of its last look.
    own: Vec<Load>,
    /// Room for the pieces that a turn or a reason has met, and for what follows.
    sure: Flood,
    pieces: Vec<SurePiece>,
    possible: Flood,
    capacities: Capacities,
    due: Vec<Literal>,
}

impl GroupTotals {
    pub fn new(totals: Totals) -> Self {
        let statement = Statement::new(totals);
        let (flood, nodes) = (Flood::new(&statement.graph), statement.graph.nodes.len());
        Self {
            agenda: Agenda::of_all(&statement),
            statement: Arc::new(statement),
            own: vec![Load::NOTHING; nodes],
            sure: flood.clone(),
            pieces: Vec::new(),
            possible: flood,
            capacities: Capacities::new(nodes),
            due: Vec::new(),
        }
    }

    /// A node's sure piece, which is found and weighed unless it is known.
    #[inline]
    fn piece_of(&mut self, node: NodeId, domains: &[Set]) -> Option<usize> {
        let piece = self.sure.spread(&self.statement.graph, node, Passage::Sure, domains)?;
        if piece == self.pieces.len() {
            let load = self.sure.nodes(piece).iter().fold(Load::NOTHING, |all, &it| all.with(self.own[it as usize]));
            self.pieces.push(SurePiece { load, is_tried: false });
        }
        Some(piece)
    }

    fn look_at(&mut self, node: NodeId, domains: &[Set]) -> Pruned {
        let capacity = self.capacities.of(node, &self.statement, &self.own, &mut self.agenda, domains);
        if let Some(piece) = self.piece_of(node, domains) {
            let was_tried = std::mem::replace(&mut self.pieces[piece].is_tried, true);
            return if was_tried { Ok(()) } else { self.try_piece(piece, capacity, domains) };
        }
        let (is_there, asked) = (self.statement.graph.node(node), self.own[node as usize].allowed);
        if asked.low > capacity || asked.high < 0 {
            return Err(Conflict);
        } else if asked.low > 0 {
            self.due.push(is_there);
        }
        self.read_gauges(node, Interval { low: 0, high: capacity });
        if !is_there.is_false(domains) {
            self.try_node(node, domains);
        }
        Ok(())
    }

    /// Holds each gauge of a node to what its group can total.
    fn read_gauges(&mut self, node: NodeId, total: Interval) {
        for &gauge in &self.statement.gauges[node as usize] {
            match gauge {
                Gauge::Bounds { condition, low, high } if low > total.high || high < total.low => {
                    self.due.push(!condition)
                }
                Gauge::Bounds { .. } => {}
                // The two ends go apart, for they have different reasons.
                Gauge::Counter { var, cap } => {
                    self.due.push(Literal { var, values: set::between(total.low.min(cap), cap) });
                    self.due.push(Literal { var, values: set::between(0, total.high) });
                }
            }
        }
    }

    /// Closes an open node if it would be too much with the pieces that it would join.
    fn try_node(&mut self, node: NodeId, domains: &[Set]) {
        let (mut load, mut joined) = (self.own[node as usize], SmallVec::<[usize; 4]>::new());
        for index in 0..self.statement.graph.exits(node).len() {
            let exit = self.statement.graph.exits(node)[index];
            if self.statement.graph.holds(exit).is_true(domains)
                && let Some(piece) = self.piece_of(exit.to, domains).filter(|piece| !joined.contains(piece))
            {
                joined.push(piece);
                load = load.with(self.pieces[piece].load);
            }
        }
        if load.is_too_much() {
            self.due.push(!self.statement.graph.node(node));
        }
    }

    fn try_piece(&mut self, piece: usize, capacity: i64, domains: &[Set]) -> Pruned {
        let (statement, load) = (Arc::clone(&self.statement), self.pieces[piece].load);
        if load.is_too_much() || capacity < load.allowed.low {
            return Err(Conflict);
        }
        let (graph, total) = (&*statement.graph, Interval { low: load.weight.low, high: capacity }.meet(load.allowed));
        let (mut way_out, mut has_more_ways, mut has_one_target) = (None::<Exit>, false, true);
        for index in 0..self.sure.nodes(piece).len() {
            let node = self.sure.nodes(piece)[index];
            if statement.steady[node as usize].is_none() {
                self.read_gauges(node, total);
            }
            let own = self.own[node as usize].weight;
            let room = load.allowed.high - (load.weight.low - own.low);
            if own.high > room {
                self.due.extend(statement.weighs(node, |weight| weight <= room));
            }
            for &exit in graph.exits(node) {
                let join = graph.holds(exit);
                if self.sure.piece(exit.to) == Some(piece)
                    || join.is_false(domains)
                    || graph.node(exit.to).is_false(domains)
                {
                    continue;
                }
                match self.piece_of(exit.to, domains) {
                    Some(other) if load.with(self.pieces[other].load).is_too_much() => self.due.push(!join),
                    None if join.is_true(domains) => self.agenda.add(exit.to),
                    _ => {}
                }
                has_more_ways |= way_out.is_some();
                has_one_target &= way_out.get_or_insert(exit).to == exit.to;
            }
        }
        if let Some(exit) = way_out.filter(|_| load.weight.high < load.allowed.low && has_one_target) {
            self.due.push(graph.node(exit.to));
            if !has_more_ways {
                self.due.push(graph.holds(exit));
            }
        }
        Ok(())
    }
}

impl Constraint for GroupTotals {
    fn scope(&self) -> &[Var] {
        &self.statement.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let domains = store.domains();
        self.agenda.add_changed(&self.statement, domains);
        self.agenda.nodes.iter().for_each(|&node| self.own[node as usize] = self.statement.load(node, domains));
        self.sure.clear();
        self.pieces.clear();
        self.capacities.clear();
        self.due.clear();
        let mut next = 0;
        while let Some(&node) = self.agenda.nodes.get(next) {
            self.look_at(node, domains)?;
            next += 1;
        }
        // In this order, what follows owes nothing to earlier turns.
        self.due.retain(|literal| !literal.is_true(domains));
        self.due.sort_unstable();
        self.due.iter().try_for_each(|literal| store.keep(literal.var, literal.values))?;
        // The search may undo these before the next turn, which must then find them again.
        self.agenda.clear();
        self.due
            .iter()
            .flat_map(|literal| self.statement.nodes_of(literal.var))
            .for_each(|&node| self.agenda.add(node));
        Ok(())
    }

    /// It looks first where the assumed variable is, since a fault is most often there.
    fn explain(&mut self, why: &mut Explanation) -> bool {
        let statement = Arc::clone(&self.statement);
        let own = why.assumed.map_or(&[][..], |var| statement.nodes_of(var));
        let beside = own.iter().flat_map(|&node| statement.graph.exits(node)).map(|exit| exit.to);
        self.sure.clear();
        self.possible.clear();
        own.iter().any(|&node| self.explain_excess(node, why))
            || own.iter().copied().chain(beside).any(|node| self.explain_lack(node, why))
            || statement.graph.ids().any(|node| self.explain_excess(node, why))
            || statement.graph.ids().any(|node| self.explain_lack(node, why))
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
