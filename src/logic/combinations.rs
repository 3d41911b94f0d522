//! The ways to fill the cells of one written condition, under all the conditions that lie within those cells.

use std::collections::{BTreeSet, VecDeque};

use super::clues::{KeptFinding, Units};
use super::scratch::Scratch;
use super::wording::all_of;
use super::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::engine::ways::{Conditions, FillOrder, each_settled_way};
use crate::engine::{Board, Conflict, Pruned, Store};
use crate::model::{Set, Var, set};

const MAX_CELLS: usize = 40;
/// Cells with more ways than this, before any rule, wait until they have fewer candidates.
const MAX_ASSIGNMENTS: usize = 1 << 28;
/// How many constraints may be applied to settle one candidate. Past that, it stays.
const MAX_WORK_PER_CANDIDATE: u64 = 50_000;
const REMEMBERED_WAYS: usize = 64;

pub struct Patch {
    pub cells: Vec<Var>,
    units: Vec<usize>,
    /// Ways to fill it that were found before, and may still fit.
    ways: VecDeque<Vec<Set>>,
    /// The candidates that it was last left with.
    settled: Vec<Set>,
}

#[derive(Default)]
pub struct Patches {
    pub all: Vec<Patch>,
    of_cell: Vec<Vec<usize>>,
}

impl Patches {
    fn new(sheet: &Sheet) -> Self {
        let mut patches = Self { all: Vec::new(), of_cell: vec![Vec::new(); sheet.board.vars] };
        let (mut seen, units) = (BTreeSet::new(), &sheet.clues.units);
        // To fill most of the board would be a search, not a step.
        let most = MAX_CELLS.min(sheet.puzzle.layout.cells().count() / 2);
        for unit in units.iter().take_while(|_| !sheet.deadline.has_passed()) {
            let mut cells = unit.cells.to_vec();
            cells.sort_unstable();
            let is_written = !sheet.puzzle.clues[unit.owner].is_familiar();
            if !is_written || !(3..=most).contains(&cells.len()) || !seen.insert(cells.clone()) {
                continue;
            }
            let touching = cells.iter().flat_map(|&cell| sheet.clues.of_cell(cell)).map(|&it| it as usize);
            let within: BTreeSet<usize> =
                touching.filter(|&it| units[it].cells.iter().all(|cell| cells.binary_search(cell).is_ok())).collect();
            cells.iter().for_each(|&cell| patches.of_cell[cell].push(patches.all.len()));
            let (ways, settled) = Default::default();
            patches.all.push(Patch { cells, units: within.into_iter().collect(), ways, settled });
        }
        patches
    }

    pub fn of_cell(&self, cell: Var) -> &[usize] {
        self.of_cell.get(cell).map_or(&[], |patches| patches)
    }
}

pub fn combinations(sheet: &mut Sheet) -> Option<Deduction> {
    // Among lone cells, a supposition says the same in far fewer words.
    if !sheet.has_written_rules || sheet.is_all_lone {
        return None;
    } else if sheet.scratch.patches.of_cell.is_empty() {
        sheet.scratch.patches = Patches::new(sheet);
    }
    for index in 0..sheet.scratch.patches.all.len() {
        let removals = narrow(sheet, index).map_err(|Conflict| sheet.is_broken = true).ok()?;
        let domains = sheet.scratch.patches.all[index].cells.iter().map(|&cell| (cell, sheet.store.get(cell)));
        let reason =
            || Ways { patch: index, finding: KeptFinding { domains: domains.collect(), removals: removals.clone() } };
        if let Some(deduction) = sheet.ruling_out(removals.clone(), reason) {
            return Some(deduction);
        }
    }
    None
}

struct Ways {
    patch: usize,
    finding: KeptFinding,
}

impl Reason for Ways {
    fn premises(&self, _: &Sheet) -> Removals {
        self.finding.premises()
    }

