//! Runs a task over every puzzle of the input, on all threads.

use std::io::Read;
use std::sync::{Mutex, OnceLock, PoisonError};

use web_time::{Duration, Instant};

use super::Question;
use super::jobs::{Job, Jobs};
use super::output::{Format, Output};
use super::reply::Reply;
use super::sink::{Listener, Sink, Summary};
use crate::api::reader::Reader;
use crate::engine::kernel::{Answer, Kernel};
use crate::engine::{Limits, on_threads};
use crate::exchange::import::{Item, PlainLines};
use crate::language::puzzle::CheckedPuzzle;
use crate::solve::kernel::kernel_answers;

/// Long enough to hide the cost of taking a job, and short enough that the threads end together.
const JOB_TIME: Duration = Duration::from_millis(2);
const MAX_JOB_PUZZLES: usize = 64;
/// With fewer, the lanes that idle at the end of a batch would cost too much.
const MIN_KERNEL_BATCH: usize = 512;
const MAX_KERNEL_BATCH: usize = 2048;
/// Past this many threads the jobs shrink, so that memory does not grow with the cores.
const THREADS_WITH_FULL_JOBS: usize = 16;

/// Puts a [`Question`] to every puzzle of some inputs, as the command line does.
///
/// ```
/// use gridwit::{Format, Listener, Question, Reader, Run};
///
/// #[derive(Default)]
/// struct Printed(std::sync::Mutex<Vec<u8>>);
///
/// impl Listener for Printed {
///     fn print(&self, lines: &[u8]) {
///         self.0.lock().unwrap().extend(lines);
///     }
/// }
///
/// let (input, printed) = (Reader::new("two", "latin 3\n\nsudoku 4".as_bytes()), Printed::default());
/// Run::default().format(Format::Line).answer(&Question::count(None), [input], &printed);
/// assert_eq!(*printed.0.lock().unwrap(), b"12\n288\n");
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Run {
    format: Option<Format>,
    pub(super) limits: Limits,
    pub(super) has_colour: bool,
    pub(super) uses_kernel: bool,
}

impl Default for Run {
    fn default() -> Self {
        Self { format: None, limits: Limits::default(), has_colour: false, uses_kernel: true }
    }
}

impl Run {
    /// The default is `Line` if the first puzzle is a Sudoku on one line, and otherwise `Plain`.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// They apply to each puzzle. Their threads share the puzzles.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether pretty grids have terminal colours.
    pub fn colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// Whether plain Sudoku and KenKen go to their kernels, as they do by default.
    pub fn kernel(self, uses_kernel: bool) -> Self {
        Self { uses_kernel, ..self }
    }

    /// A malformed puzzle gets an `error` result, and the rest still run.
    pub fn answer<R: Read + Send>(
        self,
        question: &Question,
        inputs: impl IntoIterator<Item = Reader<R>, IntoIter: Send>,
        listener: &dyn Listener,
    ) -> Summary {
        let mut jobs = Jobs::new(inputs.into_iter());
        // Starting a thread costs more than an easy puzzle. A hard one starts its own.
        let threads = self.limits.thread_count();
        let threads =
            if threads > 1 && !self.limits.is_cancelled() && jobs.has_one_item_at_most() { 1 } else { threads };
        let (jobs, sink) = (Mutex::new(jobs), Sink::new(listener));
        let format = OnceLock::new();
        let next_job = |puzzles: usize, plain_lines: usize| {
            let mut jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
            let job = jobs.next_job(puzzles, plain_lines)?;
            Some((*format.get_or_init(|| self.format.unwrap_or_else(|| default_format(&job.items[0]))), job))
        };
        self.work(question, threads, &next_job, &sink);
        sink.summary()
    }

    fn work(
        self,
        question: &Question,
        threads: usize,
        next_job: &(dyn Fn(usize, usize) -> Option<(Format, Job)> + Sync),
        sink: &Sink,
    ) {
        let kernel = question.0.kernel_limit().filter(|_| self.uses_kernel).map(|it| Kernel::new(it, self.limits));
        let (most_puzzles, most_lines) = largest_job(threads);
        let least_lines = if threads == 1 { most_lines } else { MIN_KERNEL_BATCH.min(most_lines) };
        on_threads(threads, || {
            let mut worker = Worker { question, kernel, output: Output::new(Some(sink), self), answers: Vec::new() };
            let mut pace = 1;
            while !self.limits.is_cancelled() {
                let plain_lines = pace.clamp(if kernel.is_some() { least_lines } else { 1 }, most_lines);
                let Some((format, job)) = next_job(pace.min(most_puzzles), plain_lines) else { return };
                worker.output.format = format;
                let started = Instant::now();
                let puzzles = worker.work(job);
                let fitting = JOB_TIME.as_nanos() * puzzles as u128 / started.elapsed().as_nanos().max(1);
                pace = (fitting as usize).clamp(1, 4 * puzzles.max(pace)).min(MAX_KERNEL_BATCH);
                worker.output.complete();
            }
            worker.output.exit(super::Exit::Stopped);
            sink.add(worker.output.page.summary);
        });
    }
}

