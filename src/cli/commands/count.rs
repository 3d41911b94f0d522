use std::io::Write;

use crate::classic::Answer;
use crate::cli::args::Count;
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::reply::Reply;
use crate::cli::status::Status;
use crate::engine::Budget;
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Stopped};

impl Count {
    fn wanted(&self) -> u64 {
        self.limit.map_or(u64::MAX, u64::from)
    }

    fn suffix(&self, count: u64) -> &'static str {
        if count == self.wanted() { "+" } else { "" }
    }

    fn search(&self, puzzle: &Puzzle, count: &mut u64, budget: &mut Budget) -> Result<(), Stopped> {
        let mut solver = Solver::new(puzzle);
        while *count < self.wanted() && solver.advance(budget)? {
            *count += 1;
        }
        Ok(())
    }
}

impl Task for Count {
    fn answer(&self, puzzle: &Puzzle, known: Option<&Answer>, budget: &mut Budget, output: &mut Output) {
        let mut count = known.map_or(0, |answer| answer.count.into());
        let is_stopped = known.is_none() && self.search(puzzle, &mut count, budget).is_err();
        let is_complete = !is_stopped && count < self.wanted();
        let mut reply = match count {
            _ if is_stopped => Reply::stopped(puzzle),
            0 => Reply::none(puzzle, budget),
            1 => Reply::new(puzzle, if is_complete { Status::Unique } else { Status::Solved }, Vec::new()),
            _ => Reply::new(puzzle, Status::Multiple, Vec::new()),
        };
        reply.add("count", count);
        reply.add("complete", is_complete);
        reply.send_word(
            &if is_stopped { Status::Stopped.word().into() } else { format!("{count}{}", self.suffix(count)) },
            output,
        );
    }

    fn kernel_limit(&self) -> Option<u64> {
        Some(self.wanted())
    }

    fn write_line(&self, answer: &Answer, output: &mut Output) {
        // Writing to memory cannot fail.
        let _ = write!(output.page.text, "{}{}", answer.count, self.suffix(answer.count.into()));
    }
}
