//! Clues that a link holds only as drawings or words.

use crate::common::run;
use serde_json::{Value, json};

const SOLUTION: [&str; 9] = [
    "123456789",
    "456789123",
    "789123456",
    "234567891",
    "567891234",
    "891234567",
    "345678912",
    "678912345",
    "912345678",
];
const GREEN: &str = "#67f067";
const GREY: &str = "#cccccc";

/// SudokuPad's JSON of a Sudoku with boxes of `[height, width]`, and each digit given unless `is_blank`.
fn sudoku(rows: &[&str], [height, width]: [usize; 2], is_blank: impl Fn(usize, usize) -> bool, rules: &str) -> Value {
    let size = rows.len();
    let cell = |row: usize, column| {
        if is_blank(row, column) { json!({}) } else { json!({"value": rows[row][column..=column]}) }
    };
    let cells: Value = (0..size).map(|row| (0..size).map(|column| cell(row, column)).collect::<Value>()).collect();
    let place =
        |area: usize, at: usize| json!([area / height * height + at / width, area % height * width + at % width]);
    let regions: Value = (0..size).map(|area| (0..size).map(|at| place(area, at)).collect::<Value>()).collect();
    json!({"cells": cells, "regions": regions, "metadata": {"rules": rules, "solution": rows.concat()}})
}

fn with(mut link: Value, drawings: &[(&str, Value)]) -> String {
    for (key, drawing) in drawings {
        let earlier = link[key].as_array().cloned().unwrap_or_default();
        link[key] = earlier.into_iter().chain([drawing.clone()]).collect();
    }
    link.to_string()
}

/// Its givens alone settle it.
fn settled(rules: &str, drawings: &[(&str, Value)]) -> String {
    with(sudoku(&SOLUTION, [3, 3], |row, column| row == column, rules), drawings)
}

/// Its givens leave the 1s and 2s of r1c1, r1c2, r3c1 and r3c2 free to swap.
fn open(rules: &str, drawings: &[(&str, Value)]) -> Value {
    let link = sudoku(&["1234", "3412", "2143", "4321"], [2, 2], |row, column| row % 2 == 0 && column < 2, rules);
    serde_json::from_str(&with(link, drawings)).unwrap()
}

/// The middles of cells such as 12, for r1c2.
fn points(cells: &[u8]) -> Value {
    cells.iter().map(|cell| json!([f64::from(cell / 10) - 0.5, f64::from(cell % 10) - 0.5])).collect()
}

fn line(colour: &str, cells: &[u8]) -> (&'static str, Value) {
    ("lines", json!({"wayPoints": points(cells), "color": colour, "thickness": 10}))
}

fn arrow(points: Value) -> (&'static str, Value) {
    ("arrows", json!({"wayPoints": points, "color": GREY}))
}

fn mark(centre: [f64; 2], [height, width]: [f64; 2], fill: &str, is_round: bool) -> (&'static str, Value) {
    (
        "overlays",
        json!({"center": centre, "height": height, "width": width, "backgroundColor": fill, "rounded": is_round}),
    )
}

fn circle(down: f64, right: f64) -> (&'static str, Value) {
    mark([down, right], [0.8; 2], GREY, true)
}

fn square(down: f64, right: f64) -> (&'static str, Value) {
    mark([down, right], [1.0; 2], GREY, false)
}

fn dot(down: f64, right: f64, fill: &str) -> (&'static str, Value) {
    mark([down, right], [0.3; 2], fill, true)
}

fn text(down: f64, right: f64, text: &str) -> (&'static str, Value) {
    ("overlays", json!({"center": [down, right], "text": text}))
}

fn cage(cells: Value) -> (&'static str, Value) {
    ("cages", json!({"cells": cells}))
}

