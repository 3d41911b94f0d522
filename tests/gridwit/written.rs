//! Written rules as a setter meets them: their mistakes, their limits, `use`, and the manual's examples.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::common::{count, count_of, edited, read, run, warnings};
use gridwit::{Malformed, Puzzle, Reader};

fn read_with(text: &str, files: &[(&str, &str)]) -> Result<Puzzle, Malformed> {
    let files: Vec<(String, String)> = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    let open = move |_: &str, path: &str| {
        files.iter().find(|it| it.0 == path).cloned().ok_or(std::io::ErrorKind::NotFound.into())
    };
    Reader::new("test", text.as_bytes()).with_rules(open).next().unwrap()
}

#[test]
fn each_mistake_is_reported_once() {
    for (statements, codes) in [
        ("require r1c1 + = 3\nrule up(a: cell, b: cell): a < c\nup r1c1 r1c2", "bad_expression unknown_name"),
        ("require (r1c1 = 1\nthermo r2c1 r2c2\nthremo r3c1 r3c2", "bad_expression unknown_keyword"),
        ("require r1c1 = 1\n  and r1c2 = 2", "bad_expression"),
        ("require r1c1 = 1 or\nr1c2 = 2", "bad_expression"),
        ("require \"Unclosed r1c1 = 1", "bad_expression"),
        ("require r1c1 in [1] in [2]", "bad_expression"),
        ("require r1c1 = if true then 1 else 2", "bad_expression"),
        ("require matches(rows[1], \"[1-\")", "bad_expression"),
        ("require white-dot(r1c1, r1c2)", "bad_expression"),
        ("let a =\nrequire a(1) and a", "bad_expression"),
        ("layer shade\nrequire shade(r1c1) = 1", "bad_expression"),
        ("rule a(cs: cells:\n    sum(cs) = 1\na r1c1", "bad_expression"),
        ("rule a(cs: cells):\n    sum(cs) == 1\n    nothing\n    3\na r1c1", "bad_expression unknown_name wrong_type"),
        ("rule a(n, cs: cells): n = 1\na 1 r1c1", "bad_rule"),
        ("rule a(cs: cells):\na r1c1", "bad_rule"),
        ("rule a(n: number): \"Not {m}.\" n = 1", "unknown_name"),
        ("rule grid: true", "bad_name"),
        ("let a = 1\nlet A = 2", "bad_name"),
        ("let f(n) = f(n - 1)", "unknown_name"),
        ("require len(clues(nothing)) = 1", "unknown_name"),
        ("require r1c1 + r1c2", "wrong_type"),
        ("require count(cells) = 2", "wrong_type"),
        ("require 2 ^ r1c1 = 4", "wrong_type"),
        ("require runs(c = 1 for c in cells) > 1", "wrong_type"),
        ("require rows[1] < rows[2]", "wrong_type"),
        ("require row(rows[1][r1c1]) = 1", "wrong_type"),
        ("require len(rows[r1c1]) = 4", "wrong_type"),
        ("require whisper(rows[1])", "wrong_type"),
        ("let f(x) = x + 1\nrequire f(cells) = f(rows)", "wrong_type"),
        ("rule unused(l: line): reverse(l[1..l[1]]) = l", "open_list"),
        ("use kakoru\nrun 3 r1c1 r1c2\nrequire run(3, rows[1])", "bad_use"),
        ("use \"mine.rules\"", "bad_use"),
    ] {
        assert_eq!(read(format!("sudoku 4\n{statements}")), [codes], "{statements}");
    }
}

