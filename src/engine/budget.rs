//! How long a search may run.

use std::time::{Duration, Instant};

/// A deadline and a number of guesses, shared by every search made for one question.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    guess_limit: u64,
    pub guesses: u64,
    ticks: u32,
    expired: bool,
}

impl Budget {
    pub fn new(timeout: Option<Duration>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline, guess_limit: u64::MAX, guesses: 0, ticks: 0, expired: false }
    }

    /// A limit that gives the same answer on every machine.
    pub fn of_guesses(guess_limit: u64) -> Self {
        Self { guess_limit, ..Self::new(None) }
    }

    /// Runs `work` on at most `guesses` of this budget.
    pub fn lend<T>(&mut self, guesses: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.guess_limit;
        self.guess_limit = whole.min(self.guesses.saturating_add(guesses));
        let result = work(self);
        self.guess_limit = whole;
        result
    }

    /// Counts a small piece of work, and looks at the clock now and then.
    #[inline]
    pub fn tick_is_late(&mut self) -> bool {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(128) { self.is_late() } else { self.expired }
    }

    pub fn is_late(&mut self) -> bool {
        self.expired = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.expired
    }

    #[inline]
    pub fn is_out_of_guesses(&self) -> bool {
        self.guesses >= self.guess_limit
    }

    pub fn is_spent(&mut self) -> bool {
        self.is_out_of_guesses() || self.is_late()
    }
}
