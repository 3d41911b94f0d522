//! Edits, `check --fix` and `fmt`.

use crate::common::{KENKEN, command, edited, finish, read, run, sudoku_line};
use serde_json::Value;

const GRID: &str = "sudoku 4\ngrid\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n";

fn checked(text: &str) -> Value {
    let mut results = run("check --why --format json", text).objects();
    assert_eq!(results.len(), 1, "{text}");
    results.remove(0)
}

/// Runs a command on a file, and gives its exit code, its reports and the file afterwards.
fn in_place(arguments: &str, bytes: impl AsRef<[u8]>) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    std::fs::write(&path, bytes).unwrap();
    let run = finish(command(arguments).arg(&path), b"");
    (run.code, run.stderr, std::fs::read_to_string(path).unwrap())
}

#[test]
fn one_mistake_gives_one_error_whose_edits_mend_it() {
    for (wrong, right) in [
        ("7++ r1c1 r1c2", "7+ r1c1 r1c2"),
        ("+7 r1c1 r1c2", "7+ r1c1 r1c2"),
        ("7 r1c1 r1c2", "7+ r1c1 r1c2"),
        ("7× (0,0) (0;1)", "7* r1c1 r1c2"),
        ("7+ [0,0] (0,1)", "7+ r1c1 r1c2"),
        ("thermo r1c1-r1c3", "thermo r1c1..r1c3"),
        ("termo r1c1 r1c2", "thermo r1c1 r1c2"),
        ("white dot r1c1 r1c2", "white-dot r1c1 r1c2"),
        ("anti knight", "anti-knight"),
        ("little-killer 6 r1c3..r3c1", "sum 6 r1c3..r3c1"),
        ("sum r1c1 r1c2 7", "sum 7 r1c1 r1c2"),
        ("given r1c1 3", "given 3 r1c1"),
        ("quad 11 r1c2 r1c3 r2c2 r2c3", "quad 1 1 r1c2 r1c3 r2c2 r2c3"),
        ("allow 1-3 r1c1", "allow 1 2 3 r1c1"),
        ("10+ r1c1..r2c2", "10+ r1c1 r1c2 r2c1 r2c2"),
        ("title \"Sunday", "title \"Sunday\""),
        ("l . . .\n. . . .\n. . . .\n. . . .", "given 1 r1c1"),
        ("cages\nA A . .\n. . . .\n. . . .\n. . . .\na: 3+", "3+ r1c1 r1c2"),
    ] {
        let text = format!("sudoku 4\n{wrong}\n");
        let report = run("convert --format json", &text).objects().remove(0);
        let [diagnostic] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report}") };
        let mended = edited(&text, &diagnostic["edits"]);
        assert_eq!(
            (read(&mended), crate::common::warnings(&mended)),
            (read(format!("sudoku 4\n{right}")), vec![String::new()]),
            "{wrong}"
        );
    }
}

#[test]
fn other_names_for_a_rule_are_told_what_to_write() {
    for (clue, advice) in [("kropki r1c1 r1c2", "`white-dot r1c1 r1c2`"), ("cage 12 r1c1 r1c2", "`12+ r1c1 r1c2`")] {
        let report = checked(&format!("sudoku 9\n{clue}"));
        assert!(
            report["diagnostics"][0]["help"].as_str().unwrap().contains(advice) && report["diagnostics"][1].is_null()
        );
    }
}

#[test]
fn every_repair_mends_the_file_in_its_own_format() {
    let wrong_line = sudoku_line().replacen('4', "7", 1);
    let killer = |first: u32| {
        [(first, 0, 2), (7, 1, 2), (10, 2, 4), (10, 3, 4), (10, 4, 4)]
            .map(|(sum, cage, cells)| format!("{}:", 256 * sum + cage).repeat(cells))
    };
    for text in [
        format!("{GRID}odd r1c1\nthermo r1c2 r1c1  # bulb\n  r2c2 even r1c2\n"),
        format!("{GRID}cages\nA . . .\n. . A .\n. . . .\n. . . .\nA: 2+\n"),
        format!("{GRID}\"odd r1c2,r1c3\"\n"),
        "sudoku 4\ngiven 1 r1c1\ngiven 1 r1c2".into(),
        KENKEN.replace("12*", "18×"),
        "2x2x:1_2_3_4_3_4_1_2_2_1_4_3_4_3_2_1".into(),
        "2x2:1_1n".into(),
        "2:a_3,a4a1a2".into(),
        "2x2k:p,aj____________,4a7a10c10c10c".into(),
        format!("2x2::k:{}", killer(4).concat()),
        "SumoCueV1=4+0=7+2=10+4+4+4=10+8+8+8=10+12+12+12".into(),
        r#"{"cages": [{"target": 2, "op": "+", "cells": [[0,0],[0,1]]}, {"target": 3, "op": "+", "cells": [[1,0],[1,1]]}]}"#.into(),
        format!("id,puzzle\n7,\"{wrong_line}\""),
        format!("{{\"puzzle\":\n\"{wrong_line}\"}}"),
        "_ > _ > _\n^\n_   _   _\n\n_   _   _".into(),
        "12 12 12 34\n3 4 1 2\n2 1 4 3\n4 3 2 1".into(),
    ] {
        let repairs = checked(&text)["repairs"].as_array().cloned().unwrap_or_else(|| panic!("{text}"));
        assert!(!repairs.is_empty(), "{text}");
        for repair in repairs {
            let mended = edited(&text, &repair["edits"]);
            let status = if repair["unique"] == true { "unique" } else { "multiple" };
            assert_eq!(checked(&mended)["status"], status, "{text}\n{mended}");
            assert_eq!(mended.contains("# bulb"), text.contains("# bulb"));
        }
    }
}

