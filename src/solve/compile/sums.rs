//! Picks the constraints for sums and counts.

use std::sync::Arc;

use super::{Builder, Effort};
use crate::engine::propagators::{Bounds, FewSets, OneOfSets, SetFamily, SetsBySum, Sum, WeightedSum};
use crate::language::puzzle::Kind;
use crate::model::ir::{Levels, Linear, Operation, levels_of};
use crate::model::{Clause, Literal, Set, Var};

impl Builder<'_> {
    /// The cells total `target`.
    pub fn total(&mut self, cells: &[Var], target: i64) {
        let values = self.values;
        // Arithmetic is quicker than a table where the cells all differ, and much smaller for a large cage.
        let table_cells = match self.effort {
            Effort::Exact => 6,
            _ if self.puzzle.kind == Kind::Sudoku || self.learns => 0,
            _ => 4,
        };
        let has_arithmetic = values.is_consecutive() && cells.len() > table_cells;
        let options = |chosen: &[usize]| {
            let rest = chosen.iter().fold(target, |rest, &index| rest.saturating_sub(values[index]));
            let later = (cells.len() - chosen.len() - 1) as i64;
            values.between(rest.saturating_sub(later * values.greatest()), rest.saturating_sub(later * values.least()))
        };
        if has_arithmetic || !self.try_table(cells, Some((Operation::Sum, target)), options) {
            self.balance(cells, &[], target);
        }
    }

    /// The cells of `added` less those of `subtracted` make `target`. A cell may come more than once.
    pub fn balance(&mut self, added: &[Var], subtracted: &[Var], target: i64) {
        if self.deadline.has_passed() {
            return;
        }
        let terms = merged_terms(added, subtracted);
        let reach =
            (added.len() + subtracted.len()) as u64 * self.values.least().abs().max(self.values.greatest()) as u64;
        if target.unsigned_abs() > reach || (terms.is_empty() && target != 0) {
            return self.impossible();
        }
        if self.learns && terms.len() > 2 && !(subtracted.is_empty() && self.board.all_differ(added)) {
            let weights = |&(var, times): &(Var, i64)| (var, levels_of(self.values.iter().map(|value| value * times)));
            self.add(Bounds::new(Linear {
                terms: terms.iter().map(weights).collect(),
                low: target,
                high: target,
                is_denied: false,
            }));
        }
        if self.values.is_consecutive() && terms.iter().all(|term| term.1.abs() == 1) {
            let side = |sign: i64| terms.iter().filter(|term| term.1 == sign).map(|term| term.0).collect::<Vec<_>>();
            let offset = self.values.least() * terms.iter().map(|term| term.1).sum::<i64>();
            self.sum_of_indices(&side(1), &side(-1), target - offset);
        } else {
            self.add(WeightedSum::new(&self.board, &terms, self.values, target));
        }
    }

    fn sum_of_indices(&mut self, added: &[Var], subtracted: &[Var], target: i64) {
        let (cells, total) = if added.is_empty() { (subtracted, -target) } else { (added, target) };
        let are_distinct = cells.len() == added.len() + subtracted.len()
            && (2..=self.board.size).contains(&cells.len())
            && self.board.all_differ(cells);
        let sets = are_distinct.then(|| SetsBySum::of_size(self.board.size)).flatten();
        match sets.and_then(|sets| sets.family(cells.len(), total)) {
            Some(family) => self.add(FewSets { board: Arc::clone(&self.board), vars: cells.into(), family }),
            None => self.add(Sum::new(&self.board, added, subtracted, target)),
        }
    }

    /// The cells, which all differ, hold one of `sets`.
    pub fn one_of_sets(&mut self, cells: &[Var], sets: Vec<Set>) {
        let (board, vars) = (Arc::clone(&self.board), cells.into());
        match SetFamily::new(&sets) {
            Some(family) => self.add(FewSets { board, vars, family }),
            None => self.add(OneOfSets { board, vars, sets }),
        }
    }

    /// As `balance`, with each value counting for its entry in `weights`.
    pub fn weigh(&mut self, added: &[Var], subtracted: &[Var], weights: &[i64], target: i64) {
        if !self.deadline.has_passed() {
            self.add(WeightedSum::new(&self.board, &merged_terms(added, subtracted), weights, target));
        }
    }

    pub(super) fn equal_totals(&mut self, mut groups: Vec<Vec<Var>>) {
        // Linking each group to a few others prunes nearly as well as linking all pairs.
        const LINKS: usize = 4;
        groups.sort_by_key(Vec::len);
        if !self.affords_copies(2 * LINKS * groups.len(), &groups[groups.len() / 2]) {
            let lengths: Vec<usize> = groups.iter().map(Vec::len).collect();
            return self.test_last(&groups.concat(), move |values| {
                let mut rest = values.iter();
                let totals: Vec<i64> = lengths.iter().map(|&length| rest.by_ref().take(length).sum()).collect();
                totals.iter().all(|&total| total == totals[0])
            });
        }
        for (index, group) in groups.iter().enumerate() {
            groups[..index.min(LINKS)].iter().for_each(|shorter| self.balance(group, shorter, 0));
        }
    }

    /// A side that one term can satisfy, and that needs one to, is a clause, which costs less to watch.
    pub(super) fn linear(&mut self, mut linear: Linear) {
        let (mut least, mut greatest) = (0, 0);
        for (var, levels) in &mut linear.terms {
            levels.retain(|level| level.1 & self.domains[*var] != 0);
            (least, greatest) =
                (least + levels.first().map_or(0, |it| it.0), greatest + levels.last().map_or(0, |it| it.0));
        }
        if !linear.is_denied && !self.is_alternative {
            let others_than = |level: fn(&Levels) -> Option<&(i64, Set)>| {
                linear
                    .terms
                    .iter()
                    .map(|(var, levels)| Literal { var: *var, values: !level(levels).map_or(0, |it| it.1) })
                    .collect()
            };
            let (rises, falls): (Clause, Clause) =
                (others_than(|levels| levels.first()), others_than(|levels| levels.last()));
            if linear.low == least + 1 {
                self.clause(rises);
            }
            if linear.high == greatest - 1 {
                self.clause(falls);
            }
            linear.low = if linear.low <= least + 1 { i64::MIN } else { linear.low };
            linear.high = if linear.high >= greatest - 1 { i64::MAX } else { linear.high };
        }
        if (linear.low, linear.high) != (i64::MIN, i64::MAX) {
            self.add(Bounds::new(without_fixed_terms(linear)));
        }
    }
}

/// They stay if there is no other, so that the constraint has a scope.
fn without_fixed_terms(mut linear: Linear) -> Linear {
    let mut fixed = 0;
    if linear.terms.iter().any(|(_, levels)| levels.len() > 1) {
        fixed = linear.terms.extract_if(.., |(_, levels)| levels.len() == 1).map(|(_, levels)| levels[0].0).sum();
    }
    let moved = |bound: i64| if [i64::MIN, i64::MAX].contains(&bound) { bound } else { bound - fixed };
    Linear { low: moved(linear.low), high: moved(linear.high), ..linear }
}

/// Each cell once, with how often it is added less how often it is subtracted.
fn merged_terms(added: &[Var], subtracted: &[Var]) -> Vec<(Var, i64)> {
    let mut terms: Vec<(Var, i64)> = added.iter().map(|&cell| (cell, 1)).collect();
    terms.extend(subtracted.iter().map(|&cell| (cell, -1)));
    terms.sort_unstable();
    let merged = terms.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|term| term.1).sum()));
    merged.filter(|&(_, coefficient)| coefficient != 0).collect()
}
