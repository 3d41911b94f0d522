//! Runs the engine on a puzzle, with more set-up only once the search proves hard.

use super::Stopped;
use crate::compile::{Effort, compile};
use crate::engine::{Budget, Deadline, Order, Search, Step};
use crate::model::{Model, Set, Var};
use crate::puzzle::{Puzzle, Solution};

/// A search that finds more solutions than this before it proves hard is listing, not struggling.
const MAX_REPLAYED: usize = 8;

/// A search that learns loses all that it has learnt with its model, and long diagrams take time to make.
const PATIENCE_OF_LEARNING: u64 = 2000;

type Build<'a> = dyn Fn(Effort, Deadline) -> Result<Model, Stopped> + Send + 'a;

pub struct Solver<'a> {
    build: Box<Build<'a>>,
    puzzle: &'a Puzzle,
    /// Made when it is first needed, since compiling is on the budget too.
    search: Option<Search>,
    order: Order,
    effort: Effort,
    /// The guesses left until the thorough model takes over.
    patience: u64,
    within: Vec<(Var, Set)>,
    preferred: Vec<Set>,
    /// What the quick model gave, which the thorough one will find again.
    given_out: Vec<Vec<Set>>,
}

impl<'a> Solver<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::in_order(puzzle, Order::Any)
    }

    pub fn in_order(puzzle: &'a Puzzle, order: Order) -> Self {
        Self::with_model(puzzle, order, move |effort, deadline| compile(puzzle, effort, deadline))
    }

    pub fn with_model(
        puzzle: &'a Puzzle,
        order: Order,
        build: impl Fn(Effort, Deadline) -> Result<Model, Stopped> + Send + 'a,
    ) -> Self {
        let (search, within, preferred, given_out) = Default::default();
        let (build, effort, patience) = (Box::new(build), Effort::Quick, patience(puzzle));
        Self { build, puzzle, search, order, effort, patience, within, preferred, given_out }
    }

    /// Sets the values that each cell tries first.
    pub fn prefer(&mut self, values: impl Iterator<Item = Set>) {
        self.preferred = values.collect();
        self.search.iter_mut().for_each(|search| search.prefer(&self.preferred));
    }

    /// Searches anew, with each of some cells kept to a set.
    pub fn start_over(&mut self, within: impl IntoIterator<Item = (Var, Set)>) {
        self.within.clear();
        self.within.extend(within);
        self.search.iter_mut().for_each(|search| search.start_over(&self.within));
        self.given_out.clear();
        self.patience = if self.effort == Effort::Quick { patience(self.puzzle) } else { u64::MAX };
    }

    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Solution>, Stopped> {
        Ok(self.advance(budget)?.then(|| Solution::from_domains(self.puzzle, self.domains())))
    }

    /// Moves to the next solution; false if there is none.
    pub fn advance(&mut self, budget: &mut Budget) -> Result<bool, Stopped> {
        loop {
            if self.search.is_none() {
                self.new_search(budget.deadline)?;
            }
            let (before, search) = (budget.guesses, self.search.as_mut());
            let step = budget.lend(self.patience, |budget| search.map_or(Step::Exhausted, |it| it.next(budget)));
            self.patience -= budget.guesses - before;
            match step {
                Step::Exhausted => return Ok(false),
                Step::Paused if budget.is_spent() => return Err(Stopped),
                Step::Paused => (self.search, self.effort, self.patience) = (None, Effort::Thorough, u64::MAX),
                Step::Solution if self.is_new_solution() => return Ok(true),
                Step::Solution => {}
            }
        }
    }

    fn is_new_solution(&mut self) -> bool {
        let domains = &self.domains()[..self.puzzle.answer_count()];
        if self.effort == Effort::Thorough {
            return !self.given_out.iter().any(|earlier| earlier == domains);
        } else if self.given_out.len() < MAX_REPLAYED {
            self.given_out.push(domains.to_vec());
        } else {
            self.patience = u64::MAX;
        }
        true
    }

    fn domains(&self) -> &[Set] {
        self.search.as_ref().map_or(&[], Search::domains)
    }

    fn new_search(&mut self, deadline: Deadline) -> Result<(), Stopped> {
        let model = (self.build)(self.effort, deadline)?;
        if model.learns && self.effort == Effort::Quick {
            self.patience += PATIENCE_OF_LEARNING;
        }
        if model.is_final {
            (self.effort, self.patience) = (Effort::Thorough, u64::MAX);
        }
        let search = self.search.insert(Search::new(model, self.order));
        search.prefer(&self.preferred);
        if !self.within.is_empty() {
            search.start_over(&self.within);
        }
        Ok(())
    }
}

/// Enough guesses to fill an open grid, and about as many more as the thorough model costs to set up.
fn patience(puzzle: &Puzzle) -> u64 {
    puzzle.var_count() as u64 + 60
}
