//! The least and the most that some cells can add up to.

use smallvec::SmallVec;

use super::form::View;
use crate::engine::Board;
use crate::logic::wording::{all_of, grouped};
use crate::logic::{Removals, Sheet};
use crate::model::{Set, Var, set};

/// The first side less the second lies from `low` to `high`.
#[derive(Clone)]
pub struct Equation {
    /// Each in groups of cells that differ.
    sides: [Vec<Vec<Var>>; 2],
    low: i128,
    high: i128,
}

type Loss = (Var, Set);

/// The values of some cells that make their least or their greatest total.
struct Extreme {
    parts: SmallVec<[i64; 9]>,
    is_most: bool,
}

impl Extreme {
    fn of(groups: &[Vec<Var>], mut skipped: Option<Var>, is_most: bool, sheet: &Sheet, domains: &[Set]) -> Self {
        // Turned round, the greatest values are the least.
        let turn = |values: Set| if is_most { values.reverse_bits() } else { values };
        let mut parts = SmallVec::new();
        for group in groups {
            let cells = group.iter().filter(|&&cell| skipped.take_if(|it| *it == cell).is_none());
            let mut sets: SmallVec<[Set; 9]> = cells.map(|&cell| turn(domains[cell])).collect();
            sets.sort_unstable_by_key(|&it| set::lowest(it));
            let mut pool = sets.iter().filter(|&&it| !set::is_single(it)).fold(0, |pool, it| pool | it);
            for values in sets {
                let free = if set::is_single(values) { 0 } else { pool & !set::first(set::lowest(values)) };
                let chosen = set::lowest_bit(if free == 0 { values } else { free });
                pool &= !(if free == 0 { 0 } else { chosen });
                parts.push(sheet.puzzle.values[set::lowest(turn(chosen))]);
            }
        }
        Self { parts, is_most }
    }

    fn total(&self) -> i128 {
        self.parts.iter().map(|&it| i128::from(it)).sum()
    }

    /// "at least 1+2 = 3".
    fn told(&self) -> String {
        let bound = if self.is_most { "at most" } else { "at least" };
        let part = |it: &i64| if *it < 0 { format!("({it})") } else { it.to_string() };
        match self.parts.len() {
            2..=12 => {
                format!("{bound} {} = {}", self.parts.iter().map(part).collect::<Vec<_>>().join("+"), self.total())
            }
            _ => format!("{bound} {}", self.total()),
        }
    }
}

impl Equation {
    pub fn new(sides: [&[Var]; 2], low: i128, high: i128, board: &Board) -> Self {
        Self { sides: sides.map(|cells| board.distinct_groups(cells)), low, high }
    }

    pub fn exact(sides: [&[Var]; 2], total: i64, board: &Board) -> Self {
        Self::new(sides, total.into(), total.into(), board)
    }

    /// The values of a cell that make its side too great, or too small, with the extremes of both sides that show it.
    fn excess(&self, side: usize, cell: Var, is_great: bool, sheet: &Sheet, domains: &[Set]) -> (Set, [Extreme; 2]) {
        let own = Extreme::of(&self.sides[side], Some(cell), !is_great, sheet, domains);
        let other = Extreme::of(&self.sides[1 - side], None, is_great, sheet, domains);
        let [low, high] = [[self.low, self.high], [-self.high, -self.low]][side];
        let room = other.total() - own.total();
        let fails =
            |value: i64| if is_great { i128::from(value) > high + room } else { i128::from(value) < low + room };
        (sheet.puzzle.values.matching(fails) & domains[cell], [own, other])
    }

    fn open_cells<'a>(&'a self, domains: &'a [Set]) -> impl Iterator<Item = (usize, Var)> + 'a {
        let cells = (0..2).flat_map(|side| self.sides[side].iter().flatten().map(move |&cell| (side, cell)));
        cells.filter(|it| !set::is_single(domains[it.1]))
    }

