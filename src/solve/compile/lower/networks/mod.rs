//! Lowers the terms about networks: groups and their totals, loops and shapes.
//!
//! Whatever has no constraint of its own is left to a judge, which only evaluates it.

mod loops;
mod members;
mod shapes;
mod survey;
mod totals;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::model::ir::{Evaluated, Ir, Vertex};
use crate::model::narrow::to_u32;
use crate::model::terms::{Group, NetworkFact, NetworkId, Number, Patch, Truth, WeightsId};
use crate::model::{Graph, Literal, NodeId, Polyomino};
pub use survey::Survey;

/// What has been made for networks so far.
#[derive(Default)]
pub struct NetworkHelpers {
    graphs: FxHashMap<NetworkId, Arc<Graph<Literal>>>,
    /// `None` where the weights suit no propagator.
    meters: BTreeMap<(NetworkId, WeightsId), Option<totals::Meter>>,
    /// For some groups, whether each node is in it.
    members: FxHashMap<Group, Rc<[Truth]>>,
    firsts: FxHashMap<NetworkId, Vec<Truth>>,
    /// A number for the shape of each patch that has few, and the numbers that shapes go by.
    classes: FxHashMap<Patch, Option<Number>>,
    class_numbers: FxHashMap<Polyomino, i64>,
    /// Whether each set of nodes that has been asked about is a group.
    placements: FxHashMap<(NetworkId, Vec<NodeId>), Literal>,
    judged: Vec<(Literal, Truth)>,
}

impl Lowering<'_> {
    /// Posts what is gathered until the last condition is lowered.
    pub fn finish_networks(&mut self) {
        self.post_meters();
        let cases = std::mem::take(&mut self.networks.judged);
        if !cases.is_empty() {
            self.output.push(Ir::Evaluated(Evaluated { terms: Arc::new(self.terms.clone()), cases }));
        }
    }

    /// The same fact in simpler terms, if it has any.
    pub(super) fn restate_network(&mut self, fact: &NetworkFact) -> Option<Truth> {
        match *fact {
            NetworkFact::Together(network, ends) => Some(self.membership(network, ends)),
            NetworkFact::IsFirst(group) => Some(self.is_first(group)),
            NetworkFact::Rectangle(group) => Some(self.is_rectangle(group)),
            NetworkFact::Loop(network) => Some(self.loop_by_definition(network)),
            NetworkFact::SameShape([ref a, ref b]) => {
                let (a, b) = (self.class_of(a)?, self.class_of(b)?);
                Some(self.terms.equal(a, b))
            }
            NetworkFact::Joined(..) | NetworkFact::Acyclic(_) => None,
        }
    }

    /// For a fact that `restate_network` leaves, with at most one excuse.
    pub(super) fn post_network_fact(&mut self, fact: &NetworkFact, truth: Truth, excuses: &[Literal]) {
        let is_asserted = matches!(truth, Truth::Fact(_, true));
        let ir = match *fact {
            NetworkFact::Joined(network, ref wanted) => {
                let wanted: Vec<Literal> = wanted.iter().map(|&truth| self.exact_literal(truth)).collect();
                let graph = self.graph_of(network);
                Ir::Connected { is_asserted, places: vertices(&graph, &graph.nodes, &wanted) }
            }
            NetworkFact::Acyclic(network) if is_asserted => Ir::Acyclic(self.graph_of(network)),
            NetworkFact::SameShape([ref a, ref b]) if is_asserted => {
                let (a, b) = (self.size_of(a), self.size_of(b));
                let are_as_large = self.terms.equal(a, b);
                self.require(are_as_large, excuses);
                return self.judge(truth, excuses);
            }
            _ => return self.judge(truth, excuses),
        };
        self.emit(ir, excuses);
    }

    fn judge(&mut self, truth: Truth, excuses: &[Literal]) {
        let condition = self.unless(excuses);
        self.networks.judged.push((condition, truth));
    }

    /// A literal that is true wherever all the excuses are false.
    fn unless(&mut self, excuses: &[Literal]) -> Literal {
        match *excuses {
            [] => Literal::TRUE,
            [excuse] => !excuse,
            _ => {
                let helper = self.new_bit();
                self.clause(excuses, [helper]);
                helper
            }
        }
    }

    fn as_truth(&self, literal: Literal) -> Truth {
        self.terms.within(to_u32(literal.var), literal.values)
    }

    fn graph_of(&mut self, id: NetworkId) -> Arc<Graph<Literal>> {
        if let Some(graph) = self.networks.graphs.get(&id) {
            return Arc::clone(graph);
        }
        let graph = Arc::new(Arc::clone(self.terms.network(id)).graph.map(|truth| self.exact_literal(truth)));
        Arc::clone(self.networks.graphs.entry(id).or_insert(graph))
    }

    fn is_first(&mut self, Group { network, anchor }: Group) -> Truth {
        if !self.networks.firsts.contains_key(&network) {
            let graph = self.graph_of(network);
            let firsts: Vec<Literal> = graph.ids().map(|_| self.new_bit()).collect();
            for (node, &is_first) in graph.ids().zip(&firsts) {
                self.clause(&[!is_first], [graph.node(node)]);
                for &exit in graph.exits(node).iter().filter(|exit| exit.to < node) {
                    self.clause(&[!is_first], [!graph.holds(exit), !graph.node(exit.to)]);
                }
            }
            self.networks.firsts.insert(network, firsts.iter().map(|&literal| self.as_truth(literal)).collect());
            self.output.push(Ir::Firsts { graph, firsts });
        }
        self.networks.firsts[&network][anchor as usize]
    }

    fn is_rectangle(&mut self, group: Group) -> Truth {
        let has_members = self.terms.has_members(group);
        if self.survey.rectangular.contains(&group.network) {
            return has_members;
        }
        let nodes = self.terms.network(group.network).graph.ids();
        let dent = |node| {
            let is_dented = self.terms.is_dented(group.network, node);
            self.terms.indicator(is_dented)
        };
        let dents = nodes.map(dent).collect();
        let weights = self.terms.store_weights(dents);
        let total = self.terms.total(group, weights);
        let has_none = self.terms.at_most(total, 0, Number::Fixed(0));
        self.terms.and(has_members, has_none)
    }
}

/// A vertex for each node that may be passable, and one more for each join that may not hold.
fn vertices(graph: &Graph<Literal>, passable: &[Literal], wanted: &[Literal]) -> Vec<Vertex> {
    let (mut vertices, mut index_of) = (Vec::new(), vec![None; passable.len()]);
    for (node, (&is_passable, &is_wanted)) in passable.iter().zip(wanted).enumerate() {
        if is_passable != Literal::FALSE {
            index_of[node] = Some(to_u32(vertices.len()));
            vertices.push(Vertex { is_passable, is_wanted, sides: Default::default() });
        }
    }
    for join in graph.joins.iter().filter(|join| join.holds != Literal::FALSE) {
        let [Some(a), Some(b)] = join.ends.map(|end| index_of[end as usize]) else { continue };
        let middle = (join.holds != Literal::TRUE).then(|| to_u32(vertices.len()));
        if middle.is_some() {
            vertices.push(Vertex { is_passable: join.holds, is_wanted: Literal::FALSE, sides: [a, b][..].into() });
        }
        vertices[a as usize].sides.push(middle.unwrap_or(b));
        vertices[b as usize].sides.push(middle.unwrap_or(a));
    }
    vertices
}
