use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::analysis::{Diagnosis, Marking, Redundancy, Repair, Standing, explain};
use crate::bounds::MAX_PUZZLE_BYTES;
use crate::classic::Answer;
use crate::cli::args::{self, Format};
use crate::cli::inputs::{name_of, open};
use crate::cli::json::{cell, cell_value, edits};
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::reply::{Reply, print_solution, refuse};
use crate::cli::sink::Sink;
use crate::cli::status::{Exit, Status};
use crate::engine::Budget;
use crate::formats::unreadable;
use crate::puzzle::{Puzzle, Solution};
use crate::render::pretty;
use crate::solve::{Solver, Stopped, Verdict};

/// The file of a person's own grid. How it reads depends on the puzzle, so it is kept as bytes.
pub struct Attempt {
    name: Arc<str>,
    bytes: Vec<u8>,
}

impl Attempt {
    /// `None`, after a report, if the file cannot be read.
    pub fn load(path: &Path, sink: &Sink) -> Option<Self> {
        let (name, mut bytes) = (name_of(path), Vec::new());
        let outcome = open(path).and_then(|input| input.take(4 * MAX_PUZZLE_BYTES as u64).read_to_end(&mut bytes));
        outcome.map_err(|error| sink.fail(unreadable(&name, &error).diagnostics())).ok()?;
        Some(Self { name, bytes })
    }

    /// `None`, after an `error` result, if it is no grid for this puzzle.
    pub fn grid_for(&self, puzzle: &Puzzle, output: &mut Output) -> Option<Puzzle> {
        puzzle.read_grid(&self.name, &self.bytes[..]).map_err(|malformed| refuse(&self.name, &malformed, output)).ok()
    }
}

pub struct Check<'a> {
    args: &'a args::Check,
    attempt: Option<Attempt>,
}

impl<'a> Check<'a> {
    pub fn new(args: &'a args::Check, sink: &Sink) -> Option<Self> {
        let attempt = if let Some(path) = &args.answer { Some(Attempt::load(path, sink)?) } else { None };
        Some(Self { args, attempt })
    }

    fn explains(&self, format: Format) -> bool {
        self.args.why || (!self.args.no_why && matches!(format, Format::Pretty | Format::Plain))
    }
}

impl Task for Check<'_> {
    fn answer(&self, puzzle: &Puzzle, known: Option<&Answer>, budget: &mut Budget, output: &mut Output) {
        let verdict = known.map_or_else(|| Solver::new(puzzle).verdict(budget), |answer| Ok(answer.verdict(puzzle)));
        let Ok(verdict) = verdict else { return Reply::stopped(puzzle).send(output) };
        let is_explained =
            self.explains(output.format) && !matches!(verdict, Verdict::Unique(_)) && self.attempt.is_none();
        let diagnosis = is_explained.then(|| explain(puzzle, verdict.clone(), budget));
        let mut reply = match verdict {
            Verdict::None if is_explained => Reply::new(puzzle, Status::None, Vec::new()),
            Verdict::None => Reply::none(puzzle, budget),
            Verdict::Unique(only) => Reply::new(puzzle, Status::Unique, vec![only]),
            Verdict::Multiple(first, second) => Reply::new(puzzle, Status::Multiple, vec![first, second]),
        };
        if let Some(attempt) = &self.attempt {
            return mark(puzzle, attempt, reply, budget, output);
        }
        output.exit(if reply.status == Status::Multiple { Exit::Several } else { Exit::Success });
        diagnosis.iter().for_each(|diagnosis| add_diagnosis(diagnosis, &mut reply));
        if let ([only], true) = (&reply.solutions[..], self.args.redundant) {
            add_redundancy(&Redundancy::find(puzzle, only, budget), &mut reply);
        }
        reply.send_with(output, |reply, output| print_verdict(puzzle, reply, diagnosis.as_ref(), output));
    }

    fn kernel_limit(&self) -> Option<u64> {
        Some(2)
    }

    fn is_routine(&self, answer: &Answer) -> bool {
        self.attempt.is_none() && if answer.count == 1 { !self.args.redundant } else { !self.args.why }
    }

    fn write_line(&self, answer: &Answer, output: &mut Output) {
        if answer.count == 1 {
            output.page.text.extend_from_slice(b"unique ");
        } else {
            output.page.text.extend_from_slice(b"multiple ");
            output.exit(Exit::Several);
        }
        output.page.text.extend_from_slice(&answer.solutions[0]);
    }
}

