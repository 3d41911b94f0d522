//! Backtracking that learns a clause from each conflict, and jumps back to where that clause first tells.
//!
//! It pays where constraints are many, small and local, as written rules make them. Solutions are listed by
//! assuming part of the last one, so nothing that is learnt depends on what has been found.

mod analysis;
mod choice;
mod clauses;
mod deduction;
mod probing;
mod ranking;

use analysis::{Analysis, NoLesson};
use choice::Chooser;
use deduction::Deducer;
use probing::Schedule;

use super::restarts::Restarts;
use super::{Budget, Deadline, Halt, Order};
use crate::engine::{Conflict, Model};
use crate::model::{Literal, Set, Var};

/// The first run that is a detour, from fresh values. The next is twice as late, and so on.
const FIRST_DETOUR: u32 = 8;

#[derive(Clone)]
struct Assumption {
    literal: Literal,
    /// The solutions in which it is false are still to be listed.
    has_other_half: bool,
}

#[derive(Clone)]
enum LearnerState {
    Searching,
    AtSolution,
    /// Assuming a solution's values one by one, to part what is left around it.
    Retracing(Vec<Set>),
    Exhausted,
}

#[derive(Clone)]
pub struct Learner {
    deducer: Deducer,
    analysis: Analysis,
    pub(super) chooser: Chooser,
    /// Each has the level of its position.
    assumptions: Vec<Assumption>,
    answer_count: usize,
    state: LearnerState,
    /// There is no solution under any assumptions.
    is_refuted: bool,
    restarts: Restarts,
    runs: u32,
    failures_until_restart: u64,
    probing: Schedule,
}

impl Learner {
    pub fn new(model: Model, order: Order, restarts: Restarts) -> Option<Self> {
        let (answer_count, vars) = (model.answer_count, model.domains.len());
        let (chooser, probing) = (Chooser::new(&model, order), Schedule::new(model.board.vars));
        Deducer::learning(model).map(|deducer| Self {
            deducer,
            analysis: Analysis::new(vars),
            chooser,
            assumptions: Vec::new(),
            answer_count,
            state: LearnerState::Searching,
            is_refuted: false,
            restarts,
            runs: 0,
            failures_until_restart: restarts(0).failures,
            probing,
        })
    }

    pub fn domains(&self) -> &[Set] {
        self.deducer.store.domains()
    }

    pub fn start_over(&mut self, within: &[(Var, Set)]) {
        self.return_to(0);
        let assume =
            |&(var, values): &(Var, Set)| Assumption { literal: Literal { var, values }, has_other_half: false };
        self.assumptions = within.iter().map(assume).collect();
        self.state = if self.is_refuted { LearnerState::Exhausted } else { LearnerState::Searching };
    }

    /// Keeps some variables to their sets for good. An assumption for each would be followed up one at a time.
    pub fn confine(&mut self, within: &[(Var, Set)]) {
        self.return_to(0);
        for literal in within.iter().map(|&(var, values)| Literal { var, values }) {
            match literal.is_false(self.domains()) {
                true => (self.state, self.is_refuted) = (LearnerState::Exhausted, true),
                false => self.deducer.assert(&[literal], 0),
            }
        }
    }

    pub fn next(&mut self, budget: &mut Budget) -> Halt {
        if matches!(self.state, LearnerState::AtSolution) {
            self.state = LearnerState::Retracing(self.domains()[..self.answer_count].to_vec());
            self.return_to(self.assumptions.len());
        }
        while !matches!(self.state, LearnerState::Exhausted) {
            match self.deducer.propagate(budget) {
                Err(Conflict) => {
                    self.failures_until_restart = self.failures_until_restart.saturating_sub(1);
                    self.probing.failures_left = self.probing.failures_left.saturating_sub(1);
                    self.recover(budget.deadline);
                }
                Ok(false) => return Halt::Paused,
                Ok(true) if self.assume_next() => {}
                Ok(true) if self.probing.failures_left == 0 && self.assumptions.is_empty() => self.probe(budget),
                Ok(true) if self.failures_until_restart == 0 => self.restart(),
                Ok(true) => {
                    let Some(guess) = self.chooser.choose(self.deducer.store.domains(), self.deducer.level()) else {
                        if self.deducer.keeper.end_rests() {
                            continue;
                        }
                        self.state = LearnerState::AtSolution;
                        return Halt::Solution;
                    };
                    if budget.is_out_of_guesses() {
                        return Halt::Paused;
                    }
                    budget.guesses += 1;
                    self.deducer.guess(guess);
                }
            }
        }
        Halt::Exhausted
    }

