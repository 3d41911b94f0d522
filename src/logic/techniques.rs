//! The techniques, in the order that a person tries them.

use super::Grade::{self, Diabolical, Easy, Expert, Hard, Medium};
use super::reason::Rating;
use super::{Deduction, Sheet, chains, clues, combinations, fish, groups, houses, singles, sums, tallies};

pub const NAKED_SINGLE: &str = "naked single";
pub const HIDDEN_SINGLE: &str = "hidden single";

/// One name may have several rows, where some of its steps are harder than others.
pub struct Technique {
    pub name: &'static str,
    pub grade: Grade,
    /// The least that a step of it rates.
    pub rating: Rating,
    /// It works on a clue, whose step may as well write in the value that it leaves.
    pub is_of_a_clue: bool,
    pub(super) find: fn(&mut Sheet) -> Option<Deduction>,
}

const fn row(name: &'static str, grade: Grade, rating: Rating, find: fn(&mut Sheet) -> Option<Deduction>) -> Technique {
    Technique { name, grade, rating, is_of_a_clue: false, find }
}

const fn clue_row(
    name: &'static str,
    grade: Grade,
    rating: Rating,
    find: fn(&mut Sheet) -> Option<Deduction>,
) -> Technique {
    Technique { is_of_a_clue: true, ..row(name, grade, rating, find) }
}

/// How many rows, from the first, write a value in.
pub const SINGLES: usize = 4;

/// Sorted by grade.
pub static TECHNIQUES: &[Technique] = &[
    row(NAKED_SINGLE, Easy, 10, singles::plain_to_see),
    row(HIDDEN_SINGLE, Easy, 12, singles::hidden_single),
    row(NAKED_SINGLE, Easy, 10, singles::naked_single),
    row(HIDDEN_SINGLE, Easy, 15, groups::hidden_single),
    clue_row("clue", Easy, 15, clues::by_itself),
    clue_row("innies and outies", Medium, 25, sums::one_cell),
    row("locked candidates", Medium, 26, houses::locked_candidates),
    row("must-have value", Medium, 28, clues::must_have),
    row("naked pair", Medium, 30, |sheet| houses::naked_subset(sheet, 2)),
    row("hidden pair", Medium, 34, |sheet| houses::hidden_subset(sheet, 2)),
    row("X-wing", Hard, 32, |sheet| fish::fish(sheet, 2)),
    clue_row("innies and outies", Hard, 32, sums::two_cells),
    clue_row("cage splitting", Hard, 32, sums::split_cage),
    clue_row("innies and outies", Hard, 34, sums::innies_against_outies),
    clue_row("innies and outies", Hard, 35, sums::several_cells),
    row("naked triple", Hard, 36, |sheet| houses::naked_subset(sheet, 3)),
    row("swordfish", Hard, 38, |sheet| fish::fish(sheet, 3)),
    row("hidden triple", Hard, 40, |sheet| houses::hidden_subset(sheet, 3)),
    row("XY-wing", Hard, 42, |sheet| fish::wing(sheet, 2)),
    row("XYZ-wing", Hard, 44, |sheet| fish::wing(sheet, 3)),
    clue_row("combinations", Hard, 44, combinations::combinations),
    clue_row("totals", Hard, 44, tallies::totals),
    clue_row("house product", Expert, 45, sums::house_product),
    clue_row("house parity", Expert, 48, sums::house_parity),
    row("naked quad", Expert, 50, |sheet| houses::naked_subset(sheet, 4)),
    row("hidden quad", Expert, 54, |sheet| houses::hidden_subset(sheet, 4)),
    row("chain", Expert, 70, chains::short),
    row("long chain", Diabolical, 85, chains::long),
];
