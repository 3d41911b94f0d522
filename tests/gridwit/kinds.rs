//! Every command on boards, layers, unknowns and written rules.

use crate::common::{Run, edited, run};
use serde_json::{Value, json};

const KAKURO: &str = "board 3x4
use kakuro
grid
  x x x x
  x . . .
  x . . .
run 7 r2c2..r2c4
run 23 r3c2..r3c4
run 7 r2c2..r3c2
run 10 r2c3..r3c3
run 13 r2c4..r3c4
";
const KAKURO_ANSWER: &str = "x x x x\nx 1 2 4\nx 6 8 9\n";

/// The shaded cells are the larger ones, and the unknown is what they add up to.
const LAYERED: &str = r#"latin 2
layer shade 0..1
unknown total 1..9
require "The 2s are shaded." all(shade(c) = c - 1 for c in cells)
require total = sum(c for c in cells if shade(c) = 1)
greater r1c1 r1c2
"#;

fn ask(arguments: &str, puzzle: &str) -> Value {
    run(&format!("{arguments} --format json"), puzzle).objects().remove(0)
}

/// A folder for one test, with some files in it.
fn folder(name: &str, files: &[(&str, &str)]) -> std::path::PathBuf {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("kinds").join(name);
    std::fs::create_dir_all(folder.join("in")).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
    folder
}

fn run_in(folder: &std::path::Path, arguments: &str, input: &str) -> Run {
    crate::common::finish(crate::common::command(arguments).current_dir(folder), input.as_bytes())
}

fn mark(name: &str, puzzle: &str, answer: &str) -> Value {
    run_in(&folder(name, &[("mine", answer)]), "check --format json --answer mine", puzzle).objects().remove(0)
}

/// Rings round a point off the middle.
fn nonogram(size: usize) -> String {
    let is_shaded = |row: usize, column: usize| (row.abs_diff(7).pow(2) + column.abs_diff(8).pow(2)).isqrt() % 5 != 3;
    let lengths = |line: Vec<bool>| {
        let runs = line.split(|is_shaded| !is_shaded).filter(|run| !run.is_empty());
        runs.map(|run| run.len().to_string()).collect::<Vec<_>>().join(" ")
    };
    (1..=size).fold(format!("board {size}x{size}\nuse nonogram\n"), |text, line| {
        let row = lengths((1..=size).map(|column| is_shaded(line, column)).collect());
        let column = lengths((1..=size).map(|row| is_shaded(row, line)).collect());
        format!("{text}shaded {row} r{line}c1..r{line}c{size}\nshaded {column} r1c{line}..r{size}c{line}\n")
    })
}

/// Asserts that a repair at the line of `right` turns `wrong` back into it.
fn assert_mended(puzzle: &str, right: &str, wrong: &str) {
    let broken = puzzle.replacen(right, wrong, 1);
    let result = ask("check --why", &broken);
    assert_eq!(result["status"], "none", "{result}");
    let line = puzzle[..puzzle.find(right).unwrap()].matches('\n').count() + 1;
    let repair = &result["repairs"][0];
    assert_eq!((&repair["line"], edited(&broken, &repair["edits"]).as_str()), (&json!(line), puzzle), "{result}");
}

#[test]
fn a_hole_is_null_and_a_board_has_columns() {
    let result = ask("check", KAKURO);
    assert_eq!([&result["status"], &result["size"], &result["columns"]], [&json!("unique"), &json!(3), &json!(4)]);
    assert_eq!(result["solutions"], json!([[[null, null, null, null], [null, 1, 2, 4], [null, 6, 8, 9]]]));
    assert_eq!(run("solve", KAKURO).stdout, KAKURO_ANSWER);
    assert_eq!(run("count", "board 1x3\nvalues 1..2").stdout, "8\n");
}

#[test]
fn layers_and_unknowns_stand_beside_the_solutions() {
    let result = ask("solve", LAYERED);
    assert_eq!(result["layers"], json!([{"shade": [[1, 0], [0, 1]]}]));
    assert_eq!(result["unknowns"], json!([{"total": 4}]));
    assert_eq!(run("solve", LAYERED).stdout, "2 1\n1 2\n# shade:\n#   1 0\n#   0 1\n# total = 4\n");
    assert_eq!(ask("solve", &LAYERED.replace("layer", "hidden layer"))["layers"], json!([{}]));
}