#[test]
fn edits_mend_what_people_type() {
    for (typed, meant) in [
        ("require r1c1 == 2", "require r1c1 = 2"),
        ("require r1c1>1&&r1c2>1", "require r1c1>1 and r1c2>1"),
        ("require !(r1c1 = 1)", "require not (r1c1 = 1)"),
        ("require 2r1c1 = r1c2", "require 2 * r1c1 = r1c2"),
        ("require sum([r1c1, r1c2) = 3", "require sum([r1c1, r1c2]) = 3"),
        ("require sum(r1c1, r1c2) = 3", "require sum([r1c1, r1c2]) = 3"),
        ("require 1 in neighbors(r1c1)", "require 1 in neighbours(r1c1)"),
        ("require not anti-king", "require not anti_king"),
        ("let half = 5 // 2", "let half = 5 div 2"),
        ("rule up(a: cell, b: cell) a < b", "rule up(a: cell, b: cell): a < b"),
        ("rule up(line): thermo(line)", "rule up(line: line): thermo(line)"),
        ("rule up(a: cell):\na < 3", "rule up(a: cell):\n    a < 3"),
        (
            "require m[r1c1] = 1\nmap m\n1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 4",
            "require m(r1c1) = 1\nmap m\n1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 4",
        ),
        ("all(c > 0 for c in cells)", "require all(c > 0 for c in cells)"),
        ("r1c1 + r1c2 = 3", "require r1c1 + r1c2 = 3"),
        ("abs(r1c1 - r1c2) = 3", "require abs(r1c1 - r1c2) = 3"),
        ("requires r1c1 = 1", "require r1c1 = 1"),
        ("requires all(c > 0 for c in cells)", "require all(c > 0 for c in cells)"),
        ("rule one:\n  require r1c1 = 1", "rule one:\n  r1c1 = 1"),
        ("use mine.rules", "use \"mine.rules\""),
    ] {
        let text = format!("sudoku 4\n{typed}");
        let report = &run("check --format json -", &text).objects()[0];
        assert_eq!(edited(&text, &report["diagnostics"][0]["edits"]), format!("sudoku 4\n{meant}"));
    }
}

#[test]
fn printed_signs_and_any_case_are_read() {
    assert_eq!(count("latin 2\nREQUIRE “Curled.” 2 × R1C1 ≤ 3 − 1 AND r1c2 ≠ 4 ÷ 4"), 1);
    assert_eq!(count("latin 2\nRule Up_Hill(A: Cell, b: cell):\n\t# Why.\n\n\ta < B // Less.\nup-hill r1c1 r1c2"), 1);
}

#[test]
fn a_sentence_is_a_title_above_a_header_and_an_error_below() {
    for line in [
        "Rule 1: no repeats",
        "Rule one: no repeats (ever)",
        "Let us begin",
        "Unknown author",
        "Use a pencil",
        "Require patience and care",
        "Symbols are printed in red",
        "Hidden treasure",
    ] {
        assert_eq!(warnings(&format!("{line}\nlatin 2")).len(), 1, "{line}");
        assert!(gridwit::parse(&format!("latin 2\n{line}")).is_err(), "{line}");
    }
}

#[test]
fn depth_and_size_are_limited() {
    let chain: String = (1..500).map(|n| format!("let a{n} = a{} + 1\n", n - 1)).collect();
    let layers: String = (0..17).map(|n| format!("layer l{n} 0..1\n")).collect();
    let nested = |open: &str, close: &str| format!("require {}1{} = 1", open.repeat(5000), close.repeat(5000));
    for statements in [
        nested("(", ")"),
        nested("abs(", ")"),
        nested("not ", ""),
        nested("- ", ""),
        nested("1 ^ ", ""),
        nested("true implies ", ""),
        nested("if true then true else ", ""),
        nested("", "[1]"),
        format!("require all(true {})", "for _ in [1] ".repeat(5000)),
        format!("let a0 = 1\n{chain}"),
        "require 100000000000000001 > 1".into(),
        "unknown n 0..64".into(),
        layers,
    ] {
        let codes = read(format!("latin 2\n{statements}")).concat();
        assert!(codes.split(' ').all(|code| code == "limit"), "{codes}: {statements:.60}");
    }
    assert_eq!(count(&format!("latin 2\nrequire {}r1c1{} = 1", "abs(".repeat(48), ")".repeat(48))), 1);
    assert_eq!(count(&format!("latin 2\nrequire r1c1{} = 1", " + 0".repeat(20_000))), 1);
}

/// The message and the line of the only diagnostic.
fn sole_error(text: &str, files: &[(&str, &str)]) -> (String, usize) {
    let malformed = read_with(text, files).unwrap_err();
    let [error] = malformed.diagnostics() else { panic!("{text}: {malformed:?}") };
    (error.to_string(), error.places()[0].line())
}

