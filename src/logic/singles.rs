//! Naked and hidden singles: the only techniques that write a value in.

use super::reason::Rating;
use super::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, set};

const LAST_IN_HOUSE: Rating = 10;
const HIDDEN_IN_BOX: Rating = 12;
const HIDDEN_IN_LINE: Rating = 15;
/// A clue draws the eye to its cells, where a plain grid has to be searched for the one with a single candidate.
const NAKED_IN_CLUE: Rating = 14;
const NAKED: Rating = 23;

/// The values that have any place in a house, and those that have several.
#[inline]
pub fn places(domains: &[Set], house: &[Var]) -> (Set, Set) {
    house.iter().fold((0, 0), |(once, twice), &cell| (once | domains[cell], twice | once & domains[cell]))
}

/// The naked singles that a person takes before looking for hidden ones.
pub fn plain_to_see(sheet: &mut Sheet) -> Option<Deduction> {
    if !sheet.is_for_a_person() || !sheet.clues.units.is_empty() {
        return naked_single(sheet);
    }
    let cell =
        sheet.singles.iter().copied().find(|&it| !sheet.is_placed(it) && completed_house(sheet, it).is_some())?;
    Some(naked_at(sheet, cell))
}

pub fn naked_single(sheet: &mut Sheet) -> Option<Deduction> {
    while let Some(cell) = sheet.singles.pop_front() {
        if !sheet.is_placed(cell) {
            return Some(naked_at(sheet, cell));
        }
    }
    None
}

/// The houses that may have gained a hidden single since they were last looked at.
pub struct ChangedHouses {
    /// As in `Board::house_bits`.
    bits: Set,
    /// The length of the trail that they go up to.
    up_to: usize,
}

pub fn hidden_single(sheet: &mut Sheet) -> Option<Deduction> {
    let count = sheet.board.house_count();
    let has_one = |sheet: &Sheet, house: usize| with_one_place(sheet, house) != 0;
    // A person's order of looking must not hang on what came before.
    if sheet.is_for_a_person() {
        return first_hidden_in(sheet, (0..count).rfind(|&house| has_one(sheet, house))?);
    }
    let trail = sheet.store.trail();
    let mut bits = sheet.scratch.changed_houses.as_ref().map_or(set::first(count), |known| {
        trail[known.up_to..].iter().fold(known.bits, |bits, change| bits | sheet.board.house_bits(change.var as Var))
    });
    let mut found = None;
    while bits != 0 && found.is_none() {
        let bit = set::highest(bits);
        found = (bit..count).step_by(set::MAX_VALUES).find(|&house| has_one(sheet, house));
        bits &= if found.is_some() { !0 } else { !set::only(bit) };
    }
    sheet.scratch.changed_houses = Some(ChangedHouses { bits, up_to: trail.len() });
    first_hidden_in(sheet, found?)
}

/// Every single there is, each with whether it is naked.
pub fn all(sheet: &Sheet) -> Vec<(Deduction, bool)> {
    let naked = (0..sheet.board.vars).filter(|&cell| set::count(sheet.marks(cell)) == 1);
    naked.map(|cell| (naked_at(sheet, cell), true)).chain(hidden_singles(sheet).map(|it| (it, false))).collect()
}

/// A house in which `cell` is the last one open.
fn completed_house(sheet: &Sheet, cell: Var) -> Option<usize> {
    sheet.board.houses_of(cell).iter().copied().rfind(|&it| set::count(sheet.placed_in(it)) + 1 == sheet.board.size)
}

fn naked_at(sheet: &Sheet, cell: Var) -> Deduction {
    let house = sheet.is_for_a_person().then(|| completed_house(sheet, cell)).flatten();
    let rating = match house {
        Some(_) => LAST_IN_HOUSE,
        None if sheet.clues.of_cell(cell).is_empty() => NAKED,
        None => NAKED_IN_CLUE,
    };
    sheet.placing(cell, set::lowest(sheet.store.get(cell)), Naked { cell, house }).rated(rating)
}

/// Boxes come last among the houses, and are where people look first.
fn hidden_singles<'a>(sheet: &'a Sheet) -> impl Iterator<Item = Deduction> + 'a {
    let in_house =
        move |house| set::members(with_one_place(sheet, house)).filter_map(move |it| hidden_at(sheet, house, it));
    (0..sheet.board.house_count()).rev().flat_map(in_house)
}

fn first_hidden_in(sheet: &Sheet, house: usize) -> Option<Deduction> {
    set::members(with_one_place(sheet, house)).find_map(|value| hidden_at(sheet, house, value))
}

/// The values that a house lacks, and has one place for.
#[inline]
fn with_one_place(sheet: &Sheet, house: usize) -> Set {
    let (once, twice) = places(sheet.domains(), sheet.board.house(house));
    once & !twice & !sheet.placed_in(house)
}

fn hidden_at(sheet: &Sheet, house: usize, value: usize) -> Option<Deduction> {
    let cells = sheet.board.house(house);
    let position = cells.iter().position(|&cell| sheet.marks(cell) & set::only(value) != 0)?;
    let deduction = sheet.placing(cells[position], value, HiddenInHouse { house, position, value });
    Some(deduction.rated(if sheet.is_line(house) { HIDDEN_IN_LINE } else { HIDDEN_IN_BOX }))
}

struct Naked {
    cell: Var,
    /// A house that it completes.
    house: Option<usize>,
}

impl Reason for Naked {
    fn premises(&self, _: &Sheet) -> Removals {
        [(self.cell, !0)].into_iter().collect()
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let candidates = [(self.cell, sheet.store.get(self.cell))].into_iter().collect();
        Grounds { candidates, houses: self.house.into_iter().collect(), ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        match self.house {
            Some(house) => format!("the last value that {} lacks", sheet.house(house)),
            None => "its only candidate left".into(),
        }
    }
}

struct HiddenInHouse {
    house: usize,
    position: usize,
    value: usize,
}

impl Reason for HiddenInHouse {
    fn premises(&self, sheet: &Sheet) -> Removals {
        sheet.elsewhere(sheet.board.house(self.house), set::only(self.position), set::only(self.value))
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let candidates = [(sheet.board.house(self.house)[self.position], set::only(self.value))].into_iter().collect();
        Grounds { candidates, houses: vec![self.house], ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        format!("the only place for it in {}", sheet.house(self.house))
    }
}
