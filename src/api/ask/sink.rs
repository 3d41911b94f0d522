//! Keeps the threads' work in input order on its way to a listener.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::output::Page;
use super::status::Exit;
use crate::solve::Count;
use crate::text::diagnostic::Diagnostic;

/// How far the other threads may run ahead of a slow puzzle.
const MAX_WAITING_BYTES: usize = 8 << 20;

/// Hears the results of a [`Run`](super::Run), in input order.
pub trait Listener: Sync {
    /// Whole lines of results, in UTF-8.
    fn print(&self, lines: &[u8]);

    /// A report on the puzzle in hand. In JSON, reports are inside the results.
    fn report(&self, _diagnostic: &Diagnostic) {}

    /// How many puzzles and bytes of input are done.
    fn progress(&self, _puzzles: u64, _bytes: u64) {}

    /// How many solutions a long count has so far.
    fn counted(&self, _so_far: &Count) {}

    /// A picture of a search that is watched, in place of the last. The search goes on when this returns.
    fn watch(&self, _frame: &str, _pause: Duration) {}
}

/// What a [`Run`](super::Run) came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub(super) puzzles: u64,
    pub(super) guesses: u64,
    /// As in a budget.
    pub(super) overlapped: u64,
    pub(super) bytes: u64,
    pub(super) exit: Exit,
}

impl Summary {
    /// The number of puzzles, malformed ones included.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The guesses that they took.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// If a search split: the guesses, for each one that the busiest of 64 cores would have made.
    pub fn balance(&self) -> Option<f64> {
        (self.overlapped > 0).then(|| self.guesses as f64 / (self.guesses - self.overlapped) as f64)
    }

    /// The worst that became of any puzzle.
    pub fn exit(&self) -> Exit {
        self.exit
    }

    fn add(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.guesses += other.guesses;
        self.overlapped += other.overlapped;
        self.bytes += other.bytes;
        self.exit = self.exit.max(other.exit);
    }
}

#[derive(Default)]
struct State {
    /// The number of the job whose pages go out next.
    turn: u64,
    waiting: BTreeMap<u64, Page>,
    waiting_bytes: usize,
    has_printed: bool,
    summary: Summary,
}

pub struct Sink<'a> {
    pub listener: &'a dyn Listener,
    state: Mutex<State>,
    turn_changed: Condvar,
}

impl<'a> Sink<'a> {
    pub fn new(listener: &'a dyn Listener) -> Self {
        Self { listener, state: Mutex::default(), turn_changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.turn_changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes the start of a job's output if it is that job's turn, waiting for that only if `must`.
    pub fn offer(&self, job: u64, page: &mut Page, must: bool) {
        let mut state = self.wait_while(|state| must && state.turn != job);
        if state.turn == job {
            self.write(&mut state, page);
        }
    }

    /// Takes the last of a job's output, leaving `page` empty.
    pub fn complete(&self, job: u64, page: &mut Page) {
        let mut state = self.wait_while(|state| state.turn != job && state.waiting_bytes > MAX_WAITING_BYTES);
        if state.turn != job {
            state.waiting_bytes += page.weight();
            state.waiting.insert(job, std::mem::take(page));
            return;
        }
        self.write(&mut state, page);
        state.turn += 1;
        while let Some(mut next) = {
            let turn = state.turn;
            state.waiting.remove(&turn)
        } {
            state.waiting_bytes -= next.weight();
            self.write(&mut state, &mut next);
            state.turn += 1;
        }
        self.turn_changed.notify_all();
    }

    fn write(&self, state: &mut State, page: &mut Page) {
        let print = |text: &[u8]| (!text.is_empty()).then(|| self.listener.print(text));
        let mut start = usize::from(page.opens_with_gap && !state.has_printed);
        for (position, diagnostic) in page.reports.drain(..) {
            print(page.text.get(start..position).unwrap_or_default());
            self.listener.report(&diagnostic);
            start = start.max(position);
        }
        print(&page.text[start..]);
        state.has_printed |= !page.text.is_empty();
        state.summary.add(std::mem::take(&mut page.summary));
        self.listener.progress(state.summary.puzzles, state.summary.bytes);
        page.text.clear();
        page.opens_with_gap = false;
    }

    pub fn add(&self, summary: Summary) {
        self.lock().summary.add(summary);
    }

    pub fn summary(&self) -> Summary {
        self.lock().summary
    }
}
