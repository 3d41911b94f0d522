//! Deadly patterns: candidates that could be swapped for a second solution, so that some cell must be something else.

use crate::logic::houses::{Sets, positions_by_value};
use crate::logic::reason::Rating;
use crate::logic::wording::all_of;
use crate::logic::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, set};

const MAX_LOOP: usize = 14;
const MAX_CELLS_TRIED: usize = 50_000;
/// How many other cells may make a subset with the extra candidates.
const MAX_PARTNERS: usize = 4;
const RECTANGLE: Rating = 45;
const LONG_LOOP: Rating = 50;
const BUG: Rating = 56;

/// What follows from one of the extra candidates being true. The field numbers these as types 1 to 4.
enum Escape {
    /// They are all in one cell, or all of one value.
    Direct,
    /// With some other cells of a house, they make a naked subset.
    Subset { house: usize, partners: Removals, values: Set },
    /// They are in two cells, which are also the only places in a house for a value of the pattern.
    Locked { house: usize, value: Set },
    /// `value` has no place outside the rectangle in two houses of `corner`.
    Hidden { corner: Var, houses: [usize; 2], value: Set },
}

struct Deadly {
    /// Each cell with the two candidates that it has in the pattern.
    cells: Removals,
    extras: Removals,
    is_whole_grid: bool,
    escape: Escape,
}

pub fn rectangle(sheet: &mut Sheet) -> Option<Deduction> {
    easiest_loop(sheet, (4, 3), |sheet, cells| escape(sheet, cells, false, RECTANGLE))
}

pub fn unique_loop(sheet: &mut Sheet) -> Option<Deduction> {
    easiest_loop(sheet, (MAX_LOOP, 2), |sheet, cells| {
        let rating = if cells.len() < 10 { RECTANGLE + (cells.len() as Rating - 4) / 2 } else { LONG_LOOP };
        escape(sheet, cells, false, rating)
    })
}

pub fn hidden_rectangle(sheet: &mut Sheet) -> Option<Deduction> {
    easiest_loop(sheet, (4, 3), |sheet, cells| {
        let (board, pair) = (&sheet.board, cells[0].1);
        let is_inside = |cell: Var| cells.iter().any(|it| it.0 == cell);
        cells.iter().filter(|it| sheet.marks(it.0) == pair).find_map(|&(plain, _)| {
            let corner = cells.iter().find(|it| it.0 != plain && !board.differ(it.0, plain))?.0;
            set::members(pair).map(set::only).find_map(|value| {
                let mut houses = board.houses_of(corner).iter().copied().filter(|&house| {
                    sheet.is_line(house) && sheet.cells_at(house, sheet.places_in(house, value)).all(is_inside)
                });
                let escape = Escape::Hidden { corner, houses: [houses.next()?, houses.next()?], value };
                let reason = || Deadly { cells: cells.clone(), extras: Removals::new(), is_whole_grid: false, escape };
                sheet.ruling_out([(corner, pair & !value)], reason)
            })
        })
    })
}

/// The bivalue universal grave: but for a few candidates, each open cell has two, and each value two places in a house.
pub fn bug(sheet: &mut Sheet) -> Option<Deduction> {
    let board = &sheet.board;
    let crowded = (0..board.vars).filter(|&cell| set::count(sheet.marks(cell)) > 2);
    if !sheet.may_be_unique() || crowded.count() > board.size {
        return None;
    }
    let places: Vec<Sets> = board.houses().map(|house| positions_by_value(sheet, house)).collect();
    let (mut cells, mut pairs) = (sheet.marked(0..board.vars, !0), vec![0; board.vars]);
    for (cell, marks) in &mut cells {
        let is_extra = |&value: &usize| board.houses_of(*cell).iter().all(|&it| set::count(places[it][value]) > 2);
        if set::count(*marks) > 2 {
            set::members(*marks).filter(is_extra).for_each(|value| *marks &= !set::only(value));
        }
        pairs[*cell] = (set::count(*marks) == 2).then_some(*marks)?;
    }
    let is_even = |house: &[Var]| {
        (0..board.size).all(|value| matches!(house.iter().filter(|&&it| pairs[it] >> value & 1 == 1).count(), 0 | 2))
    };
    board.houses().all(is_even).then(|| escape(sheet, &cells, true, BUG))?.filter(|_| sheet.is_known_unique())
}

