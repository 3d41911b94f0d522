//! Runs the engine on a puzzle, with more set-up only once the search proves hard.

use super::Stopped;
use crate::compile::compile;
use crate::engine::{Budget, Order, Search, Step};
use crate::model::{Model, Set, Var};
use crate::puzzle::{Puzzle, Solution, Values};
use crate::rules::Effort;

/// A search that finds more solutions than this before it proves hard is listing, not struggling.
const MAX_REPLAYED: usize = 8;

pub struct Solver<'a> {
    build: Box<dyn Fn(Effort) -> Model + Send + 'a>,
    values: &'a Values,
    search: Search,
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
        Self::with_model(&puzzle.values, order, move |effort| compile(puzzle, effort))
    }

    pub fn with_model(values: &'a Values, order: Order, build: impl Fn(Effort) -> Model + Send + 'a) -> Self {
        let (search, effort) = (Search::new(build(Effort::Quick), order), Effort::Quick);
        let (within, preferred, given_out) = Default::default();
        Self {
            build: Box::new(build),
            values,
            search,
            order,
            effort,
            patience: patience(values),
            within,
            preferred,
            given_out,
        }
    }

    /// Sets the values that each cell tries first.
    pub fn prefer(&mut self, values: impl Iterator<Item = Set>) {
        self.preferred = values.collect();
        self.search.prefer(&self.preferred);
    }

    /// Searches anew, with each of some cells kept to a set.
    pub fn start_over(&mut self, within: impl IntoIterator<Item = (Var, Set)>) {
        self.within.clear();
        self.within.extend(within);
        self.search.start_over(&self.within);
        self.given_out.clear();
        self.patience = if self.effort == Effort::Quick { patience(self.values) } else { u64::MAX };
    }

    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Solution>, Stopped> {
        Ok(self.advance(budget)?.then(|| Solution::from_domains(self.values, self.search.domains())))
    }

    /// Moves to the next solution; false if there is none.
    pub fn advance(&mut self, budget: &mut Budget) -> Result<bool, Stopped> {
        loop {
            let before = budget.guesses;
            let step = budget.lend(self.patience, |budget| self.search.next(budget));
            self.patience -= budget.guesses - before;
            match step {
                Step::Exhausted => return Ok(false),
                Step::Paused if budget.is_spent() => return Err(Stopped),
                Step::Paused => self.escalate(),
                Step::Solution if self.is_new_solution() => return Ok(true),
                Step::Solution => {}
            }
        }
    }

    fn is_new_solution(&mut self) -> bool {
        let domains = self.search.domains();
        if self.effort == Effort::Thorough {
            return !self.given_out.iter().any(|earlier| earlier == domains);
        } else if self.given_out.len() < MAX_REPLAYED {
            self.given_out.push(domains.to_vec());
        } else {
            self.patience = u64::MAX;
        }
        true
    }

    fn escalate(&mut self) {
        (self.effort, self.patience) = (Effort::Thorough, u64::MAX);
        self.search = Search::new((self.build)(self.effort), self.order);
        self.search.prefer(&self.preferred);
        if !self.within.is_empty() {
            self.search.start_over(&self.within);
        }
    }
}

/// Enough guesses to fill an open grid, and about as many more as the thorough model costs to set up.
fn patience(values: &Values) -> u64 {
    (values.len() * values.len()) as u64 + 60
}
