//! Counts of comparisons that a leading digit mostly decides, as where rows are ranked as numbers.
//!
//! Search cannot see that a house holds a known number of small digits. So the count is split by the digit
//! that all the comparisons share, and what the houses settle becomes a constant.

use std::collections::{BTreeMap, BTreeSet};

use super::{Lowering, is_like_a_cell};
use crate::model::narrow::to_u32;
use crate::model::terms::{Fact, Formula, Number, Truth};
use crate::model::{Set, Var, set};

const MIN_COMPARISONS: usize = 8;
/// Of the cells whose digits settle a comparison, those that no house accounts for.
const MAX_LOOSE_CELLS: usize = 12;

/// A comparison, as the claim that some multiples of cells total at most a bound.
struct Comparison {
    truth: Truth,
    /// The heaviest come first.
    digits: Vec<(Var, i64)>,
    bound: i64,
}

impl Lowering<'_> {
    pub(super) fn by_leading_digit(&mut self, number: Number, bound: i64, is_exact: bool) -> Option<Truth> {
        let parts = Some(self.terms.multiples(number)).filter(|parts| parts.len() >= MIN_COMPARISONS)?;
        let comparisons: Vec<Comparison> = parts.iter().map(|&part| self.counted(part)).collect::<Option<_>>()?;
        let leaders = || comparisons.iter().flat_map(|it| it.digits.iter().take(2).map(|digit| digit.0));
        let pivot = leaders().take(8).max_by_key(|&var| leaders().filter(|&other| other == var).count())?;
        let mut cases = Vec::new();
        for value in 0..self.board.size {
            let (mut sure, mut possible, mut ties) = (Vec::new(), Vec::new(), Vec::new());
            for comparison in &comparisons {
                let (var, settles, allows) = self.leading_digit(comparison, pivot, value);
                sure.push((var, settles));
                possible.push((var, allows));
                let is_tied = self.terms.and(self.terms.within(to_u32(var), allows & !settles), comparison.truth);
                ties.push((self.terms.indicator(is_tied), 1));
            }
            let [least, most] = [sure, possible].map(|literals| self.count_by_houses(literals, pivot, value));
            (self.terms.multiples(least).len() <= MAX_LOOSE_CELLS).then_some(())?;
            ties.push((least, 1));
            let reaches = self.terms.compare(&[(most, -1)], -bound, false);
            let holds =
                [self.terms.compare(&ties, bound, is_exact), if is_exact { reaches } else { Truth::Fixed(true) }];
            let holds = self.terms.all(&holds);
            cases.push(self.terms.implies(self.terms.within(to_u32(pivot), set::only(value)), holds));
        }
        Some(self.terms.all(&cases))
    }

    fn counted(&self, (indicator, times): (Number, i64)) -> Option<Comparison> {
        let &Formula::Indicator(truth @ Truth::Fact(id, is_asserted)) = self.terms.formula(indicator)? else {
            return None;
        };
        let (&Fact::AtMost(number, bound), 1) = (self.terms.fact(id), times) else { return None };
        let (sign, bound) = if is_asserted { (1, bound) } else { (-1, -bound - 1) };
        let digit =
            |&(it, weight): &(Number, i64)| Some((is_like_a_cell(&self.terms, it, self.puzzle)?, sign * weight));
        let mut digits: Vec<(Var, i64)> = self.terms.multiples(number).iter().map(digit).collect::<Option<_>>()?;
        digits.sort_by_key(|digit| -digit.1.abs());
        (digits.len() > 2).then_some(Comparison { truth, digits, bound })
    }

    /// The heaviest digit but the pivot, its values that make the comparison true, and those that let it be.
    fn leading_digit(&self, comparison: &Comparison, pivot: Var, value: usize) -> (Var, Set, Set) {
        let values = &self.puzzle.values;
        let fixed = comparison.digits.iter().find(|digit| digit.0 == pivot).map_or(0, |digit| digit.1 * values[value]);
        let mut others = comparison.digits.iter().filter(|digit| digit.0 != pivot);
        let &(var, weight) = others.next().unwrap_or(&(pivot, 0));
        let (low, high) = others.fold((fixed, fixed), |(low, high), &(_, weight)| {
            let ends = [weight * values.least(), weight * values.greatest()];
            (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]))
        });
        let fitting = |rest: i64| values.matching(|digit| weight * digit + rest <= comparison.bound);
        if comparison.digits.iter().take(2).any(|digit| digit.0 == pivot) {
            (var, fitting(high), fitting(low))
        } else {
            (var, 0, !0)
        }
    }

    /// How many of the literals are true, where the pivot has this value. Most of a house is its whole, less the rest.
    fn count_by_houses(&mut self, literals: Vec<(Var, Set)>, pivot: Var, value: usize) -> Number {
        let (all, mut constant, mut times) = (self.board.all_values(), 0, BTreeMap::<(Set, Var), i64>::new());
        literals.into_iter().for_each(|(var, values)| *times.entry((values & all, var)).or_default() += 1);
        let sets: BTreeSet<Set> = times.keys().map(|&(values, _)| values).collect();
        for (values, house) in sets.into_iter().flat_map(|values| self.board.houses().map(move |house| (values, house)))
        {
            let signs: i64 = house.iter().filter_map(|&var| times.get(&(values, var))).map(|it| it.signum()).sum();
            if 2 * signs.abs() > house.len() as i64 {
                constant += signs.signum() * set::count(values) as i64;
                house.iter().for_each(|&var| *times.entry((values, var)).or_default() -= signs.signum());
            }
        }
        let mut parts = vec![(Number::Fixed(constant), 1)];
        for ((values, var), times) in times {
            let holds = if var == pivot {
                Truth::Fixed(values & set::only(value) != 0)
            } else {
                self.terms.within(to_u32(var), values)
            };
            parts.push((self.terms.indicator(holds), times));
        }
        self.terms.sum(&parts)
    }
}
