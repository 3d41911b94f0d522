use std::io::Read;
use std::sync::Arc;

use super::Format;
use super::output::Output;
use super::reply::{Reply, print_solution, refuse};
use super::status::{Exit, Status};
use super::steps::{status_of, verdict_of};
use super::{Answered, Task};
use crate::api::json;
use crate::draw::pretty;
use crate::engine::Budget;
use crate::engine::kernel::Answer;
use crate::exchange::import::read_grid;
use crate::exchange::import::unreadable;
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::logic::Hint;
use crate::solve::Verdict;
use crate::solve::analysis::{Diagnosis, Marking, Redundancy, Standing, explain};
use crate::text::bounds::MAX_PUZZLE_BYTES;
use crate::text::diagnostic::Malformed;

/// A person's own grid, filled or half filled, in any form. How it reads depends on the puzzle that it is put to.
#[derive(Clone, Debug)]
pub struct Attempt {
    name: Arc<str>,
    bytes: Vec<u8>,
}

impl Attempt {
    /// `name` is what reports call it.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Malformed> {
        let mut bytes = Vec::new();
        input.take(4 * MAX_PUZZLE_BYTES as u64).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
        Ok(Self { name: name.into(), bytes })
    }

    /// `None`, after an `error` result, if it is no grid for this puzzle.
    pub(super) fn grid_for(&self, puzzle: &CheckedPuzzle, output: &mut Output) -> Option<CheckedPuzzle> {
        read_grid(puzzle, &self.name, &self.bytes[..]).map_err(|malformed| refuse(&self.name, &malformed, output)).ok()
    }
}

pub struct Check {
    pub why: Option<bool>,
    pub lists_redundant: bool,
    pub attempt: Option<Attempt>,
}

impl Check {
    fn explains(&self, format: Format) -> bool {
        self.why.unwrap_or(matches!(format, Format::Pretty | Format::Plain))
    }
}

impl Task for Check {
    fn answer(
        &self,
        puzzle: &CheckedPuzzle,
        known: Option<&Answer>,
        budget: &mut Budget,
        output: &mut Output,
    ) -> Answered {
        if let Some(attempt) = &self.attempt {
            return mark(puzzle, attempt, known, budget, output);
        }
        let verdict = verdict_of(puzzle, known, budget)?;
        let is_explained = self.explains(output.format) && !matches!(verdict, Verdict::Unique(_));
        let diagnosis = is_explained.then(|| explain(puzzle, verdict.clone(), budget));
        let mut reply = match verdict {
            Verdict::None if is_explained => Reply::new(puzzle, Status::None, Vec::new()),
            Verdict::None => Reply::none(puzzle, budget),
            Verdict::Unique(only) => Reply::new(puzzle, Status::Unique, vec![only]),
            Verdict::Multiple(first, second) => Reply::new(puzzle, Status::Multiple, vec![first, second]),
        };
        output.exit(if reply.status == Status::Multiple { Exit::Several } else { Exit::Success });
        diagnosis.iter().for_each(|diagnosis| add_diagnosis(diagnosis, &mut reply));
        if let ([only], true) = (&reply.solutions[..], self.lists_redundant) {
            add_redundancy(&Redundancy::find(puzzle, only, budget), &mut reply);
        }
        reply.send_with(output, |reply, output| print_verdict(puzzle, reply, diagnosis.as_ref(), output));
        Ok(())
    }

    fn kernel_limit(&self) -> Option<u64> {
        Some(2)
    }

    fn is_routine(&self, answer: &Answer) -> bool {
        self.attempt.is_none() && if answer.count == 1 { !self.lists_redundant } else { self.why != Some(true) }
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

fn print_verdict(puzzle: &CheckedPuzzle, reply: &Reply, diagnosis: Option<&Diagnosis>, output: &mut Output) {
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

fn print_open_cells(puzzle: &CheckedPuzzle, solution: &Solution, diagnosis: &Diagnosis, output: &mut Output) {
    if !puzzle.has_values {
        return;
    }
    let mut words: Vec<String> = puzzle.layout.places().map(|cell| puzzle.symbol(solution.index(cell))).collect();
    diagnosis.open_cells().iter().for_each(|&(row, column)| words[row * puzzle.columns() + column] = "?".into());
    output.gap();
    output.print_line("open cells");
    output.print(&pretty::pretty(puzzle, &words, output.run.has_colour));
}

fn add_diagnosis(diagnosis: &Diagnosis, reply: &mut Reply) {
    reply.diagnostics = diagnosis.diagnostics().to_vec();
    if reply.status == Status::None {
        reply.extra.repairs = Some(json::all(diagnosis.repairs()));
    } else {
        reply.extra.open_cells = Some(json::cells(diagnosis.open_cells()));
        reply.extra.suggested_givens = Some(json::all(diagnosis.suggested_givens()));
        reply.extra.suggested_clue = diagnosis.suggested_clue().map(String::from);
        reply.extra.open_in_fields = json::sites_in_fields(diagnosis.open_variables());
        reply.extra.suggested_in_fields = json::values_in_fields(diagnosis.suggested_values());
    }
    reply.extra.why_complete = Some(diagnosis.is_complete());
}

fn add_redundancy(redundancy: &Redundancy, reply: &mut Reply) {
    let entry = |(line, column, clue): (usize, usize, String)| json::SpareClue { line, column, clue };
    let [alone, together] =
        [redundancy.alone(), redundancy.together()].map(|it| it.iter().cloned().map(entry).collect());
    reply.extra.redundant = Some(json::Redundant { alone, together, complete: redundancy.is_complete() });
    reply.diagnostics.push(redundancy.diagnostic().clone());
}

fn mark(
    puzzle: &CheckedPuzzle,
    attempt: &Attempt,
    known: Option<&Answer>,
    budget: &mut Budget,
    output: &mut Output,
) -> Answered {
    let Some(grid) = attempt.grid_for(puzzle, output) else { return Ok(()) };
    let marking = Marking::new(puzzle, &grid, budget)?;
    // A right answer needs no search of the puzzle, and no answer waits for a long one.
    let needs_status = output.format == Format::Json || marking.standing() == Standing::Wrong;
    let status = needs_status.then(|| budget.lend(Hint::MAX_GUESSES, |budget| status_of(puzzle, known, budget)).ok());
    let mut reply = match status.flatten() {
        Some(Status::None) => Reply::none(puzzle, budget),
        status => Reply::new(puzzle, status.unwrap_or(Status::Unchecked), Vec::new()),
    };
    let (word, exit) = match marking.standing() {
        Standing::Correct => ("correct", Exit::Success),
        Standing::Incomplete => ("incomplete", Exit::Success),
        Standing::Wrong => ("wrong", Exit::NoSolution),
    };
    output.exit(exit);
    reply.diagnostics.extend(grid.warnings().iter().chain(marking.mistakes()).cloned());
    reply.extra.answer = Some(word.into());
    let is_reassuring = output.format == Format::Pretty && marking.standing() == Standing::Incomplete;
    reply.send_word(if is_reassuring { "incomplete, and right so far" } else { word }, output);
    Ok(())
}