    pub fn rules_out(&self, sheet: &Sheet, domains: &[Set]) -> Removals {
        let lost = |(side, cell)| [true, false].map(|it| self.excess(side, cell, it, sheet, domains).0);
        self.open_cells(domains)
            .map(|it| (it.1, lost(it)))
            .map(|(cell, [a, b])| (cell, a | b))
            .filter(|it| it.1 != 0)
            .collect()
    }

    /// The bounds behind `removals`, each with those that it accounts for.
    pub fn arguments(&self, view: View, domains: &[Set], removals: &[(Var, Set)]) -> Vec<(String, Removals)> {
        let (sheet, mut found) = (view.sheet, Vec::new());
        for (side, cell) in self.open_cells(domains) {
            let wanted = removals.iter().filter(|it| it.0 == cell).fold(0, |all, it| all | it.1);
            for is_great in [true, false].into_iter().filter(|_| wanted != 0) {
                let (lost, extremes) = self.excess(side, cell, is_great, sheet, domains);
                let told = extremes.map(|it| (!it.parts.is_empty()).then(|| it.told()));
                if lost & wanted != 0 {
                    found.push(((side, told), (cell, lost & wanted)));
                }
            }
        }
        let argument = |((side, [own, other]), lost): ((usize, [Option<String>; 2]), Vec<Loss>)| {
            let rest: Vec<Var> = self.sides[side].iter().flatten().copied().filter(|&it| it != lost[0].0).collect();
            let own = own.map(|bound| match lost.len() {
                1 if rest.len() <= 2 => format!("{} is {bound}", added(sheet, &rest)),
                1 => format!("the cells added to {} make {bound}", sheet.cell(lost[0].0)),
                _ => format!("what is added to {} is {bound}", sheet.cells(lost.iter().map(|it| it.0), "or")),
            });
            let other = other.map(|bound| format!("{} is {bound}", added(sheet, &self.sides[1 - side].concat())));
            (all_of(other.into_iter().chain(own), "and"), lost.into_iter().collect())
        };
        grouped(found).into_iter().map(argument).collect()
    }

    /// The extremes that show that it cannot be met.
    pub fn objection(&self, view: View, domains: &[Set]) -> Option<impl FnOnce() -> String> {
        let extremes = |is_most: bool| {
            [0, 1].map(|it| Extreme::of(&self.sides[it], None, is_most == (it == 0), view.sheet, domains))
        };
        let fails = |[a, b]: &[Extreme; 2]| {
            if a.is_most { a.total() - b.total() < self.low } else { a.total() - b.total() > self.high }
        };
        let extremes = [false, true].into_iter().map(extremes).find(fails)?;
        Some(move || {
            let sides = self.sides.iter().zip(extremes).filter(|it| !it.0.is_empty());
            let told = |(side, extreme): (&Vec<Vec<Var>>, Extreme)| match &side.concat()[..] {
                cells if cells.len() > 3 && self.sides[1].is_empty() => format!("the total {}", extreme.told()),
                cells => format!("{} {}", added(view.sheet, cells), extreme.told()),
            };
            format!("make {}", all_of(sides.map(told), "and"))
        })
    }

    /// "r1c2 + r1c3 = r1c1".
    pub fn told(&self, sheet: &Sheet) -> String {
        let [left, right] = self.sides.each_ref().map(|side| added(sheet, &side.concat()));
        let (sign, number) = match self.low == self.high {
            true => ("=", self.low),
            false if self.low.abs() < self.high.abs() => ("≥", self.low),
            false => ("≤", self.high),
        };
        match number {
            _ if right.is_empty() => format!("{left} {sign} {number}"),
            0 => format!("{left} {sign} {right}"),
            _ => format!("{left} {sign} {right} {} {}", if number < 0 { '-' } else { '+' }, number.abs()),
        }
    }

    pub fn has_two_sides(&self) -> bool {
        !self.sides[1].is_empty()
    }
}

fn added(sheet: &Sheet, cells: &[Var]) -> String {
    cells.iter().map(|&cell| sheet.cell(cell)).collect::<Vec<_>>().join("+")
}
