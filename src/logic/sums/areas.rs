//! The sets of whole houses that people add up.

use crate::logic::Sheet;
use crate::logic::wording::all_of;
use crate::model::{Set, Var, set};

/// On a larger grid, only a few houses are taken together.
const MAX_SIZE_FOR_ALL: usize = 12;
const FEW_HOUSES: usize = 2;
const MAX_REGIONS: usize = 4;

/// Some houses that share no cell.
#[derive(Clone, Copy)]
pub struct Area {
    first: usize,
    /// Counted from `first`.
    members: Set,
}

impl Area {
    pub fn houses(self) -> impl Iterator<Item = usize> + Clone {
        set::members(self.members).map(move |member| self.first + member)
    }

    pub fn count(self) -> usize {
        set::count(self.members)
    }

    pub fn cells<'a>(self, sheet: &'a Sheet) -> impl Iterator<Item = Var> + 'a {
        self.houses().flat_map(|house| sheet.board.house(house)).copied()
    }

    pub fn holds(self, sheet: &Sheet, cell: Var) -> bool {
        let is_member = |&house: &usize| house.checked_sub(self.first).is_some_and(|it| self.has(it));
        sheet.board.houses_of(cell).iter().any(is_member)
    }

    fn has(self, member: usize) -> bool {
        member < set::MAX_VALUES && self.members & set::only(member) != 0
    }

    pub fn name(self, sheet: &Sheet) -> String {
        let names: Vec<String> = self.houses().map(|house| sheet.house(house)).collect();
        match &names[..] {
            [first, _, .., last] if self.first < 2 * sheet.board.size => format!("{first} to {last}"),
            _ => all_of(names, "and"),
        }
    }
}

/// Each house alone, regions that join up, and runs of rows or of columns; at most `most` houses in each.
pub fn all(sheet: &Sheet, most: usize) -> Vec<Area> {
    let size = sheet.board.size;
    let most = if size > MAX_SIZE_FOR_ALL { most.min(FEW_HOUSES) } else { most.min(size) };
    let is_on_grid = |&house: &usize| sheet.board.house(house).iter().all(|&it| sheet.puzzle.declared_at(it).is_none());
    let alone = (2 * size..sheet.board.house_count()).filter(is_on_grid);
    let mut areas: Vec<Area> = alone.map(|first| Area { first, members: 1 }).collect();
    for length in 1..=most {
        for first in [0, size] {
            areas.extend((0..=size - length).map(|start| Area { first, members: set::first(length) << start }));
        }
    }
    areas.extend(
        joined_regions(sheet, most.min(MAX_REGIONS)).into_iter().map(|members| Area { first: 2 * size, members }),
    );
    areas
}

/// Every connected set of two to `most` regions.
fn joined_regions(sheet: &Sheet, most: usize) -> Vec<Set> {
    let (layout, size) = (&sheet.puzzle.layout, sheet.board.size);
    let is_house =
        |region: usize| sheet.board.house(2 * size + region).iter().all(|&it| layout.region(it) == Some(region));
    if sheet.board.house_count() < 3 * size || !(0..size).all(is_house) {
        return Vec::new();
    }
    let beside = |region: usize| {
        let cells = sheet.board.house(2 * size + region).iter().flat_map(|&cell| layout.neighbours(cell));
        cells.filter_map(|cell| layout.region(cell)).fold(0, |all, it| all | set::only(it))
    };
    let beside: Vec<Set> = (0..size).map(beside).collect();
    let (mut all, mut latest) = (Vec::new(), (0..size).map(set::only).collect::<Vec<Set>>());
    for _ in 1..most {
        let grown = latest.iter().flat_map(|&group| {
            let border = set::members(group).fold(0, |border, region| border | beside[region]) & !group;
            set::members(border).map(move |region| group | set::only(region))
        });
        latest = grown.collect();
        latest.sort_unstable();
        latest.dedup();
        all.extend(&latest);
    }
    all
}