#[test]
fn variables_are_limited() {
    let board = |layers| {
        (0..layers).fold("board 200x200\nvalues 1..2".to_owned(), |text, n| format!("{text}\nlayer l{n} 1..2"))
    };
    assert!(gridwit::parse(&board(9)).is_ok());
    for text in [board(16), board(9) + "\nunknown n 1..2"] {
        assert_eq!(sole_error(&text, &[]), ("this puzzle passes the limit of 400000 variables".into(), 12));
    }
}

#[test]
fn patterns_are_limited() {
    let patterns = |numbers: std::ops::Range<usize>| -> String {
        numbers.map(|n| format!("require matches(rows[1], \"{n}|1.\")\n")).collect()
    };
    let (first, rest) = (patterns(0..40), patterns(40..300));
    let files = [("a.rules", &*first), ("b.rules", &*rest)];
    let too_many = "this puzzle passes the limit of 64 different patterns";
    assert_eq!(count_of(&read_with(&format!("latin 2\n{}use \"a.rules\"", patterns(0..64)), &files).unwrap()), 1);
    assert_eq!(sole_error(&format!("latin 2\n{}", patterns(0..300)), &[]), (too_many.into(), 66));
    assert_eq!(sole_error("latin 2\nuse \"a.rules\"\nuse \"b.rules\"", &files), (too_many.into(), 3));
    for pattern in [".*1.{20}", "(1{999}){999}"] {
        let text =
            format!("latin 2\nrequire matches(rows[1], \"{pattern}\")\nrequire matches(rows[1], \"{pattern}2\")");
        assert_eq!(sole_error(&text, &[]).0, "this pattern passes the limit of 256 KiB");
    }
}

#[test]
fn a_clue_above_its_rule_is_an_error() {
    for (clue, line) in [("foo", 3), ("\nfoo\n", 4), ("foo # Here.", 3), ("foo r1c1", 3)] {
        let text = format!("board 2x2\nvalues 1..3\n{clue}\nrule foo: r1c1 = 1");
        assert_eq!(sole_error(&text, &[]), ("the rule `foo` is defined below".into(), line));
    }
    assert_eq!(count("foo\nlatin 2\nrule foo: r1c1 = 1\nfoo"), 1);
}

#[test]
fn a_map_with_a_row_too_many_says_so() {
    let map = "board 2x2\nvalues 1..3\nmap m\n1 .\n. 2\n1 1";
    assert_eq!(sole_error(map, &[]), ("this has 3 rows, but the board has 2".into(), 6));
    assert_eq!(count(&format!("{map}\n1 .")), 3);
}

#[test]
fn functions_that_double_are_checked_in_bounded_time() {
    let lets: String = (1..30).map(|n| format!("    let f{n}(x) = f{0}(x) + f{0}(x)\n", n - 1)).collect();
    assert_eq!(count(&format!("latin 2\nrule unused:\n    let f0(x) = x\n{lets}    f29(1) > 0")), 2);
}

#[test]
fn a_map_hides_a_built_in_name_above_it() {
    assert_eq!(count("latin 2\nrule marked: all(c = lines(c) for c in lines)\nmarked\nmap lines\n2 .\n. ."), 1);
}

#[test]
fn a_used_file_brings_clues_and_yields_to_the_puzzle() {
    let files = [("a.rules", "values 1..3\nrule low(c: cell): c < top\nlow r1c1 # Here.\n3+ r1c1..r1c2")];
    let count = |text: &str| count_of(&read_with(text, &files).unwrap());
    assert_eq!(count("board 1x2\nlet top = 2\nuse \"a.rules\""), 1);
    assert_eq!(count("board 1x2\nlet top = 3\nuse \"a.rules\""), 2);
    assert_eq!(count("board 1x2\nvalues 0..3\nlet top = 3\nuse \"a.rules\""), 3);
    assert_eq!(count("board 1x2\nlet top = 3\nuse \"a.rules\"\nrule low(c: cell): c = 2\nlow r1c2"), 1);
}

