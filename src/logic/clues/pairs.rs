//! Arguments about two cells, and about lines that only rise or only fall.

use super::form::View;
use crate::engine::Board;
use crate::logic::wording::{all_of, grouped};
use crate::logic::{Removals, Sheet};
use crate::model::ir::Pairs;
use crate::model::{Set, Var, set};

/// The values of the other cell that go with a value on one side.
#[inline]
pub fn partners(pairs: &Pairs, [a, b]: [Var; 2], side: usize, value: usize, board: &Board) -> Set {
    pairs.allowed[side][value] & if board.differ(a, b) { !set::only(value) } else { !0 }
}

/// The values of either cell that go with none of the other's.
pub fn unpartnered(pairs: &Pairs, link: [Var; 2], board: &Board, domains: &[Set]) -> Removals {
    let mut removals = Removals::new();
    for (side, cell) in link.into_iter().enumerate() {
        let others = set::members(domains[link[1 - side]]);
        let kept = others.fold(0, |kept, value| kept | partners(pairs, link, 1 - side, value, board));
        if domains[cell] & !kept != 0 {
            removals.push((cell, domains[cell] & !kept));
        }
    }
    removals
}

/// The values that one of the two cells has, however they are filled.
pub fn in_every_way(pairs: &Pairs, link: [Var; 2], board: &Board, domains: &[Set]) -> Set {
    let with = |value: usize| match partners(pairs, link, 0, value, board) & domains[link[1]] {
        0 => !0,
        others => set::only(value) | if set::is_single(others) { others } else { 0 },
    };
    set::members(domains[link[0]]).fold(!0, |shared, value| shared & with(value))
}

/// The values along a line that go with no value at all.
pub fn lonely(pairs: &Pairs, links: &[[Var; 2]], board: &Board, domains: &[Set]) -> Removals {
    let lost = |(link, side): ([Var; 2], usize)| {
        let goes_with_none = |value: usize| (0..2).all(|side| partners(pairs, link, side, value, board) == 0);
        (link[side], domains[link[side]] & set::positions(0..pairs.allowed[side].len(), goes_with_none))
    };
    super::merged(links.iter().flat_map(|&link| [(link, 0), (link, 1)]).map(lost))
}

/// Why `cell` loses some values, given the values of `other` that go with each of its own.
pub fn argument(
    sheet: &Sheet,
    domains: &[Set],
    (cell, lost): (Var, Set),
    other: Var,
    partners: impl Fn(usize) -> Set,
) -> String {
    let (name, other_name, held) = (sheet.cell(cell), sheet.cell(other), domains[other]);
    let [own_values, other_values] = [cell, other].map(|it| set::first(sheet.puzzle.values_of(it).len()));
    let [own, others] = [cell, other].map(|var| move |values: Set| sheet.values_in(var, values, "or"));
    let goes_with = |value: usize| set::positions(0..set::count(own_values), |it| partners(it) >> value & 1 == 1);
    let lonely = set::members(lost).filter(|&it| partners(it) == 0).fold(0, |all, it| all | set::only(it));
    let needed = set::members(lost).fold(0, |all, it| all | partners(it));
    let mut by_need = Vec::new();
    if lonely != 0 {
        by_need.push(format!("no value of {other_name} goes with {} in {name}", own(lonely)));
    }
    if needed != 0 {
        by_need.push(format!(
            "{} in {name} would need {} in {other_name}, which it cannot be",
            own(lost & !lonely),
            others(needed)
        ));
    }
    let by_need = by_need.join(", and ");
    let cases = grouped(set::members(held).map(|it| (goes_with(it), set::only(it))));
    let is_loose = cases.iter().all(|it| 2 * set::count(it.0) > set::count(own_values));
    let by_case = match &cases[..] {
        _ if held == other_values => return by_need,
        _ if is_loose && set::is_single(held) => {
            format!("{} in {other_name} forbids {} in {name}", others(held), own(lost))
        }
        _ if is_loose => format!("{other_name} is {}, and each of those forbids {} in {name}", others(held), own(lost)),
        [(kept, _)] if *kept != 0 => {
            format!("{other_name} is {}, which goes only with {} in {name}", others(held), own(*kept))
        }
        _ => {
            let case = |(kept, values): &(Set, Vec<Set>)| {
                let kept = if *kept == 0 { "nothing".into() } else { own(*kept) };
                format!("{} (with {kept} in {name})", others(values.iter().sum()))
            };
            format!("{other_name} is {}", all_of(cases.iter().map(case), "or"))
        }
    };
    if set::is_single(held) || by_case.len() <= by_need.len() { by_case } else { by_need }
}

