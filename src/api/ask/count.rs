use std::io::Write;

use super::output::Output;
use super::reply::Reply;
use super::status::Status;
use super::{Answered, Task};
use crate::api::json::Numeral;
use crate::engine::Budget;
use crate::engine::kernel::Answer;
use crate::language::puzzle::CheckedPuzzle;
use crate::solve::{self, Counting, LISTED_FIRST, estimate};

pub struct Count {
    pub limit: Option<u64>,
}

impl Count {
    fn suffix(&self, count: Option<u64>) -> &'static str {
        if count.is_some() && count == self.limit { "+" } else { "" }
    }
}

pub struct Estimate;

impl Task for Estimate {
    fn answer(&self, puzzle: &CheckedPuzzle, _: Option<&Answer>, budget: &mut Budget, output: &mut Output) -> Answered {
        let Ok(estimate) = estimate(puzzle, output.run.limits.timeout, budget) else {
            Reply::stopped(puzzle).send_word(Status::Stopped.word(), output);
            return Ok(());
        };
        let mut reply = match estimate.exact() {
            Some(count) => reply(puzzle, count, true, budget),
            None => Reply::new(puzzle, Status::Multiple, Vec::new()),
        };
        reply.extra.count = estimate.exact().map(|count| Numeral(count.to_string()));
        reply.extra.complete = Some(estimate.exact().is_some());
        [reply.extra.estimate, reply.extra.low, reply.extra.high] = estimate.numerals().map(|it| Some(Numeral(it)));
        reply.send_word(&estimate.to_string(), output);
        Ok(())
    }
}

fn reply<'a>(puzzle: &'a CheckedPuzzle, count: &solve::Count, is_complete: bool, budget: &mut Budget) -> Reply<'a> {
    match count.to_u64() {
        Some(0) => Reply::none(puzzle, budget),
        Some(1) => Reply::new(puzzle, if is_complete { Status::Unique } else { Status::Solved }, Vec::new()),
        _ => Reply::new(puzzle, Status::Multiple, Vec::new()),
    }
}

impl Task for Count {
    fn answer(
        &self,
        puzzle: &CheckedPuzzle,
        known: Option<&Answer>,
        budget: &mut Budget,
        output: &mut Output,
    ) -> Answered {
        let known = known.filter(|answer| self.is_routine(answer));
        let mut counting = Counting {
            limit: self.limit,
            progress: &mut |found| output.counted(found),
            found: known.map_or(0, |answer| answer.count.into()).into(),
        };
        let is_stopped = known.is_none() && counting.run(puzzle, budget).is_err();
        let (count, word) = (counting.found, Status::Stopped.word());
        let suffix = self.suffix(count.to_u64());
        let is_complete = !is_stopped && suffix.is_empty();
        let mut reply = if is_stopped { Reply::stopped(puzzle) } else { reply(puzzle, &count, is_complete, budget) };
        (reply.extra.count, reply.extra.complete) = (Some(Numeral(count.to_string())), Some(is_complete));
        reply.send_word(&if is_stopped { word.into() } else { format!("{count}{suffix}") }, output);
        Ok(())
    }

    /// A lane lists a few solutions. More than that are quicker to count than to list.
    fn kernel_limit(&self) -> Option<u64> {
        const MOST: u64 = 16 * LISTED_FIRST;
        Some(self.limit.map_or(MOST, |limit| limit.min(MOST)))
    }

    fn is_routine(&self, answer: &Answer) -> bool {
        let count = Some(answer.count.into());
        count == self.limit || count < self.kernel_limit()
    }

    fn write_line(&self, answer: &Answer, output: &mut Output) {
        // Writing to memory cannot fail.
        let _ = write!(output.page.text, "{}{}", answer.count, self.suffix(Some(answer.count.into())));
    }
}
