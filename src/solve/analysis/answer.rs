//! Marks a person's grid, without giving the solution away.

use std::collections::BTreeSet;

use super::Entries;
use super::surface::{fails_at_once, repeats};
use crate::engine::{Budget, Order, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Clue, Given};
use crate::language::written::broken_scopes;
use crate::model::{SIDE_STEPS, Var, Variable};
use crate::solve::Solver;
use crate::solve::compile::{compile_parts, first_domains, give, unrepeated};
use crate::text::diagnostic::{Code, Diagnostic, Problem, listed};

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

/// The result of [`Puzzle::mark`](crate::Puzzle::mark).
#[derive(Clone, Debug)]
pub struct Marking {
    standing: Standing,
    mistakes: Vec<Diagnostic>,
    culprits: Vec<Vec<Variable>>,
}

struct Mistake {
    report: Diagnostic,
    culprits: Vec<Var>,
}

impl Mistake {
    fn new(report: Diagnostic, culprits: &[Given]) -> Self {
        Self { report, culprits: culprits.iter().map(|given| given.cell).collect() }
    }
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

    /// For each mistake, every variable whose entry breaks that rule. Its report shows only the first breach.
    pub fn culprits(&self) -> &[Vec<Variable>] {
        &self.culprits
    }
}

impl Marking {
    pub(crate) fn new(puzzle: &CheckedPuzzle, attempt: &CheckedPuzzle, budget: &mut Budget) -> Result<Self, Stopped> {
        let so_far = Entries::of_attempt(attempt, puzzle, false);
        if !attempt.origin.answered.iter().any(|answered| answered.is_undrawn) {
            return Self::of_entries(puzzle, attempt, &so_far, budget);
        }
        let finished = Entries::of_attempt(attempt, puzzle, true);
        let as_finished = Self::of_entries(puzzle, attempt, &finished, budget)?;
        if as_finished.standing == Standing::Correct {
            return Ok(as_finished);
        }
        // Lines that are all that the kind asks for, such as a closed loop, or that meet every clue, are meant as the whole answer.
        let marking = Self::of_entries(puzzle, attempt, &so_far, budget)?;
        let is_whole = || {
            meets_all(puzzle, &finished, Clue::is_requirement)
                || meets_all(puzzle, &finished, |clue| !clue.cells.is_empty())
        };
        Ok(if marking.standing == Standing::Wrong && is_whole() { as_finished } else { marking })
    }

    fn of_entries(
        puzzle: &CheckedPuzzle,
        attempt: &CheckedPuzzle,
        entries: &Entries,
        budget: &mut Budget,
    ) -> Result<Self, Stopped> {
        let mut mistakes = broken_rules(puzzle, attempt, entries, budget);
        if mistakes.is_empty() {
            mistakes.extend(dead_end(puzzle, attempt, entries, budget)?);
        }
        let is_full = || {
            let stated = Entries::of(puzzle).written;
            let cells: BTreeSet<Var> = stated.iter().chain(&entries.written).map(|it| it.cell).collect();
            let mut vars = entries.fields.iter().flat_map(|&id| puzzle.fields().get(id).vars());
            vars.all(|var| puzzle.is_idle(var) || cells.contains(&var))
        };
        let standing = match mistakes.is_empty() {
            true if is_full() => Standing::Correct,
            true => Standing::Incomplete,
            false => Standing::Wrong,
        };
        let variables = |it: &Mistake| it.culprits.iter().map(|&var| puzzle.fields().variable(var)).collect();
        let culprits = mistakes.iter().map(variables).collect();
        Ok(Self { standing, mistakes: mistakes.into_iter().map(|it| it.report).collect(), culprits })
    }
}

