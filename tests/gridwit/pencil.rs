//! Marks, lines, rooms and large boards, as people type them and get them back.

use gridwit::{Limits, Standing};
use serde_json::json;

use crate::common::{edited, read, run};

const RING: &str = "masyu 3\nmarks\n* . .\n. . .\n. . *\n";

fn count(text: &str) -> String {
    run("count -", text).stdout.trim().into()
}

fn standing(puzzle: &str, answer: &str) -> Standing {
    let puzzle = gridwit::parse(puzzle).unwrap();
    puzzle.mark(&puzzle.read_grid("mine", answer.as_bytes()).unwrap(), Limits::default()).unwrap().standing()
}

fn kinds() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/kinds")).unwrap();
    files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

#[test]
fn loops_and_divisions_have_their_known_counts() {
    assert_eq!(count("board 4\nfind tracks\nrequire loop(tracks)"), "213");
    assert_eq!(count("slitherlink 4"), "9349");
    assert_eq!(count("board 3\nfind rooms"), "1434");
    assert_eq!(count("board 4\nfind rooms\nrequire all(len(r) = 4 for r in rooms)"), "117");
    assert_eq!(count("board 4\nfind rooms\nrequire all(rectangle(r) for r in rooms)"), "70878");
    assert_eq!(count("board 3\nfind tracks\nrequire acyclic(tracks) and connected(cells, tracks)"), "192");
}

#[test]
fn marks_are_the_clues_that_they_stand_for() {
    let clues = read("masyu 3\nblack r1c1\nblack r3c3");
    for text in
        [RING, "masyu\n*..\n...\n..*\n", "Masyu 3x3\n* . .\n. . .\n. . *\n", "> masyu\n> * . .\n> . . .\n> . . *\n"]
    {
        assert_eq!(read(text), clues, "{text}");
    }
    assert_eq!(read("yajilin\n1→ . .\n. . .\n. . ?\n"), read("yajilin 3\npoints 1 right r1c1\nsilent r3c3"));
    assert_eq!(read("slant\n. 2 .\n. . 1\n"), read("slant 1x2\nmeets 2 r1c2\nmeets 1 r2c3"));
    assert_eq!(read("masyu 2x3\nq . .\n. . .\n"), ["bad_symbol"]);
}

#[test]
fn an_arrow_at_the_margin_is_no_quote() {
    let clues = read("sashigane 2x3\ntip right r1c1\ntip right r2c1");
    for text in ["sashigane\nmarks\n> . .\n> . .\n", "sashigane 2x3\n> . .\n> . .\n", "> sashigane\n> > . .\n> > . .\n"]
    {
        assert_eq!(read(text), clues, "{text}");
    }
}

#[test]
fn a_row_is_not_lost_as_a_comment() {
    assert_eq!(read("akari\n# . .\n. 1 .\n. . .\n"), ["ambiguous"]);
    assert_eq!(read("akari\n. . #\n1 .\n"), ["ambiguous"]);
    assert_eq!(read("akari\n# a small one\n. 1 .\n. . .\n"), read("akari 2x3\nblack 1 r1c2"));
}

#[test]
fn a_question_mark_is_some_number() {
    assert_eq!(count("shikaku 1x3\n? . ?\n"), "2");
    assert_eq!(count("slitherlink 3\n? . .\n. . .\n. . .\n"), "213");
}

#[test]
fn lines_and_rooms_are_given_as_text_and_as_json() {
    assert_eq!(run("solve --format plain -", RING).stdout.trim(), "# tracks\n+-+-+\n|...|\n+.+.+\n|...|\n+-+-+");
    let ring = run("solve --format json -", RING).objects().remove(0);
    assert_eq!(ring["tracks"], json!([{"across": [[1, 1], [0, 0], [1, 1]], "down": [[1, 0, 1], [1, 0, 1]]}]));
    assert_eq!(run("solve --format json -", "shikaku 1x3\n1 . 2\n").objects()[0]["rooms"], json!([[[1, 2, 2]]]));
    let open = run("candidates --format json -", "shikaku 1x4\n1 ? . ?\n").objects().remove(0);
    assert_eq!(open["border_candidates"]["across"], json!([[[1], [0, 1], [0, 1]]]));
}

