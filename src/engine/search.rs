//! The backtracking loop. It keeps its own stack, so it can pause and cannot overflow.

use super::impacts::Impacts;
use super::learning::Learner;
use super::nogoods::Guess;
use super::weights::Weights;
use super::{Budget, Propagator};
use crate::model::{Conflict, Mark, Model, Pruned, Set, Var, set};

/// Past this many solutions the search is listing them, where restarts only add nogoods.
const SOLUTIONS_WITH_RESTARTS: u64 = 16;
const FIRST_RESTART_FAILURES: u64 = 200;
/// The restart from which guesses are chosen by their impacts.
const FIRST_IMPACT_RESTART: u32 = 3;
const FIRST_IMPACT_FAILURES: u64 = 1000;
const HOPEFUL_SHARE: u64 = 20;
const FAILURES_BETWEEN_FADINGS: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Solution,
    Exhausted,
    /// The budget ran out. The search can go on from here.
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Whatever looks quickest.
    Any,
    /// The first open variable and its least value, so that solutions come lowest first.
    Reading,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The last thing done was a guess, whose impact is yet to be seen.
    Guessed,
    Open,
    AtSolution,
    Exhausted,
}

pub struct Search(Strategy);

enum Strategy {
    /// The model is impossible on its face.
    None,
    Plain(Box<Tree>),
    Learning(Box<Learner>),
}

struct Tree {
    engine: Propagator,
    order: Order,
    weights: Weights,
    impacts: Option<Impacts>,
    /// The standing guesses, each with the moment before it.
    path: Vec<(Guess, Mark)>,
    /// Guesses that are fully explored, each with the length of the path that it followed.
    explored: Vec<(usize, Guess)>,
    /// The first fixpoint, which `start_over` returns to.
    root: Option<Mark>,
    state: State,
    solutions: u64,
    restarts: u32,
    failures_until_restart: u64,
}

impl Search {
    pub fn new(model: Model, order: Order) -> Self {
        if model.learns {
            return Self(Learner::new(model, order).map_or(Strategy::None, |it| Strategy::Learning(Box::new(it))));
        }
        Self(Propagator::new(model).map_or(Strategy::None, |engine| {
            let vars = engine.board.vars;
            Strategy::Plain(Box::new(Tree {
                engine,
                order,
                weights: Weights::new(vars),
                impacts: None,
                path: Vec::with_capacity(vars),
                explored: Vec::with_capacity(vars),
                root: None,
                state: State::Open,
                solutions: 0,
                restarts: 0,
                failures_until_restart: FIRST_RESTART_FAILURES,
            }))
        }))
    }

    /// Sets the values that each variable tries first.
    pub fn prefer(&mut self, values: &[Set]) {
        match &mut self.0 {
            Strategy::None => {}
            Strategy::Plain(tree) => values.clone_into(&mut tree.weights.preferred),
            Strategy::Learning(learner) => values.clone_into(&mut learner.chooser.preferred),
        }
    }

    pub fn next(&mut self, budget: &mut Budget) -> Step {
        match &mut self.0 {
            Strategy::None => Step::Exhausted,
            Strategy::Plain(tree) => tree.next(budget),
            Strategy::Learning(learner) => learner.next(budget),
        }
    }

    /// The candidates as they stand: after `Step::Solution`, one for each variable.
    pub fn domains(&self) -> &[Set] {
        match &self.0 {
            Strategy::None => &[],
            Strategy::Plain(tree) => tree.engine.store.domains(),
            Strategy::Learning(learner) => learner.domains(),
        }
    }

    /// Forgets all but the failure weights, and searches anew with each variable kept to a set.
    pub fn start_over(&mut self, within: &[(Var, Set)]) {
        match &mut self.0 {
            Strategy::None => {}
            Strategy::Plain(tree) => tree.start_over(within),
            Strategy::Learning(learner) => learner.start_over(within),
        }
    }
}

