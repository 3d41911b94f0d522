//! A set of clues that cannot hold together, made as small as dropping one at a time allows.

use super::parts::{Part, charge_model, roll_call, tally};
use crate::compile::compile_parts;
use crate::diagnostic::{Code, Problem, listed};
use crate::engine::{Budget, Order};
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Stopped};

const MAX_LABELS: usize = 6;

pub struct Clash {
    /// In ascending order.
    pub parts: Vec<Part>,
    /// Without any one of them, the rest can be met.
    pub is_minimal: bool,
}

pub fn find(puzzle: &Puzzle, budget: &mut Budget) -> Clash {
    let mut clash = Clash { parts: Part::all(puzzle), is_minimal: true };
    for index in (0..clash.parts.len()).rev() {
        if budget.is_spent() {
            clash.is_minimal = false;
            break;
        }
        let part = clash.parts.remove(index);
        let answer = can_be_met(puzzle, &clash.parts, budget);
        if answer != Ok(false) {
            clash.parts.insert(index, part);
            clash.is_minimal &= answer.is_ok();
        }
    }
    clash
}

/// The marks of the whole puzzle stay in view of `all-dots` and `all-xv`, so dropping a clue never adds a demand.
pub fn can_be_met(puzzle: &Puzzle, parts: &[Part], budget: &mut Budget) -> Result<bool, Stopped> {
    const MAX_GUESSES: u64 = 20_000;
    charge_model(puzzle, budget)?;
    let givens = parts.iter().filter_map(|&part| if let Part::Given(it) = part { puzzle.givens.get(it) } else { None });
    let clues = parts.iter().filter_map(|&part| if let Part::Clue(it) = part { puzzle.clues.get(it) } else { None });
    let mut solver = Solver::with_model(puzzle, Order::Any, |effort, deadline| {
        compile_parts(puzzle, givens.clone(), clues.clone(), effort, deadline)
    });
    budget.lend(MAX_GUESSES, |budget| solver.advance(budget))
}

impl Clash {
    pub fn problem(&self, puzzle: &Puzzle, has_no_repair: bool) -> Problem {
        let mut notes = Vec::new();
        let problem = match &self.parts[..] {
            [] => Problem::new(Code::Clash, "no solution: these regions cannot be filled, even with no clues")
                .at(puzzle.origin.start, "in this puzzle"),
            parts if parts.len() <= MAX_LABELS => {
                let message = format!("no solution: {} cannot hold together", tally(parts, puzzle));
                let label = |problem: Problem, part: &Part| problem.at(part.span(puzzle), part.description(puzzle));
                parts.iter().fold(Problem::new(Code::Clash, message), label)
            }
            parts => {
                let rest: Vec<Part> =
                    Part::all(puzzle).into_iter().filter(|part| parts.binary_search(part).is_err()).collect();
                notes.push(match rest.len() {
                    0 => "every one takes part".into(),
                    count if count < parts.len() => {
                        format!("they are all but {}", listed(roll_call(&rest, puzzle), "and"))
                    }
                    _ => format!("they are {}", listed(roll_call(parts, puzzle), "and")),
                });
                let message = format!("no solution: {} cannot hold together", tally(parts, puzzle));
                Problem::new(Code::Clash, message).at(puzzle.origin.start, "in this puzzle")
            }
        };
        if self.parts.is_empty() {
            return problem.help("check the map of regions against the original");
        }
        let extent = if self.is_minimal {
            "without any one of them, the rest can be met"
        } else {
            "the search was cut short, so fewer may be enough"
        };
        notes.push(extent.into());
        notes.extend(
            has_no_repair.then(|| "no single change mends the puzzle, so look for two mistakes or more".into()),
        );
        problem.help(notes.join("\n"))
    }
}
