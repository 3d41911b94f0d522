//! Fish: in some rows a value lies within as many columns, so it is in no other row of those columns. Or the reverse.

use super::houses::{Sets, positions_by_value, tight_group};
use super::wording::all_of;
use super::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, set};

/// A line with more places than this beyond the cover is not looked at.
const MAX_FINS: usize = 4;

pub fn fish(sheet: &mut Sheet, count: usize) -> Option<Deduction> {
    let (size, sheet) = (sheet.board.size, &*sheet);
    each_value(sheet, |first_line, value, places| {
        tight_group(places, count, &mut |base, cover| {
            let fish = Fish { first_line, value, base, cover, fins: Vec::new() };
            let others = set::members(set::first(size) & !base).flat_map(|it| sheet.cells_at(first_line + it, cover));
            sheet.ruling_out(others.map(|cell| (cell, value)), || fish)
        })
    })
}

/// A fish but for some fins, which rules out what they all see. In a sashimi, a line has at most one place besides.
pub fn finned(sheet: &mut Sheet, count: usize, is_sashimi: bool) -> Option<Deduction> {
    let (size, sheet) = (sheet.board.size, &*sheet);
    each_value(sheet, |first_line, value, places| {
        let lines = set::positions(places, |&it| (2..=count + MAX_FINS).contains(&set::count(it)));
        if set::count(lines) < count || sheet.deadline.has_passed() {
            return None;
        }
        let cell = |line: usize, position: usize| sheet.board.house(first_line + line)[position];
        let mut targets = (0..size).flat_map(|line| set::members(places[line]).map(move |position| (line, position)));
        targets.find_map(|(own_line, crossing)| {
            // What a target sees outside its own crossing line may be a fin.
            let (target, mut bodies, mut has_fins) = (cell(own_line, crossing), Sets::from_elem(0, size), false);
            for line in set::members(lines & !set::only(own_line)) {
                let unseen = set::members(places[line]).filter(|&it| !sheet.board.differ(target, cell(line, it)));
                bodies[line] = unseen.fold(set::only(crossing), |body, position| body | set::only(position));
                has_fins |= places[line] & !bodies[line] != 0;
            }
            bodies[own_line] = set::first(size);
            tight_group(has_fins.then_some(&bodies)?, count, &mut |base, cover| {
                let fins_of = |line: usize| sheet.cells_at(first_line + line, places[line] & !cover);
                let fins: Vec<Var> = set::members(base).flat_map(fins_of).collect();
                if fins.is_empty() || set::members(base).any(|it| set::is_single(places[it] & cover)) != is_sashimi {
                    return None;
                }
                let others =
                    set::members(set::first(size) & !base).flat_map(|it| sheet.cells_at(first_line + it, cover));
                let seen = others.filter(|&cell| fins.iter().all(|&fin| sheet.board.differ(cell, fin)));
                sheet.ruling_out(seen.map(|it| (it, value)), || Fish {
                    first_line,
                    value,
                    base,
                    cover,
                    fins: fins.clone(),
                })
            })
        })
    })
}

/// Gives `find` the index of the first row or of the first column, a value, and its places in each of those lines.
fn each_value(sheet: &Sheet, find: impl Fn(usize, Set, &[Set]) -> Option<Deduction>) -> Option<Deduction> {
    let size = sheet.puzzle.layout.has_houses.then_some(sheet.board.size)?;
    [0, size].into_iter().find_map(|first_line| {
        let lines: Vec<Sets> =
            (0..size).map(|it| positions_by_value(sheet, sheet.board.house(first_line + it))).collect();
        (0..size)
            .find_map(|value| find(first_line, set::only(value), &lines.iter().map(|it| it[value]).collect::<Sets>()))
    })
}

struct Fish {
    first_line: usize,
    value: Set,
    base: Set,
    cover: Set,
    fins: Vec<Var>,
}

impl Fish {
    fn lines(&self) -> impl Iterator<Item = usize> {
        set::members(self.base).map(|line| self.first_line + line)
    }
}

impl Reason for Fish {
    fn premises(&self, sheet: &Sheet) -> Removals {
        let outside = self.lines().flat_map(|line| sheet.elsewhere(sheet.board.house(line), self.cover, self.value));
        outside.filter(|it| !self.fins.contains(&it.0)).collect()
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let body = self.lines().flat_map(|line| sheet.cells_at(line, self.cover));
        let crossings = set::members(self.cover).map(|it| sheet.board.size - self.first_line + it);
        Grounds {
            candidates: sheet.marked(body.chain(self.fins.iter().copied()), self.value),
            houses: self.lines().chain(crossings).collect(),
            ..Grounds::default()
        }
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let (lines, crossings) = if self.first_line == 0 { ("rows", "columns") } else { ("columns", "rows") };
        let numbers = |members: Set| all_of(set::members(members).map(|index| (index + 1).to_string()), "and");
        let (value, base, cover) = (sheet.values_in(0, self.value, ""), numbers(self.base), numbers(self.cover));
        let body = format!("in {lines} {base}, {value} can only go in {crossings} {cover}");
        if self.fins.is_empty() {
            return body;
        }
        let (fins, a_fin) =
            (sheet.cells(self.fins.iter().copied(), "or"), if self.fins.len() == 1 { "the" } else { "a" });
        format!(
            "{body}, or in the fin {fins}; either {a_fin} fin is {value} or those {lines} take it from those {crossings}"
        )
    }
}
