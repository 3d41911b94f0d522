//! What a clue could have said instead.

use crate::puzzle::{Clue, Puzzle, Target};
use crate::rules::cages;

/// How unlikely a change is as the undoing of a mistake: not a slip of one key, and then how far it moves.
pub type Distance = (bool, u64);

/// Other clues on the same cells, each of which one of `grids` meets.
pub fn rewordings(clue: &Clue, puzzle: &Puzzle, grids: &[Vec<i64>]) -> Vec<(Clue, Distance)> {
    let mut found: Vec<(Clue, Distance)> = Vec::new();
    if clue.rule.is_cage() {
        let operators = [clue.rule, &cages::SUM, &cages::DIFFERENCE, &cages::PRODUCT, &cages::QUOTIENT];
        for (grid, rule) in grids.iter().flat_map(|grid| operators.map(|rule| (grid, rule))) {
            let is_signed = puzzle.values.least() < 0 || clue.target.small().is_some_and(|it| it < 0);
            let targets = cages::targets_met(rule, &clue.values(grid)).into_iter();
            for target in targets.filter(|target| is_signed || target.small().is_none_or(|it| it >= 0)) {
                let distance = match (rule == clue.rule, target == clue.target) {
                    (true, _) => number_distance(&clue.target, &target),
                    (false, true) => (false, 1),
                    (false, false) => (true, u64::MAX - 1),
                };
                found.push((Clue { rule, target, ..clue.clone() }, distance));
            }
        }
    } else {
        found = keyword_rewordings(clue, puzzle, grids);
        found.retain(|(it, _)| {
            (it.rule.misfit)(it, puzzle).is_none() && grids.iter().any(|grid| it.holds(puzzle, grid))
        });
    }
    found.sort_by_cached_key(|(clue, _)| clue.head_text());
    found.dedup_by_key(|(clue, _)| clue.head_text());
    found
}

fn keyword_rewordings(clue: &Clue, puzzle: &Puzzle, grids: &[Vec<i64>]) -> Vec<(Clue, Distance)> {
    const MAX_CHANGED_NUMBERS: usize = 16;
    let others = clue.rule.lookalike().into_iter();
    let mut found: Vec<(Clue, Distance)> = others.map(|rule| (Clue { rule, ..clue.clone() }, (false, 1))).collect();
    // Whatever a rule counts or adds up, it does so over a run of its cells.
    let mut numbers: Vec<i64> =
        puzzle.values.iter().copied().chain(0..=puzzle.size().max(puzzle.columns()) as i64).collect();
    for values in grids.iter().map(|grid| clue.values(grid)).filter(|_| *clue.rule.numbers.end() == 1) {
        numbers.push(values.iter().sum());
        let is_crust = |value: &i64| [puzzle.values.least(), puzzle.values.greatest()].contains(value);
        numbers.extend(values.split(is_crust).nth(1).map(|run| run.iter().sum::<i64>()));
    }
    numbers.sort_unstable();
    numbers.dedup();
    for (position, &old) in clue.numbers.iter().enumerate().take(MAX_CHANGED_NUMBERS) {
        for &new in &numbers {
            let mut reworded = clue.clone();
            reworded.numbers[position] = new;
            found.push((reworded, number_distance(&Target::Small(old), &Target::Small(new))));
        }
    }
    found
}

pub fn number_distance(old: &Target, new: &Target) -> Distance {
    let gap = old.small().zip(new.small()).map_or(u64::MAX - 2, |(old, new)| old.abs_diff(new));
    let (old, new) = (old.to_string(), new.to_string());
    let is_slip = gap <= 1 || (old.len() < 100 && strsim::osa_distance(&old, &new) == 1);
    (!is_slip, gap)
}
