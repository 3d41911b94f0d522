//! Marks a person's grid, without giving the solution away.

use super::surface::{fails_at_once, repeats};
use crate::compile::compile_parts;
use crate::diagnostic::{Code, Diagnostic, Malformed, Problem, listed};
use crate::engine::Budget;
use crate::model::set;
use crate::puzzle::{Clue, Given, Puzzle};
use crate::rules::Effort;
use crate::solve::{Limits, Solver, Stopped};

const MAX_MISTAKES: usize = 10;

/// How a filled or half-filled grid stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// It is a solution.
    Correct,
    /// It can be completed to a solution.
    Incomplete,
    /// It cannot.
    Wrong,
}

/// The result of [`Puzzle::mark`].
#[derive(Clone, Debug)]
pub struct Marking {
    standing: Standing,
    mistakes: Vec<Diagnostic>,
}

impl Marking {
    /// Whether the grid is right, right so far, or wrong.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// For a wrong grid, the rules that it breaks.
    pub fn mistakes(&self) -> &[Diagnostic] {
        &self.mistakes
    }
}

impl Puzzle {
    /// Reads a grid of this puzzle's size and values, in any form, for [`mark`](Self::mark).
    pub fn read_grid(&self, name: &str, input: impl std::io::Read) -> Result<Self, Malformed> {
        crate::syntax::read_grid(self, name, input)
    }

    /// Checks the givens of `attempt` as an answer to this puzzle.
    ///
    /// ```
    /// let puzzle = gridwit::parse("latin 2\ngreater r1c1 r1c2")?;
    /// let attempt = puzzle.read_grid("mine", "1 2\n. .".as_bytes())?;
    /// assert_eq!(puzzle.mark(&attempt, gridwit::Limits::default())?.standing(), gridwit::Standing::Wrong);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn mark(&self, attempt: &Self, limits: Limits) -> Result<Marking, Stopped> {
        Marking::new(self, attempt, &mut limits.budget())
    }
}

impl Marking {
    pub(crate) fn new(puzzle: &Puzzle, attempt: &Puzzle, budget: &mut Budget) -> Result<Self, Stopped> {
        let mut mistakes = broken_rules(puzzle, attempt, budget);
        if mistakes.is_empty() {
            mistakes.extend(dead_end(puzzle, attempt, budget)?);
        }
        let is_full =
            || puzzle.given_grid().iter().zip(attempt.given_grid()).all(|(given, written)| given.or(written).is_some());
        let standing = match mistakes.is_empty() {
            true if is_full() => Standing::Correct,
            true => Standing::Incomplete,
            false => Standing::Wrong,
        };
        Ok(Self { standing, mistakes })
    }
}

fn broken_rules(puzzle: &Puzzle, attempt: &Puzzle, budget: &mut Budget) -> Vec<Diagnostic> {
    let in_attempt = |problem: Problem| problem.locate(&attempt.origin.source);
    if attempt.values != puzzle.values {
        let problem = Problem::new(Code::WrongAnswer, "this grid has another size or other values than the puzzle");
        return vec![in_attempt(problem.at(attempt.origin.start, "the answer"))];
    }
    let (mut filled, mut mistakes) = (attempt.givens.clone(), Vec::new());
    let written = attempt.given_grid();
    for given in &puzzle.givens {
        match written[given.cell] {
            None => filled.push(Given { span: Default::default(), ..*given }),
            Some(value) if value == given.value => {}
            Some(value) => {
                let message = format!(
                    "the answer has {} in {}, where the puzzle gives another value",
                    puzzle.symbol(value),
                    puzzle.cell_name(given.cell)
                );
                mistakes.push(
                    Problem::new(Code::WrongAnswer, message).at(given.span, "the given").locate(&puzzle.origin.source),
                );
            }
        }
    }
    for (earlier, later, house) in repeats(puzzle, &filled) {
        let [first, second] = [earlier, later].map(|given| puzzle.cell_name(given.cell));
        let message = format!("{house} has {} twice, in {first} and {second}", puzzle.symbol(later.value));
        mistakes
            .push(in_attempt(Problem::new(Code::WrongAnswer, message).at(earlier.span, first).at(later.span, second)));
    }
    let broken = puzzle.clues.iter().filter_map(|clue| broken_clue(clue, puzzle, &filled, budget));
    mistakes.extend(broken.take(MAX_MISTAKES).map(|problem| problem.locate(&puzzle.origin.source)));
    mistakes.truncate(MAX_MISTAKES);
    mistakes
}

fn broken_clue(clue: &Clue, puzzle: &Puzzle, filled: &[Given], budget: &mut Budget) -> Option<Problem> {
    let mut fails = |cells: &[Given], clue: Option<&Clue>| {
        fails_at_once(compile_parts(puzzle, cells.iter(), clue.into_iter(), Effort::Quick), budget)
    };
    let mut involved: Vec<Given> = filled.iter().copied().filter(|it| clue.cells.contains(&it.cell)).collect();
    if clue.cells.is_empty() {
        // A rule on the whole grid is broken by two cells that lie near each other or hold one value.
        let layout = &puzzle.layout;
        let groups = (clue.rule.distinct)(clue, puzzle);
        let mut pairs = filled.iter().enumerate().flat_map(|(index, &a)| filled[..index].iter().map(move |&b| [b, a]));
        involved = pairs
            .find(|&[a, b]| match groups.is_empty() {
                true => {
                    matches!(layout.distance(a.cell, b.cell), (0, 1) | (1, 0))
                        && a.value != b.value
                        && fails(&[a, b], Some(clue))
                }
                false => a.value == b.value && groups.iter().any(|it| it.contains(&a.cell) && it.contains(&b.cell)),
            })?
            .into();
    } else if involved.is_empty() || !fails(&involved, Some(clue)) || fails(&involved, None) {
        return None;
    }
    let holding = involved.iter().map(|it| format!("{} in {}", puzzle.symbol(it.value), puzzle.cell_name(it.cell)));
    let problem = Problem::new(Code::WrongAnswer, format!("the answer breaks {}", clue.description()));
    let problem = problem.at(clue.span, format!("not met by {}", listed(holding, "and")));
    Some(problem.help(format!("`{}` means that {}", clue.rule.keyword, clue.rule.meaning)))
}

/// For a grid that breaks no rule yet: the first cell that no solution shares with those before it.
fn dead_end(puzzle: &Puzzle, attempt: &Puzzle, budget: &mut Budget) -> Result<Option<Diagnostic>, Stopped> {
    let mut solver = Solver::new(puzzle);
    let mut extends = |count: usize| {
        solver.start_over(attempt.givens[..count].iter().map(|given| (given.cell, set::only(given.value))));
        solver.advance(budget)
    };
    let (mut good, mut bad) = (0, attempt.givens.len());
    if extends(bad)? {
        return Ok(None);
    } else if !extends(0)? {
        let problem = Problem::new(Code::WrongAnswer, "no answer can be right, for the puzzle has no solution");
        return Ok(Some(problem.at(puzzle.origin.start, "this puzzle").locate(&puzzle.origin.source)));
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        *(if extends(middle)? { &mut good } else { &mut bad }) = middle;
    }
    let wrong = attempt.givens[good];
    let message =
        format!("the {} in {} leads to no solution", puzzle.symbol(wrong.value), puzzle.cell_name(wrong.cell));
    let problem = Problem::new(Code::WrongAnswer, message).at(wrong.span, "the first wrong cell");
    Ok(Some(
        problem
            .help("it breaks no rule yet; take it out, with whatever followed from it")
            .locate(&attempt.origin.source),
    ))
}
