use std::io::Write;

use crate::classic::Answer;
use crate::cli::args::{self, Engine, Shared};
use crate::cli::output::Output;
use crate::cli::pipeline::Task;
use crate::cli::reply::Reply;
use crate::cli::status::Status;
use crate::engine::Budget;
use crate::puzzle::Puzzle;
use crate::solve::{self, Counting, LISTED_FIRST, estimate};

pub struct Count<'a> {
    pub args: &'a args::Count,
    pub shared: &'a Shared,
}

impl Count<'_> {
    fn limit(&self) -> Option<u64> {
        self.args.limit.map(u64::from)
    }

    fn suffix(&self, count: Option<u64>) -> &'static str {
        if count.is_some() && count == self.limit() { "+" } else { "" }
    }

    fn estimate(&self, puzzle: &Puzzle, budget: &mut Budget, output: &mut Output) {
        let Ok(estimate) = estimate(puzzle, self.shared.timeout, budget) else {
            return Reply::stopped(puzzle).send_word(Status::Stopped.word(), output);
        };
        let mut reply = match estimate.exact() {
            Some(count) => reply(puzzle, count, true, budget),
            None => Reply::new(puzzle, Status::Multiple, Vec::new()),
        };
        reply.add("complete", estimate.exact().is_some());
        reply.numerals.extend(["estimate", "low", "high"].into_iter().zip(estimate.numerals()));
        reply.send_word(&estimate.to_string(), output);
    }
}

fn reply<'a>(puzzle: &'a Puzzle, count: &solve::Count, is_complete: bool, budget: &mut Budget) -> Reply<'a> {
    let mut reply = match count.to_u64() {
        Some(0) => Reply::none(puzzle, budget),
        Some(1) => Reply::new(puzzle, if is_complete { Status::Unique } else { Status::Solved }, Vec::new()),
        _ => Reply::new(puzzle, Status::Multiple, Vec::new()),
    };
    reply.numerals.push(("count", count.to_string()));
    reply
}

impl Task for Count<'_> {
    fn answer(&self, puzzle: &Puzzle, known: Option<&Answer>, budget: &mut Budget, output: &mut Output) {
        if self.args.estimate {
            return self.estimate(puzzle, budget, output);
        }
        let known = known.filter(|answer| self.is_routine(answer));
        let mut counting = Counting {
            limit: self.limit(),
            may_use_kernel: self.shared.engine == Engine::Auto,
            progress: &mut |found| output.show_status(|| format!("{found} solutions so far")),
            found: known.map_or(0, |answer| answer.count.into()).into(),
        };
        let is_stopped = known.is_none() && counting.run(puzzle, budget).is_err();
        let (count, word) = (counting.found, Status::Stopped.word());
        let suffix = self.suffix(count.to_u64());
        let is_complete = !is_stopped && suffix.is_empty();
        let mut reply = match is_stopped {
            true => Reply { numerals: vec![("count", count.to_string())], ..Reply::stopped(puzzle) },
            false => reply(puzzle, &count, is_complete, budget),
        };
        reply.add("complete", is_complete);
        reply.send_word(&if is_stopped { word.into() } else { format!("{count}{suffix}") }, output);
    }

    /// A lane lists a few solutions. More than that are quicker to count than to list.
    fn kernel_limit(&self) -> Option<u64> {
        (!self.args.estimate)
            .then(|| self.limit().filter(|&limit| limit <= 16 * LISTED_FIRST).unwrap_or(16 * LISTED_FIRST))
    }

    fn is_routine(&self, answer: &Answer) -> bool {
        let count = Some(answer.count.into());
        count == self.limit() || count < self.kernel_limit()
    }

    fn write_line(&self, answer: &Answer, output: &mut Output) {
        // Writing to memory cannot fail.
        let _ = write!(output.page.text, "{}{}", answer.count, self.suffix(Some(answer.count.into())));
    }
}
