//! Cells that hold every value once, where each value's next is in one of a few cells near it.

use super::{Finding, Outcome};
use crate::engine::Board;
use crate::logic::clues::merged;
use crate::logic::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::terms::{Fact, Number, Terms, Truth};
use crate::model::{Set, Var, set};

#[derive(Clone)]
pub struct NumberedPath {
    owner: usize,
    cells: Vec<Var>,
    /// For each cell, the positions of those that may hold its next value.
    onward: Vec<Vec<usize>>,
    /// Those same cells are the ones that may hold its value before.
    is_two_way: bool,
}

/// The cell of a condition which says that some other has its value and one, unless it has the last; and those others.
fn step_of(condition: Truth, terms: &Terms, size: usize) -> Option<(Var, Vec<Var>)> {
    let Truth::Fact(id, false) = condition else { return None };
    let Fact::All(parts) = terms.fact(id) else { return None };
    let [Truth::In(cell, values), ref others @ ..] = parts[..] else { return None };
    (values == set::first(size - 1) && terms.values(cell).is_consecutive()).then_some(())?;
    let other = |&part: &Truth| {
        let Truth::Fact(id, false) = part else { return None };
        let &Fact::Equals(number, gap) = terms.fact(id) else { return None };
        match (&terms.multiples(number)[..], gap) {
            (&[(Number::Var(own), 1), (Number::Var(next), -1)], -1)
            | (&[(Number::Var(next), 1), (Number::Var(own), -1)], 1) => (own == cell).then_some(next as Var),
            _ => None,
        }
    };
    Some((cell as Var, others.iter().map(other).collect::<Option<_>>()?))
}

impl NumberedPath {
    /// Takes its conditions out, if there is one for each cell of a house.
    pub fn take(conditions: &mut Vec<Truth>, owner: usize, terms: &Terms, board: &Board) -> Option<Self> {
        (board.size > 2 && board.house_count() > 0).then_some(())?;
        let step = |condition: Truth| step_of(condition, terms, board.size);
        let mut steps: Vec<(Var, Vec<Var>)> = conditions.iter().filter_map(|&it| step(it)).collect();
        steps.sort_unstable();
        let cells: Vec<Var> = steps.iter().map(|&(cell, _)| cell).collect();
        // A cell with one way on has a condition of another form, which stays.
        let house =
            board.houses().find(|house| 2 * cells.len() > house.len() && cells.iter().all(|it| house.contains(it)))?;
        let position = |cell: &Var| house.iter().position(|other| other == cell);
        let onward = |cell: &Var| match steps.iter().find(|(own, _)| own == cell) {
            Some((_, others)) => others.iter().map(position).collect::<Option<Vec<usize>>>(),
            None => Some((0..house.len()).collect()),
        };
        let onward: Vec<Vec<usize>> =
            house.iter().map(onward).collect::<Option<_>>().filter(|_| cells.windows(2).all(|it| it[0] != it[1]))?;
        conditions.retain(|&condition| step(condition).is_none());
        let is_mutual =
            |(own, others): (usize, &Vec<usize>)| others.iter().all(|&it| it != own && onward[it].contains(&own));
        Some(Self { owner, cells: house.to_vec(), is_two_way: onward.iter().enumerate().all(is_mutual), onward })
    }

    pub fn work(&self) -> usize {
        24 * self.cells.len()
    }

    /// The values that no neighbour can come before, or after. It stops once a cell has none.
    fn out_of_reach(&self, domains: &[Set]) -> Removals {
        let mut left: Vec<Set> = self.cells.iter().map(|&cell| domains[cell]).collect();
        let (first, last) = (set::only(0), set::only(self.cells.len() - 1));
        loop {
            let mut follows = vec![first; left.len()];
            for (own, onward) in self.onward.iter().enumerate() {
                onward.iter().for_each(|&next| follows[next] |= left[own] << 1);
            }
            let mut is_settled = true;
            for (own, onward) in self.onward.iter().enumerate() {
                let mut kept = left[own] & follows[own];
                kept &= onward.iter().fold(last, |leads, &next| leads | left[next] >> 1);
                if self.is_two_way {
                    // The numbers before and after need a cell each.
                    let (mut befores, mut afters, mut passes) = (0, 0, first | last);
                    for &beside in onward {
                        let (before, after) = (left[beside] << 1, left[beside] >> 1);
                        passes |= befores & after | afters & before;
                        (befores, afters) = (befores | before, afters | after);
                    }
                    kept &= passes;
                    let near = kept << 1 | kept >> 1;
                    let mut links = onward.iter().copied().filter(|&beside| left[beside] & near != 0);
                    if let ([Some(a), Some(b), None], 0) = ([(); 3].map(|()| links.next()), kept & (first | last)) {
                        for link in [a, b] {
                            is_settled &= left[link] & !near == 0;
                            left[link] &= near;
                        }
                    }
                }
                is_settled &= std::mem::replace(&mut left[own], kept) == kept;
            }
            if is_settled || left.contains(&0) {
                return merged(self.cells.iter().zip(left).map(|(&cell, left)| (cell, domains[cell] & !left)));
            }
        }
    }

