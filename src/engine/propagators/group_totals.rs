//! Bounds on what the weights of a node's group add up to. A size is the case of weights of 1.
//!
//! A group has at least its sure piece, and at most its possible one. Two pieces that would be too much together stay
//! apart, and a piece that must grow takes its only way out.

mod reasons;
mod statement;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use statement::{ANY_TOTAL, Interval, Load, Statement, reason_of};

use super::flood::{Flood, Passage, vars_of};
use crate::engine::{Conflict, Constraint, Cost, Explanation, Pruned, Store};
use crate::model::ir::{Gauge, NodeWeight, Totals};
use crate::model::{Exit, Literal, NodeId, Set, Var, set};

#[derive(Clone)]
pub struct GroupTotals {
    statement: Arc<Statement>,
    sure: Flood,
    possible: Flood,
    /// Room for the load of each node and of each sure piece, the most that each possible piece weighs, and what follows.
    own: Vec<Load>,
    loads: Vec<Load>,
    most: Vec<i64>,
    due: Vec<Literal>,
}

impl GroupTotals {
    pub fn new(Totals { graph, weights, gauges: listed }: Totals) -> Self {
        let mut gauges = vec![SmallVec::new(); weights.len()];
        let mut says: Vec<(Literal, NodeId)> = graph.nodes.iter().copied().zip(0..).collect();
        says.extend(graph.joins.iter().flat_map(|join| join.ends.map(|end| (join.holds, end))));
        for (node, gauge) in listed {
            gauges[node as usize].push(gauge);
            says.push((reason_of(gauge, Interval { low: 1, high: 1 }), node));
        }
        for (weight, node) in weights.iter().zip(0..) {
            if let &NodeWeight::Varying(var, _) = weight {
                says.push((Literal { var, values: 1 }, node));
            }
        }
        let mut nodes_of = FxHashMap::<Var, SmallVec<_>>::default();
        for &(literal, node) in says.iter().filter(|(literal, _)| !literal.is_fixed()) {
            nodes_of.entry(literal.var).or_default().push(node);
        }
        let vars = vars_of(says.into_iter().map(|(literal, _)| literal));
        let (sure, possible) = (Flood::new(&graph), Flood::new(&graph));
        let meet = |all: Interval, gauge: &Gauge| match *gauge {
            Gauge::Bounds { condition: Literal::TRUE, low, high } => Some(all.meet(Interval { low, high })),
            _ => None,
        };
        let steady: Vec<Option<Interval>> =
            gauges.iter().map(|own: &SmallVec<[Gauge; 1]>| own.iter().try_fold(ANY_TOTAL, meet)).collect();
        let (mut own, mut varying) = (vec![Load::NOTHING; weights.len()], Vec::new());
        for node in graph.ids() {
            match (&weights[node as usize], steady[node as usize]) {
                (&NodeWeight::Fixed(weight), Some(allowed)) => {
                    own[node as usize] = Load { weight: Interval { low: weight, high: weight }, allowed }
                }
                _ => varying.push(node),
            }
        }
        let statement = Arc::new(Statement { graph, weights, gauges, steady, varying, vars, nodes_of });
        let (loads, most, due) = Default::default();
        Self { statement, sure, possible, own, loads, most, due }
    }

    fn measure(&mut self, domains: &[Set]) {
        let Self { statement, sure, possible, own, loads, most, .. } = self;
        statement.varying.iter().for_each(|&node| own[node as usize] = statement.load(node, domains));
        sure.fill(&statement.graph, Passage::Sure, domains);
        possible.clear();
        let load = |nodes: &[NodeId]| nodes.iter().fold(Load::NOTHING, |load, &node| load.with(own[node as usize]));
        loads.clear();
        loads.extend((0..sure.count()).map(|piece| load(sure.nodes(piece))));
        most.clear();
    }

    /// The most that a node's group can weigh, or any amount that is `enough`.
    fn most_of(&mut self, node: NodeId, enough: i64, domains: &[Set]) -> i64 {
        let sure = self.sure.piece(node).map_or(0, |piece| self.loads[piece].weight.high);
        if sure >= enough {
            return sure;
        }
        let Some(piece) = self.possible.spread(&self.statement.graph, node, Passage::Possible, domains) else {
            return 0;
        };
        if piece == self.most.len() {
            self.most.push(self.possible.nodes(piece).iter().map(|&node| self.own[node as usize].weight.high).sum());
        }
        self.most[piece]
    }

