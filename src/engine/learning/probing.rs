//! Failed-literal probing: with no guess standing, it tries each two-way choice, and keeps what holds either way.
//!
//! A puzzle that is made for people mostly yields to such short trials, where a deep search would wander.

use super::{Learner, LearnerState};
use crate::engine::{Budget, Conflict};
use crate::model::{Literal, Set, Var, set};

/// Failures of the search before the first round, and after one that found something.
const FIRST_WAIT: u64 = 20;
const WAIT: u64 = 100;
/// A round takes back every guess and goes over the whole board, so a large one waits for more failures.
const VARS_FOR_A_FAILURE: usize = 32;
/// The changes that a round may make: so many for each variable, and so many more for each finding.
const CREDIT_FOR_A_VARIABLE: usize = 40;
const CREDIT_FOR_A_FINDING: usize = 1000;

/// When the next round is due, and where it starts.
#[derive(Clone)]
pub struct Schedule {
    pub failures_left: u64,
    /// It doubles after each round that finds nothing.
    wait: u64,
    next_var: Var,
}

impl Schedule {
    pub fn new(vars: usize) -> Self {
        let fewest = (vars / VARS_FOR_A_FAILURE) as u64;
        Self { failures_left: FIRST_WAIT.max(fewest), wait: WAIT.max(fewest), next_var: 0 }
    }
}

struct Round {
    /// The values that followed from a trial that did not fail, and so would not fail themselves.
    harmless: Vec<Set>,
    credit: usize,
    /// What the first value of the variable in hand leads to.
    consequences: Vec<Literal>,
}

enum Trial {
    Fruitless,
    /// Something is settled, and is still to be propagated.
    Fruitful,
    Late,
}

impl Learner {
    /// Goes round the puzzle's variables until a whole lap finds nothing, or its credit is spent.
    pub(super) fn probe(&mut self, budget: &mut Budget) {
        self.return_to(0);
        let vars = self.deducer.board.vars;
        let harmless = vec![0; self.domains().len()];
        let mut round = Round { harmless, credit: CREDIT_FOR_A_VARIABLE * vars, consequences: Vec::new() };
        let (mut fruitless_vars, mut next_wait) = (0, self.probing.wait.saturating_mul(2));
        while fruitless_vars < vars && round.credit > 0 {
            match self.try_both_values(self.probing.next_var, &mut round, budget) {
                Trial::Fruitless => {
                    fruitless_vars += 1;
                    self.probing.next_var = (self.probing.next_var + 1) % vars;
                    if self.probing.next_var == 0 {
                        round.harmless.fill(0);
                    }
                }
                Trial::Fruitful if self.settle(budget) => {
                    (fruitless_vars, next_wait) = (0, Schedule::new(vars).wait);
                    round.credit += CREDIT_FOR_A_FINDING;
                }
                Trial::Fruitful | Trial::Late => break,
            }
        }
        (self.probing.wait, self.probing.failures_left) = (next_wait, next_wait);
    }

    /// False if there is no solution, or time is up.
    fn settle(&mut self, budget: &mut Budget) -> bool {
        let outcome = if self.is_refuted { Err(Conflict) } else { self.deducer.propagate(budget) };
        if outcome.is_err() {
            (self.state, self.is_refuted) = (LearnerState::Exhausted, true);
        }
        outcome == Ok(true)
    }

    fn try_both_values(&mut self, var: Var, round: &mut Round, budget: &mut Budget) -> Trial {
        let domain = self.domains()[var];
        if set::count(domain) != 2 {
            return Trial::Fruitless;
        }
        let mut trials = 0;
        for values in [set::highest(domain), set::lowest(domain)].map(set::only) {
            if round.harmless[var] & values != 0 {
                continue;
            }
            self.deducer.guess_in_haste(Literal { var, values });
            let outcome = self.deducer.propagate(budget);
            let (changes, domains) = (self.deducer.changes_since(0), self.deducer.store.domains());
            round.credit = round.credit.saturating_sub(changes.len());
            if outcome.is_err() {
                self.recover(budget.deadline);
                return Trial::Fruitful;
            }
            for change in changes.iter().filter(|change| set::is_single(change.after)) {
                round.harmless[change.var as Var] |= change.after;
            }
            trials += 1;
            if trials == 1 {
                round.consequences.clear();
                round.consequences.extend(changes.iter().map(|it| Literal { var: it.var as Var, values: it.after }));
            } else {
                round.consequences.retain(|literal| literal.is_true(domains));
            }
            // The values that the search last gave are worth more than these, so they stay.
            self.deducer.return_to(0);
            if outcome == Ok(false) {
                return Trial::Late;
            }
        }
        if trials < 2 || round.consequences.is_empty() {
            return Trial::Fruitless;
        }
        round.consequences.iter().for_each(|&literal| self.deducer.assert(&[literal], 0));
        Trial::Fruitful
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::{Board, Halt, Model, Order, restarts};
    use crate::model::ClauseList;
    use crate::model::random::Random;

    const VARS: usize = 10;

    fn random_clauses(random: &mut Random) -> ClauseList {
        let mut clauses = ClauseList::default();
        for _ in 0..10 + random.below(25) {
            let vars = random.shuffled(0..VARS).into_iter().take(2 + usize::from(random.percent(70)));
            clauses.push(vars.map(|var| Literal { var, values: set::only(random.below(2)) }));
        }
        clauses
    }

    #[test]
    fn it_settles_variables_and_loses_no_solution() {
        let (random, budget) = (&mut Random::new(35, 0), &mut Budget::new(None));
        let (mut narrowed, mut refuted) = (0, 0);
        for _ in 0..1000 {
            let clauses = random_clauses(random);
            let is_met = |row: &u64| {
                let is_true = |literal: &Literal| literal.values >> (row >> literal.var & 1) & 1 == 1;
                clauses.iter().all(|clause| clause.iter().any(is_true))
            };
            let expected = (0..1 << VARS).filter(is_met).count();
            let model = Model {
                board: Arc::new(Board::new(2, VARS, [])),
                domains: vec![0b11; VARS],
                answer_count: VARS,
                learns: true,
                is_final: true,
                clauses,
                constraints: Vec::new(),
                essential: 0,
                memos: Vec::new(),
            };
            let mut learner = Learner::new(model, Order::Any, restarts::luby).unwrap();
            learner.probe(budget);
            narrowed += usize::from(learner.domains().iter().any(|&domain| set::is_single(domain)));
            refuted += usize::from(learner.is_refuted);
            assert_eq!((0..).take_while(|_| learner.next(budget) == Halt::Solution).count(), expected);
        }
        assert!(narrowed > 300 && refuted > 10, "{narrowed} and {refuted}");
    }
}
