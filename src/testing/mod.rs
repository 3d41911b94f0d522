//! Seeded random puzzles of every rule, and a brute-force solver to hold the real one to.

pub mod networks;
pub mod oracles;

use crate::engine::{Budget, Splitting, Thresholds};
use crate::language::puzzle::{CheckedPuzzle, Clue, Kind};
use crate::language::rules::{Rule, Shape, cages};
use crate::language::written::{Demand, fits};
use crate::model::random::Random;
use crate::model::{Target, Values, Var};
use crate::solve::{Counting, Solver, lowest};

pub fn parse(text: &str) -> Result<CheckedPuzzle, crate::Malformed> {
    crate::parse(text).map(|puzzle| puzzle.checked)
}

impl CheckedPuzzle {
    pub fn public(&self) -> crate::Puzzle {
        crate::Puzzle::new(self.clone())
    }
}

/// The cages, and the keywords that have an oracle.
pub fn every_rule() -> Vec<Rule> {
    cages::OPERATORS.iter().map(|&operator| operator.into()).chain(oracles::KEYWORDS.map(Rule::of_library)).collect()
}

/// A grid with no clues, and values that may have zero, negatives or gaps.
pub fn blank(size: usize, random: &mut Random) -> CheckedPuzzle {
    let has_boxes = [4, 6, 9, 12].contains(&size) && random.percent(50);
    let mut puzzle = CheckedPuzzle::blank(if has_boxes { Kind::Sudoku } else { Kind::Latin }, size);
    puzzle.values = match random.below(5) {
        0 => Values::new((0..size as i64).collect()),
        1 => Values::new((-2..size as i64 - 2).collect()),
        2 => Values::new(random.shuffled(-4..size as i64 + 6)[..size].to_vec()),
        _ => Values::one_to(size),
    };
    puzzle
}

fn walk(puzzle: &CheckedPuzzle, length: usize, random: &mut Random) -> Vec<Var> {
    let mut cells = vec![random.below(puzzle.layout.places().len())];
    while cells.len() < length {
        let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, 1)];
        let next = steps.iter().filter_map(|&step| puzzle.layout.step(cells[cells.len() - 1], step));
        let free: Vec<Var> = next.filter(|cell| !cells.contains(cell)).collect();
        let anywhere: Vec<Var> = puzzle.layout.places().filter(|cell| !cells.contains(cell)).collect();
        cells.push(random.pick(&free).or(random.pick(&anywhere)).unwrap());
    }
    cells
}

/// A well-formed clue of `rule` on at most `max_cells` cells, or `None` if the rule does not fit the puzzle.
pub fn clue(rule: &Rule, puzzle: &CheckedPuzzle, max_cells: usize, random: &mut Random) -> Option<Clue> {
    let size = puzzle.size();
    let (least, most) = (*rule.cells().start(), max_cells.min(*rule.cells().end()));
    let mut cells = match rule.shape() {
        Shape::WholeGrid => Vec::new(),
        Shape::WholeLine => puzzle.layout.houses().swap_remove(random.below(2 * size)),
        _ => walk(puzzle, least + random.below(most - least + 1), random),
    };
    let may_cross = rule.definition().is_some_and(|it| it.parameters.iter().any(|it| it.demand == Demand::NoPause));
    if rule.shape() == Shape::Line && cells.len() > 2 && random.percent(10) {
        cells.push(cells[0]);
    } else if may_cross && cells.len() > 3 && random.percent(30) {
        cells.push(cells[1]);
    }
    let sample: Vec<i64> = cells.iter().map(|_| random.pick(&puzzle.values).unwrap()).collect();
    let numbers = oracles::sample_numbers(rule.keyword(), &sample, puzzle, random);
    let mut clue = Clue::new(rule.clone(), &numbers, &cells);
    if let Some(operator) = rule.operator() {
        let targets = random.shuffled(cages::targets_met(operator, &sample));
        clue.target = targets.into_iter().next().unwrap_or(Target::Small(random.below(4) as i64));
    }
    fits(&clue, puzzle).then_some(clue)
}

/// A small puzzle with a few clues and givens, read from its own text so that it has real spans.
pub fn puzzle(random: &mut Random) -> CheckedPuzzle {
    loop {
        let mut puzzle = blank(3 + random.below(2), random);
        for _ in 0..1 + random.below(5) {
            let rules = every_rule();
            puzzle.clues.extend(clue(&rules[random.below(rules.len())], &puzzle, 4, random));
        }
        for cell in random.shuffled(puzzle.layout.places()).into_iter().take(random.below(3)) {
            puzzle.givens.push(crate::language::puzzle::Given {
                cell,
                value: random.below(puzzle.size()),
                span: Default::default(),
            });
        }
        // Cages that overlap make a Latin square malformed.
        if let Ok(puzzle) = parse(&puzzle.to_string()) {
            return puzzle;
        }
    }
}

