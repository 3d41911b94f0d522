//! One thread's output, on its way to the sink.

use std::time::{Duration, Instant};

use super::args::{Format, Shared};
use super::sink::Sink;
use super::status::Exit;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub puzzles: u64,
    pub guesses: u64,
    /// As in a budget.
    pub overlapped: u64,
    /// In the unit of the progress bar.
    pub progress: u64,
    pub exit: Exit,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.guesses += other.guesses;
        self.overlapped += other.overlapped;
        self.progress += other.progress;
        self.exit = self.exit.max(other.exit);
    }
}

/// Whole lines for standard output, and the reports that go between them.
#[derive(Default)]
pub struct Page {
    pub text: Vec<u8>,
    /// Each with its position in `text`.
    pub reports: Vec<(usize, Diagnostic)>,
    /// `text` starts with a blank line, which is dropped at the very start of the output.
    pub opens_with_gap: bool,
    pub tally: Tally,
}

impl Page {
    /// About how much memory it holds.
    pub fn weight(&self) -> usize {
        self.text.capacity() + 1024 * self.reports.len() + 128
    }
}

pub struct Output<'a> {
    sink: &'a Sink,
    pub page: Page,
    pub job: u64,
    pub format: Format,
    pub has_colour: bool,
    offered: Instant,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a Sink, shared: &Shared) -> Self {
        let has_colour = shared.color.applies_to(&std::io::stdout());
        Self { sink, page: Page::default(), job: 0, format: Format::Plain, has_colour, offered: Instant::now() }
    }

    pub fn print(&mut self, text: &str) {
        self.page.text.extend_from_slice(text.as_bytes());
    }

    pub fn print_line(&mut self, text: &str) {
        self.print(text);
        self.page.text.push(b'\n');
    }

    /// Leaves a blank line, unless nothing at all has been printed.
    pub fn gap(&mut self) {
        self.page.opens_with_gap |= self.page.text.is_empty();
        self.page.text.push(b'\n');
    }

    pub fn report(&mut self, diagnostics: &[Diagnostic]) {
        self.page.reports.extend(diagnostics.iter().map(|diagnostic| (self.page.text.len(), diagnostic.clone())));
    }

    /// Tells how a long piece of work is going, beside the progress bar.
    pub fn show_status(&self, status: impl FnOnce() -> String) {
        self.sink.show_status(status);
    }

    pub fn exit(&mut self, exit: Exit) {
        self.page.tally.exit = self.page.tally.exit.max(exit);
    }

    /// Passes on what is written so far if it is urgent, large or old. Call it only between lines.
    pub fn share(&mut self, is_urgent: bool) {
        let size = self.page.text.len() + 1024 * self.page.reports.len();
        if is_urgent || size > 64 << 10 || self.offered.elapsed() > Duration::from_millis(50) {
            self.sink.offer(self.job, &mut self.page, size > 512 << 10);
            self.offered = Instant::now();
        }
    }

    pub fn complete(&mut self) {
        self.sink.complete(self.job, &mut self.page);
    }
}
