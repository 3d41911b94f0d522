//! What a verdict says about the link that the puzzle came from.

use crate::diagnostic::{Code, Diagnostic, Problem};
use crate::engine::Budget;
use crate::puzzle::{Imported, Puzzle, Solution};
use crate::solve::{Solver, Verdict};

impl Puzzle {
    /// The warnings on a link that has `count` solutions or more, of which `shown` is given as the answer.
    pub(crate) fn doubts_of_link(&self, count: usize, shown: Option<&Solution>) -> Vec<Diagnostic> {
        let Some(imported) = &self.origin.imported else { return Vec::new() };
        let problems = [likely_cause(self, imported, count), difference(self, imported, count, shown)];
        problems.into_iter().flatten().map(|problem| problem.locate(&self.origin.source)).collect()
    }

    /// Whether it is a link that a short search shows to have several solutions, so that one alone may mislead.
    pub(crate) fn is_open_link(&self, budget: &mut Budget) -> bool {
        let mut verdict = || budget.lend(super::allowance(self), |budget| Solver::new(self).verdict(budget));
        self.origin.imported.is_some() && matches!(verdict(), Ok(Verdict::Multiple(..)))
    }
}

fn likely_cause(puzzle: &Puzzle, imported: &Imported, count: usize) -> Option<Problem> {
    let verdict = if count == 0 { "no solution" } else { "several solutions" };
    let message = match (imported.is_partial, puzzle.rules()) {
        _ if count == 1 => return None,
        (true, _) => format!("what is left out of this link is the likely cause of {verdict}"),
        (false, Some(_)) => format!("a rule that this link gives only in words is the likely cause of {verdict}"),
        // Setters often post the rules beside the link.
        (false, None) if count == 0 => "this link has no rules text, so its clues may be meant in another sense".into(),
        (false, None) => format!("this link has {verdict} and no rules text, so it may lack a rule that came with it"),
    };
    let problem = Problem::new(Code::LeftOut, message);
    Some(problem.help("`gridwit convert` shows its rules text and each rule that was read; add the rest to that file"))
}

fn difference(puzzle: &Puzzle, imported: &Imported, count: usize, shown: Option<&Solution>) -> Option<Problem> {
    let mut stored = puzzle.layout.cells().filter_map(|cell| Some((cell, (*imported.solution.get(cell)?)?)));
    let message = if count == 0 {
        stored.next().map(|_| "this link stores a solution, but the rules that were read allow none".into())?
    } else {
        let ours = shown?;
        let (cell, number) = stored.find(|&(cell, number)| ours.value(cell) != number)?;
        let (cell, ours) = (puzzle.cell_name(cell), ours.value(cell));
        format!("the solution that this link stores differs: it has {number} at {cell}, where this has {ours}")
    };
    let help = "it may date from before the puzzle's last edit, or rest on a rule that the link does not state";
    Some(Problem::new(Code::StoredSolution, message).help(help))
}
