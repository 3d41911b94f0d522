//! The only writer to standard output and standard error. It keeps the threads' work in input order.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::{ExitCode, exit};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

use super::args::Shared;
use super::output::{Page, Tally};
use super::report::Reporter;
use super::status::Exit;
use super::wrap::wrapped;
use crate::diagnostic::{Diagnostic, plural};
use crate::engine::IMAGINED_CORES;
use crate::render::pretty::COLUMNS;

const MAX_REPORTS: usize = 200;
/// How far the other threads may run ahead of a slow puzzle.
const MAX_WAITING_BYTES: usize = 8 << 20;
const PROGRESS_DELAY: Duration = Duration::from_millis(400);

#[derive(Default)]
struct State {
    /// The number of the job whose pages go out next.
    turn: u64,
    waiting: BTreeMap<u64, Page>,
    waiting_bytes: usize,
    has_printed: bool,
    reports: usize,
    tally: Tally,
}

pub struct Sink {
    state: Mutex<State>,
    turn_changed: Condvar,
    reporter: Reporter,
    progress: Option<ProgressBar>,
    started: Instant,
}

impl Sink {
    pub fn new(shared: &Shared) -> Self {
        let columns = terminal_size::terminal_size_of(io::stderr()).map(|(width, _)| usize::from(width.0));
        let width = columns.map_or(COLUMNS, |columns| columns.clamp(40, COLUMNS));
        let reporter = Reporter::new(width, shared.color.applies_to(&io::stderr()));
        let progress = io::stderr().is_terminal().then(ProgressBar::hidden);
        let bar = progress.clone();
        // Without the handler Ctrl-C still ends the run, only less tidily.
        let _ = ctrlc::set_handler(move || stop_between_lines(bar.as_ref()));
        Self { state: Mutex::default(), turn_changed: Condvar::new(), reporter, progress, started: Instant::now() }
    }

    /// Shows a bar if the work goes on for long. Pages advance it towards `total`, where that is known.
    pub fn show_progress(&self, total: Option<u64>) {
        let Some(bar) = self.progress.clone() else { return };
        let template = if total.is_some() {
            "{spinner} {wide_bar} {percent}% {msg} {elapsed}"
        } else {
            "{spinner} {msg} {elapsed}"
        };
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()));
        bar.set_length(total.unwrap_or(0));
        std::thread::spawn(move || {
            std::thread::sleep(PROGRESS_DELAY);
            if !bar.is_finished() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(120));
            }
        });
    }

    pub fn show_status(&self, status: impl FnOnce() -> String) {
        self.progress.iter().zip([status]).for_each(|(bar, status)| bar.set_message(status()));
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
        let mut start = usize::from(page.opens_with_gap && !state.has_printed);
        for (position, diagnostic) in page.reports.drain(..) {
            state.reports += 1;
            if state.reports <= MAX_REPORTS {
                self.print(page.text.get(start..position).unwrap_or_default());
                self.show(&diagnostic);
                start = start.max(position);
            }
        }
        self.print(&page.text[start..]);
        state.has_printed |= !page.text.is_empty();
        state.tally.add(std::mem::take(&mut page.tally));
        if let Some(bar) = &self.progress {
            bar.set_position(state.tally.progress);
            bar.set_message(format!("{} done", plural(state.tally.puzzles as usize, "puzzle")));
        }
        page.text.clear();
        page.opens_with_gap = false;
    }

    fn behind_progress(&self, write: impl FnOnce()) {
        match &self.progress {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn print(&self, text: &[u8]) {
        let mut result = Ok(());
        if !text.is_empty() {
            self.behind_progress(|| {
                let mut stdout = io::stdout().lock();
                result = stdout.write_all(text).and_then(|()| stdout.flush());
            });
        }
        // Other threads may be deep in a search, so the process ends here.
        if let Err(error) = result {
            self.progress.iter().for_each(ProgressBar::finish_and_clear);
            if error.kind() == ErrorKind::BrokenPipe {
                exit(0);
            }
            self.remark(&format!("gridwit: cannot write the output: {error}"));
            exit(Exit::BadInput.code().into());
        }
    }

    pub fn remark(&self, text: &str) {
        self.print_error(&wrapped(text, "  "));
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        self.print_error(&self.reporter.render(diagnostic));
    }

    /// If standard error fails, there is nowhere left to say so.
    fn print_error(&self, text: &str) {
        self.behind_progress(|| drop(writeln!(io::stderr(), "{text}")));
    }

    /// Reports a failure of the whole run.
    pub fn fail(&self, diagnostics: &[Diagnostic]) {
        diagnostics.iter().for_each(|diagnostic| self.show(diagnostic));
        self.lock().tally.exit = Exit::BadInput;
    }

    pub fn exit(&self, exit: Exit) {
        self.lock().tally.add(Tally { exit, ..Tally::default() });
    }

    pub fn finish(self, shows_stats: bool) -> ExitCode {
        self.progress.iter().for_each(ProgressBar::finish_and_clear);
        let state = self.lock();
        if state.reports > MAX_REPORTS {
            let more = plural(state.reports - MAX_REPORTS, "more report");
            self.remark(&format!(
                "gridwit: {more} passed the limit of {MAX_REPORTS} shown; `--format json` gives them all"
            ));
        }
        if shows_stats {
            let (Tally { puzzles, guesses, overlapped, .. }, seconds) =
                (state.tally, self.started.elapsed().as_secs_f64());
            let each = seconds * 1e6 / puzzles.max(1) as f64;
            self.remark(&format!(
                "puzzles: {puzzles}, guesses: {guesses}, seconds: {seconds:.4} ({each:.2} µs a puzzle)"
            ));
            if overlapped > 0 {
                let gain = guesses as f64 / (guesses - overlapped) as f64;
                self.remark(&format!("balance: {IMAGINED_CORES} cores would share the guesses {gain:.1} to 1"));
            }
        }
        ExitCode::from(state.tally.exit.code())
    }
}

/// A shell ends its loop only if the signal itself killed the command; an exit code will not do.
fn die_by_interrupt() {
    // This fails only for an unknown signal.
    let _ = emulate_default_handler(SIGINT);
}

/// Every write is whole lines, so holding the lock on standard output is enough.
fn stop_between_lines(progress: Option<&ProgressBar>) {
    // A reader that has stopped reading would keep the lock for ever.
    std::thread::spawn(|| {
        std::thread::sleep(Duration::from_secs(1));
        die_by_interrupt();
    });
    progress.into_iter().for_each(ProgressBar::finish_and_clear);
    let _stdout = io::stdout().lock();
    die_by_interrupt();
}
