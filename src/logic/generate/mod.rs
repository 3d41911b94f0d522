//! New puzzles, each with one solution and the grade asked for.
//!
//! The human techniques must finish a puzzle before it is given out, which also proves it unique.

mod caged;
mod digging;
mod regions;
pub mod setter;
mod sieve;
mod symmetry;
mod trades;
mod trial;

pub use symmetry::Symmetry;

use crate::engine::{Budget, Deadline, Stopped, Thresholds};
use crate::language::puzzle::{CheckedPuzzle, Kind, Solution};
use crate::language::rules::Operator;
use crate::logic::{Grade, Practice, Purpose, Sheet, Walkthrough};
use crate::model::random::Random;
use crate::model::{Division, set};
use crate::solve::Solver;

/// The highest rating of a step for a beginner: in a plain grid, and where there are clues.
const SIMPLEST: [f64; 2] = [1.5, 2.0];
/// A random solution gets a guess for each cell and so many more: too few for the solver to make its thorough model.
const SPARE_GUESSES: u64 = Thresholds::USUAL.quick * 2 / 3;

/// A kind of puzzle that can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Variety {
    /// Cages with arithmetic
    Kenken,
    /// Givens alone
    Sudoku,
    /// Sudoku with cages of sums
    Killer,
    /// Sudoku with irregular regions
    Jigsaw,
    /// A Latin square with signs
    Futoshiki,
}

impl Variety {
    pub(crate) const NAMES: [(&str, Self); 5] = [
        ("kenken", Self::Kenken),
        ("sudoku", Self::Sudoku),
        ("killer", Self::Killer),
        ("jigsaw", Self::Jigsaw),
        ("futoshiki", Self::Futoshiki),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, variety)| variety)
    }

    /// The numbers of rows that it comes in.
    pub fn sizes(self) -> &'static [usize] {
        match self {
            Self::Kenken | Self::Futoshiki => &[3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
            Self::Sudoku => &[4, 6, 8, 9, 10, 12, 16],
            Self::Killer => &[4, 6, 8, 9],
            Self::Jigsaw => &[4, 5, 6, 7, 8, 9],
        }
    }

    pub(crate) fn is_caged(self) -> bool {
        matches!(self, Self::Kenken | Self::Killer)
    }

    pub(crate) fn usual_size(self) -> usize {
        if matches!(self, Self::Kenken | Self::Futoshiki) { 6 } else { 9 }
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub variety: Variety,
    pub size: usize,
    pub grade: Grade,
    pub symmetry: Symmetry,
    /// For KenKen, some of `+ - * /`.
    pub operators: Vec<&'static Operator>,
    pub hides_operators: bool,
    /// With the grade `Easy`: plenty of givens or small cages, and only the simplest steps.
    pub is_for_beginners: bool,
    /// A cap on one-cell cages.
    pub max_singles: Option<usize>,
    pub practice: Option<Practice>,
    pub seed: u64,
}

impl Request {
    /// The puzzle at `index` in this seed's series; `None` if a bounded number of tries finds none, or time is up.
    pub fn puzzle(&self, index: u64, deadline: Deadline) -> Option<CheckedPuzzle> {
        let mut random = Random::new(self.seed, index);
        let is_caged = self.variety.is_caged();
        let tries = if is_caged { 8000 } else { 250_000 } / (self.size * self.size);
        let made = (0..tries).take_while(|_| !deadline.has_passed()).find_map(|_| {
            let mut blank = match self.variety {
                Variety::Kenken => CheckedPuzzle::blank(Kind::KenKen, self.size),
                Variety::Futoshiki => CheckedPuzzle::blank(Kind::Latin, self.size),
                Variety::Sudoku | Variety::Killer | Variety::Jigsaw => CheckedPuzzle::blank(Kind::Sudoku, self.size),
            };
            if self.variety == Variety::Jigsaw {
                blank.layout.division = Division::of_regions(regions::jigsaw(&blank.layout, &mut random)?);
            }
            let solution = random_solution(&blank, &mut random, deadline)?;
            let made = if is_caged {
                caged::make(self, blank, &solution, &mut random, deadline)
            } else {
                digging::make(self, blank, &solution, &mut random, deadline)
            };
            made.filter(|puzzle| self.suits(puzzle, deadline))
        });
        // Logic that was cut short may have misjudged the grade.
        made.filter(|_| !deadline.has_passed())
    }

    fn purpose(&self) -> Purpose {
        self.practice.map_or(Purpose::Grading, |practice| practice.purpose(self.grade))
    }

    /// A sheet on which to try a puzzle.
    fn sheet<'a>(&self, puzzle: &'a CheckedPuzzle, deadline: Deadline) -> Result<Sheet<'a>, Stopped> {
        Sheet::new(puzzle, self.purpose(), deadline)
    }

    /// Whether a sheet that has been worked on is finished, and took what was asked for.
    fn is_met_on(&self, sheet: &Sheet) -> bool {
        sheet.is_full() && sheet.grade() == self.grade && self.practice.is_none_or(|it| it.is_used_on(sheet))
    }

    /// Checks the wishes that are about the steps which a person is shown.
    fn suits(&self, puzzle: &CheckedPuzzle, deadline: Deadline) -> bool {
        let simplest = SIMPLEST[usize::from(!puzzle.clues.is_empty())];
        (!self.is_for_beginners && self.practice.is_none())
            || Walkthrough::new(puzzle, self.practice.is_some(), deadline).is_ok_and(|steps| {
                (steps.grade(), steps.open_count) == (self.grade, 0)
                    && (!self.is_for_beginners || steps.rating() <= simplest)
                    && self.practice.is_none_or(|practice| practice.is_shown_in(&steps))
            })
    }
}

fn random_solution(blank: &CheckedPuzzle, random: &mut Random, deadline: Deadline) -> Option<Solution> {
    let size = blank.size();
    let mut solver = Solver::new(blank);
    solver.prefer(blank.layout.places().map(|_| set::only(random.below(size)) | set::only(random.below(size))));
    // Some jigsaws have no solution, and proving so is not worth the wait.
    let found = solver.next(&mut Budget::of_guesses((size * size) as u64 + SPARE_GUESSES, deadline)).ok()??;
    // The search leans to low values, which renaming them undoes.
    let names = random.shuffled(0..size as u8);
    let lines = |random: &mut Random| {
        if blank.layout.division == Division::None { random.shuffled(0..size) } else { (0..size).collect() }
    };
    let (rows, columns) = (lines(random), lines(random));
    let indices = blank.layout.places().map(|cell| names[found.index(rows[cell / size] * size + columns[cell % size])]);
    Some(Solution::new(&blank.values, indices.collect()))
}