/// False if no clue is chosen.
fn meets_all(puzzle: &CheckedPuzzle, entries: &Entries, is_chosen: fn(&Clue) -> bool) -> bool {
    let mut domains = first_domains(puzzle);
    entries.written.iter().for_each(|given| give(given, puzzle, &mut domains));
    let mut clues = puzzle.clues.iter().filter(|clue| is_chosen(clue)).peekable();
    clues.peek().is_some() && clues.all(|clue| broken_scopes(clue, puzzle, &domains).is_empty())
}

fn broken_rules(
    puzzle: &CheckedPuzzle,
    attempt: &CheckedPuzzle,
    entries: &Entries,
    budget: &mut Budget,
) -> Vec<Mistake> {
    let in_attempt = |problem: Problem| problem.locate(&attempt.origin.source);
    if attempt.values != puzzle.values || (attempt.size(), attempt.columns()) != (puzzle.size(), puzzle.columns()) {
        let problem = Problem::new(Code::WrongAnswer, "this grid has another size or other values than the puzzle");
        return vec![Mistake::new(in_attempt(problem.at(attempt.origin.start, "the answer")), &[])];
    }
    let marked = entries.written.iter().map(|it| (it.cell, it.span));
    if let Some((hole, span)) =
        marked.chain(entries.marks.iter().map(|it| (it.cell, it.span))).find(|it| puzzle.is_hole(it.0))
    {
        let message = format!("the answer fills {}, which is a hole", puzzle.cell_name(hole));
        return vec![Mistake::new(
            in_attempt(Problem::new(Code::WrongAnswer, message).at(span, "this should be `x`")),
            &[],
        )];
    }
    let written = &entries.written;
    let (mut filled, mut mistakes) = (written.to_vec(), Vec::new());
    let mut grid = vec![None; puzzle.var_count()];
    written.iter().for_each(|&given| grid[given.cell] = Some(given));
    for given in &puzzle.givens {
        match grid[given.cell].map(|it| it.value) {
            None => filled.push(Given { span: Default::default(), ..*given }),
            Some(value) if value == given.value => {}
            Some(value) => {
                let message = format!(
                    "the answer has {} in {}, where the puzzle gives another value",
                    puzzle.symbol(value),
                    puzzle.cell_name(given.cell)
                );
                let problem = Problem::new(Code::WrongAnswer, message).at(given.span, "the given");
                mistakes.push(Mistake::new(problem.locate(&puzzle.origin.source), &[*given]));
            }
        }
    }
    let on_grid: Vec<Given> = filled.iter().copied().filter(|given| puzzle.is_on_grid(given.cell)).collect();
    for (earlier, later, house) in repeats(puzzle, &on_grid) {
        let [first, second] = [earlier, later].map(|given| puzzle.cell_name(given.cell));
        let message = format!("{house} has {} twice, in {first} and {second}", puzzle.symbol(later.value));
        let problem = Problem::new(Code::WrongAnswer, message).at(earlier.span, first).at(later.span, second);
        mistakes.push(Mistake::new(in_attempt(problem), &[*earlier, *later]));
    }
    filled.iter().for_each(|&given| grid[given.cell] = Some(given));
    let mut domains = first_domains(puzzle);
    filled.iter().for_each(|given| give(given, puzzle, &mut domains));
    let broken = unrepeated(&puzzle.clues).filter_map(|clue| {
        let blames = broken_scopes(clue, puzzle, &domains);
        let is_blamed_whole = !clue.has_terms() && !clue.cells.is_empty();
        let mut breaches = if is_blamed_whole { Vec::new() } else { repeats_in(&clue.groups(puzzle), &grid) };
        breaches.extend(blames.iter().map(|it| written_in(&it.vars, &grid)).filter(|cells| !cells.is_empty()));
        if breaches.is_empty() {
            breaches = match clue.has_terms() {
                true => against_terms(clue, puzzle, &grid, budget).into_iter().collect(),
                false => against_plain(clue, puzzle, &grid, budget),
            };
        }
        let problem = broken_clue(clue, puzzle, attempt, breaches.first()?, blames.first().and_then(|it| it.fault));
        Some(Mistake::new(problem.locate(&puzzle.origin.source), &breaches.concat()))
    });
    mistakes.extend(broken.take(MAX_MISTAKES));
    mistakes.truncate(MAX_MISTAKES);
    mistakes
}

