//! Small changes that turn one Latin square into another. Most cuts that fail allow one, which is far quicker to see
//! than that logic gets stuck.

use smallvec::SmallVec;

use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::model::{Layout, Set, Var, set};

/// Cages seldom allow a trade of more cells.
const MAX_CELLS: usize = 8;

#[derive(Clone, Copy)]
struct Entry {
    cell: Var,
    /// An index into the puzzle's values.
    value: usize,
}

/// The new values of the cells that change.
type Trade = SmallVec<[Entry; MAX_CELLS]>;

pub struct Trades {
    /// The solution's numbers.
    grid: Vec<i64>,
    all: Vec<Trade>,
}

impl Trades {
    /// Those that swap a part of two rows, of two columns or of two values, and keep every region whole.
    pub fn of(solution: &Solution, layout: &Layout) -> Self {
        let keeps_regions = |trade: &Trade| {
            let mut changed = SmallVec::<[Set; 12]>::from_elem(0, layout.rows);
            for (region, entry) in trade.iter().filter_map(|entry| Some((layout.region(entry.cell)?, entry))) {
                changed[region] ^= set::only(entry.value) ^ solution.domain(entry.cell);
            }
            changed.iter().all(|&values| values == 0)
        };
        let mut all = Vec::new();
        (0..3).for_each(|turns| add_cycles(solution, layout, turns, &mut all));
        all.retain(keeps_regions);
        Self { grid: solution.grid(), all }
    }

    /// The cells of one that leaves every cage as true as it was. The cages cover the grid, and it has no givens.
    pub fn allowed_by(&self, puzzle: &CheckedPuzzle) -> Option<Vec<Var>> {
        let (mut grid, mut cage_of) = (self.grid.clone(), vec![0; self.grid.len()]);
        for (index, cage) in puzzle.clues.iter().enumerate() {
            cage.cells.iter().for_each(|&cell| cage_of[cell] = index);
        }
        let is_allowed = |trade: &&Trade| {
            trade.iter().for_each(|entry| grid[entry.cell] = puzzle.values[entry.value]);
            let is_allowed = trade.iter().all(|entry| puzzle.clues[cage_of[entry.cell]].holds(puzzle, &grid));
            trade.iter().for_each(|entry| grid[entry.cell] = self.grid[entry.cell]);
            is_allowed
        };
        Some(self.all.iter().find(is_allowed)?.iter().map(|entry| entry.cell).collect())
    }
}

/// A square is a list of triples: row, column and value. After so many `turns` of each, those are called line, place
/// and mark. Two lines can swap their marks at any places where they have the same ones between them.
fn add_cycles(solution: &Solution, layout: &Layout, turns: usize, all: &mut Vec<Trade>) {
    let size = layout.rows;
    let (mut marks, mut places) = (vec![0; size * size], vec![0; size * size]);
    for cell in layout.places() {
        let (row, column) = layout.position(cell);
        let [line, place, mark] = turned([row, column, solution.index(cell)], turns);
        (marks[line * size + place], places[line * size + mark]) = (mark, place);
    }
    let entry = |line: usize, place: usize, other_line: usize| {
        let [row, column, value] = turned([line, place, marks[other_line * size + place]], (3 - turns) % 3);
        Entry { cell: row * size + column, value }
    };
    for (first, second) in (0..size).flat_map(|second| (0..second).map(move |first| (first, second))) {
        let mut unmet = set::first(size);
        while unmet != 0 {
            let (mut cycle, mut place) = (0, set::lowest(unmet));
            while cycle & set::only(place) == 0 {
                (cycle, place) = (cycle | set::only(place), places[first * size + marks[second * size + place]]);
            }
            unmet &= !cycle;
            // Four cells that swap do so after any number of turns.
            if 2 * set::count(cycle) <= MAX_CELLS && (turns == 0 || set::count(cycle) > 2) {
                let mut trade = Trade::new();
                set::members(cycle)
                    .for_each(|at| trade.extend_from_slice(&[entry(first, at, second), entry(second, at, first)]));
                all.push(trade);
            }
        }
    }
}

fn turned([a, b, c]: [usize; 3], turns: usize) -> [usize; 3] {
    [[a, b, c], [b, c, a], [c, a, b]][turns]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::Random;
    use crate::testing::{parse, some_solution};

    #[test]
    fn each_trade_gives_another_solution() {
        let (random, mut sizes) = (&mut Random::new(26, 0), Vec::new());
        for blank in ["kenken 5", "kenken 6", "sudoku 6", "sudoku 9"].repeat(5).into_iter().map(|it| parse(it).unwrap())
        {
            let solution = some_solution(&blank, random);
            for trade in Trades::of(&solution, &blank.layout).all {
                let mut indices = solution.indices.clone();
                trade.iter().for_each(|entry| indices[entry.cell] = entry.value as u8);
                let held = |house: &Vec<Var>| house.iter().fold(0, |all, &cell| all | set::only(indices[cell].into()));
                assert!(blank.layout.houses().iter().all(|house| held(house) == set::first(blank.size())));
                assert!(trade.iter().all(|entry| entry.value != solution.index(entry.cell)));
                sizes.push(trade.len());
            }
        }
        assert!([4, 6, 8].iter().all(|size| sizes.contains(size)));
    }

    #[test]
    fn a_trade_is_allowed_only_if_every_cage_stays_true() {
        let allowed = |cages: &str| {
            let puzzle = parse(&format!("kenken 2\n{cages}")).unwrap();
            Trades::of(&Solution::new(&puzzle.values, vec![0, 1, 1, 0]), &puzzle.layout).allowed_by(&puzzle)
        };
        assert_eq!(allowed("3+ r1c1 r1c2\n2* r2c1 r2c2"), Some(vec![0, 2, 1, 3]));
        assert_eq!(allowed("3+ r1c1 r1c2\n2 r2c1\n1 r2c2"), None);
    }
}