    /// Hands part of what is left to a copy.
    pub fn split(&mut self) -> Option<Self> {
        if !matches!(self.state, LearnerState::Searching) {
            return None;
        }
        self.return_to(self.assumptions.len());
        if self.assumptions.iter().all(|it| !it.has_other_half) {
            let literal = self.chooser.halving(self.deducer.store.domains())?;
            self.assumptions.push(Assumption { literal, has_other_half: true });
        }
        let first = self.assumptions.iter().position(|it| it.has_other_half)?;
        let mut other = self.clone();
        other.take_other_half(first + 1);
        self.assumptions[first].has_other_half = false;
        Some(other)
    }

    /// How many choices have narrowed it.
    pub fn depth(&self) -> usize {
        self.assumptions.len()
    }

    /// False if every assumption stands, and the search is free.
    fn assume_next(&mut self) -> bool {
        let (level, domains) = (self.deducer.level(), self.deducer.store.domains());
        match (self.assumptions.get(level), &self.state) {
            (Some(next), _) if next.literal.is_false(domains) => self.take_other_half(level + 1),
            (Some(next), _) => self.deducer.guess(next.literal),
            (None, LearnerState::Retracing(solution)) => match self.chooser.open_answer(domains) {
                Some(var) => self
                    .assumptions
                    .push(Assumption { literal: Literal { var, values: solution[var] }, has_other_half: true }),
                None => self.take_other_half(level),
            },
            _ => return false,
        }
        true
    }

    /// Moves on, once there is nothing more under the first `count` assumptions.
    fn take_other_half(&mut self, count: usize) {
        let Some(last) = self.assumptions[..count].iter().rposition(|it| it.has_other_half) else {
            return self.state = LearnerState::Exhausted;
        };
        self.return_to(last);
        self.assumptions.truncate(last + 1);
        self.assumptions[last] = Assumption { literal: !self.assumptions[last].literal, has_other_half: false };
        self.state = LearnerState::Searching;
    }

    fn recover(&mut self, deadline: Deadline) {
        self.chooser.remember(self.deducer.changes_since(self.deducer.level().saturating_sub(1)));
        match self.analysis.learn(&mut self.deducer, &mut self.chooser, deadline) {
            Ok(lesson) => {
                self.return_to(lesson.level);
                self.deducer.assert(&self.analysis.clause, lesson.levels);
            }
            Err(NoLesson::Refuted) => (self.state, self.is_refuted) = (LearnerState::Exhausted, true),
            // A search that goes on will meet the conflict again.
            Err(NoLesson::Late) => self.return_to(0),
        }
    }

    fn return_to(&mut self, level: usize) {
        self.chooser.remember(self.deducer.changes_since(level));
        self.chooser.return_to(level);
        self.deducer.return_to(level);
    }

    fn restart(&mut self) {
        self.runs += 1;
        self.failures_until_restart = (self.restarts)(self.runs).failures;
        let is_crowded = self.deducer.keeper.clauses.is_crowded();
        self.return_to(if is_crowded { 0 } else { self.assumptions.len() });
        if is_crowded {
            self.deducer.keeper.clauses.thin_out(self.deducer.store.domains());
        }
        self.chooser.end_detour();
        // The last values can hold a search in a dead end that takes ages to refute, as an empty row does in Akari.
        if self.runs >= FIRST_DETOUR && self.runs.is_power_of_two() {
            let is_from_highest = (self.runs / FIRST_DETOUR).ilog2().is_multiple_of(2);
            self.chooser.start_detour(self.deducer.store.domains(), is_from_highest);
        }
    }
}
