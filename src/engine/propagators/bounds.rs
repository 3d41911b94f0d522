//! A total of weights lies within bounds, or outside them. Counts are the case of weights 0 and 1.

use crate::engine::{Conflict, Constraint, Explanation, Pruned, Remainder, Store};
use crate::model::ir::{Levels, Linear};
use crate::model::{Literal, Set, Var, set};

#[derive(Clone)]
pub struct Bounds {
    vars: Vec<Var>,
    levels: Vec<Levels>,
    /// For each term of many weights that rise or fall with its value, the weight of each value.
    ordered: Vec<Option<Box<[i64]>>>,
    /// The two weights of every term, if it is a count.
    shared: Option<[(i64, Set); 2]>,
    low: i64,
    high: i64,
    is_denied: bool,
    /// Room for each term's least and greatest weight.
    reach: Vec<(i64, i64)>,
}

impl Bounds {
    pub fn new(Linear { terms, low, high, is_denied }: Linear) -> Self {
        let (vars, levels): (Vec<Var>, Vec<Levels>) = terms.into_iter().unzip();
        let first = levels.first().filter(|first| levels.iter().all(|other| other == *first));
        Self {
            shared: first.and_then(|levels| levels[..].try_into().ok()),
            ordered: levels.iter().map(ordered_weights).collect(),
            reach: vec![(0, 0); vars.len()],
            vars,
            levels,
            low,
            high,
            is_denied,
        }
    }

    /// The least and greatest totals, and the widest that any one term can swing.
    #[inline]
    fn measure(&mut self, domains: &[Set]) -> (i64, i64, i64) {
        let (mut least, mut greatest, mut widest) = (0, 0, 0);
        for (((&var, levels), ordered), reach) in
            self.vars.iter().zip(&self.levels).zip(&self.ordered).zip(&mut self.reach)
        {
            let domain = domains[var];
            *reach = if let [(light, lighter), (heavy, heavier)] = levels[..] {
                (if domain & lighter == 0 { heavy } else { light }, if domain & heavier == 0 { light } else { heavy })
            } else if let Some(weights) = ordered {
                let (first, last) = (weights[set::lowest(domain)], weights[set::highest(domain)]);
                (first.min(last), first.max(last))
            } else {
                ends(levels, domain)
            };
            (least, greatest, widest) = (least + reach.0, greatest + reach.1, widest.max(reach.1 - reach.0));
        }
        (least, greatest, widest)
    }

    #[inline]
    fn weighing(&self, term: usize, test: impl Fn(i64) -> bool) -> Set {
        self.levels[term].iter().fold(0, |values, level| if test(level.0) { values | level.1 } else { values })
    }

    /// Whether it is a count that could go either way by one more.
    #[inline]
    fn has_slack(&self, domains: &[Set]) -> bool {
        let Some([(light, lighter), (heavy, heavier)]) = self.shared else { return false };
        let (mut sure, mut possible) = (0, 0);
        for &var in &self.vars {
            sure += i64::from(domains[var] & lighter == 0);
            possible += i64::from(domains[var] & heavier != 0);
        }
        let total = |heavies: i64| light * self.vars.len() as i64 + (heavy - light) * heavies;
        let spare = i64::from(sure < possible);
        total(sure + spare) <= self.high && total(possible - spare) >= self.low
    }

    fn keep_outside(&mut self, store: &mut Store) -> Pruned {
        let (least, greatest, widest) = self.measure(store.domains());
        match self.reach.iter().position(|reach| reach.1 - reach.0 == widest) {
            _ if self.low <= least && greatest <= self.high => Err(Conflict),
            Some(term) if widest == greatest - least => {
                let rest = least - self.reach[term].0;
                store.remove(
                    self.vars[term],
                    self.weighing(term, |weight| (self.low..=self.high).contains(&(rest + weight))),
                )
            }
            _ => Ok(()),
        }
    }
}

/// The least and greatest weights of some values.
#[inline]
fn ends(levels: &Levels, values: Set) -> (i64, i64) {
    let mut weights = levels.iter().filter(|level| level.1 & values != 0).map(|level| level.0);
    let least = weights.next().unwrap_or(0);
    (least, weights.next_back().unwrap_or(least))
}

