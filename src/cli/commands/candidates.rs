use serde_json::Value;

use crate::analysis::candidates;
use crate::classic::Answer;
use crate::cli::args::Format;
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::reply::Reply;
use crate::cli::status::Status;
use crate::engine::Budget;
use crate::model::set;
use crate::puzzle::Puzzle;
use crate::render::{text, walls};
use crate::solve::Stopped;

pub struct Candidates;

impl Task for Candidates {
    fn answer(&self, puzzle: &Puzzle, _: Option<&Answer>, budget: &mut Budget, output: &mut Output) {
        let found = match candidates(puzzle, budget) {
            Ok(Some(found)) => found,
            Ok(None) => return Reply::none(puzzle, budget).send(output),
            Err(Stopped) => return Reply::stopped(puzzle).send(output),
        };
        let size = puzzle.size();
        let is_unique = found.sets.iter().all(|&values| set::is_single(values));
        let mut reply = Reply::new(puzzle, if is_unique { Status::Unique } else { Status::Multiple }, Vec::new());
        let row = |row: usize| (0..size).map(|column| found.get(row, column)).collect::<Value>();
        reply.add("candidates", (0..size).map(row).collect::<Value>());
        reply.send_with(output, |_, output| {
            let words: Vec<String> = found.sets.iter().map(|&values| text::marks(puzzle, values)).collect();
            match output.format {
                Format::Pretty => output.print(&walls::pretty(puzzle, &words, output.has_colour)),
                Format::Plain => output.print(&text::framed(puzzle, &words, false, |_, word| word)),
                _ => output.print_line(&words.join(" ")),
            }
        });
    }
}
