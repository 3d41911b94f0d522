//! Tracks that can only run straight from one clue to the next, as bridges do, and so are drawn whole.

use std::collections::BTreeSet;

use gridwit::{Field, Limits, Placing, Puzzle, Site, Variable};

use crate::Cell;
use crate::entries::{Key, key_of};

const MAX_GUESSES: u64 = 100;

/// The edges of each, or none at all if this field's tracks may turn.
pub fn spans(puzzle: &Puzzle, field: &Field) -> Vec<Vec<Key>> {
    let clued: BTreeSet<Cell> = puzzle.clues().flat_map(|clue| clue.cells()).collect();
    if field.placing() != Placing::Tracks || !runs_straight(puzzle, field, &clued) {
        return Vec::new();
    }
    let span = |(start, (down, across)): (Cell, Cell)| {
        let onwards = (1..).map(|steps| (start.0 + steps * down, start.1 + steps * across));
        let length = 1 + onwards
            .take_while(|&(row, column)| puzzle.is_cell(row, column))
            .position(|cell| clued.contains(&cell))?;
        let edge = |steps: usize| edge_after(field, (start.0 + steps * down, start.1 + steps * across), (down, across));
        (0..length).map(|steps| key_of(&edge(steps))).collect()
    };
    clued.iter().flat_map(|&cell| [(cell, (0, 1)), (cell, (1, 0))]).filter_map(span).collect()
}

fn edge_after(field: &Field, (row, column): Cell, (down, across): Cell) -> Variable {
    Variable::new(field.name(), Some(Site::at(2 * row + 1 + down, 2 * column + 1 + across)))
}

/// Whether a track that enters a cell with no clue, and does not leave it opposite, breaks a rule by that alone.
fn runs_straight(puzzle: &Puzzle, field: &Field, clued: &BTreeSet<Cell>) -> bool {
    // In a corner or on the rim, a rule that lets a track turn could still leave it no way.
    let mut inner = (1..puzzle.size() - 1).flat_map(|row| (1..puzzle.columns() - 1).map(move |column| (row, column)));
    let is_clear = |&(row, column): &Cell| {
        let around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1), (row, column)];
        !clued.contains(&(row, column)) && around.into_iter().all(|(row, column)| puzzle.is_cell(row, column))
    };
    let Some((row, column)) = inner.find(is_clear) else { return false };
    let [entry, exit] = [column - 1, column].map(|column| edge_after(field, (row, column), (0, 1)));
    let attempt = puzzle.attempt([(entry.clone(), 1), (exit.clone(), 0)]);
    let marking = puzzle.mark(&attempt, Limits::default().guesses(MAX_GUESSES));
    marking.is_ok_and(|it| it.culprits().iter().any(|culprits| culprits.contains(&entry) && culprits.contains(&exit)))
}
