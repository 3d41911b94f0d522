//! Runs the engine on a puzzle, with more set-up only once the search proves hard.

use super::Stopped;
use crate::compile::{Effort, compile, is_refuted_by_parity};
use crate::engine::{Budget, Deadline, Order, Pieces, Search, Step};
use crate::model::{Model, Set, Var};
use crate::puzzle::{Puzzle, Solution};

/// A search that finds more solutions than this before it proves hard is listing, not struggling.
const MAX_REPLAYED: usize = 8;

/// A search that learns loses all that it has learnt with its model, and long diagrams take time to make.
const PATIENCE_OF_LEARNING: u64 = 2000;

/// A search that finds solutions more often than this is not split.
const GUESSES_A_SOLUTION: u64 = 50;

type Build<'a> = dyn Fn(Effort, Deadline) -> Result<Model, Stopped> + Send + 'a;

pub struct Solver<'a> {
    build: Box<Build<'a>>,
    puzzle: &'a Puzzle,
    /// Made when it is first needed, since compiling is on the budget too.
    search: Option<Search>,
    /// What is left of the search, once even the thorough model has proved hard. `search` is kept to start over from.
    pieces: Option<Pieces>,
    /// The model is of the whole puzzle, and parity has not been tried on it.
    may_try_parity: bool,
    is_refuted: bool,
    order: Order,
    effort: Effort,
    /// The guesses left until the next stage: the thorough model, and then the pieces.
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
        Self { may_try_parity: true, ..Self::with_model(puzzle, order, move |effort, it| compile(puzzle, effort, it)) }
    }

    pub fn with_model(
        puzzle: &'a Puzzle,
        order: Order,
        build: impl Fn(Effort, Deadline) -> Result<Model, Stopped> + Send + 'a,
    ) -> Self {
        let (search, pieces, may_try_parity, is_refuted, within, preferred, given_out) = Default::default();
        let (build, effort, patience) = (Box::new(build), Effort::Quick, patience(puzzle));
        Self {
            build,
            puzzle,
            search,
            pieces,
            may_try_parity,
            is_refuted,
            order,
            effort,
            patience,
            within,
            preferred,
            given_out,
        }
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
        self.pieces = None;
        self.patience =
            if self.effort == Effort::Quick { patience(self.puzzle) } else { self.patience_when_thorough() };
    }

    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Solution>, Stopped> {
        Ok(self.advance(budget)?.then(|| Solution::from_domains(self.puzzle, self.domains())))
    }

    /// Moves to the next solution; false if there is none.
    pub fn advance(&mut self, budget: &mut Budget) -> Result<bool, Stopped> {
        while !self.is_refuted {
            if self.search.is_none() {
                self.new_search(budget.deadline)?;
            }
            let before = budget.guesses;
            let step = budget.lend(self.patience, |budget| match (&mut self.pieces, &mut self.search) {
                (Some(pieces), _) => pieces.next(budget),
                (None, search) => search.as_mut().map_or(Step::Exhausted, |it| it.next(budget)),
            });
            self.patience = self.patience.saturating_sub(budget.guesses - before);
            match step {
                Step::Exhausted => return Ok(false),
                Step::Paused if budget.is_spent() => return Err(Stopped),
                Step::Paused if self.effort == Effort::Quick => (self.search, self.effort) = (None, Effort::Thorough),
                Step::Paused => {
                    self.is_refuted = std::mem::take(&mut self.may_try_parity) && is_refuted_by_parity(self.puzzle);
                    self.pieces = self.search.clone().map(|it| Pieces::new(it, self.puzzle.answer_count()));
                    self.patience = u64::MAX;
                }
                Step::Solution if self.is_new_solution() => return Ok(true),
                Step::Solution => {}
            }
        }
        Ok(false)
    }

    fn is_new_solution(&mut self) -> bool {
        let domains = &self.domains()[..self.puzzle.answer_count()];
        if self.effort == Effort::Thorough {
            let is_new = !self.given_out.iter().any(|earlier| earlier == domains);
            self.patience = self.patience.saturating_add(GUESSES_A_SOLUTION);
            return is_new;
        } else if self.given_out.len() < MAX_REPLAYED {
            self.given_out.push(domains.to_vec());
        } else {
            self.patience = u64::MAX;
        }
        true
    }

    /// Pieces give their solutions in no set order.
    fn patience_when_thorough(&self) -> u64 {
        self.search.as_ref().filter(|_| self.order == Order::Any).map_or(u64::MAX, Pieces::patience)
    }

    fn domains(&self) -> &[Set] {
        match (&self.pieces, &self.search) {
            (Some(pieces), _) => &pieces.solution,
            (None, search) => search.as_ref().map_or(&[], Search::domains),
        }
    }

    fn new_search(&mut self, deadline: Deadline) -> Result<(), Stopped> {
        let model = (self.build)(self.effort, deadline)?;
        if model.learns && self.effort == Effort::Quick {
            self.patience += PATIENCE_OF_LEARNING;
        }
        if model.is_final {
            self.effort = Effort::Thorough;
        }
        let search = self.search.insert(Search::new(model, self.order));
        search.prefer(&self.preferred);
        if !self.within.is_empty() {
            search.start_over(&self.within);
        }
        if self.effort == Effort::Thorough {
            self.patience = self.patience_when_thorough();
        }
        Ok(())
    }
}

/// Enough guesses to fill an open grid, and about as many more as the thorough model costs to set up.
fn patience(puzzle: &Puzzle) -> u64 {
    puzzle.var_count() as u64 + 60
}
