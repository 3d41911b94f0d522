//! The dialogue that the two courses prescribe.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use super::args::{Format, Shared};
use super::output::Output;
use super::pipeline::{Task, run_task};
use super::reply::Reply;
use super::sink::Sink;
use super::status::Exit;
use crate::classic::Answer;
use crate::diagnostic::{Code, Malformed, Problem};
use crate::engine::Budget;
use crate::puzzle::{Kind, Puzzle};
use crate::render::text;
use crate::solve::lowest;
use crate::source::{Source, quoted};
use crate::syntax::course_form;

const MAX_NAME_BYTES: u64 = 4096;

pub fn run(shared: &Shared, sink: &Sink) {
    sink.print(b"Enter the name of the puzzle file: ");
    let mut typed = Vec::new();
    let outcome = io::stdin().lock().take(MAX_NAME_BYTES).read_until(b'\n', &mut typed);
    sink.print(b"\n");
    let typed = String::from_utf8_lossy(&typed);
    let name = typed.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
    // A file dragged onto a terminal arrives in quotes.
    let path = [name, name.trim_matches(['"', '\''])].into_iter().map(PathBuf::from).find(|path| path.exists());
    if let Some(path) = path {
        return run_task(&Dialogue, &[path], &Shared { format: Some(Format::Plain), ..shared.clone() }, sink);
    }
    let message = match outcome {
        Err(error) => format!("cannot read a file name: {error}"),
        Ok(_) if name.is_empty() => "no file name was given".into(),
        Ok(_) if name.len() < 200 => format!("there is no file named `{name}`"),
        Ok(_) => format!("there is no file named {}", quoted(name)),
    };
    let help = "to give the puzzle itself on standard input, run `gridwit -`; for the rest, `gridwit --help`";
    sink.fail(&[Problem::new(Code::Unreadable, message).help(help).locate(&Source::default())]);
}

struct Dialogue;

impl Task for Dialogue {
    fn answer(&self, puzzle: &Puzzle, _: Option<&Answer>, budget: &mut Budget, output: &mut Output) {
        output.gap();
        output.report(puzzle.warnings());
        output.print_line("Here is the initial puzzle:");
        if puzzle.kind == Kind::Sudoku {
            let givens = puzzle.given_grid();
            output.print(&text::course_frame(puzzle, |cell| givens[cell]));
            puzzle.clues.iter().for_each(|clue| output.print_line(&clue.text(&puzzle.layout)));
        } else {
            output.print(&course_form(puzzle).unwrap_or_else(|_| puzzle.to_string()));
        }
        output.gap();
        output.share(true);
        let Ok(Some(solution)) = lowest(puzzle, budget) else {
            output.print_line("This puzzle has no solution.");
            output.report(&Reply::none(puzzle, budget).diagnostics);
            return output.exit(Exit::NoSolution);
        };
        output.print_line("Here is the solution:");
        if puzzle.kind == Kind::Sudoku {
            output.print(&text::course_frame(puzzle, |cell| Some(solution.index(cell))));
        } else {
            super::reply::print_solution(puzzle, &solution, output);
        }
    }

    fn refuse(&self, _: &str, malformed: &Malformed, output: &mut Output) {
        output.report(malformed.diagnostics());
        output.exit(Exit::BadInput);
    }
}
