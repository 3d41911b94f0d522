//! Whether a link's stored solution obeys some clues. The library's own rules judge that.

use std::collections::BTreeSet;

use super::clues::Clue;
use crate::exchange::import::Stream;
use crate::exchange::import::links::editors::Sheet;
use crate::language::syntax::assemble;

/// What all the trials of one link may cost. A clue may compare every two of its cells, so it costs their square.
const ALLOWANCE: usize = 1_000_000;
/// For each cell of the grid, in each trial.
const COST_OF_A_CELL: usize = 20;
const LEAST_COST: usize = 1000;
/// A clue with fewer costs as much to read.
const LEAST_CELLS: usize = 5;

pub struct Trial {
    grid: String,
    solution: Vec<i64>,
    allowance: usize,
}

impl Trial {
    /// `None` unless the link stores a value for every cell.
    pub fn new(sheet: &Sheet) -> Option<Self> {
        let is_value = |&digit: &i64| sheet.values().index_of(digit).is_some();
        let solution: Vec<i64> = sheet.solution.iter().map(|digit| digit.filter(is_value)).collect::<Option<_>>()?;
        let is_whole = solution.len() == sheet.layout().places().len();
        is_whole.then(|| Self { grid: sheet.bare_grid(), solution, allowance: ALLOWANCE })
    }

    pub fn is_spent(&self) -> bool {
        self.allowance == 0
    }

    /// False too for clues that the language rejects, or that cost too much. A negative rule `reads_others`.
    pub fn obeys(&mut self, sheet: &Sheet, clues: &[Clue], reads_others: bool) -> bool {
        let mut text = self.grid.clone();
        if reads_others {
            text += &sheet.body();
        }
        let squares =
            clues.iter().map(|clue| clue.cells.len().max(LEAST_CELLS).saturating_pow(2)).fold(0, usize::saturating_add);
        let cost = squares.saturating_add(text.len() + LEAST_COST.max(COST_OF_A_CELL * self.solution.len()));
        self.allowance = self.allowance.saturating_sub(cost);
        if self.is_spent() {
            return false;
        }
        let definitions: BTreeSet<&str> = clues.iter().filter_map(|clue| clue.definition.as_deref()).collect();
        text.extend(definitions.into_iter().flat_map(|definition| [definition, "\n"]));
        text.extend(clues.iter().map(|clue| sheet.clue_text(&clue.head, &clue.cells) + "\n"));
        let puzzle = Stream::new("", text.as_bytes()).drafts().pop().and_then(|draft| assemble(draft).ok());
        puzzle.is_some_and(|puzzle| puzzle.clues.iter().all(|clue| clue.holds(&puzzle, &self.solution)))
    }
}