#[test]
fn a_used_file_spells_clues_as_a_puzzle_does() {
    for clues in
        ["3+ (0,0) (0,1)", "3+: r1c1; r1c2", "sum 3 r1c1…r1c2 2 r2c1", "thermo r1c1..r1c3", "3 r1c1, diagonals"]
    {
        let used = read_with("latin 4\nuse \"a.rules\"", &[("a.rules", clues)]).unwrap();
        assert_eq!(count_of(&used), count(&format!("latin 4\n{clues}")), "{clues}");
    }
    for wrong in ["given 1 r1c1", "odd r1c1 given 1 r1c2", "1 2 3 4", "r1c1 r1c2", "3+ r1c1..r2c3", "thremo r1c1 r1c2"]
    {
        let malformed = read_with("latin 4\nuse \"a.rules\"", &[("a.rules", wrong)]).unwrap_err();
        let [error] = malformed.diagnostics() else { panic!("{wrong}: {malformed:?}") };
        assert_eq!(error.places()[1].file(), Some("a.rules"), "{wrong}");
    }
}

#[test]
fn a_default_cannot_nest_without_end() {
    let default = format!("{}1{}", "(".repeat(50_000), ")".repeat(50_000));
    assert_eq!(read(format!("latin 2\nrule deep(n: number = {default}): n = 1")), ["limit"]);
}

#[test]
fn a_file_that_is_used_twice_counts_once() {
    let files =
        [("a.rules", "use \"c.rules\""), ("b.rules", "use \"c.rules\"\nrequire n = 1"), ("c.rules", "unknown n 1..3")];
    assert_eq!(count_of(&read_with("latin 1\nuse \"a.rules\"\nuse \"b.rules\"", &files).unwrap()), 1);
}

#[test]
fn an_error_in_a_used_file_labels_both_files() {
    for (text, line) in
        [("\nrequire 1 == 1", 2), ("require nothing", 1), ("\n\nrequire 3", 3), ("grid", 1), ("use \"a.rules\"", 1)]
    {
        let malformed = read_with("latin 2\nuse \"a.rules\"", &[("a.rules", text)]).unwrap_err();
        let [error] = malformed.diagnostics() else { panic!("{text}: {malformed:?}") };
        let places: Vec<_> = error.places().iter().map(|it| (it.file(), it.line())).collect();
        assert_eq!(places, [(None, 2), (Some("a.rules"), line)], "{text}");
        assert!(error.edits().is_empty());
        let mut report = String::new();
        miette::GraphicalReportHandler::new().render_report(&mut report, error).unwrap();
        assert!(report.contains("a.rules:") && report.contains("test:2") && report.contains(text.trim()), "{report}");
    }
}

#[test]
fn files_that_never_end_are_limited() {
    let open = |user: &str, path: &str| Ok((format!("{user}/{path}"), "use \"a.rules\"\nuse \"b.rules\"".to_owned()));
    let malformed = Reader::new("test", &b"latin 2\nuse \"a.rules\""[..]).with_rules(open).next().unwrap().unwrap_err();
    assert!(malformed.diagnostics()[0].to_string().contains("limit"));
}

#[test]
fn a_batch_opens_a_file_once() {
    let opened = Arc::new(AtomicUsize::new(0));
    let counter = opened.clone();
    let open = move |_: &str, path: &str| {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok((path.to_owned(), "require r1c1 = 1".to_owned()))
    };
    let text = "latin 2\nuse \"a.rules\"\n".repeat(3);
    assert_eq!(Reader::new("test", text.as_bytes()).with_rules(open).flatten().count(), 3);
    assert_eq!(opened.load(Ordering::Relaxed), 1);
}

#[test]
fn fmt_evens_out_a_statement_and_keeps_its_comments() {
    let typed = "latin 2\nRULE  up( a:cell ,b : cell ) :# Head.\n\t\"Two  spaces.\"\n\t# Why.\n\tall(n*a<b+-1\n for n in 1 .. 2)\n";
    let tidy = "latin 2\nrule up(a: cell, b: cell):  # Head.\n    \"Two  spaces.\"\n    # Why.\n    all(n * a < b + -1\n        for n in 1..2)\n";
    assert_eq!(run("fmt -", typed).stdout, tidy);
    assert_eq!(run("fmt -", tidy).stdout, tidy);
}

