//! Plain KenKen into their kernel, and solutions out of it.

use crate::engine::Budget;
use crate::engine::cages::{self, KernelCage};
use crate::language::puzzle::{CheckedPuzzle, Clue, Kind, Solution};
use crate::language::rules::cages::{DIFFERENCE, EQUAL, PRODUCT, QUOTIENT, SUM};
use crate::model::ir::Operation;
use crate::model::{Division, set};

/// The solution of a Latin square with only cages and givens, if the kernel soon finds that it has no other.
pub fn only_solution(puzzle: &CheckedPuzzle, budget: &mut Budget) -> Option<Solution> {
    let is_latin = puzzle.layout.has_houses && puzzle.layout.division == Division::None;
    // In a Sudoku, a cage also keeps its values from repeating.
    let is_plain = is_latin && puzzle.kind != Kind::Sudoku && puzzle.declared.is_empty() && puzzle.values.is_default();
    if !budget.uses_kernels
        || !is_plain
        || puzzle.clues.is_empty()
        || !puzzle.clues.iter().all(|clue| as_cage(clue).is_some())
    {
        return None;
    }
    let cages = || puzzle.clues.iter().filter_map(as_cage);
    let is_given = |cage: &KernelCage| cage.operation == Operation::Sum && cage.cells.len() == 1;
    let givens = puzzle.givens.iter().map(|given| (given.cell, set::only(given.value)));
    let lone_cells = cages().filter(is_given).map(|cage| (cage.cells[0], puzzle.values.set_of(cage.target)));
    let indices =
        cages::only_solution(puzzle.size(), givens.chain(lone_cells), cages().filter(|it| !is_given(it)), budget)?;
    Some(Solution::of(puzzle, indices))
}

#[inline]
fn as_cage(clue: &Clue) -> Option<KernelCage<'_>> {
    let operations = [
        (&SUM, Operation::Sum),
        (&DIFFERENCE, Operation::Difference),
        (&PRODUCT, Operation::Product),
        (&QUOTIENT, Operation::Quotient),
        (&EQUAL, Operation::Sum),
    ];
    let operator = clue.rule.operator()?;
    let &(_, operation) = operations.iter().find(|&&(known, _)| std::ptr::eq(known, operator))?;
    Some(KernelCage { operation, target: clue.target.small()?, cells: &clue.cells })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::puzzle::Given;
    use crate::language::rules::cages::targets_met;
    use crate::model::Target;
    use crate::model::random::Random;
    use crate::solve::{Solver, Verdict};
    use crate::testing::{parse, some_solution};

    /// Cages that a hidden solution meets, but for a few. Some are in pieces, and some overlap.
    fn random_kenken(size: usize, random: &mut Random) -> CheckedPuzzle {
        let mut puzzle = CheckedPuzzle::blank(Kind::KenKen, size);
        let (solution, mut is_caged) = (some_solution(&puzzle, random), vec![false; size * size]);
        for first in random.shuffled(0..size * size) {
            let (mut cells, wanted) = (vec![first], random.pick(&[1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6]).unwrap());
            if std::mem::replace(&mut is_caged[first], true) {
                continue;
            }
            for _ in 1..wanted {
                let free: Vec<_> =
                    puzzle.layout.neighbours(cells[cells.len() - 1]).filter(|&it| !is_caged[it]).collect();
                let next = if random.percent(5) { Some(random.below(size * size)) } else { random.pick(&free) };
                if let Some(next) = next.filter(|next| !cells.contains(next)) {
                    is_caged[next] = true;
                    cells.push(next);
                }
            }
            let operators = match cells.len() {
                1 => &[&EQUAL, &SUM][..],
                2 => &[&SUM, &PRODUCT, &DIFFERENCE, &QUOTIENT],
                3 | 4 => &[&SUM, &PRODUCT],
                _ => &[&PRODUCT],
            };
            let (operator, values): (_, Vec<i64>) =
                (random.pick(operators).unwrap(), cells.iter().map(|&cell| solution.value(cell)).collect());
            let target = targets_met(operator, &values).into_iter().find(|it| it.small().is_some_and(|it| it >= 0));
            let target = if random.chance(0.01) { Some(Target::Small(random.below(12) as i64)) } else { target };
            if let Some(target) = target {
                puzzle.clues.push(Clue::cage(operator, target, &cells));
            } else {
                puzzle.givens.push(Given { cell: first, value: solution.index(first), span: Default::default() });
            }
        }
        puzzle
    }

    #[test]
    fn the_kernel_gives_just_the_solutions_that_the_engine_finds_unique() {
        let random = &mut Random::new(32, 0);
        let (mut decided, mut missed, mut others, mut guesses) = (0, 0, 0, 0);
        for round in 0..2700 {
            let (puzzle, mut budget) = (random_kenken(1 + round % 9, random), Budget::new(None));
            let verdict = Solver::new(&puzzle).verdict(&mut Budget::new(None)).unwrap();
            match (only_solution(&puzzle, &mut budget), verdict) {
                (Some(only), verdict) => {
                    assert_eq!(verdict, Verdict::Unique(only), "{puzzle}");
                    (decided, guesses) = (decided + 1, guesses + budget.guesses);
                    continue;
                }
                (None, Verdict::Unique(_)) => missed += 1,
                (None, _) => others += 1,
            }
            assert_eq!(budget.guesses, 0, "{puzzle}");
        }
        assert!(decided > 1000 && missed < decided / 20, "{decided} decided, {missed} missed");
        assert!(others > 500 && guesses > 100, "{others} others, {guesses} guesses");
    }

    #[test]
    fn the_kernel_leaves_what_it_would_misread() {
        let cages = "\n3+ r1c1 r1c2\n3* r1c3 r2c3\n6* r2c1 r3c1\n6+ r2c2 r3c2 r3c3";
        let takes = |text: &str| only_solution(&parse(text).unwrap(), &mut Budget::new(None)).is_some();
        assert!(takes(&format!("kenken 3{cages}")));
        assert!(!takes(&format!("kenken 3{cages}\nodd r1c2")));
        assert!(!takes(&format!("kenken 3\nvalues 0..2{cages}")));
        assert!(!takes(&format!("sudoku 3\nboxes 1x3{cages}")));
        assert!(!takes(&format!("kenken 3\nunknown spare 0..1{cages}")));
    }
}
