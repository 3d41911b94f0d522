//! Where a puzzle's solutions differ, and which givens would leave just one.

use std::collections::BTreeSet;

use super::candidates::gather;
use super::suggestion::{self, Suggestion};
use crate::engine::Budget;
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::model::{ELSEWHERE, Sites, Var, set};
use crate::solve::{Solver, lowest};
use crate::text::diagnostic::{Code, Problem, listed, plural};

pub struct Ambiguity {
    /// The variables of the answer that differ, ascending.
    pub open: Vec<Var>,
    /// The variables to give, with their values in `goal`.
    pub givens: Vec<Var>,
    pub goal: Solution,
    pub suggestion: Option<Suggestion>,
    pub is_complete: bool,
}

pub fn find(puzzle: &CheckedPuzzle, known: [&Solution; 2], budget: &mut Budget) -> Ambiguity {
    let share = super::allowance(puzzle) / 3;
    let cells = 0..puzzle.answer_count();
    let mut sets: Vec<u64> = cells.clone().map(|cell| known[0].domain(cell) | known[1].domain(cell)).collect();
    let mut solver = Solver::new(puzzle);
    let knows_all_open = budget.lend(share, |budget| gather(&mut solver, &mut sets, true, budget)).is_ok();
    let open: Vec<Var> = cells.clone().filter(|&cell| !set::is_single(sets[cell])).collect();
    // Aiming at the lowest solution keeps the advice the same whatever the search finds first.
    let goal = budget.lend(share, |budget| lowest(puzzle, budget)).ok().flatten().unwrap_or_else(|| known[0].clone());
    let given_grid = puzzle.given_grid();
    let mut givens = if knows_all_open {
        open.clone()
    } else {
        cells.filter(|&it| !puzzle.is_idle(it) && given_grid.get(it).is_none_or(Option::is_none)).collect()
    };
    let fields = puzzle.fields();
    if let Some(pages) = fields.pages() {
        // A cell is given by the page that holds its value.
        let gives_a_cell = |var: Var, cell: Var| goal.domain(var) != ELSEWHERE && given_grid[cell].is_none();
        givens.retain(|&var| pages.cell_of(var).map_or(!puzzle.is_on_grid(var), |cell| gives_a_cell(var, cell)));
    }
    let mut is_complete = knows_all_open;
    for index in (0..givens.len()).rev() {
        if budget.is_spent() {
            is_complete = false;
            break;
        }
        let cell = givens.remove(index);
        let value_of = |cell: Var| goal.domain(cell);
        solver.start_over(givens.iter().map(|&other| (other, value_of(other))).chain([(cell, !value_of(cell))]));
        budget.guesses += givens.len() as u64 / 16;
        let is_needed = budget.lend(share / 8, |budget| solver.advance(budget));
        if is_needed != Ok(false) {
            givens.insert(index, cell);
            is_complete &= is_needed.is_ok();
        }
    }
    let unpaged = |vars: Vec<Var>| Vec::from_iter(BTreeSet::from_iter(vars.into_iter().map(|var| fields.unpaged(var))));
    let (open, rival) = (unpaged(open), known[usize::from(*known[0] == goal)]);
    let suggestion = suggestion::find(puzzle, [&goal, rival], &open, budget);
    Ambiguity { open, givens: unpaged(givens), goal, suggestion, is_complete }
}

