//! Distinct groups of a written rule that are smaller than a house, but have no value to spare.

use super::singles::places;
use super::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::engine::Board;
use crate::language::puzzle::CheckedPuzzle;
use crate::model::{Set, Var, set};

pub struct DistinctGroup {
    /// The index of its clue.
    pub owner: usize,
    pub cells: Vec<Var>,
    /// The values that it must all hold: none, until it has only as many left as cells.
    pub needed: Set,
}

#[derive(Default)]
pub struct DistinctGroups {
    pub all: Vec<DistinctGroup>,
    of_cell: Vec<Vec<usize>>,
}

impl DistinctGroups {
    pub fn new(puzzle: &CheckedPuzzle, board: &Board) -> Self {
        let mut groups = Self::default();
        for (owner, clue) in puzzle.clues.iter().enumerate().filter(|it| !it.1.is_familiar()) {
            groups.of_cell.resize(board.vars, Vec::new());
            for cells in clue.groups(puzzle).into_iter().filter(|cells| (2..board.size).contains(&cells.len())) {
                cells.iter().for_each(|&cell| groups.of_cell[cell].push(groups.all.len()));
                groups.all.push(DistinctGroup { owner, cells, needed: 0 });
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
        Some(sheet.placing(cell, value, HiddenInGroup { group: index, cell, value }))
    })
}

struct HiddenInGroup {
    group: usize,
    cell: Var,
    value: usize,
}

impl Reason for HiddenInGroup {
    fn premises(&self, sheet: &Sheet) -> Removals {
        sheet.groups.all[self.group].cells.iter().map(|&cell| (cell, !0)).collect()
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let DistinctGroup { owner, cells, .. } = &sheet.groups.all[self.group];
        let candidate = |&cell: &Var| (cell, if cell == self.cell { set::only(self.value) } else { 0 });
        Grounds { candidates: cells.iter().map(candidate).collect(), clues: vec![*owner], ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let DistinctGroup { owner, cells, .. } = &sheet.groups.all[self.group];
        if let Some(area) =
            sheet.named_area(cells).filter(|_| places(&sheet.blank, cells).0.count_ones() as usize == cells.len())
        {
            return format!("the only place for it in {area}");
        }
        let values = sheet.values_in(self.cell, places(sheet.domains(), cells).0, "and");
        let clue = &sheet.puzzle.clues[*owner];
        let place = if clue.cells[..] == cells[..] { sheet.clue(clue) } else { sheet.area(cells) };
        format!("the only place for it in {place}, whose cells differ and have only {values} to share")
    }
}
