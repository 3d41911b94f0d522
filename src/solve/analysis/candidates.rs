//! The values that each cell takes in some solution.

use crate::engine::{Budget, Stopped};
use crate::language::puzzle::CheckedPuzzle;
use crate::model::{Declarations, Fields, Layout, Set, Values, Var, Variable, set};
use crate::solve::Solver;

/// For each cell, the values that it has in at least one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    values: Values,
    layout: Layout,
    declared: Declarations,
    /// One for each variable of the answer.
    pub(crate) sets: Vec<Set>,
}

impl Candidates {
    /// The values, ascending, at a row and column counted from 0. There are none at a hole or outside the grid.
    pub fn get(&self, row: usize, column: usize) -> Vec<i64> {
        self.layout.cell_at(row, column).map_or(Vec::new(), |cell| self.values(cell))
    }

    /// The same for a variable of any field that is not hidden.
    pub fn of_variable(&self, variable: &Variable) -> Vec<i64> {
        self.fields().find(variable).map_or(Vec::new(), |var| self.values(var))
    }

    fn fields(&self) -> Fields<'_> {
        Fields { layout: &self.layout, grid_values: &self.values, declared: &self.declared }
    }

    pub(crate) fn indexes(&self, var: Var) -> Vec<usize> {
        self.fields().indexes_left(var, |it| self.sets[it])
    }

    pub(crate) fn values(&self, var: Var) -> Vec<i64> {
        self.indexes(var).into_iter().map(|index| self.fields().of(var).values[index]).collect()
    }
}

pub(crate) fn candidates(puzzle: &CheckedPuzzle, budget: &mut Budget) -> Result<Option<Candidates>, Stopped> {
    let mut sets = vec![0; puzzle.answer_count()];
    gather(&mut Solver::new(puzzle), &mut sets, false, budget)?;
    Ok((sets[0] != 0).then(|| Candidates {
        values: puzzle.values.clone(),
        layout: puzzle.layout.clone(),
        declared: puzzle.declared.clone(),
        sets,
    }))
}

/// Adds to `sets` the values of solutions, until no cell has another, or each that can has two.
pub fn gather(solver: &mut Solver, sets: &mut [Set], two_suffice: bool, budget: &mut Budget) -> Result<(), Stopped> {
    const LISTED_FIRST: usize = 8;
    let mut add_next = |solver: &mut Solver, sets: &mut [Set]| {
        let Some(solution) = solver.next(budget)? else { return Ok(false) };
        sets.iter_mut().enumerate().for_each(|(cell, values)| *values |= solution.domain(cell));
        Ok(true)
    };
    for _ in 0..LISTED_FIRST {
        if !add_next(solver, sets)? {
            return Ok(());
        }
    }
    for cell in 0..sets.len() {
        while !two_suffice || set::is_single(sets[cell]) {
            solver.prefer(sets.iter().map(|values| !values));
            solver.start_over([(cell, !sets[cell])]);
            if !add_next(solver, sets)? {
                break;
            }
        }
    }
    Ok(())
}

/// The variables of the answer in which solutions differ, as far as the budget goes.
pub fn differing(puzzle: &CheckedPuzzle, budget: &mut Budget) -> Vec<Var> {
    let (mut solver, vars) = (Solver::new(puzzle), 0..puzzle.answer_count());
    let Ok(Some(first)) = solver.next(budget) else { return Vec::new() };
    let mut sets: Vec<Set> = vars.clone().map(|var| first.domain(var)).collect();
    // What it has gathered stands, even if it is stopped.
    let _ = gather(&mut solver, &mut sets, true, budget);
    vars.filter(|&var| !set::is_single(sets[var])).collect()
}
