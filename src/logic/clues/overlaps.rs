//! Two counts that share some cells, where one needs as many there as the other has room for.

use super::form::{UnitForm, View};
use super::quota::Quota;
use super::searches::OVERLAPS;
use super::{grounds_of, merged};
use crate::logic::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, Vars};

/// The unit that needs some more, and the one that has room for no more than that.
#[derive(Clone, Copy)]
struct Overlap {
    needy: usize,
    crowded: usize,
}

pub(super) fn quota_of<'a>(sheet: &'a Sheet, unit: usize) -> Option<&'a Quota> {
    let UnitForm::Counts(counts) = &sheet.clues.forms[unit] else { return None };
    counts.first().filter(|_| counts.len() == 1 && !View::of(sheet, unit).clue.is_familiar())
}

/// The cells that may count, and are not yet sure to.
fn undecided(quota: &Quota, domains: &[Set]) -> Vars {
    let mut cells = Vars::new();
    quota.holders(domains, false).filter(|&cell| domains[cell] & !quota.values != 0).for_each(|cell| cells.push(cell));
    cells
}

fn lacking(quota: &Quota, domains: &[Set]) -> usize {
    quota.least.saturating_sub(quota.holders(domains, true).count())
}

pub fn overlapping_counts(sheet: &mut Sheet) -> Option<Deduction> {
    let found = first_overlap(sheet, |unit| sheet.clues.searched[unit] & OVERLAPS == 0);
    if found.is_none() {
        sheet.clues.searched.iter_mut().for_each(|searched| *searched |= OVERLAPS);
    }
    found
}

/// One of its two units `has_changed`.
fn first_overlap(sheet: &Sheet, has_changed: impl Fn(usize) -> bool) -> Option<Deduction> {
    let units = &sheet.clues.units;
    let changed = (0..units.len()).filter(|&unit| has_changed(unit) && quota_of(sheet, unit).is_some());
    let changed = changed.map(|unit| units[unit].footprint).reduce(|all, footprint| all.with(footprint))?;
    let is_count = |unit: usize| matches!(sheet.clues.forms[unit], UnitForm::Counts(_));
    let mut shared = vec![0u8; units.len()];
    for needy in (0..units.len()).filter(|&unit| is_count(unit) && units[unit].footprint.meets(changed)) {
        let Some(quota) = quota_of(sheet, needy).filter(|it| lacking(it, sheet.domains()) > 0) else { continue };
        let cells = undecided(quota, sheet.domains());
        let others = || {
            cells
                .iter()
                .flat_map(|&cell| sheet.clues.of_cell(cell))
                .map(|&unit| unit as usize)
                .filter(|&it| is_count(it))
        };
        others().for_each(|other| shared[other] = shared[other].saturating_add(1));
        for crowded in others() {
            let overlap = Overlap { needy, crowded };
            // With one cell between them, either count would have found it alone.
            if std::mem::take(&mut shared[crowded]) > 1
                && crowded != needy
                && (has_changed(needy) || has_changed(crowded))
                && let Some(deduction) = overlap.rules_out(sheet).and_then(|it| sheet.ruling_out(it, || overlap))
            {
                return Some(deduction);
            }
        }
    }
    None
}

impl Overlap {
    fn quotas<'a>(self, sheet: &'a Sheet) -> Option<[&'a Quota; 2]> {
        Some([quota_of(sheet, self.needy)?, quota_of(sheet, self.crowded)?]).filter(|[a, b]| a.values == b.values)
    }

    fn rules_out(self, sheet: &Sheet) -> Option<Removals> {
        let ([needy, crowded], domains) = (self.quotas(sheet)?, sheet.domains());
        let room = crowded.most.checked_sub(crowded.holders(domains, true).count()).filter(|&room| room > 0)?;
        let mut outside = undecided(needy, domains);
        outside.retain(|cell| !crowded.cells.contains(cell));
        (lacking(needy, domains) == room + outside.len()).then_some(())?;
        let others = undecided(crowded, domains).into_iter().filter(|cell| !needy.cells.contains(cell));
        let lost = others.map(|cell| (cell, needy.values)).chain(outside.into_iter().map(|cell| (cell, !needy.values)));
        Some(merged(lost.map(|(cell, values)| (cell, values & domains[cell]))))
    }
}

impl Reason for Overlap {
    fn premises(&self, sheet: &Sheet) -> Removals {
        let cells = self.quotas(sheet).into_iter().flatten().flat_map(|quota| &quota.cells);
        merged(cells.map(|&cell| (cell, !0)))
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let (mut grounds, other) = (grounds_of(sheet, self.needy), grounds_of(sheet, self.crowded));
        grounds.clues.extend(other.clues);
        grounds
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let (Some([needy, crowded]), domains) = (self.quotas(sheet), sheet.domains()) else { return String::new() };
        let [own, other] = [needy.name(View::of(sheet, self.needy)), crowded.name(View::of(sheet, self.crowded))];
        let (shared, outside): (Vars, Vars) =
            undecided(needy, domains).into_iter().partition(|cell| crowded.cells.contains(cell));
        let counted = |count: usize| sheet.counted(needy.cells[0], needy.values, count);
        let (lacking, shared) = (lacking(needy, domains), sheet.cells(shared, "or"));
        match outside.len() {
            0 => format!("{own} still needs {}, at {shared}, and that fills {other}", counted(lacking)),
            count => {
                let room = counted(lacking.saturating_sub(count));
                format!("{own} still needs {}, and {other} has room for only {room} at {shared}", counted(lacking))
            }
        }
    }
}
