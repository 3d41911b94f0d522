//! Forcing chains: each kind is found, is true, and shows its whole argument.

use crate::common::run;
use serde_json::Value;

const SPLITS: &str = "...3..2.....61..4..8..29.1...8.3.1...3.5.7.9...5.9.4...5.17..3..4..63.....1..5...";
const NISHIO: &str = ".9..87...1.8..42....35......3.8.5...8.1...3.6...4.6.8......87....27..8.9...94..2.";
const BRANCHING: &str = ".....3.2484..2..3...3...6..4..2...9.53.8.4.76.9...7..5..6...7...8..7..1272.9.....";
const KENKEN: &str = "kenken 6
10+ r1c1 r1c2 r1c3
1- r1c4 r2c4
20* r1c5 r1c6
15+ r2c1 r2c2 r2c3 r3c3
14+ r2c5 r2c6 r3c6 r4c6
60* r3c1 r3c2 r4c1
240* r3c4 r4c4 r5c4 r5c5 r6c4
3/ r3c5 r4c5
10+ r4c2 r4c3 r5c2
6+ r5c1 r6c1 r6c2
1- r5c3 r6c3
13+ r5c6 r6c5 r6c6
";
/// Neither condition says anything until two of the cells are known.
const NESTED: &str = "board 1x3\nvalues 0..1\nrequire r1c1 = 1 or r1c2 = r1c3\nrequire r1c1 = 1 or r1c2 != r1c3
require r1c1 = 0 or r1c2 = r1c3
require r1c1 + r1c2 + r1c3 != 3\n";

fn ask(command: &str, puzzle: &str) -> Value {
    run(&format!("{command} --format json"), puzzle).objects().remove(0)
}

fn text(step: &Value) -> &str {
    step["text"].as_str().unwrap()
}

/// The steps that suppose something, from a walk that finishes and agrees with the solution throughout.
fn chains(puzzle: &str) -> Vec<Value> {
    let (walk, solution) = (ask("explain", puzzle), ask("solve", puzzle)["solutions"][0].clone());
    assert_eq!(walk["stuck"], false, "{puzzle}");
    let is_true = |mark: &Value| {
        let (row, column) = mark["cell"].as_str().unwrap()[1..].split_once('c').unwrap();
        mark["value"] == solution[row.parse::<usize>().unwrap() - 1][column.parse::<usize>().unwrap() - 1]
    };
    let steps = walk["steps"].as_array().unwrap();
    for step in steps {
        assert!(step["placed"].is_null() || is_true(&step["placed"]), "{step}");
        assert!(!step["removed"].as_array().unwrap().iter().any(is_true), "{step}");
    }
    steps.iter().filter(|step| text(step).contains("suppose ")).cloned().collect()
}

fn by(technique: &str, puzzle: &str) -> Vec<Value> {
    let steps: Vec<Value> = chains(puzzle).into_iter().filter(|step| step["technique"] == technique).collect();
    assert!(!steps.is_empty(), "no {technique} in {puzzle}");
    steps
}

fn rates(step: &Value, least: f64, most: f64) -> bool {
    (least..=most).contains(&step["rating"].as_f64().unwrap())
}

#[test]
fn nishio_follows_one_value() {
    for step in by("Nishio", NISHIO) {
        let value = &step["removed"][0]["value"];
        assert!(step["candidates"].as_array().unwrap().iter().all(|it| it["value"] == *value), "{step}");
        assert!(text(&step).contains(&format!("has no place for {value}")) && rates(&step, 7.5, 8.1), "{step}");
    }
}

#[test]
fn a_split_tells_every_case_that_it_names() {
    for step in [by("cell forcing chain", SPLITS), by("region forcing chain", SPLITS)].concat() {
        let (choice, cases) = text(&step).split_once(": ").unwrap();
        let named = choice.trim_start_matches("in ").split(',').count() + usize::from(!choice.starts_with("in "));
        assert_eq!(cases.matches(") suppose ").count(), named, "{step}");
        assert!(cases.contains("each case rules out") && rates(&step, 8.0, 8.9), "{step}");
    }
}

#[test]
fn a_cage_splits_into_its_combinations() {
    for step in by("cage forcing chain", KENKEN) {
        let (choice, cases) = text(&step).split_once(": ").unwrap();
        assert_eq!(choice.matches('{').count(), cases.matches("suppose it holds").count(), "{step}");
        assert!(!step["clues"].as_array().unwrap().is_empty(), "{step}");
    }
}

#[test]
fn a_chain_that_branches_ends_in_a_contradiction() {
    for step in by("long chain", BRANCHING) {
        let last = text(&step).rsplit("; then ").next().unwrap();
        assert!(last.contains("has no candidate") || last.contains("has no place"), "{step}");
        assert!(!step["links"].as_array().unwrap().is_empty() && rates(&step, 8.5, 9.4), "{step}");
    }
}

#[test]
fn a_short_chain_through_clues_is_short() {
    let steps = by("chain", KENKEN);
    assert!(steps.iter().all(|step| text(step).matches("; then").count() <= 11 && rates(step, 6.5, 7.4)));
    assert!(steps.iter().any(|step| text(step).contains(" cage at ") && text(step).matches("; then").count() <= 2));
}

#[test]
fn a_chain_may_hold_another() {
    let step = &by("nested chain", NESTED)[0];
    assert!(text(step).contains(", or else [suppose ") && rates(step, 9.5, 10.4), "{step}");
}

#[test]
fn no_chain_rules_out_a_value_of_any_solution() {
    let puzzle = "latin 4\nallow 1 2 r1c1\nwhite-dot r1c1 r1c2\nblack-dot r1c2 r2c2\ngreater r2c2 r2c1";
    let parsed = gridwit::parse(puzzle).unwrap();
    let walk = parsed.explain(gridwit::Limits::default()).unwrap();
    assert!(walk.steps().iter().any(|step| step.technique() == "chain"));
    for solution in parsed.solutions(gridwit::Limits::default()).map(Result::unwrap) {
        let mut removals = walk.steps().iter().flat_map(gridwit::Step::removals);
        assert!(removals.all(|&((row, column), value)| solution.get(row, column) != Some(value)));
    }
}
