//! A solution at random. Each variable in turn takes a value drawn for it, if the ones before leave it that.

use crate::engine::{Budget, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::model::random::Random;
use crate::model::{Set, Var, set};
use crate::solve::Solver;

/// A value that takes more to reach is passed over.
const MAX_GUESSES_FOR_A_VALUE: u64 = 40;
/// On a larger board, only the search's first tries are random for the rest.
const MAX_DRAWN_VARS: usize = 1000;

pub struct Sampler<'a> {
    puzzle: &'a CheckedPuzzle,
    solver: Solver<'a>,
    /// Values are drawn from these, where a variable has any of them.
    leaning: &'a [i64],
}

impl<'a> Sampler<'a> {
    pub fn new(puzzle: &'a CheckedPuzzle, leaning: &'a [i64]) -> Self {
        Self { puzzle, solver: Solver::new(puzzle), leaning }
    }

    /// Any solution in which some variables keep to their sets.
    pub fn any(&mut self, kept: &[(Var, Set)], budget: &mut Budget) -> Result<Option<Solution>, Stopped> {
        self.solver.start_over(kept.iter().copied());
        self.solver.next(budget)
    }

    /// The same at random. The solutions are not equally likely.
    pub fn draw(
        &mut self,
        mut kept: Vec<(Var, Set)>,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Stopped> {
        let puzzle = self.puzzle;
        let mut wish = |var: Var| {
            let values = puzzle.values_of(var);
            let leant = random.pick(self.leaning).and_then(|value| values.index_of(value));
            set::only(leant.unwrap_or_else(|| random.below(values.len())) % set::MAX_VALUES)
        };
        let wishes: Vec<Set> = (0..puzzle.var_count()).map(&mut wish).collect();
        self.solver.prefer(wishes.iter().copied());
        let Some(mut solution) = self.any(&kept, budget)? else { return Ok(None) };
        let mut is_free: Vec<bool> = (0..puzzle.answer_count()).map(|var| !puzzle.is_idle(var)).collect();
        kept.iter().for_each(|&(var, _)| is_free.get_mut(var).into_iter().for_each(|is_free| *is_free = false));
        for var in random.shuffled((0..is_free.len()).filter(|&var| is_free[var])).into_iter().take(MAX_DRAWN_VARS) {
            kept.push((var, wishes[var]));
            if solution.domain(var) != wishes[var] {
                budget.deadline.check()?;
                match budget.lend(MAX_GUESSES_FOR_A_VALUE, |budget| self.any(&kept, budget)) {
                    Ok(Some(other)) => solution = other,
                    _ => kept.last_mut().into_iter().for_each(|last| last.1 = solution.domain(var)),
                }
            }
        }
        budget.deadline.check().map(|()| Some(solution))
    }
}

pub fn random_solution(puzzle: &CheckedPuzzle, seed: u64, budget: &mut Budget) -> Result<Option<Solution>, Stopped> {
    Sampler::new(puzzle, &[]).draw(Vec::new(), &mut Random::new(seed, 0), budget)
}
