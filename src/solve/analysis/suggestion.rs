//! A clue of a draft's own rules that would leave it one solution, or fewer.

use super::parts::probe;
use crate::engine::Budget;
use crate::language::puzzle::{CheckedPuzzle, Clue, Solution};
use crate::language::rules::Rule;
use crate::language::written::{Workings, unroll};
use crate::model::Var;
use crate::model::random::Random;
use crate::solve::Verdict;
use crate::solve::setting::{Fitter, Occupancy, Stroke, drawn_clues, is_label, natural_places, own_rules};

const MAX_CELLS: usize = 400;
const MAX_RULES: usize = 4;
const MAX_PROBES: usize = 6;
/// About a tenth of a second of working clues out.
const MAX_WORK: usize = 2_000_000;

pub struct Suggestion {
    pub clue: Clue,
    pub leaves_one: bool,
}

/// It holds in `goal`, and not in `rival`. `open` has the variables in which solutions differ.
pub fn find(
    puzzle: &CheckedPuzzle,
    [goal, rival]: [&Solution; 2],
    open: &[Var],
    budget: &mut Budget,
) -> Option<Suggestion> {
    (puzzle.layout.places().len() <= MAX_CELLS && !budget.is_spent()).then_some(())?;
    let mut clues = clues_that_hold(Fitter::new(puzzle, goal, budget.deadline, MAX_WORK));
    let mut against = Workings::new(puzzle, Some(rival));
    clues.retain(|clue| !against.is_met(clue));
    clues.sort_by_key(|clue| std::cmp::Reverse(clue.cells.iter().filter(|cell| open.contains(cell)).count()));
    let (grid, mut first) = (goal.grid(), None);
    for clue in clues.into_iter().take(MAX_PROBES) {
        budget.deadline.check().ok()?;
        let mut fuller = puzzle.clone();
        fuller.clues.push(clue.clone());
        // Another rule may read it, and so mean something else with it there.
        if !unroll(&mut fuller).is_empty() || !fuller.clues.iter().all(|it| it.holds(&fuller, &grid)) {
            continue;
        } else if let Ok(Verdict::Unique(_)) = probe(&fuller, budget, |solver, budget| solver.verdict(budget)) {
            return Some(Suggestion { clue, leaves_one: true });
        }
        first.get_or_insert(Suggestion { clue, leaves_one: false });
    }
    first
}

fn clues_that_hold(mut fitter: Fitter) -> Vec<Clue> {
    let puzzle = fitter.puzzle;
    let rules: Vec<Rule> =
        own_rules(puzzle).into_iter().filter(|it| !it.is_cage() && !is_label(it)).take(MAX_RULES).collect();
    let (layout, random) = (&puzzle.layout, &mut Random::new(0, 0));
    let mut occupancy = Occupancy::of(&puzzle.clues, layout);
    let (mut clues, mut strokes) = (Vec::new(), Vec::new());
    for rule in &rules {
        let Some(mut places) = natural_places(rule, puzzle) else {
            strokes.push(Stroke { rule, numbers: None });
            continue;
        };
        places.retain(|place| occupancy.has_room_for(&place.bare_clue(rule), layout));
        clues.extend(places.iter().filter_map(|place| fitter.fitted(rule, place, None, random)));
    }
    clues.extend(drawn_clues(&strokes, &mut fitter, &mut occupancy, random));
    clues
}
