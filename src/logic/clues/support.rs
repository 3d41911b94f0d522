//! The ways to fill a unit's cells. Its constraints speed the search up, but only its meaning decides.

use smallvec::SmallVec;

use super::form::View;
use crate::engine::ways::{Conditions, FillOrder, each_settled_way};
use crate::engine::{Conflict, Pruned, Store};
use crate::logic::{Removals, Sheet};
use crate::model::{Set, Var, Vars, set};

/// A value for each cell of a unit.
pub type Way = Vec<Set>;

const REMEMBERED_WAYS: usize = 96;
/// How many values may be tried in one search, times the unit's cells. It guards against a blow-up, and is rarely met.
const MAX_WORK: usize = 60_000;

pub struct UnitSearch<'a, 'b> {
    sheet: &'a mut Sheet<'b>,
    unit: usize,
    cells: Vec<Var>,
    /// The values that some way has in each cell.
    used: Vec<Set>,
    work_left: usize,
}

impl<'a, 'b> UnitSearch<'a, 'b> {
    pub fn new(sheet: &'a mut Sheet<'b>, unit: usize) -> Self {
        let cells = sheet.clues.units[unit].cells.to_vec();
        // A single way through many cells takes as many tries.
        let work_left = MAX_WORK.max(16 * cells.len().pow(2));
        Self { sheet, unit, used: vec![0; cells.len()], cells, work_left }
    }

    /// The candidates that no way has.
    pub fn unsupported(mut self) -> Result<Removals, Conflict> {
        let Sheet { clues, store, .. } = &mut *self.sheet;
        let unit = &mut clues.units[self.unit];
        if unit.is_exact {
            return unit.consider(store, false).map(|it| it.0);
        }
        for way in unit.ways.iter().filter(|way| fits(way, &self.cells, store.domains())) {
            self.used.iter_mut().zip(way).for_each(|(used, value)| *used |= value);
        }
        let mut removals = Removals::new();
        for at in 0..self.cells.len() {
            let (cell, mut lost) = (self.cells[at], 0);
            for value in set::members(self.sheet.store.get(cell)).map(set::only) {
                if self.used[at] & value == 0 && !self.has_way_without(&[(cell, !value)]) {
                    lost |= value;
                }
            }
            if lost == self.sheet.store.get(cell) {
                return Err(Conflict);
            }
            removals.push((cell, lost));
        }
        Ok(super::merged(removals))
    }

    /// Whether some way has none of these candidates. It is true, too, once the work has run out.
    pub fn has_way_without(&mut self, candidates: &[(Var, Set)]) -> bool {
        let mark = self.sheet.store.mark();
        let has_way = candidates.iter().all(|&(cell, values)| self.sheet.store.remove(cell, values).is_ok()) && {
            let ways = &self.sheet.clues.units[self.unit].ways;
            let is_known = ways.iter().any(|way| fits(way, &self.cells, self.sheet.store.domains()));
            let mut found = None;
            let is_cut_short = is_known
                || !self.visit(|way| {
                    found = Some(way);
                    false
                });
            if let Some(way) = found {
                self.used.iter_mut().zip(&way).for_each(|(used, value)| *used |= value);
                let ways = &mut self.sheet.clues.units[self.unit].ways;
                ways.truncate(REMEMBERED_WAYS - 1);
                ways.push_front(way);
            }
            is_cut_short
        };
        self.sheet.store.undo(mark);
        has_way
    }

    /// Every way, unless there are more than `most`.
    pub fn all(mut self, most: usize) -> Option<Vec<Way>> {
        let mut ways = Vec::new();
        let is_whole = self.visit(|way| {
            ways.push(way);
            ways.len() <= most
        });
        ways.sort_unstable();
        is_whole.then_some(ways)
    }

    /// Hands over each way while `take` asks for more; false if it stops early.
    fn visit(&mut self, take: impl FnMut(Way) -> bool) -> bool {
        let (cells, used) = (Vars::from_slice(&self.cells), SmallVec::<[Set; 12]>::from_slice(&self.used));
        each_settled_way(self, &cells, FillOrder::Tightest { used: &used }, None, take)
    }
}

impl Conditions for UnitSearch<'_, '_> {
    fn store(&mut self) -> &mut Store {
        &mut self.sheet.store
    }

    fn may_go_on(&mut self) -> bool {
        self.work_left = self.work_left.saturating_sub(self.cells.len());
        self.work_left > 0 && !self.sheet.deadline.has_passed()
    }

    fn are_met(&self) -> bool {
        View::of(self.sheet, self.unit).holds(self.sheet.store.domains())
    }

    fn settle(&mut self, seen: Option<usize>) -> Pruned {
        let Sheet { clues, store, board, .. } = &mut *self.sheet;
        let cells = &self.cells;
        let clear = |cell: Var, store: &mut Store| {
            let value = store.get(cell);
            let is_due =
                set::is_single(value) && cell < board.vars && !board.peers(cell).is_empty() && cells.contains(&cell);
            cells.iter().filter(|&&it| is_due && board.differ(cell, it)).try_for_each(|&it| store.remove(it, value))
        };
        let (is_first, mut seen) = (seen.is_none(), seen.unwrap_or(store.trail().len()));
        cells.iter().filter(|_| is_first).try_for_each(|&cell| clear(cell, store))?;
        let mut enforced = None;
        loop {
            while let Some(&change) = store.trail().get(seen) {
                clear(change.var as Var, store)?;
                seen += 1;
            }
            if enforced == Some(seen) {
                return Ok(());
            } else if clues.units[self.unit].enforce(store).is_err() {
                // What befalls other cells is no part of the unit's meaning.
                let is_outside = store.emptied.take().is_some_and(|it| it < board.vars && !cells.contains(&it));
                return if is_outside { Ok(()) } else { Err(Conflict) };
            }
            enforced = Some(store.trail().len());
        }
    }
}

fn fits(way: &Way, cells: &[Var], domains: &[Set]) -> bool {
    way.iter().zip(cells).all(|(value, &cell)| value & domains[cell] != 0)
}