#[test]
fn the_edits_of_a_mistyped_number_anywhere_mend_it() {
    let puzzles = run("generate kenken --size 4 --count 8 --seed 3", "").stdout
        + "\n"
        + &run("generate futoshiki --size 4 --count 3 --seed 3", "").stdout;
    let mut mended = 0;
    for (round, puzzle) in puzzles.split("\n\n").enumerate() {
        let digits = puzzle.match_indices(|it: char| it.is_ascii_digit()).skip(1 + round).step_by(7);
        for (at, digit) in digits {
            let text = format!("{}{}{}", &puzzle[..at], digit.parse::<u8>().unwrap() % 4 + 1, &puzzle[at + 1..]);
            for repair in checked(&text)["repairs"].as_array().into_iter().flatten().take(2) {
                assert!(checked(&edited(&text, &repair["edits"]))["solutions"][0].is_array(), "{text}\n{repair}");
                mended += 1;
            }
        }
    }
    assert!(mended > 10);
}

#[test]
fn the_advised_givens_can_be_written_in() {
    let text = "latin 3\n";
    assert_eq!(checked(&edited(text, &checked(text)["diagnostics"][0]["edits"]))["status"], "unique");
}

#[test]
fn a_label_may_cross_lines() {
    let report = checked("sudoku 4\nwhite-dot r1c1\n  r1c2 r1c3\n");
    let label = &report["diagnostics"][0]["labels"][0];
    assert_eq!(["line", "column", "end_line", "end_column"].map(|key| label[key].as_u64().unwrap()), [2, 1, 3, 12]);
}

#[test]
fn fix_mends_what_leaves_no_doubt_and_keeps_the_rest() {
    let typed = KENKEN.replace("12*", "12×").replace('\n', " # note\r\n");
    let (code, reports, after) =
        in_place("check --fix", format!("\u{feff}{}", typed.replace("12×", "18×").replace("7+", "7++")));
    assert_eq!((code, after), (0, format!("\u{feff}{typed}")));
    assert!(reports.contains("- 7++ (0,2)") && reports.contains("+ 12× (2,1)"), "{reports}");
}

#[test]
fn fix_changes_nothing_where_repairs_tie() {
    let text = "kenken 3\n2+ r1c1 r1c2\n3 r2c1\n1 r2c2\n";
    let (code, reports, after) = in_place("check --fix", text);
    assert!(code == 1 && after == text && reports.contains("`2*`, `2/`, `3+` or `5+`"), "{reports}");
    assert_eq!(run("check --fix", text).code, 2);
}

#[test]
fn fmt_tidies_in_place_and_check_only_tells() {
    let untidy = "KenKen  10x10 // big\nTitle “a # b”\n\n\n\nGRID:\n10 . . . . . . . . .\n".to_owned()
        + &". . . . . . . . . .\n".repeat(9)
        + "16 x R2C1 , r2c2…r2c3   # corner\n        (2, 0)\nsudoku\nAnti_King";
    let tidy = "kenken 10  // big\ntitle \"a # b\"\n\ngrid\n  10  .  .  .  .  .  .  .  .  .\n".to_owned()
        + &"   .  .  .  .  .  .  .  .  .  .\n".repeat(9)
        + "16* r2c1 r2c2..r2c3  # corner\n  (2,0)\n\nsudoku\nanti-king\n";
    assert_eq!(in_place("fmt", &untidy), (0, String::new(), tidy.clone()));
    assert_eq!(in_place("fmt --check", &untidy), (1, String::new(), untidy.clone()));
    assert_eq!((in_place("fmt --check", &tidy).0, run("fmt", &untidy).stdout), (0, tidy));
}

#[test]
fn fmt_leaves_alone_what_is_malformed_or_foreign() {
    for (text, code) in [("kenken  4\n7++ r1c1 r1c2".to_owned(), 2), (format!("{}   4.5", sudoku_line()), 0)] {
        let (exit, reports, after) = in_place("fmt", &text);
        assert!(exit == code && after == text && !reports.is_empty());
    }
}

#[test]
fn a_repair_edits_cells_of_either_form() {
    for (typed, meant) in [("r1c1 r1c2", "r1c1 r1c2 r1c3"), ("(0,0) (0,1)", "(0,0) (0,1) (0,2)")] {
        let report = &run("check --why --format json -", format!("kenken 3\n6+ {typed}")).objects()[0];
        let repairs = report["repairs"].as_array().unwrap();
        assert!(repairs.iter().any(|repair| repair["replacement"] == format!("6+ {meant}")), "{report}");
    }
}