/// The guessed clues of a link that is answered, joined by `; `.
fn guesses(link: &str) -> String {
    let text = gridwit::parse(link).unwrap_or_else(|error| panic!("{error:?}")).to_string();
    let lines = text.lines().skip_while(|line| !line.starts_with("# gridwit took "));
    lines.filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_read(rules: &str, drawings: &[(&str, Value)], clues: &str) {
    assert_eq!(guesses(&settled(rules, drawings)), clues, "{rules}");
}

fn thermo() -> [(&'static str, Value); 2] {
    [line(GREY, &[12, 11]), circle(0.5, 0.5)]
}

#[test]
fn a_drawing_that_settles_the_puzzle_is_read_and_named() {
    let link = open("Digits rise along a thermometer.", &thermo()).to_string();
    let solved = run("solve --format line", &link);
    assert_eq!((solved.code, solved.stdout.as_str()), (0, "1234341221434321\n"));
    assert!(solved.stderr.contains("gridwit took 1 grey line for `thermo`"), "{}", solved.stderr);
    assert!(!solved.stderr.contains("read without"));
    let file = run("convert", &link).stdout;
    assert!(file.ends_with("\n# gridwit took 1 grey line for `thermo`\nthermo r1c1 r1c2\n"), "{file}");
    assert_eq!(run("solve --format line", file).stdout, solved.stdout);
}

#[test]
fn a_guess_that_leaves_several_solutions_is_only_offered() {
    let link = open("A purple line is a renban.", &[line("#f067f0", &[11, 12])]).to_string();
    assert_eq!(run("solve", &link).code, 2);
    let file = run("convert", &link).stdout;
    assert!(
        file.contains("\nunread \"drawn line: color #f067f0, thickness 10; perhaps `renban`\" r1c1 r1c2\n"),
        "{file}"
    );
    assert!(!file.contains("\nrenban") && !file.contains("took"), "{file}");
}

#[test]
fn a_guess_that_is_cut_short_is_only_offered() {
    let canceller = gridwit::Canceller::new();
    canceller.cancel();
    let link = with(sudoku(&SOLUTION, [3, 3], |_, _| true, "Thermo."), &thermo());
    let limits = gridwit::Limits::default().cancelled_by(&canceller);
    let refusal = gridwit::Reader::new("test", link.as_bytes()).limits(limits).next().unwrap().unwrap_err();
    assert!(refusal.diagnostics()[0].report(200, false).contains("was not proved the only one"));
    assert!(refusal.converted().unwrap().contains("perhaps `thermo`\" r1c1 r1c2"));
}

#[test]
fn a_meaning_needs_its_name_the_whole_group_and_the_whole_solution() {
    let spoilt = [&thermo()[..], &[line(GREY, &[41, 42]), circle(3.5, 0.5)]].concat();
    let mut partial = open("Thermo.", &thermo());
    partial["metadata"]["solution"] = "123434122143432.".into();
    for link in [open("Digits dance.", &thermo()), open("Thermo.", &spoilt), partial] {
        let converted = run("convert", link.to_string());
        assert!(converted.code == 2 && !converted.stdout.contains("perhaps"), "{}", converted.stdout);
    }
}

#[test]
fn lines_are_read() {
    for (rules, cells, clue) in [
        ("Neighbours on a green line differ by at least five.", &[24, 34][..], "whisper 5 r2c4 r3c4"),
        ("Dutch whispers.", &[31, 41], "whisper 4 r3c1 r4c1"),
        ("A line has a set of consecutive digits.", &[11, 13], "renban r1c1 r1c2 r1c3"),
        ("Nabner.", &[11, 31], "nabner r1c1 r2c1 r3c1"),
        ("Box borders divide a line. Its parts have one total.", &[33, 24, 35], "region-sum r3c3 r2c4 r3c5"),
        ("Region sum lines.", &[11, 13], ""),
        ("Palindromes.", &[43, 32, 21], "palindrome r4c3 r3c2 r2c1"),
        ("Zipper lines.", &[11, 22, 21], "zipper r1c1 r2c2 r2c1"),
        ("Entropic lines.", &[11, 31], "entropic r1c1 r2c1 r3c1"),
        ("Modular lines.", &[11, 13], "modular 3 r1c1 r1c2 r1c3"),
        ("Odd and even digits alternate.", &[11, 13], "modular 2 r1c1 r1c2 r1c3"),
        ("A line has segments that sum to 3.", &[11, 13], "sum-line 3 r1c1 r1c2 r1c3"),
        ("Same difference lines.", &[11, 31], "same-difference r1c1 r2c1 r3c1"),
        ("Adjacent digits on a line are consecutive.", &[11, 13], "consecutive-line r1c1 r1c2 r1c3"),
        ("A line has digits of the same parity.", &[11, 33], "same-parity r1c1 r2c2 r3c3"),
        ("Factor lines.", &[11, 12, 21], "factor-line r1c1 r1c2 r2c1"),
        ("Any three on a line sum to a multiple of 3.", &[11, 14], "multiple-line 3 r1c1 r1c2 r1c3 r1c4"),
        ("Ambiguous thermos.", &[13, 11], "two-way-thermo r1c3 r1c2 r1c1"),
    ] {
        assert_read(rules, &[line(GREEN, cells)], clue);
    }
}

#[test]
fn strokes_that_touch_are_one_line() {
    assert_read("Entropic.", &[line(GREEN, &[21, 11]), line(GREEN, &[21, 31])], "entropic r1c1 r2c1 r3c1");
    assert_read("Renban.", &[line(GREEN, &[11, 13]), line(GREEN, &[12, 21])], "renban r1c1 r1c2 r1c3 r1c2 r2c1");
    let branches = [line(GREEN, &[12, 13, 14, 24]), line(GREEN, &[13, 23])];
    assert_read("Region sums.", &branches, "equal-stretches 3 r1c2 r1c3 r2c3 r1c4 r2c4");
    let curve = ("lines", json!({"d": "M32 32L64 32Q96 32 96 64L96 96", "color": GREEN}));
    assert_read("Each line has digits that sum to 8.", &[curve], "sum 8 r1c1 r1c2 r2c2");
}

#[test]
fn lines_start_at_their_bulbs() {
    let branches = [line(GREY, &[11, 13]), line(GREY, &[22, 12]), circle(0.5, 0.5)];
    assert_read("Thermos. A grey circle is odd.", &branches, "thermo r1c1 r1c2 r1c3; thermo r1c1 r1c2 r2c2");
    assert_read("Slow thermos.", &thermo(), "slow-thermo r1c1 r1c2");
    let sum = "Digits on an arrow sum to its circle.";
    assert_read(sum, &[arrow(json!([[0.5, 2.1], [0.5, 0.7]])), circle(0.5, 2.5)], "arrow r1c3 r1c2 r1c1");
    let pill = mark([0.5, 1.0], [0.8, 1.8], GREY, true);
    assert_read(sum, &[arrow(points(&[11, 21, 32])), pill], "pill-arrow 2 r1c1 r1c2 r2c1 r3c2");
    let ends = |first, last| [line(GREY, &[11, 15]), circle(0.5, 0.5), circle(0.5, first), circle(0.5, last)];
    assert_read("Between lines.", &ends(2.5, 4.5), "between r1c1 r1c2 r1c3; between r1c3 r1c4 r1c5");
    let ends = [line(GREY, &[11, 14]), circle(0.5, 0.5), circle(0.5, 3.5)];
    assert_read("Double arrows.", &ends, "double-arrow r1c1 r1c2 r1c3 r1c4");
    let ends = [line(GREY, &[11, 21, 22, 13]), circle(0.5, 0.5), circle(0.5, 2.5)];
    assert_read("Lockout ends differ by at least 2.", &ends, "lockout 2 r1c1 r2c1 r2c2 r1c3");
    let ends = [line(GREY, &[11, 21, 22, 13, 12]), circle(0.5, 0.5), circle(0.5, 1.5)];
    assert_read("Split peas.", &ends, "split-peas r1c1 r2c1 r2c2 r1c3 r1c2");
}

#[test]
fn marks_are_read() {
    let white = "#ffffff";
    assert_read("Kropki dots.", &[dot(0.5, 1.0, white)], "white-dot r1c1 r1c2");
    assert_read("Kropki dots.", &[dot(0.5, 1.0, "#000000")], "black-dot r1c1 r1c2");
    assert_read("Digits joined by a dot differ by 3.", &[dot(1.0, 0.5, GREEN)], "difference 3 r1c1 r2c1");
    assert_read("XV.", &[text(1.0, 0.5, "V"), text(0.5, 1.0, "X")], "xv 5 r1c1 r2c1");
    assert_read("XV.", &[text(3.0, 2.5, "V"), text(2.5, 3.0, "X")], "xv 10 r3c3 r3c4");
    assert_read(
        "Inequality signs.",
        &[text(0.5, 1.0, "<"), text(1.0, 0.5, "^")],
        "greater r1c2 r1c1; greater r2c1 r1c1",
    );
    let chevron = ("lines", json!({"wayPoints": [[0.4, 1.05], [0.5, 0.95], [0.6, 1.05]]}));
    assert_read("Inequality signs.", &[chevron], "greater r1c2 r1c1");
    let quad = [dot(1.0, 1.0, white), text(0.85, 1.0, "1 2"), text(1.15, 1.0, "5")];
    assert_read("Quadruples.", &quad, "quad 1 2 5 r1c1 r1c2 r2c1 r2c2");
    assert_read("Circles are odd. Squares are even.", &[circle(0.5, 0.5), square(0.5, 1.5)], "odd r1c1; even r1c2");
    assert_read("Counting circles.", &[circle(0.5, 1.5), circle(3.5, 0.5)], "counting-circles r1c2 r4c1");
    assert_read("Fortress cells.", &[square(2.5, 2.5)], "maximum r3c3");
    assert_read(
        "Clones.",
        &[square(0.5, 1.5), square(0.5, 2.5), square(3.5, 0.5), square(3.5, 1.5)],
        "clone r1c2 r1c3 r4c1 r4c2",
    );
}

#[test]
fn cages_are_read() {
    let cages = [cage(json!([[0, 0], [1, 0]])), cage(json!([[0, 1], [0, 2]]))];
    assert_read("Digits don't repeat in a cage.", &cages, "distinct r1c1 r2c1; distinct r1c2 r1c3");
    assert_read("All cages have the same sum.", &cages, "same-total 2 r1c1 r2c1 r1c2 r1c3");
    assert_read("A cage shows its sum.", &[cages[0].clone(), text(0.2, 0.2, "5")], "sum 5 r1c1 r2c1");
}

#[test]
fn the_margin_is_read() {
    assert_read("Sandwich sums.", &[text(0.5, -0.5, "35")], "sandwich 35 r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9");
    assert_read("Skyscrapers.", &[text(0.5, 9.5, "1")], "skyscraper 1 r1c9 r1c8 r1c7 r1c6 r1c5 r1c4 r1c3 r1c2 r1c1");
    let killer = [text(-0.5, 2.5, "6"), arrow(json!([[-0.27, 2.27], [-0.07, 2.07]]))];
    assert_read("Little killers.", &killer, "sum 6 r1c2 r2c1");
}

#[test]
fn rules_of_the_whole_grid_are_read() {
    assert_read("Anti-knight. Disjoint groups. All dots are given.", &[], "anti-knight; disjoint-groups");
    let rows = ["1234", "3412", "4321", "2143"];
    let link = |rules, drawings: &[_]| with(sudoku(&rows, [2, 2], |row, _| row == 0, rules), drawings);
    let diagonal = ("lines", json!({"wayPoints": [[4, 0], [0, 4]], "color": GREEN}));
    assert_eq!(guesses(&link("No digit repeats on the marked diagonal.", &[diagonal])), "rising-diagonal");
    let fives = [text(0.5, 2.0, "V"), text(1.5, 2.0, "V"), text(2.5, 2.0, "V"), text(3.5, 2.0, "V")];
    assert!(guesses(&link("A V sums to 5. All Vs are given.", &fives)).ends_with("xv 5 r4c2 r4c3; all-xv"));
    assert!(guesses(&link("A V sums to 5. Not all Vs are given.", &fives)).ends_with("xv 5 r4c2 r4c3"));
}

#[test]
fn the_colours_of_the_text_choose_between_meanings() {
    let rules = "Green lines are modular. Purple lines are renbans.";
    let lines = [line(GREEN, &[11, 13]), line("#f067f0", &[21, 23])];
    assert_read(rules, &lines, "modular 3 r1c1 r1c2 r1c3; renban r2c1 r2c2 r2c3");
}

#[test]
fn minified_json_and_f_puzzles_are_read_too() {
    let minified = "{ce:[[,,{v:3},{v:4}],[{v:3},{v:4},{v:1},{v:2}],[,,{v:4},{v:3}],[{v:4},{v:3},{v:2},{v:1}]],\
        ca:[{v:'rules: A black dot has a ratio.'},{v:'solution: 1234341221434321'}],\
        o:[{ct:[3,0.5],w:0.3,h:0.3,r:t,c2:#0}]}";
    let link = format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(minified));
    assert_eq!(guesses(&link), "black-dot r3c1 r4c1");
    let grid = [[0, 0, 3, 4], [3, 4, 1, 2], [0, 0, 4, 3], [4, 3, 2, 1]];
    let grid = grid.map(|row| row.map(|value| json!({"value": value, "given": value > 0})));
    let solution = "1234341221434321";
    let cosmetic = json!([{"lines": [["R1C1", "R2C1"]], "outlineC": GREEN}]);
    let link = json!({"size": 4, "grid": grid, "ruleset": "German whispers.", "line": cosmetic, "solution": solution});
    assert_eq!(guesses(&link.to_string()), "whisper r1c1 r2c1");
}

#[test]
fn wild_drawings_never_panic() {
    let rules = "Thermo, arrows sum, renban, region sum, between lines, kropki, quads, inequality, little killer.";
    let mut random = fastrand::Rng::with_seed(26);
    let mut number = || match random.u8(..20) {
        0 => json!("NaN"),
        1 => json!(1e300),
        2 => json!("-inf"),
        _ => json!(f64::from(random.i8(-2..11)) / 2.0),
    };
    for _ in 0..100 {
        let mut drawings = Vec::new();
        for key in ["lines", "arrows", "lines"] {
            drawings
                .push((key, json!({"wayPoints": [[number(), number()], [number(), number()], [number(), number()]]})));
            let size = json!({"center": [number(), number()], "width": number(), "height": 0.8, "borderColor": GREY});
            drawings.extend([("overlays", size), ("overlays", json!({"center": [number(), number()], "text": "3"}))]);
        }
        if let Ok(puzzle) = gridwit::parse(&open(rules, &drawings).to_string()) {
            assert_eq!(puzzle.solve(Default::default()).unwrap().unwrap().rows()[0], [1, 2, 3, 4]);
        }
    }
}
