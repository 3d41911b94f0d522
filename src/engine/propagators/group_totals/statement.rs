//! What is asked of the totals of a graph's groups, and what one node adds to its group.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::engine::propagators::flood::vars_of;
use crate::model::ir::{Gauge, NodeWeight, Totals};
use crate::model::{Graph, Literal, NodeId, Set, Var, set};

/// From one number to another, with both.
#[derive(Clone, Copy)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

const ANY_TOTAL: Interval = Interval { low: 0, high: i64::MAX };

impl Interval {
    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}

/// What some nodes weigh, and what their gauges allow their group.
#[derive(Clone, Copy)]
pub struct Load {
    pub weight: Interval,
    pub allowed: Interval,
}

impl Load {
    pub const NOTHING: Self = Self { weight: Interval { low: 0, high: 0 }, allowed: ANY_TOTAL };

    pub fn with(self, other: Self) -> Self {
        let weight = Interval { low: self.weight.low + other.weight.low, high: self.weight.high + other.weight.high };
        Self { weight, allowed: self.allowed.meet(other.allowed) }
    }

    /// Whether no group can hold all of these nodes.
    pub fn is_too_much(self) -> bool {
        self.weight.low.max(self.allowed.low) > self.allowed.high
    }
}

/// What does not change in a search.
pub struct Statement {
    pub graph: Arc<Graph<Literal>>,
    pub weights: Vec<NodeWeight>,
    pub gauges: Vec<SmallVec<[Gauge; 1]>>,
    /// What the gauges of each node allow, where that never changes.
    pub steady: Vec<Option<Interval>>,
    /// The greatest total that any gauge may call for.
    pub most_wanted: i64,
    /// They ascend.
    pub vars: Vec<Var>,
    /// For each of them, the nodes at which it has a say.
    pub nodes_of_each: Vec<SmallVec<[NodeId; 2]>>,
}

fn allowed_by(gauge: Gauge, domains: &[Set]) -> Interval {
    match gauge {
        Gauge::Bounds { condition, low, high } if condition.is_true(domains) => Interval { low, high },
        Gauge::Bounds { .. } => ANY_TOTAL,
        Gauge::Counter { var, cap } => {
            let (low, high) = (set::lowest(domains[var]) as i64, set::highest(domains[var]) as i64);
            Interval { low, high: if high == cap { i64::MAX } else { high } }
        }
    }
}

/// A true literal by which the gauge keeps a total at or above `low`, or else at or below `high`.
pub fn reason_of(gauge: Gauge, Interval { low, high }: Interval) -> Literal {
    match gauge {
        Gauge::Bounds { condition, .. } => condition,
        Gauge::Counter { var, cap } => {
            Literal { var, values: set::between(low, if high == i64::MAX { cap } else { high.min(cap - 1) }) }
        }
    }
}

impl Statement {
    pub fn new(Totals { graph, weights, gauges: listed }: Totals) -> Self {
        let mut says: Vec<(Literal, NodeId)> = graph.nodes.iter().copied().zip(0..).collect();
        says.extend(graph.joins.iter().flat_map(|join| join.ends.map(|end| (join.holds, end))));
        let (mut gauges, mut most_wanted) = (vec![SmallVec::new(); weights.len()], 0);
        for (node, gauge) in listed {
            gauges[node as usize].push(gauge);
            says.push((reason_of(gauge, Interval { low: 1, high: 1 }), node));
            let (Gauge::Bounds { low: wanted, .. } | Gauge::Counter { cap: wanted, .. }) = gauge;
            most_wanted = wanted.max(most_wanted);
        }
        for (weight, node) in weights.iter().zip(0..) {
            if let &NodeWeight::Varying(var, _) = weight {
                says.push((Literal { var, values: 1 }, node));
            }
        }
        for node in graph.ids().filter(|&node| !graph.node(node).is_fixed()) {
            says.extend(graph.exits(node).iter().map(|exit| (graph.node(node), exit.to)));
        }
        says.retain(|(literal, _)| !literal.is_fixed());
        says.sort_by_key(|(literal, _)| literal.var);
        let vars = vars_of(says.iter().map(|&(literal, _)| literal));
        let of_each_var = says.chunk_by(|(a, _), (b, _)| a.var == b.var);
        let nodes_of_each = of_each_var.map(|own| own.iter().map(|&(_, node)| node).collect()).collect();
        let meet = |all: Interval, gauge: &Gauge| match *gauge {
            Gauge::Bounds { condition: Literal::TRUE, low, high } => Some(all.meet(Interval { low, high })),
            _ => None,
        };
        let steady = gauges.iter().map(|own: &SmallVec<[Gauge; 1]>| own.iter().try_fold(ANY_TOTAL, meet)).collect();
        Self { graph, weights, gauges, steady, most_wanted, vars, nodes_of_each }
    }

    /// The nodes at which a variable has a say. A node's own variable also has a say at the node's neighbours.
    pub fn nodes_of(&self, var: Var) -> &[NodeId] {
        self.vars.binary_search(&var).map_or(&[], |position| &self.nodes_of_each[position])
    }

    #[inline(always)]
    pub fn weight(&self, node: NodeId, domains: &[Set]) -> Interval {
        match self.weights[node as usize] {
            NodeWeight::Fixed(weight) => Interval { low: weight, high: weight },
            NodeWeight::Varying(var, ref amounts) if amounts.len() == 2 => {
                let [a, b] = [set::lowest(domains[var]), set::highest(domains[var])].map(|value| amounts[value]);
                Interval { low: a.min(b), high: a.max(b) }
            }
            NodeWeight::Varying(var, ref amounts) => {
                let amounts = set::members(domains[var]).map(|value| amounts[value]);
                Interval { low: amounts.clone().min().unwrap_or(0), high: amounts.max().unwrap_or(0) }
            }
        }
    }

    /// That a node's weight passes a test.
    pub fn weighs(&self, node: NodeId, test: impl Fn(i64) -> bool) -> Option<Literal> {
        let NodeWeight::Varying(var, amounts) = &self.weights[node as usize] else { return None };
        Some(Literal { var: *var, values: set::positions(amounts.iter(), |&amount| test(amount)) })
    }

    #[inline(always)]
    pub fn load(&self, node: NodeId, domains: &[Set]) -> Load {
        let allowed = self.steady[node as usize].unwrap_or_else(|| {
            self.gauges[node as usize].iter().fold(ANY_TOTAL, |all, &it| all.meet(allowed_by(it, domains)))
        });
        Load { weight: self.weight(node, domains), allowed }
    }

    pub fn gauge_that(&self, node: NodeId, domains: &[Set], test: impl Fn(Interval) -> bool) -> Option<Gauge> {
        self.gauges[node as usize].iter().copied().find(|&gauge| test(allowed_by(gauge, domains)))
    }
}
