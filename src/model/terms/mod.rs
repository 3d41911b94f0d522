//! Numbers and truths about variables: what a written rule comes to once its lists and names are gone.
//!
//! Equal terms are stored once, and whatever is fixed, or rests on one variable, is folded as it is built.

mod culprits;
mod evaluate;
mod ladders;
mod networks;
mod numbers;
mod rebuild;
mod scope;
mod shape;
mod truths;

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use networks::{Group, Network, NetworkFact, NetworkId, Patch, WeightsId};
pub use rebuild::Swap;
pub use scope::Scope;
pub use shape::MAX_SHAPE_SIZE;

use crate::model::ir::Automaton;
use crate::model::narrow::{low_u32, to_i64, to_u16, to_u32};
use crate::model::{Set, Values, Var, set};
use crate::text::bounds::{MAX_AUTOMATON_MOVES, MAX_NUMBER, MAX_TERM_DEPTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Truth {
    Fixed(bool),
    /// The variable has one of these values. The set is neither empty nor all of them.
    In(u32, Set),
    /// A fact, and whether it is asserted rather than denied.
    Fact(u32, bool),
}

pub const TRUE: Truth = Truth::Fixed(true);
pub const FALSE: Truth = Truth::Fixed(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Number {
    Fixed(i64),
    Var(u32),
    Formula(u32),
}

/// A truth about two variables or more.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    All(Arc<[Truth]>),
    Equals(Number, i64),
    AtMost(Number, i64),
    Distinct(Arc<[Number]>),
    /// The numbers whose truths hold all differ. Each number rests on one variable at most.
    DistinctAmong(Arc<[(Truth, Number)]>),
    /// An automaton, by its index, goes from a state to an accepting one.
    Accepts(usize, u32, Arc<[Number]>),
    /// The places whose truths hold are joined side by side.
    Connected(Arc<[(Place, Truth)]>),
    Network(NetworkFact),
}

/// Row and column.
pub type Place = (u16, u16);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    /// A number for each value of a variable.
    Lookup(u32, Arc<[i64]>),
    /// A constant, and multiples of numbers that are no sums.
    Sum(i64, Arc<[(Number, i64)]>),
    Indicator(Truth),
    Product(Number, Number),
    /// Rounded down. The divisor is above 0.
    Quotient(Number, Number),
    /// What that quotient leaves.
    Remainder(Number, Number),
    /// The number whose truth holds, or 0. No two hold at once.
    Pick(Arc<[(Truth, Number)]>),
    Greatest(Arc<[Number]>),
    /// What the weights of a group's nodes add up to.
    Total(Group, WeightsId),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub scope: Scope,
    /// How many parts it would have if none were shared.
    pub size: u32,
    depth: u16,
}

struct ExtentSum {
    whole: Extent,
    count: usize,
}

impl ExtentSum {
    #[inline]
    fn add(&mut self, part: Extent) {
        self.whole.scope.add(part.scope);
        self.whole.size = self.whole.size.saturating_add(part.size);
        self.whole.depth = self.whole.depth.max(part.depth.saturating_add(1));
        self.count += 1;
    }
}

/// A limit that a term has passed. What is built from then on means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Number,
    Depth,
    Moves,
}

/// A term's place, under its hash. A table of these grows, and is copied, without a look at the terms.
#[derive(Clone, Copy, Debug)]
struct Hashed {
    hash: u32,
    id: u32,
}

impl Hashed {
    fn new(term: &impl Hash, id: usize) -> Self {
        Self { hash: low_u32(FxBuildHasher.hash_one(term)), id: to_u32(id) }
    }

    /// The table reads both ends of this.
    fn wide_hash(&self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.hash)
    }
}

/// A copy that can grow without being copied again.
fn with_room<T: Clone>(items: &[T]) -> Vec<T> {
    let mut copy = Vec::with_capacity(2 * items.len());
    copy.extend_from_slice(items);
    copy
}

#[derive(Clone, Debug)]
pub struct Terms {
    /// Runs of variables with the same values, each with its end.
    var_runs: Vec<(Var, Values)>,
    facts: Vec<(Fact, Extent)>,
    formulas: Vec<(Formula, Extent, (i64, i64))>,
    fact_ids: HashTable<Hashed>,
    formula_ids: HashTable<Hashed>,
    equalities: FxHashMap<[u32; 2], Truth>,
    automata: Vec<Arc<Automaton>>,
    automaton_ids: FxHashMap<Arc<Automaton>, usize>,
    networks: networks::Networks,
    /// A measure of the time and memory spent.
    pub work: usize,
    /// What the user's automata may still add to the compiler's diagrams. The compiler's own are not counted.
    moves_left: Option<usize>,
    /// The facts whose moves are still to be taken from that, and the most that those can be.
    uncounted: Vec<u32>,
    most_uncounted: usize,
    pub excess: Option<Excess>,
    max_number: i64,
    max_depth: u16,
}

