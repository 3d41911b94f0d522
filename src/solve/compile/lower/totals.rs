//! Helpers for sums of cells that are compared with several things, as running totals along a line are.

use super::{Lowering, is_like_a_cell};
use crate::model::terms::{Fact, Formula, Number, Truth};
use crate::model::{Var, set};

#[derive(Clone, Copy)]
pub struct NamedTotal {
    pub helper: Number,
    /// It follows from the helper of a shorter total.
    is_tied: bool,
    /// How many totals had helpers when a shorter one was last sought.
    known_then: usize,
}

impl NamedTotal {
    pub fn untied(helper: Number) -> Self {
        Self { helper, is_tied: false, known_then: 0 }
    }
}

impl Lowering<'_> {
    /// A number's bounds, knowing that distinct cells cannot all be least or greatest.
    pub(super) fn tight_bounds(&self, number: Number) -> (i64, i64) {
        let of_cells = || {
            let Formula::Sum(constant, parts) = self.terms.formula(number)? else { return None };
            let (times, values) = (parts[0].1, &self.puzzle.values);
            let cell = |it: &(Number, i64)| is_like_a_cell(&self.terms, it.0, self.puzzle).filter(|_| it.1 == times);
            let cells =
                parts.iter().map(cell).collect::<Option<Vec<Var>>>().filter(|it| it.len() <= set::MAX_VALUES)?;
            let groups = self.board.distinct_groups(&cells);
            let least: i64 = groups.iter().flat_map(|group| values.iter().take(group.len())).sum();
            let greatest: i64 = groups.iter().flat_map(|group| values.iter().rev().take(group.len())).sum();
            let ends = [least, greatest].map(|sum| constant + times * sum);
            Some((ends[0].min(ends[1]), ends[0].max(ends[1])))
        };
        of_cells().unwrap_or_else(|| self.terms.bounds(number))
    }

    /// The same equation, with one helper for its sum of cells and one for what that is compared with.
    pub(super) fn with_named_total(&mut self, truth: Truth) -> Option<Truth> {
        let Truth::Fact(id, true) = truth else { return None };
        let &Fact::Equals(number, bound) = self.terms.fact(id) else { return None };
        let is_cell = |part: &(Number, i64)| part.1 == 1 && is_like_a_cell(&self.terms, part.0, self.puzzle).is_some();
        let (cells, mut rest): (Vec<_>, Vec<_>) = self.terms.multiples(number).into_iter().partition(is_cell);
        let is_quotient = |part: &(Number, i64)| matches!(self.terms.formula(part.0), Some(Formula::Quotient(..)));
        if cells.is_empty() || rest.len() > 1 || !rest.iter().all(is_quotient) {
            return None;
        }
        let total = self.named_total(&cells)?;
        rest.iter_mut().for_each(|part| part.0 = self.plain(part.0));
        rest.push((total, 1));
        Some(self.terms.compare(&rest, bound, true))
    }

    /// The same number on one variable, if it is a total of cells with few enough values.
    pub(super) fn as_named_total(&mut self, number: Number) -> Option<Number> {
        let (constant, parts) = self.terms.merged(&[(number, 1)]);
        let is_cell = |part: &(Number, i64)| part.1 == 1 && is_like_a_cell(&self.terms, part.0, self.puzzle).is_some();
        let total = (!parts.is_empty() && parts.iter().all(is_cell)).then(|| self.named_total(&parts))??;
        Some(self.terms.sum(&[(total, 1), (Number::Fixed(constant), 1)]))
    }

    /// `None` if the total has too many values. It builds on the total of all but one cell, where that has a helper.
    fn named_total(&mut self, cells: &[(Number, i64)]) -> Option<Number> {
        let sum = self.terms.sum(cells);
        let known = self.totals.get(&sum).copied();
        if let Some(known) = known.filter(|it| it.is_tied || it.known_then == self.totals.len()) {
            return Some(known.helper);
        } else if cells.len() == 1 {
            return Some(sum);
        }
        let bounds = Some(self.tight_bounds(sum)).filter(|(low, high)| high - low < set::MAX_VALUES as i64)?;
        let shorter = cells.iter().find_map(|&(cell, _)| {
            let others = self.terms.sum(&[(sum, 1), (cell, -1)]);
            self.totals.get(&others).map(|shorter| [(shorter.helper, 1), (cell, 1)])
        });
        let helper = known.map_or_else(|| self.copy_of(sum, bounds), |known| known.helper);
        if let Some([shorter, last]) = shorter {
            let follows = self.terms.compare(&[shorter, last, (helper, -1)], 0, true);
            self.post(follows, &[]);
        }
        let known_then = self.totals.len() + usize::from(!self.totals.contains_key(&sum));
        self.totals.insert(sum, NamedTotal { helper, is_tied: shorter.is_some(), known_then });
        Some(helper)
    }
}
