//! `explain`, `hint` and `grade`.

use serde_json::{Value, json};

use super::check::Attempt;
use crate::analysis::{Entries, Marking, Standing};
use crate::classic::Answer;
use crate::cli::args::Format;
use crate::cli::json::cell_value;
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::reply::Reply;
use crate::cli::status::{Exit, Status};
use crate::cli::wrap::wrapped;
use crate::diagnostic::plural;
use crate::engine::Budget;
use crate::logic::{Grade, Sheet, Step};
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Stopped, Verdict};

pub enum Steps {
    Explain,
    Hint(Option<Attempt>),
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

impl Steps {
    fn try_answer(
        &self,
        puzzle: &Puzzle,
        known: Option<&Answer>,
        budget: &mut Budget,
        output: &mut Output,
    ) -> Result<(), Stopped> {
        let status =
            match known.map_or_else(|| Solver::new(puzzle).verdict(budget), |answer| Ok(answer.verdict(puzzle)))? {
                Verdict::None => {
                    Reply::none(puzzle, budget).send(output);
                    return Ok(());
                }
                Verdict::Unique(_) => Status::Unique,
                Verdict::Multiple(..) => Status::Multiple,
            };
        let mut reply = Reply::new(puzzle, status, Vec::new());
        let mut sheet = Sheet::new(puzzle, !matches!(self, Self::Grade), budget.deadline)?;
        if let Self::Hint(Some(attempt)) = self {
            let Some(progress) = attempt.grid_for(puzzle, output) else { return Ok(()) };
            let marking = Marking::new(puzzle, &progress, budget)?;
            if marking.standing() == Standing::Wrong {
                reply.diagnostics = marking.mistakes().to_vec();
                reply.add("answer", "wrong");
                reply.add("steps", json!([]));
                output.exit(Exit::NoSolution);
                reply.send_word("there is a mistake to mend first", output);
                return Ok(());
            }
            sheet.copy_in(&Entries::of(&progress));
        }
        let steps = sheet.steps(matches!(self, Self::Hint(_)))?;
        match self {
            Self::Grade => send_grade(&sheet, reply, output),
            _ => self.send_steps(&steps, &sheet, reply, output),
        }
        Ok(())
    }

    fn send_steps(&self, steps: &[Step], sheet: &Sheet, mut reply: Reply, output: &mut Output) {
        let is_hint = matches!(self, Self::Hint(_));
        let has_placed = steps.last().is_some_and(|step| step.placement().is_some());
        let is_stuck = !(sheet.is_full() || is_hint && has_placed);
        let open = plural(sheet.open_count(), "cell");
        let ending = match reply.status {
            Status::Multiple if is_stuck => {
                Some(format!("No further step is known, with {open} open: the puzzle has several solutions."))
            }
            _ if is_stuck => {
                Some(format!("No further step is known, with {open} open: from here it takes longer chains or search."))
            }
            _ if steps.is_empty() => Some("The grid is already full, and right.".into()),
            _ => (!is_hint).then(|| format!("Solved. Grade: {}.", sheet.grade())),
        };
        if output.format == Format::Json {
            reply.add("steps", steps.iter().map(step_object).collect::<Value>());
            reply.add("stuck", is_stuck);
        }
        if !is_hint {
            add_grade(sheet, &mut reply);
        }
        reply.send_with(output, |_, output| {
            let sentences =
                steps.iter().enumerate().map(|(index, step)| format!("{}. [{}] {step}.", index + 1, step.technique()));
            if output.format == Format::Line {
                return output.print_line(&sentences.chain(ending).collect::<Vec<_>>().join(" "));
            }
            sentences.for_each(|sentence| output.print_line(&wrapped(&sentence, "   ")));
            ending.iter().for_each(|ending| output.print_line(&wrapped(ending, "")));
        });
    }
}

fn step_object(step: &Step) -> Value {
    let removed: Value = step.removals().iter().map(cell_value).collect();
    json!({"technique": step.technique(), "text": step.to_string(), "placed": step.placement().as_ref().map(cell_value), "removed": removed})
}

fn add_grade(sheet: &Sheet, reply: &mut Reply) {
    reply.add("grade", sheet.grade().to_string());
    reply.add(
        "techniques",
        sheet.techniques_used().map(|(technique, count)| (technique.name, count)).collect::<Value>(),
    );
}

fn send_grade(sheet: &Sheet, mut reply: Reply, output: &mut Output) {
    add_grade(sheet, &mut reply);
    reply.send_with(output, |reply, output| {
        let is_open = reply.status == Status::Multiple;
        output.print_line(&if is_open { reply.status.word().into() } else { sheet.grade().to_string() });
        if output.format != Format::Line && !is_open {
            sheet
                .techniques_used()
                .for_each(|(technique, count)| output.print_line(&format!("{count:>5}  {}", technique.name)));
            if sheet.grade() == Grade::Diabolical {
                output.print_line("       and then the techniques run out");
            }
        }
    });
}
