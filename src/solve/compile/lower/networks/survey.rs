//! What the conditions say outright about groups. That bounds how far one can reach, and what shapes it can have.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::narrow::to_index;
use crate::model::terms::{FALSE, Fact, Formula, Group, NetworkFact, NetworkId, Number, TRUE, Truth, WeightsId};
use crate::model::{NodeId, Set};
use crate::solve::compile::lower::Lowering;

/// The helpers that the labels of one network may take.
const MAX_LABELLED_NODES: usize = 400_000;

/// The least and the most that a group totals, if it has members.
#[derive(Clone, Copy)]
pub struct Limit {
    pub low: i64,
    pub high: i64,
}

#[derive(Default)]
pub struct Survey {
    /// The values that conditions on single variables leave them.
    units: FxHashMap<u32, Set>,
    pub(super) conditions: FxHashSet<Truth>,
    pub(super) limits: BTreeMap<(NetworkId, WeightsId), BTreeMap<NodeId, Limit>>,
    pub(super) sizes: FxHashMap<Group, Limit>,
    rectangles: BTreeMap<NetworkId, FxHashSet<NodeId>>,
    /// The networks whose every group is a rectangle.
    pub(super) rectangular: FxHashSet<NetworkId>,
    /// Weights that lie on a few anchors of bounded or much mentioned groups, and those anchors. Each gets a truth for each node in reach.
    pub(super) labelled: FxHashMap<(NetworkId, WeightsId), Vec<(NodeId, i64)>>,
    pub(super) anchors: FxHashSet<Group>,
    /// The pairs of nodes that are in different groups, the lesser first.
    apart: FxHashSet<(NetworkId, [NodeId; 2])>,
    /// How often each node is asked to be together with another.
    pub(super) mentions: FxHashMap<Group, usize>,
    /// Some truths, ascending, and how many of them hold.
    pub(super) counts: FxHashMap<Vec<Truth>, i64>,
}