#[test]
fn a_damaged_statement_never_panics() {
    let whole = "board 2x2\nvalues 1..3\nhidden layer s 0..1\nlet f(a, b) = if a is b then -1 else a ^ 2 # Why.\n\
        rule g(n: number, l: line):\n  \"Says {n}.\"\n  draw line red \"{n}\"\n  let h(x) = s(x)[1]\n\
        \x20 all(f(a, b) not in [n, h(l)]\n for a, b in steps(l) if a > 1)\ng 1 r1c1..r1c2\nrequire matches(rows[1], \"1.\")";
    let extras: Vec<char> = "()[]\"“”\n ,:-_=.#/é≤−\u{a0}\u{feff}\\{}9r".chars().collect();
    gridwit::parse(whole).unwrap();
    for seed in 0..1000 {
        let (mut rng, mut text) = (fastrand::Rng::with_seed(seed), whole.chars().collect::<Vec<char>>());
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(22..text.len() - 8);
            text.splice(at..at + rng.usize(..6), rng.bool().then(|| extras[rng.usize(..extras.len())]));
        }
        let text: String = text.into_iter().collect();
        let outcome = std::panic::catch_unwind(|| read(&text));
        assert!(outcome.is_ok_and(|puzzles| puzzles.iter().all(|it| !it.is_empty())), "{text}");
    }
}

fn blocks_of(page: &str) -> impl Iterator<Item = &str> {
    page.split("```text\n").skip(1).flat_map(|rest| rest.split("```").next())
}

fn is_puzzle(block: &&str) -> bool {
    ["sudoku ", "latin ", "board "].iter().any(|header| block.starts_with(header))
}

#[test]
fn the_examples_of_the_reference_are_true() {
    check_examples(include_str!("../../docs/rules.md"), 40);
    check_examples(include_str!("../../docs/pencil.md"), 20);
}

/// They are about the page's second puzzle.
fn check_examples(page: &'static str, fewest: usize) {
    let puzzles: Vec<&str> = blocks_of(page).filter(is_puzzle).collect();
    puzzles.iter().for_each(|puzzle| assert_eq!(count(puzzle), 1, "{puzzle}"));
    let rows = page.lines().filter(|line| line.matches(" |").count() == 3);
    let examples: Vec<&str> = rows.filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next()).collect();
    assert!(examples.len() > fewest);
    for example in examples {
        let counts = ["", "not "].map(|not| count(&format!("{}require {not}({example})", puzzles[1])));
        assert_eq!(counts, [1, 0], "{example}");
    }
}

/// Each block that starts with `# NAME` is a file, and each that starts with `$` is a command and its output.
#[test]
fn the_tutorial_runs_as_it_is_printed() {
    let (folder, mut commands) = (tempfile::tempdir().unwrap(), 0);
    for block in blocks_of(include_str!("../../docs/tutorial.md")) {
        let (first, rest) = block.split_once('\n').unwrap();
        if let Some(name) = first.strip_prefix("# ") {
            std::fs::write(folder.path().join(name), block).unwrap();
        } else if let Some(arguments) = first.strip_prefix("$ gridwit ") {
            let run = crate::common::finish(crate::common::command(arguments).current_dir(&folder), b"");
            assert_eq!((run.stdout + &run.stderr).trim(), rest.trim(), "{first}");
            commands += 1;
        }
    }
    assert!(commands > 2);
}

#[test]
fn a_rule_on_the_whole_grid_keeps_the_keywords_that_it_calls() {
    let count = |condition: &str| {
        let text = format!("latin 4\nrule mine:\n    all({condition} for line in rows)\nmine");
        gridwit::parse(&text).unwrap().count(gridwit::Limits::default()).unwrap()
    };
    let expected = count("abs(line[1] - line[2]) != 1");
    assert!((1..576).contains(&expected));
    assert_eq!(count("not renban(line[1..2])"), expected);
}
