use super::Format;
use super::output::Output;
use super::reply::{Reply, send_refusal};
use super::status::Status;
use super::steps::verdict_of;
use super::{Answered, Task};
use crate::engine::kernel::Answer;
use crate::engine::{Budget, Order, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::solve::analysis::explain;
use crate::solve::setting::random_solution;
use crate::solve::{Solver, Verdict, any_solution, lowest};

/// The first solutions go out one by one, in case the next is long in coming.
const URGENT_SOLUTIONS: u64 = 16;

pub struct Solve {
    pub wanted: u64,
    pub is_lowest: bool,
    /// For one solution at random.
    pub seed: Option<u64>,
}

impl Solve {
    fn list(&self, puzzle: &CheckedPuzzle, budget: &mut Budget, output: &mut Output) -> Answered {
        let mut solver = Solver::in_order(puzzle, if self.is_lowest { Order::Reading } else { Order::Any });
        for count in 0..self.wanted {
            let next = solver.next(budget);
            let is_last = !matches!(next, Ok(Some(_)));
            if count == 0 || next != Ok(None) {
                let mut reply = reply(puzzle, next, budget, output.format);
                (reply.is_repeat, reply.has_others) = (count > 0, count == 0 && puzzle.is_open_link(budget));
                reply.send(output);
            }
            if is_last {
                break;
            }
            output.share(count < URGENT_SOLUTIONS);
        }
        Ok(())
    }
}

fn reply<'a>(
    puzzle: &'a CheckedPuzzle,
    found: Result<Option<Solution>, Stopped>,
    budget: &mut Budget,
    format: Format,
) -> Reply<'a> {
    match found {
        Ok(Some(solution)) => Reply::new(puzzle, Status::Solved, vec![solution]),
        Ok(None) if format == Format::Pretty => {
            let mut reply = Reply::new(puzzle, Status::None, Vec::new());
            reply.diagnostics = explain(puzzle, Verdict::None, budget).diagnostics().to_vec();
            reply
        }
        Ok(None) => Reply::none(puzzle, budget),
        Err(Stopped) => Reply::stopped(puzzle),
    }
}

/// Gives a solution only if it is the only one.
fn solve_link(puzzle: &CheckedPuzzle, budget: &mut Budget, output: &mut Output) -> Answered {
    match verdict_of(puzzle, None, budget)? {
        Verdict::None => reply(puzzle, Ok(None), budget, output.format).send(output),
        Verdict::Unique(only) => reply(puzzle, Ok(Some(only)), budget, output.format).send(output),
        Verdict::Multiple(..) => send_refusal(puzzle.file(), &puzzle.refusal_to_choose(), output),
    }
    Ok(())
}

impl Task for Solve {
    fn answer(
        &self,
        puzzle: &CheckedPuzzle,
        known: Option<&Answer>,
        budget: &mut Budget,
        output: &mut Output,
    ) -> Answered {
        let found = match known {
            _ if self.wanted > 1 => return self.list(puzzle, budget, output),
            _ if puzzle.may_have_worded_rules() || puzzle.verified_solution().is_some() => {
                return solve_link(puzzle, budget, output);
            }
            _ if self.seed.is_some() => random_solution(puzzle, self.seed.unwrap_or(0), budget),
            Some(answer) if self.is_routine(answer) => {
                Ok((answer.count > 0).then(|| answer.solution(0, &puzzle.values)))
            }
            _ if self.is_lowest => lowest(puzzle, budget),
            _ => any_solution(puzzle, budget),
        };
        reply(puzzle, found, budget, output.format).send(output);
        Ok(())
    }

    /// The only solution is also the lowest.
    fn kernel_limit(&self) -> Option<u64> {
        (self.wanted == 1 && self.seed.is_none()).then_some(if self.is_lowest { 2 } else { 1 })
    }

    fn is_routine(&self, answer: &Answer) -> bool {
        answer.count < 2
    }

    fn write_line(&self, answer: &Answer, output: &mut Output) {
        output.page.text.extend_from_slice(&answer.solutions[0]);
    }
}