impl Tree {
    fn next(&mut self, budget: &mut Budget) -> Step {
        if self.state == State::AtSolution {
            self.state = if self.backtrack().is_ok() { State::Open } else { State::Exhausted };
        }
        while self.state != State::Exhausted {
            let outcome = self.engine.propagate(budget);
            if let (State::Guessed, Some(impacts), Some(&(guess, mark))) =
                (self.state, &mut self.impacts, self.path.last())
            {
                impacts.observe(
                    guess,
                    self.path.len(),
                    outcome.ok().map(|_| &self.engine.store.trail()[mark.changes..]),
                );
            }
            self.state = State::Open;
            let progress = match outcome {
                Ok(false) => return Step::Paused,
                Err(Conflict) => self.recover(),
                Ok(true) if self.failures_until_restart == 0 && self.may_restart() => self.restart(budget),
                Ok(true) => {
                    self.root.get_or_insert(self.engine.store.mark());
                    let Some(guess) = self.choose() else {
                        (self.state, self.solutions) = (State::AtSolution, self.solutions + 1);
                        return Step::Solution;
                    };
                    if budget.is_out_of_guesses() {
                        return Step::Paused;
                    }
                    budget.guesses += 1;
                    self.state = State::Guessed;
                    self.path.push((guess, self.engine.store.mark()));
                    self.engine.store.keep(guess.var, guess.value)
                }
            };
            if progress.is_err() {
                self.state = State::Exhausted;
            }
        }
        Step::Exhausted
    }

    fn choose(&mut self) -> Option<Guess> {
        let (board, domains) = (&self.engine.board, self.engine.store.domains());
        match (self.order, &mut self.impacts) {
            (Order::Reading, _) => {
                let var = domains.iter().position(|&domain| !set::is_single(domain))?;
                Some(Guess { var, value: set::lowest_bit(domains[var]) })
            }
            (Order::Any, Some(impacts)) => impacts.choose(board, domains, &self.weights.failures),
            (Order::Any, None) => self.weights.choose(board, domains),
        }
    }

    /// Moves on from a conflict; fails if there is nothing left to try.
    fn recover(&mut self) -> Pruned {
        self.failures_until_restart = self.failures_until_restart.saturating_sub(1);
        self.weights.blame(self.engine.culprits());
        if let Some(&(guess, mark)) = self.path.last() {
            self.weights.blame(&[guess.var]);
            if self.restarts > 0 {
                self.weights.blame_consequences(&self.engine.store.trail()[mark.changes..]);
            }
        }
        if self.failures_until_restart % FAILURES_BETWEEN_FADINGS == 1 {
            self.weights.fade();
        }
        self.backtrack()
    }

    fn backtrack(&mut self) -> Pruned {
        let (guess, mark) = self.path.pop().ok_or(Conflict)?;
        self.engine.undo(mark);
        while self.explored.last().is_some_and(|&(depth, _)| depth > self.path.len()) {
            self.explored.pop();
        }
        self.explored.push((self.path.len(), guess));
        self.engine.store.remove(guess.var, guess.value)
    }

    fn may_restart(&self) -> bool {
        self.order == Order::Any && self.solutions < SOLUTIONS_WITH_RESTARTS && !self.path.is_empty()
    }

    /// Takes back every guess, keeping what is explored as nogoods, so that counts stay exact.
    fn restart(&mut self, budget: &mut Budget) -> Pruned {
        let engine = &mut self.engine;
        engine.undo(self.path[0].1);
        for (depth, guess) in self.explored.drain(..) {
            let guesses = [guess].into_iter().chain(self.path[..depth].iter().rev().map(|&(guess, _)| guess));
            engine.nogoods.add(guesses.collect(), &mut engine.store)?;
        }
        self.path.clear();
        self.restarts += 1;
        self.failures_until_restart = FIRST_RESTART_FAILURES << self.restarts.min(40);
        let Some(round) = self.restarts.checked_sub(FIRST_IMPACT_RESTART) else { return Ok(()) };
        if self.impacts.is_none() && engine.propagate(budget)? {
            self.impacts.insert(Impacts::new(&engine.board)).probe(engine, budget)?;
        }
        // Long runs that try to exhaust the tree take turns with short ones that hope for a solution.
        let is_hopeful = round % 2 == 1;
        let run = FIRST_IMPACT_FAILURES << (round / 2).min(40);
        self.failures_until_restart = if is_hopeful { run / HOPEFUL_SHARE } else { run };
        self.impacts.iter_mut().for_each(|impacts| impacts.is_hopeful = is_hopeful);
        Ok(())
    }

    fn start_over(&mut self, within: &[(Var, Set)]) {
        if self.root.is_none() && self.state != State::Exhausted {
            self.root = self.engine.propagate(&mut Budget::new(None)).ok().map(|_| self.engine.store.mark());
        }
        self.state = State::Exhausted;
        let Some(root) = self.root else { return };
        self.engine.undo(root);
        self.engine.nogoods.clear();
        self.path.clear();
        self.explored.clear();
        (self.solutions, self.restarts, self.failures_until_restart, self.impacts) =
            (0, 0, FIRST_RESTART_FAILURES, None);
        if within.iter().all(|&(var, values)| self.engine.store.keep(var, values).is_ok()) {
            self.state = State::Open;
        }
    }
}
