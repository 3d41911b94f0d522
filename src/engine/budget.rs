//! How long a search may run.

use web_time::{Duration, Instant};

use super::{Thresholds, Token};
use crate::engine::Stopped;

/// When time is up, if ever. Work that makes no guesses needs only this part of a budget.
#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    instant: Option<Instant>,
    token: Option<Token>,
}

impl Deadline {
    pub fn after(timeout: Option<Duration>) -> Self {
        Self { instant: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), token: None }
    }

    /// Time is also up once the token is cancelled.
    pub fn or_when(self, token: Option<Token>) -> Self {
        Self { token, ..self }
    }

    #[inline]
    pub fn has_passed(self) -> bool {
        self.token.is_some_and(Token::is_cancelled) || self.instant.is_some_and(|deadline| Instant::now() >= deadline)
    }

    #[inline]
    pub fn check(self) -> Result<(), Stopped> {
        if self.has_passed() { Err(Stopped) } else { Ok(()) }
    }
}

/// A deadline and a number of guesses, shared by every search made for one question.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub deadline: Deadline,
    guess_limit: u64,
    pub guesses: u64,
    /// The threads that a hard search may use.
    pub threads: usize,
    pub thresholds: &'static Thresholds,
    /// Whether plain Sudoku and KenKen may go to their kernels.
    pub uses_kernels: bool,
    /// The guesses that many cores would have made beside others, and so in no time.
    pub overlapped: u64,
    ticks: u32,
    expired: bool,
}

impl Budget {
    pub fn new(timeout: Option<Duration>) -> Self {
        Self::of_guesses(u64::MAX, Deadline::after(timeout))
    }

    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// A limit on guesses gives the same answer on every machine.
    pub fn of_guesses(guess_limit: u64, deadline: Deadline) -> Self {
        Self {
            deadline,
            guess_limit,
            guesses: 0,
            threads: 1,
            thresholds: &Thresholds::USUAL,
            uses_kernels: true,
            overlapped: 0,
            ticks: 0,
            expired: false,
        }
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
        if self.ticks.is_multiple_of(32) { self.is_late() } else { self.expired }
    }

    /// The small pieces of work so far. The number wraps round.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn guesses_left(&self) -> u64 {
        self.guess_limit.saturating_sub(self.guesses)
    }

    pub fn is_late(&mut self) -> bool {
        self.expired = self.deadline.has_passed();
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