/// Looks at loops of at most so many cells, of which at most so many have extra candidates.
fn easiest_loop(
    sheet: &mut Sheet,
    (max_cells, max_crowded): (usize, usize),
    conclude: impl Fn(&Sheet, &Removals) -> Option<Deduction>,
) -> Option<Deduction> {
    if !sheet.may_be_unique() {
        return None;
    }
    let counts = vec![0; sheet.board.house_count()];
    let mut loops =
        Loops { sheet, max_cells, counts, cells: Removals::new(), tries: MAX_CELLS_TRIED, found: Vec::new() };
    for start in (0..sheet.board.vars).filter(|&cell| set::count(sheet.marks(cell)) == 2) {
        loops.add(start, sheet.marks(start), max_crowded);
    }
    let easiest = loops.found.iter().filter_map(|cells| conclude(sheet, cells)).min_by_key(|it| it.rating);
    easiest.filter(|_| sheet.is_known_unique())
}

/// Finds sets of cells that share two candidates, and of which every house has two or none.
struct Loops<'a> {
    sheet: &'a Sheet<'a>,
    max_cells: usize,
    /// How many of `cells` each house has.
    counts: Vec<u8>,
    cells: Removals,
    tries: usize,
    found: Vec<Removals>,
}

impl Loops<'_> {
    fn add(&mut self, cell: Var, pair: Set, crowded_left: usize) {
        let (sheet, board) = (self.sheet, &self.sheet.board);
        if self.tries == 0 || board.houses_of(cell).iter().any(|&house| self.counts[house] == 2) {
            return;
        }
        self.tries -= 1;
        self.cells.push((cell, pair));
        board.houses_of(cell).iter().for_each(|&house| self.counts[house] += 1);
        match self.cells.iter().rev().flat_map(|it| board.houses_of(it.0)).find(|&&house| self.counts[house] == 1) {
            None if self.cells.len() >= 4 => self.found.push(self.cells.clone()),
            Some(&house) if self.cells.len() < self.max_cells => {
                for &next in board.house(house) {
                    let marks = sheet.marks(next);
                    // A loop is found from the first of its cells that have no extras.
                    let may_join = if marks == pair { next > self.cells[0].0 } else { crowded_left > 0 };
                    if marks & pair == pair && may_join && self.cells.iter().all(|it| it.0 != next) {
                        self.add(next, pair, crowded_left - usize::from(marks != pair));
                    }
                }
            }
            _ => {}
        }
        board.houses_of(cell).iter().for_each(|&house| self.counts[house] -= 1);
        self.cells.pop();
    }
}

fn escape(sheet: &Sheet, cells: &Removals, is_whole_grid: bool, rating: Rating) -> Option<Deduction> {
    let board = &sheet.board;
    let mut extras: Removals =
        cells.iter().map(|it| (it.0, sheet.marks(it.0) & !it.1)).filter(|it| it.1 != 0).collect();
    extras.sort_unstable();
    let (crowded, values) =
        (extras.iter().map(|it| it.0).collect::<Vec<_>>(), extras.iter().fold(0, |all, it| all | it.1));
    let conclude = |removals: Removals, escape: Escape, harder: usize| {
        let reason = || Deadly { cells: cells.clone(), extras: extras.clone(), is_whole_grid, escape };
        Some(sheet.ruling_out(removals, reason)?.rated(rating + harder as Rating))
    };
    let (&first, harder) = (crowded.first()?, usize::from(is_whole_grid));
    if crowded.len() == 1 {
        return conclude([(first, !values)].into_iter().collect(), Escape::Direct, 0);
    } else if set::is_single(values) {
        return conclude(
            sheet.marked(board.common_peers(&crowded, values, sheet.domains()), values),
            Escape::Direct,
            harder,
        );
    }
    let mut houses = board
        .houses_of(first)
        .iter()
        .copied()
        .filter(|it| crowded.iter().all(|&cell| board.houses_of(cell).contains(it)));
    let own_places = |house: usize| set::positions(board.house(house), |cell| crowded.contains(cell));
    let locked = houses.clone().filter(|_| crowded.len() == 2).find_map(|house| {
        let mut shared = set::members(sheet.marks(first) & !values).map(set::only);
        let value = shared.find(|&value| sheet.places_in(house, value) == own_places(house))?;
        conclude(extras.iter().map(|it| (it.0, !(it.1 | value))).collect(), Escape::Locked { house, value }, harder)
    });
    locked.or_else(|| {
        houses.find_map(|house| {
            let others = sheet.places_in(house, !0) & !own_places(house);
            let marks: Sets = board.house(house).iter().map(|&cell| sheet.marks(cell)).collect();
            (1..=MAX_PARTNERS).find_map(|count| {
                subset(&marks, others, (0, values), count, &|places, values| {
                    let partners = sheet.marked(sheet.cells_at(house, places), !0);
                    let removals = sheet.marked(sheet.cells_at(house, others & !places), values);
                    conclude(removals, Escape::Subset { house, partners, values }, harder + count)
                })
            })
        })
    })
}