fn ordered_weights(levels: &Levels) -> Option<Box<[i64]>> {
    let steps = || levels.windows(2).map(|pair| (pair[0].1, pair[1].1));
    let is_ordered = steps().all(|(a, b)| a < set::lowest_bit(b)) || steps().all(|(a, b)| b < set::lowest_bit(a));
    let all = levels.iter().fold(0, |all, level| all | level.1);
    let weight = |value: usize| levels.iter().find(|level| level.1 >> value & 1 == 1).map_or(0, |level| level.0);
    (levels.len() > 2 && is_ordered).then(|| (0..=set::highest(all)).map(weight).collect())
}

impl Constraint for Bounds {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn remainder(&self, domains: &[Set]) -> Remainder {
        let (mut least, mut greatest, mut fixed) = (0, 0, 0);
        for (&var, levels) in self.vars.iter().zip(&self.levels) {
            let (light, heavy) = ends(levels, domains[var]);
            (least, greatest) = (least + light, greatest + heavy);
            fixed += if set::is_single(domains[var]) { light } else { 0 };
        }
        let is_met = match self.is_denied {
            true => greatest < self.low || self.high < least,
            false => self.low <= least && greatest <= self.high,
        };
        if is_met { Remainder::Nothing } else { Remainder::Summary(fixed.cast_unsigned()) }
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        if self.is_denied {
            return self.keep_outside(store);
        }
        while !self.has_slack(store.domains()) {
            let (least, greatest, widest) = self.measure(store.domains());
            let (up, down) = (self.high.saturating_sub(least), greatest.saturating_sub(self.low));
            if up < 0 || down < 0 {
                return Err(Conflict);
            } else if widest <= up.min(down) {
                return Ok(());
            }
            // The two ends go apart, for they have different reasons.
            for (term, &(light, heavy)) in self.reach.iter().enumerate() {
                if heavy - light > up {
                    store.keep(self.vars[term], self.weighing(term, |weight| weight - light <= up))?;
                }
                if heavy - light > down {
                    store.keep(self.vars[term], self.weighing(term, |weight| heavy - weight <= down))?;
                }
            }
        }
        Ok(())
    }

    fn is_idle(&self, domains: &[Set]) -> bool {
        !self.is_denied && self.has_slack(domains)
    }

    fn explain(&mut self, why: &mut Explanation) -> bool {
        let (least, greatest, _) = self.measure(why.domains);
        if self.is_denied {
            let literal = |(term, &(light, heavy)): (usize, &(i64, i64))| Literal {
                var: self.vars[term],
                values: self.weighing(term, |weight| (light..=heavy).contains(&weight)),
            };
            why.literals.extend(self.reach.iter().enumerate().map(literal));
            return self.low <= least && greatest <= self.high;
        }
        let is_heavy = least > self.high;
        let mut spare = if is_heavy { least - self.high } else { self.low.saturating_sub(greatest) } - 1;
        if spare < 0 {
            return false;
        }
        // How far each term is from doing all that it ever could to help.
        let gap = |term: usize| match (&self.levels[term][..], is_heavy) {
            ([first, ..], true) => self.reach[term].0 - first.0,
            ([.., last], false) => last.0 - self.reach[term].1,
            _ => 0,
        };
        let mut terms: smallvec::SmallVec<[usize; 32]> = (0..self.vars.len()).filter(|&term| gap(term) > 0).collect();
        if spare > 0 {
            terms.sort_unstable_by_key(|&term| !why.price(self.vars[term]));
        }
        for term in terms {
            let (var, (light, heavy)) = (self.vars[term], self.reach[term]);
            let eased = if why.price(var) > 0 && gap(term) <= spare { gap(term) } else { 0 };
            spare -= eased;
            if eased == 0 {
                let values = self.weighing(term, |weight| if is_heavy { weight >= light } else { weight <= heavy });
                why.literals.push(Literal { var, values });
            }
        }
        true
    }

    fn watched(&self, position: usize) -> Option<[Set; 2]> {
        let [(_, lighter), (_, heavier)] = self.levels[position][..] else { return None };
        Some([if self.high == i64::MAX { 0 } else { lighter }, if self.low == i64::MIN { 0 } else { heavier }])
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn is_exact_alone(&self) -> bool {
        !self.is_denied && self.shared.is_some_and(|[(light, _), (heavy, _)]| heavy - light == 1)
    }
}
