//! How far a sketch is from a puzzle that logic of the wanted grade finishes.

use super::Setter;
use crate::engine::Budget;
use crate::language::puzzle::CheckedPuzzle;
use crate::logic::generate::sieve::{Sieve, Stock, most_guesses};
use crate::logic::{Grade, Purpose, Sheet};
use crate::model::{Var, set};
use crate::solve::{Solver, Verdict};

/// Past so many, solutions are not counted.
const MAX_RIVALS: usize = 400;

/// `marks` counts the candidates that logic leaves.
pub enum Outlook {
    Ambiguous { differing: Vec<Var>, solutions: usize, marks: usize },
    Stuck { open: Vec<Var>, marks: usize },
    Finished { grade: Grade, resistance: Resistance, has_supposed: bool },
}

/// The candidates that are left by the moves that suppose nothing, and by the easy ones; and the effort of all the moves.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Resistance {
    to_direct_moves: usize,
    to_easy_moves: usize,
    effort: usize,
}

impl Outlook {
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
            (Self::Finished { grade, resistance, .. }, Self::Finished { grade: other, resistance: before, .. }) => {
                (grade, resistance) >= (other, before)
            }
            (Self::Finished { .. }, _) | (_, Self::Ambiguous { .. }) => true,
            _ => false,
        }
    }

    fn finished(sheet: &Sheet, resistance: Resistance) -> Self {
        let resistance = Resistance { effort: sheet.effort(), ..resistance };
        Self::Finished { grade: sheet.hardest_grade(), resistance, has_supposed: sheet.has_supposed() }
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
    /// That of a stock with only some of its batches. Solutions are counted only as far as a comparison with `to_beat` needs.
    pub(super) fn outlook_with(
        &mut self,
        batches: &[usize],
        stock: &Stock,
        sieve: &mut Sieve,
        to_beat: Option<&Outlook>,
    ) -> Option<Outlook> {
        let part = if batches.len() < stock.batches().len() { Some(stock.with_only(batches)?) } else { None };
        let puzzle = part.as_ref().unwrap_or(&stock.whole);
        match sieve.sheet_with(batches) {
            Some(sheet) => self.outlook_on(sheet, puzzle, to_beat),
            None => match Sheet::new(puzzle, Purpose::Grading, self.deadline) {
                Ok(mut sheet) => self.outlook_on(&mut sheet, puzzle, to_beat),
                Err(_) => self.outlook(puzzle, None, to_beat),
            },
        }
    }

    /// Among easy sketches, only the effort shows the way to a harder one, so it is then counted in full.
    fn outlook_on(&mut self, sheet: &mut Sheet, puzzle: &CheckedPuzzle, to_beat: Option<&Outlook>) -> Option<Outlook> {
        sheet.counts_every_step = self.commission.grade > Some(Grade::Easy);
        let outlook = self.outlook(puzzle, Some(sheet), to_beat);
        sheet.counts_every_step = false;
        outlook
    }

    /// With too many values there is no sheet, and only a search can judge it.
    fn outlook(
        &mut self,
        puzzle: &CheckedPuzzle,
        mut sheet: Option<&mut Sheet>,
        to_beat: Option<&Outlook>,
    ) -> Option<Outlook> {
        let (grade, mut resistance, is_done) =
            (self.commission.grade, Resistance::default(), |it: &Sheet| it.is_full());
        let mut budget = self.budget(most_guesses(grade));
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
        let (mut solver, marks) = (Solver::new(puzzle), sheet.as_deref().map_or(0, spare_marks));
        sheet
            .iter()
            .for_each(|sheet| solver.start_over(sheet.domains()[..puzzle.answer_count()].iter().copied().enumerate()));
        match (solver.verdict(&mut budget), grade.zip(sheet)) {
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
            (Ok(_), None) => Some(Outlook::Finished { grade: Grade::Diabolical, resistance, has_supposed: true }),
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
