//! What a rule settles on a blank board, and what one cell settles through a rule on pairs.

use super::form::{UnitForm, View};
use super::{Units, merged, pairs};
use crate::engine::{Board, Store};
use crate::language::puzzle::CheckedPuzzle;
use crate::logic::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, set};

/// Takes from a blank board what nobody would pencil in: a value too great for its region, a clue's own cell being
/// shaded, a line that could lead nowhere.
pub fn at_first_sight(units: &mut Units, store: &mut Store, board: &Board, puzzle: &CheckedPuzzle) {
    let mut waiting: Vec<usize> = (0..units.units.len()).rev().collect();
    let mut is_printed = vec![false; board.vars];
    puzzle
        .clues
        .iter()
        .filter(|clue| clue.cells.len() == 1 && clue.which_corner.is_none())
        .for_each(|clue| is_printed[clue.cells[0]] = true);
    while let Some(unit) = waiting.pop() {
        let clue = &puzzle.clues[units.units[unit].owner];
        if matches!(units.forms[unit], UnitForm::Junction(_))
            || clue.is_familiar()
            || units.units[unit].is_idle(store.domains())
        {
            continue;
        }
        let Ok((removals, _)) = units.units[unit].consider(store, false) else { continue };
        for (cell, lost) in removals {
            let left = store.get(cell) & !lost;
            let is_no_line = left == 1 && puzzle.field_of(cell).sites.is_found();
            let is_pencilled = clue.cells.is_empty() && !(set::is_single(left) && board.peers(cell).is_empty());
            let is_taken =
                (is_no_line || is_pencilled || is_printed[cell] && (clue.cells.is_empty() || clue.cells[..] == [cell]))
                    && store.remove(cell, lost).is_ok();
            if is_taken && is_no_line {
                let beside = units.of_cell(cell).iter().map(|&other| other as usize);
                waiting.extend(beside.filter(|&other| matches!(units.forms[other], UnitForm::Pairs(..))));
            }
        }
    }
}

/// The one link of a unit on a pair of lone cells.
fn link_of(sheet: &Sheet, unit: usize) -> Option<[Var; 2]> {
    let view = View::of(sheet, unit);
    let UnitForm::Pairs(links, _) = view.form else { return None };
    (links.len() == 1 && !view.clue.is_familiar() && view.is_lone()).then(|| links[0])
}

/// Where one cell of a pair has caused `removals`, all that it causes by the same rule, from pair to pair.
pub fn from_one_cell(sheet: &mut Sheet, unit: usize, removals: &Removals) -> Option<Deduction> {
    const MAX_SETTLED: usize = 24;
    let &[(loser, _)] = &removals[..] else { return None };
    let source = link_of(sheet, unit).filter(|_| sheet.is_for_a_person())?.into_iter().find(|&cell| cell != loser)?;
    (sheet.store.get(source) != sheet.blank[source]).then_some(())?;
    let (owner, mark, mut reached, mut next) = (sheet.clues.units[unit].owner, sheet.store.mark(), vec![source], 0);
    while let Some(&cell) = reached.get(next).filter(|_| reached.len() < MAX_SETTLED) {
        next += 1;
        for &other in sheet.clues.of_cell(cell).iter().filter(|&&it| sheet.clues.units[it as usize].owner == owner) {
            let (Some(link), UnitForm::Pairs(_, allowed)) =
                (link_of(sheet, other as usize), &sheet.clues.forms[other as usize])
            else {
                continue;
            };
            for (loser, lost) in pairs::unpartnered(allowed, link, &sheet.board, sheet.store.domains()) {
                let is_blank = sheet.store.get(loser) == sheet.blank[loser];
                // What a cell had lost before is a further premise, so the spread stops there.
                if !reached.contains(&loser) && sheet.store.remove(loser, lost).is_ok() && is_blank {
                    reached.push(loser);
                }
            }
        }
    }
    let changes = sheet.store.trail()[mark.changes..].iter();
    let all = merged(changes.map(|change| (change.var as Var, change.before & !change.after)));
    sheet.store.undo(mark);
    let reason = Spread { unit, source, values: sheet.store.get(source), losers: all.iter().map(|it| it.0).collect() };
    sheet.ruling_out(all, || reason)
}

struct Spread {
    unit: usize,
    source: Var,
    values: Set,
    losers: Vec<Var>,
}

impl Reason for Spread {
    fn premises(&self, _: &Sheet) -> Removals {
        [(self.source, !self.values)].into_iter().collect()
    }

    fn is_sequel(&self, sheet: &Sheet) -> bool {
        let UnitForm::Pairs(_, pairs) = &sheet.clues.forms[self.unit] else { return false };
        let is_equality =
            (0..sheet.puzzle.values_of(self.source).len()).map(set::only).all(|it| pairs.partners(0, it) == it);
        is_equality && sheet.puzzle.field_of(self.source).sites.is_found()
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let candidates = [(self.source, self.values)].into_iter().collect();
        Grounds { candidates, clues: vec![sheet.clues.units[self.unit].owner], ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let (view, mut cells) = (View::of(sheet, self.unit), [&[self.source], &self.losers[..]].concat());
        cells.sort_unstable();
        let (rule, alike) = (sheet.rule_of(view.clue), view.printed_alike(&cells));
        format!("{rule}:{alike} {}", sheet.states(&[(self.source, self.values)]))
    }
}
