//! Sudoku, jigsaw and Futoshiki: start from the whole solution, and take away what logic can do without.

use std::cmp::Reverse;
use std::ops::Range;

use super::sieve::{Batch, MAX_EXCHANGES, Sieve, Spare, Stock};
use super::symmetry::Axes;
use super::{Random, Request, Variety};
use crate::engine::Deadline;
use crate::language::puzzle::{CheckedPuzzle, Clue, Given, Solution};
use crate::language::rules::Rule;
use crate::language::written::unroll;
use crate::logic::Sheet;
use crate::model::{SIDE_STEPS, Var};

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
    puzzle.givens = puzzle.layout.places().map(given).collect();
    unroll(&mut puzzle).is_empty().then_some(())?;
    // Signs come first, so that they do the work. A beginner keeps them all.
    let signs =
        (0..puzzle.clues.len()).filter(|_| !request.is_for_beginners).map(|index| [Spare::Clue(index)][..].into());
    let mut batches: Vec<Batch> = random.shuffled(signs);
    let (sign_count, has_signs) = (batches.len(), !puzzle.clues.is_empty());
    let orbits = Axes::of(&puzzle.layout, request.symmetry).orbits_of_cells(&puzzle.layout);
    batches.extend(random.shuffled(orbits.map(|cells| cells.into_iter().map(Spare::Given).collect())));
    let (stock, all): (_, Vec<usize>) = (Stock::new(puzzle, batches.clone()), (0..batches.len()).collect());
    let mut sieve = Sieve::new(&stock, solution, Some(request.grade), request.purpose(), deadline);
    let percent = if request.is_for_beginners { BEGINNER_PERCENT[usize::from(has_signs)] } else { 0 };
    let (mut kept, mut best) = (sieve.needed(&all)?, None::<Attempt>);
    // A Futoshiki gains more by starting afresh, with other signs.
    for exchanges_left in (0..=if has_signs { 0 } else { MAX_EXCHANGES }).rev() {
        top_up(&mut kept, 0..sign_count, request.size - 1, &batches);
        top_up(&mut kept, sign_count..batches.len(), (request.size.pow(2) * percent).div_ceil(100), &batches);
        let puzzle = stock.with_only(&kept)?;
        let mut sheet = request.sheet(&puzzle, deadline).ok()?;
        sheet.work_until(request.grade, Sheet::is_full);
        if request.is_met_on(&sheet) && (has_signs || request.variety != Variety::Futoshiki) {
            return Some(puzzle);
        } else if exchanges_left == 0 {
            break;
        }
        let attempt = Attempt { hardness: (sheet.effort(), Reverse(kept.len())), kept };
        let harder = best.take().filter(|best| best.hardness > attempt.hardness).unwrap_or(attempt);
        kept = sieve.exchanged(&best.insert(harder).kept, random)?;
    }
    None
}

/// Some batches that came out too easy.
struct Attempt {
    kept: Vec<usize>,
    /// The effort of the moves, and how few they start from.
    hardness: (usize, Reverse<usize>),
}

/// Keeps more of some batches, until those that are kept have so many givens or signs.
fn top_up(kept: &mut Vec<usize>, among: Range<usize>, fewest: usize, batches: &[Batch]) {
    let mut count: usize = kept.iter().filter(|batch| among.contains(batch)).map(|&batch| batches[batch].len()).sum();
    for batch in among {
        if count < fewest && !kept.contains(&batch) {
            kept.push(batch);
            count += batches[batch].len();
        }
    }
}