/// The most puzzles, and the most plain lines, that one of `threads` takes at a time.
fn largest_job(threads: usize) -> (usize, usize) {
    let shrinkage = threads.div_ceil(THREADS_WITH_FULL_JOBS);
    (MAX_JOB_PUZZLES.div_ceil(shrinkage), MAX_KERNEL_BATCH.div_ceil(shrinkage))
}

fn default_format(first: &Item) -> Format {
    match first {
        Item::Plain(_) => Format::Line,
        Item::Puzzle(puzzle) if puzzle.origin.is_one_line => Format::Line,
        Item::Malformed(malformed) if malformed.is_one_line => Format::Line,
        _ => Format::Plain,
    }
}

struct Worker<'a> {
    question: &'a Question,
    kernel: Option<Kernel>,
    output: Output<'a>,
    /// Kept between batches, since fresh memory costs more than an easy puzzle.
    answers: Vec<Answer>,
}

impl Worker<'_> {
    /// Returns the number of puzzles.
    fn work(&mut self, mut job: Job) -> usize {
        self.output.job = job.number;
        let puzzles = job.items.iter().filter_map(|item| if let Item::Puzzle(it) = item { Some(&**it) } else { None });
        let mut known = self.kernel.map_or_else(Vec::new, |kernel| kernel_answers(puzzles, kernel)).into_iter();
        let mut count = 0;
        for item in &mut job.items {
            match item {
                Item::Puzzle(puzzle) => self.answer(puzzle, known.next().flatten().as_ref()),
                Item::Plain(lines) => self.answer_lines(lines),
                Item::Malformed(malformed) => self.question.0.refuse(&job.file, malformed, &mut self.output),
                Item::Notice(warning) => self.output.report(std::slice::from_ref(warning)),
            }
            count += if let Item::Plain(lines) = item { lines.len() } else { 1 };
        }
        self.output.page.summary.bytes += job.bytes;
        count
    }

    fn answer(&mut self, puzzle: &mut CheckedPuzzle, known: Option<&Answer>) {
        let limits = self.output.run.limits;
        let mut budget = limits.budget();
        budget.uses_kernels = self.output.run.uses_kernel;
        match puzzle.verify(limits, &mut budget) {
            Ok(()) => self.question.put(puzzle, known, &mut budget, &mut self.output),
            Err(_) if budget.is_late() => Reply::stopped(puzzle).send(&mut self.output),
            Err(refusal) => return self.question.0.refuse(puzzle.file(), &refusal, &mut self.output),
        }
        self.output.page.summary.puzzles += 1;
        self.output.page.summary.guesses += budget.guesses + known.map_or(0, |answer| answer.guesses.into());
        self.output.page.summary.overlapped += budget.overlapped;
        self.output.share(false);
    }

    fn answer_lines(&mut self, lines: &PlainLines) {
        let Some(kernel) = self.kernel else {
            return (0..lines.len()).for_each(|index| self.answer(&mut lines.puzzle(index), None));
        };
        let mut answers = std::mem::take(&mut self.answers);
        answers.resize(answers.len().max(lines.len()), Answer::BLANK);
        kernel.solve(|index| lines.cells(index), &mut answers[..lines.len()]);
        let is_line = self.output.format == Format::Line;
        for (index, answer) in answers[..lines.len()].iter().enumerate() {
            if is_line && answer.count > 0 && !answer.is_unfinished && self.question.0.is_routine(answer) {
                self.question.0.write_line(answer, &mut self.output);
                self.output.page.text.push(b'\n');
                self.output.page.summary.puzzles += 1;
                self.output.page.summary.guesses += u64::from(answer.guesses);
            } else {
                self.answer(&mut lines.puzzle(index), Some(answer).filter(|answer| !answer.is_unfinished));
            }
        }
        self.answers = answers;
    }
}
