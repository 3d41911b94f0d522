use std::collections::BTreeSet;

use super::*;
use crate::engine::Limits;
use crate::model::random::Random;
use crate::testing::{self, brute_force};

/// Checks each step against every solution, and notes its technique.
fn check_steps(puzzle: &CheckedPuzzle, solutions: &[Vec<i64>], seen: &mut BTreeSet<String>) -> Grade {
    let walkthrough = puzzle.public().explain(Limits::default()).unwrap();
    for (step, grid) in walkthrough.steps().iter().flat_map(|step| solutions.iter().map(move |grid| (step, grid))) {
        let is_true = |&((row, column), value): &((usize, usize), i64)| grid[row * puzzle.size() + column] == value;
        assert!(
            step.placement().as_ref().is_none_or(is_true) && !step.removals().iter().any(is_true),
            "{puzzle}{step}"
        );
        assert!(step.placement().is_some() || !step.removals().is_empty());
        seen.insert(step.technique().into());
    }
    assert!(solutions.len() == 1 || walkthrough.grade() == Grade::Diabolical, "{puzzle}");
    walkthrough.grade()
}

#[test]
fn every_step_is_true_under_every_rule() {
    let (random, mut seen) = (&mut Random::new(15, 0), BTreeSet::new());
    for _ in 0..1500 {
        let puzzle = testing::puzzle(random);
        check_steps(&puzzle, &brute_force(&puzzle), &mut seen);
    }
    assert!(seen.contains("clue") && seen.contains("chain"));
}

/// No step may rule out a value that some solution has, in any field. True if the steps fill the grid.
fn steps_keep_to_the_candidates(puzzle: &CheckedPuzzle) -> bool {
    let Some(candidates) = puzzle.public().candidates(Limits::default()).unwrap() else { return false };
    // The long chains are slow, and are made of the same moves.
    let mut sheet = Sheet::new(puzzle, Purpose::Walkthrough, Deadline::after(None)).unwrap();
    let is_full = sheet.work_until(Grade::Hard, Sheet::is_full);
    for var in (0..puzzle.answer_count()).filter(|&var| !puzzle.is_idle(var)) {
        let possible =
            puzzle.values_of(var).matching(|it| candidates.of_variable(&puzzle.fields().variable(var)).contains(&it));
        assert_eq!(possible & !sheet.domains()[var], 0, "{} in {puzzle}", puzzle.var_name(var));
    }
    is_full
}

#[test]
fn the_moves_of_every_kind_lose_no_solution() {
    let (random, mut finished) = (&mut Random::new(25, 0), 0);
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/kinds")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()).collect::<BTreeSet<_>>() {
        let mut puzzle = testing::parse(&std::fs::read_to_string(path).unwrap()).unwrap();
        finished += usize::from(steps_keep_to_the_candidates(&puzzle));
        puzzle.clues.retain(|clue| clue.cells.is_empty() || random.below(6) > 0);
        puzzle.givens.retain(|_| random.below(6) > 0);
        steps_keep_to_the_candidates(&puzzle);
    }
    assert!(finished >= 30, "{finished}");
}

#[cfg(feature = "cli")]
#[test]
fn every_technique_is_true_of_generated_puzzles() {
    use crate::language::rules::cages;
    use crate::logic::generate::{Request, Symmetry, Variety};
    let mut seen = BTreeSet::new();
    let kinds = [
        (Variety::Sudoku, 9, 30),
        (Variety::Jigsaw, 8, 6),
        (Variety::Killer, 9, 4),
        (Variety::Kenken, 9, 6),
        (Variety::Futoshiki, 6, 4),
    ];
    for (variety, size, count) in kinds {
        for (grade, index) in [Grade::Medium, Grade::Hard, Grade::Expert]
            .into_iter()
            .flat_map(|it| (0..count).map(move |index| (it, index)))
        {
            let operators = vec![&cages::SUM, &cages::DIFFERENCE, &cages::PRODUCT, &cages::QUOTIENT];
            let request = Request {
                variety,
                size,
                grade,
                symmetry: Symmetry::None,
                operators,
                hides_operators: index == 1,
                is_for_beginners: false,
                max_singles: None,
                practice: None,
                seed: 1,
            };
            let puzzle = request.puzzle(index, crate::engine::Deadline::after(None)).unwrap();
            let solutions: Vec<_> =
                puzzle.public().solutions(Limits::default()).take(2).map(|it| it.unwrap().grid()).collect();
            assert_eq!(check_steps(&puzzle, &solutions, &mut seen), grade, "{puzzle}");
        }
    }
    // The rarer techniques each have an example in `tests/`.
    let common = "naked single,hidden single,clue,locked candidates,must-have value,naked pair,hidden pair,\
        innies and outies,skyscraper,XY-wing,chain";
    let unseen: Vec<_> = common.split(',').filter(|&name| !seen.contains(name)).collect();
    assert_eq!(unseen, [""; 0]);
}

#[test]
fn the_manual_shows_every_technique() {
    let manual = include_str!("../../docs/techniques.md").to_lowercase();
    let unshown = TECHNIQUES.iter().map(|it| it.name).filter(|name| !manual.contains(&name.to_lowercase()));
    assert_eq!(unshown.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_table_is_in_order_of_difficulty() {
    assert!(TECHNIQUES.is_sorted_by_key(|technique| technique.grade));
}

#[test]
fn a_hidden_quad_clears_its_cells() {
    let puzzle = crate::testing::parse("latin 9\nallow 5 6 7 8 9 r1c5..r1c9").unwrap();
    let walkthrough = puzzle.public().explain(Limits::default()).unwrap();
    let quad = walkthrough.steps().iter().find(|step| step.technique() == "hidden quad").unwrap();
    let expected: Vec<_> = (0..4).flat_map(|column| (5..=9).map(move |value| ((0, column), value))).collect();
    assert_eq!(quad.removals(), expected);
}

/// The words of a technique's first step on a gallery puzzle, as soon as there is one.
fn first_step_by(name: &str, text: &str) -> String {
    let puzzle = testing::parse(text).unwrap();
    let mut sheet = Sheet::new(&puzzle, Purpose::Walkthrough, Deadline::after(None)).unwrap();
    loop {
        let (row, deduction) = sheet.find(|_, it| it.name == name).or_else(|| sheet.find(|_, _| true)).unwrap();
        if TECHNIQUES[row].name == name {
            return deduction.reason.unwrap().tell(&mut sheet, &deduction.removals);
        }
        sheet.apply(&deduction);
    }
}

#[test]
fn a_step_may_list_the_ways_to_meet_a_written_rule() {
    let step = first_step_by("combinations", include_str!("../../puzzles/rules/lockout.puzzle"));
    assert!(step.contains("the two ends differ by at least 3") && step.contains("can only read"), "{step}");
}

#[test]
fn a_step_may_set_some_totals_against_others() {
    let step = first_step_by("totals", include_str!("../../puzzles/kinds/star-battle.puzzle"));
    assert!(step.contains("row, column and region has exactly"), "{step}");
}
