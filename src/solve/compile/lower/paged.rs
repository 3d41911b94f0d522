//! Conditions on cells that have pages, said value by value.
//!
//! Such a cell's number is the greatest of its pages, which the rest of the lowering can handle, though it prunes
//! little. Cells that differ, and choices among comparisons with one cell, do better here.

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::model::ir::Ir;
use crate::model::terms::{Fact, Number, Truth};
use crate::model::{ELSEWHERE, Literal, Pages, Set, Var};

pub struct PagedCells {
    pages: Pages,
    cell_of: FxHashMap<Number, Var>,
    /// What the givens, and cells that must differ from them, leave of the puzzle's variables.
    domains: Vec<Set>,
}

/// Multiples of one or two cells, against a bound.
struct CellComparison {
    multiples: Vec<(Var, i64)>,
    bound: i64,
    is_exact: bool,
    is_asserted: bool,
}

/// One of some comparisons holds, and each of them has the pivot.
struct Choice {
    pivot: Var,
    comparisons: Vec<CellComparison>,
}

/// The search does what is left.
const MAX_NARROWING_ROUNDS: usize = 24;

impl CellComparison {
    fn admits(&self, total: i64) -> bool {
        (if self.is_exact { total == self.bound } else { total <= self.bound }) == self.is_asserted
    }

    fn times(&self, cell: Var) -> Option<i64> {
        self.multiples.iter().find(|&&(own, _)| own == cell).map(|&(_, times)| times)
    }
}

impl PagedCells {
    fn left(&self, cell: Var) -> Vec<usize> {
        self.pages.indexes_left(cell, |page| self.domains[page]).collect()
    }

    fn cells(&self, numbers: &[Number]) -> Option<Vec<Var>> {
        numbers.iter().map(|number| self.cell_of.get(number).copied()).collect()
    }
}

