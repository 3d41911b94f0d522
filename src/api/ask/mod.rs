//! What each command asks of a puzzle, and its answer as text or JSON.

mod candidates;
mod check;
mod convert;
mod count;
mod course;
mod hint;
mod jobs;
mod output;
mod pipeline;
mod reply;
mod search;
mod sink;
mod solve;
mod status;
mod steps;

use std::fmt;
use std::sync::Arc;

pub use check::Attempt;
pub use output::Format;
use output::Output;
pub use pipeline::Run;
pub use search::Trace;
pub use sink::{Listener, Summary};
pub use status::{Exit, Status};

use crate::api::json::Outcome;
use crate::engine::kernel::Answer;
use crate::engine::{Budget, Limits, Stopped};
use crate::exchange::export::Form;
use crate::language::puzzle::CheckedPuzzle;
use crate::solve::textbook::Method;
use crate::text::diagnostic::Malformed;

/// What a command does with each puzzle.
trait Task: Send + Sync {
    /// `known` is the kernel's answer, where `kernel_limit` asked for one and it could give it. A task that is stopped
    /// may leave the reply to its caller.
    fn answer(
        &self,
        puzzle: &CheckedPuzzle,
        known: Option<&Answer>,
        budget: &mut Budget,
        output: &mut Output,
    ) -> Answered;

    fn refuse(&self, file: &str, malformed: &Malformed, output: &mut Output) {
        reply::refuse(file, malformed, output);
    }

    /// Whether it reasons step by step, which takes one set of candidates for each cell.
    fn takes_steps(&self) -> bool {
        false
    }

    /// How many solutions the kernel should look for, if it can help.
    fn kernel_limit(&self) -> Option<u64> {
        None
    }

    /// Whether an answer with a solution needs nothing but `write_line` in the `line` format.
    fn is_routine(&self, _answer: &Answer) -> bool {
        false
    }

    /// Writes the `line` format, without its line end, straight from an answer that has a solution.
    fn write_line(&self, _answer: &Answer, _output: &mut Output) {}
}

type Answered = Result<(), Stopped>;

/// One of the commands that answer puzzle by puzzle. Put it to [`Puzzle::ask`](crate::Puzzle::ask) for JSON, or to a [`Run`] for a file.
#[derive(Clone)]
pub struct Question(Arc<dyn Task>);

impl Question {
    /// Up to `most` solutions.
    pub fn solve(most: u64) -> Self {
        Self(Arc::new(solve::Solve { wanted: most.max(1), is_lowest: false, seed: None }))
    }

    /// Up to `most` solutions, in reading order.
    pub fn lowest(most: u64) -> Self {
        Self(Arc::new(solve::Solve { wanted: most.max(1), is_lowest: true, seed: None }))
    }

    /// One solution at random. Within a release, the same seed gives the same one.
    pub fn random(seed: u64) -> Self {
        Self(Arc::new(solve::Solve { wanted: 1, is_lowest: false, seed: Some(seed) }))
    }

    /// Up to `most` solutions by a textbook's backtracking, with the placements that it takes. Only a [`Run`] has a trace.
    pub fn search(method: Method, most: u64, trace: Trace) -> Self {
        Self(Arc::new(search::Search { method, wanted: most.max(1), trace }))
    }

    /// No solution, one or several. `why` adds the reasons; by default, only the pretty and plain formats have them.
    pub fn check(why: Option<bool>) -> Self {
        Self(Arc::new(check::Check { why, lists_redundant: false, attempt: None }))
    }

    /// As [`check`](Self::check), with the clues that can go.
    pub fn redundancy(why: Option<bool>) -> Self {
        Self(Arc::new(check::Check { why, lists_redundant: true, attempt: None }))
    }

    /// Whether a person's grid is right.
    pub fn mark(attempt: Attempt) -> Self {
        Self(Arc::new(check::Check { why: None, lists_redundant: false, attempt: Some(attempt) }))
    }

    /// The number of solutions, up to any limit.
    pub fn count(limit: Option<u64>) -> Self {
        Self(Arc::new(count::Count { limit: limit.map(|limit| limit.max(1)) }))
    }

    /// About how many solutions there are.
    pub fn estimate() -> Self {
        Self(Arc::new(count::Estimate))
    }

    /// The values that each cell has in some solution.
    pub fn candidates() -> Self {
        Self(Arc::new(candidates::Candidates))
    }

    /// The shortest way to one more value.
    pub fn hint(progress: Option<Attempt>) -> Self {
        Self(Arc::new(hint::Hint { progress, is_nudge: false }))
    }

    /// Only where a hint starts, and its technique.
    pub fn nudge(progress: Option<Attempt>) -> Self {
        Self(Arc::new(hint::Hint { progress, is_nudge: true }))
    }

    /// Every step.
    pub fn explain() -> Self {
        Self(Arc::new(steps::Steps::Explain))
    }

    /// The grade, the rating and the techniques.
    pub fn grade() -> Self {
        Self(Arc::new(steps::Steps::Grade))
    }

    /// The puzzle in another form.
    pub fn convert(form: Form) -> Self {
        Self(Arc::new(convert::Convert(form)))
    }

    /// The puzzle and its lowest solution, in the words that the two courses prescribe. It is meant for plain text.
    pub fn course() -> Self {
        Self(Arc::new(course::Course))
    }

    pub(crate) fn outcomes(&self, puzzle: &CheckedPuzzle, limits: Limits) -> Vec<Outcome> {
        let mut output = Output::new(None, Run::default().limits(limits));
        self.put(puzzle, None, &mut limits.budget(), &mut output);
        output.kept
    }

    fn put(&self, puzzle: &CheckedPuzzle, known: Option<&Answer>, budget: &mut Budget, output: &mut Output) {
        if self.0.takes_steps() && puzzle.fields().pages().is_some() {
            self.0.refuse(puzzle.file(), &steps::too_many_values(puzzle), output);
        } else if self.0.answer(puzzle, known, budget, output).is_err() {
            reply::Reply::stopped(puzzle).send(output);
        }
    }
}

impl fmt::Debug for Question {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Question").finish_non_exhaustive()
    }
}
