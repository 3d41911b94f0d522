//! What a term is worth once every variable has a value.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fact, Formula, Group, NetworkFact, NetworkId, Number, Part, Patch, Place, Terms, Truth};
use crate::model::{NodeId, Polyomino, Site};

/// Smaller terms are quicker to work out again than to remember.
const MIN_REMEMBERED_SIZE: u32 = 64;

pub struct Evaluator<'a, F> {
    pub(super) terms: &'a Terms,
    /// The index of each variable's value.
    index_of: F,
    known: FxHashMap<Part, i64>,
    /// Most evaluators ask for one at most, which is not worth keeping.
    has_asked_for_a_group: bool,
    /// Each under all of its members.
    groups: FxHashMap<Group, Rc<[NodeId]>>,
}

impl Terms {
    pub fn evaluator<F: Fn(u32) -> usize>(&self, index_of: F) -> Evaluator<'_, F> {
        Evaluator {
            terms: self,
            index_of,
            known: FxHashMap::default(),
            has_asked_for_a_group: false,
            groups: FxHashMap::default(),
        }
    }
}

impl<F: Fn(u32) -> usize> Evaluator<'_, F> {
    pub fn truth(&mut self, truth: Truth) -> bool {
        match truth {
            Truth::Fixed(holds) => holds,
            Truth::In(var, values) => values >> (self.index_of)(var) & 1 == 1,
            // Its groups are remembered, and there may be one such fact for every two cells.
            Truth::Fact(id, is_asserted) if matches!(self.terms.fact(id), Fact::Network(NetworkFact::Together(..))) => {
                self.fact(self.terms.fact(id)) == is_asserted
            }
            Truth::Fact(id, is_asserted) => {
                let holds = self.once(Part::Truth(Truth::Fact(id, true)), |this| this.fact(this.terms.fact(id)).into());
                (holds == 1) == is_asserted
            }
        }
    }

    pub fn number(&mut self, number: Number) -> i64 {
        match number {
            Number::Fixed(value) => value,
            Number::Var(var) => self.terms.values(var)[(self.index_of)(var)],
            Number::Formula(id) => {
                self.once(Part::Number(number), |this| this.formula(&this.terms.formulas[id as usize].0))
            }
        }
    }

    fn once(&mut self, part: Part, work_out: impl FnOnce(&mut Self) -> i64) -> i64 {
        if self.terms.part_extent(part).size < MIN_REMEMBERED_SIZE {
            return work_out(self);
        }
        self.known.get(&part).copied().unwrap_or_else(|| {
            let value = work_out(self);
            self.known.insert(part, value);
            value
        })
    }

    pub(super) fn fact(&mut self, fact: &Fact) -> bool {
        match fact {
            Fact::All(truths) => truths.iter().all(|&truth| self.truth(truth)),
            Fact::Equals(number, value) => self.number(*number) == *value,
            Fact::AtMost(number, value) => self.number(*number) <= *value,
            Fact::Distinct(numbers) => {
                let mut seen = FxHashSet::default();
                numbers.iter().all(|&number| seen.insert(self.number(number)))
            }
            Fact::DistinctAmong(members) => {
                let mut seen = FxHashSet::default();
                members.iter().all(|&(truth, number)| !self.truth(truth) || seen.insert(self.number(number)))
            }
            Fact::Accepts(automaton, state, inputs) => {
                let automaton = self.terms.automaton(*automaton);
                let last = inputs.iter().try_fold(*state, |state, &input| automaton.after(state, self.number(input)));
                last.is_some_and(|state| automaton.accepts[state as usize])
            }
            Fact::Connected(members) => {
                are_joined(members.iter().filter(|member| self.truth(member.1)).map(|member| member.0).collect())
            }
            Fact::Network(fact) => self.network_fact(fact),
        }
    }

    /// Ascending. It looks no further than the group's rim, so that what it has read explains its answer.
    pub(super) fn members(&mut self, group: Group) -> Rc<[NodeId]> {
        if let Some(known) = self.groups.get(&group) {
            return Rc::clone(known);
        }
        let mut members = self.terms.network(group.network).graph.within(group.anchor, usize::MAX, |it| self.truth(it));
        members.sort_unstable();
        let members: Rc<[NodeId]> = members.into();
        if self.has_asked_for_a_group {
            self.groups.reserve(self.terms.network(group.network).sites.len().saturating_sub(self.groups.len()));
            self.groups.extend(members.iter().map(|&anchor| (Group { anchor, ..group }, Rc::clone(&members))));
        }
        self.has_asked_for_a_group = true;
        members
    }

    fn cells(&mut self, patch: &Patch) -> Vec<Site> {
        match *patch {
            Patch::Listed(ref cells) => {
                cells.iter().filter(|(_, truth)| self.truth(*truth)).map(|(site, _)| *site).collect()
            }
            Patch::Group(group) => {
                self.members(group).iter().map(|&it| self.terms.network(group.network).site(it)).collect()
            }
        }
    }

    pub(super) fn degrees(&mut self, network: NetworkId) -> Vec<usize> {
        let graph = &self.terms.network(network).graph;
        graph
            .ids()
            .map(|node| graph.exits(node).iter().filter(|&&exit| self.truth(graph.holds(exit))).count())
            .collect()
    }

    fn are_together(&mut self, network: NetworkId, nodes: &[NodeId]) -> bool {
        let members = nodes.first().map(|&anchor| self.members(Group { network, anchor })).unwrap_or_default();
        nodes.iter().all(|node| members.binary_search(node).is_ok())
    }

    fn network_fact(&mut self, fact: &NetworkFact) -> bool {
        match *fact {
            NetworkFact::Together(network, nodes) => self.are_together(network, &nodes),
            NetworkFact::IsFirst(group) => self.members(group).first() == Some(&group.anchor),
            NetworkFact::Rectangle(group) => {
                let cells = self.cells(&Patch::Group(group));
                // A group has a cell in each line between its first and its last.
                let span = |line: fn(&Site) -> u16| {
                    Some(usize::from(cells.iter().map(line).max()? - cells.iter().map(line).min()?) / 2 + 1)
                };
                span(|site| site.down).zip(span(|site| site.across)).is_some_and(|(a, b)| a * b == cells.len())
            }
            NetworkFact::Joined(network, ref wanted) => {
                let nodes: Vec<NodeId> =
                    (0..).zip(&**wanted).filter(|(_, it)| self.truth(**it)).map(|(node, _)| node).collect();
                self.are_together(network, &nodes)
            }
            NetworkFact::Loop(network) => {
                let degrees = self.degrees(network);
                let visited: Vec<NodeId> =
                    (0..).zip(&degrees).filter(|(_, it)| **it > 0).map(|(node, _)| node).collect();
                let is_even = degrees.iter().all(|degree| [0, 2].contains(degree));
                !visited.is_empty() && is_even && self.are_together(network, &visited)
            }
            NetworkFact::Acyclic(network) => {
                let degrees = self.degrees(network);
                let (mut is_met, mut groups) = (vec![false; degrees.len()], 0);
                for anchor in self.terms.network(network).graph.ids() {
                    if !is_met[anchor as usize] {
                        groups += 1;
                        self.members(Group { network, anchor }).iter().for_each(|&it| is_met[it as usize] = true);
                    }
                }
                degrees.iter().sum::<usize>() / 2 + groups == degrees.len()
            }
            NetworkFact::SameShape([ref a, ref b]) => Polyomino::of(&self.cells(a)) == Polyomino::of(&self.cells(b)),
        }
    }

    pub(super) fn formula(&mut self, formula: &Formula) -> i64 {
        match formula {
            Formula::Lookup(var, table) => table[(self.index_of)(*var)],
            Formula::Sum(constant, parts) => {
                parts.iter().fold(*constant, |sum, &(it, times)| sum + times * self.number(it))
            }
            Formula::Indicator(truth) => self.truth(*truth).into(),
            Formula::Product(a, b) => self.number(*a) * self.number(*b),
            Formula::Quotient(a, b) => self.number(*a).div_euclid(self.number(*b)),
            Formula::Remainder(a, b) => self.number(*a).rem_euclid(self.number(*b)),
            Formula::Pick(cases) => cases.iter().find(|case| self.truth(case.0)).map_or(0, |case| self.number(case.1)),
            Formula::Greatest(numbers) => numbers.iter().map(|&number| self.number(number)).max().unwrap_or(0),
            Formula::Total(group, weights) => {
                let weights = self.terms.weights(*weights);
                self.members(*group).iter().map(|&node| self.number(weights[node as usize])).sum()
            }
        }
    }
}

fn are_joined(mut left: FxHashSet<Place>) -> bool {
    let count = left.len();
    left.iter().next().copied().is_none_or(|start| take_patch(start, &mut left).len() == count)
}

/// Takes out the places that shared sides lead to from `start`.
pub(super) fn take_patch(start: Place, left: &mut FxHashSet<Place>) -> Vec<Place> {
    let (mut frontier, mut patch) = (vec![start], Vec::new());
    while let Some((row, column)) = frontier.pop() {
        if left.remove(&(row, column)) {
            patch.push((row, column));
            frontier.extend([
                (row.wrapping_sub(1), column),
                (row + 1, column),
                (row, column.wrapping_sub(1)),
                (row, column + 1),
            ]);
        }
    }
    patch
}
