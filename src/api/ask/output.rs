//! One thread's output, on its way to the sink.

use web_time::{Duration, Instant};

use super::Run;
use super::sink::{Sink, Summary};
use super::status::Exit;
use crate::api::json::Outcome;
use crate::solve::Count;
use crate::text::diagnostic::Diagnostic;

/// How results are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Box drawing, with cage walls and clues.
    Pretty,
    /// Rows of values.
    Plain,
    /// A line for each puzzle.
    Line,
    /// An [`Outcome`] on a line for each puzzle.
    Json,
}

/// Whole lines for standard output, and the reports that go between them.
#[derive(Default)]
pub struct Page {
    pub text: Vec<u8>,
    /// Each with its position in `text`.
    pub reports: Vec<(usize, Diagnostic)>,
    /// `text` starts with a blank line, which is dropped at the very start of the output.
    pub opens_with_gap: bool,
    pub summary: Summary,
}

impl Page {
    /// About how much memory it holds.
    pub fn weight(&self) -> usize {
        self.text.capacity() + 1024 * self.reports.len() + 128
    }
}

pub struct Output<'a> {
    sink: Option<&'a Sink<'a>>,
    /// Without a sink, the results stay here.
    pub kept: Vec<Outcome>,
    pub page: Page,
    pub job: u64,
    pub format: Format,
    pub run: Run,
    offered: Instant,
}

impl<'a> Output<'a> {
    pub fn new(sink: Option<&'a Sink<'a>>, run: Run) -> Self {
        Self {
            sink,
            kept: Vec::new(),
            page: Page::default(),
            job: 0,
            format: Format::Json,
            run,
            offered: Instant::now(),
        }
    }

    pub fn emit(&mut self, outcome: Outcome) {
        if self.sink.is_some() { self.print_line(&outcome.to_string()) } else { self.kept.push(outcome) }
    }

    pub fn print(&mut self, text: &str) {
        self.page.text.extend_from_slice(text.as_bytes());
    }

    pub fn print_line(&mut self, text: &str) {
        self.print(text);
        self.page.text.push(b'\n');
    }

    /// For lines without end, which are passed on as they come and kept nowhere.
    pub fn stream_line(&mut self, text: &str) {
        if self.sink.is_some() {
            self.print_line(text);
            self.share(false);
        }
    }

    pub fn watch(&mut self, frame: &str, pause: Duration) {
        self.share(true);
        self.sink.iter().for_each(|sink| sink.listener.watch(frame, pause));
    }

    /// Leaves a blank line, unless nothing at all has been printed.
    pub fn gap(&mut self) {
        self.page.opens_with_gap |= self.page.text.is_empty();
        self.page.text.push(b'\n');
    }

    pub fn report(&mut self, diagnostics: &[Diagnostic]) {
        self.page.reports.extend(diagnostics.iter().map(|diagnostic| (self.page.text.len(), diagnostic.clone())));
    }

    pub fn counted(&self, so_far: &Count) {
        self.sink.iter().for_each(|sink| sink.listener.counted(so_far));
    }

    pub fn exit(&mut self, exit: Exit) {
        self.page.summary.exit = self.page.summary.exit.max(exit);
    }

    /// Passes on what is written so far if it is urgent, large or old. Call it only between lines.
    pub fn share(&mut self, is_urgent: bool) {
        let size = self.page.text.len() + 1024 * self.page.reports.len();
        if is_urgent || size > 64 << 10 || self.offered.elapsed() > Duration::from_millis(50) {
            self.sink.iter().for_each(|sink| sink.offer(self.job, &mut self.page, size > 512 << 10));
            self.offered = Instant::now();
        }
    }

    pub fn complete(&mut self) {
        self.sink.iter().for_each(|sink| sink.complete(self.job, &mut self.page));
    }
}
