//! `hint`: the way to one value, or only where to look.

use serde_json::json;

use super::check::Attempt;
use super::steps::{ALREADY_FULL, add_steps, area_list, cell_list, print_steps, status_of};
use crate::analysis::{Entries, Marking, Standing};
use crate::classic::Answer;
use crate::cli::args::Format;
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::reply::Reply;
use crate::cli::status::{Exit, Status};
use crate::cli::wrap::wrapped;
use crate::diagnostic::listed;
use crate::engine::Budget;
use crate::logic::{Area, Sheet, Step};
use crate::model::{Var, set};
use crate::puzzle::Puzzle;
use crate::render::pretty::pretty;
use crate::solve::Stopped;

/// The guesses for checking the puzzle, and as many for the progress. A hint must not wait for a long search.
const MAX_GUESSES: u64 = 4000;

pub struct Hint {
    pub progress: Option<Attempt>,
    pub is_nudge: bool,
}

impl Task for Hint {
    fn answer(&self, puzzle: &Puzzle, known: Option<&Answer>, budget: &mut Budget, output: &mut Output) {
        if self.try_answer(puzzle, known, budget, output).is_err() {
            Reply::stopped(puzzle).send(output);
        }
    }

    fn kernel_limit(&self) -> Option<u64> {
        Some(2)
    }

    fn is_routine(&self, _: &Answer) -> bool {
        false
    }
}

impl Hint {
    fn try_answer(
        &self,
        puzzle: &Puzzle,
        known: Option<&Answer>,
        budget: &mut Budget,
        output: &mut Output,
    ) -> Result<(), Stopped> {
        let progress = match self.progress.as_ref().map(|attempt| attempt.grid_for(puzzle, output)) {
            Some(None) => return Ok(()),
            progress => progress.flatten(),
        };
        // This first, for a grid that does not fit the puzzle cannot be copied in.
        let marking = progress.as_ref().map(|grid| budget.lend(MAX_GUESSES, |it| Marking::new(puzzle, grid, it)));
        let mistakes = marking.iter().flatten().find(|marking| marking.standing() == Standing::Wrong);
        let mut sheet = Sheet::new(puzzle, true, budget.deadline)?;
        progress.iter().filter(|_| mistakes.is_none()).for_each(|progress| sheet.copy_in(&Entries::of(progress)));
        let (written, open_count) = (written_values(puzzle, &sheet), sheet.open_count());
        let steps = if mistakes.is_none() { sheet.hint() } else { Ok(Vec::new()) };
        let status = budget.lend(MAX_GUESSES, |budget| status_of(puzzle, known, budget)).unwrap_or(Status::Unchecked);
        if status == Status::None {
            Reply::none(puzzle, budget).send(output);
            return Ok(());
        }
        let mut reply = Reply::new(puzzle, status, Vec::new());
        if let Some(marking) = mistakes {
            reply.diagnostics = marking.mistakes().to_vec();
            reply.add("answer", "wrong");
            reply.add("steps", json!([]));
            output.exit(Exit::NoSolution);
            reply.send_word("there is a mistake to mend first", output);
            return Ok(());
        }
        let steps = steps?;
        let is_stuck = open_count > 0 && steps.last().is_none_or(|step| step.placement().is_none());
        let ending = match marking {
            _ if is_stuck && status == Status::Multiple => {
                Some("No value follows: the puzzle has several solutions.".into())
            }
            _ if is_stuck => {
                Some("No value is within reach of a hint; `explain` tries harder, and shows every step.".into())
            }
            _ if steps.is_empty() => Some(ALREADY_FULL.into()),
            Some(Err(Stopped)) => Some("This takes your grid as right: to check it would take a long search.".into()),
            _ => None,
        };
        let nudge = steps.first().filter(|_| self.is_nudge).map(|step| Nudge::of(step, puzzle));
        let shown = if self.is_nudge { &[] } else { &steps[..] };
        add_steps(shown, is_stuck, &mut reply, output.format);
        nudge.iter().for_each(|nudge| reply.add("nudge", nudge.object.clone()));
        reply.send_with(output, |_, output| {
            if output.format == Format::Pretty && !steps.is_empty() {
                let cells =
                    nudge.as_ref().map_or_else(|| shown.iter().flat_map(involved).collect(), |it| it.cells.clone());
                print_grid(puzzle, written, &cells, shown.last().and_then(Step::placement).map(|it| it.0), output);
            }
            print_steps(shown, nudge.map(|nudge| nudge.text).or(ending), output);
        });
        Ok(())
    }
}

fn written_values(puzzle: &Puzzle, sheet: &Sheet) -> Vec<String> {
    let word = |cell: Var| match sheet.domains()[cell] {
        values if sheet.is_placed(cell) && values != 0 => puzzle.symbol(set::lowest(values)),
        _ => ".".into(),
    };
    puzzle.layout.places().map(word).collect()
}

fn involved(step: &Step) -> Vec<(usize, usize)> {
    step.cells().iter().copied().chain(step.removals().iter().map(|removal| removal.0)).collect()
}

fn print_grid(
    puzzle: &Puzzle,
    mut words: Vec<String>,
    cells: &[(usize, usize)],
    goal: Option<(usize, usize)>,
    output: &mut Output,
) {
    let marks = goal.iter().map(|cell| (cell, "?")).chain(cells.iter().map(|cell| (cell, "*")));
    for (&(row, column), mark) in marks {
        let word = &mut words[row * puzzle.columns() + column];
        if word == "." {
            *word = mark.into();
        }
    }
    output.print(&pretty(puzzle, &words, output.has_colour));
    let legend = if goal.is_some() {
        "? is the cell to fill, and * marks any others in the steps"
    } else {
        "* marks where to look"
    };
    output.print_line(&wrapped(legend, ""));
    output.gap();
}

/// Where the first step is, and its technique, with no value in it.
struct Nudge {
    cells: Vec<(usize, usize)>,
    text: String,
    object: serde_json::Value,
}

impl Nudge {
    fn of(step: &Step, puzzle: &Puzzle) -> Self {
        let areas = || step.houses().iter().chain(step.clues());
        let mut cells: Vec<(usize, usize)> = areas().flat_map(Area::cells).copied().collect();
        let mut names: Vec<String> = areas().map(|area| area.name().into()).collect();
        // A chain crosses too many houses to name, and a rule for the whole grid is no place.
        if cells.is_empty() || !step.links().is_empty() {
            cells = step.cells().to_vec();
            names = cells.iter().map(|&(row, column)| puzzle.cell_name(row * puzzle.columns() + column)).collect();
        }
        let place = if names.is_empty() { "the layers".into() } else { listed(names, "and") };
        let text = format!("Look at {place}. Technique: {}.", step.technique());
        let (houses, clues) = (area_list(step.houses()), area_list(step.clues()));
        let object = json!({"technique": step.technique(), "text": text, "cells": cell_list(&cells), "houses": houses, "clues": clues});
        Self { cells, text, object }
    }
}
