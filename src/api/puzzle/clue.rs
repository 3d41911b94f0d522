//! A clue, as the library shows it.

use super::ClueForm;
use crate::draw::words::statement;
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::text::Edit;

/// One clue of a [`Puzzle`](crate::Puzzle).
#[derive(Clone, Copy, Debug)]
pub struct StatedClue<'a> {
    pub(super) puzzle: &'a CheckedPuzzle,
    pub(super) index: usize,
}

impl<'a> StatedClue<'a> {
    fn clue(&self) -> &'a Clue {
        &self.puzzle.clues[self.index]
    }

    /// Its keyword, or a cage's operator: `=` for a cage of one cell, and `require` for a condition.
    pub fn keyword(&self) -> &'a str {
        self.clue().keyword()
    }

    /// A cage's target in digits, since it may be of any size.
    pub fn target(&self) -> Option<String> {
        self.clue().rule.is_cage().then(|| self.clue().target.to_string())
    }

    /// The numbers after its keyword.
    pub fn numbers(&self) -> &'a [i64] {
        &self.clue().numbers
    }

    /// Its cells in order, as rows and columns from 0. A rule for the whole grid has none.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        self.clue().cells.iter().map(|&cell| self.puzzle.layout.position(cell)).collect()
    }

    /// For a clue on a corner: the row and column, from 0, of the cell that has that corner at its top left.
    pub fn corner(&self) -> Option<(usize, usize)> {
        let (down, across) = self.clue().corner(&self.puzzle.layout)?.on_lattice();
        Some((down / 2, across / 2))
    }

    /// What the clues of its rule take.
    pub fn form(&self) -> ClueForm {
        ClueForm { rule: self.clue().rule.clone() }
    }

    /// The part before its cells, as the language writes it.
    pub fn head(&self) -> String {
        self.clue().head_text()
    }

    /// Its first and last lines in its file, counted from 1. A generated clue has none.
    pub fn lines(&self) -> Option<(usize, usize)> {
        let span = self.puzzle.origin.source.in_file(self.clue().span).1;
        (span.line > 0).then(|| (span.line, span.end_line()))
    }

    /// What it asks, in words.
    pub fn sentence(&self) -> String {
        statement(self.clue(), self.puzzle)
    }

    /// The edits that take it out of its file; `None` if a link or a `use` brings it.
    pub fn removal(&self) -> Option<Vec<Edit>> {
        let source = &self.puzzle.origin.source;
        let splices = crate::language::syntax::removal(self.puzzle, self.index).filter(|_| source.link().is_none())?;
        Some(splices.iter().map(|splice| splice.locate(source)).collect::<Vec<_>>()).filter(|edits| !edits.is_empty())
    }
}
