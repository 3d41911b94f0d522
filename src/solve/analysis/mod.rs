//! Why a puzzle has no solution or several, and what else search can tell a setter.

mod ambiguity;
mod answer;
mod candidates;
mod changes;
mod clash;
mod combinations;
mod entries;
mod imported;
mod keyword_rewordings;
mod misplacings;
mod parts;
pub mod readers;
mod redundancy;
mod repair_report;
mod repairs;
mod rewordings;
mod suggestion;
mod surface;
mod vicinity;

pub use answer::{Marking, Standing};
pub use candidates::Candidates;
pub(crate) use candidates::{candidates, differing};
pub(crate) use combinations::combinations;
pub(crate) use entries::Entries;
pub use redundancy::Redundancy;
pub use repair_report::Repair;
pub(crate) use surface::surface_reasons;

use crate::engine::{Budget, Limits, Stopped};
use crate::language::puzzle::CheckedPuzzle;
use crate::model::{Var, Variable};
use crate::solve::{Solver, Verdict};
use crate::text::diagnostic::Diagnostic;

/// A verdict, and the reasons for it.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    verdict: Verdict,
    diagnostics: Vec<Diagnostic>,
    repairs: Vec<Repair>,
    open_cells: Vec<(usize, usize)>,
    suggested_givens: Vec<((usize, usize), i64)>,
    open_variables: Vec<Variable>,
    suggested_values: Vec<(Variable, i64)>,
    suggested_clue: Option<String>,
    is_complete: bool,
}

impl Diagnosis {
    /// Whether there is no solution, one, or several.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The reasons as reports, the plainest first. There are none for a puzzle with one solution.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// For no solution: changes that give one, the likeliest first. A clue may have several as likely.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// For several solutions: the cells of the main grid in which they differ, as row and column from 0.
    pub fn open_cells(&self) -> &[(usize, usize)] {
        &self.open_cells
    }

    /// Those of the [`suggested_values`](Self::suggested_values) that are in the main grid.
    pub fn suggested_givens(&self) -> &[((usize, usize), i64)] {
        &self.suggested_givens
    }

    /// For several solutions: the variables in which they differ, in every field.
    pub fn open_variables(&self) -> &[Variable] {
        &self.open_variables
    }

    /// For several solutions: variables and values that, given together, leave just one.
    pub fn suggested_values(&self) -> &[(Variable, i64)] {
        &self.suggested_values
    }

    /// With several solutions: a line for a clue of the puzzle's own rules that rules out some, and if it can, all but one.
    pub fn suggested_clue(&self) -> Option<&str> {
        self.suggested_clue.as_deref()
    }

    /// False if the budget ran out. What is listed is still true, but there may be more.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

pub(crate) fn diagnose(puzzle: &CheckedPuzzle, limits: Limits) -> Result<Diagnosis, Stopped> {
    let mut budget = limits.budget();
    let verdict = Solver::new(puzzle).verdict(&mut budget)?;
    Ok(explain(puzzle, verdict, &mut budget))
}

pub(crate) fn explain(puzzle: &CheckedPuzzle, verdict: Verdict, budget: &mut Budget) -> Diagnosis {
    let (diagnostics, repairs, open_cells, suggested_givens, open_variables, suggested_values) = Default::default();
    let mut diagnosis = Diagnosis {
        verdict,
        diagnostics,
        repairs,
        open_cells,
        suggested_givens,
        open_variables,
        suggested_values,
        suggested_clue: None,
        is_complete: true,
    };
    let mut problems = Vec::new();
    match &diagnosis.verdict {
        Verdict::Unique(_) => {}
        Verdict::None => {
            problems = surface_reasons(puzzle, budget);
            let found = budget.lend(allowance(puzzle), |budget| repairs::find(puzzle, budget));
            problems.extend(found.problem(puzzle));
            (diagnosis.repairs, diagnosis.is_complete) = (found.repairs(puzzle), found.is_complete);
            if problems.is_empty() {
                let clash = budget.lend(allowance(puzzle), |budget| clash::find(puzzle, budget));
                problems.push(clash.problem(puzzle, diagnosis.is_complete));
                diagnosis.is_complete &= clash.is_minimal;
            }
        }
        Verdict::Multiple(first, second) => {
            let found = budget.lend(allowance(puzzle), |budget| ambiguity::find(puzzle, [first, second], budget));
            let position = |cell: usize| puzzle.layout.position(cell);
            let is_cell = |var: &&usize| puzzle.is_on_grid(**var);
            problems.push(found.problem(puzzle));
            diagnosis.open_cells = found.open.iter().filter(is_cell).copied().map(position).collect();
            diagnosis.suggested_givens =
                found.givens.iter().filter(is_cell).map(|&it| (position(it), found.goal.value(it))).collect();
            let variable = |var: Var| puzzle.fields().variable(var);
            diagnosis.open_variables = found.open.iter().map(|&var| variable(var)).collect();
            diagnosis.suggested_values =
                found.givens.iter().map(|&var| (variable(var), found.goal.value(var))).collect();
            diagnosis.suggested_clue = found.suggestion.as_ref().map(|it| it.clue.text(&puzzle.layout));
            diagnosis.is_complete = found.is_complete;
        }
    }
    diagnosis.diagnostics = problems.into_iter().map(|problem| problem.locate(&puzzle.origin.source)).collect();
    diagnosis
}

/// The guesses that one explanation may take. Counting them, not seconds, keeps reports the same on every machine.
fn allowance(puzzle: &CheckedPuzzle) -> u64 {
    const FOR_9X9: u64 = 200_000;
    // A large board takes many searches, though each is easy.
    const SEARCHES_ON_A_BOARD: u64 = 2000;
    let set_up = if puzzle.layout.has_houses { 0 } else { SEARCHES_ON_A_BOARD * parts::model_cost(puzzle) };
    set_up + FOR_9X9 * 9 / puzzle.size().max(puzzle.columns()).max(9) as u64
}

#[cfg(test)]
mod tests;
