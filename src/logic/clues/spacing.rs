//! A count of cells of which no two in a row can both count, where that leaves it no room to spare.

use super::form::View;
use super::overlaps::quota_of;
use super::searches::SPACING;
use super::{grounds_of, merged};
use crate::logic::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var};

struct Spacing {
    unit: usize,
    /// The clue that keeps the cells apart.
    parted_by: usize,
}

pub fn spacing(sheet: &mut Sheet) -> Option<Deduction> {
    let mut start = 0;
    while let Some(unit) = sheet.clues.next_unsearched(start, SPACING) {
        if let Some(deduction) = without_room(sheet, unit) {
            return Some(deduction);
        }
        sheet.clues.searched[unit] |= SPACING;
        start = unit + 1;
    }
    None
}

fn without_room(sheet: &mut Sheet, unit: usize) -> Option<Deduction> {
    let (quota, domains) = (quota_of(sheet, unit).filter(|quota| quota.least > 1)?, sheet.domains());
    let runs = || quota.cells.split(|&cell| domains[cell] & quota.values == 0);
    (runs().map(|run| run.len().div_ceil(2)).sum::<usize>() == quota.least).then_some(())?;
    let forced = runs().filter(|run| run.len() % 2 == 1).flat_map(|run| run.iter().step_by(2));
    let removals = merged(forced.map(|&cell| (cell, domains[cell] & !quota.values)));
    let (values, mut parted_by) = (Some(quota.values).filter(|_| !removals.is_empty())?, None);
    let pairs: Vec<[Var; 2]> = runs().flat_map(|run| run.windows(2)).map(|pair| [pair[0], pair[1]]).collect();
    for pair in pairs {
        parted_by = Some(parting_clue(sheet, pair, values, unit)?);
    }
    let parted_by = parted_by?;
    sheet.ruling_out(removals, || Spacing { unit, parted_by })
}

/// The clue of a unit, other than the count, by which two cells cannot both have one of some values on a blank board.
fn parting_clue(sheet: &mut Sheet, pair: [Var; 2], values: Set, count: usize) -> Option<usize> {
    let [own, other] = pair.map(|cell| sheet.clues.of_cell(cell).to_vec());
    own.into_iter()
        .filter(|unit| other.contains(unit))
        .map(|unit| unit as usize)
        .filter(|&unit| unit != count)
        .find_map(|unit| {
            let Sheet { clues, store, blank, .. } = &mut *sheet;
            let unit = &mut clues.units[unit];
            let known: Removals = unit.cells.iter().map(|&cell| (cell, store.get(cell))).collect();
            unit.cells
                .iter()
                .for_each(|&cell| store.suppose(cell, blank[cell] & if pair.contains(&cell) { values } else { !0 }));
            let is_broken = unit.consider(store, false).is_err();
            known.iter().for_each(|&(cell, domain)| store.suppose(cell, domain));
            is_broken.then_some(unit.owner)
        })
}

impl Reason for Spacing {
    fn premises(&self, sheet: &Sheet) -> Removals {
        View::of(sheet, self.unit).each().map(|cell| (cell, !0)).collect()
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let mut grounds = grounds_of(sheet, self.unit);
        grounds.clues.push(self.parted_by);
        grounds
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let Some(quota) = quota_of(sheet, self.unit) else { return String::new() };
        let (name, wanted) =
            (quota.name(View::of(sheet, self.unit)), sheet.counted(quota.cells[0], quota.values, quota.least));
        format!(
            "{}: {name} needs {wanted}, and has only just room to keep them apart",
            sheet.rule_of(&sheet.puzzle.clues[self.parted_by])
        )
    }
}
