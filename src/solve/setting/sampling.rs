//! A solution at random. The search takes the variables in a random order, and tries first a value drawn for each.

use std::sync::{Mutex, OnceLock};

use crate::engine::{Budget, Order, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::model::random::Random;
use crate::model::{Set, Sites, Var, set};
use crate::solve::compile::{compile, first_domains};
use crate::solve::{Prepared, Solver};

/// Where a variable cannot have its value, the search leans to low ones. With more values than this, that shows.
const FEW_VALUES: usize = 3;
/// A value that takes more to reach is passed over.
const MAX_GUESSES_FOR_A_VALUE: u64 = 40;
/// On a larger board, only the search's first tries are random for the rest.
const MAX_REDRAWN_VARS: usize = 1000;

/// No draw owes anything to an earlier one.
pub struct Sampler {
    puzzle: CheckedPuzzle,
    /// It holds `None` if there is no solution.
    prepared: OnceLock<Option<Mutex<Prepared>>>,
}

impl Sampler {
    pub fn new(puzzle: CheckedPuzzle) -> Self {
        Self { puzzle, prepared: OnceLock::new() }
    }

    pub fn puzzle(&self) -> &CheckedPuzzle {
        &self.puzzle
    }

    fn solver(&self, kept: &[(Var, Set)], budget: &Budget) -> Result<Option<Solver<'_>>, Stopped> {
        if self.prepared.get().is_none() {
            let solver = Solver::with_model(&self.puzzle, Order::Any, |effort, deadline| {
                compile(&self.puzzle, effort, deadline)
            });
            _ = self.prepared.set(solver.prepared(budget)?.map(Mutex::new));
        }
        let prepared = self.prepared.get().and_then(Option::as_ref).and_then(|it| Some(it.lock().ok()?.clone()));
        Ok(prepared.map(|prepared| Solver::resuming(&self.puzzle, prepared, kept)))
    }

    /// One in which some variables keep to their sets. Values are drawn from `leaning`, where a variable has any of
    /// those. The solutions are not equally likely.
    pub fn draw(
        &self,
        kept: Vec<(Var, Set)>,
        leaning: &[i64],
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Stopped> {
        match self.settled_by(&kept) {
            Some(filling) => Ok(Some(filling).filter(|it| self.puzzle.is_solved_by(it))),
            None => {
                self.solver(&kept, budget)?.map_or(Ok(None), |it| draw(it, &self.puzzle, kept, leaning, random, budget))
            }
        }
    }

    /// The one filling that is left, if only borders were ever open. They are taken to make rooms.
    fn settled_by(&self, kept: &[(Var, Set)]) -> Option<Solution> {
        let mut domains = first_domains(&self.puzzle);
        let borders = self.puzzle.fields().found(Sites::Borders)?;
        kept.iter().filter(|(var, _)| borders.vars().contains(var)).for_each(|&(var, values)| domains[var] &= values);
        domains.iter().all(|&it| set::count(it) == 1).then(|| Solution::from_domains(&self.puzzle, &domains))
    }
}

pub fn random_solution(puzzle: &CheckedPuzzle, seed: u64, budget: &mut Budget) -> Result<Option<Solution>, Stopped> {
    draw(Solver::new(puzzle), puzzle, Vec::new(), &[], &mut Random::new(seed, 0), budget)
}

fn draw(
    mut solver: Solver,
    puzzle: &CheckedPuzzle,
    mut kept: Vec<(Var, Set)>,
    leaning: &[i64],
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Solution>, Stopped> {
    let mut wish = |var: Var| {
        let values = puzzle.values_of(var);
        let leant = random.pick(leaning).and_then(|value| values.index_of(value));
        set::only(leant.unwrap_or_else(|| random.below(values.len())) % set::MAX_VALUES)
    };
    let wishes: Vec<Set> = (0..puzzle.var_count()).map(&mut wish).collect();
    let mut is_free: Vec<bool> = (0..puzzle.answer_count()).map(|var| !puzzle.is_idle(var)).collect();
    kept.iter().for_each(|&(var, _)| is_free.get_mut(var).into_iter().for_each(|is_free| *is_free = false));
    let order = random.shuffled((0..is_free.len()).filter(|&var| is_free[var]));
    solver.prefer(wishes.iter().copied());
    solver.start_over(kept.iter().copied());
    solver.put_first(order.clone());
    let Some(mut solution) = solver.next(budget)? else { return Ok(None) };
    // Each in turn takes its value, if the ones before leave it that.
    for var in order.into_iter().filter(|&var| puzzle.values_of(var).len() > FEW_VALUES).take(MAX_REDRAWN_VARS) {
        kept.push((var, wishes[var]));
        if solution.domain(var) != wishes[var] {
            budget.deadline.check()?;
            solver.start_over(kept.iter().copied());
            match budget.lend(MAX_GUESSES_FOR_A_VALUE, |budget| solver.next(budget)) {
                Ok(Some(other)) => solution = other,
                _ => kept.last_mut().into_iter().for_each(|last| last.1 = solution.domain(var)),
            }
        }
    }
    budget.deadline.check().map(|()| Some(solution))
}
