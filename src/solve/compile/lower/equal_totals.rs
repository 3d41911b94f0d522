//! Totals that are equal through others. `a = b` and `b = c` prune far less than they do with `a = c`.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Lowering, is_like_a_cell};
use crate::model::terms::{Fact, Number, Truth};

/// Every two totals take a constraint, so more than this are left as they were written.
const MAX_EQUAL_TOTALS: usize = 10;

impl Lowering<'_> {
    /// Equates every two totals of cells that the conditions equate only by way of others, or gives each the
    /// amount that one of them has.
    pub fn equate_totals(&mut self, conditions: &[Truth]) {
        let mut partners: BTreeMap<Number, Vec<Number>> = BTreeMap::new();
        for [a, b] in conditions.iter().filter_map(|&condition| self.sides_of(condition)) {
            partners.entry(a).or_default().push(b);
            partners.entry(b).or_default().push(a);
        }
        let stated = |&condition: &Truth| match condition {
            Truth::Fact(id, true) => match *self.terms.fact(id) {
                Fact::Equals(total, amount) if partners.contains_key(&total) => Some((total, amount)),
                _ => None,
            },
            _ => None,
        };
        let (amounts, mut seen): (BTreeMap<Number, i64>, _) =
            (conditions.iter().filter_map(stated).collect(), FxHashSet::default());
        for &first in partners.keys() {
            let (mut equals, mut waiting) = (Vec::new(), vec![first]);
            while let Some(total) = waiting.pop() {
                if seen.insert(total) {
                    equals.push(total);
                    waiting.extend(&partners[&total]);
                }
            }
            if let Some(&amount) = equals.iter().find_map(|total| amounts.get(total)) {
                for total in equals.into_iter().filter(|total| !amounts.contains_key(total)) {
                    let has_amount = self.terms.equal(total, Number::Fixed(amount));
                    self.post(has_amount, &[]);
                }
                continue;
            } else if equals.len() > MAX_EQUAL_TOTALS {
                continue;
            }
            for (index, &a) in equals.iter().enumerate() {
                for &b in equals[..index].iter().filter(|b| !partners[&a].contains(b)) {
                    let are_equal = self.terms.equal(a, b);
                    self.post(are_equal, &[]);
                }
            }
        }
    }

    /// The two totals of cells that a condition equates, unless both are single cells, which lose nothing.
    fn sides_of(&mut self, condition: Truth) -> Option<[Number; 2]> {
        let Truth::Fact(id, true) = condition else { return None };
        let &Fact::Equals(number, 0) = self.terms.fact(id) else { return None };
        let multiples = self.terms.multiples(number);
        let is_cell = |it: &(Number, i64)| it.1.abs() == 1 && is_like_a_cell(&self.terms, it.0, self.puzzle).is_some();
        if multiples.len() <= 2 || !multiples.iter().all(is_cell) {
            return None;
        }
        Some([1, -1].map(|sign| {
            let side: Vec<_> = multiples.iter().filter(|it| it.1 == sign).map(|it| (it.0, 1)).collect();
            self.terms.sum(&side)
        }))
    }
}
