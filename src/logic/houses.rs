//! Techniques within one house: locked candidates and subsets.

use super::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, set};

/// A quad is the largest that any technique seeks.
const MAX_SUBSET: usize = 4;

pub type Sets = smallvec::SmallVec<[Set; 16]>;

impl Sheet<'_> {
    /// Whether a house is a row or a column.
    pub(super) fn is_line(&self, house: usize) -> bool {
        self.puzzle.layout.has_houses && house < 2 * self.board.size
    }

    /// The positions in a house where any of `values` is pencilled.
    pub(super) fn places_in(&self, house: usize, values: Set) -> Set {
        set::positions(self.board.house(house), |&cell| self.marks(cell) & values != 0)
    }

    pub(super) fn cells_at(&self, house: usize, places: Set) -> impl Iterator<Item = Var> + Clone {
        set::members(places).map(move |position| self.board.house(house)[position])
    }

    /// Those of some cells that have any of `values`, each with which.
    pub(super) fn marked(&self, cells: impl IntoIterator<Item = Var>, values: Set) -> Removals {
        cells.into_iter().map(|cell| (cell, self.marks(cell) & values)).filter(|it| it.1 != 0).collect()
    }

    /// Whether `removals` leave some value just one of its places in a house.
    fn leaves_a_single(&self, house: usize, removals: &[(Var, Set)]) -> bool {
        let lost = |cell: Var| removals.iter().find(|it| it.0 == cell).map_or(0, |it| it.1);
        let (mut once, mut twice, mut affected) = (0, 0, 0);
        for &cell in self.board.house(house) {
            let left = self.marks(cell) & !lost(cell);
            (once, twice, affected) = (once | left, twice | once & left, affected | lost(cell));
        }
        once & !twice & affected != 0
    }
}

/// Locked candidates in a region.
pub fn pointing(sheet: &mut Sheet) -> Option<Deduction> {
    locked_candidates(sheet, false, |_| true)
}

/// Locked candidates in a line.
pub fn claiming(sheet: &mut Sheet) -> Option<Deduction> {
    // In a bare Latin square, no cell off a line sees two that are on it.
    let board = &sheet.board;
    if sheet.puzzle.layout.has_houses
        && (0..board.vars)
            .all(|cell| board.peers(cell).len() == 2 * (board.size - 1) && board.houses_of(cell).len() == 2)
    {
        return None;
    }
    locked_candidates(sheet, true, |_| true)
}

/// Pointing that leaves a hidden single in a region, which a person can see without pencil marks.
pub fn direct_pointing(sheet: &mut Sheet) -> Option<Deduction> {
    let sheet = sheet.is_for_a_person().then_some(&*sheet)?;
    locked_candidates(sheet, false, |removals| {
        let mut houses = removals.iter().flat_map(|it| sheet.board.houses_of(it.0));
        houses.any(|&house| !sheet.is_line(house) && sheet.leaves_a_single(house, removals))
    })
}

/// The first that `is_wanted`.
fn locked_candidates(sheet: &Sheet, in_lines: bool, is_wanted: impl Fn(&Removals) -> bool) -> Option<Deduction> {
    let (board, domains) = (&*sheet.board, sheet.domains());
    // For each value, a bit for each variable that has it pencilled.
    let words = board.peer_bits(0).len();
    let mut holders = smallvec::SmallVec::<[u64; 32]>::from_elem(0, words * board.size * board.house_count().min(1));
    for cell in (0..board.vars.min(64 * words)).filter(|_| board.house_count() > 0) {
        for value in set::members(sheet.marks(cell) & board.all_values()) {
            holders[value * words + cell / 64] |= 1 << (cell % 64);
        }
    }
    for (house, cells) in board.houses().enumerate().rev().filter(|it| sheet.is_line(it.0) == in_lines) {
        let (_, twice) = super::singles::places(domains, cells);
        for value in set::members(twice) {
            let has_target = |word: usize| {
                let mut places = cells.iter().filter(|&&cell| domains[cell] >> value & 1 == 1);
                let narrow =
                    |left: u64, &cell: &Var| Some(left & board.peer_bits(cell)[word]).filter(|&left| left != 0);
                places.try_fold(holders[value * words + word], narrow).is_some()
            };
            if !(0..words).any(has_target) {
                continue;
            }
            let value = set::only(value);
            let targets = sheet.marked(board.common_peers(cells, value, domains), value);
            if is_wanted(&targets) {
                return sheet.ruling_out(targets.clone(), || {
                    // Any cell that sees all the targets may as well still have the value.
                    let places = set::positions(cells, |&cell| targets.iter().all(|it| board.differ(cell, it.0)));
                    ConfinedInHouse { house, places, values: value }
                });
            }
        }
    }
    None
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

/// Those with twice as many open cells as a subset has, each with its index.
fn roomy_houses<'a>(sheet: &'a Sheet, count: usize) -> impl Iterator<Item = (usize, &'a [Var])> {
    let houses = sheet.board.houses().enumerate();
    houses.filter(move |&(index, cells)| cells.len() - set::count(sheet.placed_in(index)) >= 2 * count)
}

