//! Runs the engine on a puzzle, with more set-up only once the search proves hard.

use super::Stopped;
use crate::engine::{Budget, Deadline, Halt, Model, Order, Pieces, Search, Thresholds};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::model::{Set, Var};
use crate::solve::compile::{Effort, NoModel, Routing, compile, is_refuted_by_parity};

/// A search that finds more solutions than this before it proves hard is listing, not struggling.
const MAX_REPLAYED: usize = 8;

type Build<'a> = dyn Fn(Effort, Deadline) -> Result<Model, NoModel> + Send + 'a;

pub struct Solver<'a> {
    build: Box<Build<'a>>,
    puzzle: &'a CheckedPuzzle,
    /// Made when it is first needed, since compiling is on the budget too.
    search: Option<Search>,
    /// The thorough search, while the stubborn one has its try.
    set_aside: Option<Search>,
    /// What is left of the search, once even the thorough model has proved hard. `search` is kept to start over from.
    pieces: Option<Pieces>,
    /// The model is of the whole puzzle, and parity has not been tried on it.
    may_try_parity: bool,
    is_refuted: bool,
    order: Order,
    effort: Effort,
    /// No greater effort would give another model.
    is_last_model: bool,
    /// The guesses left until the next stage: the thorough model, and then the pieces.
    patience: u64,
    /// Those of the budget that the search was made on.
    thresholds: &'static Thresholds,
    within: Vec<(Var, Set)>,
    preferred: Vec<Set>,
    first_vars: Vec<Var>,
    /// While there is one, the search is of its taut solutions alone.
    routing: Option<Routing>,
    /// What an earlier model gave, which a later one will find again.
    given_out: Vec<Vec<Set>>,
}

/// A solver before its first guess, which is quicker to copy than to make.
#[derive(Clone)]
pub struct Prepared {
    search: Search,
    effort: Effort,
    is_last_model: bool,
    thresholds: &'static Thresholds,
}

impl<'a> Solver<'a> {
    pub fn new(puzzle: &'a CheckedPuzzle) -> Self {
        Self::in_order(puzzle, Order::Any)
    }

    pub fn in_order(puzzle: &'a CheckedPuzzle, order: Order) -> Self {
        let routing = (order == Order::Any).then(|| Routing::of(puzzle)).flatten();
        let solver = Self::with_model(puzzle, order, move |effort, deadline| compile(puzzle, effort, deadline));
        Self { may_try_parity: true, routing, ..solver }
    }

    pub fn with_model(
        puzzle: &'a CheckedPuzzle,
        order: Order,
        build: impl Fn(Effort, Deadline) -> Result<Model, NoModel> + Send + 'a,
    ) -> Self {
        let (search, pieces, may_try_parity, is_refuted, within, preferred, given_out) = Default::default();
        Self {
            build: Box::new(build),
            puzzle,
            search,
            set_aside: None,
            pieces,
            may_try_parity,
            is_refuted,
            order,
            effort: Effort::Quick,
            is_last_model: false,
            patience: 0,
            thresholds: &Thresholds::USUAL,
            within,
            preferred,
            first_vars: Vec::new(),
            routing: None,
            given_out,
        }
    }

    /// Makes its first search, and does all that needs no guess. `None` if that shows that there is no solution.
    pub fn prepared(mut self, budget: &Budget) -> Result<Option<Prepared>, Stopped> {
        self.new_search(budget)?;
        self.search.iter_mut().for_each(|search| _ = search.next(&mut Budget::of_guesses(0, budget.deadline)));
        budget.deadline.check()?;
        let Self { search, effort, is_last_model, thresholds, .. } = self;
        Ok(search.map(|search| Prepared { search, effort, is_last_model, thresholds }))
    }

    /// It must `start_over` before it is used, and each time keep the variables of `within` to their sets.
    pub fn resuming(puzzle: &'a CheckedPuzzle, prepared: Prepared, within: &[(Var, Set)]) -> Self {
        let Prepared { mut search, effort, is_last_model, thresholds } = prepared;
        search.confine(within);
        let solver = Self::with_model(puzzle, Order::Any, move |effort, deadline| compile(puzzle, effort, deadline));
        Self { search: Some(search), effort, is_last_model, thresholds, ..solver }
    }

    /// Sets the values that each cell tries first.
    pub fn prefer(&mut self, values: impl Iterator<Item = Set>) {
        self.preferred = values.collect();
        self.search.iter_mut().for_each(|search| search.prefer(&self.preferred));
    }

    /// Sets the variables that it guesses first. Call it after `start_over`.
    pub fn put_first(&mut self, vars: Vec<Var>) {
        self.search.iter_mut().for_each(|search| search.put_first(&vars));
        self.first_vars = vars;
    }

    /// Searches anew, with each of some cells kept to a set.
    pub fn start_over(&mut self, within: impl IntoIterator<Item = (Var, Set)>) {
        if self.routing.take().is_some() {
            self.search = None;
        }
        self.within.clear();
        self.within.extend(within);
        self.search.iter_mut().chain(&mut self.set_aside).for_each(|search| search.start_over(&self.within));
        self.given_out.clear();
        self.pieces = None;
        self.patience = self.full_patience();
    }

    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Solution>, Stopped> {
        Ok(self.advance(budget)?.then(|| Solution::from_domains(self.puzzle, self.domains())))
    }

