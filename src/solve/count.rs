//! The exact number of solutions.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use super::{Solver, Stopped};
use crate::engine::{Budget, Counter, kernel, share};
use crate::language::puzzle::CheckedPuzzle;
use crate::solve::compile::{Effort, compile};

/// So many are listed before anything is set up to count them.
pub const LISTED_FIRST: u64 = 64;
/// Up to this limit, listing is the quickest way to reach it.
const MAX_LISTED_LIMIT: u64 = 5000;
const FIRST_TURN: u64 = 1000;
const MAX_TURN: u64 = 32_000;
/// Where a solution takes more guesses than this, merging states has little to gain.
const SPARSE: u64 = 16;

/// A number of solutions, which may be too large for any integer type. `Display` gives its digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A count in progress.
pub struct Counting<'a> {
    pub limit: Option<u64>,
    /// Hears now and then how many are found so far.
    pub progress: &'a mut dyn FnMut(&Count),
    /// It never passes the limit, and holds even if the count is stopped.
    pub found: Count,
}

impl Counting<'_> {
    /// Raises `found` to the number of solutions, or to the limit.
    pub fn run(&mut self, puzzle: &CheckedPuzzle, budget: &mut Budget) -> Result<(), Stopped> {
        let mut lister = Lister { solver: Solver::new(puzzle), found: 0, guesses: 0 };
        let wanted = self.limit.filter(|&limit| limit <= MAX_LISTED_LIMIT).unwrap_or(LISTED_FIRST);
        let is_exhausted = lister.list(wanted, budget);
        self.found = lister.found.into();
        if is_exhausted? || self.limit == Some(lister.found) {
            return Ok(());
        }
        if let Some(cells) = super::kernel::cells_of(puzzle).filter(|_| budget.uses_kernels) {
            let limit = self.limit.map_or(u128::MAX, u128::from);
            return kernel::count(&cells, limit, budget, |found| _ = self.raise(found.into())).map(drop);
        }
        // It has a solution, so only time can fail it.
        let model = compile(puzzle, Effort::Counting, budget.deadline).map_err(|_| Stopped)?;
        self.race(lister, Counter::new(model, Arc::default()), budget)
    }

    /// Counting and listing take turns, since each is far the better on some puzzles. Both give the same answer.
    fn race(&mut self, mut lister: Lister, counter: Option<Counter>, budget: &mut Budget) -> Result<(), Stopped> {
        let mut counters: Vec<(Counter, Option<BigUint>, u64)> = counter.into_iter().map(|it| (it, None, 0)).collect();
        let mut turn = FIRST_TURN;
        loop {
            let own = Budget::of_guesses(turn, budget.deadline);
            share(budget.threads, &mut counters, |(counter, count, guesses)| {
                let mut own = own;
                (*count, *guesses) = (counter.run(&mut own), own.guesses);
            });
            budget.guesses += counters.iter().map(|it| it.2).sum::<u64>();
            if let Some(count) = counters.iter_mut().find_map(|it| it.1.take()) {
                self.raise(count);
                return Ok(());
            }
            let is_sparse = lister.guesses > SPARSE * lister.found;
            let guesses = if is_sparse { 4 * turn * counters.len() as u64 } else { turn / 16 };
            let is_exhausted = budget.lend(guesses, |budget| lister.list(u64::MAX, budget));
            let at_least = counters.iter().map(|it| it.0.at_least()).fold(lister.found.into(), BigUint::max);
            if self.raise(at_least) || is_exhausted == Ok(true) {
                return Ok(());
            } else if budget.is_spent() {
                return Err(Stopped);
            }
            if let [(first, ..)] = &counters[..]
                && turn >= 4 * FIRST_TURN
            {
                let partners: Vec<_> = (1..budget.threads as u64).map(|it| (first.partner(it), None, 0)).collect();
                counters.extend(partners);
            }
            turn = MAX_TURN.min(2 * turn);
        }
    }

    /// True once the limit is reached.
    fn raise(&mut self, count: BigUint) -> bool {
        let limit = self.limit.map(Count::from);
        self.found = limit.iter().cloned().fold(Count(count).max(self.found.clone()), Count::min);
        (self.progress)(&self.found);
        limit.as_ref() == Some(&self.found)
    }
}

struct Lister<'a> {
    solver: Solver<'a>,
    found: u64,
    /// Since the first solution, which may be much harder to find than the rest.
    guesses: u64,
}

impl Lister<'_> {
    /// Goes on until it has found `wanted` in all; true if there are no more.
    fn list(&mut self, wanted: u64, budget: &mut Budget) -> Result<bool, Stopped> {
        while self.found < wanted {
            let before = budget.guesses;
            let has_next = self.solver.advance(budget);
            self.guesses += if self.found > 0 { budget.guesses - before } else { 0 };
            if !has_next? {
                return Ok(true);
            }
            self.found += 1;
        }
        Ok(false)
    }
}