/// A line on which each cell is above the one before it, or each is below.
pub struct Slope {
    /// From the lowest.
    cells: Vec<Var>,
    is_strict: bool,
}

impl Slope {
    pub fn of(links: &[[Var; 2]], pairs: &Pairs, sheet: &Sheet) -> Option<Self> {
        let size = pairs.allowed[0].len();
        let rises = |&(side, gap): &(usize, usize)| {
            pairs.allowed[side].iter().enumerate().all(|(value, &it)| it == set::first(size) & !set::first(value + gap))
        };
        let (side, gap) = [(0, 1), (1, 1), (0, 0), (1, 0)].into_iter().find(rises)?;
        let mut cells: Vec<Var> = links.first()?[..1].iter().copied().chain(links.iter().map(|it| it[1])).collect();
        let is_line = links.windows(2).all(|it| it[0][1] == it[1][0])
            && cells.iter().all(|&it| sheet.puzzle.values_of(it) == sheet.puzzle.values_of(cells[0]));
        if side == 1 {
            cells.reverse();
        }
        is_line.then_some(Self { cells, is_strict: gap == 1 })
    }

    /// The cells from one end, each with the values that those before it leave.
    fn run(&self, is_upwards: bool, domains: &[Set]) -> Vec<(Var, Set)> {
        let (mut open, gap) = (!0, usize::from(self.is_strict));
        let at = |index: usize| self.cells[if is_upwards { index } else { self.cells.len() - 1 - index }];
        let step = |cell: Var| {
            let left = domains[cell] & open;
            open = if is_upwards {
                !set::first(set::lowest(left) + gap)
            } else {
                set::first(set::highest(left) + 1 - gap)
            };
            (cell, left)
        };
        (0..self.cells.len()).map(at).map(step).collect()
    }

    pub fn rules_out(&self, domains: &[Set]) -> Removals {
        let left = [true, false].into_iter().flat_map(|it| self.run(it, domains));
        super::merged(left.map(|(cell, left)| (cell, domains[cell] & !left)))
    }

    pub fn argument(&self, view: View, domains: &[Set], removals: &[(Var, Set)]) -> Option<String> {
        let sheet = view.sheet;
        let part = |is_upwards: bool| {
            let run = self.run(is_upwards, domains);
            let is_wanted = |&(cell, left): &(Var, Set)| removals.iter().any(|it| it.0 == cell && it.1 & !left != 0);
            let end = |values: Set| if is_upwards { set::lowest(values) } else { set::highest(values) };
            let (first, last) = (run.iter().position(is_wanted)?, run.iter().rposition(is_wanted)?);
            let start = run[..first].iter().rposition(|&(cell, left)| end(left) == end(domains[cell]))?;
            let before = run.get(start..last).filter(|it| it.iter().all(|it| it.1 != 0))?;
            let values = all_of(before.iter().map(|&(cell, left)| sheet.puzzle.word_of(cell, end(left))), "and");
            let bound = if is_upwards { "at least" } else { "at most" };
            let sign = [[" ≥ ", " > "], [" ≤ ", " < "]][usize::from(is_upwards)][usize::from(self.is_strict)];
            let line = run[start..=last].iter().map(|it| sheet.cell(it.0)).collect::<Vec<_>>().join(sign);
            Some(match before {
                [(cell, _)] => format!("{line}, and {} is {bound} {values}", sheet.cell(*cell)),
                _ => format!("{line}, where the first {} are {bound} {values}", before.len()),
            })
        };
        let parts: Vec<String> = [true, false].into_iter().filter_map(part).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}