#[test]
fn candidates_skip_holes_and_cover_unknowns() {
    let puzzle = "board 1x3\nvalues 1..4\ngrid\n  . x .\nunknown gap 2..9\nrequire r1c1 + gap = r1c3";
    let result = ask("candidates", puzzle);
    assert_eq!(result["candidates"], json!([[[1, 2], null, [3, 4]]]));
    assert_eq!(result["unknown_candidates"], json!({"gap": [2, 3]}));
    assert_eq!(run("candidates", puzzle).stdout, "12 x 34\n# gap = 2/3\n");
}

#[test]
fn a_mistyped_total_is_found_at_its_line() {
    assert_mended(KAKURO, "run 13", "run 31");
}

#[test]
fn a_mistyped_or_lost_length_is_found_on_a_large_board() {
    let puzzle = nonogram(20);
    let line = puzzle.lines().nth(14).unwrap();
    assert_eq!(line, "shaded 4 5 4 4 r7c1..r7c20");
    assert_mended(&puzzle, line, "shaded 4 2 4 4 r7c1..r7c20");
    assert_mended(&puzzle, line, "shaded 4 5 4 r7c1..r7c20");
}

#[test]
fn any_number_of_a_written_clue_can_be_mended() {
    let puzzle =
        "latin 2\nrule mix(n: number, a: cell, b: cell): 100 * a + 37 * b = n\nmix 237 r1c1 r1c2\ngiven 2 r1c1\n";
    assert_mended(puzzle, "mix 237", "mix 964");
}

#[test]
fn a_clash_quotes_the_written_rules() {
    let puzzle = "board 1x2\nvalues 1..3\nrule up(a: cell, b: cell):\n    \"The second is larger.\"\n    a < b\n";
    let clues = "up r1c1 r1c2\nup r1c1 r1c2\nup r1c2 r1c1\nup r1c2 r1c1\n";
    let report = &ask("check --why", &format!("{puzzle}{clues}"))["diagnostics"][0];
    assert_eq!((&report["code"], report["labels"].as_array().unwrap().len()), (&json!("gridwit::clash"), 2));
    assert!(report["help"].as_str().unwrap().contains("second is larger"), "{report}");
}

#[test]
fn a_clash_may_come_of_a_missing_clue_where_rules_read_the_clues() {
    let puzzle = "galaxies 4\ncentre r1c1 r1c2 r2c1 r2c2\ncentre r2c3 r2c4\ncentre r3c1 r3c2\n";
    let report = &ask("check --why", puzzle)["diagnostics"][0];
    assert!(report["help"].as_str().unwrap().contains("look for a missing clue"), "{report}");
}

#[test]
fn solutions_that_differ_only_in_an_unknown_are_settled_by_the_edit() {
    let puzzle = "latin 1\nlayer shade 0..1\nunknown total 3..5\n";
    let report = &ask("check --why", puzzle)["diagnostics"][0];
    assert_eq!(report["message"], "several solutions, which differ in 1 cell of `shade` and `total`");
    assert_eq!(ask("check", &edited(puzzle, &report["edits"]))["status"], "unique");
}

#[test]
fn an_answer_is_marked_through_the_sentence() {
    assert_eq!(mark("right", KAKURO, KAKURO_ANSWER)["answer"], "correct");
    assert_eq!(mark("begun", KAKURO, "x x x x\nx 1 . .\nx . . .\n")["answer"], "incomplete");
    assert_eq!(mark("hole", KAKURO, "x x x 3\nx 1 2 4\nx 6 8 9\n")["status"], "error");
    let report = &mark("wrong", KAKURO, "x x x x\nx 1 2 4\nx 6 8 7\n")["diagnostics"][0];
    assert_eq!(report["labels"][0]["line"], 8);
    assert!(report["help"].as_str().unwrap().contains("adds up to"), "{report}");
}

#[test]
fn an_answer_need_not_give_the_layers() {
    assert_eq!(mark("layers", LAYERED, "2 1\n1 2\n")["answer"], "correct");
    assert_eq!(mark("layers-read-back", LAYERED, &run("solve", LAYERED).stdout)["answer"], "correct");
}

#[test]
fn what_a_use_brings_is_never_redundant() {
    let puzzle = "board 2x2\nuse binairo\ngrid\n  0 1\n  . .\n";
    let lines = ask("check --redundant", puzzle)["redundant"]["alone"].as_array().unwrap().clone();
    assert_eq!(lines.iter().map(|it| &it["line"]).collect::<Vec<_>>(), [4, 4]);
}