fn print_verdict(puzzle: &Puzzle, reply: &Reply, diagnosis: Option<&Diagnosis>, output: &mut Output) {
    match (&reply.solutions[..], output.format) {
        ([], Format::Line) => output.print_line(reply.status.word()),
        ([first, ..], Format::Line) => {
            output.print(reply.status.word());
            output.print(" ");
            print_solution(puzzle, first, output);
        }
        (solutions, _) => {
            output.print_line(reply.status.phrase());
            for (index, solution) in solutions.iter().enumerate() {
                if index > 0 {
                    output.gap();
                }
                print_solution(puzzle, solution, output);
            }
            if let (Some(first), Some(diagnosis), Format::Pretty) = (solutions.first(), diagnosis, output.format) {
                print_open_cells(puzzle, first, diagnosis, output);
            }
        }
    }
}

fn print_open_cells(puzzle: &Puzzle, solution: &Solution, diagnosis: &Diagnosis, output: &mut Output) {
    let mut words: Vec<String> = puzzle.layout.places().map(|cell| puzzle.symbol(solution.index(cell))).collect();
    diagnosis.open_cells().iter().for_each(|&(row, column)| words[row * puzzle.columns() + column] = "?".into());
    output.gap();
    output.print_line("open cells");
    output.print(&pretty::pretty(puzzle, &words, output.has_colour));
}

fn add_diagnosis(diagnosis: &Diagnosis, reply: &mut Reply) {
    let repair = |it: &Repair| json!({"line": it.line(), "column": it.column(), "clue": it.clue(), "replacement": it.replacement(), "unique": it.is_unique(), "edits": edits(it.edits())});
    reply.diagnostics = diagnosis.diagnostics().to_vec();
    if reply.status == Status::None {
        reply.add("repairs", diagnosis.repairs().iter().map(repair).collect::<Value>());
    } else {
        reply.add("open_cells", diagnosis.open_cells().iter().map(cell).collect::<Value>());
        reply.add("suggested_givens", diagnosis.suggested_givens().iter().map(cell_value).collect::<Value>());
    }
    reply.add("why_complete", diagnosis.is_complete());
}

fn add_redundancy(redundancy: &Redundancy, reply: &mut Reply) {
    let entry = |(line, column, clue): &(usize, usize, String)| json!({"line": line, "column": column, "clue": clue});
    let [alone, together] =
        [redundancy.alone(), redundancy.together()].map(|it| it.iter().map(entry).collect::<Value>());
    reply.add("redundant", json!({"alone": alone, "together": together, "complete": redundancy.is_complete()}));
    reply.diagnostics.push(redundancy.diagnostic().clone());
}

fn mark(puzzle: &Puzzle, attempt: &Attempt, mut reply: Reply, budget: &mut Budget, output: &mut Output) {
    let Some(grid) = attempt.grid_for(puzzle, output) else { return };
    let marking = match Marking::new(puzzle, &grid, budget) {
        Ok(marking) => marking,
        Err(Stopped) => return Reply::stopped(puzzle).send(output),
    };
    let (word, exit) = match marking.standing() {
        Standing::Correct => ("correct", Exit::Success),
        Standing::Incomplete => ("incomplete", Exit::Success),
        Standing::Wrong => ("wrong", Exit::NoSolution),
    };
    output.exit(exit);
    reply.solutions.clear();
    reply.diagnostics.extend(grid.warnings().iter().chain(marking.mistakes()).cloned());
    reply.add("answer", word);
    let is_reassuring = output.format == Format::Pretty && marking.standing() == Standing::Incomplete;
    reply.send_word(if is_reassuring { "incomplete, and right so far" } else { word }, output);
}