    fn rework(&self, sheet: &mut Sheet) -> Option<Removals> {
        self.finding.rework(sheet)
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let candidates =
            sheet.scratch.patches.all[self.patch].cells.iter().map(|&cell| (cell, sheet.marks(cell))).collect();
        Grounds { candidates, clues: owners(sheet, self.patch).into_iter().collect(), ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, removals: &[(Var, Set)]) -> String {
        const MAX_SHOWN: usize = 6;
        /// With no shorter argument, more ways are worth a list.
        const MAX_LISTED_VALUES: usize = 60;
        const MAX_COUNTED: usize = 200;
        const MAX_SUPPOSED: usize = 2;
        let Sheet { scratch: Scratch { patches, .. }, store, clues, board, .. } = &mut *sheet;
        let Patch { cells, units, .. } = &patches.all[self.patch];
        let mut filler = Filler { cells, units, clues, board, store, work_left: MAX_WORK_PER_CANDIDATE };
        let candidates = removals.iter().flat_map(|&(cell, values)| set::members(values).map(move |it| (cell, it)));
        let forced: Option<Vec<_>> =
            candidates.map(|(cell, value)| Some((cell, value, filler.forced(cell, value)?))).collect();
        let mut ways = Vec::new();
        filler.work_left = MAX_WORK_PER_CANDIDATE;
        let is_whole = each_settled_way(&mut filler, cells, FillOrder::AsListed, None, |way| {
            ways.push(way);
            ways.len() <= MAX_COUNTED
        });
        let supposition = |(cell, value, (placed, unit)): &(Var, usize, (Removals, Option<usize>))| {
            let placed =
                placed.iter().map(|&(var, it)| format!("{} in {}", sheet.values_in(var, it, ""), sheet.cell(var)));
            let forces = Some(all_of(placed, "and")).filter(|it| !it.is_empty()).map(|it| format!("force {it}, and "));
            let end = unit.map_or("repeat a value".into(), |unit| {
                let unit = &sheet.clues.units[unit];
                format!("break {} on {}", sheet.clue(&sheet.puzzle.clues[unit.owner]), sheet.span(&unit.cells, "and"))
            });
            let (value, cell) = (sheet.puzzle.word_of(*cell, *value), sheet.cell(*cell));
            format!("{value} in {cell} would {}{end}", forces.unwrap_or_default())
        };
        let clues = all_of(
            owners(sheet, self.patch).into_iter().map(|it| sheet.clue_with_rule(&sheet.puzzle.clues[it])),
            "and",
        );
        let cells = &sheet.scratch.patches.all[self.patch].cells;
        let argument = match forced {
            _ if is_whole && (1..=MAX_SHOWN).contains(&ways.len()) => sheet.readings(cells, &ways),
            Some(forced) if forced.len() <= MAX_SUPPOSED || !is_whole => {
                forced.iter().map(supposition).collect::<Vec<_>>().join("; ")
            }
            _ if is_whole && ways.len() * cells.len() <= MAX_LISTED_VALUES => sheet.readings(cells, &ways),
            _ => {
                let ways = if is_whole { format!("{} ways", ways.len()) } else { "ways".into() };
                format!("none of the {ways} to fill {} has {}", name(sheet, self.patch), sheet.candidates(removals))
            }
        };
        format!("under {clues}, {argument}")
    }
}

/// The clues that have a say in a patch.
pub fn owners(sheet: &Sheet, index: usize) -> BTreeSet<usize> {
    sheet.scratch.patches.all[index].units.iter().map(|&unit| sheet.clues.units[unit].owner).collect()
}

pub fn name(sheet: &Sheet, index: usize) -> String {
    let cells = &sheet.scratch.patches.all[index].cells;
    sheet.range(cells).unwrap_or_else(|| sheet.cells(cells.iter().copied(), "and"))
}

/// The candidates that no way to fill a patch has. The domains are left as they were.
pub fn narrow(sheet: &mut Sheet, index: usize) -> Result<Removals, Conflict> {
    let Sheet { scratch: Scratch { patches, work_left, .. }, store, clues, board, deadline, .. } = sheet;
    let patch = &mut patches.all[index];
    let mut domains: Vec<Set> = patch.cells.iter().map(|&cell| store.get(cell)).collect();
    let assignments = domains.iter().fold(1usize, |all, &it| all.saturating_mul(set::count(it)));
    if domains == patch.settled || assignments > MAX_ASSIGNMENTS || *work_left == 0 {
        return Ok(Removals::new());
    }
    let mut used = vec![0; domains.len()];
    let note = |used: &mut [Set], way: &[Set]| used.iter_mut().zip(way).for_each(|(used, value)| *used |= value);
    let fits = |way: &&Vec<Set>| way.iter().zip(&domains).all(|(value, domain)| value & domain != 0);
    patch.ways.iter().filter(fits).for_each(|way| note(&mut used, way));
    let (start, mut removals) = (store.mark(), Removals::new());
    let mut filler = Filler { cells: &patch.cells, units: &patch.units, clues, board, store, work_left: 0 };
    let mut outcome = Ok(());
    if used != domains {
        filler.work_left = MAX_WORK_PER_CANDIDATE;
        outcome = filler.settle(None);
    }
    for (position, &cell) in patch.cells.iter().enumerate() {
        let mut lost = 0;
        for value in set::members(domains[position]).map(set::only) {
            if outcome.is_err() || used[position] & value != 0 || *work_left == 0 || deadline.has_passed() {
                continue;
            }
            filler.work_left = MAX_WORK_PER_CANDIDATE;
            match filler.fill(cell, value, &used) {
                Ok(Some(way)) => {
                    note(&mut used, &way);
                    patch.ways.truncate(REMEMBERED_WAYS - 1);
                    patch.ways.push_front(way);
                }
                Ok(None) => {}
                Err(Conflict) => {
                    let seen = filler.store.trail().len();
                    lost |= value;
                    outcome = filler.store.remove(cell, value).and_then(|()| filler.settle(Some(seen)));
                }
            }
            *work_left = work_left.saturating_sub(MAX_WORK_PER_CANDIDATE - filler.work_left);
        }
        domains[position] &= !lost;
        if lost != 0 {
            removals.push((cell, lost));
        }
    }
    store.undo(start);
    outcome?;
    patch.settled = domains;
    Ok(removals)
}

struct Filler<'a> {
    cells: &'a [Var],
    units: &'a [usize],
    clues: &'a mut Units,
    board: &'a Board,
    store: &'a mut Store,
    work_left: u64,
}

