//! Solving as a person would: always the easiest step there is, and never search.

mod chains;
mod clues;
mod combinations;
mod fish;
pub mod generate;
mod groups;
mod hint;
mod history;
mod houses;
mod naming;
mod narration;
mod networks;
mod patterns;
mod practice;
mod purpose;
mod reason;
mod scratch;
mod sheet;
mod singles;
mod step;
mod sums;
mod tallies;
mod techniques;
mod trim;
mod walk;
mod withholding;
mod wording;

use std::fmt;

pub use hint::Hint;
use history::History;
pub(crate) use practice::Practice;
use purpose::Purpose;
use reason::{Deduction, Grounds, Reason, Removals};
pub(crate) use sheet::Sheet;
pub use step::{Area, Step};
pub(crate) use techniques::TECHNIQUES;
use trim::trim;

use crate::engine::{Deadline, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::model::Set;

/// The rating of a puzzle that the techniques do not finish.
const UNFINISHED: reason::Rating = 105;

/// How hard a puzzle is, from the hardest technique that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// Singles, and what each clue allows by itself.
    Easy,
    /// Locked candidates, a cage's must-have values, and pairs.
    Medium,
    /// Larger subsets, innies and outies, fish and wings.
    Hard,
    /// Short chains that end in a contradiction.
    Expert,
    /// It takes long chains, or the techniques do not finish it.
    Diabolical,
}

impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["easy", "medium", "hard", "expert", "diabolical"][*self as usize])
    }
}

/// The steps that a person could take, as far as the techniques go.
#[derive(Clone, Debug)]
pub struct Walkthrough {
    steps: Vec<Step>,
    grade: Grade,
    rating: f64,
    /// In order of difficulty, each with its number of steps.
    pub(crate) techniques: Vec<(&'static str, usize)>,
    /// How many cells the steps leave open.
    pub(crate) open_count: usize,
    /// Time ran out first, so the grade means nothing.
    pub(crate) is_cut_short: bool,
}

impl Walkthrough {
    /// The steps that the values rest on, each the easiest at its turn.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// [`Grade::Diabolical`] if the steps do not fill the grid, which is so of any puzzle without exactly one solution.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// That of the hardest step, on Sudoku Explainer's scale; 10.5 if the steps do not fill the grid.
    pub fn rating(&self) -> f64 {
        self.rating
    }

    /// The grade alone, which takes less work than a person's order of steps.
    pub(crate) fn grade_of(puzzle: &CheckedPuzzle, deadline: Deadline) -> Result<Grade, Stopped> {
        let sheet = Self::worked(puzzle, None, Grade::Diabolical, deadline)?;
        Some(sheet.grade()).filter(|_| !deadline.has_passed()).ok_or(Stopped)
    }

    /// Holds a puzzle that is known to have this solution to a grade. The error has the candidates that the steps of
    /// that grade leave, unless it is easier or time is up.
    pub(crate) fn check_grade(
        puzzle: &CheckedPuzzle,
        solution: &Solution,
        grade: Grade,
        deadline: Deadline,
    ) -> Result<(), Option<Vec<Set>>> {
        let sheet = Self::worked(puzzle, Some(solution), grade, deadline).map_err(|Stopped| None)?;
        let left = (!sheet.is_full()).then(|| sheet.domains().to_vec());
        if left.is_none() && sheet.hardest_grade() == grade { Ok(()) } else { Err(left) }
    }

    /// A sheet that has got as far as the steps up to a grade would.
    fn worked<'a>(
        puzzle: &'a CheckedPuzzle,
        solution: Option<&Solution>,
        ceiling: Grade,
        deadline: Deadline,
    ) -> Result<Sheet<'a>, Stopped> {
        // On a board, how heavy a supposition is hangs on the order of the steps before it.
        if puzzle.layout.has_houses {
            let mut sheet = Sheet::new(puzzle, Purpose::Grading, deadline)?;
            if sheet.work_until(ceiling.min(Grade::Expert), Sheet::is_full) || ceiling < Grade::Expert {
                return Ok(sheet);
            }
        }
        let mut sheet = Sheet::new(puzzle, Purpose::Walkthrough, deadline)?;
        // Only the easy suppositions are chosen with no regard to the work that true values take.
        solution.filter(|_| ceiling == Grade::Easy).into_iter().for_each(|solution| sheet.foresee(solution));
        sheet.skim(ceiling);
        Ok(sheet)
    }

    /// Without `has_steps`, only the figures are worked out.
    pub(crate) fn new(puzzle: &CheckedPuzzle, has_steps: bool, deadline: Deadline) -> Result<Self, Stopped> {
        Some(Self::so_far(puzzle, has_steps, deadline)?).filter(|it| !it.is_cut_short).ok_or(Stopped)
    }

    /// The same, with the steps that it has once the deadline passes.
    pub(crate) fn so_far(puzzle: &CheckedPuzzle, has_steps: bool, deadline: Deadline) -> Result<Self, Stopped> {
        let mut sheet = Sheet::new(puzzle, Purpose::Walkthrough, deadline)?;
        let start = sheet.checkpoint();
        let moves = sheet.walk();
        let (grade, open_count) = (sheet.grade(), sheet.open_count());
        let hardest = moves.iter().map(walk::Move::rating).max().unwrap_or(TECHNIQUES[0].rating);
        let rating = f64::from(if sheet.is_solved() { hardest } else { UNFINISHED }) / 10.0;
        let is_cut_short = deadline.has_passed();
        if is_cut_short && !has_steps {
            return Err(Stopped);
        }
        sheet.rewind(&start);
        let history = History::of(&moves, &sheet);
        let shown = trim(&moves, None, usize::MAX, &history, &mut sheet).unwrap_or_default();
        // Only the telling shows which moves make one step, or several.
        let is_told = has_steps || sheet.has_written_rules;
        let steps = if is_told { sheet.narrate(&shown) } else { Vec::new() };
        let techniques = match sheet.has_written_rules {
            true => counted(steps.iter().map(Step::technique)),
            false => counted(shown.iter().map(|step| step.made.technique.name)),
        };
        Ok(Self { steps, grade, rating, techniques, open_count, is_cut_short })
    }
}

fn counted<'a>(used: impl Iterator<Item = &'a str> + Clone) -> Vec<(&'static str, usize)> {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for name in TECHNIQUES.iter().map(|technique| technique.name) {
        let count = used.clone().filter(|&it| it == name).count();
        if count > 0 && counts.iter().all(|&(known, _)| known != name) {
            counts.push((name, count));
        }
    }
    counts
}

#[cfg(test)]
mod tests;