#[test]
fn a_clue_that_another_rule_reads_is_not_redundant() {
    let puzzle = "board 1x1\nvalues 0..1\nrule flag(c: cell): true\nrequire r1c1 = len(clues(flag))\nflag r1c1\n";
    assert_eq!(ask("check --redundant", puzzle)["redundant"]["alone"], json!([]));
}

#[test]
fn steps_quote_the_sentence_and_fill_the_board() {
    assert!(run("hint", KAKURO).stdout.contains(" across at "));
    for (puzzle, cells) in [(KAKURO, 6), (LAYERED, 4), (&LAYERED.replace("layer", "hidden layer"), 4)] {
        let (result, solution) = (ask("explain", puzzle), ask("solve", puzzle)["solutions"][0].clone());
        assert!(result["stuck"] == false && result["grade"] != "diabolical", "{result}");
        let placed = result["steps"].as_array().unwrap().iter().map(|step| &step["placed"]).filter(|it| !it.is_null());
        assert_eq!(placed.clone().count(), cells);
        for step in placed {
            let [row, column] = [1, 3].map(|at| usize::from(step["cell"].as_str().unwrap().as_bytes()[at] - b'1'));
            assert_eq!(step["value"], solution[row][column]);
        }
    }
}

#[test]
fn a_rules_file_is_found_beside_its_puzzle() {
    let (puzzle, rules) = ("board 1x2\nuse \"up.rules\"\n", "values 1..2\nrequire r1c1 < r1c2\n");
    let folder = folder("beside", &[("in/a.puzzle", puzzle), ("in/up.rules", rules)]);
    assert_eq!(run_in(&folder, "solve in/a.puzzle", "").stdout, "1 2\n");
    assert_eq!(run_in(&folder.join("in"), "solve", puzzle).stdout, "1 2\n");
    assert_eq!(run_in(&folder, "solve", puzzle).code, 2);
}

#[test]
fn a_label_in_a_rules_file_names_it() {
    let rules = "rule third(cs: cells): cs[3] = 1\n";
    let folder = folder("label", &[("a.puzzle", "latin 2\nuse \"third.rules\"\nthird r1c1\n"), ("third.rules", rules)]);
    let report = &run_in(&folder, "check --format json a.puzzle", "").objects()[0]["diagnostics"][0];
    let files: Vec<&Value> = report["labels"].as_array().unwrap().iter().map(|label| &label["file"]).collect();
    assert!(files.contains(&&json!("third.rules")) && files.len() == 2, "{report}");
}

#[test]
fn rules_lists_and_explains_every_name() {
    let (index, entries) = (run("rules", "").stdout, run("rules --format json", "").objects());
    assert!(index.lines().all(|line| line.chars().count() <= 80), "{index}");
    for entry in &entries {
        let [name, summary] = ["name", "summary"].map(|key| entry[key].as_str().unwrap());
        assert!(index.contains(name) && summary.ends_with('.') && !summary.contains('{'), "{entry}");
    }
    let library = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/library")).unwrap();
    let texts: Vec<String> = library
        .map(|file| file.unwrap().path())
        .filter(|path| path.is_file() && !path.ends_with("keywords.rules"))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    assert_eq!(entries.iter().filter(|entry| entry["type"] == "kind").count(), texts.len());
    let defined = texts.iter().flat_map(|text| text.lines()).filter(|line| line.starts_with("rule ")).count();
    assert_eq!(entries.iter().filter(|entry| !entry["kind"].is_null()).count(), defined);
    assert!(run("rules kakuro", "").stdout.contains("run(total: number"));
    assert!(run("rules run", "").stdout.contains("from `use kakuro`"));
    assert!(run("rules White_Dot", "").stdout.contains("differ by 1"));
    let unknown = run("rules kakuo", "");
    assert!(unknown.code == 2 && unknown.stderr.contains("did you mean `kakuro`?"), "{}", unknown.stderr);
}

/// Asserts that `explain` finishes with steps that are all true, and returns the text of those of one technique.
fn steps_by(technique: &str, puzzle: &str) -> Vec<String> {
    let (result, solution) = (ask("explain", puzzle), ask("solve", puzzle)["solutions"][0].clone());
    assert!(result["status"] == "unique" && result["stuck"] == false, "{result}");
    let is_true = |entry: &Value| {
        let (row, column) = entry["cell"].as_str().unwrap()[1..].split_once('c').unwrap();
        entry["value"] == solution[row.parse::<usize>().unwrap() - 1][column.parse::<usize>().unwrap() - 1]
    };
    let steps = result["steps"].as_array().unwrap();
    for step in steps {
        assert!(step["placed"].is_null() || is_true(&step["placed"]), "{step}");
        assert!(!step["removed"].as_array().unwrap().iter().any(is_true), "{step}");
    }
    steps
        .iter()
        .filter(|step| step["technique"] == technique)
        .map(|step| step["text"].as_str().unwrap().into())
        .collect()
}

