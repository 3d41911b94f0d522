//! A puzzle of a kind before it has any clue of its own, which no file could state.

use std::sync::Arc;

use super::{Registry, StatedValues, fitted_values};
use crate::language::puzzle::{CheckedPuzzle, Clue, Kind};
use crate::language::syntax::mending::Stated;
use crate::model::{Declarations, Layout, Values};

impl Registry {
    /// Its clues are not worked out, and its `needs` are not asked. `None` if its values do not fit the board.
    pub fn bare_puzzle(self: &Arc<Self>, layout: Layout) -> Option<CheckedPuzzle> {
        let is_latin = self.latin_need().is_some();
        let mut puzzle = CheckedPuzzle::blank(if is_latin { Kind::Latin } else { Kind::Board }, layout.rows);
        puzzle.layout = Layout { has_houses: is_latin, ..layout };
        puzzle.declared = Declarations::new(self.declarations(), &puzzle.layout);
        let values = match self.values().map(|setting| &setting.value) {
            Some(StatedValues::Listed(values)) => Some(values.clone()),
            Some(StatedValues::Fitted(definition)) => Some(fitted_values(definition, &puzzle).ok()?),
            None => None,
        };
        puzzle.origin.used_values = values.map(Values::new);
        match puzzle.origin.used_values.clone() {
            Some(values) => puzzle.values = values,
            None if puzzle.shown_findings().next().is_some() && !is_latin => {
                (puzzle.values, puzzle.has_values) = (Values::new(vec![0]), false);
            }
            None => {}
        }
        for stated in self.clues() {
            let index = |number: i64| usize::try_from(number - 1).ok();
            let cells = stated.cells.iter().map(|&(row, column)| puzzle.layout.cell_at(index(row)?, index(column)?));
            puzzle.clues.push(Clue {
                target: stated.target.clone(),
                ways: stated.ways[..].into(),
                notation: Some(Arc::new(Stated { is_used: true })),
                ..Clue::new(stated.rule.clone(), &stated.numbers, &cells.collect::<Option<Vec<_>>>()?)
            });
        }
        (puzzle.origin.implied_use, puzzle.origin.registry) = (self.implied_use(), Some(Arc::clone(self)));
        Some(puzzle)
    }
}