    /// Moves to the next solution; false if there is none.
    pub fn advance(&mut self, budget: &mut Budget) -> Result<bool, Stopped> {
        while !self.is_refuted {
            self.leave_taut_model_if_loose();
            if self.search.is_none() {
                self.new_search(budget)?;
                continue;
            }
            let before = budget.guesses;
            let step = budget.lend(self.patience, |budget| match (&mut self.pieces, &mut self.search) {
                (Some(pieces), _) => pieces.next(budget),
                (None, search) => search.as_mut().map_or(Halt::Exhausted, |it| it.next(budget)),
            });
            self.patience = self.patience.saturating_sub(budget.guesses - before);
            match step {
                Halt::Exhausted => return Ok(false),
                Halt::Paused if budget.is_spent() => return Err(Stopped),
                Halt::Paused if self.effort == Effort::Quick => (self.search, self.effort) = (None, Effort::Thorough),
                Halt::Paused if self.effort == Effort::Thorough && !self.is_last_model && self.given_out.is_empty() => {
                    (self.set_aside, self.effort) = (self.search.take(), Effort::Stubborn);
                }
                Halt::Paused => {
                    if self.effort == Effort::Stubborn {
                        (self.search, self.effort) = (self.set_aside.take(), Effort::Thorough);
                    }
                    self.is_last_model = true;
                    self.is_refuted = std::mem::take(&mut self.may_try_parity) && is_refuted_by_parity(self.puzzle);
                    // A solution has the hidden variables too, for what explains it or checks it against the rules.
                    let split =
                        |it: &Search| Pieces::new(it.clone(), self.puzzle.var_count(), self.thresholds.splitting(it));
                    self.pieces = self.splittable_search().map(split);
                    self.patience = u64::MAX;
                }
                Halt::Solution if self.is_new_solution() => return Ok(true),
                Halt::Solution => {}
            }
        }
        Ok(false)
    }

    /// The taut solutions are not all, or are too many to remember. The rest lie near the last one.
    fn leave_taut_model_if_loose(&mut self) {
        let Some((routing, last)) = self.routing.as_ref().zip(self.given_out.last()) else { return };
        if self.given_out.len() >= MAX_REPLAYED || routing.has_closed_loop(last) || routing.has_slack(last) {
            self.preferred.clone_from(last);
            (self.routing, self.search, self.pieces) = (None, None, None);
        }
    }

    fn is_new_solution(&mut self) -> bool {
        let domains = &self.domains()[..self.puzzle.answer_count()];
        if let Some(routing) = &self.routing {
            let is_solution = !routing.has_closed_loop(domains);
            self.given_out.push(domains.to_vec());
            return is_solution;
        } else if self.given_out.iter().any(|earlier| earlier == domains) {
            return false;
        } else if self.is_last_model {
            self.patience = self.patience.saturating_add(self.thresholds.for_each_solution);
        } else if self.given_out.len() < MAX_REPLAYED {
            self.given_out.push(domains.to_vec());
        } else {
            self.patience = u64::MAX;
        }
        true
    }

    fn full_patience(&self) -> u64 {
        let thresholds = self.thresholds;
        if self.effort == Effort::Quick {
            return thresholds.quick_for_each_variable * self.puzzle.var_count() as u64 + thresholds.quick;
        } else if !self.is_last_model {
            return if self.effort == Effort::Stubborn { thresholds.stubborn } else { thresholds.thorough };
        }
        self.splittable_search().map_or(u64::MAX, |search| thresholds.splitting(search).first)
    }

    /// Pieces give their solutions in no set order.
    fn splittable_search(&self) -> Option<&Search> {
        self.search.as_ref().filter(|_| self.order == Order::Any)
    }

    fn domains(&self) -> &[Set] {
        match (&self.pieces, &self.search) {
            (Some(pieces), _) => &pieces.solution,
            (None, search) => search.as_ref().map_or(&[], Search::domains),
        }
    }

    fn new_search(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let built = match &self.routing {
            Some(routing) => routing.taut_model(self.puzzle, budget.deadline),
            None => (self.build)(self.effort, budget.deadline),
        };
        let model = match built {
            Ok(model) => model,
            Err(NoModel::Stopped) => return Err(Stopped),
            Err(NoModel::Impossible) => {
                self.is_refuted = true;
                return Ok(());
            }
        };
        self.is_last_model = model.is_final && self.effort != Effort::Stubborn;
        if model.is_final && self.effort == Effort::Quick {
            self.effort = Effort::Thorough;
        }
        let is_quick_and_learns = model.learns && self.effort == Effort::Quick;
        let search = self.search.insert(Search::new(model, self.order));
        search.prefer(&self.preferred);
        if !self.first_vars.is_empty() {
            search.put_first(&self.first_vars);
        }
        if !self.within.is_empty() {
            search.start_over(&self.within);
        }
        self.thresholds = budget.thresholds;
        self.patience = self.full_patience() + if is_quick_and_learns { self.thresholds.quick_for_learning } else { 0 };
        Ok(())
    }
}
