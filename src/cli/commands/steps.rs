//! `explain` and `grade`, and how steps are printed.

use serde_json::{Value, json};

use crate::classic::Answer;
use crate::cli::args::Format;
use crate::cli::json::{cell, cell_value};
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::reply::Reply;
use crate::cli::status::Status;
use crate::cli::wrap::wrapped;
use crate::diagnostic::plural;
use crate::engine::Budget;
use crate::logic::{Area, Step, Walkthrough};
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Stopped, Verdict};

#[derive(PartialEq, Eq)]
pub enum Steps {
    Explain,
    Grade,
}

impl Task for Steps {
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

pub fn status_of(puzzle: &Puzzle, known: Option<&Answer>, budget: &mut Budget) -> Result<Status, Stopped> {
    Ok(match known.map_or_else(|| Solver::new(puzzle).verdict(budget), |answer| Ok(answer.verdict(puzzle)))? {
        Verdict::None => Status::None,
        Verdict::Unique(_) => Status::Unique,
        Verdict::Multiple(..) => Status::Multiple,
    })
}

impl Steps {
    fn try_answer(
        &self,
        puzzle: &Puzzle,
        known: Option<&Answer>,
        budget: &mut Budget,
        output: &mut Output,
    ) -> Result<(), Stopped> {
        let status = status_of(puzzle, known, budget)?;
        if status == Status::None {
            Reply::none(puzzle, budget).send(output);
            return Ok(());
        }
        let walkthrough = Walkthrough::new(puzzle, *self == Self::Explain, budget.deadline)?;
        let mut reply = Reply::new(puzzle, status, Vec::new());
        if *self == Self::Explain {
            add_steps(walkthrough.steps(), walkthrough.open_count > 0, &mut reply, output.format);
        }
        reply.add("grade", walkthrough.grade().to_string());
        reply.add("rating", (status == Status::Unique).then_some(walkthrough.rating()));
        reply.add("techniques", walkthrough.techniques.iter().copied().collect::<Value>());
        reply.send_with(output, |_, output| match self {
            Self::Explain => print_steps(walkthrough.steps(), Some(ending(&walkthrough, status)), output),
            Self::Grade if status == Status::Multiple => output.print_line(status.word()),
            Self::Grade => print_grade(&walkthrough, output),
        });
        Ok(())
    }
}

pub const ALREADY_FULL: &str = "The grid is already full, and right.";

fn ending(walkthrough: &Walkthrough, status: Status) -> String {
    match walkthrough.open_count {
        0 if walkthrough.steps().is_empty() => ALREADY_FULL.into(),
        0 => format!("Solved. Grade: {}, rated {:.1}.", walkthrough.grade(), walkthrough.rating()),
        open_count => stuck_ending(open_count, status),
    }
}

fn stuck_ending(open_count: usize, status: Status) -> String {
    let cause =
        if status == Status::Multiple { "the puzzle has several solutions" } else { "from here it takes search" };
    format!("No further step is known, with {} open: {cause}.", plural(open_count, "cell"))
}

pub fn add_steps(steps: &[Step], is_stuck: bool, reply: &mut Reply, format: Format) {
    if format == Format::Json {
        reply.add("steps", steps.iter().map(step_object).collect::<Value>());
        reply.add("stuck", is_stuck);
    }
}

pub fn print_steps(steps: &[Step], ending: Option<String>, output: &mut Output) {
    let sentences =
        steps.iter().enumerate().map(|(index, step)| format!("{}. [{}] {step}.", index + 1, step.technique()));
    if output.format == Format::Line {
        return output.print_line(&sentences.chain(ending).collect::<Vec<_>>().join(" "));
    }
    sentences.for_each(|sentence| output.print_line(&wrapped(&sentence, "   ")));
    ending.iter().for_each(|ending| output.print_line(&wrapped(ending, "")));
}

pub fn cell_list(cells: &[(usize, usize)]) -> Value {
    cells.iter().map(cell).collect()
}

pub fn area_list(areas: &[Area]) -> Value {
    areas.iter().map(|it| json!({"name": it.name(), "cells": cell_list(it.cells()), "line": it.line()})).collect()
}

fn step_object(step: &Step) -> Value {
    let links = step
        .links()
        .iter()
        .map(|(from, to, is_strong)| json!({"from": cell_value(from), "to": cell_value(to), "strong": is_strong}));
    let entries: [(&str, Value); 10] = [
        ("technique", step.technique().into()),
        ("text", step.to_string().into()),
        ("placed", step.placement().as_ref().map(cell_value).into()),
        ("removed", step.removals().iter().map(cell_value).collect()),
        ("rating", step.rating().into()),
        ("cells", cell_list(step.cells())),
        ("candidates", step.candidates().iter().map(cell_value).collect()),
        ("houses", area_list(step.houses())),
        ("clues", area_list(step.clues())),
        ("links", links.collect()),
    ];
    entries.into_iter().collect()
}

fn print_grade(walkthrough: &Walkthrough, output: &mut Output) {
    output.print_line(&walkthrough.grade().to_string());
    if output.format == Format::Line {
        return;
    }
    walkthrough.techniques.iter().for_each(|(name, count)| output.print_line(&format!("{count:>5}  {name}")));
    if walkthrough.open_count > 0 {
        output.print_line("       and then the techniques run out");
    }
    output.print_line(&format!("rating {:.1}", walkthrough.rating()));
}
