//! The only writer to standard output and standard error.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::{ExitCode, exit};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::args::SharedArgs;
use super::interrupt;
use gridwit::{Count, Diagnostic, Exit, Listener, Summary, printable, wrapped};

const MAX_REPORTS: usize = 200;
const MAX_COLUMNS: usize = 80;
/// Even the smallest pipe takes so much without waiting, so Ctrl-C cannot cut a line of it.
const UNGUARDED_BYTES: usize = 4096;
const PROGRESS_DELAY: Duration = Duration::from_millis(400);

pub struct Terminal {
    columns: usize,
    has_colour: bool,
    progress: Option<ProgressBar>,
    printed_bytes: AtomicUsize,
    reports: AtomicUsize,
    exit: Mutex<Exit>,
    started: Instant,
}

impl Terminal {
    pub fn new(shared: &SharedArgs) -> Self {
        let columns = terminal_size::terminal_size_of(io::stderr()).map(|(width, _)| usize::from(width.0));
        let columns = columns.map_or(MAX_COLUMNS, |columns| columns.clamp(40, MAX_COLUMNS));
        let progress = io::stderr().is_terminal().then(ProgressBar::hidden);
        interrupt::stop_at_once();
        let (has_colour, (printed_bytes, reports, exit)) = (shared.color.applies_to(&io::stderr()), Default::default());
        Self { columns, has_colour, progress, printed_bytes, reports, exit, started: Instant::now() }
    }

    /// Shows a bar if the work goes on for long. `progress` advances it towards `total`, where that is known.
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
            if !bar.is_finished() && bar.is_hidden() {
                interrupt::stop_tidily(Some(&bar));
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(120));
            }
        });
    }

    fn behind_progress(&self, write: impl FnOnce()) {
        match &self.progress {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn remark(&self, text: &str) {
        self.print_error(&wrapped(&printable(text), "  "));
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        self.print_error(&diagnostic.report(self.columns, self.has_colour));
    }

    /// If standard error fails, there is nowhere left to say so.
    fn print_error(&self, text: &str) {
        self.behind_progress(|| drop(writeln!(io::stderr(), "{text}")));
    }

    /// Reports a failure of the whole run.
    pub fn fail(&self, diagnostics: &[Diagnostic]) {
        diagnostics.iter().for_each(|diagnostic| self.show(diagnostic));
        self.exit(Exit::BadInput);
    }

    /// Says something in the command's own name, which may also set how it ends.
    pub fn say(&self, message: &str, exit: Exit) {
        self.remark(&format!("gridwit: {message}"));
        self.exit(exit);
    }

    pub fn exit(&self, exit: Exit) {
        let mut worst = self.exit.lock().unwrap_or_else(PoisonError::into_inner);
        *worst = exit.max(*worst);
    }

    /// `puzzles` counts those that were handled outside a run.
    pub fn finish(self, summary: Summary, puzzles: u64, shows_stats: bool) -> ExitCode {
        self.progress.iter().for_each(ProgressBar::finish_and_clear);
        if let unshown @ 1.. = self.reports.load(Ordering::Relaxed).saturating_sub(MAX_REPORTS) {
            let more = format!("{unshown} more report{}", if unshown == 1 { "" } else { "s" });
            self.remark(&format!(
                "gridwit: {more} passed the limit of {MAX_REPORTS} shown; `--format json` gives them all"
            ));
        }
        if shows_stats {
            let (puzzles, guesses) = (puzzles + summary.puzzles(), summary.guesses());
            let seconds = self.started.elapsed().as_secs_f64();
            let each = seconds * 1e6 / puzzles.max(1) as f64;
            self.remark(&format!(
                "puzzles: {puzzles}, guesses: {guesses}, seconds: {seconds:.4} ({each:.2} µs a puzzle)"
            ));
            if let Some(gain) = summary.balance() {
                self.remark(&format!("balance: 64 cores would share the guesses {gain:.1} to 1"));
            }
        }
        self.exit(summary.exit());
        ExitCode::from(self.exit.into_inner().unwrap_or_else(PoisonError::into_inner).code())
    }
}

impl Listener for Terminal {
    fn print(&self, text: &[u8]) {
        let mut result = Ok(());
        if !text.is_empty() {
            if self.printed_bytes.fetch_add(text.len(), Ordering::Relaxed).saturating_add(text.len()) > UNGUARDED_BYTES
            {
                interrupt::stop_tidily(self.progress.as_ref());
            }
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

    fn report(&self, diagnostic: &Diagnostic) {
        if self.reports.fetch_add(1, Ordering::Relaxed) < MAX_REPORTS {
            self.show(diagnostic);
        }
    }

    fn progress(&self, puzzles: u64, bytes: u64) {
        if let Some(bar) = &self.progress {
            bar.set_position(bytes);
            bar.set_message(format!("{puzzles} puzzle{} done", if puzzles == 1 { "" } else { "s" }));
        }
    }

    fn counted(&self, so_far: &Count) {
        self.progress.iter().for_each(|bar| bar.set_message(format!("{so_far} solutions so far")));
    }

    /// The frame takes the place of the progress bar, which knows how to redraw itself and to go.
    fn watch(&self, frame: &str, pause: Duration) {
        let Some(bar) = &self.progress else { return };
        if bar.is_hidden() {
            interrupt::stop_tidily(Some(bar));
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.set_style(ProgressStyle::with_template("{msg}").unwrap_or_else(|_| ProgressStyle::default_spinner()));
        bar.set_message(frame.to_owned());
        std::thread::sleep(pause);
    }
}