    pub fn finding(&self, domains: &[Set]) -> Option<Finding> {
        let (mut removals, owner) = (self.out_of_reach(domains), self.owner);
        (!removals.is_empty()).then_some(())?;
        let stranded = removals.iter().find(|&&(cell, lost)| domains[cell] == lost).map(|&(cell, _)| cell);
        if stranded.is_some() {
            removals.clear();
        }
        let words = move |sheet: &Sheet| match stranded {
            Some(cell) => format!("leave no way to carry the numbers through {}", sheet.cell(cell)),
            None => "the numbers must join up".into(),
        };
        Some(Finding {
            removals,
            reads: self.cells.clone(),
            owner: Some(owner),
            sites: Vec::new(),
            words: Box::new(words),
            outcome: Outcome::Listed,
        })
    }
}

pub fn deduction(sheet: &Sheet) -> Option<Deduction> {
    let mut paths = sheet.networks.paths.iter().enumerate();
    paths.find_map(|(path, it)| sheet.ruling_out(it.out_of_reach(sheet.domains()), || OutOfReach { path }))
}

struct OutOfReach {
    path: usize,
}

impl OutOfReach {
    /// The nearest values below and above that are written in, each with its cell.
    fn ends(&self, value: usize, sheet: &Sheet) -> [Option<Var>; 2] {
        let written = sheet.networks.paths[self.path].cells.iter().copied().filter(|&cell| sheet.is_placed(cell));
        let (own, value) = (|&cell: &Var| sheet.store.get(cell), set::only(value));
        [
            written.clone().filter(|it| own(it) < value).max_by_key(own),
            written.filter(|it| own(it) > value).min_by_key(own),
        ]
    }
}

impl Reason for OutOfReach {
    fn premises(&self, sheet: &Sheet) -> Removals {
        sheet.networks.paths[self.path].cells.iter().map(|&cell| (cell, !0)).collect()
    }

    fn rework(&self, sheet: &mut Sheet) -> Option<Removals> {
        Some(sheet.networks.paths[self.path].out_of_reach(sheet.domains()))
    }

    fn is_at_a_glance(&self, _: &Sheet) -> bool {
        true
    }

    /// No unit has so high an index.
    fn topic(&self) -> Option<usize> {
        Some(usize::MAX - self.path)
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        Grounds { clues: vec![sheet.networks.paths[self.path].owner], ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, removals: &[(Var, Set)]) -> String {
        let (rule, lost) =
            (sheet.under(sheet.networks.paths[self.path].owner), removals.iter().fold(0, |all, it| all | it.1));
        let Some(&(cell, _)) = removals.first() else { return rule };
        let named = |end: Var| format!("the {} at {}", sheet.values_in(end, sheet.store.get(end), ""), sheet.cell(end));
        if !set::is_single(lost) {
            let (left, place) = (sheet.store.get(cell) & !lost, sheet.cell(cell));
            return match self.ends(set::lowest(left), sheet).map(|end| end.map(named)) {
                _ if removals.len() > 1 => format!("{rule} some numbers cannot join up from where they are"),
                [Some(below), Some(above)] if set::is_single(left) => {
                    format!("{rule} only the way from {below} to {above} can pass through {place}")
                }
                _ => format!("{rule} some numbers cannot join up from {place}"),
            };
        }
        let value = sheet.values_in(cell, lost, "");
        match self.ends(set::lowest(lost), sheet).map(|end| end.map(named)) {
            [Some(below), Some(above)] => format!("{rule} {value} must be on the way from {below} to {above}"),
            [Some(end), None] | [None, Some(end)] => format!("{rule} {value} must be within reach of {end}"),
            [None, None] => format!("{rule} {value} needs room on each side"),
        }
    }
}
