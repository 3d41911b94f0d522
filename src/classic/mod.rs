//! The batch kernel for plain 9x9 Sudoku: one puzzle in each SIMD lane. This is the only SIMD.
//!
//! A puzzle is 27 words, one for each digit and band of three rows, holding the 27 cells where that
//! digit can still go. All lanes are swept together with no branch; only a lane that fails or stalls
//! gets work of its own. Lanes never affect each other, so an answer depends on its puzzle alone.

mod bands;
mod lanes;
mod planes;
mod sweep;

use std::time::Duration;

use fearless_simd::{Level, dispatch};

pub use planes::Planes;

use crate::puzzle::Puzzle;
use crate::syntax::CLASSIC_CELLS;

/// `1` to `9`, and `.` or `0` for a blank.
pub type Cells = [u8; CLASSIC_CELLS];

#[derive(Clone, Copy, Debug, Default)]
pub struct Answer {
    /// The solutions found, up to the limit.
    pub count: u32,
    pub guesses: u32,
    /// The lane ran out of guesses, so the generic engine must take the puzzle.
    pub is_unfinished: bool,
    pub solutions: [Planes; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    level: Level,
    solution_limit: u32,
    guess_limit: u32,
}

impl Kernel {
    /// A kernel that stops at `solution_limit` solutions, and gives a puzzle up well within `timeout`.
    pub fn new(solution_limit: u64, timeout: Option<Duration>) -> Self {
        const MAX_GUESSES: u128 = 3000;
        const MICROSECONDS_A_GUESS: u128 = 8;
        let guess_limit =
            timeout.map_or(MAX_GUESSES, |it| MAX_GUESSES.min(it.as_micros() / MICROSECONDS_A_GUESS)) as u32;
        Self { level: Level::new(), solution_limit: solution_limit.try_into().unwrap_or(u32::MAX), guess_limit }
    }

    pub fn solve<'a>(self, count: usize, cells: impl Fn(usize) -> &'a Cells) -> Vec<Answer> {
        let mut answers = vec![Answer::default(); count];
        dispatch!(self.level, simd => lanes::run(simd, self, &cells, &mut answers));
        answers
    }

    /// Appends each answer's text: `lead` writes what comes before its first solution, and says whether that follows.
    pub fn write_lines(
        self,
        answers: &[Answer],
        text: &mut Vec<u8>,
        mut lead: impl FnMut(&Answer, &mut Vec<u8>) -> bool,
    ) {
        dispatch!(self.level, simd => {
            for answer in answers {
                if lead(answer, text) {
                    text.extend_from_slice(&answer.solutions[0].digits_with(simd));
                }
                text.push(b'\n');
            }
        });
    }
}

/// The cells of a puzzle that the kernel can take.
pub fn cells_of(puzzle: &Puzzle) -> Option<Cells> {
    (puzzle.size() == 9 && puzzle.is_plain_sudoku() && puzzle.values.is_default()).then(|| {
        let mut cells = [b'.'; CLASSIC_CELLS];
        puzzle.givens.iter().for_each(|given| cells[given.cell] = b'1' + given.value as u8);
        cells
    })
}

#[cfg(test)]
mod tests;