#[test]
fn drawn_lines_are_marked() {
    assert_eq!(standing(RING, "+-+-+\n|   |\n+ + +\n|   |\n+-+-+\n"), Standing::Correct);
    assert_eq!(standing(RING, "+-+.+\n.....\n+.+.+\n.....\n+.+.+\n"), Standing::Incomplete);
    assert_eq!(standing(RING, "+-+.+\n..|..\n+.+.+\n.....\n+.+.+\n"), Standing::Wrong);
}

#[test]
fn each_kind_reads_back_its_own_text_and_its_own_answers() {
    for text in kinds() {
        assert_eq!(read(run("convert -", &text).stdout), read(&text), "{text}");
        assert_eq!(run("fmt --check -", &text).code, 0, "{text}");
        for format in ["plain", "line"] {
            let answer = run(&format!("solve --format {format} -"), &text).stdout;
            assert_eq!(standing(&text, &answer), Standing::Correct, "{text}{answer}");
        }
    }
}

#[test]
fn a_repair_edits_the_mistyped_token() {
    for (wrong, right) in [
        ("shikaku 2x3\n4 . .\n. . 3\n", ["shikaku 2x3\n3 . .\n. . 3\n", "shikaku 2x3\n4 . .\n. . 2\n"]),
        ("slant 1x2\nmarks at corners\n. 3 .\n. . .\n", ["slant 1x2\nmarks at corners\n. 2 .\n. . .\n"; 2]),
    ] {
        let report = run("check --why --format json -", wrong).objects().remove(0);
        assert!(right.contains(&edited(wrong, &report["repairs"][0]["edits"]).as_str()), "{report}");
    }
}

/// A Hidato whose numbers snake along the rows, with those that pass the test given.
fn snake(side: usize, is_given: impl Fn(usize) -> bool) -> (String, Vec<Vec<i64>>) {
    let number =
        |row: usize, column: usize| row * side + if row.is_multiple_of(2) { column + 1 } else { side - column };
    let rows: Vec<Vec<usize>> = (0..side).map(|row| (0..side).map(|column| number(row, column)).collect()).collect();
    let word = |&number: &usize| if is_given(number) { format!("{number} ") } else { ". ".into() };
    let grid: String = rows.iter().map(|row| row.iter().map(word).collect::<String>() + "\n").collect();
    (format!("hidato {side}\n{grid}"), rows.iter().map(|row| row.iter().map(|&it| it as i64).collect()).collect())
}

#[test]
fn a_board_takes_up_to_1024_values() {
    for side in [9, 32] {
        let (text, rows) = snake(side, |number| number % 7 != 3);
        let puzzle = gridwit::parse(&text).unwrap();
        assert_eq!(puzzle.lowest(Limits::default()).unwrap().unwrap().rows(), rows);
        assert_eq!(puzzle.to_string().parse::<gridwit::Puzzle>().unwrap(), puzzle);
    }
    let refused = run("check -", "hidato 33");
    assert!(refused.code == 2 && refused.stderr.contains("limit of 1024"), "{}", refused.stderr);
}

#[test]
fn many_values_keep_counts_candidates_and_marking_exact() {
    let pair = "board 1x2\nvalues 1..200\n";
    for (condition, expected) in [
        ("r1c1 < r1c2", "19900"),
        ("r1c1 + 63 = r1c2", "137"),
        ("r1c1 != r1c2", "39800"),
        ("r1c1 * r1c2 = 360", "22"),
        ("r1c1 = 2 * r1c2 or r1c1 > 199", "299"),
        ("len(group(r1c1)) = 2", "200"),
    ] {
        assert_eq!(count(&format!("{pair}require {condition}")), expected, "{condition}");
    }
    let sum = format!("{pair}require r1c1 in 62..65 and r1c1 + r1c2 = 190");
    let candidates = run("candidates --format json -", &sum).objects().remove(0);
    assert_eq!(candidates["candidates"], json!([[[62, 63, 64, 65], [125, 126, 127, 128]]]));
    assert_eq!(run("solve --lowest --format plain -", &sum).stdout.trim(), "62 128");
    let report = run("check --why --format json -", &sum).objects().remove(0);
    assert_eq!(report["open_cells"].as_array().unwrap().len(), 2);
    for (answer, expected) in
        [("64 126", Standing::Correct), ("64 .", Standing::Incomplete), ("66 124", Standing::Wrong)]
    {
        assert_eq!(standing(&sum, answer), expected, "{answer}");
    }
    assert_eq!(read(format!("{pair}3+ r1c1 r1c2")), ["limit"]);
    assert!(run("hint -", &sum).stderr.contains("limit of 64 values"));
}

