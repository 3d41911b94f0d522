//! The ways for a few cells to make a total.

use smallvec::SmallVec;

use crate::logic::Sheet;
use crate::model::{Set, Var, Vars, set};

/// How many values one search may try. Past that, there may be a way.
const MAX_WORK: usize = 20_000;

/// Some values for each cell of a sum.
pub type Choices = SmallVec<[Set; 6]>;

/// The first `added` cells, less the others, make `target`.
#[derive(Clone)]
pub struct Sum {
    pub cells: Vars,
    pub added: usize,
    pub target: i64,
}

impl Sum {
    pub fn candidates(&self, sheet: &Sheet) -> Choices {
        self.cells.iter().map(|&cell| sheet.store.get(cell)).collect()
    }

    pub fn sign(&self, position: usize) -> i64 {
        if position < self.added { 1 } else { -1 }
    }

    /// The least and the most that the cell at `position` can add.
    pub fn reach(&self, sheet: &Sheet, position: usize, values: Set) -> (i64, i64) {
        let ends = [set::lowest(values), set::highest(values)];
        let [low, high] = ends.map(|index| sheet.puzzle.values.get(index).copied().unwrap_or(0));
        if position < self.added { (low, high) } else { (-high, -low) }
    }

    /// The values of each cell that are in some way to make it.
    pub fn used(&self, sheet: &Sheet, choices: &[Set]) -> Choices {
        let mut used: Choices = choices.iter().map(|_| 0).collect();
        for position in 0..choices.len() {
            for value in set::members(choices[position]).map(set::only) {
                if used[position] & value == 0 {
                    let mut narrowed = Choices::from_slice(choices);
                    narrowed[position] = value;
                    let way = self.way(sheet, &narrowed, true).unwrap_or_default();
                    used.iter_mut().zip(way).for_each(|(used, values)| *used |= values);
                }
            }
        }
        used
    }

    /// One way to make it; all of `choices` if the work runs out. With `has_no_repeats`, peers differ.
    pub fn way(&self, sheet: &Sheet, choices: &[Set], has_no_repeats: bool) -> Option<Choices> {
        let mut found = None;
        let is_complete = self.search(sheet, choices, has_no_repeats, &mut |way| {
            found = Some(way.into());
            false
        });
        found.or_else(|| (!is_complete).then(|| choices.into()))
    }

    /// The different sets of values that make it, if there are at most `most`. The cells must all differ.
    pub fn combinations(&self, sheet: &Sheet, choices: &[Set], most: usize) -> Option<Vec<Set>> {
        let mut sets = Vec::new();
        let is_complete = self.search(sheet, choices, true, &mut |way| {
            let values = way.iter().fold(0, |all, value| all | value);
            sets.extend((!sets.contains(&values)).then_some(values));
            sets.len() <= most
        });
        sets.sort_by_key(|values| std::cmp::Reverse(values.reverse_bits()));
        is_complete.then_some(sets)
    }

    /// Whether it came to the end, with `goes_on` true of every way.
    fn search(
        &self,
        sheet: &Sheet,
        choices: &[Set],
        has_no_repeats: bool,
        goes_on: &mut dyn FnMut(&[Set]) -> bool,
    ) -> bool {
        let mut search = Search { sum: self, sheet, has_no_repeats, goes_on, work_left: MAX_WORK };
        choices.contains(&0) || search.from(0, self.target, choices)
    }

    pub fn others(&self, position: usize) -> impl Iterator<Item = (usize, Var)> + Clone {
        self.cells.iter().copied().enumerate().filter(move |it| it.0 != position)
    }
}

struct Search<'a, 'b> {
    sum: &'a Sum,
    sheet: &'a Sheet<'b>,
    has_no_repeats: bool,
    goes_on: &'a mut dyn FnMut(&[Set]) -> bool,
    work_left: usize,
}

impl Search<'_, '_> {
    /// Fills the cells from `position` on so that they make `rest`.
    fn from(&mut self, position: usize, rest: i64, choices: &[Set]) -> bool {
        let (sum, sheet) = (self.sum, self.sheet);
        let Some(&cell) = sum.cells.get(position) else { return (self.goes_on)(choices) };
        let later = position + 1..choices.len();
        let reaches = later.clone().map(|it| sum.reach(sheet, it, choices[it]));
        let (least, most) = reaches.fold((0, 0), |all, it| (all.0 + it.0, all.1 + it.1));
        let (low, high) = if position < sum.added { (rest - most, rest - least) } else { (least - rest, most - rest) };
        set::members(choices[position] & sheet.puzzle.values.between(low, high)).all(|value| {
            let Some(work_left) = self.work_left.checked_sub(1) else { return false };
            self.work_left = work_left;
            let mut next = Choices::from_slice(choices);
            next[position] = set::only(value);
            for other in later.clone().filter(|&it| self.has_no_repeats && sheet.board.differ(cell, sum.cells[it])) {
                next[other] &= !set::only(value);
            }
            next.contains(&0) || self.from(position + 1, rest - sum.sign(position) * sheet.puzzle.values[value], &next)
        })
    }
}
