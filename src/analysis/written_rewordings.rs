//! What a clue of a written rule could have said instead. Nothing is known of what its numbers mean.

use std::collections::BTreeSet;

use super::rewordings::{Distance, number_distance};
use crate::engine::Budget;
use crate::puzzle::{Clue, Puzzle, Target};

/// How often one clue's rewordings may be judged on a grid.
const MAX_JUDGEMENTS: usize = 20_000;
const JUDGEMENTS_PER_GUESS: usize = 8;
/// Where no likely number fits, each one up to this is tried.
const MAX_SCANNED: i64 = 2000;
const MAX_CHANGED_NUMBERS: usize = 32;

/// The rewordings that one of `grids` meets. With `adds_unmet`, the slips that none meets follow.
pub fn rewordings(
    clue: &Clue,
    puzzle: &Puzzle,
    grids: &[Vec<i64>],
    adds_unmet: bool,
    budget: &mut Budget,
) -> Vec<(Clue, Distance)> {
    let (scope, mut seen) = (clue.scope(puzzle), BTreeSet::new());
    let grids: Vec<&Vec<i64>> =
        grids.iter().filter(|grid| seen.insert(scope.iter().map(|&var| grid[var]).collect::<Vec<_>>())).collect();
    let (deadline, most) = (budget.deadline, MAX_JUDGEMENTS / grids.len().max(1));
    let mut judgements = 0;
    let mut is_met = |(it, _): &(Clue, Distance)| {
        !deadline.has_passed() && grids.iter().inspect(|_| judgements += 1).any(|grid| it.holds(puzzle, grid))
    };
    let mut likely = likely_rewordings(clue, puzzle, &grids);
    likely.sort_by_key(|&(_, distance)| distance);
    let (mut found, unmet): (Vec<_>, Vec<_>) = likely.into_iter().take(most).partition(&mut is_met);
    if found.is_empty() && !clue.numbers.is_empty() && clue.definition.iter().all(|it| *it.numbers().end() <= 2) {
        let numbers = (0..=MAX_SCANNED).flat_map(|number| [number, -number - 1]);
        let is_signed = puzzle.values.least() < 0 || clue.numbers.iter().any(|&number| number < 0);
        let scanned = numbers
            .filter(|&number| is_signed || number >= 0)
            .flat_map(|number| (0..clue.numbers.len()).map(move |position| renumbered(clue, position, number)));
        found.extend(scanned.take(most).find(&mut is_met));
    }
    budget.guesses += (judgements / JUDGEMENTS_PER_GUESS) as u64;
    found.extend(unmet.into_iter().filter(|(_, (is_far, _))| adds_unmet && !is_far));
    found
}

fn likely_rewordings(clue: &Clue, puzzle: &Puzzle, grids: &[&Vec<i64>]) -> Vec<(Clue, Distance)> {
    let longest = clue.cells.len().max(puzzle.size()).max(puzzle.columns()).min(128) as i64;
    let mut numbers: BTreeSet<i64> = puzzle.values.iter().copied().chain(0..=longest).collect();
    for values in grids.iter().map(|grid| clue.values(grid)) {
        numbers.insert(values.iter().sum());
        numbers.extend(values.iter().try_fold(1i64, |product, &value| product.checked_mul(value)));
    }
    let mut found: Vec<_> = namesakes(clue, puzzle).into_iter().map(|it| (it, (false, 1))).collect();
    for (position, &old) in clue.numbers.iter().enumerate().take(MAX_CHANGED_NUMBERS) {
        let slips = slips(old);
        found.extend(numbers.union(&slips).filter(|&&new| new != old).map(|&new| renumbered(clue, position, new)));
    }
    found.extend(relisted(clue, longest).into_iter().map(|it| (it, (false, 2))));
    found
}

fn renumbered(clue: &Clue, position: usize, number: i64) -> (Clue, Distance) {
    let mut reworded = clue.clone();
    reworded.numbers[position] = number;
    (reworded, number_distance(&Target::Small(clue.numbers[position]), &Target::Small(number)))
}

/// The numbers that one wrong, lost, extra or swapped digit would have made into this one, and those next to it.
fn slips(number: i64) -> BTreeSet<i64> {
    let digits = number.unsigned_abs().to_string();
    let mut texts = Vec::new();
    for index in 0..=digits.len() {
        let (before, rest) = digits.split_at(index);
        let after = rest.get(1..).unwrap_or("");
        texts.extend((0..10).flat_map(|digit| [rest, after].map(|end| format!("{before}{digit}{end}"))));
        texts.push(format!("{before}{after}"));
        texts.extend(after.split_at_checked(1).map(|(next, end)| format!("{before}{next}{}{end}", &rest[..1])));
    }
    let signed = texts.iter().filter_map(|text| text.parse().ok()).map(|it: i64| if number < 0 { -it } else { it });
    signed.chain(number.checked_add(1)).chain(number.checked_sub(1).filter(|_| number != 0)).collect()
}

/// The clue with two numbers swapped or, if it takes a list, with one fewer or one more.
fn relisted(clue: &Clue, greatest: i64) -> Vec<Clue> {
    let count = clue.numbers.len();
    let takes = |count: usize| clue.definition.iter().all(|it| it.numbers().contains(&count));
    let mut lists = BTreeSet::new();
    let mut add = |change: &dyn Fn(&mut Vec<i64>)| {
        let mut numbers = clue.numbers.to_vec();
        change(&mut numbers);
        lists.extend((takes(numbers.len()) && !numbers.is_empty() && numbers != clue.numbers[..]).then_some(numbers));
    };
    for index in (0..=count).take(MAX_CHANGED_NUMBERS) {
        (1..=greatest).for_each(|number| add(&|numbers| numbers.insert(index, number)));
        if index < count {
            add(&|numbers| _ = numbers.remove(index));
            add(&|numbers| numbers.swap(index, index.saturating_sub(1)));
        }
    }
    lists.into_iter().map(|numbers| Clue { numbers: numbers.into(), ..clue.clone() }).collect()
}

/// The clue under each other rule of the puzzle that has the same parameters.
fn namesakes(clue: &Clue, puzzle: &Puzzle) -> Vec<Clue> {
    let sorts =
        |clue: &Clue| clue.definition.iter().flat_map(|it| &it.parameters).map(|it| it.sort).collect::<Vec<_>>();
    let mut found: Vec<Clue> = Vec::new();
    for other in puzzle.clues.iter().filter(|other| !other.cells.is_empty() && !other.has_rule_of(clue)) {
        if !found.iter().any(|known| known.has_rule_of(other)) && other.rule == clue.rule && sorts(other) == sorts(clue)
        {
            found.push(Clue { definition: other.definition.clone(), unrolled: None, ..clue.clone() });
        }
    }
    found
}
