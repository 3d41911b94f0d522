//! New puzzles, each with one solution and the grade asked for.
//!
//! The human techniques must finish a puzzle before it is given out, which also proves it unique.

mod caged;
mod digging;
mod regions;
mod trial;

use crate::engine::{Budget, Deadline};
use crate::logic::Grade;
use crate::model::set;
use crate::puzzle::{Division, Kind, Puzzle, Solution};
use crate::random::Random;
use crate::rules::Rule;
use crate::solve::Solver;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Variety {
    Kenken,
    Sudoku,
    Killer,
    Jigsaw,
    Futoshiki,
}

impl Variety {
    pub fn sizes(self) -> &'static [usize] {
        match self {
            Self::Kenken | Self::Futoshiki => &[3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
            Self::Sudoku => &[4, 6, 8, 9, 10, 12, 16],
            Self::Killer => &[4, 6, 8, 9],
            Self::Jigsaw => &[4, 5, 6, 7, 8, 9],
        }
    }

    pub fn usual_size(self) -> usize {
        if matches!(self, Self::Kenken | Self::Futoshiki) { 6 } else { 9 }
    }
}

/// What the pattern of givens looks the same under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Symmetry {
    None,
    /// A half turn
    Rotate,
    /// A quarter turn
    Quarter,
    /// Left to right
    Mirror,
    /// The leading diagonal
    Diagonal,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub variety: Variety,
    pub size: usize,
    pub grade: Grade,
    pub symmetry: Symmetry,
    /// For KenKen, some of `+ - * /`.
    pub operators: Vec<&'static Rule>,
    pub hides_operators: bool,
    pub seed: u64,
}

impl Request {
    /// The puzzle at `index` in this seed's series; `None` if a bounded number of tries finds none, or time is up.
    pub fn puzzle(&self, index: u64, deadline: Deadline) -> Option<Puzzle> {
        let mut random = Random::new(self.seed, index);
        let is_caged = matches!(self.variety, Variety::Kenken | Variety::Killer);
        let tries = if is_caged { 8000 } else { 250_000 } / (self.size * self.size);
        let made = (0..tries).take_while(|_| !deadline.has_passed()).find_map(|_| {
            let mut blank = match self.variety {
                Variety::Kenken => Puzzle::blank(Kind::KenKen, self.size),
                Variety::Futoshiki => Puzzle::blank(Kind::Latin, self.size),
                Variety::Sudoku | Variety::Killer | Variety::Jigsaw => Puzzle::blank(Kind::Sudoku, self.size),
            };
            if self.variety == Variety::Jigsaw {
                blank.layout.division = Division::of_regions(regions::jigsaw(&blank.layout, &mut random)?);
            }
            let solution = random_solution(&blank, &mut random, deadline)?;
            if is_caged {
                caged::make(self, blank, &solution, &mut random, deadline)
            } else {
                digging::make(self, blank, &solution, &mut random, deadline)
            }
        });
        // Logic that was cut short may have misjudged the grade.
        made.filter(|_| !deadline.has_passed())
    }
}

fn random_solution(blank: &Puzzle, random: &mut Random, deadline: Deadline) -> Option<Solution> {
    let size = blank.size();
    let mut solver = Solver::new(blank);
    solver.prefer(blank.layout.places().map(|_| set::only(random.below(size)) | set::only(random.below(size))));
    // Some jigsaws have no solution, and proving so is not worth the wait.
    let found = solver.next(&mut Budget::of_guesses((size * size) as u64 + 90, deadline)).ok()??;
    // The search leans to low values, which renaming them undoes.
    let names = random.shuffled(0..size as u8);
    let lines = |random: &mut Random| {
        if blank.layout.division == Division::None { random.shuffled(0..size) } else { (0..size).collect() }
    };
    let (rows, columns) = (lines(random), lines(random));
    let indices = blank.layout.places().map(|cell| names[found.index(rows[cell / size] * size + columns[cell % size])]);
    Some(Solution::new(&blank.values, indices.collect()))
}
