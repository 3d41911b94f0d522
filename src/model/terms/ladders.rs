//! Counts of truths that each include the one before, as in "how many cells until the first border".
//!
//! Such a count reaches k exactly where its k-th truth holds, so a comparison with it needs no sum.

use super::{FALSE, Fact, Formula, Number, TRUE, Terms, Truth};
use crate::model::{Literal, Var};

/// Each comparison checks the nesting afresh, so a truth may be no longer than a grid's line.
const MAX_CONJUNCTS: usize = 64;

impl Terms {
    /// Whether `counted + rest` is `bound`, or, unless `is_exact`, less. None if `counted` is no such count.
    pub fn compare_ladder(
        &mut self,
        counted: &[(Number, i64)],
        rest: Number,
        bound: i64,
        is_exact: bool,
    ) -> Option<Truth> {
        let (rungs, times) = (self.rungs_of(counted)?, counted[0].1);
        let mut truths = Vec::new();
        for &sign in if is_exact { &[1, -1][..] } else { &[1] } {
            let limit = |count: i64| self.compare(&[(rest, sign)], sign * (bound - times * count), false);
            let limits: Vec<Truth> = (0..).take(rungs.len() - 1).map(limit).collect();
            let mut cases: Vec<(Truth, Truth)> = match sign * times > 0 {
                true => rungs.iter().copied().zip(limits).collect(),
                false => rungs[1..].iter().map(|&above| self.not(above)).zip(limits).rev().collect(),
            };
            // Of the counts that set the same limit, the first covers the others.
            cases.dedup_by_key(|case| case.1);
            truths.extend(cases.into_iter().map(|(is_reached, limit)| self.implies(is_reached, limit)));
        }
        Some(self.all(&truths))
    }

    /// The literals of each count, and their total, if the truth says what several such counts add up to, and no
    /// variable comes twice in them.
    pub fn as_ladders(&self, truth: Truth) -> Option<(Vec<Vec<Literal>>, i64)> {
        let Truth::Fact(id, true) = truth else { return None };
        let &Fact::Equals(number, total) = self.fact(id) else { return None };
        let Formula::Sum(0, parts) = self.formula(number)? else { return None };
        let mut rungs = Vec::with_capacity(parts.len());
        for &(part, times) in parts.iter() {
            let (Formula::Indicator(rung), 1) = (self.formula(part)?, times) else { return None };
            rungs.push(self.conjuncts(rung));
        }
        rungs.sort_by_key(|rung| rung.len());
        (2..MAX_CONJUNCTS).contains(&rungs.last()?.len()).then_some(())?;
        let (mut tops, mut ladders) = (Vec::<&[Truth]>::new(), Vec::<Vec<Literal>>::new());
        for rung in rungs {
            if rung.len() == 1 {
                tops.push(&[]);
                ladders.push(Vec::with_capacity(8));
            }
            let (index, added) =
                tops.iter().enumerate().find_map(|(index, top)| Some((index, one_more(rung, top)?)))?;
            let Truth::In(var, values) = added else { return None };
            ladders.iter().flatten().all(|known| known.var != var as Var).then_some(())?;
            ladders[index].push(Literal { var: var as Var, values });
            tops[index] = rung;
        }
        Some((ladders, total))
    }

    /// Whether the count is at least 0, 1, 2, …, up to one more than it can be.
    fn rungs_of(&self, counted: &[(Number, i64)]) -> Option<Vec<Truth>> {
        let truth_of = |&(part, times): &(Number, i64)| match self.formula(part) {
            Some(&Formula::Indicator(truth)) if times == counted[0].1 => {
                Some(truth).filter(|it| self.conjuncts(it).len() <= MAX_CONJUNCTS)
            }
            _ => None,
        };
        let includes = |whole: Truth, part: Truth| {
            // Both ascend.
            let mut rest = self.conjuncts(&whole).iter();
            self.conjuncts(&part).iter().all(|sought| rest.any(|it| it == sought))
        };
        // Most sums are told from a ladder by their first two parts.
        let (a, b) = (truth_of(counted.first()?)?, truth_of(counted.get(1)?)?);
        if !includes(a, b) && !includes(b, a) {
            return None;
        }
        let mut rungs: Vec<Truth> = counted.iter().map(truth_of).chain([Some(TRUE)]).collect::<Option<_>>()?;
        rungs.sort_by_key(|rung| self.conjuncts(rung).len());
        let is_nested = rungs.windows(2).all(|pair| includes(pair[1], pair[0]));
        is_nested.then(|| rungs.into_iter().chain([FALSE]).collect())
    }
}

/// The one truth that a list has besides those of another. Both ascend.
fn one_more(longer: &[Truth], shorter: &[Truth]) -> Option<Truth> {
    (longer.len() == shorter.len() + 1).then_some(())?;
    let at = longer.iter().zip(shorter).take_while(|(own, other)| own == other).count();
    (longer[at + 1..] == shorter[at..]).then(|| longer[at])
}
