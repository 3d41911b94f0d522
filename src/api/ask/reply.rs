//! One result, in whichever format the run uses.

use super::Format;
use super::output::Output;
use super::status::Status;
use crate::api::json::{Finding, Outcome};
use crate::draw::{pretty, text};
use crate::engine::Budget;
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::solve::analysis::surface_reasons;
use crate::text::diagnostic::{Diagnostic, Malformed};
use crate::text::printable;
use crate::text::wrap::wrapped;

pub struct Reply<'a> {
    puzzle: &'a CheckedPuzzle,
    pub status: Status,
    pub solutions: Vec<Solution>,
    pub diagnostics: Vec<Diagnostic>,
    /// The keys that the command adds to the JSON object.
    pub extra: Outcome,
    /// The puzzle's warnings and title have been shown with an earlier solution.
    pub is_repeat: bool,
    /// It gives one solution of a link that is known to have several.
    pub has_others: bool,
}

impl<'a> Reply<'a> {
    pub fn new(puzzle: &'a CheckedPuzzle, status: Status, solutions: Vec<Solution>) -> Self {
        let (diagnostics, extra) = Default::default();
        Self { puzzle, status, solutions, diagnostics, extra, is_repeat: false, has_others: false }
    }

    /// No solution, with any reason that needs no search.
    pub fn none(puzzle: &'a CheckedPuzzle, budget: &mut Budget) -> Self {
        let reasons = surface_reasons(puzzle, budget).into_iter().map(|problem| problem.locate(&puzzle.origin.source));
        Self { diagnostics: reasons.collect(), ..Self::new(puzzle, Status::None, Vec::new()) }
    }

    pub fn stopped(puzzle: &'a CheckedPuzzle) -> Self {
        Self::new(puzzle, Status::Stopped, Vec::new())
    }

    /// Sends the status in place of a grid, or else the first solution.
    pub fn send(self, output: &mut Output) {
        self.send_with(output, Self::print_result);
    }

    pub fn print_result(&self, output: &mut Output) {
        match (self.solutions.first(), output.format) {
            (Some(solution), _) => print_solution(self.puzzle, solution, output),
            (None, Format::Line) => output.print_line(self.status.word()),
            (None, _) => output.print_line(self.status.phrase()),
        }
    }

    /// Sends the JSON object, or else what `body` prints, with the reports around it.
    pub fn send_with(self, output: &mut Output, body: impl FnOnce(&Self, &mut Output)) {
        self.send_parts(output, matches!(output.format, Format::Plain | Format::Pretty), body);
    }

    /// Sends a result that is one line of text in every format but JSON.
    pub fn send_word(self, word: &str, output: &mut Output) {
        self.send_parts(output, false, |_, output| output.print_line(word));
    }

    fn send_parts(mut self, output: &mut Output, is_spaced: bool, body: impl FnOnce(&Self, &mut Output)) {
        let count = match self.status {
            _ if self.is_repeat => None,
            Status::None => Some(0),
            Status::Unique | Status::Solved => Some(1 + usize::from(self.has_others)),
            Status::Multiple => Some(2),
            Status::Stopped | Status::Error | Status::Unchecked => None,
        };
        let doubt = count.and_then(|count| self.puzzle.doubt_of_link(count, &self.diagnostics));
        self.diagnostics.extend(doubt);
        output.exit(self.status.exit());
        if output.format == Format::Json {
            let Outcome { file, line, title, size, columns, diagnostics, .. } =
                Outcome::about(self.puzzle, &self.diagnostics);
            let finding = Some(Finding::new(self.puzzle, self.status, &self.solutions));
            return output.emit(Outcome { file, line, title, size, columns, finding, diagnostics, ..self.extra });
        }
        if is_spaced {
            output.gap();
        }
        if !self.is_repeat {
            output.report(self.puzzle.warnings());
            if let Some(title) = self.puzzle.title().filter(|_| output.format == Format::Pretty) {
                // As a comment, a title cannot be taken for a row when the grid is read back.
                output.print_line(&wrapped(&format!("# {}", printable(title)), "# "));
            }
        }
        body(&self, output);
        output.report(&self.diagnostics);
    }
}

pub fn print_solution(puzzle: &CheckedPuzzle, solution: &Solution, output: &mut Output) {
    let mut grid = String::with_capacity(2 * solution.indices.len());
    match output.format {
        Format::Pretty => grid = pretty::pretty_filling(puzzle, solution, |_| false, output.run.has_colour),
        Format::Plain => text::rows(puzzle, solution, &mut grid),
        Format::Line | Format::Json => {
            text::line(puzzle, solution, &mut grid);
            grid.push('\n');
        }
    }
    if matches!(output.format, Format::Pretty | Format::Plain) {
        text::declared(puzzle, |var| solution.value(var).to_string(), &mut grid);
    }
    if output.format == Format::Plain {
        text::found(puzzle, solution, &mut grid);
    }
    output.print(&grid);
}

pub fn refuse(file: &str, malformed: &Malformed, output: &mut Output) {
    output.page.summary.puzzles += 1;
    send_refusal(file, malformed, output);
}

/// For a puzzle that is counted already.
pub fn send_refusal(file: &str, malformed: &Malformed, output: &mut Output) {
    output.exit(Status::Error.exit());
    match output.format {
        Format::Json => return output.emit(Outcome::refusal(file, malformed)),
        Format::Line => {}
        Format::Plain | Format::Pretty => output.gap(),
    }
    output.report(malformed.diagnostics());
    output.print_line(Status::Error.word());
}