impl Ambiguity {
    pub fn problem(&self, puzzle: &CheckedPuzzle) -> Problem {
        let extent = if self.is_complete { "" } else { "at least " };
        let message = format!("several solutions, which differ in {extent}{}", self.differences(puzzle));
        let given =
            |&cell: &Var| format!("{} in {}", puzzle.symbol_of(cell, self.goal.index(cell)), puzzle.var_name(cell));
        let mut notes: Vec<String> = self.likely_cause(puzzle).into_iter().collect();
        let statement = |&var: &Var| puzzle.statement_giving(var, self.goal.value(var));
        let statements: Vec<String> = self.givens.iter().map(statement).collect();
        let addition =
            crate::language::syntax::addition(puzzle, &statements.join("\n")).filter(|_| !statements.is_empty());
        let how = addition.as_ref().map(|_| format!(", as in `{}`", statements[0])).unwrap_or_default();
        notes.push(format!("to leave just one, give {}{how}", listed(self.givens.iter().map(given), "and")));
        notes.extend(self.suggestion.iter().map(|Suggestion { clue, leaves_one }| {
            let effect = if *leaves_one { "also leaves just one" } else { "would rule some out" };
            format!("the clue `{}` {effect}", clue.text(&puzzle.layout))
        }));
        let mut problem = Problem::new(Code::SeveralSolutions, message);
        problem = addition.into_iter().fold(problem, |problem, splice| problem.offer(splice.span, splice.text));
        let is_touched =
            |clue: &&crate::language::puzzle::Clue| clue.cells.iter().any(|cell| self.open.binary_search(cell).is_ok());
        let touched: Vec<_> = puzzle.clues.iter().filter(is_touched).take(5).collect();
        problem = match touched.len() {
            1..=4 => touched
                .iter()
                .fold(problem, |problem, clue| problem.at(clue.head, "this can be met in more than one way")),
            _ => problem.at(puzzle.origin.start, "in this puzzle"),
        };
        problem.help(notes.join("\n"))
    }

    /// "2 cells, 3 cells of `shade` and `total`".
    fn differences(&self, puzzle: &CheckedPuzzle) -> String {
        let phrase = |vars: &[Var]| match puzzle.field_of(vars[0]) {
            field if field.is_grid() => plural(vars.len(), "cell"),
            field if field.is_layer() => format!("{} of `{}`", plural(vars.len(), "cell"), field.name()),
            field if field.sites == Sites::Borders => plural(vars.len(), "border"),
            field if field.sites.is_found() => plural(vars.len(), field.name().trim_end_matches('s')),
            field => format!("`{}`", field.name()),
        };
        listed(self.open.chunk_by(|&a, &b| puzzle.field_of(a).id == puzzle.field_of(b).id).map(phrase), "and")
    }

    fn likely_cause(&self, puzzle: &CheckedPuzzle) -> Option<String> {
        const FEWEST_9X9_GIVENS: usize = 17;
        if !puzzle.layout.has_houses || !puzzle.declared.is_empty() {
            return None;
        }
        let mut is_covered: Vec<bool> = puzzle.given_grid().iter().map(Option::is_some).collect();
        let cages = puzzle.clues.iter().filter(|clue| clue.rule.is_cage());
        cages.clone().flat_map(|clue| &clue.cells).for_each(|&cell| is_covered[cell] = true);
        let loose: Vec<Var> = puzzle.layout.places().filter(|&cell| !is_covered[cell]).collect();
        let is_given = |value: usize| puzzle.givens.iter().any(|given| given.value == value);
        let absent: Vec<String> = (0..puzzle.size()).filter(|&it| !is_given(it)).map(|it| puzzle.symbol(it)).collect();
        if cages.count() > 0 && loose.iter().any(|cell| self.open.contains(cell)) && 2 * loose.len() <= is_covered.len()
        {
            Some(format!(
                "a cage may be missing: none covers {}",
                listed(loose.iter().map(|&it| puzzle.cell_name(it)), "or")
            ))
        } else if puzzle.is_plain_sudoku() && puzzle.size() == 9 && puzzle.givens.len() < FEWEST_9X9_GIVENS {
            Some(format!(
                "a 9x9 Sudoku needs at least {FEWEST_9X9_GIVENS} givens, and this has {}",
                puzzle.givens.len()
            ))
        } else if puzzle.clues.is_empty() && absent.len() > 1 {
            Some(format!("{} are never given, so they can trade places", listed(absent, "and")))
        } else {
            (self.open.len() == 4).then(|| "the four cells form a rectangle whose two values can trade places".into())
        }
    }
}
