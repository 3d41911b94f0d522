//! A set of clues that cannot hold together, made as small as dropping one at a time allows.

use super::parts::{Part, charge_model, roll_call, tally};
use super::readers;
use crate::engine::{Budget, Order, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Clue, Solution};
use crate::solve::Solver;
use crate::solve::compile::compile_parts;
use crate::text::diagnostic::{Code, Problem, listed};

const MAX_GUESSES: u64 = 20_000;
const MAX_LABELS: usize = 6;

pub struct Clash {
    /// In ascending order.
    pub parts: Vec<Part>,
    /// Without any one of them, the rest can be met.
    pub is_minimal: bool,
}

pub fn find(puzzle: &CheckedPuzzle, budget: &mut Budget) -> Clash {
    let mut clash = Clash { parts: Part::all(puzzle), is_minimal: true };
    // Most parts of a large board are far from the clash, so they go in runs that grow while they can.
    let (mut unsettled, mut run) = (clash.parts.len(), 1);
    while unsettled > 0 {
        if budget.is_spent() {
            clash.is_minimal = false;
            break;
        }
        let start = unsettled.saturating_sub(run);
        let rest = [&clash.parts[..start], &clash.parts[unsettled..]].concat();
        match can_be_met(puzzle, &rest, if run > 1 { guesses_for_a_run(puzzle) } else { MAX_GUESSES }, budget) {
            Ok(false) => (clash.parts, unsettled, run) = (rest, start, 2 * run),
            _ if run > 1 => run = 1,
            answer => (unsettled, clash.is_minimal) = (start, clash.is_minimal && answer.is_ok()),
        }
    }
    clash
}

/// Dropping many parts at once is only a short cut, so it gets little more than it takes to fill the grid.
fn guesses_for_a_run(puzzle: &CheckedPuzzle) -> u64 {
    300 + 2 * puzzle.var_count() as u64
}

/// Those of `parts` that may mend the puzzle. If it has no solution even without a run of them, none of those can.
pub fn suspects(puzzle: &CheckedPuzzle, mut parts: &[Part], budget: &mut Budget) -> Vec<Part> {
    // To split a shorter one would cost more than to try its parts.
    const SHORTEST_RUN: usize = 6;
    let (all, mut suspects, mut run) = (Part::all(puzzle), Vec::new(), SHORTEST_RUN.max(parts.len() / 4));
    let mut near = None;
    while !parts.is_empty() {
        let (gone, later) = parts.split_at(run.min(parts.len()));
        let rest: Vec<Part> = all.iter().copied().filter(|part| gone.binary_search(part).is_err()).collect();
        // Once one grid nearly fits, the others mostly lie close to it.
        let outcome = search(puzzle, &rest, near.as_ref(), guesses_for_a_run(puzzle), budget);
        match outcome.map(|found| found.map(|it| near = Some(it)).is_some()) {
            Ok(false) => (parts, run) = (later, 2 * gone.len()),
            _ if gone.len() > SHORTEST_RUN => run = SHORTEST_RUN.max(gone.len() / 2),
            _ => {
                suspects.extend(gone);
                parts = later;
            }
        }
    }
    suspects
}

/// The marks of the whole puzzle stay in view of `all-dots` and `all-xv`, so dropping a clue never adds a demand.
fn can_be_met(puzzle: &CheckedPuzzle, parts: &[Part], guesses: u64, budget: &mut Budget) -> Result<bool, Stopped> {
    search(puzzle, parts, None, guesses, budget).map(|found| found.is_some())
}

fn search(
    puzzle: &CheckedPuzzle,
    parts: &[Part],
    near: Option<&Solution>,
    guesses: u64,
    budget: &mut Budget,
) -> Result<Option<Solution>, Stopped> {
    charge_model(puzzle, budget)?;
    let givens = parts.iter().filter_map(|&part| if let Part::Given(it) = part { puzzle.givens.get(it) } else { None });
    let clues = parts.iter().filter_map(|&part| if let Part::Clue(it) = part { puzzle.clues.get(it) } else { None });
    let mut solver = Solver::with_model(puzzle, Order::Any, |effort, deadline| {
        compile_parts(puzzle, givens.clone(), clues.clone(), effort, deadline)
    });
    if let Some(near) = near {
        solver.prefer((0..puzzle.answer_count()).map(|var| near.domain(var)));
    }
    budget.lend(guesses, |budget| solver.next(budget))
}

/// What each written rule among `parts` asks, since its keyword may say little.
fn meanings(parts: &[Part], puzzle: &CheckedPuzzle) -> Vec<String> {
    let clues = parts.iter().filter_map(|&part| if let Part::Clue(it) = part { puzzle.clues.get(it) } else { None });
    let mut told: Vec<&Clue> = Vec::new();
    for clue in
        clues.filter(|clue| !clue.is_familiar() && clue.rule.definition().is_some_and(|it| it.sentence.is_some()))
    {
        told.extend((!told.iter().any(|earlier| earlier.rule == clue.rule)).then_some(clue));
    }
    told.iter().map(|clue| clue.explanation(puzzle)).collect()
}

impl Clash {
    pub fn problem(&self, puzzle: &CheckedPuzzle, has_no_repair: bool) -> Problem {
        let mut notes = Vec::new();
        let problem = match &self.parts[..] {
            [] => Problem::new(Code::Clash, "no solution: these regions cannot be filled, even with no clues")
                .at(puzzle.origin.start, "in this puzzle"),
            parts if parts.len() <= MAX_LABELS => {
                let message = format!("no solution: {} cannot hold together", tally(parts, puzzle));
                let label = |problem: Problem, part: &Part| problem.at(part.span(puzzle), part.description(puzzle));
                notes.extend(meanings(parts, puzzle));
                parts.iter().fold(Problem::new(Code::Clash, message), label)
            }
            parts => {
                let rest: Vec<Part> =
                    Part::all(puzzle).into_iter().filter(|part| parts.binary_search(part).is_err()).collect();
                notes.push(match rest.len() {
                    0 if self.is_minimal => "every one takes part".into(),
                    0 => "none has been ruled out".into(),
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
        // Where rules read the clues, as each galaxy needs a centre, a clue that is left out is a mistake too.
        let sought = if readers::has_any(puzzle) { "a missing clue, or for two mistakes" } else { "two mistakes" };
        notes.extend(has_no_repair.then(|| format!("no single change mends the puzzle, so look for {sought} or more")));
        problem.help(notes.join("\n"))
    }
}
