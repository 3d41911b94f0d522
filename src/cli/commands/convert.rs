use crate::classic::Answer;
use crate::cli::args::{Convert, Form, Format};
use crate::cli::json;
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::status::{Exit, Status};
use crate::diagnostic::{Code, Diagnostic, Malformed, Problem};
use crate::engine::Budget;
use crate::export::{self, Site};
use crate::puzzle::Puzzle;
use crate::syntax::{course_form, line_form};

impl Convert {
    /// The puzzle in the form asked for, with warnings about what that form leaves out.
    fn converted(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<(String, Vec<Problem>), Problem> {
        let fitted = |name: &str, text: Result<String, &str>| {
            text.map(|text| (text, Vec::new())).map_err(|reason| {
                Problem::new(Code::DoesNotFit, format!("this puzzle does not fit the {name} form: {reason}"))
                    .at(puzzle.origin.start, "this puzzle")
                    .help("leave out `--to`: the canonical form holds any puzzle")
            })
        };
        let site = match self.to {
            Form::Canonical => return Ok((puzzle.to_string(), Vec::new())),
            Form::Course => return fitted("course", course_form(puzzle)),
            Form::Line => return fitted("line", line_form(puzzle)),
            Form::Fpuzzles => Site::FPuzzles,
            Form::Sudokupad => Site::SudokuPad,
            Form::Iss => Site::Iss,
        };
        export::link(puzzle, site, budget).map(|link| (link.address + "\n", link.warnings))
    }

    /// Whether a puzzle takes several lines, so that a blank one parts it from the next.
    fn is_spaced(&self) -> bool {
        matches!(self.to, Form::Canonical | Form::Course)
    }
}

impl Task for Convert {
    fn answer(&self, puzzle: &Puzzle, _: Option<&Answer>, budget: &mut Budget, output: &mut Output) {
        let source = &puzzle.origin.source;
        match self.converted(puzzle, budget) {
            Ok((text, warnings)) => {
                let warnings: Vec<Diagnostic> = warnings.into_iter().map(|problem| problem.locate(source)).collect();
                print_with_warnings(puzzle, &text, &warnings, self.is_spaced(), output);
            }
            Err(problem) => {
                self.refuse(&source.name, &Malformed::new(puzzle.line(), vec![problem.locate(source)]), output)
            }
        }
    }

    /// The output is a puzzle file, so the result is a comment in it.
    fn refuse(&self, file: &str, malformed: &Malformed, output: &mut Output) {
        if output.format == Format::Json {
            return crate::cli::reply::refuse(file, malformed, output);
        }
        if self.is_spaced() {
            output.gap();
        }
        output.report(malformed.diagnostics());
        output.print_line(&format!("# error in the puzzle at line {}", malformed.line()));
        output.exit(Exit::BadInput);
    }
}

/// Prints a puzzle's text, or in JSON an object that holds it. It was not solved, so that has no status.
pub fn print_puzzle(puzzle: &Puzzle, text: &str, is_spaced: bool, output: &mut Output) {
    print_with_warnings(puzzle, text, &[], is_spaced, output);
}

fn print_with_warnings(puzzle: &Puzzle, text: &str, warnings: &[Diagnostic], is_spaced: bool, output: &mut Output) {
    if output.format == Format::Json {
        let mut object = json::result(puzzle, Status::Solved, &[], warnings);
        object.retain(|key, _| !["status", "solutions", "layers", "unknowns"].contains(&key.as_str()));
        object.insert("puzzle".into(), text.into());
        return output.print_line(&json::line(object));
    }
    if is_spaced {
        output.gap();
    }
    output.report(puzzle.warnings());
    output.report(warnings);
    output.print(text);
}
