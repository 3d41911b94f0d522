//! The steps that come from one clue: what they rule out, how hard they are, and that their words carry the argument.

use gridwit::{Limits, Step};

fn steps(text: &str) -> Vec<Step> {
    gridwit::parse(text).unwrap().explain(Limits::default()).unwrap().steps().to_vec()
}

/// The step that takes a value from a cell, whose row and column count from 1.
#[track_caller]
fn removing(text: &str, (row, column): (usize, usize), value: i64) -> Step {
    let all = steps(text);
    let found = all.iter().find(|step| step.removals().contains(&((row - 1, column - 1), value)));
    found.unwrap_or_else(|| panic!("{all:#?}")).clone()
}

#[track_caller]
fn check(text: &str, cell: (usize, usize), value: i64, technique: &str, words: &str) -> Step {
    let step = removing(text, cell, value);
    assert_eq!(step.technique(), technique, "{step}");
    assert!(step.to_string().contains(words), "{step}");
    assert!(!step.clues().is_empty() && !step.cells().is_empty(), "{step}");
    step
}

#[test]
fn a_cage_shows_its_combinations() {
    check("sudoku 9\n14+ r1c1 r1c2", (1, 1), 7, "clue", "needs 5+9 or 6+8");
    check("kenken 6\n3/ r1c1 r1c2", (1, 1), 5, "clue", "needs {1,3} or {2,6}");
}

#[test]
fn a_cage_says_why_a_listed_value_goes() {
    check("sudoku 9\nallow 5 8 9 r1c1\n14+ r1c1 r1c2", (1, 2), 8, "clue", "in 6+8, only r1c2 can hold the 6");
    let puzzle = "sudoku 9\nallow 1 2 3 r1c1 r1c2\n8+ r1c1 r1c2 r1c3";
    check(puzzle, (1, 3), 1, "clue", "only r1c3 can hold the");
}

#[test]
fn a_sum_shows_its_bound() {
    check("sudoku 9\narrow r1c1 r1c2 r1c3 r1c4", (1, 1), 5, "clue", "at least 1+2+3 = 6");
    check("sudoku 9\nthermo r1c1..r1c4", (1, 4), 3, "clue", "at least 1, 2 and 3");
}

#[test]
fn two_cells_show_their_cases() {
    check("sudoku 9\nallow 2 7 r1c1\nwhite-dot r1c1 r1c2", (1, 2), 5, "clue", "r1c1 is 2 (with 1 or 3 in r1c2) or 7");
}

#[test]
fn a_supposed_value_shows_what_breaks() {
    check("sudoku 9\nwhisper 5 r1c1..r1c3", (1, 2), 4, "clue", "both r1c1 and r1c3");
    check("sudoku 9\nsandwich 35 r1c1..r1c9", (1, 1), 5, "clue", "at most");
    check("sudoku 9\nskyscraper 4 r1c1..r1c9", (1, 1), 7, "clue", "at most 3 be seen");
    check("sudoku 9\nbetween r1c1..r1c3", (1, 2), 9, "clue", "above 9");
}

#[test]
fn a_written_rule_quotes_its_sentence_and_argues() {
    let rule = "rule next(a: cell, b: cell, c: cell):\n    \"One of the others is one more than the first.\"\n    a + 1 in [b, c]";
    let puzzle = format!("sudoku 9\n{rule}\nnext r1c1 r1c2 r1c3\nallow 1 2 3 5 r1c2 r1c3");
    let step = check(&puzzle, (1, 1), 3, "clue", "r1c2 and r1c3 are 1, 2, 3 or 5");
    assert!(step.to_string().contains("one of the others is one more than the first"), "{step}");
}

#[test]
fn a_stretch_shows_its_overlap() {
    let all = steps("board 1x10\nuse nonogram\nshaded 7 r1c1..r1c10");
    assert!(all[0].to_string().contains("r1c1 at the earliest and r1c4 at the latest"), "{}", all[0]);
}

#[test]
fn a_larger_argument_rates_higher() {
    let few = removing("sudoku 9\n15+ r1c1..r1c5", (1, 1), 6);
    let many = removing("sudoku 9\nallow 1 3 5 7 9 r1c1..r1c3\n20+ r1c1..r1c4", (1, 4), 5);
    assert!(few.rating() < 2.0 && many.rating() > 2.0, "{few}\n{many}");
}

#[test]
fn a_must_have_value_shows_the_combinations() {
    check("sudoku 9\n8+ r1c1..r1c3", (1, 9), 1, "must-have value", "1+2+5 or 1+3+4");
}

#[test]
fn a_house_confines_a_value_to_a_clue() {
    let puzzle = "latin 6\nblack-dot r1c1 r1c2\nallow 1 2 3 5 6 r1c3..r1c6";
    check(puzzle, (1, 1), 3, "confined value", "row 1 has 4 only in r1c1 or r1c2");
}

#[test]
fn classes_alternate_along_a_line() {
    check("sudoku 9\nallow 1 2 r1c3\nwhisper 5 r1c3 r2c4 r3c5 r4c6", (3, 5), 9, "high and low", "r1c3 cannot be high");
    let dots = "sudoku 9\nallow 2 4 6 8 r1c3\nwhite-dot r1c3 r1c4\nwhite-dot r1c4 r2c4";
    check(dots, (2, 4), 5, "parity", "r1c3 cannot be odd");
}

#[test]
fn lines_use_up_a_class_of_a_house() {
    let dots = "latin 5\nwhite-dot r1c1 r1c2\nwhite-dot r1c3 r1c4";
    check(dots, (1, 5), 2, "parity", "take all 2 values of row 1 that are even");
    let own = "latin 5\nrule twin(a: cell, b: cell): (a in [1, 4]) != (b in [1, 4])\ntwin r1c1 r1c2\ntwin r1c3 r1c4";
    check(own, (1, 5), 4, "two classes", "r1c1 is unlike r1c2");
}

#[test]
fn every_step_is_true_of_each_example_rule() {
    let mut count = 0;
    for folder in ["rules", "kinds"] {
        for entry in std::fs::read_dir(format!("{}/puzzles/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let puzzle = gridwit::parse(&std::fs::read_to_string(entry.unwrap().path()).unwrap()).unwrap();
            let solution = puzzle.solutions(Limits::default()).next().unwrap().unwrap();
            let is_true = |&((row, column), value): &((usize, usize), i64)| solution.get(row, column) == Some(value);
            for step in puzzle.explain(Limits::default()).unwrap().steps() {
                assert!(
                    step.placement().as_ref().is_none_or(is_true) && !step.removals().iter().any(is_true),
                    "{puzzle}{step}"
                );
                count += usize::from(step.technique() == "clue");
            }
        }
    }
    assert!(count > 300);
}
