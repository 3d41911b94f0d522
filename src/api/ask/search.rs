//! `solve --search`: a textbook's backtracking, with its count and its trace.

use std::num::NonZeroU32;
use std::time::Duration;

use super::Format;
use super::output::Output;
use super::reply::{Reply, send_refusal};
use super::status::Status;
use super::steps::verdict_of;
use super::{Answered, Task};
use crate::api::json;
use crate::draw::pretty::pretty_filling;
use crate::engine::kernel::Answer;
use crate::engine::{Budget, Stopped};
use crate::language::puzzle::CheckedPuzzle;
use crate::model::Var;
use crate::solve::Verdict;
use crate::solve::textbook::{Backtracker, Event, Method};

/// A faster search is shown with some of its events left out.
const MAX_FRAMES_A_SECOND: u32 = 20;

/// How the events of a textbook search are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trace {
    /// They are only counted.
    Off,
    /// Each is a line of the output, as text or as JSON.
    Lines,
    /// They are drawn on the grid for [`Listener::watch`](crate::Listener::watch), so many a second.
    Watched(NonZeroU32),
}

pub struct Search {
    pub method: Method,
    pub wanted: u64,
    pub trace: Trace,
}

impl Task for Search {
    fn answer(&self, puzzle: &CheckedPuzzle, _: Option<&Answer>, budget: &mut Budget, output: &mut Output) -> Answered {
        let may_mislead = self.wanted == 1 && puzzle.may_have_worded_rules();
        if may_mislead && matches!(verdict_of(puzzle, None, budget)?, Verdict::Multiple(..)) {
            send_refusal(puzzle.file(), &puzzle.refusal_to_choose(), output);
            return Ok(());
        }
        let mut search = Backtracker::new(puzzle, self.method);
        for count in 0..self.wanted {
            let found = self.next_solution(puzzle, &mut search, budget, output);
            let mut reply = match found {
                Ok(true) => Reply::new(puzzle, Status::Solved, vec![search.filling()]),
                Ok(false) if count > 0 => break,
                Ok(false) => Reply::none(puzzle, budget),
                Err(Stopped) => Reply::stopped(puzzle),
            };
            (reply.is_repeat, reply.extra.placements) = (count > 0, Some(search.placements));
            reply.send_with(output, |reply, output| {
                reply.print_result(output);
                print_placements(search.placements, output);
            });
            if found != Ok(true) {
                break;
            }
            output.share(false);
        }
        Ok(())
    }
}

impl Search {
    /// False if there is no other.
    fn next_solution(
        &self,
        puzzle: &CheckedPuzzle,
        search: &mut Backtracker,
        budget: &mut Budget,
        output: &mut Output,
    ) -> Result<bool, Stopped> {
        let mut unshown = 0;
        while let Some(event) = search.next_event(budget)? {
            match self.trace {
                _ if event == Event::Solved => return Ok(true),
                Trace::Off => {}
                Trace::Lines => print_event(event, search, puzzle, output),
                Trace::Watched(speed) if unshown + 1 < speed.get().div_ceil(MAX_FRAMES_A_SECOND) => unshown += 1,
                Trace::Watched(speed) => {
                    let grid =
                        pretty_filling(puzzle, &search.filling(), |var| search.is_open(var), output.run.has_colour);
                    let frame = format!("{grid}{}", event_text(event, search, puzzle));
                    let pause = Duration::from_secs((std::mem::take(&mut unshown) + 1).into()) / speed.get();
                    // A long pause is taken in parts, so that the time limit holds.
                    let parts = MAX_FRAMES_A_SECOND.div_ceil(speed.get());
                    for _ in 0..parts {
                        output.watch(&frame, pause / parts);
                        budget.deadline.check()?;
                    }
                }
            }
        }
        Ok(false)
    }
}

/// As a comment, so that the grid still reads back.
fn print_placements(placements: u64, output: &mut Output) {
    if output.format == Format::Line {
        output.page.text.pop();
        output.print(" ");
    }
    output.print_line(&format!("# placements: {placements}"));
}

fn event_text(event: Event, search: &Backtracker, puzzle: &CheckedPuzzle) -> String {
    let holding = |var: Var, value: usize| format!("{} = {}", puzzle.var_name(var), puzzle.word_of(var, value));
    let words = match event {
        Event::Placed { var, value } => format!("place {}", holding(var, value)),
        Event::DeadEnd { var } => format!("dead end: nothing fits {}", puzzle.var_name(var)),
        Event::Retreated { var, value } => format!("take back {}", holding(var, value)),
        Event::Solved => "solved".into(),
    };
    format!("{:>6} {words}", search.placements)
}

fn print_event(event: Event, search: &Backtracker, puzzle: &CheckedPuzzle, output: &mut Output) {
    let (name, var, value) = match event {
        Event::Placed { var, value } => ("place", var, Some(value)),
        Event::DeadEnd { var } => ("dead_end", var, None),
        Event::Retreated { var, value } => ("retreat", var, Some(value)),
        Event::Solved => return,
    };
    let line = match output.format {
        Format::Json => json::line(&json::SearchEvent {
            event: name.into(),
            cell: puzzle.fields().variable(var).to_string(),
            placements: search.placements,
            depth: search.depth(),
            value: value.map(|value| puzzle.values_of(var)[value]),
        }),
        _ => event_text(event, search, puzzle),
    };
    output.stream_line(&line);
}
