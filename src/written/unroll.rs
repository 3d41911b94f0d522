//! Works out each written clue on its board.

use crate::diagnostic::Problem;
use crate::puzzle::{Clue, Puzzle};
use crate::source::{Source, Span};

/// A mistake that shows only once a clue is worked out.
pub struct Fault {
    /// Its code, message and help, with no label yet.
    pub problem: Problem,
    /// The index of the clue.
    pub clue: usize,
    /// The expression at fault, the file that it is in if that is not the puzzle's, and its label.
    pub span: Span,
    pub file: Option<Source>,
    pub label: String,
}

/// Gives each written clue its meaning. The puzzle must be complete, and its definitions free of mistakes.
pub fn unroll(_puzzle: &mut Puzzle) -> Vec<Fault> {
    Vec::new()
}

/// Works out one clue again after a change to it; false if it now has a fault.
pub fn unroll_anew(_puzzle: &mut Puzzle, _clue: usize) -> bool {
    true
}

/// Whether a clue holds, given the value of every variable. It need not be one of the puzzle's.
pub fn holds(_clue: &Clue, _puzzle: &Puzzle, _values: &[i64]) -> bool {
    true
}
