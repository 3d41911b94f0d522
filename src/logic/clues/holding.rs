//! A value that a clue must hold in some of its cells: because of its own ways, or because a house has no other place.

use super::cages::{OpenCage, values_of};
use super::form::{UnitForm, View};
use super::support::{UnitSearch, Way};
use super::telling::{CaseFinder, MAX_SHOWN_WAYS};
use super::{grounds_of, merged, pairs, weight};
use crate::logic::Grade::{self, Hard, Medium};
use crate::logic::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, Vars, set};

/// Every way to meet a clue puts some value among cells that all see another.
pub fn must_have(sheet: &mut Sheet, grade: Grade) -> Option<Deduction> {
    let bit = super::searches::must_have(grade);
    while let Some(unit) = sheet.clues.next_unsearched(0, bit).filter(|_| !sheet.is_all_lone) {
        sheet.deadline.check().ok()?;
        if let Some(deduction) = claim(sheet, unit, grade) {
            return Some(deduction);
        }
        sheet.clues.searched[unit] |= bit;
    }
    None
}

fn is_within(view: View, grade: Grade) -> bool {
    match view.form {
        _ if view.is_lone() => false,
        UnitForm::Allow => false,
        UnitForm::Counts(_) => true,
        _ => weight::by_cells(view).is_some_and(|it| it <= grade) || weight::combinations(view, grade).is_some(),
    }
}

/// The sets of two or more open cells of a unit that some other cell sees: those in one house, where there are houses.
fn parts(view: View) -> Vec<Vars> {
    let (board, open) = (&view.sheet.board, view.open(view.sheet.domains()));
    let mut parts: Vec<Vars> = Vec::new();
    for &cell in open.iter().filter(|_| open.len() <= set::MAX_VALUES) {
        let within = |house: &usize| open.iter().copied().filter(|&it| board.houses_of(it).contains(house)).collect();
        let seen_by = |&peer: &u16| open.iter().copied().filter(|&it| board.differ(peer.into(), it)).collect();
        let peers = if view.sheet.puzzle.layout.has_houses { &[] } else { board.peers(cell) };
        let peers = peers.iter().filter(|&&it| !view.cells.contains(&it.into()));
        for part in board.houses_of(cell).iter().map(within).chain(peers.map(seen_by)) {
            let part: Vars = part;
            if part.len() > 1 && !parts.contains(&part) {
                parts.push(part);
            }
        }
    }
    parts
}

fn claim(sheet: &mut Sheet, unit: usize, grade: Grade) -> Option<Deduction> {
    /// Up to this size, a table has room to follow every house that it crosses.
    const MAX_TABLE_SIZE: usize = 16;
    let mut suspects = match &sheet.clues.forms[unit] {
        UnitForm::Pairs(links, allowed) if links.len() == 1 => {
            pairs::in_every_way(allowed, links[0], &sheet.board, sheet.domains())
        }
        _ => !0,
    };
    if suspects == 0 || !is_within(View::of(sheet, unit), grade) {
        return None;
    }
    if sheet.clues.units[unit].is_exact && sheet.puzzle.layout.has_houses && sheet.board.size <= MAX_TABLE_SIZE {
        sheet.clues.units[unit].look(&mut sheet.store, false).ok()?;
        let outside = sheet.clues.units[unit].outside.iter();
        suspects = Some(outside.fold(0, |all, it| all | it.1 & sheet.marks(it.0))).filter(|&it| it != 0)?;
    }
    for part in parts(View::of(sheet, unit)) {
        let (_, twice) = crate::logic::singles::places(sheet.domains(), &part);
        for value in set::members(twice & suspects).map(set::only) {
            let (board, own) = (&sheet.board, &sheet.clues.units[unit].cells);
            let holders: Vars = part.iter().copied().filter(|&it| sheet.store.get(it) & value != 0).collect();
            let is_beside = |cell: Var| {
                let is_shared = |house: &usize| holders.iter().all(|&it| board.houses_of(it).contains(house));
                !sheet.puzzle.layout.has_houses || board.houses_of(cell).iter().any(is_shared)
            };
            let losers = board.common_peers(&holders, value, sheet.domains());
            let losers: Removals = losers
                .filter(|&it| sheet.marks(it) & value != 0 && !own.contains(&it) && is_beside(it))
                .map(|it| (it, value))
                .collect();
            let reason = MustHave { unit, grade, value, holders, losers };
            if !reason.losers.is_empty() && reason.holds(sheet) {
                return sheet.ruling_out(reason.losers.clone(), || reason);
            }
        }
    }
    None
}