fn example(kind: &str) -> String {
    std::fs::read_to_string(format!("{}/puzzles/kinds/{kind}.puzzle", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_group_with_no_value_to_spare_has_hidden_singles() {
    assert!(
        steps_by("hidden single", &(example("hidato") + "values 1..30\n"))[0].contains("only place for it in the grid")
    );
}

#[test]
fn a_long_chain_goes_where_a_short_one_cannot() {
    // Only at the far end of the row does a 0 at its start fail.
    let ring = "board 1x31\nvalues 0..1\nrequire all(a = b for a, b in steps(cells))\nrequire r1c1 + r1c31 > 0\n";
    let steps = steps_by("long chain", ring);
    assert!(steps[0].matches("; ").count() > 11, "{steps:?}");
}

#[test]
fn a_mistyped_total_is_found_among_hundreds() {
    let (mut grid, mut runs) = (String::new(), String::new());
    for top in (1..24).step_by(3) {
        grid += &format!("  {}\n", "x ".repeat(24));
        grid += &format!("  {}\n", "x . . . ".repeat(6)).repeat(2);
        for left in (1..24).step_by(4) {
            let (upper, lower, first, last) = (top + 1, top + 2, left + 1, left + 3);
            runs += &format!("run 7 r{upper}c{first}..r{upper}c{last}\nrun 23 r{lower}c{first}..r{lower}c{last}\n");
            for (total, column) in [7, 10, 13].into_iter().zip(first..) {
                runs += &format!("run {total} r{upper}c{column}..r{lower}c{column}\n");
            }
        }
    }
    let puzzle = format!("board 24x24\nuse kakuro\ngrid\n{grid}{runs}");
    assert_mended(&puzzle, "run 13 r14c12", "run 17 r14c12");
    let broken = puzzle.replace("run 13 r14c12", "run 17 r14c12");
    assert_eq!(ask("check --why", &broken)["why_complete"], true);
    assert_ne!(ask("check --why --timeout 0.001", &broken)["why_complete"], true);
}

#[test]
fn json_names_an_unknown_in_lower_case() {
    let result = run("solve --format json", "latin 1\nunknown Total 1..3\nrequire total = 2").objects().remove(0);
    assert_eq!(result["unknowns"][0]["total"], 2);
}

#[test]
fn boards_of_one_file_share_only_the_rules_that_rest_on_their_outline() {
    let board = |size: &str, regions: &str| format!("board {size}\nuse suguru\nregions\n{regions}\n");
    let boards = [
        board("2x3", "1 1 1\n1 1 2"),
        board("2x3", "1 1 1\n2 1 1"),
        board("2x3", "1 2 1\n1 1 1"),
        board("3x2", "1 1\n1 1\n1 2"),
        board("2x3", "1 1 1\n1 1 1"),
    ];
    let count = |text: String| gridwit::parse(&text).unwrap().count(gridwit::Limits::default()).unwrap();
    let alone: Vec<u64> =
        boards.iter().cloned().map(|text| std::thread::spawn(move || count(text)).join().unwrap()).collect();
    assert_eq!(alone, [48, 48, 0, 48, 720]);
    assert_eq!(boards.map(count).to_vec(), alone);
}

#[test]
fn a_large_open_board_is_filled_in_one_descent() {
    let places = (2..100).step_by(4).flat_map(|row| (2..100).step_by(4).map(move |column| (row, column)));
    let clues: String = places.map(|(row, column)| format!("sides 2 r{row}c{column}\n")).collect();
    let stats = run("solve --stats --threads 1", format!("slitherlink 100\n{clues}")).stderr;
    let guesses: u64 = stats.split("guesses: ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    assert!(guesses < 12_000, "{stats}");
}

#[test]
fn the_head_of_a_rule_is_shown_with_its_inner_brackets() {
    assert!(run("rules tapa", "").stdout.contains("stretches(lengths: numbers(1..), c: cell) as \"{lengths}\"\n"));
}
