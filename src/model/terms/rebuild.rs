//! A term again, with some variables fixed or exchanged, or their values renamed.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Fact, Formula, Group, Network, NetworkFact, NetworkId, Number, Part, Patch, Terms, Truth, WeightsId};
use crate::model::{Set, set};

const MIN_REMEMBERED_SIZE: u32 = 12;

#[derive(Clone, Debug)]
pub enum Swap<'a> {
    /// A variable takes the value with this index.
    Fix(u32, usize),
    /// Each variable with one candidate takes it.
    FixSingles(&'a [Set]),
    /// In each of these variables, the value with one index stands for that with another.
    Rename(Range<u32>, &'a [usize]),
    /// Two variables with the same values change places.
    Exchange(u32, u32),
}

struct Rebuilder<'a> {
    terms: &'a mut Terms,
    swap: Swap<'a>,
    done: FxHashMap<Part, Part>,
}

impl Terms {
    pub fn rebuilt(&mut self, truth: Truth, swap: Swap) -> Truth {
        Rebuilder { terms: self, swap, done: FxHashMap::default() }.truth(truth)
    }

    /// Those of some truths that are false once they are rebuilt. What they share is rebuilt once.
    pub fn false_among(&mut self, truths: &[Truth], swap: Swap) -> Vec<Truth> {
        let mut rebuilder = Rebuilder { terms: self, swap, done: FxHashMap::default() };
        truths.iter().copied().filter(|&truth| rebuilder.truth(truth) == super::FALSE).collect()
    }
}

