//! Distinct groups of a written rule that are smaller than a house, but have no value to spare.

use super::houses::places;
use super::{Deduction, Sheet};
use crate::model::{Board, Set, Var, set};
use crate::puzzle::Puzzle;

pub struct Group {
    /// The index of its clue.
    pub owner: usize,
    pub cells: Vec<Var>,
    /// The values that it must all hold: none, until it has only as many left as cells.
    pub needed: Set,
}

#[derive(Default)]
pub struct Groups {
    pub all: Vec<Group>,
    of_cell: Vec<Vec<usize>>,
}

impl Groups {
    pub fn new(puzzle: &Puzzle, board: &Board) -> Self {
        let mut groups = Self::default();
        for (owner, clue) in puzzle.clues.iter().enumerate().filter(|it| it.1.definition.is_some()) {
            groups.of_cell.resize(board.vars, Vec::new());
            for cells in clue.groups(puzzle).into_iter().filter(|cells| (2..board.size).contains(&cells.len())) {
                cells.iter().for_each(|&cell| groups.of_cell[cell].push(groups.all.len()));
                groups.all.push(Group { owner, cells, needed: 0 });
            }
        }
        groups
    }

    pub fn of_cell(&self, cell: Var) -> &[usize] {
        self.of_cell.get(cell).map_or(&[], |groups| groups)
    }
}

/// Also notes what each group needs, for the chains.
pub fn hidden_single(sheet: &mut Sheet) -> Option<Deduction> {
    (0..sheet.groups.all.len()).find_map(|index| {
        let group = &mut sheet.groups.all[index];
        let (once, twice) = places(sheet.store.domains(), &group.cells);
        group.needed = if set::count(once) == group.cells.len() { once } else { 0 };
        let (lone, group) = (group.needed & !twice, &sheet.groups.all[index]);
        let &cell = group.cells.iter().find(|&&cell| sheet.marks(cell) & lone != 0)?;
        let value = set::lowest(sheet.marks(cell) & lone);
        Some(sheet.placing(cell, value, || {
            format!(
                "{}, and {} cells have just as many values to share, so {} is {}, the only place for it",
                sheet.demand(&sheet.puzzle.clues[group.owner]),
                group.cells.len(),
                sheet.cell(cell),
                sheet.puzzle.symbol_of(cell, value)
            )
        }))
    })
}
