//! `explain` and `grade`, and how steps are printed.

use super::Format;
use super::output::Output;
use super::reply::Reply;
use super::status::Status;
use super::{Answered, Task};
use crate::api::json;
use crate::engine::kernel::Answer;
use crate::engine::{Budget, Stopped};
use crate::language::puzzle::CheckedPuzzle;
use crate::logic::{Hint, Step, Walkthrough};
use crate::solve::{Verdict, verdict};
use crate::text::bounds::MAX_SIZE;
use crate::text::diagnostic::{Code, Malformed, Problem, plural};
use crate::text::wrap::wrapped;

#[derive(PartialEq, Eq)]
pub enum Steps {
    Explain,
    Grade,
}

pub fn verdict_of(puzzle: &CheckedPuzzle, known: Option<&Answer>, budget: &mut Budget) -> Result<Verdict, Stopped> {
    match (puzzle.verified_solution(), known) {
        (Some(only), _) => Ok(Verdict::Unique(only.clone())),
        (None, Some(answer)) => Ok(answer.verdict(puzzle)),
        (None, None) => verdict(puzzle, budget),
    }
}

pub fn status_of(puzzle: &CheckedPuzzle, known: Option<&Answer>, budget: &mut Budget) -> Result<Status, Stopped> {
    Ok(match verdict_of(puzzle, known, budget)? {
        Verdict::None => Status::None,
        Verdict::Unique(_) => Status::Unique,
        Verdict::Multiple(..) => Status::Multiple,
    })
}

pub fn too_many_values(puzzle: &CheckedPuzzle) -> Malformed {
    let problem = Problem::new(Code::Limit, format!("steps, hints and grades have a limit of {MAX_SIZE} values"));
    let problem = problem.at(puzzle.origin.start, format!("this has {}", puzzle.values.len()));
    Malformed::new(
        puzzle.line(),
        vec![problem.help("`solve` and `check --answer` take it").locate(&puzzle.origin.source)],
    )
}

impl Task for Steps {
    fn takes_steps(&self) -> bool {
        true
    }

    fn kernel_limit(&self) -> Option<u64> {
        Some(2)
    }

    fn answer(
        &self,
        puzzle: &CheckedPuzzle,
        known: Option<&Answer>,
        budget: &mut Budget,
        output: &mut Output,
    ) -> Answered {
        // A long search must not use up the time that the steps could have had.
        let at_once = budget.lend(Hint::MAX_GUESSES, |budget| status_of(puzzle, known, budget));
        let walkthrough = match at_once {
            Ok(Status::None) => Err(Stopped),
            _ => Walkthrough::so_far(puzzle, *self == Self::Explain, budget.deadline),
        };
        let status = at_once.or_else(|Stopped| status_of(puzzle, known, budget)).unwrap_or(Status::Stopped);
        if status == Status::None {
            Reply::none(puzzle, budget).send(output);
            return Ok(());
        }
        let walkthrough = walkthrough?;
        let status = if walkthrough.is_cut_short { Status::Stopped } else { status };
        if status == Status::Stopped && walkthrough.steps().is_empty() {
            return Err(Stopped);
        }
        let mut reply = Reply::new(puzzle, status, Vec::new());
        if *self == Self::Explain {
            add_steps(walkthrough.steps(), walkthrough.open_count > 0, &mut reply, output.format);
        }
        reply.extra.grade = (status == Status::Unique).then(|| walkthrough.grade().to_string());
        reply.extra.null_grade = (status != Status::Unique).then_some(());
        reply.extra.rating = Some((status == Status::Unique).then_some(walkthrough.rating()));
        reply.extra.techniques =
            Some(json::Named(walkthrough.techniques.iter().map(|it| (it.0.into(), it.1)).collect()));
        reply.send_with(output, |_, output| match self {
            Self::Explain => print_steps(walkthrough.steps(), Some(ending(&walkthrough, status, puzzle)), output),
            Self::Grade if status == Status::Multiple => output.print_line(status.word()),
            Self::Grade => print_grade(&walkthrough, output),
        });
        Ok(())
    }
}

pub const ALREADY_FULL: &str = "The grid is already full, and right.";

fn ending(walkthrough: &Walkthrough, status: Status, puzzle: &CheckedPuzzle) -> String {
    let noun = if puzzle.shown_findings().next().is_some() { "place" } else { "cell" };
    let open = plural(walkthrough.open_count, noun);
    match (walkthrough.open_count, status) {
        (0, Status::Stopped) => "Time ran out before the grade was known.".into(),
        (_, Status::Stopped) => format!("Time ran out, with {open} open."),
        (0, _) if walkthrough.steps().is_empty() => ALREADY_FULL.into(),
        (0, _) => format!("Solved. Grade: {}, rated {:.1}.", walkthrough.grade(), walkthrough.rating()),
        (_, Status::Multiple) => {
            format!("No further step is known, with {open} open: the puzzle has several solutions.")
        }
        _ => format!("No further step is known, with {open} open: from here it takes search."),
    }
}

pub fn add_steps(steps: &[Step], is_stuck: bool, reply: &mut Reply, format: Format) {
    if format == Format::Json {
        (reply.extra.steps, reply.extra.stuck) = (Some(json::all(steps)), Some(is_stuck));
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