impl Lowering<'_> {
    /// `conditions` must all hold.
    pub fn survey_networks(&mut self, conditions: &[Truth]) {
        if !self.terms.has_networks() {
            return;
        }
        for &condition in conditions {
            if let Truth::In(var, values) = condition {
                *self.survey.units.entry(var).or_insert(!0) &= values;
            }
        }
        self.survey.conditions = conditions.iter().copied().collect();
        let has_shapes = self.terms.facts().any(|fact| matches!(fact, Fact::Network(NetworkFact::SameShape(_))));
        for &condition in conditions {
            let condition = self.in_its_settled_case(condition);
            self.survey_condition(condition, TRUE);
            if has_shapes {
                self.survey_count(condition);
            }
        }
        self.count_mentions();
        self.settle_rectangles();
        self.choose_labels();
    }

    /// The same comparison, of the one case of a choice that the conditions on single variables pick.
    pub fn in_its_settled_case(&mut self, condition: Truth) -> Truth {
        let Truth::Fact(id, is_asserted) = condition else { return condition };
        let (&Fact::Equals(number, bound) | &Fact::AtMost(number, bound)) = self.terms.fact(id) else {
            return condition;
        };
        let Some(Formula::Pick(cases)) = self.terms.formula(number) else { return condition };
        let is_settled = |truth: Truth| matches!(truth, Truth::In(var, values) if self.survey.units.get(&var).is_some_and(|left| left & !values == 0));
        let Some(&(_, case)) = cases.iter().find(|&&(truth, _)| is_settled(truth)) else { return condition };
        let same = self.terms.compare(&[(case, 1)], bound, matches!(self.terms.fact(id), Fact::Equals(..)));
        if is_asserted { same } else { self.terms.not(same) }
    }

    /// The condition holds wherever `guard` does.
    fn survey_condition(&mut self, condition: Truth, guard: Truth) {
        let Truth::Fact(id, is_asserted) = condition else { return };
        let (number, limit) = match (self.terms.fact(id).clone(), is_asserted) {
            (Fact::All(parts), true) => return parts.iter().for_each(|&part| self.survey_condition(part, guard)),
            (Fact::All(parts), false) if guard == TRUE => {
                let (wide, local): (Vec<Truth>, Vec<Truth>) =
                    parts.iter().partition(|&&it| self.terms.is_about_networks(it));
                if let [denied] = wide[..] {
                    let guard = self.terms.all(&local);
                    self.survey_condition(self.terms.not(denied), guard);
                }
                return;
            }
            (Fact::Network(NetworkFact::Rectangle(group)), true)
                if [TRUE, self.terms.has_members(group)].contains(&guard) =>
            {
                self.survey.rectangles.entry(group.network).or_default().insert(group.anchor);
                return;
            }
            (Fact::Network(NetworkFact::Together(network, ends)), false) if guard == TRUE => {
                self.survey.apart.insert((network, ends));
                return;
            }
            (Fact::Equals(number, bound), true) => (number, Limit { low: bound, high: bound }),
            (Fact::AtMost(number, bound), true) => (number, Limit { low: 0, high: bound }),
            (Fact::AtMost(number, bound), false) => (number, Limit { low: bound + 1, high: i64::MAX }),
            _ => return,
        };
        let Some(&Formula::Total(group, weights)) = self.terms.formula(number) else { return };
        if [TRUE, self.terms.has_members(group)].contains(&guard) {
            let known =
                self.survey.limits.entry((group.network, weights)).or_default().entry(group.anchor).or_insert(limit);
            *known = Limit { low: known.low.max(limit.low), high: known.high.min(limit.high) };
        }
    }

    fn survey_count(&mut self, condition: Truth) {
        let Truth::Fact(id, true) = condition else { return };
        let &Fact::Equals(number, count) = self.terms.fact(id) else { return };
        let parts = self.terms.multiples(number);
        if parts.iter().all(|&(part, times)| times == 1 && self.terms.bounds(part) == (0, 1)) {
            let mut truths: Vec<Truth> =
                parts.iter().map(|&(part, _)| self.terms.equal(part, Number::Fixed(1))).collect();
            truths.sort_unstable();
            self.survey.counts.insert(truths, count);
        }
    }

    /// The nodes that a group may have, within so many joins of its anchor, as far as what is said outright shows.
    pub(super) fn reach_of(&self, Group { network, anchor }: Group, most_joins: usize) -> Vec<NodeId> {
        let may_hold = |truth: Truth| match truth {
            Truth::In(var, values) => self.survey.units.get(&var).is_none_or(|left| left & values != 0),
            _ => truth != FALSE,
        };
        let may_join = |node: NodeId| !self.survey.apart.contains(&(network, [node.min(anchor), node.max(anchor)]));
        self.terms.network(network).graph.within_among(anchor, most_joins, may_hold, may_join)
    }

    fn count_mentions(&mut self) {
        for fact in self.terms.facts() {
            if let &Fact::Network(NetworkFact::Together(network, ends)) = fact {
                ends.into_iter()
                    .for_each(|anchor| *self.survey.mentions.entry(Group { network, anchor }).or_default() += 1);
            }
        }
    }

    /// Where every group is a rectangle, it is enough that no cell is dented.
    fn settle_rectangles(&mut self) {
        for (network, anchors) in std::mem::take(&mut self.survey.rectangles) {
            let graph = &self.terms.network(network).graph;
            if graph.ids().all(|node| anchors.contains(&node) || graph.node(node) == FALSE) {
                for node in graph.ids() {
                    let is_dented = self.terms.is_dented(network, node);
                    self.require(self.terms.not(is_dented), &[]);
                }
                self.survey.rectangular.insert(network);
            }
        }
    }

    fn choose_labels(&mut self) {
        for (&(network, weights), limits) in &self.survey.limits {
            if self.terms.weights(weights).iter().all(|&weight| weight == Number::Fixed(1)) {
                self.survey.sizes.extend(limits.iter().map(|(&anchor, &limit)| (Group { network, anchor }, limit)));
            }
        }
        for &(network, weights) in self.survey.limits.keys() {
            let numbers = self.terms.weights(weights);
            let fixed = |(node, number): (NodeId, &Number)| {
                if let Number::Fixed(weight) = *number { Some((node, weight)) } else { None }
            };
            let Some(mut weighted) = (0..).zip(&**numbers).map(fixed).collect::<Option<Vec<_>>>() else { continue };
            weighted.retain(|&(_, weight)| weight != 0);
            let most = |&(anchor, _): &(NodeId, i64)| {
                self.survey
                    .sizes
                    .get(&Group { network, anchor })
                    .map_or(numbers.len(), |limit| to_index(limit.high).min(numbers.len()))
            };
            let bounded = weighted.iter().filter(|anchor| most(anchor) < numbers.len()).count();
            let cost: usize = weighted.iter().map(|anchor| (2 * most(anchor).pow(2)).min(numbers.len())).sum();
            // A group that most nodes in its reach are asked about has its truths anyway.
            let is_spelt_out = |&(anchor, _): &(NodeId, i64)| {
                let (group, mentions) = (Group { network, anchor }, &self.survey.mentions);
                // A node beside the anchor is asked about through its join.
                let asked = mentions.get(&group).unwrap_or(&0) + self.terms.network(network).graph.exits(anchor).len();
                !mentions.is_empty() && 2 * asked >= self.reach_of(group, usize::MAX).len()
            };
            let is_cheap =
                2 * weighted.len() <= numbers.len() && 2 * bounded >= weighted.len() && cost <= MAX_LABELLED_NODES;
            if is_cheap || weighted.iter().all(is_spelt_out) {
                self.survey.anchors.extend(weighted.iter().map(|&(anchor, _)| Group { network, anchor }));
                self.survey.labelled.insert((network, weights), weighted);
            }
        }
    }
}
