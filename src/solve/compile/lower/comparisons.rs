//! Comparisons of sums, and simpler ways to say those whose parts are not plain.

use smallvec::SmallVec;

use super::{Lowering, is_like_a_cell, total_of};
use crate::model::ir::{Ir, Linear, levels_of};
use crate::model::terms::{Fact, Formula, Number, Swap, Truth};
use crate::model::{Literal, Var, Vars, set};

/// Restating copies the rest of a sum for each case, so it stops at these sizes.
const MAX_COPIED_PARTS: usize = 12;
const MAX_CASES: usize = 16;
const MAX_RESTATING_WORK: usize = 4_000_000;

impl Lowering<'_> {
    /// Whether a number rests on one variable.
    pub(super) fn is_plain(&self, number: Number) -> bool {
        self.terms.extent(number).scope.vars().is_some_and(|vars| vars.len() <= 1)
    }

    /// With at most one excuse.
    pub(super) fn comparison(&mut self, id: u32, is_asserted: bool, excuses: &[Literal]) {
        let (number, bound, is_exact) = match *self.terms.fact(id) {
            Fact::Equals(number, bound) => (number, bound, true),
            Fact::AtMost(number, bound) => (number, bound, false),
            _ => return,
        };
        let multiples = self.terms.multiples(number);
        if self.compares_totals(id) {
            return self.compare_totals(Truth::Fact(id, is_asserted), number, bound, is_exact, excuses);
        } else if !multiples.iter().all(|multiple| self.is_plain(multiple.0)) {
            let plain = self.plain(number);
            let same = self.terms.compare(&[(plain, 1)], bound, is_exact);
            return self.require(if is_asserted { same } else { self.terms.not(same) }, excuses);
        }
        if let Some(parts) = excuses.is_empty().then(|| self.in_subtotals(&multiples, bound)).flatten() {
            let same = self.terms.compare(&parts, bound, is_exact);
            return self.require(if is_asserted { same } else { self.terms.not(same) }, excuses);
        }
        let side = |sign: i64| -> Option<Vars> {
            let on_this_side = multiples.iter().filter(|multiple| multiple.1.signum() == sign);
            on_this_side
                .map(|&(it, times)| is_like_a_cell(&self.terms, it, self.puzzle).filter(|_| times == sign))
                .collect()
        };
        // A sum of two values is a count, which plain bounds do best.
        let sides = (is_exact && is_asserted && self.board.size > 2).then(|| side(1).zip(side(-1))).flatten();
        let ir = match (sides, total_of(&self.terms, Truth::Fact(id, true), self.puzzle)) {
            (Some(_), Some((cells, total))) => Ir::total(&cells, total),
            (Some((added, subtracted)), _) => Ir::Balance { added, subtracted, difference: bound },
            _ => {
                let (low, high) = match (is_exact, is_asserted) {
                    (true, _) => (bound, bound),
                    (false, true) => (i64::MIN, bound),
                    (false, false) => (bound + 1, i64::MAX),
                };
                Ir::Linear(Linear { terms: self.weights(&multiples), low, high, is_denied: is_exact && !is_asserted })
            }
        };
        self.emit(ir, excuses);
    }

    fn weights(&self, multiples: &[(Number, i64)]) -> Vec<(Var, crate::model::ir::Levels)> {
        let var_of =
            |number: Number| self.terms.extent(number).scope.vars().and_then(|it| it.first().copied()).unwrap_or(0);
        let mut parts: SmallVec<[_; 32]> =
            multiples.iter().map(|&(number, times)| (var_of(number), number, times)).collect();
        parts.sort_unstable_by_key(|part| part.0);
        let term = |parts: &[(u32, Number, i64)]| {
            let weight =
                |index: usize| parts.iter().map(|part| part.2 * self.terms.evaluator(|_| index).number(part.1)).sum();
            (parts[0].0 as Var, levels_of((0..self.terms.values(parts[0].0).len()).map(weight)))
        };
        parts.chunk_by(|a, b| a.0 == b.0).map(term).collect()
    }

    /// Posts a condition that says that distinct cells span no more than they must; false if it is of another kind.
    pub(super) fn post_as_run(&mut self, condition: Truth) -> bool {
        let Truth::Fact(id, true) = condition else { return false };
        let (&Fact::Equals(number, span) | &Fact::AtMost(number, span)) = self.terms.fact(id) else { return false };
        let [(a, 1), (b, 1)] = *self.terms.multiples(number) else { return false };
        let cells_of = |extreme: Number, sign: i64| {
            let Formula::Greatest(numbers) = self.terms.formula(extreme)? else { return None };
            let cell = |&number: &Number| match self.terms.formula(number) {
                Some(Formula::Sum(0, parts)) if sign < 0 && parts.len() == 1 && parts[0].1 == sign => Some(parts[0].0),
                _ => (sign > 0).then_some(number),
            };
            let mut cells: Vars =
                numbers.iter().map(|it| is_like_a_cell(&self.terms, cell(it)?, self.puzzle)).collect::<Option<_>>()?;
            cells.sort_unstable();
            Some(cells)
        };
        let cells = [(a, b), (b, a)]
            .into_iter()
            .find_map(|(a, b)| cells_of(a, 1).filter(|it| cells_of(b, -1).as_ref() == Some(it)));
        let Some(cells) = cells.filter(|it| it.len() as i64 == span + 1 && self.board.all_differ(it)) else {
            return false;
        };
        self.output.push(Ir::OneOfSets { vars: cells.clone(), sets: self.puzzle.values.runs(cells.len()) });
        true
    }

    /// The same fact in terms that prune better, or that have constraints.
    pub(super) fn restate(&mut self, id: u32) -> Option<Truth> {
        if let Some(&known) = self.restated.get(&id) {
            return known;
        }
        let same = match self.terms.fact(id).clone() {
            Fact::Distinct(numbers) => Some(self.distinct_by_values(&numbers)),
            Fact::DistinctAmong(members) => {
                let truths: Vec<Truth> =
                    self.terms.holders(&members).iter().map(|it| self.terms.at_most_one(it)).collect();
                Some(self.terms.all(&truths))
            }
            Fact::Network(fact) => self.restate_network(&fact),
            Fact::Equals(number, bound) if self.compares_totals(id) => self.by_labels(number, bound, true),
            Fact::AtMost(number, bound) if self.compares_totals(id) => self.by_labels(number, bound, false),
            _ if self.terms.work > MAX_RESTATING_WORK => None,
            Fact::Equals(number, bound) | Fact::AtMost(number, bound) if self.has_every_var_least(number, bound) => {
                let least = |&(part, _): &(Number, i64)| (part, Number::Fixed(self.terms.bounds(part).0));
                let leasts: Vec<_> = self.terms.multiples(number).iter().map(least).collect();
                let truths: Vec<Truth> =
                    leasts.into_iter().map(|(part, least)| self.terms.equal(part, least)).collect();
                Some(self.terms.all(&truths))
            }
            Fact::Equals(number, bound) => self.by_cases(id, number, bound, true),
            Fact::AtMost(number, bound) => self.by_cases(id, number, bound, false),
            _ => None,
        };
        self.restated.extend(same.map(|same| (id, Some(same))));
        same
    }

    /// Whether the number adds up variables, and has this value only where each has its least.
    fn has_every_var_least(&self, number: Number, value: i64) -> bool {
        let is_added_var = |&(part, times): &(Number, i64)| times > 0 && matches!(part, Number::Var(_));
        self.terms.bounds(number).0 == value && self.terms.multiples(number).iter().all(is_added_var)
    }

    fn by_cases(&mut self, id: u32, number: Number, bound: i64, is_exact: bool) -> Option<Truth> {
        let multiples = self.terms.multiples(number);
        let tangled: SmallVec<[usize; 8]> =
            (0..multiples.len()).filter(|&at| !self.is_plain(multiples[at].0)).collect();
        let &[at] = &tangled[..] else {
            let numbers: Vec<Number> = tangled.iter().map(|&at| multiples[at].0).collect();
            let by_count = self.by_ladder(number, bound, is_exact).or_else(|| self.by_tally(number, bound, is_exact));
            let by_pivot = by_count.or_else(|| self.by_pivot(id, &numbers));
            return by_pivot.or_else(|| self.by_leading_digit(number, bound, is_exact));
        };
        let (times, mut parts) = (multiples[at].1, multiples.clone());
        let mut with = |this: &mut Self, number: Number, bound: i64, is_exact: bool| {
            parts[at].0 = number;
            this.terms.compare(&parts, bound, is_exact)
        };
        match self.terms.formula(multiples[at].0).filter(|_| multiples.len() <= MAX_COPIED_PARTS)?.clone() {
            Formula::Pick(cases) => {
                let none = self.terms.all(&cases.iter().map(|case| self.terms.not(case.0)).collect::<Vec<_>>());
                let mut truths = Vec::with_capacity(cases.len() + 1);
                for &(is_picked, number) in cases.iter().chain(&[(none, Number::Fixed(0))]) {
                    let holds = with(self, number, bound, is_exact);
                    truths.push(self.terms.implies(is_picked, holds));
                }
                Some(self.terms.all(&truths))
            }
            Formula::Greatest(numbers) => {
                // Whether the sum is at most `bound`, by each number in the place of the greatest.
                let mut at_most = |this: &mut Self, bound: i64| {
                    let each: Vec<Truth> = numbers.iter().map(|&number| with(this, number, bound, false)).collect();
                    if times > 0 { this.terms.all(&each) } else { this.terms.any(&each) }
                };
                let (is_within, is_below) = (at_most(self, bound), is_exact.then(|| at_most(self, bound - 1)));
                Some(is_below.map_or(is_within, |is_below| self.terms.and(is_within, self.terms.not(is_below))))
            }
            _ => None,
        }
    }

    /// The same comparison, if its sum is a count of nested truths and a number that rests on one variable.
    fn by_ladder(&mut self, number: Number, bound: i64, is_exact: bool) -> Option<Truth> {
        let (rest, counted): (Vec<_>, Vec<_>) =
            self.terms.multiples(number).into_iter().partition(|it| self.is_plain(it.0));
        let rest = Some(self.terms.sum(&rest)).filter(|&it| self.is_plain(it))?;
        self.terms.compare_ladder(&counted, rest, bound, is_exact)
    }

    /// A case for each value of a variable that all of `numbers` rest on, so that they lose it.
    fn by_pivot(&mut self, id: u32, numbers: &[Number]) -> Option<Truth> {
        let first = self.terms.extent(*numbers.first()?).scope;
        let is_shared = |var: &&u32| {
            numbers.iter().all(|&it| self.terms.extent(it).scope.vars().is_some_and(|vars| vars.contains(var)))
        };
        let shared: SmallVec<[u32; 4]> = first.vars()?.iter().filter(is_shared).copied().collect();
        let is_label = |&var: &u32| self.puzzle.is_label(var as Var);
        let cases = shared.iter().map(|&var| self.terms.values(var).len()).product::<usize>();
        let pivot = *shared
            .first()
            .filter(|_| !shared.iter().any(is_label) && cases <= MAX_CASES * shared.len().pow(2).min(4))?;
        let mut truths = Vec::new();
        for value in 0..self.terms.values(pivot).len() {
            let holds = self.terms.rebuilt(Truth::Fact(id, true), Swap::Fix(pivot, value));
            truths.push(self.terms.implies(self.terms.within(pivot, set::only(value)), holds));
        }
        Some(self.terms.all(&truths))
    }

    /// No value has two holders. If the values are many, no two numbers are equal.
    fn distinct_by_values(&mut self, numbers: &[Number]) -> Truth {
        let (mut truths, mut cases) = (Vec::new(), Vec::new());
        let cells: Option<Vec<Var>> = numbers.iter().map(|&it| is_like_a_cell(&self.terms, it, self.puzzle)).collect();
        if cells.is_some_and(|cells| self.board.all_differ(&cells)) {
            return Truth::Fixed(true);
        }
        let Some(values) = numbers.iter().map(|&number| self.values_of(number)).collect::<Option<Vec<_>>>() else {
            for (index, &a) in numbers.iter().enumerate() {
                truths.extend(numbers[..index].iter().map(|&b| self.terms.equal(a, b)));
            }
            let is_repeated = self.terms.any(&truths);
            return self.terms.not(is_repeated);
        };
        for (&number, mut values) in numbers.iter().zip(values) {
            values.sort_unstable();
            values.dedup();
            let holds: Vec<Truth> =
                values.iter().map(|&value| self.terms.equal(number, Number::Fixed(value))).collect();
            truths.push(self.terms.any(&holds));
            cases.extend(values.into_iter().zip(holds));
        }
        cases.sort_unstable();
        let fills_all = cases.chunk_by(|a, b| a.0 == b.0).count() <= numbers.len();
        for holders in cases.chunk_by(|a, b| a.0 == b.0) {
            let ones: Vec<_> = holders.iter().map(|holder| (self.terms.indicator(holder.1), 1)).collect();
            truths.push(self.terms.compare(&ones, 1, fills_all));
        }
        self.terms.all(&truths)
    }

    /// As `Terms::possible_values`, within the tight bounds.
    fn values_of(&self, number: Number) -> Option<SmallVec<[i64; 16]>> {
        let (low, high) = self.tight_bounds(number);
        let is_narrow = !self.is_plain(number) && high - low < set::MAX_VALUES as i64;
        if is_narrow { Some((low..=high).collect()) } else { self.terms.possible_values(number) }
    }
}