/// What is written in some variables, in reading order. `grid` has each cell's value, if it has one.
fn written_in(vars: &[Var], grid: &[Option<Given>]) -> Vec<Given> {
    let vars: BTreeSet<Var> = vars.iter().copied().collect();
    vars.into_iter().filter_map(|var| *grid.get(var)?).collect()
}

/// Each two cells of one of the groups that hold the same value.
fn repeats_in(groups: &[Vec<Var>], grid: &[Option<Given>]) -> Vec<Vec<Given>> {
    let repeats = |cells: Vec<Given>| -> Vec<Vec<Given>> {
        let with_earlier =
            |(index, &b): (usize, &Given)| cells[..index].iter().find(|a| a.value == b.value).map(|&a| vec![a, b]);
        cells.iter().enumerate().filter_map(with_earlier).collect()
    };
    groups.iter().map(|group| written_in(group, grid)).flat_map(repeats).collect()
}

/// Whether the clue, and no house, is what rules these values out.
fn is_to_blame(clue: &Clue, puzzle: &CheckedPuzzle, cells: &[Given], budget: &mut Budget) -> bool {
    !cells.is_empty() && fails_at_once(puzzle, cells, Some(clue), budget) && !fails_at_once(puzzle, cells, None, budget)
}

/// Each set of values that breaks a clue of a built-in rule, and not by a repeat.
fn against_plain(clue: &Clue, puzzle: &CheckedPuzzle, grid: &[Option<Given>], budget: &mut Budget) -> Vec<Vec<Given>> {
    const MAX_PAIRS: usize = 32;
    if !clue.cells.is_empty() {
        let cells = written_in(&clue.cells, grid);
        return if is_to_blame(clue, puzzle, &cells, budget) { vec![cells] } else { Vec::new() };
    }
    // A rule on the whole grid is broken by two cells that hold one value or lie side by side.
    let mut fails = |cells: &[Given]| fails_at_once(puzzle, cells, Some(clue), budget);
    if !clue.groups(puzzle).is_empty() || !fails(&grid.iter().flatten().copied().collect::<Vec<_>>()) {
        return Vec::new();
    }
    let pairs = puzzle.layout.pairs(&SIDE_STEPS).into_iter().map(|pair| written_in(&pair, grid));
    let is_breach = |pair: &Vec<Given>| matches!(pair[..], [a, b] if (a.value != b.value || !puzzle.layout.has_houses) && fails(pair));
    pairs.filter(is_breach).take(MAX_PAIRS).collect()
}

/// The fewest values that break a written rule, where none of its conditions is plainly false yet.
fn against_terms(
    clue: &Clue,
    puzzle: &CheckedPuzzle,
    grid: &[Option<Given>],
    budget: &mut Budget,
) -> Option<Vec<Given>> {
    const MAX_BLAMED_CELLS: usize = 64;
    let mut cells = written_in(&clue.scope(puzzle), grid);
    (cells.len() <= MAX_BLAMED_CELLS && is_to_blame(clue, puzzle, &cells, budget)).then_some(())?;
    for index in (0..cells.len()).rev() {
        let cell = cells.remove(index);
        if cells.is_empty() || !fails_at_once(puzzle, &cells, Some(clue), budget) {
            cells.insert(index, cell);
        }
    }
    Some(cells)
}

/// "5 in r1c1", with any `article` before it, or "r1c1 being shaded".
fn holding(given: &Given, puzzle: &CheckedPuzzle, article: &str) -> String {
    match (puzzle.word_of(given.cell, given.value), puzzle.var_name(given.cell)) {
        (word, place) if word == puzzle.symbol_of(given.cell, given.value) => format!("{article}{word} in {place}"),
        (word, place) => format!("{place} being {word}"),
    }
}

