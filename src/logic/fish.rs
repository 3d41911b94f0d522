//! Patterns across houses: fish and wings.

use super::houses::{Sets, positions_by_value, tight_group};
use super::wording::all_of;
use super::{Deduction, Sheet};
use crate::model::{Set, Var, set};

/// If in `count` rows a value lies within `count` columns, it is in no other row of those columns.
pub fn fish(sheet: &mut Sheet, count: usize) -> Option<Deduction> {
    let (size, sheet) = (sheet.board.size, &*sheet);
    if !sheet.puzzle.layout.has_houses {
        return None;
    }
    [("rows", "columns", 0), ("columns", "rows", size)].into_iter().find_map(|(lines, crossings, first_house)| {
        let line = |index: usize| sheet.board.house(first_house + index);
        let positions: Vec<Sets> = (0..size).map(|index| positions_by_value(sheet, line(index))).collect();
        (0..size).find_map(|value| {
            let places: Sets = positions.iter().map(|line| line[value]).collect();
            tight_group(&places, count, &mut |base, cover| {
                let crossed =
                    |index: usize| set::members(cover).map(move |position| (line(index)[position], set::only(value)));
                let numbers = |members: Set| all_of(set::members(members).map(|index| (index + 1).to_string()), "and");
                sheet.ruling_out(set::members(set::first(size) & !base).flat_map(crossed), || {
                    format!(
                        "in {lines} {}, {} can only go in {crossings} {}",
                        numbers(base),
                        sheet.puzzle.symbol(value),
                        numbers(cover)
                    )
                })
            })
        })
    })
}

/// A pivot of `pivot_count` candidates sees two cells of two, so that one value is in one of the three.
pub fn wing(sheet: &mut Sheet, pivot_count: usize) -> Option<Deduction> {
    let sheet = &*sheet;
    let mut pivots = (0..sheet.board.vars).filter(|&cell| set::count(sheet.marks(cell)) == pivot_count);
    pivots.find_map(|pivot| {
        let marks = sheet.marks(pivot);
        let is_wing = |&cell: &Var| set::count(sheet.marks(cell)) == 2 && set::count(sheet.marks(cell) | marks) == 3;
        let wings: smallvec::SmallVec<[Var; 16]> =
            sheet.board.peers(pivot).iter().map(|&peer| peer.into()).filter(is_wing).collect();
        let mut pairs = wings.iter().enumerate().flat_map(|(index, &b)| wings[..index].iter().map(move |&a| [a, b]));
        pairs.find_map(|[a, b]| {
            let (shared, either) = (sheet.marks(a) & sheet.marks(b), sheet.marks(a) ^ sheet.marks(b));
            if set::count(shared) != 1 || marks & !shared != either {
                return None;
            }
            let cells = [pivot, a, b];
            let holders = cells.into_iter().filter(|&cell| sheet.marks(cell) & shared != 0);
            let option =
                |cell: Var| format!("{} is {}", sheet.cell(cell), sheet.values_in(cell, sheet.marks(cell), "or"));
            sheet.ruling_out(
                sheet.board.common_peers(&cells, shared, sheet.domains()).map(|cell| (cell, shared)),
                || {
                    let place = format!("{} is in {}", sheet.values_in(pivot, shared, ""), sheet.cells(holders, "or"));
                    format!("{}, {} and {}; whichever the first is, {place}", option(pivot), option(a), option(b))
                },
            )
        })
    })
}