impl Terms {
    /// Each run of variables comes as its end and its values.
    pub fn new(var_runs: Vec<(Var, Values)>) -> Self {
        let (facts, formulas, fact_ids, formula_ids, automata, automaton_ids) = Default::default();
        Self {
            var_runs,
            facts,
            formulas,
            fact_ids,
            formula_ids,
            automata,
            automaton_ids,
            networks: Default::default(),
            work: 0,
            moves_left: Some(MAX_AUTOMATON_MOVES),
            uncounted: Vec::new(),
            most_uncounted: 0,
            equalities: FxHashMap::default(),
            excess: None,
            max_number: MAX_NUMBER,
            max_depth: to_u16(MAX_TERM_DEPTH),
        }
    }

    /// A copy for the compiler, whose own terms pass the user's limits by a small factor.
    pub fn with_headroom(&self) -> Self {
        Self {
            facts: with_room(&self.facts),
            formulas: with_room(&self.formulas),
            fact_ids: self.fact_ids.clone(),
            formula_ids: self.formula_ids.clone(),
            equalities: self.equalities.clone(),
            automata: self.automata.clone(),
            automaton_ids: self.automaton_ids.clone(),
            networks: self.networks.clone(),
            moves_left: None,
            excess: self.excess,
            max_number: i64::MAX / 2,
            max_depth: u16::MAX,
            ..Self::new(self.var_runs.clone())
        }
    }

    /// Forgets what has been charged so far.
    pub fn renew_allowances(&mut self) {
        (self.work, self.moves_left) = (0, self.moves_left.and(Some(MAX_AUTOMATON_MOVES)));
        (self.uncounted, self.most_uncounted) = Default::default();
    }

    pub fn var_count(&self) -> usize {
        self.var_runs.last().map_or(0, |run| run.0)
    }

    pub fn new_var(&mut self, values: Values) -> u32 {
        let var = self.var_count();
        match self.var_runs.last_mut() {
            Some((end, last)) if *last == values => *end += 1,
            _ => self.var_runs.push((var + 1, values)),
        }
        to_u32(var)
    }

    #[inline]
    pub fn values(&self, var: u32) -> &Values {
        let run =
            if (var as Var) < self.var_runs[0].0 { 0 } else { self.var_runs.partition_point(|it| it.0 <= var as Var) };
        &self.var_runs[run].1
    }

    #[inline]
    pub fn all_values(&self, var: u32) -> Set {
        set::first(self.values(var).len())
    }

    #[inline]
    pub fn fact(&self, id: u32) -> &Fact {
        &self.facts[id as usize].0
    }

    #[inline]
    pub fn formula(&self, number: Number) -> Option<&Formula> {
        if let Number::Formula(id) = number { Some(&self.formulas[id as usize].0) } else { None }
    }

    pub fn automaton(&self, index: usize) -> &Arc<Automaton> {
        &self.automata[index]
    }

    #[inline]
    pub fn bounds(&self, number: Number) -> (i64, i64) {
        match number {
            Number::Fixed(value) => (value, value),
            Number::Var(var) => (self.values(var).least(), self.values(var).greatest()),
            Number::Formula(id) => self.formulas[id as usize].2,
        }
    }

    #[inline]
    pub fn truth_extent(&self, truth: Truth) -> Extent {
        match truth {
            Truth::Fixed(_) => Extent::default(),
            Truth::In(var, _) => Extent { scope: Scope::of(var), size: 1, depth: 0 },
            Truth::Fact(id, _) => self.facts[id as usize].1,
        }
    }

    #[inline]
    pub fn extent(&self, number: Number) -> Extent {
        match number {
            Number::Fixed(_) => Extent::default(),
            Number::Var(var) => Extent { scope: Scope::of(var), size: 1, depth: 0 },
            Number::Formula(id) => self.formulas[id as usize].1,
        }
    }

    /// The extent of a term with these parts. It is charged for.
    #[inline]
    fn extent_of(&mut self, parts: impl FnOnce(&Self, &mut ExtentSum)) -> Extent {
        let mut sum = ExtentSum { whole: Extent { size: 1, ..Extent::default() }, count: 0 };
        parts(self, &mut sum);
        let ExtentSum { whole, count } = sum;
        self.work += 4 + count;
        if whole.depth > self.max_depth {
            self.excess = Some(Excess::Depth);
        }
        whole
    }

    /// The one term for a fact that its builder could not settle.
    fn store_fact(&mut self, fact: Fact) -> Truth {
        let new = Hashed::new(&fact, self.facts.len());
        if let Some(known) = self.fact_ids.find(new.wide_hash(), |it| it.hash == new.hash && *self.fact(it.id) == fact)
        {
            return Truth::Fact(known.id, true);
        }
        let extent = self.extent_of(|terms, sum| {
            fact.each_part(&mut |part| sum.add(terms.part_extent(part)));
        });
        let extent = if matches!(fact, Fact::Network(_)) { extent.too_large_for_a_table() } else { extent };
        match extent.scope.vars() {
            _ if self.excess.is_some() => return FALSE,
            Some([]) => return Truth::Fixed(self.evaluator(|_| 0).fact(&fact)),
            Some(&[var]) => {
                let holds = |index: usize| self.evaluator(|_| index).fact(&fact);
                return self.within(var, set::positions(0..self.values(var).len(), holds));
            }
            _ => {}
        }
        self.facts.push((fact, extent));
        self.fact_ids.insert_unique(new.wide_hash(), new, Hashed::wide_hash);
        Truth::Fact(new.id, true)
    }

