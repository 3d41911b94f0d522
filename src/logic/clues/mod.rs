//! Techniques that ask a clue's own constraints, so that they serve every rule.

use std::sync::Arc;

use super::{Deduction, Removals, Sheet};
use crate::compile::{Builder, Effort, first_domains, repeat_filter};
use crate::constraints::Alternative;
use crate::engine::Deadline;
use crate::model::{Board, Conflict, Constraint, Set, Store, Var, Vars, set};
use crate::puzzle::{Clue, Puzzle};
use crate::solve::Stopped;

/// Constraints that a person would consider at one go: a clue's, or those of one of its separate conditions.
pub struct Unit {
    /// The index of its clue, or of its leftover.
    pub owner: usize,
    pub cells: Vars,
    /// The variables from this one on are helpers, of which a person knows nothing.
    first_helper: Var,
    allowed: Vec<(Var, Set)>,
    constraints: Vec<Box<dyn Constraint>>,
    /// A cell has changed since `outside` was found, so there may be more to find.
    is_awake: bool,
    /// What it has ruled out beyond its own cells.
    outside: Removals,
    /// Its last failure came from emptying a cell that is not its own.
    pub failed_outside: bool,
}

impl Unit {
    /// About how much work it is to apply.
    pub fn cost(&self) -> u64 {
        1 + self.constraints.len() as u64
    }

    /// Removes all that it rules out.
    pub fn enforce(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.allowed.iter().try_for_each(|&(cell, values)| store.keep(cell, values))?;
        let is_settled_at_once = matches!(&self.constraints[..], [only] if only.is_idempotent());
        loop {
            let changes = store.trail().len();
            self.constraints.iter_mut().try_for_each(|constraint| constraint.propagate(store))?;
            if is_settled_at_once || store.trail().len() == changes {
                return Ok(());
            }
        }
    }

    /// What it rules out in its own cells and beyond them. The domains are left as they were.
    ///
    /// If the caller `will_act` on it all, a table need not find the same again, and so can shrink.
    pub fn consider(&mut self, store: &mut Store, will_act: bool) -> Result<(Removals, Removals), Conflict> {
        let mark = store.mark();
        let outcome = self.enforce(store);
        let (mut inside, mut outside) = (Removals::new(), Removals::new());
        let mut has_helped = false;
        for change in &store.trail()[mark.changes..] {
            let (cell, lost) = (change.var as Var, change.before & !change.after);
            if cell >= self.first_helper {
                has_helped = true;
                continue;
            }
            let removals = if self.cells.contains(&cell) { &mut inside } else { &mut outside };
            match removals.iter_mut().find(|removal| removal.0 == cell) {
                Some(removal) => removal.1 |= lost,
                None => removals.push((cell, lost)),
            }
        }
        self.failed_outside = store.emptied.is_some_and(|cell| cell < self.first_helper && !self.cells.contains(&cell));
        if will_act && !has_helped {
            store.undo_domains(mark)
        } else {
            store.undo(mark)
        }
        outcome.map(|()| (inside, outside))
    }
}

#[derive(Default)]
pub struct Units {
    pub units: Vec<Unit>,
    of_cell: Vec<smallvec::SmallVec<[u32; 4]>>,
}

impl Units {
    /// The units of `clues`, and the starting domains and memos that their constraints need.
    pub fn of_clues(
        puzzle: &Puzzle,
        clues: &[Clue],
        board: &Arc<Board>,
        deadline: Deadline,
    ) -> Result<(Self, Vec<Set>, Vec<u32>), Stopped> {
        let mut units = Self::default();
        if clues.is_empty() {
            return Ok((units, first_domains(puzzle), Vec::new()));
        }
        let mut builder = Builder::new(puzzle, Arc::clone(board), Effort::Exact, deadline);
        let mut is_new = repeat_filter();
        for (index, clue) in clues.iter().enumerate().filter(|&(_, clue)| is_new(clue)) {
            for (cells, Alternative { allowed, constraints }) in builder.post_apart(clue)? {
                units.add(index, cells, allowed, constraints, board);
            }
        }
        let (model, mut domains) = (builder.finish()?, first_domains(puzzle));
        domains.extend(&model.domains[board.vars..]);
        Ok((units, domains, model.memos))
    }

