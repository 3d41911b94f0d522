//! KenKen and killer: cut the solution into cages, and recut wherever logic gets stuck or has it too easy.

use smallvec::SmallVec;

use super::trades::Trades;
use super::trial::Trial;
use super::{Random, Request, Variety};
use crate::engine::Deadline;
use crate::language::puzzle::{CheckedPuzzle, Clue, Solution};
use crate::language::rules::{Operator, cages};
use crate::logic::Grade;
use crate::model::{Var, Vars};

const MAX_CAGE: usize = 5;
const MAX_BEGINNER_CAGE: usize = 3;
const TRIALS: usize = 150;
/// A cut that is far from its grade is recut in several places before it is tried again.
const OPEN_CELLS_FOR_A_RECUT: usize = 12;
const RECUTS_IF_TOO_EASY: usize = 2;
const TRIES_FOR_A_CUT: usize = 30;
/// How often a beginner's cage is meant to have one cell.
const BEGINNER_SINGLE_PERCENT: usize = 30;

struct Cutter<'a> {
    request: &'a Request,
    solution: &'a Solution,
    random: &'a mut Random,
    puzzle: CheckedPuzzle,
    /// The neighbours of each cell.
    beside: Vec<Vars>,
}

pub fn make(
    request: &Request,
    puzzle: CheckedPuzzle,
    solution: &Solution,
    random: &mut Random,
    deadline: Deadline,
) -> Option<CheckedPuzzle> {
    let beside = puzzle.layout.places().map(|cell| puzzle.layout.neighbours(cell).collect()).collect();
    let mut cutter = Cutter { request, solution, random, puzzle, beside };
    let everywhere: Vec<Var> = cutter.puzzle.layout.places().collect();
    cutter.puzzle.clues = cutter.cut(&everywhere, request.grade, cutter.max_singles())?;
    let (trades, mut best) = (Trades::of(solution, &cutter.puzzle.layout), None::<(Trial, Vec<Clue>)>);
    for _ in 0..TRIALS {
        let Some(trial) = Trial::of(&cutter.puzzle, &trades, request, deadline).ok()? else {
            cutter.puzzle.clues.sort_by_key(|clue| clue.cells[0]);
            return Some(cutter.puzzle);
        };
        match &best {
            Some((earlier, clues)) if !trial.replaces(earlier) => cutter.puzzle.clues.clone_from(clues),
            _ => best = Some((trial, cutter.puzzle.clues.clone())),
        }
        let trial = &best.as_ref()?.0;
        let count = match trial {
            Trial::Ambiguous { .. } => 1,
            Trial::Stuck { cells, .. } => 1 + cells.len() / OPEN_CELLS_FOR_A_RECUT,
            Trial::TooEasy { .. } => RECUTS_IF_TOO_EASY,
        };
        for _ in 0..count {
            let (cell, style) = match trial {
                Trial::Ambiguous { cells } => (cutter.random.pick(cells)?, request.grade),
                Trial::Stuck { cells, .. } => (cutter.random.pick(cells)?, Grade::Easy),
                Trial::TooEasy { .. } => (cutter.opening()?, Grade::Diabolical),
            };
            cutter.recut(cell, style);
        }
    }
    None
}

