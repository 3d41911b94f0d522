//! How far a sketch is from a puzzle that logic of the wanted grade finishes.

use super::{Setter, Sketch, assembled, is_solved_by};
use crate::engine::Budget;
use crate::language::puzzle::CheckedPuzzle;
use crate::logic::{Grade, Purpose, Sheet};
use crate::model::{Var, set};
use crate::solve::{Solver, Verdict};

/// Logic only finishes what a short search can.
const MAX_GUESSES_WITH_A_GRADE: u64 = 600;
const MAX_GUESSES: u64 = 200_000;

/// Past so many, solutions are not counted.
const MAX_RIVALS: usize = 400;

/// `marks` counts the candidates that logic leaves.
pub enum Outlook {
    Ambiguous { differing: Vec<Var>, solutions: usize, marks: usize },
    Stuck { open: Vec<Var>, marks: usize },
    Finished { grade: Grade, resistance: Resistance },
}

/// The candidates that are left by the moves that suppose nothing, and by the easy ones; and the effort of all the moves.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Resistance {
    to_direct_moves: usize,
    to_easy_moves: usize,
    effort: usize,
}

impl Outlook {
    pub fn is_finished(&self) -> bool {
        matches!(self, Self::Finished { .. })
    }

    /// Where a change is likeliest to help. With none, anywhere is.
    pub fn trouble(&self) -> &[Var] {
        match self {
            Self::Ambiguous { differing: vars, .. } | Self::Stuck { open: vars, .. } => vars,
            Self::Finished { .. } => &[],
        }
    }

    /// A harder puzzle is better, as long as it is finished.
    pub fn is_as_good_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ambiguous { solutions, marks, .. }, Self::Ambiguous { solutions: others, marks: before, .. }) => {
                (marks, solutions) <= (before, others)
            }
            (Self::Stuck { marks, .. }, Self::Stuck { marks: before, .. }) => marks <= before,
            (Self::Finished { grade, resistance }, Self::Finished { grade: other, resistance: before }) => {
                (grade, resistance) >= (other, before)
            }
            (Self::Finished { .. }, _) | (_, Self::Ambiguous { .. }) => true,
            _ => false,
        }
    }

    fn finished(sheet: &Sheet, resistance: Resistance) -> Self {
        Self::Finished { grade: sheet.hardest_grade(), resistance: Resistance { effort: sheet.effort(), ..resistance } }
    }

    fn stuck(sheet: &Sheet, puzzle: &CheckedPuzzle) -> Self {
        let open = (0..puzzle.answer_count()).filter(|&var| !set::is_single(sheet.domains()[var])).collect();
        Self::Stuck { open, marks: spare_marks(sheet) }
    }
}

fn spare_marks(sheet: &Sheet) -> usize {
    sheet.domains().iter().map(|&values| set::count(values).saturating_sub(1)).sum()
}

impl Setter<'_> {
    /// `None` if its own solution breaks it.
    pub(super) fn judge(&mut self, sketch: &Sketch, to_beat: Option<&Outlook>) -> Option<Outlook> {
        let puzzle = assembled(&sketch.frame.base, &sketch.additions)?;
        is_solved_by(&puzzle, &sketch.solution).then(|| self.outlook(&puzzle, to_beat))?
    }

    /// Whether logic of the grade still finishes a puzzle that it finished with some further clues on `vars`. Once those
    /// are settled the clues have no more to say, and the rest is known to follow.
    pub(super) fn can_do_without(&mut self, puzzle: &CheckedPuzzle, vars: &[Var]) -> bool {
        let is_done = |sheet: &Sheet| sheet.is_full() || vars.iter().all(|&var| set::is_single(sheet.domains()[var]));
        self.outlook_until(puzzle, None, is_done).is_some_and(|outlook| outlook.is_finished())
    }

    /// Solutions are counted only as far as a comparison with `to_beat` needs.
    pub(super) fn outlook(&mut self, puzzle: &CheckedPuzzle, to_beat: Option<&Outlook>) -> Option<Outlook> {
        self.outlook_until(puzzle, to_beat, |sheet| sheet.is_full())
    }

    fn outlook_until(
        &mut self,
        puzzle: &CheckedPuzzle,
        to_beat: Option<&Outlook>,
        is_done: impl Fn(&Sheet) -> bool + Copy,
    ) -> Option<Outlook> {
        let grade = self.commission.grade;
        // With too many values there are no steps, and only a search can judge it.
        let (mut sheet, mut resistance) =
            (Sheet::new(puzzle, Purpose::Grading, self.deadline).ok(), Resistance::default());
        let mut budget = self.budget(if grade.is_some() { MAX_GUESSES_WITH_A_GRADE } else { MAX_GUESSES });
        if let Some(sheet) = &mut sheet {
            sheet.work_until(Grade::Easy, is_done);
            resistance.to_easy_moves = spare_marks(sheet);
            if grade > Some(Grade::Easy) {
                sheet.work_directly(is_done);
                resistance.to_direct_moves = spare_marks(sheet);
            }
            if is_done(sheet) {
                return Some(Outlook::finished(sheet, resistance));
            } else if grade == Some(Grade::Easy) && self.recipe.draft.is_none() {
                return Some(Outlook::stuck(sheet, puzzle));
            }
        }
        let (mut solver, marks) = (Solver::new(puzzle), sheet.as_ref().map_or(0, spare_marks));
        sheet
            .iter()
            .for_each(|sheet| solver.start_over(sheet.domains()[..puzzle.answer_count()].iter().copied().enumerate()));
        match (solver.verdict(&mut budget), grade.zip(sheet.as_mut())) {
            (Ok(Verdict::None), _) => None,
            (Ok(Verdict::Multiple(a, b)), _) => {
                let differing = (0..puzzle.answer_count()).filter(|&var| a.domain(var) != b.domain(var)).collect();
                let most = match to_beat {
                    _ if self.recipe.has_spare_clues() => 0,
                    Some(&Outlook::Ambiguous { marks: before, .. }) if marks < before => MAX_RIVALS,
                    Some(&Outlook::Ambiguous { marks: before, solutions, .. }) if marks == before => {
                        MAX_RIVALS.min(solutions + 1)
                    }
                    Some(_) => 0,
                    None => MAX_RIVALS,
                };
                let mut budget = Budget::of_guesses(4 * MAX_RIVALS as u64, self.deadline);
                let solutions = (0..most).find(|_| solver.advance(&mut budget) == Ok(false)).unwrap_or(most);
                Some(Outlook::Ambiguous { differing, solutions, marks })
            }
            (Ok(_), None) => Some(Outlook::Finished { grade: Grade::Diabolical, resistance }),
            (Ok(_), Some((grade, sheet))) => Some(match sheet.work_until(grade, is_done) {
                true => Outlook::finished(sheet, resistance),
                false => Outlook::stuck(sheet, puzzle),
            }),
            (Err(_), _) => {
                Some(Outlook::Stuck { open: Vec::new(), marks: usize::MAX }).filter(|_| self.recipe.has_spare_clues())
            }
        }
    }
}