impl Rebuilder<'_> {
    fn index_of(&self, var: u32) -> Option<usize> {
        match self.swap {
            Swap::Fix(fixed, index) => (fixed == var).then_some(index),
            Swap::FixSingles(domains) => {
                domains.get(var as usize).filter(|it| it.count_ones() == 1).map(|&it| set::lowest(it))
            }
            Swap::Rename(..) | Swap::Exchange(..) => None,
        }
    }

    fn moved(&self, var: u32) -> u32 {
        match self.swap {
            Swap::Exchange(a, b) if var == a => b,
            Swap::Exchange(a, b) if var == b => a,
            _ => var,
        }
    }

    fn renaming(&self, var: u32) -> Option<&[usize]> {
        if let Swap::Rename(vars, new) = &self.swap { vars.contains(&var).then_some(new) } else { None }
    }

    fn is_renamed(&self, number: Number) -> bool {
        matches!(number, Number::Var(var) if self.renaming(var).is_some())
    }

    fn once(&mut self, part: Part, build: impl FnOnce(&mut Self) -> Part) -> Part {
        let extent = self.terms.part_extent(part);
        let is_swapped =
            |&var: &u32| self.index_of(var).is_some() || self.renaming(var).is_some() || self.moved(var) != var;
        if extent.scope.vars().is_some_and(|vars| !vars.iter().any(is_swapped)) {
            return part;
        } else if extent.size < MIN_REMEMBERED_SIZE {
            return build(self);
        }
        self.done.get(&part).copied().unwrap_or_else(|| {
            let built = build(self);
            self.done.insert(part, built);
            built
        })
    }

    fn truth(&mut self, truth: Truth) -> Truth {
        match truth {
            Truth::In(var, values) => match (self.index_of(var), self.renaming(var)) {
                (Some(index), _) => Truth::Fixed(values >> index & 1 == 1),
                (_, Some(new)) => Truth::In(var, set::positions(new, |&index| values >> index & 1 == 1)),
                _ => Truth::In(self.moved(var), values),
            },
            Truth::Fact(id, is_asserted) => {
                match self.once(Part::Truth(Truth::Fact(id, true)), |it| Part::Truth(it.fact(id))) {
                    Part::Truth(built) => {
                        if is_asserted {
                            built
                        } else {
                            self.terms.not(built)
                        }
                    }
                    _ => truth,
                }
            }
            _ => truth,
        }
    }

    fn fact(&mut self, id: u32) -> Truth {
        let fact = self.terms.fact(id).clone();
        match fact {
            Fact::All(ref truths) => {
                let mut built = SmallVec::<[Truth; 12]>::new();
                for &truth in truths.iter() {
                    built.push(self.truth(truth));
                    if built.last() == Some(&super::FALSE) {
                        return super::FALSE;
                    }
                }
                if built[..] == truths[..] { Truth::Fact(id, true) } else { self.terms.all(&built) }
            }
            // Whether two renamed variables are equal does not rest on the names.
            Fact::Equals(number, 0)
                if matches!(self.swap, Swap::Rename(..))
                    && matches!(*self.terms.multiples(number), [(a, 1), (b, -1)] if self.is_renamed(a) && self.is_renamed(b)) =>
            {
                Truth::Fact(id, true)
            }
            Fact::Distinct(numbers) if numbers.iter().all(|&number| self.is_renamed(number)) => Truth::Fact(id, true),
            Fact::Equals(number, bound) | Fact::AtMost(number, bound) => {
                let multiples = self.multiples(&self.terms.multiples(number));
                self.terms.compare(&multiples, bound, matches!(fact, Fact::Equals(..)))
            }
            Fact::Distinct(numbers) => {
                let numbers = self.numbers(&numbers);
                self.terms.distinct(&numbers)
            }
            Fact::DistinctAmong(members) => {
                let members: Vec<_> = members.iter().map(|&(truth, it)| (self.truth(truth), self.number(it))).collect();
                self.terms.distinct_among(&members)
            }
            Fact::Accepts(automaton, state, inputs) => {
                let inputs = self.numbers(&inputs);
                self.terms.accepts_from(automaton, state, &inputs)
            }
            Fact::Connected(members) => {
                let members: Vec<_> = members.iter().map(|&(place, truth)| (place, self.truth(truth))).collect();
                self.terms.connected(&members)
            }
            Fact::Network(fact) => self.network_fact(fact),
        }
    }

    fn network_fact(&mut self, fact: NetworkFact) -> Truth {
        let built = match fact {
            NetworkFact::Together(network, ends) => {
                let network = self.network(network);
                return self.terms.together(network, ends);
            }
            NetworkFact::IsFirst(group) => NetworkFact::IsFirst(self.group(group)),
            NetworkFact::Rectangle(group) => NetworkFact::Rectangle(self.group(group)),
            NetworkFact::Joined(network, wanted) => {
                NetworkFact::Joined(self.network(network), wanted.iter().map(|&truth| self.truth(truth)).collect())
            }
            NetworkFact::Loop(network) => NetworkFact::Loop(self.network(network)),
            NetworkFact::Acyclic(network) => NetworkFact::Acyclic(self.network(network)),
            NetworkFact::SameShape(patches) => NetworkFact::SameShape(patches.map(|patch| match patch {
                Patch::Listed(cells) => Patch::Listed(cells.iter().map(|&(site, it)| (site, self.truth(it))).collect()),
                Patch::Group(group) => Patch::Group(self.group(group)),
            })),
        };
        self.terms.about_network(built)
    }

    fn group(&mut self, group: Group) -> Group {
        Group { network: self.network(group.network), ..group }
    }

    fn network(&mut self, id: NetworkId) -> NetworkId {
        let build = |this: &mut Self| {
            let old = std::sync::Arc::clone(this.terms.network(id));
            let graph = old.graph.map(|truth| this.truth(truth));
            Part::Network(this.terms.store_network(Network { sites: old.sites.clone(), graph, divides: old.divides }))
        };
        if let Part::Network(built) = self.once(Part::Network(id), build) { built } else { id }
    }

    fn weights(&mut self, id: WeightsId) -> WeightsId {
        let build = |this: &mut Self| {
            let numbers = this.numbers(&std::sync::Arc::clone(this.terms.weights(id)));
            Part::Weights(this.terms.store_weights(numbers[..].into()))
        };
        if let Part::Weights(built) = self.once(Part::Weights(id), build) { built } else { id }
    }

    fn numbers(&mut self, numbers: &[Number]) -> SmallVec<[Number; 10]> {
        numbers.iter().map(|&number| self.number(number)).collect()
    }

    fn multiples(&mut self, parts: &[(Number, i64)]) -> super::numbers::Parts {
        parts.iter().map(|&(number, times)| (self.number(number), times)).collect()
    }

    fn number(&mut self, number: Number) -> Number {
        match number {
            Number::Var(var) => match (self.index_of(var), self.renaming(var)) {
                (Some(index), _) => Number::Fixed(self.terms.values(var)[index]),
                (_, Some(new)) => {
                    self.terms.lookup(var, new.iter().map(|&index| self.terms.values(var)[index]).collect())
                }
                _ => Number::Var(self.moved(var)),
            },
            Number::Formula(id) => match self.once(Part::Number(number), |it| Part::Number(it.formula(id))) {
                Part::Number(built) => built,
                _ => number,
            },
            _ => number,
        }
    }

    fn formula(&mut self, id: u32) -> Number {
        match self.terms.formulas[id as usize].0.clone() {
            Formula::Lookup(var, table) => match (self.index_of(var), self.renaming(var)) {
                (Some(index), _) => Number::Fixed(table[index]),
                (_, Some(new)) => self.terms.lookup(var, new.iter().map(|&index| table[index]).collect()),
                _ if self.moved(var) != var => self.terms.lookup(self.moved(var), table),
                _ => Number::Formula(id),
            },
            Formula::Sum(constant, parts) => {
                let mut multiples = self.multiples(&parts);
                multiples.push((Number::Fixed(constant), 1));
                self.terms.sum(&multiples)
            }
            Formula::Indicator(truth) => {
                let truth = self.truth(truth);
                self.terms.indicator(truth)
            }
            Formula::Product(a, b) => {
                let (a, b) = (self.number(a), self.number(b));
                self.terms.product(a, b)
            }
            Formula::Quotient(a, b) => {
                let (a, b) = (self.number(a), self.number(b));
                self.terms.quotient(a, b)
            }
            Formula::Remainder(a, b) => {
                let (a, b) = (self.number(a), self.number(b));
                self.terms.remainder(a, b)
            }
            Formula::Pick(cases) => {
                let cases: SmallVec<[_; 4]> =
                    cases.iter().map(|&(truth, it)| (self.truth(truth), self.number(it))).collect();
                self.terms.pick(&cases)
            }
            Formula::Greatest(numbers) => {
                let numbers = self.numbers(&numbers);
                self.terms.greatest(&numbers)
            }
            Formula::Total(group, weights) => {
                let (group, weights) = (self.group(group), self.weights(weights));
                self.terms.total(group, weights)
            }
        }
    }
}