pub fn naked_subset(sheet: &mut Sheet, count: usize) -> Option<Deduction> {
    let has_enough_small = |&(_, cells): &(usize, &[Var])| {
        let is_small =
            |&&cell: &&Var| !set::is_single(sheet.store.get(cell)) && set::has_at_most(sheet.store.get(cell), count);
        cells.iter().filter(is_small).count() >= count
    };
    roomy_houses(sheet, count).filter(has_enough_small).find_map(|(house, cells)| {
        let mut marks = Sets::new();
        cells.iter().for_each(|&cell| marks.push(sheet.marks(cell)));
        tight_group(&marks, count, &mut |places, values| {
            let others = sheet.cells_at(house, set::first(cells.len()) & !places).map(|cell| (cell, values));
            sheet.ruling_out(others, || Filled { house, places, values })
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
    hidden_subset_where(sheet, count, |_, _| true)
}

/// A hidden subset that leaves a hidden single in its house, which a person can see without pencil marks.
pub fn direct_hidden_subset(sheet: &mut Sheet, count: usize) -> Option<Deduction> {
    let sheet = sheet.is_for_a_person().then_some(&*sheet)?;
    hidden_subset_where(sheet, count, |house, removals| sheet.leaves_a_single(house, removals))
}

fn hidden_subset_where(sheet: &Sheet, count: usize, is_wanted: impl Fn(usize, &Removals) -> bool) -> Option<Deduction> {
    let has_enough_rare = |&(_, cells): &(usize, &[Var])| {
        // The values with more than no place, more than one, and so on.
        let mut beyond = [0; MAX_SUBSET + 1];
        for &cell in cells {
            beyond.iter_mut().fold(sheet.store.get(cell), |carried, values| {
                let again = *values & carried;
                *values |= carried;
                again
            });
        }
        !set::has_at_most(beyond[1] & !beyond[count], count - 1)
    };
    roomy_houses(sheet, count).filter(has_enough_rare).find_map(|(house, cells)| {
        tight_group(&positions_by_value(sheet, cells), count, &mut |values, places| {
            let others = sheet.cells_at(house, places).map(|cell| (cell, !values));
            sheet
                .ruling_out(others, || ConfinedInHouse { house, places, values })
                .filter(|it| is_wanted(house, &it.removals))
        })
    })
}

/// Some values have no other places in a house.
struct ConfinedInHouse {
    house: usize,
    places: Set,
    values: Set,
}

impl Reason for ConfinedInHouse {
    fn premises(&self, sheet: &Sheet) -> Removals {
        sheet.elsewhere(sheet.board.house(self.house), self.places, self.values)
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let candidates = sheet.marked(sheet.cells_at(self.house, self.places), self.values);
        Grounds { candidates, houses: vec![self.house], ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let cells = sheet.cells_at(self.house, self.places & sheet.places_in(self.house, self.values));
        let values = sheet.values_in(sheet.board.house(self.house)[0], self.values, "and");
        if set::is_single(self.values) {
            format!("in {}, {values} must go in {}", sheet.house(self.house), sheet.cells(cells, "or"))
        } else {
            format!("{} has room for {values} only in {}", sheet.house(self.house), sheet.cells(cells, "and"))
        }
    }
}

/// Some cells of a house have only as many values as they need.
struct Filled {
    house: usize,
    places: Set,
    values: Set,
}

impl Reason for Filled {
    fn premises(&self, sheet: &Sheet) -> Removals {
        sheet.cells_at(self.house, self.places).map(|cell| (cell, !self.values)).collect()
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let candidates = sheet.marked(sheet.cells_at(self.house, self.places), self.values);
        Grounds { candidates, houses: vec![self.house], ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let cells = sheet.cells(sheet.cells_at(self.house, self.places), "and");
        let values = sheet.values_in(sheet.board.house(self.house)[0], self.values, "and");
        format!("in {}, {cells} hold {values} between them", sheet.house(self.house))
    }
}
