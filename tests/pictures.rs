//! Boards and written rules, as text and as pictures.

mod common;

use common::{command, finish, run};

const KAKURO: &str = "board 3x3\nuse kakuro\ngrid\nx x x\nx . .\nx . .\n\
                      run 3 r2c2 r2c3\nrun 11 r3c2 r3c3\nrun 4 r2c2 r3c2\nrun 10 r2c3 r3c3";
const NONOGRAM: &str = "board 2x7\nuse nonogram\nshaded 4 2 r1c1..r1c7\nshaded 0 r2c1..r2c7\nshaded 1 r1c7 r2c7";

fn output(arguments: &str, puzzle: &str) -> String {
    let run = run(arguments, puzzle);
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

fn pdf(puzzle: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.pdf");
    assert_eq!(finish(command("render -o").arg(&path), puzzle.as_bytes()).code, 0);
    String::from_utf8_lossy(&std::fs::read(path).unwrap()).into()
}

/// Where an SVG writes `text`, in cells from the grid's corner, and whether in white.
fn find(svg: &str, text: &str) -> (f32, f32, bool) {
    let element = svg.lines().find(|line| line.ends_with(&format!(">{text}</text>")));
    let element = element.unwrap_or_else(|| panic!("no `{text}` in {svg}"));
    let coordinate = |index: usize| element.split('"').nth(index).unwrap().parse::<f32>().unwrap() / 48.0;
    (coordinate(1), coordinate(3), element.contains("#ffffff"))
}

/// All that an SVG writes.
fn words(svg: &str) -> String {
    svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split('>').nth(1)).collect::<Vec<_>>().join(" ")
}

fn black_cells(svg: &str) -> usize {
    svg.matches("width=\"48\" height=\"48\" fill=\"#000000\"").count()
}

#[test]
fn a_hole_holds_its_across_clue_above_the_diagonal_and_its_down_clue_below() {
    let svg = output("render", KAKURO);
    let (across, down) = (find(&svg, "11"), find(&svg, "10"));
    assert!(across.2 && (0.5..1.0).contains(&across.0) && (2.0..2.5).contains(&across.1));
    assert!(down.2 && (2.0..2.5).contains(&down.0) && (0.5..1.0).contains(&down.1));
    assert_eq!(black_cells(&svg), 5);
    let pretty = output("solve --format pretty", KAKURO);
    assert!(pretty.contains("\\11") && pretty.contains("10\\"), "{pretty}");
}

#[test]
fn a_list_of_numbers_is_stacked_in_the_margin_in_order() {
    let svg = output("render", NONOGRAM);
    let (first, second, above) = (find(&svg, "4"), find(&svg, "2"), find(&svg, "1"));
    assert!(first.0 < second.0 && second.0 < 0.0 && first.1 == second.1);
    assert!(above.0 == 6.5 && above.1 < 0.0);
    assert!(output("solve --format pretty", NONOGRAM).contains("4 2 ┃■ ■ ■ ■ .│■ ■┃"));
}

#[test]
fn holes_round_overlapping_grids_are_blank() {
    let svg = output("render", include_str!("../puzzles/kinds/samurai.puzzle"));
    assert_eq!(black_cells(&svg), 0);
    assert!(svg.contains("points=\"144,0 144,48\" fill=\"none\" stroke=\"#000000\""));
    assert!(!svg.contains("points=\"96,0 96,48\" fill=\"none\" stroke=\"#000000\""));
}

#[test]
fn symbols_show_only_in_pictures() {
    let puzzle = "board 2x2\nvalues 0..1\nsymbols . ★\ngrid\n1 x\n0 1";
    assert_eq!(output("solve --format plain", puzzle), "1 x\n0 1\n");
    assert_eq!(output("solve --format line", puzzle), "1x01\n");
    assert_eq!(output("solve --format pretty", puzzle).matches('★').count(), 2);
    assert_eq!(output("render", puzzle).matches('★').count(), 2);
}

