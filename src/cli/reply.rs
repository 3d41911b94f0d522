//! One result, in whichever format the run uses.

use serde_json::Value;

use super::args::Format;
use super::json;
use super::output::Output;
use super::status::Status;
use super::wrap::wrapped;
use crate::analysis::surface_reasons;
use crate::diagnostic::{Diagnostic, Malformed};
use crate::engine::Budget;
use crate::model::Var;
use crate::puzzle::{Declared, Puzzle, Solution};
use crate::render::{pretty, text};
use crate::source::printable;

pub struct Reply<'a> {
    pub puzzle: &'a Puzzle,
    pub status: Status,
    pub solutions: Vec<Solution>,
    pub diagnostics: Vec<Diagnostic>,
    /// Keys that the command adds to the JSON object.
    pub extra: json::Object,
    /// More keys, whose numbers may be too large for a `Value`.
    pub numerals: Vec<(&'static str, String)>,
    /// The puzzle's warnings and title have been shown with an earlier solution.
    pub is_repeat: bool,
    /// It gives one solution of a link that is known to have several.
    pub has_others: bool,
}

impl<'a> Reply<'a> {
    pub fn new(puzzle: &'a Puzzle, status: Status, solutions: Vec<Solution>) -> Self {
        let (diagnostics, extra, numerals) = Default::default();
        Self { puzzle, status, solutions, diagnostics, extra, numerals, is_repeat: false, has_others: false }
    }

    /// No solution, with any reason that needs no search.
    pub fn none(puzzle: &'a Puzzle, budget: &mut Budget) -> Self {
        let reasons = surface_reasons(puzzle, budget).into_iter().map(|problem| problem.locate(&puzzle.origin.source));
        Self { diagnostics: reasons.collect(), ..Self::new(puzzle, Status::None, Vec::new()) }
    }

    pub fn stopped(puzzle: &'a Puzzle) -> Self {
        Self::new(puzzle, Status::Stopped, Vec::new())
    }

    pub fn add(&mut self, key: &str, value: impl Into<Value>) {
        self.extra.insert(key.into(), value.into());
    }

    /// Sends the status in place of a grid, or else the first solution.
    pub fn send(self, output: &mut Output) {
        self.send_with(output, |reply, output| match (reply.solutions.first(), output.format) {
            (Some(solution), _) => print_solution(reply.puzzle, solution, output),
            (None, Format::Line) => output.print_line(reply.status.word()),
            (None, _) => output.print_line(reply.status.phrase()),
        });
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
        let shown = self.solutions.first().filter(|_| self.solutions.len() == 1);
        self.diagnostics.extend(count.into_iter().flat_map(|count| self.puzzle.doubts_of_link(count, shown)));
        output.exit(self.status.exit());
        if output.format == Format::Json {
            let mut object = json::result(self.puzzle, self.status, &self.solutions, &self.diagnostics);
            object.extend(self.extra);
            let mut line = json::line(object);
            self.numerals.iter().for_each(|(key, it)| line.insert_str(line.len() - 1, &format!(",\"{key}\":{it}")));
            return output.print_line(&line);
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

pub fn print_solution(puzzle: &Puzzle, solution: &Solution, output: &mut Output) {
    let mut grid = String::with_capacity(2 * solution.indices.len());
    match output.format {
        Format::Pretty => {
            let words: Vec<String> = puzzle.layout.places().map(|cell| puzzle.symbol(solution.index(cell))).collect();
            grid = pretty::pretty(puzzle, &words, output.has_colour);
        }
        Format::Plain => text::rows(puzzle, solution, &mut grid),
        Format::Line | Format::Json => {
            text::line(puzzle, solution, &mut grid);
            grid.push('\n');
        }
    }
    output.print(&grid);
    if matches!(output.format, Format::Pretty | Format::Plain) {
        print_declared(puzzle, |var| solution.value(var).to_string(), output);
    }
}

/// The layers and unknowns of the answer. They are comments, so that the grid above them reads back.
pub fn print_declared(puzzle: &Puzzle, word: impl Fn(Var) -> String, output: &mut Output) {
    for Declared { declaration, vars } in puzzle.shown_declared() {
        if !declaration.is_layer {
            output.print_line(&format!("# {} = {}", declaration.name, word(vars.start)));
            continue;
        }
        output.print_line(&format!("# {}:", declaration.name));
        let words: Vec<_> = vars.clone().map(|var| if puzzle.is_hole(var) { "x".into() } else { word(var) }).collect();
        let width = words.iter().map(String::len).max().unwrap_or(0);
        for row in words.chunks(puzzle.columns()) {
            output.print_line(&row.iter().fold("#  ".into(), |line: String, word| format!("{line} {word:>width$}")));
        }
    }
}

pub fn refuse(file: &str, malformed: &Malformed, output: &mut Output) {
    output.exit(Status::Error.exit());
    output.page.tally.puzzles += 1;
    match output.format {
        Format::Json => return output.print_line(&json::line(json::refusal(file, malformed))),
        Format::Line => {}
        Format::Plain | Format::Pretty => output.gap(),
    }
    output.report(malformed.diagnostics());
    output.print_line(Status::Error.word());
}