#[test]
fn a_board_takes_256_rows_and_columns() {
    assert_eq!(count("board 256\nvalues 0..1\nrequire all(a != b for a, b in edges)"), "2");
    assert_eq!(read("board 257\nvalues 0..1"), ["bad_size"]);
}

#[test]
fn variants_can_ask_about_open_lists_cages_tiles_and_cells_off_the_board() {
    assert_eq!(count("latin 4\nrequire all(distinct(box) for box in tiles(2, 2))"), "288");
    assert_eq!(count("latin 3\n3+ r1c1 r1c2\nrequire all(cage[1] = 1 for cage in cages)"), "2");
    // Of the 24 orders of a row, half have 2 before 4.
    assert_eq!(count("latin 4\nrequire thermo([c for c in rows[1] if c mod 2 = 0])"), "288");
    assert_eq!(count("board 1x3\nvalues 0..1\nrequire all(not at(1, column(c) + 1) = c for c in cells)"), "2");
    for absurd in
        ["at(0, 1) is in cells", "at(0, 1) is at(0, 1)", "at(9, 9) = 1", "at(9, 9) != 1", "shade(at(9, 9)) = 0"]
    {
        assert_eq!(count(&format!("latin 2\nlayer shade 0..1\nrequire {absurd}")), "0", "{absurd}");
    }
    let path = "board 2x3\nfind tracks\nrequire loop(flat([tracks, [[r1c1, r2c3]]]))\n";
    let before = "len(group(r1c1, [t for t in tracks if t is not in tracks(r1c3)]))";
    assert_eq!(count(&format!("{path}require sum(tracks(r1c3)) = 2 and {before} = 4")), "1");
}

#[test]
fn a_closed_loop_is_told_which_clue_it_breaks() {
    let puzzle = gridwit::parse("slitherlink 2\n2 .\n. .\n").unwrap();
    let answer = puzzle.read_grid("mine", "+-+.+\n|.|..\n+-+.+\n.....\n+.+.+\n".as_bytes()).unwrap();
    let marking = puzzle.mark(&answer, Limits::default()).unwrap();
    assert!(marking.mistakes()[0].to_string().contains("the 2 at r1c1"), "{}", marking.mistakes()[0]);
}

#[test]
fn rooms_of_known_size_have_shapes() {
    // Of the 4,006 ways to cut a 5x5 into pentominoes, two have only straight ones.
    let fives = "board 5\nfind rooms\nrequire all(len(r) = 5 for r in rooms)\n";
    assert_eq!(count(&format!("{fives}require all(shape(r) = \"#####\" for r in rooms)")), "2");
    assert_eq!(count(&format!("{fives}require all(shape(r) != \"####\" for r in rooms)")), "4006");
}

#[test]
fn a_total_of_anchors_is_counted_by_their_members() {
    let made = gridwit::Generator::of_kind("galaxies").size(7).grade(gridwit::Grade::Easy).seed(1);
    let puzzle = made.puzzles(1, gridwit::Limits::default()).next().unwrap().unwrap().to_string();
    let outcome = gridwit::parse(&puzzle).unwrap().check(gridwit::Limits::default().guesses(2));
    assert!(matches!(outcome, Ok(gridwit::Verdict::Unique(_))), "{puzzle}");
}

#[test]
fn a_step_names_the_dot_whose_room_has_its_cells() {
    let mut named = 0;
    for puzzle in run("generate galaxies --size 7 --difficulty easy --count 6 --seed 1", "").stdout.split("\n\n") {
        let solved = run("solve", puzzle).stdout;
        let rooms: Vec<Vec<&str>> = solved.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
        let room_of =
            |cell: &str| rooms[usize::from(cell.as_bytes()[1] - b'1')][usize::from(cell.as_bytes()[3] - b'1')];
        let steps = run("explain", puzzle).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        for step in steps.split("only the dot at ").skip(1) {
            let (dot, cells) = step.split_once(" can have ").unwrap();
            assert_eq!(room_of(dot), room_of(cells), "only the dot at {dot} can have {}\n{puzzle}", &cells[..4]);
            named += 1;
        }
    }
    assert!(named > 5, "{named}");
}
