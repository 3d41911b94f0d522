//! Sudoku, jigsaw and Futoshiki: start from the whole solution, and take away what logic can do without.

use super::{Random, Request, Symmetry, Variety};
use crate::engine::{Budget, Deadline};
use crate::language::puzzle::{CheckedPuzzle, Clue, Given, Solution};
use crate::language::rules::Rule;
use crate::logic::{Grade, Sheet};
use crate::model::{SIDE_STEPS, Var, Vars, set};
use crate::solve::Solver;

/// The share of a Futoshiki's side-by-side pairs that start with a sign.
const SIGN_PERCENT: usize = 55;
/// The share of the cells that a beginner is given: without signs, and with them.
const BEGINNER_PERCENT: [usize; 2] = [49, 33];

pub fn make(
    request: &Request,
    mut puzzle: CheckedPuzzle,
    solution: &Solution,
    random: &mut Random,
    deadline: Deadline,
) -> Option<CheckedPuzzle> {
    let given = |cell: Var| Given { cell, value: solution.index(cell), span: Default::default() };
    if request.variety == Variety::Futoshiki {
        let signed = puzzle.layout.pairs(&SIDE_STEPS).into_iter().filter(|_| random.percent(SIGN_PERCENT));
        let sign = |[a, b]: [Var; 2]| {
            Clue::new(
                Rule::of_library("greater"),
                &[],
                &if solution.index(a) > solution.index(b) { [a, b] } else { [b, a] },
            )
        };
        puzzle.clues = signed.map(sign).collect();
    }
    let ungiven = puzzle.clone();
    let mut solver = Solver::new(&ungiven);
    puzzle.givens = puzzle.layout.places().map(given).collect();
    let percent = if request.is_for_beginners { BEGINNER_PERCENT[usize::from(!puzzle.clues.is_empty())] } else { 0 };
    let fewest_givens = (puzzle.givens.len() * percent).div_ceil(100);
    for cells in random.shuffled(orbits([request.size; 2], request.symmetry)) {
        if puzzle.givens.len() < fewest_givens + cells.len() {
            continue;
        }
        puzzle.givens.retain(|given| !cells.contains(&given.cell));
        // It could be finished with these cells given, so it is enough that logic finds them again.
        let are_found = |sheet: &Sheet| cells.iter().all(|&cell| sheet.is_placed(cell));
        let mut sheet = request.sheet(&puzzle, deadline).ok()?;
        let can_go = sheet.work_until(Grade::Easy, are_found)
            || (request.grade > Grade::Easy
                && are_forced(&cells, &sheet, solution, &mut solver, deadline)
                && sheet.work_until(request.grade, are_found));
        if !can_go {
            puzzle.givens.extend(cells.into_iter().map(given));
        }
    }
    let spare_signs = puzzle.clues.iter().filter(|_| !request.is_for_beginners);
    for cells in random.shuffled(spare_signs.map(|clue| clue.cells.clone())) {
        let index = puzzle.clues.iter().position(|clue| clue.cells == cells)?;
        let sign = puzzle.clues.remove(index);
        let mut sheet = request.sheet(&puzzle, deadline).ok()?;
        if puzzle.clues.len() < request.size - 1 || !sheet.work_until(request.grade, Sheet::is_full) {
            puzzle.clues.insert(index, sign);
        }
    }
    puzzle.givens.sort_unstable_by_key(|given| given.cell);
    let mut sheet = request.sheet(&puzzle, deadline).ok()?;
    sheet.work_until(request.grade, Sheet::is_full);
    let lacks_signs = request.variety == Variety::Futoshiki && puzzle.clues.is_empty();
    (request.is_met_on(&sheet) && !lacks_signs).then_some(puzzle)
}

/// A short search for another solution costs far less than trying every technique in vain.
fn are_forced(cells: &[Var], sheet: &Sheet, solution: &Solution, solver: &mut Solver, deadline: Deadline) -> bool {
    const MAX_GUESSES: u64 = 60;
    cells.iter().filter(|&&cell| !sheet.is_placed(cell)).all(|&cell| {
        solver
            .start_over(sheet.domains().iter().copied().enumerate().chain([(cell, !set::only(solution.index(cell)))]));
        solver.advance(&mut Budget::of_guesses(MAX_GUESSES, deadline)) == Ok(false)
    })
}

/// The groups of cells that the symmetry carries onto each other.
/// Only a square has a quarter turn or a diagonal.
pub fn orbits([rows, columns]: [usize; 2], symmetry: Symmetry) -> Vec<Vars> {
    let image = |cell: Var| {
        let (row, column, last) = (cell / columns, cell % columns, columns - 1);
        let (row, column) = match symmetry {
            Symmetry::None => (row, column),
            Symmetry::Rotate => (rows - 1 - row, last - column),
            Symmetry::Quarter => (column, last - row),
            Symmetry::Mirror => (row, last - column),
            Symmetry::Diagonal => (column, row),
        };
        row * columns + column
    };
    let orbit = |cell: Var| {
        std::iter::successors(Some(cell), |&it| Some(image(it)).filter(|&next| next != cell)).collect::<Vars>()
    };
    (0..rows * columns).map(orbit).filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0])).collect()
}