impl Lowering<'_> {
    /// `conditions` must all hold, and `domains` has the givens.
    pub fn survey_pages(&mut self, conditions: &[Truth], domains: &[Set]) {
        let Some(pages) = self.puzzle.fields().pages() else { return };
        let cell_of = self.puzzle.layout.cells().map(|cell| (self.puzzle.number_of(cell, &mut self.terms), cell));
        let mut paged = PagedCells { pages, cell_of: cell_of.collect(), domains: domains.to_vec() };
        for &condition in conditions {
            let Some(cells) = self.differing_cells(condition, &paged) else { continue };
            let mut is_given = vec![false; self.puzzle.values.len()];
            let (given, open): (Vec<Var>, Vec<Var>) = cells.iter().partition(|&&cell| paged.left(cell).len() == 1);
            given.iter().flat_map(|&cell| paged.left(cell)).for_each(|index| is_given[index] = true);
            for literal in open.into_iter().flat_map(|cell| pages.allowing(cell, |index| !is_given[index])) {
                paged.domains[literal.var] &= literal.values;
            }
        }
        let choices: Vec<Choice> = conditions.iter().filter_map(|&condition| self.choice(condition, &paged)).collect();
        self.drop_unsupported(&choices, &mut paged);
        for page in self.puzzle.layout.cells().flat_map(|cell| pages.vars_of(cell)) {
            self.clause(&[Literal { var: page, values: paged.domains[page] }], []);
        }
        self.paged = Some(paged);
    }

    /// Rules out the values that no choice allows, before a clause is spent on each.
    fn drop_unsupported(&mut self, choices: &[Choice], paged: &mut PagedCells) {
        let mut ways = Vec::new();
        for _ in 0..MAX_NARROWING_ROUNDS {
            let mut is_settled = true;
            for choice in choices.iter().take_while(|_| !self.deadline.has_passed()) {
                for index in paged.left(choice.pivot) {
                    self.list_ways(choice, index, paged, &mut ways);
                    if ways.is_empty() {
                        let literal = paged.pages.literal(choice.pivot, index);
                        (paged.domains[literal.var], is_settled) =
                            (paged.domains[literal.var] & !literal.values, false);
                    }
                }
            }
            if is_settled {
                return;
            }
        }
    }

    /// False if the condition is of no such kind.
    pub(super) fn post_by_values(&mut self, condition: Truth) -> bool {
        let Some(paged) = self.paged.take() else { return false };
        let is_posted = if let Some(cells) = self.differing_cells(condition, &paged) {
            self.post_distinct_pages(&cells, paged.pages);
            true
        } else {
            self.choice(condition, &paged).inspect(|choice| self.post_choice(choice, &paged)).is_some()
        };
        self.paged = Some(paged);
        is_posted
    }

    fn differing_cells(&self, condition: Truth, paged: &PagedCells) -> Option<Vec<Var>> {
        let Truth::Fact(id, true) = condition else { return None };
        if let Fact::Distinct(numbers) = self.terms.fact(id) { paged.cells(numbers) } else { None }
    }

    fn post_distinct_pages(&mut self, cells: &[Var], pages: Pages) {
        for (offset, page) in pages.holding(cells[0], |_| true).enumerate() {
            let vars = cells.iter().map(|&cell| pages.vars_of(cell).start + offset);
            let members = vars.map(|var| (Literal { var, values: !ELSEWHERE }, var)).collect();
            let needed = if cells.len() >= self.puzzle.values.len() { page.values } else { 0 };
            self.output.push(Ir::DistinctAmong { members, needed });
        }
        if cells.len() > self.puzzle.values.len() {
            self.clause(&[], []);
        }
    }

    fn cell_comparison(&self, truth: Truth, paged: &PagedCells) -> Option<CellComparison> {
        let Truth::Fact(id, is_asserted) = truth else { return None };
        let (&Fact::Equals(number, bound) | &Fact::AtMost(number, bound)) = self.terms.fact(id) else { return None };
        let parts = Some(self.terms.multiples(number)).filter(|parts| parts.len() <= 2)?;
        let multiples =
            parts.iter().map(|(part, times)| Some((*paged.cell_of.get(part)?, *times))).collect::<Option<_>>()?;
        Some(CellComparison {
            multiples,
            bound,
            is_exact: matches!(self.terms.fact(id), Fact::Equals(..)),
            is_asserted,
        })
    }

    fn choice(&self, condition: Truth, paged: &PagedCells) -> Option<Choice> {
        let denial = self.terms.not(condition);
        let parts = self.terms.conjuncts(&denial).iter().map(|&it| self.cell_comparison(self.terms.not(it), paged));
        let comparisons: Vec<CellComparison> = parts.collect::<Option<_>>()?;
        let mut cells = comparisons.first()?.multiples.iter().map(|&(cell, _)| cell);
        let pivot = cells.find(|&cell| comparisons.iter().all(|comparison| comparison.times(cell).is_some()))?;
        Some(Choice { pivot, comparisons })
    }

    /// Each value of the pivot gets a clause on the other cells.
    fn post_choice(&mut self, choice: &Choice, paged: &PagedCells) {
        let mut ways = Vec::new();
        for index in paged.left(choice.pivot) {
            self.list_ways(choice, index, paged, &mut ways);
            self.clause(&ways, [!paged.pages.literal(choice.pivot, index)]);
        }
    }

    /// The literals that could meet a choice, where its pivot has the value with this index.
    fn list_ways(&self, choice: &Choice, index: usize, paged: &PagedCells, ways: &mut Vec<Literal>) {
        ways.clear();
        for comparison in &choice.comparisons {
            let own = comparison.times(choice.pivot).unwrap_or(0) * self.puzzle.values[index];
            self.add_ways_to_meet(comparison, choice.pivot, own, paged, ways);
        }
    }

    /// The literals by which a comparison holds, once the pivot's part of it is `own`.
    fn add_ways_to_meet(
        &self,
        choice: &CellComparison,
        pivot: Var,
        own: i64,
        paged: &PagedCells,
        ways: &mut Vec<Literal>,
    ) {
        let (values, is_possible) = (&self.puzzle.values, |it: &Literal| !it.is_false(&paged.domains));
        match choice.multiples.iter().find(|&&(cell, _)| cell != pivot) {
            None if choice.admits(own) => ways.push(Literal::TRUE),
            None => {}
            Some(&(other, times)) if choice.is_exact => {
                let rest = choice.bound - own;
                let index = values.index_of(rest / times).filter(|_| rest % times == 0);
                let is_equal = index.map(|index| paged.pages.literal(other, index)).filter(is_possible);
                let is_equal = is_equal.unwrap_or(Literal::FALSE);
                ways.extend(
                    Some(if choice.is_asserted { is_equal } else { !is_equal }).filter(|&it| it != Literal::FALSE),
                );
            }
            Some(&(other, times)) => {
                let holding = paged.pages.holding(other, |index| choice.admits(own + times * values[index]));
                ways.extend(holding.filter(is_possible));
            }
        }
    }
}