impl Cutter<'_> {
    fn is_killer(&self) -> bool {
        self.request.variety == Variety::Killer
    }

    fn max_singles(&self) -> usize {
        let size = self.request.size;
        let usual = match self.request.grade {
            _ if self.request.is_for_beginners => (size * size / 5).max(3),
            Grade::Easy => (size * size / 12).max(2),
            _ => size.div_ceil(3),
        };
        self.request.max_singles.map_or(usual, |cap| cap.min(usual))
    }

    /// How often to aim for cages of 2, 3, 4 and 5 cells.
    fn size_weights(&self, grade: Grade) -> [usize; 4] {
        let takes_many = [&cages::SUM, &cages::PRODUCT].iter().any(|rule| self.request.operators.contains(rule));
        match grade {
            _ if !takes_many && !self.is_killer() => [1, 0, 0, 0],
            _ if self.request.is_for_beginners => [90, 10, 0, 0],
            Grade::Easy => [75, 25, 0, 0],
            Grade::Medium => [58, 36, 6, 0],
            _ if self.request.size < 6 => [40, 45, 15, 0],

            Grade::Hard => [48, 38, 13, 1],
            Grade::Diabolical => [20, 45, 30, 5],
            _ => [38, 40, 19, 3],
        }
    }

    /// A cell of some cage, likelier the more that cage gives away.
    fn opening(&mut self) -> Option<Var> {
        let generosity = |clue: &Clue| match clue.cells.len() {
            1 => 6,
            2 if clue.rule.operator() != Some(&cages::DIFFERENCE) => 3,
            _ => 1,
        };
        Some(self.puzzle.clues[self.random.weighted(self.puzzle.clues.iter().map(generosity))?].cells[0])
    }

    /// Cuts afresh the cages at `cell` and beside it, in the style of `grade`.
    fn recut(&mut self, cell: Var, grade: Grade) {
        let reach = if grade == Grade::Easy { 60 } else { 90 };
        let mut near: Vars = self.beside[cell].iter().copied().filter(|_| self.random.percent(reach)).collect();
        near.push(cell);
        let is_near = |clue: &Clue| clue.cells.iter().any(|cell| near.contains(cell));
        let cells: Vec<Var> =
            self.puzzle.clues.iter().filter(|clue| is_near(clue)).flat_map(|clue| &clue.cells).copied().collect();
        let singles = self.puzzle.clues.iter().filter(|clue| clue.cells.len() == 1 && !is_near(clue)).count();
        let style = if grade == Grade::Easy && self.random.percent(50) { self.request.grade } else { grade };
        if let Some(clues) = self.cut(&cells, style, self.max_singles() - singles) {
            self.puzzle.clues.retain(|clue| !is_near(clue));
            self.puzzle.clues.extend(clues);
        }
    }

    fn cut(&mut self, cells: &[Var], grade: Grade, max_singles: usize) -> Option<Vec<Clue>> {
        (0..TRIES_FOR_A_CUT).find_map(|_| {
            let mut is_free = vec![false; self.solution.indices.len()];
            cells.iter().for_each(|&cell| is_free[cell] = true);
            let mut order = self.random.shuffled(cells.iter().copied());
            let mut cages: Vec<Vars> = Vec::new();
            while let Some(start) = self.tightest(&order, &is_free) {
                let may_be_single = cages.iter().filter(|cage| cage.len() == 1).count() < max_singles;
                let is_single =
                    may_be_single && self.request.is_for_beginners && self.random.percent(BEGINNER_SINGLE_PERCENT);
                let wanted =
                    if is_single { 1 } else { 2 + self.random.weighted(self.size_weights(grade).into_iter())? };
                let cage = self.grow(start, wanted, &mut is_free);
                order.retain(|&cell| is_free[cell]);
                match cage.len() == 1 && !may_be_single {
                    true => cages
                        .iter_mut()
                        .filter(|host| self.can_take(host, start))
                        .min_by_key(|host| host.len())?
                        .push(start),
                    false => cages.push(cage),
                }
            }
            cages.iter_mut().for_each(|cage| cage.sort_unstable());
            cages.iter().map(|cage| self.clue_for(cage)).collect()
        })
    }

    /// The first of some cells that is most shut in. To start there strands the fewest.
    fn tightest(&self, cells: &[Var], is_free: &[bool]) -> Option<Var> {
        let mut tightest = (2, *cells.first()?);
        for &cell in cells {
            let free_count = self.beside[cell].iter().filter(|&&it| is_free[it]).count();
            if free_count < tightest.0 {
                tightest = (free_count, cell);
            }
        }
        Some(tightest.1)
    }

    /// Whether a stranded cell may join a cage.
    fn can_take(&self, cage: &[Var], cell: Var) -> bool {
        let repeats = cage.iter().any(|&member| self.solution.index(member) == self.solution.index(cell));
        cage.len() < if self.request.is_for_beginners { MAX_BEGINNER_CAGE } else { MAX_CAGE }
            && !(repeats && self.is_killer())
            && self.beside[cell].iter().any(|it| cage.contains(it))
    }

    fn grow(&mut self, start: Var, wanted: usize, is_free: &mut [bool]) -> Vars {
        let mut cage = Vars::new();
        let mut next = Some(start);
        while let Some(cell) = next.filter(|_| cage.len() < wanted) {
            is_free[cell] = false;
            cage.push(cell);
            let value = |cell: Var| self.solution.value(cell);
            let only_divides = self.request.operators == [&cages::QUOTIENT];
            let fits = |&other: &Var| match self.is_killer() {
                true => cage.iter().all(|&member| value(member) != value(other)),
                false => !only_divides || value(cell) % value(other) == 0 || value(other) % value(cell) == 0,
            };
            let mut border = SmallVec::<[Var; 3 * MAX_CAGE]>::new();
            let rim = cage.iter().flat_map(|&it| &self.beside[it]).copied().filter(|&it| is_free[it]);
            rim.filter(fits).for_each(|cell| border.push(cell));
            next = self.random.pick(&border);
        }
        cage
    }

    fn clue_for(&mut self, cells: &[Var]) -> Option<Clue> {
        let values: Vec<i64> = cells.iter().map(|&cell| self.solution.value(cell)).collect();
        let target = |rule: &Operator| {
            cages::targets_met(rule, &values).into_iter().find(|it| it.small().is_some_and(|it| it > 0))
        };
        let is_small_expert = self.request.grade == Grade::Expert && self.request.size < 8;
        let weight = |&rule: &&Operator| match cells.len() {
            2 if *rule == cages::QUOTIENT && target(rule).is_some() => 9,
            2 if *rule == cages::DIFFERENCE => 4,
            // In a small grid, sums give so many innies and outies that chains are seldom needed.
            3.. if *rule == cages::PRODUCT && is_small_expert => 4,
            _ if [&cages::SUM, &cages::PRODUCT].contains(&rule) => 2,
            _ => 0,
        };
        let rule = match cells.len() {
            1 => &cages::EQUAL,
            _ if self.is_killer() => &cages::SUM,
            _ => self.request.operators[self.random.weighted(self.request.operators.iter().map(weight))?],
        };
        let shown = if self.request.hides_operators && cells.len() > 1 { &cages::HIDDEN } else { rule };
        Some(Clue::cage(shown, target(rule)?, cells))
    }
}