struct MustHave {
    unit: usize,
    grade: Grade,
    value: Set,
    holders: Vars,
    losers: Removals,
}

impl MustHave {
    fn holds(&self, sheet: &mut Sheet) -> bool {
        let candidates: Removals = self.holders.iter().map(|&cell| (cell, self.value)).collect();
        !UnitSearch::new(sheet, self.unit).has_way_without(&candidates)
    }

    /// The argument from the combinations, if it is the cells' candidates alone that confine the value.
    fn by_combinations(&self, view: View, value: &str, holders: &str) -> Option<String> {
        let (UnitForm::Cage(cage), domains) = (view.form, view.sheet.domains()) else { return None };
        let open = OpenCage::new(view, *cage, domains);
        let all = open.combinations(MAX_SHOWN_WAYS).filter(|all| !all.is_empty())?;
        let lacking: Vec<_> = all.iter().filter(|it| values_of(it) & self.value == 0).collect();
        let is_confined =
            view.each().all(|cell| (view.sheet.marks(cell) & self.value != 0) == self.holders.contains(&cell));
        (is_confined && !lacking.iter().any(|it| open.can_place(it, None))).then(|| {
            let needs = format!("{} needs {}{}", open.subject(!0), open.listed(&all, "or"), open.place());
            let parts: Vec<String> = [needs].into_iter().chain(open.failures(lacking)).collect();
            let link = if parts.len() > 1 { "; what is left" } else { ", which always" };
            format!("{}{link} puts {value} in {holders}", parts.join("; "))
        })
    }
}

impl Reason for MustHave {
    fn premises(&self, sheet: &Sheet) -> Removals {
        View::of(sheet, self.unit).each().map(|cell| (cell, !0)).collect()
    }

    fn rework(&self, sheet: &mut Sheet) -> Option<Removals> {
        (is_within(View::of(sheet, self.unit), self.grade) && self.holds(sheet)).then(|| self.losers.clone())
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let mut grounds = grounds_of(sheet, self.unit);
        grounds.candidates.iter_mut().for_each(|it| it.1 = if self.holders.contains(&it.0) { self.value } else { 0 });
        grounds
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let ways = UnitSearch::new(sheet, self.unit).all(MAX_SHOWN_WAYS);
        let view = View::of(sheet, self.unit);
        let (value, holders) =
            (sheet.values_in(self.holders[0], self.value, ""), sheet.cells(self.holders.iter().copied(), "or"));
        self.by_combinations(view, &value, &holders).unwrap_or_else(|| {
            let mut domains = sheet.domains().to_vec();
            self.holders.iter().for_each(|&cell| domains[cell] &= !self.value);
            let refuted = CaseFinder::new(view)
                .refutation(&domains)
                .map(|it| format!("{value} is in {holders}, as doing without would {it}"));
            let listed = ways
                .map(|ways| format!("{}, which always puts {value} in {holders}", sheet.readings(view.cells, &ways)));
            let shortest = refuted.into_iter().chain(listed).min_by_key(String::len);
            let argument = shortest.unwrap_or_else(|| format!("every way to fill its cells puts {value} in {holders}"));
            format!("{} {argument}", view.opening())
        })
    }
}

/// All the places of a value in a house lie in one clue, which must then hold it there.
pub fn confined_value(sheet: &mut Sheet) -> Option<Deduction> {
    if sheet.clues.units.is_empty() {
        return None;
    }
    for house in 0..sheet.board.house_count() {
        sheet.deadline.check().ok()?;
        for value in set::members(sheet.board.all_values() & !sheet.placed_in(house)).map(set::only) {
            let places: Vars =
                sheet.board.house(house).iter().copied().filter(|&it| sheet.store.get(it) & value != 0).collect();
            let Some(&first) = places.first().filter(|_| places.len() > 1) else { continue };
            for index in 0..sheet.clues.of_cell(first).len() {
                let unit = sheet.clues.of_cell(first)[index];
                if places.iter().all(|&it| sheet.clues.of_cell(it).contains(&unit)) {
                    let reason = ConfinedValue { unit: unit as usize, house, value, places: places.clone() };
                    let removals = reason.rules_out(sheet).unwrap_or_default();
                    if let Some(deduction) = sheet.ruling_out(removals, || reason) {
                        return Some(deduction);
                    }
                }
            }
        }
    }
    None
}

