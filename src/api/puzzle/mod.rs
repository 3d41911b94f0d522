//! The public face of a puzzle: what it states.

mod backtracking;
mod clue;
mod clue_form;
mod field;
mod pointing;
mod questions;

use std::fmt;

pub use backtracking::{Backtracking, SearchEvent};
pub use clue::StatedClue;
pub use clue_form::ClueForm;
pub use field::{Placing, ShownField};
pub use questions::Solutions;

use crate::draw::words::genre_of;
use crate::language::puzzle::{CheckedPuzzle, Kind};
use crate::text::diagnostic::Diagnostic;

/// A well-formed puzzle. Its `Display` is the canonical form, which reads back as the same puzzle.
///
/// Puzzles are equal if their canonical forms are, and so are the files that define their rules. Layout, comments and
/// format make no difference; notes and the order of clues do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) checked: CheckedPuzzle,
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.checked.fmt(formatter)
    }
}

impl Puzzle {
    pub(crate) fn new(checked: CheckedPuzzle) -> Self {
        Self { checked }
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.checked.size()
    }

    /// The number of columns. Only a `board` can have more or fewer than rows.
    pub fn columns(&self) -> usize {
        self.checked.columns()
    }

    /// The text of `title`, or the caption above the puzzle.
    pub fn title(&self) -> Option<&str> {
        self.checked.title()
    }

    /// The line of its file where the puzzle starts, counted from 1.
    pub fn line(&self) -> usize {
        self.checked.line()
    }

    /// What looked odd in the text, though it could be read.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.checked.warnings()
    }

    /// What its header asks.
    pub fn kind(&self) -> Kind {
        self.checked.kind
    }

    /// The numbers that cells take, ascending.
    pub fn values(&self) -> &[i64] {
        &self.checked.values
    }

    /// How pictures show a value: by `symbols`, or as the file writes it.
    pub fn shown(&self, value: i64) -> String {
        self.checked.shown(value)
    }

    /// False at a hole or outside the grid. Rows and columns count from 0.
    pub fn is_cell(&self, row: usize, column: usize) -> bool {
        self.checked.layout.cell_at(row, column).is_some()
    }

    /// The number of a cell's box or region, from 0, if it is in one.
    pub fn region(&self, row: usize, column: usize) -> Option<usize> {
        self.checked.layout.region(self.checked.layout.cell_at(row, column)?)
    }

    /// Each given's row and column, from 0, and its value.
    pub fn givens(&self) -> Vec<((usize, usize), i64)> {
        self.checked
            .givens
            .iter()
            .map(|given| (self.checked.layout.position(given.cell), self.checked.values[given.value]))
            .collect()
    }

    /// Its cages and other clues, in the order of the text.
    pub fn clues(&self) -> impl ExactSizeIterator<Item = StatedClue<'_>> {
        (0..self.checked.clues.len()).map(|index| StatedClue { puzzle: &self.checked, index })
    }

    /// The text of `author`.
    pub fn author(&self) -> Option<&str> {
        self.checked.author()
    }

    /// The text of `source`.
    pub fn source(&self) -> Option<&str> {
        self.checked.notes[2].as_deref()
    }

    /// The text of `rules`, with a line for each paragraph.
    pub fn rules(&self) -> Option<&str> {
        self.checked.rules()
    }

    /// What a solver would call it, such as "Killer Sudoku" or "Star Battle".
    pub fn genre(&self) -> String {
        genre_of(&self.checked)
    }

    /// Whether it was read from a link, so that its text has no lines to change.
    pub fn is_from_link(&self) -> bool {
        self.checked.origin.source.link().is_some()
    }
}