impl Filler<'_> {
    /// A way with `value` in `cell`, or `None` if the work ran out. Values that are not yet `used` go first.
    fn fill(&mut self, cell: Var, value: Set, used: &[Set]) -> Result<Option<Vec<Set>>, Conflict> {
        let (mark, cells, mut found) = (self.store.mark(), self.cells, None);
        let has_none = self.store.keep(cell, value).is_err()
            || each_settled_way(self, cells, FillOrder::Tightest { used }, Some(mark.changes), |way| {
                found = Some(way);
                false
            });
        self.store.undo(mark);
        if has_none { Err(Conflict) } else { Ok(found) }
    }

    /// If a value fails with no cases to try: the values that it forces, and the unit that then breaks.
    fn forced(&mut self, cell: Var, value: usize) -> Option<(Removals, Option<usize>)> {
        let mark = self.store.mark();
        let fails = self.store.keep(cell, set::only(value)).and_then(|()| self.settle(None)).is_err();
        let changes = self.store.trail()[mark.changes..].iter().map(|change| (change.var as Var, change.after));
        let is_placed =
            |&(var, values): &(Var, Set)| var != cell && set::is_single(values) && self.cells.contains(&var);
        let placed = changes.filter(is_placed).collect();
        let broken = self.units.iter().copied().find(|&it| self.clues.units[it].consider(self.store, false).is_err());
        self.store.undo(mark);
        fails.then_some((placed, broken))
    }
}

impl Conditions for Filler<'_> {
    fn store(&mut self) -> &mut Store {
        self.store
    }

    fn may_go_on(&mut self) -> bool {
        self.work_left > 0
    }

    /// Applies the units that the changes bear on, until nothing more follows.
    fn settle(&mut self, seen: Option<usize>) -> Pruned {
        let store = &mut *self.store;
        let mut changed: Vec<Var> = if seen.is_none() { self.cells.to_vec() } else { Vec::new() };
        let mut seen = seen.unwrap_or(store.trail().len());
        loop {
            let vars = store.trail()[seen..].iter().map(|change| change.var as Var);
            changed.extend(vars.filter(|var| self.cells.binary_search(var).is_ok()));
            seen = store.trail().len();
            if changed.is_empty() {
                return Ok(());
            }
            let mut woken = Vec::new();
            for cell in changed.drain(..) {
                let value = store.get(cell);
                if set::is_single(value) && !self.board.peers(cell).is_empty() {
                    let mut peers = self.cells.iter().filter(|&&other| self.board.differ(cell, other));
                    peers.try_for_each(|&peer| store.remove(peer, value))?;
                }
                let units = self.clues.of_cell(cell).iter().map(|&unit| unit as usize);
                woken.extend(units.filter(|unit| self.units.binary_search(unit).is_ok()));
            }
            woken.sort_unstable();
            woken.dedup();
            self.work_left = self.work_left.saturating_sub(woken.iter().map(|&it| self.clues.units[it].cost()).sum());
            woken.into_iter().try_for_each(|unit| self.clues.units[unit].enforce(store))?;
        }
    }
}