    /// Holds each gauge of a node to what its group can total.
    fn read_gauges(&mut self, node: NodeId, domains: &[Set]) -> Pruned {
        let wanted = |gauge: &Gauge| match *gauge {
            Gauge::Bounds { low, .. } => low,
            Gauge::Counter { var, .. } => set::highest(domains[var]) as i64,
        };
        let enough = self.statement.gauges[node as usize].iter().map(wanted).max().unwrap_or(0);
        let most = self.most_of(node, enough, domains);
        let load = self.sure.piece(node).map_or(Load::NOTHING, |piece| self.loads[piece]);
        let total = Interval { low: load.weight.low, high: most }.meet(load.allowed);
        let asked = self.own[node as usize].allowed;
        if asked.low > most || asked.high < 0 || load.is_too_much() {
            return Err(Conflict);
        }
        for &gauge in &self.statement.gauges[node as usize] {
            match gauge {
                Gauge::Bounds { condition, low, high } if low > total.high || high < total.low => {
                    self.due.push(!condition)
                }
                Gauge::Bounds { .. } => {}
                // The two ends go apart, for they have different reasons.
                Gauge::Counter { var, cap } => {
                    let ends = [set::between(total.low.min(cap), cap), set::between(0, total.high)];
                    self.due.extend(
                        ends.map(|values| Literal { var, values }).into_iter().filter(|it| !it.is_true(domains)),
                    );
                }
            }
        }
        if asked.low > 0 && self.sure.piece(node).is_none() {
            self.due.push(self.statement.graph.node(node));
        }
        Ok(())
    }

    /// Closes an open node if it would be too much with the pieces that it would join.
    fn try_node(&mut self, node: NodeId, domains: &[Set]) {
        let graph = &self.statement.graph;
        let (mut load, mut joined) = (self.own[node as usize], SmallVec::<[usize; 4]>::new());
        for &exit in graph.exits(node).iter().filter(|&&exit| graph.holds(exit).is_true(domains)) {
            if let Some(piece) = self.sure.piece(exit.to).filter(|piece| !joined.contains(piece)) {
                joined.push(piece);
                load = load.with(self.loads[piece]);
            }
        }
        if load.is_too_much() {
            self.due.push(!graph.node(node));
        }
    }

    /// No piece weighs or wants more than `greatest`.
    fn try_piece(&mut self, piece: usize, greatest: i64, domains: &[Set]) -> Pruned {
        let (load, start) = (self.loads[piece], self.sure.nodes(piece)[0]);
        if load.is_too_much() {
            return Err(Conflict);
        }
        let graph = &self.statement.graph;
        let (mut way_out, mut has_more_ways): (Option<Exit>, bool) = (None, false);
        let (mut has_one_target, mut heaviest_beside) = (true, 0);
        let is_hungry = load.weight.high < load.allowed.low;
        // Of two pieces that are too much together, one is near its ceiling.
        if !is_hungry && load.weight.high.max(load.weight.low + greatest) <= load.allowed.high {
            return Ok(());
        }
        for &node in self.sure.nodes(piece) {
            let own = self.own[node as usize].weight;
            let room = load.allowed.high - (load.weight.low - own.low);
            if own.high > room {
                self.due.extend(self.statement.weighs(node, |weight| weight <= room));
            }
            for &exit in graph.exits(node) {
                let (join, other) = (graph.holds(exit), self.sure.piece(exit.to));
                if other == Some(piece) || join.is_false(domains) || graph.node(exit.to).is_false(domains) {
                    continue;
                }
                if other.is_some_and(|other| load.with(self.loads[other]).is_too_much()) {
                    self.due.push(!join);
                }
                heaviest_beside = heaviest_beside.max(self.own[exit.to as usize].weight.high);
                has_more_ways |= way_out.is_some();
                has_one_target &= way_out.get_or_insert(exit).to == exit.to;
            }
        }
        if let Some(exit) = way_out.filter(|_| is_hungry && has_one_target) {
            self.due.push(graph.node(exit.to));
            if !has_more_ways {
                self.due.push(graph.holds(exit));
            }
        }
        let needed = load.allowed.low;
        let is_starved = load.weight.high + heaviest_beside < needed && self.most_of(start, needed, domains) < needed;
        if is_starved { Err(Conflict) } else { Ok(()) }
    }
}

impl Constraint for GroupTotals {
    fn scope(&self) -> &[Var] {
        &self.statement.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let domains = store.domains();
        self.measure(domains);
        self.due.clear();
        for node in self.statement.graph.ids() {
            let is_sure = self.sure.piece(node).is_some();
            if self.statement.steady[node as usize].is_none()
                || !(is_sure || self.statement.gauges[node as usize].is_empty())
            {
                self.read_gauges(node, domains)?;
            }
            if !is_sure && !self.statement.graph.node(node).is_false(domains) {
                self.try_node(node, domains);
            }
        }
        let greatest = self.loads.iter().map(|load| load.weight.low.max(load.allowed.low)).max().unwrap_or(0);
        (0..self.sure.count()).try_for_each(|piece| self.try_piece(piece, greatest, domains))?;
        self.due.iter().try_for_each(|literal| store.keep(literal.var, literal.values))
    }

    /// It looks first where the assumed variable is, since a fault is most often there.
    fn explain(&mut self, why: &mut Explanation) -> bool {
        let statement = Arc::clone(&self.statement);
        let own = why.assumed.and_then(|var| statement.nodes_of.get(&var)).map_or(&[][..], |nodes| nodes);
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