    pub fn add(
        &mut self,
        owner: usize,
        cells: Vars,
        allowed: Vec<(Var, Set)>,
        constraints: Vec<Box<dyn Constraint>>,
        board: &Board,
    ) {
        self.of_cell.resize(board.vars, Default::default());
        cells.iter().for_each(|&cell| self.of_cell[cell].push(self.units.len() as u32));
        self.units.push(Unit {
            owner,
            cells,
            first_helper: board.vars,
            allowed,
            constraints,
            is_awake: true,
            outside: Removals::new(),
            failed_outside: false,
        });
    }

    pub fn of_cell(&self, cell: Var) -> &[u32] {
        self.of_cell.get(cell).map_or(&[], |units| units)
    }

    #[inline]
    pub fn wake(&mut self, cell: Var) {
        for &unit in self.of_cell.get(cell).into_iter().flatten() {
            self.units[unit as usize].is_awake = true;
        }
    }

    /// The first waking unit that `is_wanted` and that rules something out in its own cells.
    pub fn next_finding(
        &mut self,
        store: &mut Store,
        deadline: Deadline,
        is_wanted: impl Fn(&Unit, &Store) -> bool,
    ) -> Result<Option<(usize, Removals)>, Conflict> {
        for unit in self.units.iter_mut().filter(|unit| unit.is_awake).take_while(|_| !deadline.has_passed()) {
            unit.is_awake = false;
            if is_wanted(unit, store) {
                let (inside, outside) = unit.consider(store, true)?;
                unit.outside.retain(|&mut (cell, values)| store.get(cell) & values != 0);
                unit.outside.extend(outside);
                if !inside.is_empty() {
                    return Ok(Some((unit.owner, inside)));
                }
            }
        }
        Ok(None)
    }
}

pub fn by_itself(sheet: &mut Sheet) -> Option<Deduction> {
    let found = sheet.clues.next_finding(&mut sheet.store, sheet.deadline, |_, _| true);
    let (clue, removals) = found.map_err(|Conflict| sheet.is_broken = true).ok()??;
    sheet.ruling_out(removals, || sheet.demand(&sheet.puzzle.clues[clue]))
}

/// Every way to meet a clue puts some value among cells that all see another.
pub fn must_have(sheet: &mut Sheet) -> Option<Deduction> {
    sheet.clues.units.iter().find_map(|unit| {
        let value = unit
            .outside
            .iter()
            .map(|&(cell, values)| set::lowest_bit(values & sheet.marks(cell)))
            .find(|&it| it != 0)?;
        let losers = unit.outside.iter().filter(|it| it.1 & value & sheet.marks(it.0) != 0).map(|it| (it.0, value));
        // One sentence speaks of one line of the clue: the losers that see the same cells of it.
        let view = |cell: Var| {
            unit.cells
                .iter()
                .map(move |&own| (cell, own))
                .map(|(a, b)| sheet.board.differ(a, b) && sheet.store.get(b) & value != 0)
        };
        let first = losers.clone().next()?.0;
        let mut losers: Removals = losers.filter(|it| view(it.0).eq(view(first))).collect();
        losers.sort_unstable();
        losers.dedup();
        sheet.ruling_out(losers.clone(), || {
            let demand = sheet.demand(&sheet.puzzle.clues[unit.owner]);
            let sees_a_loser = |&cell: &Var| sheet.store.get(cell) & value != 0 && sheet.board.differ(cell, first);
            let holders = sheet.cells(unit.cells.iter().copied().filter(sees_a_loser), "or");
            format!("{demand}, which always puts {} in {holders}", sheet.values_in(first, value, ""))
        })
    })
}
