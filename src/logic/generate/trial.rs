//! How some cages miss the grade that is wanted.

use super::Request;
use super::trades::Trades;
use crate::engine::{Budget, Deadline, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Kind};
use crate::logic::{Grade, Sheet};
use crate::model::{Var, set};
use crate::solve::{Solver, Verdict};

/// Logic only finishes what a short search can.
const MAX_GUESSES_A_CELL: u64 = 6;

pub enum Trial {
    /// Two solutions differ in `cells`.
    Ambiguous {
        cells: Vec<Var>,
    },
    /// Logic leaves `cells` open, with `marks` candidates in all.
    Stuck {
        cells: Vec<Var>,
        marks: usize,
    },
    TooEasy {
        guesses: u64,
    },
}

impl Trial {
    /// `None` if the puzzle is what was asked for.
    pub fn of(
        puzzle: &CheckedPuzzle,
        trades: &Trades,
        request: &Request,
        deadline: Deadline,
    ) -> Result<Option<Self>, Stopped> {
        if let Some(cells) = trades.allowed_by(puzzle) {
            return Ok(Some(Self::Ambiguous { cells }));
        }
        let grade = request.grade;
        let mut budget = Budget::of_guesses(MAX_GUESSES_A_CELL * puzzle.layout.places().len() as u64, deadline);
        let mut may_be_unique = true;
        // Hard techniques are slow to run out, and a search settles most cuts much sooner.
        if grade >= Grade::Hard && (puzzle.kind == Kind::KenKen || grade >= Grade::Expert) {
            match Solver::new(puzzle).verdict(&mut budget) {
                Ok(Verdict::Multiple(a, b)) => {
                    return Ok(Some(Self::Ambiguous {
                        cells: puzzle.layout.places().filter(|&it| a.index(it) != b.index(it)).collect(),
                    }));
                }
                Ok(_) if budget.guesses == 0 => return Ok(Some(Self::TooEasy { guesses: 0 })),
                outcome => may_be_unique = outcome.is_ok(),
            }
        }
        let mut sheet = request.sheet(puzzle, deadline)?;
        if sheet.work_until(if may_be_unique { grade } else { Grade::Hard }, Sheet::is_full) {
            return Ok((!request.is_met_on(&sheet)).then_some(Self::TooEasy { guesses: budget.guesses }));
        }
        let cells = puzzle.layout.places().filter(|&cell| !sheet.is_placed(cell)).collect();
        Ok(Some(Self::Stuck { cells, marks: sheet.domains().iter().map(|&values| set::count(values)).sum() }))
    }

    /// Whether to go on from this cut, and not from the earlier one that it was made from.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (_, Self::Ambiguous { .. }) => true,
            (Self::Stuck { marks, .. }, Self::Stuck { marks: before, .. }) => marks <= before,
            (Self::TooEasy { guesses }, Self::TooEasy { guesses: before }) => guesses >= before,
            (trial, _) => matches!(trial, Self::TooEasy { .. }),
        }
    }
}
