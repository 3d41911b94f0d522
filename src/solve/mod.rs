//! The questions that search answers: one solution, the lowest, all of them, how many.

pub mod analysis;
mod caged;
pub mod compile;
mod count;
mod estimate;
pub mod kernel;
pub mod leftovers;
pub mod setting;
mod solver;
pub mod textbook;

pub use count::Count;
pub(crate) use count::{Counting, LISTED_FIRST};
pub use estimate::Estimate;
pub(crate) use estimate::estimate;
pub(crate) use solver::{Prepared, Solver};

use crate::engine::{Budget, Limits, Order, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Solution};

/// Whether a puzzle has no solution, one, or several.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// There is no solution.
    None,
    /// There is exactly this one.
    Unique(Solution),
    /// There are at least these two.
    Multiple(Solution, Solution),
}

impl Solver<'_> {
    pub fn verdict(&mut self, budget: &mut Budget) -> Result<Verdict, Stopped> {
        let Some(first) = self.next(budget)? else { return Ok(Verdict::None) };
        Ok(match self.next(budget)? {
            Some(second) => Verdict::Multiple(first, second),
            None => Verdict::Unique(first),
        })
    }
}

pub(crate) fn check(puzzle: &CheckedPuzzle, limits: Limits) -> Result<Verdict, Stopped> {
    verdict(puzzle, &mut limits.budget())
}

pub(crate) fn verdict(puzzle: &CheckedPuzzle, budget: &mut Budget) -> Result<Verdict, Stopped> {
    match caged::only_solution(puzzle, budget) {
        Some(only) => Ok(Verdict::Unique(only)),
        None => Solver::new(puzzle).verdict(budget),
    }
}

pub(crate) fn any_solution(puzzle: &CheckedPuzzle, budget: &mut Budget) -> Result<Option<Solution>, Stopped> {
    match caged::only_solution(puzzle, budget) {
        Some(only) => Ok(Some(only)),
        None => Solver::new(puzzle).next(budget),
    }
}

/// Guessing in reading order can take for ever on a hard puzzle. So after a short try, this finds
/// any solution, and lowers it a cell at a time with searches that are free to guess anywhere.
pub(crate) fn lowest(puzzle: &CheckedPuzzle, budget: &mut Budget) -> Result<Option<Solution>, Stopped> {
    let cells = 0..puzzle.answer_count();
    if let Ok(answer) = budget.lend(2 * cells.len() as u64, |it| Solver::in_order(puzzle, Order::Reading).next(it)) {
        return Ok(answer);
    }
    let mut solver = Solver::new(puzzle);
    let Some(mut best) = solver.next(budget)? else { return Ok(None) };
    if !solver.advance(budget)? {
        return Ok(Some(best));
    }
    for cell in cells {
        loop {
            let settled = (0..cell).map(|earlier| (earlier, best.domain(earlier)));
            solver.start_over(settled.chain([(cell, best.domain(cell) - 1)]));
            let Some(lower) = solver.next(budget)? else { break };
            best = lower;
        }
    }
    Ok(Some(best))
}

#[cfg(test)]
mod tests;
