//! The batch kernel for plain 9x9 Sudoku: one puzzle in each SIMD lane. This is the only explicit SIMD.
//!
//! A cell is a vector, with that cell's candidates in every lane, so deductions need no shift or table.
//! All lanes are swept together with no branch; only a lane that fails or stalls gets work of its own.
//! Lanes never affect each other, so an answer depends on its puzzle alone.

mod count;
mod guess;
mod lanes;
mod pile;
mod sweep;

pub use count::count;
use fearless_simd::{Level, Simd, dispatch};

use crate::engine::Limits;

pub const CLASSIC_CELLS: usize = 81;
const ALL_DIGITS: u16 = (1 << 9) - 1;

/// A set of digits for each lane.
type DigitSets<S> = <S as Simd>::u16s;

type PerCell<T> = [T; CLASSIC_CELLS];

/// `1` to `9`, and `.` or `0` for a blank.
pub type Cells = PerCell<u8>;

#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// The solutions found, up to the limit.
    pub count: u32,
    pub guesses: u32,
    /// The lane ran out of guesses, so the generic engine must take the puzzle.
    pub is_unfinished: bool,
    /// Only the first `count` mean anything.
    pub solutions: [Cells; 2],
}

impl Answer {
    pub const BLANK: Self = Self { count: 0, guesses: 0, is_unfinished: false, solutions: [[0; _]; _] };
}

#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    level: Level,
    solution_limit: u32,
    guess_limit: u32,
}

impl Kernel {
    /// A kernel that stops at `solution_limit` solutions, and gives a puzzle up well within `limits`.
    pub fn new(solution_limit: u64, limits: Limits) -> Self {
        const MAX_GUESSES: u32 = 3000;
        const MICROSECONDS_A_GUESS: u128 = 8;
        let in_time = limits.timeout.and_then(|it| u32::try_from(it.as_micros() / MICROSECONDS_A_GUESS).ok());
        let allowed = limits.guesses.and_then(|it| u32::try_from(it).ok());
        let guess_limit = in_time.into_iter().chain(allowed).fold(MAX_GUESSES, u32::min);
        Self { level: Level::new(), solution_limit: solution_limit.try_into().unwrap_or(u32::MAX), guess_limit }
    }

    /// Answers as many puzzles as `answers` has room for, whatever it held before.
    pub fn solve<'a>(self, cells: impl Fn(usize) -> &'a Cells, answers: &mut [Answer]) {
        self.solve_lanes(&cells, answers);
    }

    /// Not generic, because each caller would have the kernel compiled anew for every SIMD level.
    fn solve_lanes<'a>(self, cells: &dyn Fn(usize) -> &'a Cells, answers: &mut [Answer]) {
        if !answers.is_empty() {
            dispatch!(self.level, simd => lanes::run(simd, self, cells, answers));
        }
    }
}

#[cfg(test)]
mod tests;