/// Chooses `count` places whose marks, with `values`, are one more than that.
fn subset<T>(
    marks: &[Set],
    left: Set,
    (chosen, values): (Set, Set),
    count: usize,
    conclude: &impl Fn(Set, Set) -> Option<T>,
) -> Option<T> {
    if set::count(values) > count + 1 {
        return None;
    } else if set::count(chosen) == count {
        return conclude(chosen, values);
    }
    set::members(left).find_map(|it| {
        subset(marks, left & !set::first(it + 1), (chosen | set::only(it), values | marks[it]), count, conclude)
    })
}

impl Deadly {
    /// The houses in which a value is confined to the pattern, and that value.
    fn confined(&self) -> (&[usize], Set) {
        match &self.escape {
            Escape::Locked { house, value } => (std::slice::from_ref(house), *value),
            Escape::Hidden { houses, value, .. } => (houses, *value),
            _ => (&[], 0),
        }
    }
}

impl Reason for Deadly {
    fn premises(&self, sheet: &Sheet) -> Removals {
        let extra = |cell: Var| self.extras.iter().find(|it| it.0 == cell).map_or(0, |it| it.1);
        let mut premises: Removals = self.cells.iter().map(|&(cell, pair)| (cell, !(pair | extra(cell)))).collect();
        match &self.escape {
            Escape::Subset { partners, values, .. } => premises.extend(partners.iter().map(|it| (it.0, !values))),
            Escape::Hidden { corner, .. } => {
                premises.retain(|it| it.0 != *corner && !sheet.board.differ(it.0, *corner))
            }
            _ => {}
        }
        let (houses, value) = self.confined();
        premises.extend(houses.iter().flat_map(|&house| sheet.board.house(house)).map(|&cell| (cell, value)));
        premises
    }

    fn grounds(&self, _: &Sheet) -> Grounds {
        let mut grounds =
            Grounds { candidates: self.extras.clone(), houses: self.confined().0.to_vec(), ..Grounds::default() };
        grounds.candidates.extend(self.cells.iter().copied().filter(|_| !self.is_whole_grid));
        if let Escape::Subset { house, partners, .. } = &self.escape {
            grounds.houses.push(*house);
            grounds.candidates.extend(partners.iter().copied());
        }
        grounds
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let values = |values: Set, last_word| sheet.values_in(0, values, last_word);
        let names = |cells: &Removals, last_word| sheet.cells(cells.iter().map(|it| it.0), last_word);
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        let swap = format!("{} could swap {} for a second solution", names(&cells, "and"), values(cells[0].1, "and"));
        let extras =
            all_of(self.extras.iter().map(|it| format!("{} is {}", sheet.cell(it.0), values(it.1, "or"))), "or");
        let danger = if self.is_whole_grid {
            format!(
                "unless {extras}, every open cell has two candidates and every value two places in a house, which never gives just one solution"
            )
        } else {
            format!("{swap} unless {extras}")
        };
        match &self.escape {
            Escape::Direct => danger,
            Escape::Subset { house, partners, values: all } => {
                let (house, partners) = (sheet.house(*house), names(partners, "and"));
                format!("{danger}; such a cell takes up {} in {house} together with {partners}", values(*all, "and"))
            }
            Escape::Locked { house, value } => {
                format!(
                    "{danger}; whichever it is, the other is the last place for {} in {}",
                    values(*value, ""),
                    sheet.house(*house)
                )
            }
            Escape::Hidden { corner, houses, value } => {
                let [row, column] = houses.map(|it| sheet.house(it));
                let (other, value) = (values(cells[0].1 & !value, ""), values(*value, ""));
                let (mut sides, mut opposite) = (cells.clone(), cells.clone());
                sides.retain(|it| sheet.board.differ(it.0, *corner));
                opposite.retain(|it| it.0 != *corner && !sides.contains(it));
                let (corner, sides, opposite) = (sheet.cell(*corner), names(&sides, "and"), names(&opposite, ""));
                format!(
                    "if {corner} were {other}, {row} and {column} would need {value} in {sides}, making {opposite} {other}; then {swap}"
                )
            }
        }
    }
}
