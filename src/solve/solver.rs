//! Runs the engine on a puzzle, with more set-up only once the search proves hard.

use crate::compile::compile;
use crate::engine::{Budget, Order, Search, Step, Strategy, knob};
use crate::model::{Model, Set, Var};
use crate::puzzle::{Puzzle, Solution, Values};
use crate::rules::Effort;

use super::Stopped;

/// A search that finds more solutions than this before it proves hard is listing, not struggling.
const MAX_REPLAYED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Quick,
    Thorough,
    Learning,
}

pub struct Solver<'a> {
    build: Box<dyn Fn(Effort) -> Model + Send + 'a>,
    values: &'a Values,
    search: Search,
    order: Order,
    stage: Stage,
    effort: Effort,
    /// The guesses left until the next stage.
    patience: u64,
    within: Vec<(Var, Set)>,
    preferred: Vec<Set>,
    /// What the quick model gave, which the thorough one will find again.
    given_out: Vec<Vec<Set>>,
}

impl<'a> Solver<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::with_model(&puzzle.values, move |effort| compile(puzzle, effort))
    }

    pub fn with_model(values: &'a Values, build: impl Fn(Effort) -> Model + Send + 'a) -> Self {
        let search = Search::new(build(Effort::Quick));
        let (within, preferred, given_out) = Default::default();
        let (order, stage, effort) = (Order::Any, Stage::Quick, Effort::Quick);
        let patience = patience(stage, values.len());
        Self { build: Box::new(build), values, search, order, stage, effort, patience, within, preferred, given_out }
    }

    /// Makes the solutions come lowest first, at the price of a free choice of guesses.
    pub fn in_reading_order(self) -> Self {
        Self { order: Order::Reading, search: self.search.in_order(Order::Reading), ..self }
    }

    /// Sets the value that each cell tries first.
    pub fn prefer(&mut self, values: impl Iterator<Item = Set>) {
        self.preferred = values.collect();
        self.search.prefer(self.preferred.iter().copied());
    }

    /// Searches anew, with each of some cells kept to a set.
    pub fn start_over(&mut self, within: impl IntoIterator<Item = (Var, Set)>) {
        self.within.clear();
        self.within.extend(within);
        self.search.start_over(self.within.iter().copied());
        self.given_out.clear();
        self.stage = if self.effort == Effort::Quick { Stage::Quick } else { Stage::Thorough };
        self.patience = patience(self.stage, self.values.len());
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
        if self.stage != Stage::Quick {
            return !self.given_out.iter().any(|earlier| earlier == domains);
        }
        self.given_out.push(domains.to_vec());
        if self.given_out.len() > MAX_REPLAYED {
            self.given_out.clear();
            (self.stage, self.patience) = (Stage::Learning, u64::MAX);
        }
        true
    }

    fn escalate(&mut self) {
        if self.stage == Stage::Quick {
            (self.stage, self.effort) = (Stage::Thorough, Effort::Thorough);
            self.search = Search::new((self.build)(self.effort)).in_order(self.order);
            self.search.prefer(self.preferred.iter().copied());
            if !self.within.is_empty() {
                self.search.start_over(self.within.iter().copied());
            }
        } else {
            self.stage = Stage::Learning;
            if self.order == Order::Any {
                self.search.restart_with(Strategy::Learn);
            }
        }
        self.patience = patience(self.stage, self.values.len());
    }
}

/// Enough guesses to fill an open grid, and about as many more as the next stage costs to set up.
fn patience(stage: Stage, size: usize) -> u64 {
    match stage {
        Stage::Quick => (size * size) as u64 + knob("P1", 100.0) as u64,
        Stage::Thorough => (size * size) as u64 + knob("P2", 2000.0) as u64,
        Stage::Learning => u64::MAX,
    }
}
