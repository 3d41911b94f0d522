//! Comparisons of the totals of groups.

use std::collections::BTreeMap;

use crate::model::ir::{Gauge, Ir, NodeWeight, Totals};
use crate::model::narrow::{to_index, to_u32};
use crate::model::terms::{Formula, Group, NetworkId, Number, Truth, WeightsId};
use crate::model::{Literal, NodeId, Values, Var, set};
use crate::solve::compile::lower::Lowering;

/// Past its cap, a counter tells totals apart no more, and leaves that to a judge.
const MIN_CAP: i64 = 12;
const MAX_CAP: i64 = set::MAX_VALUES as i64 - 1;

/// All that is asked of the groups of one network, by one set of weights.
pub struct Meter {
    weights: Vec<NodeWeight>,
    gauges: Vec<(NodeId, Gauge)>,
    counters: BTreeMap<NodeId, Var>,
    cap: i64,
}

impl Lowering<'_> {
    pub fn as_total(&self, number: Number) -> Option<(Group, WeightsId)> {
        if let &Formula::Total(group, weights) = self.terms.formula(number)? { Some((group, weights)) } else { None }
    }

    /// The same comparison, if it has totals that labels can give.
    pub fn by_labels(&mut self, number: Number, bound: i64, is_exact: bool) -> Option<Truth> {
        let old = self.terms.multiples(number);
        let new: Vec<_> =
            old.iter().map(|&(part, times)| (self.total_by_labels(part).unwrap_or(part), times)).collect();
        (new[..] != old[..]).then(|| self.terms.compare(&new, bound, is_exact))
    }

    fn total_by_labels(&mut self, number: Number) -> Option<Number> {
        let (group @ Group { network, anchor: node }, weights) = self.as_total(number)?;
        let parts: Vec<(Truth, i64)> = if let Some(weighted) = self.survey.labelled.get(&(network, weights)).cloned() {
            weighted
                .into_iter()
                .map(|(anchor, weight)| (self.members(Group { network, anchor })[node as usize], weight))
                .collect()
        } else if self.survey.anchors.contains(&group) && weights == self.terms.ones(network) {
            self.members(group).iter().map(|&is_member| (is_member, 1)).collect()
        } else {
            return None;
        };
        let parts: Vec<_> = parts.into_iter().map(|(truth, weight)| (self.terms.indicator(truth), weight)).collect();
        Some(self.terms.sum(&parts))
    }

    /// Posts a comparison that has totals among its parts, with at most one excuse.
    pub fn compare_totals(&mut self, truth: Truth, number: Number, bound: i64, is_exact: bool, excuses: &[Literal]) {
        let (mut parts, is_asserted) = (self.terms.multiples(number), matches!(truth, Truth::Fact(_, true)));
        let totals: Vec<_> = parts.iter().filter_map(|&(part, _)| self.as_total(part)).collect();
        if !totals.iter().all(|&(group, weights)| self.meter(group.network, weights).is_some()) {
            return self.judge(truth, excuses);
        } else if let Some((group, weights)) = self.as_total(number).filter(|_| is_asserted || !is_exact) {
            let (low, high) =
                if is_asserted { (if is_exact { bound } else { 0 }, bound) } else { (bound + 1, i64::MAX) };
            let gauge = Gauge::Bounds { condition: self.unless(excuses), low, high };
            return self.meter(group.network, weights).into_iter().for_each(|it| it.gauges.push((group.anchor, gauge)));
        }
        let reach = |&(part, times): &(Number, i64)| {
            let (low, high) = self.terms.bounds(part);
            low.abs().max(high.abs()).saturating_mul(times.abs())
        };
        let rest = parts
            .iter()
            .filter(|(part, _)| self.as_total(*part).is_none())
            .map(reach)
            .fold(bound.abs(), i64::saturating_add);
        let mut are_counted = Vec::new();
        for (part, _) in &mut parts {
            let Some((counter, cap)) = self.counter_of(*part) else { continue };
            // A total that outweighs all the rest compares as the cap does.
            if self.terms.bounds(*part).1 > cap && (totals.len() > 1 || rest >= cap) {
                are_counted.push(self.terms.at_most(counter, 1, Number::Fixed(cap)));
            }
            *part = counter;
        }
        let (same, are_counted) = (self.terms.compare(&parts, bound, is_exact), self.terms.all(&are_counted));
        let holds = self.terms.implies(are_counted, if is_asserted { same } else { self.terms.not(same) });
        self.require(holds, excuses);
        if are_counted != Truth::Fixed(true) {
            let is_counted = self.exact_literal(are_counted);
            self.judge(truth, &[excuses, &[is_counted]].concat());
        }
    }

    /// A variable that is the total up to a cap, and that cap.
    fn counter_of(&mut self, total: Number) -> Option<(Number, i64)> {
        let (group, weights) = self.as_total(total)?;
        let meter = self.meter(group.network, weights)?;
        let (cap, known) = (meter.cap, meter.counters.get(&group.anchor).copied());
        let var = known.unwrap_or_else(|| self.terms.new_var(Values::new((0..=cap).collect())) as Var);
        let meter = self.meter(group.network, weights)?;
        if meter.counters.insert(group.anchor, var).is_none() {
            meter.gauges.push((group.anchor, Gauge::Counter { var, cap }));
        }
        Some((Number::Var(to_u32(var)), cap))
    }

    fn meter(&mut self, network: NetworkId, weights: WeightsId) -> Option<&mut Meter> {
        if !self.networks.meters.contains_key(&(network, weights)) {
            let meter = self.new_meter(network, weights);
            self.networks.meters.insert((network, weights), meter);
        }
        self.networks.meters.get_mut(&(network, weights))?.as_mut()
    }

    fn new_meter(&mut self, network: NetworkId, id: WeightsId) -> Option<Meter> {
        (!self.terms.has_negative_weights(id)).then_some(())?;
        self.graph_of(network);
        let numbers = self.terms.weights(id).clone();
        let weight = |&number: &Number| {
            let narrow = self.narrow(number);
            match *self.terms.extent(narrow).scope.vars()? {
                [] => Some(NodeWeight::Fixed(self.terms.bounds(narrow).0)),
                [var] => {
                    let amount = |value: usize| self.terms.evaluator(|_| value).number(narrow).max(0);
                    Some(NodeWeight::Varying(var as Var, (0..self.terms.values(var).len()).map(amount).collect()))
                }
                _ => None,
            }
        };
        let weights = numbers.iter().map(weight).collect::<Option<_>>()?;
        let limits = self.survey.limits.get(&(network, id)).into_iter().flat_map(BTreeMap::values);
        let stated = limits.map(|limit| limit.low).chain([self.puzzle.values.greatest()]).max().unwrap_or(0);
        let most = numbers.iter().map(|&number| self.terms.bounds(number).1).fold(0, i64::saturating_add);
        let cap = if most <= MAX_CAP { most.max(2) } else { (stated + 1).clamp(MIN_CAP, MAX_CAP) };
        Some(Meter { weights, gauges: Vec::new(), counters: BTreeMap::new(), cap })
    }

    pub(super) fn post_meters(&mut self) {
        for ((network, _), meter) in std::mem::take(&mut self.networks.meters) {
            let Some(Meter { weights, gauges, counters, cap }) = meter else { continue };
            let graph = self.graph_of(network);
            for (&node, &var) in &counters {
                for &exit in graph.exits(node) {
                    let Some(&other) = counters.get(&exit.to) else { continue };
                    let are_apart = [!graph.node(node), !graph.holds(exit), !graph.node(exit.to)];
                    for values in (0..=to_index(cap)).map(set::only) {
                        self.clause(&are_apart, [!Literal { var, values }, Literal { var: other, values }]);
                    }
                }
            }
            self.output.push(Ir::Totals(Box::new(Totals { graph, weights, gauges })));
        }
    }
}
