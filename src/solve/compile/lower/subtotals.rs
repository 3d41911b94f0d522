//! Helpers for the parts of a wide count. A search can then learn how much a part can hold, and not only case by case.

use super::Lowering;
use super::totals::NamedTotal;
use crate::model::terms::Number;
use crate::solve::compile::Effort;

const MIN_TRUTHS: usize = 16;
const MIN_ROOM: i64 = 3;
/// More than these are added up in pairs.
const MAX_SUBTOTALS: usize = 3;

impl Lowering<'_> {
    /// The same sum over a few helpers, if it counts many truths and the bound leaves it room both ways.
    pub(super) fn in_subtotals(&mut self, multiples: &[(Number, i64)], bound: i64) -> Option<Vec<(Number, i64)>> {
        let is_truth = |&(part, times): &(Number, i64)| times == 1 && self.terms.bounds(part) == (0, 1);
        let room = bound.min(multiples.len() as i64 - bound);
        let is_for_a_search = !matches!(self.effort, Effort::Counting | Effort::Exact);
        if !is_for_a_search || multiples.len() < MIN_TRUTHS || room < MIN_ROOM || !multiples.iter().all(is_truth) {
            return None;
        }
        let mut parts = multiples.to_vec();
        parts.sort_by_key(|&(part, _)| self.terms.extent(part).scope.vars().and_then(|vars| vars.first().copied()));
        let mut width = parts.len().isqrt().min(32);
        while parts.len() > MAX_SUBTOTALS {
            parts = parts.chunks(width).map(|chunk| (self.subtotal(chunk), 1)).collect();
            width = 2;
        }
        Some(parts)
    }

    fn subtotal(&mut self, parts: &[(Number, i64)]) -> Number {
        let sum = self.terms.sum(parts);
        let known = self.totals.get(&sum).map(|known| known.helper);
        let helper =
            known.unwrap_or_else(|| if parts.len() == 1 { sum } else { self.copy_of(sum, self.terms.bounds(sum)) });
        self.totals.entry(sum).or_insert(NamedTotal::untied(helper));
        helper
    }
}
