//! Runs a task over every puzzle of the input, on all threads.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::args::{Engine, Format, Shared};
use super::inputs::{Inputs, Job, file_size, or_stdin};
use super::output::{Output, Tally};
use super::sink::Sink;
use crate::classic::{Answer, Kernel};
use crate::diagnostic::Malformed;
use crate::engine::{Budget, on_threads};
use crate::formats::{Item, PlainLines};
use crate::puzzle::Puzzle;
use crate::read::kernel_answers;

/// Long enough to hide the cost of taking a job, and short enough that the threads end together.
const JOB_TIME: Duration = Duration::from_millis(2);
const MAX_JOB_PUZZLES: usize = 64;
/// With fewer, the lanes that idle at the end of a batch would cost too much.
const MIN_KERNEL_BATCH: usize = 512;
const MAX_KERNEL_BATCH: usize = 2048;
/// Past this many threads the jobs shrink, so that memory does not grow with the cores.
const THREADS_WITH_FULL_JOBS: usize = 16;

/// What a command does with each puzzle.
pub trait Task: Sync {
    /// `known` is the kernel's answer, where `kernel_limit` asked for one and it could give it.
    fn answer(&self, puzzle: &Puzzle, known: Option<&Answer>, budget: &mut Budget, output: &mut Output);

    fn refuse(&self, file: &str, malformed: &Malformed, output: &mut Output) {
        super::reply::refuse(file, malformed, output);
    }

    /// How many solutions the kernel should look for, if it can help.
    fn kernel_limit(&self) -> Option<u64> {
        None
    }

    /// Whether an answer with a solution needs nothing but `write_line` in the `line` format.
    fn is_routine(&self, _answer: &Answer) -> bool {
        true
    }

    /// Writes the `line` format, without its line end, straight from an answer that has a solution.
    fn write_line(&self, _answer: &Answer, _output: &mut Output) {}
}

pub fn run_task(task: &dyn Task, paths: &[PathBuf], shared: &Shared, sink: &Sink) {
    let paths = or_stdin(paths);
    if paths.iter().any(|path| super::inputs::is_stdin(path)) && std::io::stdin().is_terminal() {
        sink.remark("Reading puzzles from the keyboard; end with Ctrl-D.");
    } else {
        sink.show_progress(paths.iter().map(|path| file_size(path)).sum());
    }
    let inputs = Mutex::new(Inputs::new(&paths, shared.from));
    let format = OnceLock::new();
    let kernel =
        task.kernel_limit().filter(|_| shared.engine == Engine::Auto).map(|it| Kernel::new(it, shared.timeout));
    let threads = shared.thread_count();
    let (most_puzzles, most_lines) = largest_job(threads);
    let least_lines = if threads == 1 { most_lines } else { MIN_KERNEL_BATCH.min(most_lines) };
    on_threads(threads, || {
        let mut worker = Worker {
            task,
            kernel,
            timeout: shared.timeout,
            threads,
            output: Output::new(sink, shared),
            answers: Vec::new(),
        };
        let mut pace = 1;
        loop {
            let plain_lines = pace.clamp(if kernel.is_some() { least_lines } else { 1 }, most_lines);
            let mut inputs = inputs.lock().unwrap_or_else(PoisonError::into_inner);
            let Some(job) = inputs.next_job(pace.min(most_puzzles), plain_lines) else { return };
            worker.output.format =
                *format.get_or_init(|| shared.format.unwrap_or_else(|| default_format(&job.items[0])));
            drop(inputs);
            let started = Instant::now();
            let puzzles = worker.work(job);
            let fitting = JOB_TIME.as_nanos() * puzzles as u128 / started.elapsed().as_nanos().max(1);
            pace = (fitting as usize).clamp(1, 4 * puzzles.max(pace)).min(MAX_KERNEL_BATCH);
            worker.output.complete();
        }
    });
}

/// The most puzzles, and the most plain lines, that one of `threads` takes at a time.
fn largest_job(threads: usize) -> (usize, usize) {
    let shrinkage = threads.div_ceil(THREADS_WITH_FULL_JOBS);
    (MAX_JOB_PUZZLES.div_ceil(shrinkage), MAX_KERNEL_BATCH.div_ceil(shrinkage))
}

fn default_format(first: &Item) -> Format {
    match first {
        _ if std::io::stdout().is_terminal() => Format::Pretty,
        Item::Plain(_) => Format::Line,
        Item::Puzzle(puzzle) if puzzle.origin.is_one_line => Format::Line,
        Item::Malformed(malformed) if malformed.is_one_line => Format::Line,
        _ => Format::Plain,
    }
}

struct Worker<'a> {
    task: &'a dyn Task,
    kernel: Option<Kernel>,
    timeout: Option<Duration>,
    threads: usize,
    output: Output<'a>,
    /// Kept between batches, since fresh memory costs more than an easy puzzle.
    answers: Vec<Answer>,
}

impl Worker<'_> {
    /// Returns the number of puzzles.
    fn work(&mut self, job: Job) -> usize {
        self.output.job = job.number;
        let puzzles = job.items.iter().filter_map(|item| if let Item::Puzzle(it) = item { Some(&**it) } else { None });
        let mut known = self.kernel.map_or_else(Vec::new, |kernel| kernel_answers(puzzles, kernel)).into_iter();
        let mut count = 0;
        for item in &job.items {
            match item {
                Item::Puzzle(puzzle) => self.answer(puzzle, known.next().flatten().as_ref()),
                Item::Plain(lines) => self.answer_lines(lines),
                Item::Malformed(malformed) => self.task.refuse(&job.file, malformed, &mut self.output),
                Item::Notice(warning) => self.output.report(std::slice::from_ref(warning)),
            }
            count += if let Item::Plain(lines) = item { lines.len() } else { 1 };
        }
        self.output.page.tally.progress += job.bytes;
        count
    }

    fn answer(&mut self, puzzle: &Puzzle, known: Option<&Answer>) {
        let mut budget = Budget::new(self.timeout).on_threads(self.threads);
        self.task.answer(puzzle, known, &mut budget, &mut self.output);
        self.output.page.tally.puzzles += 1;
        self.output.page.tally.guesses += budget.guesses + known.map_or(0, |answer| answer.guesses.into());
        self.output.page.tally.overlapped += budget.overlapped;
        self.output.share(false);
    }

    fn answer_lines(&mut self, lines: &PlainLines) {
        let Some(kernel) = self.kernel else {
            return (0..lines.len()).for_each(|index| self.answer(&lines.puzzle(index), None));
        };
        let mut answers = std::mem::take(&mut self.answers);
        answers.resize(answers.len().max(lines.len()), Answer::BLANK);
        kernel.solve(|index| lines.cells(index), &mut answers[..lines.len()]);
        let is_line = self.output.format == Format::Line;
        for (index, answer) in answers[..lines.len()].iter().enumerate() {
            if is_line && answer.count > 0 && !answer.is_unfinished && self.task.is_routine(answer) {
                self.task.write_line(answer, &mut self.output);
                self.output.page.text.push(b'\n');
                self.output.page.tally.add(Tally { puzzles: 1, guesses: answer.guesses.into(), ..Tally::default() });
            } else {
                self.answer(&lines.puzzle(index), Some(answer).filter(|answer| !answer.is_unfinished));
            }
        }
        self.answers = answers;
    }
}
