//! Techniques within one house: singles, locked candidates and subsets.

use super::{Deduction, Sheet};
use crate::model::{Set, Var, set};

pub type Sets = smallvec::SmallVec<[Set; 16]>;

pub fn locked_candidates(sheet: &mut Sheet) -> Option<Deduction> {
    let (board, sheet) = (&sheet.board, &*sheet);
    board.houses().enumerate().rev().find_map(|(index, house)| {
        set::members(board.all_values() & !sheet.placed_in[index]).map(set::only).find_map(|value| {
            let holders =
                set::members(set::positions(house, |&cell| sheet.marks(cell) & value != 0)).map(|it| house[it]);
            let seeing_all = board.common_peers(house, value, sheet.domains()).map(|peer| (peer, value));
            sheet.ruling_out(seeing_all, || {
                format!(
                    "in {}, {} must go in {}",
                    sheet.house(index),
                    sheet.values_in(house[0], value, ""),
                    sheet.cells(holders, "or")
                )
            })
        })
    })
}

/// Finds `count` of `sets` whose union has `count` members, and for which `conclude` has something to say.
pub fn tight_group<T>(sets: &[Set], count: usize, conclude: &mut impl FnMut(Set, Set) -> Option<T>) -> Option<T> {
    fn extend<T>(
        sets: &[Set],
        left: Set,
        chosen: Set,
        union: Set,
        count: usize,
        conclude: &mut impl FnMut(Set, Set) -> Option<T>,
    ) -> Option<T> {
        if set::count(chosen) == count {
            return conclude(chosen, union);
        }
        set::members(left).filter(|&index| set::count(union | sets[index]) <= count).find_map(|index| {
            extend(sets, left & !set::first(index + 1), chosen | set::only(index), union | sets[index], count, conclude)
        })
    }
    let eligible = set::positions(sets, |&members| (2..=count).contains(&set::count(members)));
    // With fewer than twice as many open, the other side of the subset is smaller, and is found first.
    let is_worthwhile =
        set::count(eligible) >= count && sets.iter().filter(|&&members| members != 0).count() >= 2 * count;
    if is_worthwhile { extend(sets, eligible, 0, 0, count, conclude) } else { None }
}

pub fn naked_subset(sheet: &mut Sheet, count: usize) -> Option<Deduction> {
    sheet.board.houses().enumerate().find_map(|(index, house)| {
        let marks: Sets = house.iter().map(|&cell| sheet.marks(cell)).collect();
        tight_group(&marks, count, &mut |members, values| {
            let others = set::members(set::first(house.len()) & !members).map(|position| (house[position], values));
            let cells = || sheet.cells(set::members(members).map(|position| house[position]), "and");
            sheet.ruling_out(others, || {
                format!(
                    "in {}, {} hold {} between them",
                    sheet.house(index),
                    cells(),
                    sheet.values_in(house[0], values, "and")
                )
            })
        })
    })
}

/// For each value, the positions in `house` where it is pencilled.
pub fn positions_by_value(sheet: &Sheet, house: &[Var]) -> Sets {
    let mut positions = Sets::from_elem(0, house.len());
    for (position, &cell) in house.iter().enumerate() {
        set::members(sheet.marks(cell)).for_each(|value| positions[value] |= set::only(position));
    }
    positions
}

pub fn hidden_subset(sheet: &mut Sheet, count: usize) -> Option<Deduction> {
    let has_room = |&(index, house): &(usize, &[Var])| house.len() - set::count(sheet.placed_in[index]) > 2 * count;
    sheet.board.houses().enumerate().filter(has_room).find_map(|(index, house)| {
        tight_group(&positions_by_value(sheet, house), count, &mut |values, members| {
            let cells = set::members(members).map(|position| house[position]);
            let reason = || {
                format!(
                    "in {}, {} can only go in {}",
                    sheet.house(index),
                    sheet.values_in(house[0], values, "and"),
                    sheet.cells(cells.clone(), "and")
                )
            };
            sheet.ruling_out(cells.clone().map(|cell| (cell, !values)), reason)
        })
    })
}
