//! Fills a map. Its numbers start out different in each line, and it is their repeats that say something.

use super::Setter;
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::language::written::{Subject, Variation, Workings};
use crate::model::{Layout, Var};

impl Setter<'_> {
    /// No number comes twice in a line, as far as there are enough.
    pub(super) fn first_map(&mut self, variation: &Variation, base: &CheckedPuzzle) -> Option<Vec<Option<i64>>> {
        let (layout, numbers) = (&base.layout, Workings::new(base, None).numbers(variation.with.as_ref()?)?);
        let numbers = self.random.shuffled(numbers);
        let [rows, columns] = [layout.rows, layout.columns].map(|count| self.random.shuffled(0..count));
        let number = |(row, column): (usize, usize)| numbers[(rows[row] + columns[column]) % numbers.len()];
        Some(layout.places().map(|place| layout.is_cell(place).then(|| number(layout.position(place)))).collect())
    }

    /// Each cell with the solution's rarest value takes a number from its line.
    pub(super) fn repeat_numbers(&mut self, base: &mut CheckedPuzzle, solution: &Solution) {
        let count = self.recipe.variations.iter().filter(|it| matches!(it.subject, Subject::Map(_))).count();
        for index in (0..base.maps.len()).rev().take(count) {
            let takers = cells_of_the_rarest_value(base, solution);
            for &cell in &takers {
                let givers: Vec<Var> = in_line_with(cell, &base.layout).filter(|it| !takers.contains(it)).collect();
                let numbers = &mut base.maps[index].numbers;
                numbers[cell] = numbers[self.random.pick(&givers).unwrap_or(cell)];
            }
        }
    }

    /// A number is copied between the focus and a cell in its line, mostly to one with the rarest value.
    pub(super) fn change_map(&mut self, base: &mut CheckedPuzzle, solution: &Solution, focus: Var) -> Option<()> {
        let (takers, is_aimed) = (cells_of_the_rarest_value(base, solution), self.random.percent(90));
        let is_taker = |cell: Var| takers.contains(&cell);
        let others = in_line_with(focus, &base.layout).filter(|&it| !is_aimed || is_taker(it) != is_taker(focus));
        let other = self.random.pick(&others.collect::<Vec<_>>())?;
        let (from, to) = if is_aimed && is_taker(other) { (focus, other) } else { (other, focus) };
        let index = self.random.below(base.maps.len());
        let numbers = &mut base.maps.get_mut(index)?.numbers;
        (numbers[to] != numbers[from]).then(|| numbers[to] = numbers[from])
    }
}

fn in_line_with(cell: Var, layout: &Layout) -> impl Iterator<Item = Var> {
    layout.cells().filter(move |&other| matches!(layout.distance(cell, other), (0, 1..) | (1.., 0)))
}

fn cells_of_the_rarest_value(base: &CheckedPuzzle, solution: &Solution) -> Vec<Var> {
    let by_value = base.layout.grouped_by(|cell| Some(solution.index(cell)));
    by_value.into_iter().min_by_key(Vec::len).unwrap_or_default()
}
