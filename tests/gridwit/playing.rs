//! What a program needs to let someone play a puzzle, or place its clues.

use gridwit::{Limits, Placing, Puzzle, Site, Siting, Standing, Variable, parse};

fn kind(name: &str) -> Puzzle {
    parse(&std::fs::read_to_string(format!("{}/puzzles/kinds/{name}.puzzle", env!("CARGO_MANIFEST_DIR"))).unwrap())
        .unwrap()
}

fn cell(row: usize, column: usize) -> Variable {
    Variable::new(None, Some(Site::at(2 * row - 1, 2 * column - 1)))
}

fn culprits(puzzle: &Puzzle, entries: &[(Variable, i64)]) -> Vec<Variable> {
    puzzle.mark(&puzzle.attempt(entries.iter().cloned()), Limits::default()).unwrap().culprits().concat()
}

#[test]
fn fields_say_how_they_are_played() {
    let ways = |name: &str| -> Vec<_> {
        kind(name).fields().map(|field| (field.placing(), field.is_written(), field.blank())).collect()
    };
    assert_eq!(ways("kakuro"), [(Placing::Cells, true, None)]);
    assert_eq!(ways("star-battle"), [(Placing::Cells, false, Some(0))]);
    assert_eq!(ways("slitherlink"), [(Placing::Fences, false, Some(0))]);
    assert_eq!(kind("star-battle").genre(), "Star Battle");
}

#[test]
fn a_solution_entered_field_by_field_is_correct() {
    for name in ["suguru", "hitori", "yajilin", "slitherlink", "shikaku", "hashi"] {
        let puzzle = kind(name);
        let solution = puzzle.solve(Limits::default()).unwrap().unwrap();
        let variables = puzzle.fields().flat_map(|field| field.variables());
        let attempt = puzzle.attempt(variables.filter_map(|it| solution.of_variable(&it).map(|value| (it, value))));
        assert_eq!(puzzle.mark(&attempt, Limits::default()).unwrap().standing(), Standing::Correct, "{name}");
    }
}

#[test]
fn every_breach_of_one_rule_has_its_culprits() {
    let stars = [cell(1, 2), cell(2, 3), cell(4, 4), cell(5, 5)].map(|it| (it, 1));
    let blamed = culprits(&kind("star-battle"), &stars);
    assert!(stars.iter().all(|(it, _)| blamed.contains(it)), "{blamed:?}");

    let knights = [(cell(1, 3), 1), (cell(2, 5), 1), (cell(7, 3), 2), (cell(8, 5), 2), (cell(5, 9), 3)];
    let blamed = culprits(&parse("sudoku 9\nanti-knight\n").unwrap(), &knights);
    assert_eq!(knights.map(|(it, _)| blamed.contains(&it)), [true, true, true, true, false]);
}

#[test]
fn an_attempt_is_drawn_within_the_blank_pictures_frame() {
    let puzzle = kind("hitori");
    let blank = puzzle.picture(Limits::default()).unwrap();
    let begun = |value| puzzle.picture_of(&puzzle.attempt([(cell(1, 1), value)]), Limits::default()).unwrap();
    let (crossed, shaded) = (begun(0), begun(1));
    assert!(blank.svg() != shaded.svg() && blank.svg() != crossed.svg() && crossed.svg() != shaded.svg());
    assert_eq!(shaded.frame(), blank.frame());
    assert!(!blank.dark_svg().contains("#000"));
}

#[test]
fn a_kind_lists_the_clues_that_can_be_placed() {
    let forms = |name: &str| -> Vec<_> {
        kind(name).clue_forms().iter().map(|form| (form.keyword().to_owned(), form.siting(), form.token())).collect()
    };
    let circle = |keyword: &str, token: &str| (keyword.to_owned(), Siting::Cell, Some(token.to_owned()));
    assert_eq!(forms("masyu"), [circle("white", "o"), circle("black", "*")]);
    assert_eq!(kind("masyu").head_of_token("*").as_deref(), Some("black"));
    assert_eq!(kind("masyu").head_of_token("7"), None);
}
