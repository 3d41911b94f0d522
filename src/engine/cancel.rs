//! Stopping work from another thread.
//!
//! Limits are `Copy`, so they cannot own a flag. They hold a counter that lives for ever, and the number that it had.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

/// The counters of dropped cancellers, so that there are never more than were once in use together.
static SPARE: Mutex<Vec<&AtomicU64>> = Mutex::new(Vec::new());

#[derive(Clone, Copy, Debug)]
pub struct Token {
    counter: &'static AtomicU64,
    number: u64,
}

impl Token {
    #[inline]
    pub fn is_cancelled(self) -> bool {
        self.counter.load(Ordering::Relaxed) != self.number
    }
}

/// Stops the questions whose [`Limits`](crate::Limits) name it, from any thread. Dropping it stops them too.
#[derive(Debug)]
pub struct Canceller(Token);

impl Canceller {
    /// One that is not yet cancelled.
    pub fn new() -> Self {
        let spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let counter = spare.unwrap_or_else(|| Box::leak(Box::default()));
        Self(Token { counter, number: counter.load(Ordering::Relaxed) })
    }

    /// This is for good.
    pub fn cancel(&self) {
        self.0.counter.store(self.0.number + 1, Ordering::Relaxed);
    }

    pub(crate) fn token(&self) -> Token {
        self.0
    }
}

impl Default for Canceller {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Canceller {
    fn drop(&mut self) {
        self.cancel();
        SPARE.lock().unwrap_or_else(PoisonError::into_inner).push(self.0.counter);
    }
}
