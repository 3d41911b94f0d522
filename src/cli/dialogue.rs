//! The dialogue that the two courses prescribe.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use super::args::{Format, Shared};
use super::output::Output;
use super::pipeline::{Task, run_task};
use super::reply::Reply;
use super::sink::Sink;
use super::status::Exit;
use super::wrap::wrapped;
use crate::analysis::explain;
use crate::classic::Answer;
use crate::diagnostic::{Code, Malformed, Problem};
use crate::engine::Budget;
use crate::puzzle::{Kind, Puzzle};
use crate::render::text;
use crate::solve::{Solver, Stopped, Verdict, lowest};
use crate::source::{Source, quoted};
use crate::syntax::course_form;

const MAX_NAME_BYTES: u64 = 4096;
/// More wrong names than this come from a pipe, not from a person.
const MAX_TRIES: usize = 20;

pub fn run(shared: &Shared, sink: &Sink) {
    let complaint =
        |message: String, help: &str| Problem::new(Code::Unreadable, message).help(help).locate(&Source::default());
    let mut ending = format!("none of {MAX_TRIES} lines named a puzzle file");
    for _ in 0..MAX_TRIES {
        let name = match ask(sink) {
            Ok(Some(name)) => name,
            outcome => {
                ending = outcome
                    .map_or_else(|it| format!("cannot read a file name: {it}"), |_| "no puzzle file was named".into());
                break;
            }
        };
        let message = match find(&name) {
            _ if name.is_empty() => continue,
            Some(path) if path.is_dir() => format!("{} is a folder", quoted(&name)),
            Some(path) => {
                return run_task(&Dialogue, &[path], &Shared { format: Some(Format::Plain), ..shared.clone() }, sink);
            }
            None if name.len() < 200 => format!("there is no file named `{name}`"),
            None => format!("there is no file named {}", quoted(&name)),
        };
        sink.show(&complaint(message, "type the name again, or press Ctrl-C to stop"));
    }
    let help = "to give the puzzle itself on standard input, run `gridwit -`; for the rest, `gridwit --help`";
    sink.fail(&[complaint(ending, help)]);
}

/// `None` at the end of the input.
fn ask(sink: &Sink) -> io::Result<Option<String>> {
    sink.print(b"Enter the name of the puzzle file: ");
    let mut typed = Vec::new();
    let outcome = io::stdin().lock().take(MAX_NAME_BYTES).read_until(b'\n', &mut typed);
    sink.print(b"\n");
    let typed = String::from_utf8_lossy(&typed);
    Ok((outcome? > 0).then(|| typed.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}').into()))
}

/// No shell has seen the name, so it may start with `~`, or be in the quotes of a file dragged onto a terminal.
fn find(name: &str) -> Option<PathBuf> {
    let bare = Path::new(name.trim_matches(['"', '\'']));
    let at_home = bare.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    [name.into(), bare.into()].into_iter().chain(at_home).find(|path: &PathBuf| path.exists())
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
            puzzle.clues.iter().for_each(|clue| output.print_line(&wrapped(&clue.text(&puzzle.layout), "  ")));
        } else {
            output.print(&course_form(puzzle).unwrap_or_else(|_| puzzle.to_string()));
        }
        output.gap();
        output.share(true);
        if conclude(puzzle, budget, output).is_err() {
            Reply::stopped(puzzle).send(output);
        }
    }

    fn refuse(&self, _: &str, malformed: &Malformed, output: &mut Output) {
        output.report(malformed.diagnostics());
        output.exit(Exit::BadInput);
    }
}

fn conclude(puzzle: &Puzzle, budget: &mut Budget, output: &mut Output) -> Result<(), Stopped> {
    let verdict = Solver::new(puzzle).verdict(budget)?;
    let solution = match &verdict {
        Verdict::None => None,
        Verdict::Unique(only) => Some(only.clone()),
        Verdict::Multiple(..) => lowest(puzzle, budget)?,
    };
    if let Some(solution) = solution {
        output.print_line("Here is the solution:");
        if puzzle.kind == Kind::Sudoku {
            output.print(&text::course_frame(puzzle, |cell| Some(solution.index(cell))));
        } else {
            super::reply::print_solution(puzzle, &solution, output);
        }
    } else {
        output.print_line("This puzzle has no solution.");
        output.exit(Exit::NoSolution);
    }
    if matches!(verdict, Verdict::Multiple(..)) {
        output.gap();
        output.print_line("This puzzle has several solutions; that is the first in reading order.");
    }
    // The reasons may take a while.
    output.share(true);
    output.report(explain(puzzle, verdict, budget).diagnostics());
    Ok(())
}