/// Every solution, lowest first, from the rules' definitions alone.
pub fn brute_force(puzzle: &CheckedPuzzle) -> Vec<Vec<i64>> {
    fn fill(puzzle: &CheckedPuzzle, grid: &mut Vec<i64>, found: &mut Vec<Vec<i64>>) {
        let (layout, cell) = (&puzzle.layout, grid.len());
        if cell == layout.places().len() {
            let keeps_givens = puzzle.givens.iter().all(|given| grid[given.cell] == puzzle.values[given.value]);
            return found.extend(
                (keeps_givens && puzzle.clues.iter().all(|it| oracles::holds(it, puzzle, grid))).then(|| grid.clone()),
            );
        }
        let sees = |other: Var| {
            let (down, across) = layout.distance(cell, other);
            down == 0 || across == 0 || layout.region(cell).is_some_and(|region| layout.region(other) == Some(region))
        };
        for &value in puzzle.values.iter() {
            if !(0..cell).any(|other| grid[other] == value && sees(other)) {
                grid.push(value);
                fill(puzzle, grid, found);
                grid.pop();
            }
        }
    }
    let mut found = Vec::new();
    fill(puzzle, &mut Vec::new(), &mut found);
    found
}

/// Thresholds so low that even a tiny puzzle goes on to the thorough model, and then splits.
const HASTY: Thresholds = Thresholds {
    quick_for_each_variable: 0,
    quick: 1,
    quick_for_learning: 0,
    thorough: 0,
    stubborn: 5,
    for_each_solution: 0,
    plain: Splitting { first: 1, for_each_piece: 1 },
    learning: Splitting { first: 1, for_each_piece: 1 },
};
/// The first few solutions come before each stage, and must not come again after it.
const BRISK: Thresholds = Thresholds {
    quick: 6,
    stubborn: 1000,
    plain: Splitting { first: 12, for_each_piece: 4 },
    learning: Splitting { first: 12, for_each_piece: 4 },
    ..HASTY
};

/// Holds the list, the count and the lowest solution to `expected`, which has each answer's variables, lowest first.
/// It does so with the usual thresholds, and with some near zero.
pub fn assert_solutions(puzzle: &CheckedPuzzle, expected: &[Vec<i64>]) {
    for thresholds in [&Thresholds::USUAL, &HASTY, &BRISK] {
        let budget = || {
            let mut budget = Budget::new(None);
            budget.thresholds = thresholds;
            budget
        };
        let answer = |solution: crate::Solution| {
            let values = solution.grid();
            assert!(puzzle.clues.iter().all(|clue| clue.holds(puzzle, &values)), "{values:?} in {puzzle}");
            values[..puzzle.answer_count()].to_vec()
        };
        let (mut solver, mut listing) = (Solver::new(puzzle), budget());
        let mut listed: Vec<_> = std::iter::from_fn(|| solver.next(&mut listing).unwrap()).map(answer).collect();
        listed.sort();
        assert!(listed == expected, "{} for {} with {thresholds:?} in {puzzle}", listed.len(), expected.len());

        let lowest = lowest(puzzle, &mut budget()).unwrap().map(answer);
        assert_eq!(lowest.as_ref(), expected.first(), "{thresholds:?} in {puzzle}");

        let mut counting = Counting { limit: None, progress: &mut |_| {}, found: 0.into() };
        counting.run(puzzle, &mut budget()).unwrap();
        assert_eq!(counting.found.to_u64(), Some(expected.len() as u64), "{thresholds:?} in {puzzle}");
    }
}

/// A full grid for a puzzle that has many.
pub fn some_solution(puzzle: &CheckedPuzzle, random: &mut Random) -> crate::Solution {
    let mut solver = Solver::new(puzzle);
    solver.prefer(puzzle.layout.places().map(|_| 1 << random.below(puzzle.size())));
    solver.next(&mut Budget::new(None)).unwrap().unwrap()
}

/// A 9x9 line with about `givens` cells of a solution, one of them wrong if `is_damaged`.
pub fn sudoku_line(givens: usize, is_damaged: bool, random: &mut Random) -> String {
    let solution = some_solution(&CheckedPuzzle::blank(Kind::Sudoku, 9), random);
    let mut line = vec![b'.'; 81];
    let cells = random.shuffled(0..81);
    cells[..givens].iter().for_each(|&cell| line[cell] = b'1' + solution.indices[cell]);
    if is_damaged {
        line[cells[0]] = b'1' + random.below(9) as u8;
    }
    String::from_utf8(line).unwrap()
}

/// The text of every file in the gallery.
pub fn gallery() -> Vec<Vec<u8>> {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles")).unwrap();
    let mut paths: Vec<_> =
        folders.flatten().flat_map(|it| std::fs::read_dir(it.path())).flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths.iter().flat_map(std::fs::read).collect()
}
