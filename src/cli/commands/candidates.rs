use serde_json::Value;

use crate::analysis::candidates;
use crate::classic::Answer;
use crate::cli::args::Format;
use crate::cli::json;
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::reply::{Reply, print_declared};
use crate::cli::status::Status;
use crate::engine::Budget;
use crate::model::{Var, set};
use crate::puzzle::Puzzle;
use crate::render::{pretty, text};
use crate::solve::Stopped;

pub struct Candidates;

impl Task for Candidates {
    fn answer(&self, puzzle: &Puzzle, _: Option<&Answer>, budget: &mut Budget, output: &mut Output) {
        let found = match candidates(puzzle, budget) {
            Ok(Some(found)) => found,
            Ok(None) => return Reply::none(puzzle, budget).send(output),
            Err(Stopped) => return Reply::stopped(puzzle).send(output),
        };
        let is_unique = found.sets.iter().all(|&values| set::is_single(values));
        let mut reply = Reply::new(puzzle, if is_unique { Status::Unique } else { Status::Multiple }, Vec::new());
        let values = |var: Var| set::members(found.sets[var]).map(|it| puzzle.values_of(var)[it]).collect::<Value>();
        reply.add("candidates", json::grid(puzzle, values));
        reply.add("layer_candidates", json::by_name(puzzle, true, values));
        reply.add("unknown_candidates", json::by_name(puzzle, false, values));
        reply.send_with(output, |_, output| {
            let word = |var: Var| if puzzle.is_hole(var) { "x".into() } else { text::marks(puzzle, found.sets[var]) };
            let words: Vec<String> = puzzle.layout.places().map(word).collect();
            match output.format {
                Format::Pretty => output.print(&pretty::pretty(puzzle, &words, output.has_colour)),
                Format::Plain => output.print(&text::framed(puzzle, &words, false, |_, word| word)),
                _ => return output.print_line(&words.join(" ")),
            }
            let symbols = |var: Var| set::members(found.sets[var]).map(move |value| puzzle.symbol_of(var, value));
            print_declared(puzzle, |var| symbols(var).collect::<Vec<_>>().join("/"), output);
        });
    }
}