#[test]
fn a_pdf_draws_a_symbol_that_its_fonts_lack_or_else_gives_the_value() {
    let sheet = pdf("board 1x2\nvalues 7..8\nsymbols ★ 猫\ngrid\n7 8");
    assert!(sheet.contains("/Type3") && sheet.contains("/Shapes 1 Tf") && sheet.contains("(8) Tj"));
}

#[test]
fn a_label_quotes_parameters_and_stays_text() {
    let puzzle = "latin 4\nrule gap(n: number, a: cell, b: cell):\n  \"These are {n} apart.\"\n  \
                  draw circle teal \"<{N}&\"\n  abs(a - b) = n\ngap 2 r1c1 r1c2";
    let svg = output("render", puzzle);
    assert_eq!(find(&svg, "&lt;2&amp;").0, 1.0);
    assert!(svg.contains("#008080") && words(&svg).contains("These are 2 apart."), "{svg}");
}

#[test]
fn outside_values_take_the_symbols_of_a_used_file() {
    assert!(find(&output("render", "board 3x3\nuse end-view\nvalues 0..2\nfirst 2 r1c3..r1c1"), "B").0 > 3.0);
}

#[test]
fn a_clue_that_its_style_cannot_show_is_written_out() {
    for style in ["line", "arrow", "dot", "outside"] {
        let puzzle =
            format!("latin 4\nrule same(n: number, cs: cells):\n  draw {style}\n  sum(cs) = n\nsame 2 r1c1 r3c2");
        assert!(words(&output("render", &puzzle)).contains("same 2 r1c1 r3c2"), "{style}");
    }
}

#[test]
fn a_wrong_word_after_draw_is_an_error() {
    for words in ["lien", "line purpel", "line transparent", "line red blue"] {
        let run = run("render", format!("latin 4\nrule up(cs: line):\n  draw {words}\n  cs[1] < cs[2]"));
        assert!(run.code != 0 && run.stderr.contains(words.rsplit(' ').next().unwrap()), "{words}");
    }
}

#[test]
fn layers_and_unknowns_show_unless_hidden() {
    let puzzle = "board 1x2\nvalues 1..1\nlayer height 4..5\nunknown total 1..20\nhidden unknown secret 1..2\n\
                  require height(r1c1) < height(r1c2) and total = sum(height(cells))";
    assert_eq!(output("solve --format line", puzzle), "11 # height=45 total=9\n");
    let written = words(&output("render --solution", puzzle));
    assert!(written.contains("height 4 5") && written.contains("total = 9") && !written.contains("secret"));
}

#[test]
fn every_style_draws_on_boards_of_any_shape() {
    for (board, cells) in [("1x1", "r1c1"), ("1x64", "r1c1..r1c64"), ("64x1", "r64c1..r1c1"), ("3x5", "r1c1..r3c3")] {
        let mut puzzle = format!("board {board}\nvalues 7..7\n");
        for style in ["line", "cage", "circle", "square", "dot", "shade", "arrow", "outside", "boxes"] {
            puzzle +=
                &format!("rule a-{style}(ns: numbers, cs: cells):\n  draw {style}\n  true\na-{style} 1 2 {cells}\n");
        }
        let places: usize = board.split('x').map(|side| side.parse::<usize>().unwrap()).product();
        assert_eq!(output("solve --format pretty", &puzzle).matches('7').count(), places, "{board}");
        assert_eq!(output("render --solution", &puzzle).matches(">7</text>").count(), places, "{board}");
    }
}

#[test]
fn a_rule_with_no_sentence_is_printed_in_full() {
    let requirement = "require r1c1 + r1c2 + r1c3 + r1c4 = r4c1 + r4c2 + r4c3 + r4c4";
    assert!(words(&output("render", &format!("latin 4\n{requirement}"))).contains(requirement));
}

#[test]
fn render_opens_a_file_of_rules_beside_the_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.rules"), "require \"The corners match.\" r1c1 = r2c2").unwrap();
    std::fs::write(folder.path().join("two.puzzle"), "latin 2\nuse \"mine.rules\"").unwrap();
    let run = finish(command("render").arg(folder.path().join("two.puzzle")), b"");
    assert_eq!(words(&run.stdout), "The corners match.", "{}", run.stderr);
}
