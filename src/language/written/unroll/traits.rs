//! What reports and hints can learn of any clue.

use std::cell::RefCell;

use super::meaning::variables_under;
use super::{group_of, meaning_of, total_of};
use crate::language::puzzle::{CheckedPuzzle, Clue, Solution};
use crate::model::Var;
use crate::model::ir::{Ir, Operation};

impl Clue {
    /// The groups of variables that it keeps from repeating a value.
    pub fn groups(&self, puzzle: &CheckedPuzzle) -> Vec<Vec<Var>> {
        if let Some((terms, truth)) = meaning_of(self, puzzle) {
            let groups = terms.conjuncts(&truth).iter().filter_map(|&condition| group_of(terms, condition, puzzle));
            return groups.map(|group| group.into_vec()).collect();
        }
        let group = |ir: &Ir| if let Ir::Distinct { vars: cells } = ir { Some(cells.to_vec()) } else { None };
        self.plain_ir(puzzle).unwrap_or_default().iter().filter_map(group).collect()
    }

    /// The variables that it rests on.
    pub fn scope(&self, puzzle: &CheckedPuzzle) -> Vec<Var> {
        match meaning_of(self, puzzle) {
            Some((terms, truth)) => variables_under(truth, terms, puzzle),
            None if self.cells.is_empty() => puzzle.layout.cells().collect(),
            None => self.cells.to_vec(),
        }
    }

    /// Some of its variables, whose values in a solution are enough to show that it holds there.
    pub fn witnesses(&self, puzzle: &CheckedPuzzle, solution: &Solution) -> Vec<Var> {
        let Some((terms, truth)) = meaning_of(self, puzzle) else { return self.scope(puzzle) };
        let read = RefCell::new(Vec::with_capacity(16));
        let index_of = |var: u32| {
            read.borrow_mut().push(var as Var);
            solution.indices[var as Var].into()
        };
        terms.evaluator(index_of).truth(truth);
        let mut vars = read.into_inner();
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    /// Some cells and their sum, if it says so.
    pub fn total(&self, puzzle: &CheckedPuzzle) -> Option<(Vec<Var>, i64)> {
        if let Some((terms, truth)) = meaning_of(self, puzzle) {
            let (cells, total) = terms.conjuncts(&truth).iter().find_map(|&it| total_of(terms, it, puzzle))?;
            return Some((cells.into_vec(), total));
        } else if self.rule.is_cage() {
            return self.target.small().filter(|_| self.rule.is_sum_cage()).map(|total| (self.cells.to_vec(), total));
        }
        match self.plain_ir(puzzle)?.first()? {
            Ir::Cage { operation: Operation::Sum, vars: cells, target: total } => {
                Some((cells.to_vec(), total.small()?))
            }
            _ => None,
        }
    }
}