    /// The one term for a formula, whose value lies within `bounds`.
    fn store_formula(&mut self, formula: Formula, (low, high): (i128, i128)) -> Number {
        if !self.admits(low.abs().max(high.abs())) || low == high {
            return Number::Fixed(if self.excess.is_some() { 0 } else { to_i64(low) });
        }
        let new = Hashed::new(&formula, self.formulas.len());
        let is_same = |it: &Hashed| it.hash == new.hash && self.formula(Number::Formula(it.id)) == Some(&formula);
        if let Some(known) = self.formula_ids.find(new.wide_hash(), is_same) {
            return Number::Formula(known.id);
        }
        let extent = self.extent_of(|terms, sum| formula.each_part(&mut |part| sum.add(terms.part_extent(part))));
        let is_plain = matches!(&formula, Formula::Lookup(..) | Formula::Indicator(_))
            || matches!(&formula, Formula::Sum(_, parts) if parts.len() == 1);
        match extent.scope.vars() {
            _ if self.excess.is_some() => return Number::Fixed(0),
            Some([]) => return Number::Fixed(self.evaluator(|_| 0).formula(&formula)),
            Some(&[var]) if !is_plain => {
                let table = (0..self.values(var).len()).map(|index| self.evaluator(|_| index).formula(&formula));
                return self.lookup(var, table.collect());
            }
            _ => {}
        }
        self.formulas.push((formula, extent, (to_i64(low), to_i64(high))));
        self.formula_ids.insert_unique(new.wide_hash(), new, Hashed::wide_hash);
        Number::Formula(new.id)
    }

    fn admits(&mut self, magnitude: i128) -> bool {
        if magnitude > self.max_number.into() {
            self.excess = Some(Excess::Number);
        }
        self.excess.is_none()
    }

    #[inline(always)]
    fn part_extent(&self, part: Part) -> Extent {
        match part {
            Part::Truth(truth) => self.truth_extent(truth),
            Part::Number(number) => self.extent(number),
            Part::Network(id) => self.network_extent(id),
            Part::Weights(id) => self.weights_extent(id),
        }
    }

    pub fn each_part_of(&self, whole: Part, visit: &mut impl FnMut(Part)) {
        match whole {
            Part::Truth(Truth::Fact(id, _)) => self.fact(id).each_part(visit),
            Part::Truth(_) => {}
            Part::Number(number) => self.formula(number).into_iter().for_each(|formula| formula.each_part(visit)),
            Part::Network(id) => self.network(id).graph.parts().for_each(|truth| visit(Part::Truth(truth))),
            Part::Weights(id) => self.weights(id).iter().for_each(|&number| visit(Part::Number(number))),
        }
    }

    /// Every fact that has been made.
    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().map(|(fact, _)| fact)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Truth(Truth),
    Number(Number),
    Network(NetworkId),
    Weights(WeightsId),
}

impl Fact {
    #[inline]
    pub fn each_part(&self, visit: &mut impl FnMut(Part)) {
        match self {
            Self::All(truths) => truths.iter().for_each(|&truth| visit(Part::Truth(truth))),
            Self::Equals(number, _) | Self::AtMost(number, _) => visit(Part::Number(*number)),
            Self::Distinct(numbers) | Self::Accepts(_, _, numbers) => {
                numbers.iter().for_each(|&it| visit(Part::Number(it)))
            }
            Self::DistinctAmong(members) => {
                members.iter().flat_map(|&(a, b)| [Part::Truth(a), Part::Number(b)]).for_each(visit)
            }
            Self::Connected(members) => members.iter().for_each(|&(_, truth)| visit(Part::Truth(truth))),
            Self::Network(fact) => fact.each_part(visit),
        }
    }
}

impl Formula {
    #[inline]
    pub fn each_part(&self, visit: &mut impl FnMut(Part)) {
        match self {
            Self::Lookup(var, _) => visit(Part::Number(Number::Var(*var))),
            Self::Sum(_, parts) => parts.iter().for_each(|&(number, _)| visit(Part::Number(number))),
            Self::Indicator(truth) => visit(Part::Truth(*truth)),
            Self::Product(a, b) | Self::Quotient(a, b) | Self::Remainder(a, b) => {
                [a, b].into_iter().for_each(|&it| visit(Part::Number(it)))
            }
            Self::Pick(cases) => cases.iter().flat_map(|&(a, b)| [Part::Truth(a), Part::Number(b)]).for_each(visit),
            Self::Greatest(numbers) => numbers.iter().for_each(|&number| visit(Part::Number(number))),
            Self::Total(group, weights) => {
                [Part::Network(group.network), Part::Weights(*weights)].into_iter().for_each(visit)
            }
        }
    }
}