struct ConfinedValue {
    unit: usize,
    house: usize,
    value: Set,
    places: Vars,
}

impl ConfinedValue {
    /// The ways that have the value in the house, if a person could list them.
    fn ways(&self, sheet: &mut Sheet) -> Option<Vec<Way>> {
        let mut ways = Vec::new();
        for &place in &self.places {
            let mark = sheet.store.mark();
            let own = sheet
                .store
                .keep(place, self.value)
                .map(|()| UnitSearch::new(sheet, self.unit).all(MAX_SHOWN_WAYS - ways.len()));
            sheet.store.undo(mark);
            ways.extend(own.unwrap_or(Some(Vec::new()))?);
        }
        ways.sort_unstable();
        Some(ways)
    }

    /// The cage's combinations with the value, and the values of those that can be placed.
    fn combinations(&self, view: View) -> Option<(Vec<super::cages::Combination>, Set)> {
        let UnitForm::Cage(cage) = view.form else { return None };
        let open = OpenCage::new(view, *cage, view.sheet.domains());
        let mut all = weight::combinations(view, Hard)?;
        all.retain(|it| values_of(it) & self.value != 0);
        let used = all.iter().filter(|it| open.can_place(it, None)).map(values_of).fold(0, |all, it| all | it);
        (all.len() <= MAX_SHOWN_WAYS && self.places.iter().all(|&it| !set::is_single(view.sheet.store.get(it))))
            .then_some((all, used))
    }

    fn rules_out(&self, sheet: &mut Sheet) -> Option<Removals> {
        let view = View::of(sheet, self.unit);
        let open = view.open(sheet.domains());
        if let Some((_, used)) = self.combinations(view) {
            return Some(merged(open.iter().map(|&cell| (cell, sheet.store.get(cell) & !used))));
        } else if matches!(view.form, UnitForm::Allow) || weight::by_cells(view)? > Medium {
            return None;
        }
        let ways = self.ways(sheet)?;
        let lost =
            |(at, &cell): (usize, &Var)| (cell, ways.iter().fold(sheet.marks(cell), |left, way| left & !way[at]));
        Some(merged(sheet.clues.units[self.unit].cells.iter().enumerate().map(lost)))
    }

    fn elsewhere(&self, sheet: &Sheet) -> Removals {
        let house = sheet.board.house(self.house);
        sheet.elsewhere(house, set::positions(house, |it| self.places.contains(it)), self.value)
    }
}

impl Reason for ConfinedValue {
    fn premises(&self, sheet: &Sheet) -> Removals {
        merged(View::of(sheet, self.unit).each().map(|cell| (cell, !0)).chain(self.elsewhere(sheet)))
    }

    fn rework(&self, sheet: &mut Sheet) -> Option<Removals> {
        self.elsewhere(sheet)
            .iter()
            .all(|&(cell, value)| sheet.store.get(cell) & value == 0)
            .then(|| self.rules_out(sheet))?
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        Grounds { houses: vec![self.house], ..grounds_of(sheet, self.unit) }
    }

    fn tell(&self, sheet: &mut Sheet, removals: &[(Var, Set)]) -> String {
        let (value, places) =
            (sheet.values_in(self.places[0], self.value, ""), sheet.cells(self.places.iter().copied(), "or"));
        let start = format!("{} has {value} only in {places}", sheet.house(self.house));
        let (view, lost) = (View::of(sheet, self.unit), removals.iter().fold(0, |all, it| all | it.1));
        if let (Some((all, used)), UnitForm::Cage(cage)) = (self.combinations(view), view.form)
            && used & lost == 0
        {
            let open = OpenCage::new(view, *cage, sheet.domains());
            let needs = format!(
                "{} can use {value} only as {}{}",
                open.subject(self.value),
                open.listed(&all, "or"),
                open.place()
            );
            let failures = open.failures(all.iter().filter(|it| values_of(it) & lost != 0));
            return [start, needs].into_iter().chain(failures).collect::<Vec<_>>().join("; ");
        }
        let ways = self.ways(sheet);
        let view = View::of(sheet, self.unit);
        let readings = ways.map_or_else(
            || format!("no such way has {}", sheet.candidates(removals)),
            |it| sheet.readings(view.cells, &it),
        );
        format!("{start}; with it there, {} {readings}", view.opening())
    }
}
