use crate::classic::Answer;
use crate::cli::args::{Convert, Form, Format};
use crate::cli::json;
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::status::{Exit, Status};
use crate::diagnostic::{Code, Malformed, Problem};
use crate::engine::Budget;
use crate::puzzle::Puzzle;
use crate::syntax::{course_form, line_form};

impl Task for Convert {
    fn answer(&self, puzzle: &Puzzle, _: Option<&Answer>, _: &mut Budget, output: &mut Output) {
        let (name, text) = match self.to {
            Form::Canonical => ("canonical", Ok(puzzle.to_string())),
            Form::Course => ("course", course_form(puzzle)),
            Form::Line => ("line", line_form(puzzle)),
        };
        match text {
            Ok(text) => print_puzzle(puzzle, &text, self.to != Form::Line, output),
            Err(reason) => {
                let problem =
                    Problem::new(Code::DoesNotFit, format!("this puzzle does not fit the {name} form: {reason}"));
                let problem = problem
                    .at(puzzle.origin.start, "this puzzle")
                    .help("leave out `--to`: the canonical form holds any puzzle");
                let source = &puzzle.origin.source;
                self.refuse(&source.name, &Malformed::new(puzzle.line(), vec![problem.locate(source)]), output);
            }
        }
    }

    /// The output is a puzzle file, so the result is a comment in it.
    fn refuse(&self, file: &str, malformed: &Malformed, output: &mut Output) {
        if output.format == Format::Json {
            return crate::cli::reply::refuse(file, malformed, output);
        }
        if self.to != Form::Line {
            output.gap();
        }
        output.report(malformed.diagnostics());
        output.print_line(&format!("# error in the puzzle at line {}", malformed.line()));
        output.exit(Exit::BadInput);
    }
}

/// Prints a puzzle's text, or in JSON an object that holds it. It was not solved, so that has no status.
pub fn print_puzzle(puzzle: &Puzzle, text: &str, is_spaced: bool, output: &mut Output) {
    if output.format == Format::Json {
        let mut object = json::result(puzzle, Status::Solved, &[], &[]);
        object.retain(|key, _| !["status", "solutions", "layers", "unknowns"].contains(&key.as_str()));
        object.insert("puzzle".into(), text.into());
        return output.print_line(&json::line(object));
    }
    if is_spaced {
        output.gap();
    }
    output.report(puzzle.warnings());
    output.print(text);
}