/// A rule on the whole grid has no place of its own, so its report also marks the answer.
fn broken_clue(
    clue: &Clue,
    puzzle: &CheckedPuzzle,
    attempt: &CheckedPuzzle,
    involved: &[Given],
    fault: Option<&str>,
) -> Problem {
    const MAX_MARKS: usize = 12;
    let name = if clue.is_familiar() || !clue.rule.is_own() { clue.description() } else { clue.printed_name(puzzle) };
    let problem = Problem::new(Code::WrongAnswer, format!("the answer breaks {name}"));
    let label = match fault {
        Some(fault) => format!("{fault}: {}", listed(involved.iter().map(|it| puzzle.var_name(it.cell)), "and")),
        None => format!("not met by {}", listed(involved.iter().map(|it| holding(it, puzzle, "")), "and")),
    };
    let problem = problem.at(clue.span, label).help(clue.explanation(puzzle));
    involved.iter().filter(|_| clue.cells.is_empty()).take(MAX_MARKS).fold(problem, |problem, given| {
        problem.at_in(Some(attempt.origin.source.clone()), given.span, puzzle.var_name(given.cell))
    })
}

/// For a grid that breaks no rule yet: the first value, or else marks, that no solution shares with those before it.
fn dead_end(
    puzzle: &CheckedPuzzle,
    attempt: &CheckedPuzzle,
    entries: &Entries,
    budget: &mut Budget,
) -> Result<Option<Mistake>, Stopped> {
    // What is written is compiled as givens, which settles much more than to assume it would.
    let givens = || puzzle.givens.iter().chain(&entries.written);
    let model = |effort, deadline| compile_parts(puzzle, givens(), puzzle.clues.iter(), effort, deadline);
    let mut solver = Solver::with_model(puzzle, Order::Any, model);
    solver.start_over(entries.marks.iter().map(|marks| (marks.cell, marks.values)));
    if solver.advance(budget)? {
        return Ok(None);
    }
    let mut solver = Solver::new(puzzle);
    let written = entries.written.iter().map(|given| puzzle.fields().literal(given.cell, given.value));
    let written = written.map(|literal| (literal.var, literal.values));
    let claims: Vec<_> = written.chain(entries.marks.iter().map(|marks| (marks.cell, marks.values))).collect();
    let mut extends = |count: usize| {
        solver.start_over(claims[..count].iter().copied());
        solver.advance(budget)
    };
    let (mut good, mut bad) = (0, claims.len());
    if !extends(0)? {
        let problem = Problem::new(Code::WrongAnswer, "no answer can be right, for the puzzle has no solution");
        return Ok(Some(Mistake::new(
            problem.at(puzzle.origin.start, "this puzzle").locate(&puzzle.origin.source),
            &[],
        )));
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        *(if extends(middle)? { &mut good } else { &mut bad }) = middle;
    }
    let problem = match entries.written.get(good) {
        Some(wrong) => {
            let entry = holding(wrong, puzzle, "the ");
            Problem::new(Code::WrongAnswer, format!("{entry} leads to no solution"))
                .at(wrong.span, "the first wrong cell")
                .help("it breaks no rule yet; take it out, with whatever followed from it")
        }
        None => {
            let wrong = entries.marks[good - entries.written.len()];
            let cell = puzzle.var_name(wrong.cell);
            Problem::new(Code::WrongAnswer, format!("the pencil marks in {cell} leave out a value that it needs"))
                .at(wrong.span, "none of these leads to a solution")
                .help("a mark was wrongly removed; put back this cell's marks, and look again")
        }
    };
    Ok(Some(Mistake {
        report: problem.locate(&attempt.origin.source),
        culprits: vec![puzzle.fields().unpaged(claims[good].0)],
    }))
}
